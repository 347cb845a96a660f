"""The Python in the manual, and in that of each release."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("tests/fixtures/*/manual/*.md")]


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if "```py" in page.read_text("utf-8")],
    ids=lambda page: str(page.relative_to(ROOT)),
)
def test_the_examples_work(page):
    programs = re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    for program in programs:
        subprocess.run([sys.executable, "-c", program], check=True)
    sessions = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert sessions.attempted + len(programs) > 0
    assert sessions.failed == 0

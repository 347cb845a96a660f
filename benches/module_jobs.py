"""Our Python module's side of each comparison: `PYTHON module_jobs.py JOB [ARGUMENT...]`.

Prints a JSON object. Times leave out the start of the interpreter.
"""

import sys
import time

# First, so that it pays for every module that it needs.
_start = time.perf_counter()
import hashlife

IMPORT_SECONDS = time.perf_counter() - _start


def main(job: str, *arguments: str) -> None:
    import json
    import timeit

    result: dict[str, object] = {"seconds": IMPORT_SECONDS}
    if job == "glider":
        glider = hashlife.Pattern("bo$2bo$3o!")
        calls = 5000
        best = min(timeit.repeat(lambda: glider.advance(4).population, number=calls))
        result = {"seconds": best / calls, "population": glider.advance(4).population}
    elif job == "run":
        source, generations, output = arguments
        start = time.perf_counter()
        hashlife.Pattern.load(source).advance(int(generations)).save(output)
        result = {"seconds": time.perf_counter() - start}
    elif job == "import" and not hasattr(hashlife, "Pattern"):
        # Another project on PyPI has a module of the same name.
        sys.exit("this module `hashlife` is not from hashlife-engine")
    print(json.dumps(result))


if __name__ == "__main__":
    main(*sys.argv[1:])

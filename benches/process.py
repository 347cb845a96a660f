"""Run one child process and measure its time and peak memory."""

import contextlib
import functools
import os
import resource
import shutil
import signal
import subprocess
import tempfile
import threading
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO


class Failed(Exception):
    """A program ended with an error, or without giving its result."""


class Stopped(Exception):
    """A program was still running at its limit."""


@dataclass(frozen=True)
class Limit:
    """Stop a program once it has taken both this long and this much memory."""

    seconds: float
    mib: float = 0


@dataclass(frozen=True)
class Finished:
    """A process that ended well."""

    seconds: float
    #: The time of all its threads on a processor, the system's work for them included.
    processor_seconds: float
    mib: float | None
    #: Each line of standard output, with the seconds from the start to its arrival.
    lines: list[tuple[float, str]]

    @property
    def output(self) -> str:
        return "".join(line for _, line in self.lines)


@functools.cache
def gnu_time() -> str | None:
    """The path of GNU time, which measures memory.

    Linux starts a child's `ru_maxrss` at the size of the process that forked it, so
    asking from here would report this interpreter's size for every small program.
    GNU time forks from a process of about 1 MiB.
    """
    for path in filter(None, map(shutil.which, ("time", "gtime"))):
        version = subprocess.run([path, "--version"], capture_output=True, check=False)
        if b"GNU" in version.stdout + version.stderr:
            return path
    return None


def _peak_so_far(launcher: int) -> float:
    """The peak memory in MiB of the program under GNU time, or 0 where Linux cannot say."""
    try:
        child = Path(f"/proc/{launcher}/task/{launcher}/children").read_text().split()[0]
        return int(Path(f"/proc/{child}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024
    except (OSError, IndexError):
        return 0


def _processor_time_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def execute(
    command: Sequence[object],
    *,
    limit: Limit | None = None,
    env: Mapping[str, str] | None = None,
    memory: bool = True,
    output: TextIO | None = None,
) -> Finished:
    """Run `command`, raising `Stopped` if it passes `limit`.

    Measuring memory adds up to a millisecond, which `memory=False` avoids. Standard output
    goes to the file `output` if there is one, and the result then has no lines.
    """
    words = [str(word) for word in command]
    launcher = gnu_time() if memory else None
    with tempfile.NamedTemporaryFile("r") as peak, tempfile.TemporaryFile() as errors:
        prefix = [launcher, "-f", "%M", "-o", peak.name] if launcher else []
        environment = {**os.environ, **(env or {})}
        expired, ended = threading.Event(), threading.Event()
        start, busy_before = time.perf_counter(), _processor_time_of_children()
        with subprocess.Popen(
            prefix + words,
            stdin=subprocess.DEVNULL,
            stdout=output or subprocess.PIPE,
            stderr=errors,
            env=environment,
            text=True,
            start_new_session=True,
        ) as child:

            def stop() -> None:
                expired.set()
                with contextlib.suppress(ProcessLookupError):
                    os.killpg(child.pid, signal.SIGKILL)

            def watch(limit: Limit) -> None:
                ended.wait(limit.seconds)
                while not ended.is_set() and _peak_so_far(child.pid) < limit.mib:
                    ended.wait(0.2)
                if not ended.is_set():
                    stop()

            try:
                if limit is not None:
                    threading.Thread(target=watch, args=(limit,)).start()
                lines = [(time.perf_counter() - start, line) for line in child.stdout or ()]
                status = child.wait()
                seconds = time.perf_counter() - start
            except BaseException:
                stop()  # Ctrl-C does not reach another session.
                raise
            finally:
                ended.set()
        if status != 0:
            if expired.is_set():
                raise Stopped
            errors.seek(0)
            last = errors.read().decode(errors="replace").strip().rpartition("\n")[2]
            raise Failed(f"{Path(words[0]).name} ended with status {status}: {last}")
        busy = _processor_time_of_children() - busy_before
        return Finished(seconds, busy, int(peak.read()) / 1024 if launcher else None, lines)

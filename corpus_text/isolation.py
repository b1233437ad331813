"""Reading a file in a process of its own, so that a parser that hangs or crashes fails alone.

The child is this module, run afresh, because a threaded process must not be forked. It writes
one JSON message per line: progress, then the reading or a refusal.
"""

import json
import os
import resource
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from corpus_text import limits
from corpus_text.errors import InputError
from corpus_text.files import read_file
from corpus_text.formats.detection import Format, detect_format
from corpus_text.lines import Kind, TextLine
from corpus_text.reading import Progress, Reading, read_document


def read_isolated(
    path: str | Path, name: str, *, one_per_line: bool = False, progress: Progress | None = None
) -> Reading:
    """Do what `read_document` does, within the limits on a parser's time and memory."""
    data = read_file(path)
    if detect_format(data, name) == Format.TEXT:
        return read_document(data, name, one_per_line=one_per_line)
    del data
    caps = [limits.MAX_PAGE_SECONDS, limits.MAX_FILE_SECONDS, limits.MAX_PARSER_MEMORY_BYTES]
    with subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, json.dumps([str(path), name, one_per_line, *caps])],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        # Each thread of a numerical library reserves memory that would count against the cap.
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OMP_NUM_THREADS": "1"},
    ) as child:
        try:
            reading = _listen(child, progress)
        except BaseException:
            child.kill()
            raise
    if reading is None:
        ran_out_of_time = child.returncode == -signal.SIGALRM
        cause = "took too long" if ran_out_of_time else "crashed or ran out of memory"
        raise InputError(
            f"{name} could not be read: its parser {cause}. "
            "Save or print a fresh copy, or split it into smaller files."
        )
    return reading


def _listen(child: subprocess.Popen[bytes], progress: Progress | None) -> Reading | None:
    for line in child.stdout or ():
        if not line.endswith(b"\n"):
            break  # The child died as it wrote.
        match json.loads(line):
            case {"progress": [done, total]} if progress:
                progress(done, total)
            case {"refusal": message}:
                raise InputError(message)
            case {"title": title, "lines": lines}:
                return Reading(title, [TextLine(text, Kind(kind), n) for text, kind, n in lines])
    return None


def _run_child(
    path: str, name: str, one_per_line: bool, page_seconds: float, file_seconds: float, memory: int
) -> None:
    deadline = time.monotonic() + file_seconds

    def wind_alarm() -> None:
        # With no handler the alarm ends the process, even inside C code or with its parent gone.
        left = min(page_seconds, deadline - time.monotonic())
        signal.setitimer(signal.ITIMER_REAL, max(left, 0.001))

    def send(**message: object) -> None:
        print(json.dumps(message), flush=True)

    def report(done: int, total: int) -> None:
        wind_alarm()
        send(progress=[done, total])

    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(ValueError):  # macOS does not let a process cap its address space.
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    wind_alarm()
    try:
        reading = read_document(read_file(path), name, one_per_line=one_per_line, progress=report)
    except InputError as error:
        send(refusal=str(error))
    else:
        send(title=reading.title, lines=reading.lines)


if __name__ == "__main__":
    _run_child(*json.loads(sys.argv[1]))

"""Running a parser in a process of its own, so that one that hangs or crashes fails alone.

The child is this module, run afresh, because a threaded process must not be forked. It reads the
call from its parent, and answers with one JSON message per line: any progress, then the result
or a refusal.
"""

import json
import os
import pickle
import resource
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from corpus_text.errors import InputError

Progress = Callable[[int, int], None]  # Hears the steps that are done, and the steps in all.


class Caps(NamedTuple):
    step_seconds: float  # For each page or sheet, after which a parser reports its progress.
    total_seconds: float
    memory_bytes: int


class ParserStoppedError(Exception):
    """The child gave no result. The message completes "the parser ..."."""


def run_capped(parse: Callable[..., Any], caps: Caps, progress: Progress | None = None) -> Any:
    """Return `parse(progress=...)` as it comes back through JSON, or raise its InputError.

    `parse` must be able to be pickled, as a `partial` of a module's function is.
    """
    with subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        # Each thread of a numerical library reserves memory that would count against the cap.
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OMP_NUM_THREADS": "1"},
    ) as child:
        assert child.stdin and child.stdout
        try:
            pickle.dump((parse, caps), child.stdin)
            child.stdin.close()
            for line in child.stdout:
                if not line.endswith(b"\n"):
                    break  # The child died as it wrote.
                match json.loads(line):
                    case {"progress": [done, total]} if progress:
                        progress(done, total)
                    case {"refusal": message}:
                        raise InputError(message)
                    case {"result": result}:
                        return result
        except BaseException:
            child.kill()
            raise
    ran_out_of_time = child.returncode == -signal.SIGALRM
    raise ParserStoppedError("took too long" if ran_out_of_time else "crashed or ran out of memory")


def _run_child(parse: Callable[..., Any], caps: Caps) -> None:
    deadline = time.monotonic() + caps.total_seconds

    def wind_alarm() -> None:
        # With no handler the alarm ends the process, even inside C code or with its parent gone.
        left = min(caps.step_seconds, deadline - time.monotonic())
        signal.setitimer(signal.ITIMER_REAL, max(left, 0.001))

    def send(**message: object) -> None:
        print(json.dumps(message), flush=True)

    def report(done: int, total: int) -> None:
        wind_alarm()
        send(progress=[done, total])

    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(ValueError):  # macOS does not let a process cap its address space.
        resource.setrlimit(resource.RLIMIT_AS, (caps.memory_bytes, caps.memory_bytes))
    wind_alarm()
    try:
        send(result=parse(progress=report))
    except InputError as error:
        send(refusal=str(error))
    except MemoryError:
        sys.exit(1)  # The parent says why, with no traceback.


if __name__ == "__main__":
    _run_child(*pickle.load(sys.stdin.buffer))

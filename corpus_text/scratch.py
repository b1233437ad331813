"""Temporary folders that do not outlast a killed process, because they hold people's files.

Where a file needs no name, use `tempfile.TemporaryFile`, which the system itself removes.
"""

import fcntl
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

PREFIX = ".corpus-scratch-"


@contextmanager
def scratch_folder(within: Path | None = None) -> Iterator[Path]:
    """A private folder, locked for as long as this process is using it."""
    remove_abandoned(within)
    with TemporaryDirectory(prefix=PREFIX, dir=within) as name, _locked(Path(name), fcntl.LOCK_SH):
        yield Path(name)


def remove_abandoned(within: Path | None = None) -> None:
    """Remove the scratch folders whose process has died."""
    for folder in Path(within or gettempdir()).glob(f"{PREFIX}*"):
        with suppress(OSError), _locked(folder, fcntl.LOCK_EX | fcntl.LOCK_NB):
            if any(folder.iterdir()):  # An empty one may be new, and about to be locked.
                shutil.rmtree(folder)


@contextmanager
def _locked(folder: Path, how: int) -> Iterator[None]:
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    try:
        fcntl.flock(descriptor, how)
        yield
    finally:
        os.close(descriptor)

"""One build at a time writes to a folder. The system frees the lock when its holder ends, however it ends."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Waits for its turn."""
    descriptor = _acquire(folder)
    try:
        yield
    finally:
        os.close(descriptor)


if sys.platform == "win32":

    def _acquire(folder: Path) -> int:
        while True:
            try:
                return os.open(folder / ".rulec-lock", os.O_CREAT | os.O_EXCL | os.O_TEMPORARY)
            except FileExistsError:
                time.sleep(0.05)

else:
    import fcntl

    def _acquire(folder: Path) -> int:
        descriptor = os.open(folder, os.O_RDONLY)
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        return descriptor

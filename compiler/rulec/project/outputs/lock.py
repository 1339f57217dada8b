"""One build at a time writes to a folder. The system frees the lock when its holder ends, however it ends."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Wait for any other build of the folder to finish, and keep others out until the block ends."""
    if not os.access(folder, os.W_OK):
        yield  # Nothing can be changed here, but the build may still find that all is up to date.
        return
    from filelock import FileLock

    file = folder / ".rulec-lock"
    with FileLock(file):
        try:
            yield
        finally:
            # A waiting build notices that the file is gone, and makes another. Windows refuses to remove an open file.
            with suppress(PermissionError):
                file.unlink(missing_ok=True)

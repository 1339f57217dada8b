"""Reads and replaces the designer's files, and says in plain words why that failed."""

import errno
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path

from rulec.project.outputs.staging import staged
from rulec.syntax.decoding import MOST_BYTES

Stamps = dict[str, tuple[int, ...]]
_MOST_WATCHED = 5000
_NOT_ALLOWED = "it or its folder is read-only, or another program has it locked"
_REASONS = {
    errno.ENOSPC: "the disk is full",
    errno.EDQUOT: "the disk is full",
    errno.EROFS: "the disk is read-only",
    errno.EACCES: _NOT_ALLOWED,
    errno.EPERM: _NOT_ALLOWED,
    errno.ENAMETOOLONG: "its name is too long",
    errno.EFBIG: "it is too large",
}


class DiskError(Exception):
    """A file could not be read or changed. The message is a sentence for the designer."""


@contextmanager
def attempt(path: str | Path, verb: str) -> Iterator[None]:
    """Turn the system's errors into a DiskError. `verb` completes "could not be", as "saved" does."""
    try:
        yield
    except (OSError, UnicodeEncodeError) as error:
        reason = "this system cannot write some of its letters"
        if isinstance(error, OSError):
            reason = _REASONS.get(error.errno or 0) or (error.strerror or str(error)).lower()
        raise DiskError(f"`{Path(path).as_posix()}` could not be {verb}: {reason}.") from None


def check_inside(root: Path, path: Path) -> None:
    """Raise OSError unless the path, with its links followed, is in the project and not in a hidden folder."""
    if "\0" in str(path):
        raise OSError("no file can have that name")
    real = Path(os.path.realpath(root / path))
    if real == root or not real.is_relative_to(root):
        raise OSError("it is outside this project")
    if any(part.startswith(".") for part in real.relative_to(root).parts):
        raise OSError("a name that starts with a dot is hidden from rulec")


def read_if_there(path: Path) -> bytes | None:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise OSError("it is not an ordinary file")
        if status.st_size > MOST_BYTES:
            raise OSError("it is larger than the limit of 32 megabytes")
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return None


def replace_file(path: Path, expected: bytes | None, data: bytes) -> bool:
    """Put new contents in place in one step, with the permissions that the file had. A link to it stays a link.

    Return False, and change nothing, if the file no longer holds what is expected. None expects no file.
    """
    path = Path(os.path.realpath(path))
    with staged([(path, data)]) as (temporary,):
        if read_if_there(path) != expected:
            return False
        if expected is not None:
            status = path.stat()
            # Renaming over a read-only file would succeed, against the wishes of whoever made it so.
            if not (status.st_mode & 0o222 and os.access(path, os.W_OK)):
                raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
            if sys.platform != "win32":
                with suppress(OSError):
                    os.chown(temporary, status.st_uid if os.geteuid() == 0 else -1, status.st_gid)
            with suppress(PermissionError):  # Some disks, such as memory sticks, have no permissions to set.
                temporary.chmod(stat.S_IMODE(status.st_mode))
        os.replace(temporary, path)
    return True


def stamps(root: Path, places: Iterable[Path], skipping: Path) -> Stamps:
    """Return a stamp for each file at or under these places. It changes whenever the file does."""
    found: Stamps = {}
    for place in places:
        for path in islice(_files_at(root, place, skipping), _MOST_WATCHED):
            with suppress(OSError):
                status = (root / path).stat()
                found[path.as_posix()] = status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
    return found


def _files_at(root: Path, place: Path, skipping: Path) -> Iterator[Path]:
    if not os.path.isdir(root / place):
        yield place
    for parent, folders, names in os.walk(root / place):
        folders[:] = sorted(name for name in folders if name[0] != "." and Path(parent, name) != root / skipping)
        within = place / Path(parent).relative_to(root / place)
        yield from (within / name for name in sorted(names) if name[0] != ".")

"""Writes a set of files so that none is ever left half-written. Builds, exports, imports and `init` all use it."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from secrets import token_hex


@contextmanager
def staged(files: Sequence[tuple[Path, bytes]], folder: Path | None = None) -> Iterator[list[Path]]:
    """Write each file's data under a temporary name and yield those names, for the caller to rename into place.

    The temporary files go in `folder`, or else beside their targets. They are ordinary files, with the permissions
    that any new file would have there. Afterwards, those not renamed are removed, as are new folders left empty.
    """
    with ExitStack() as cleanup:
        temporaries = []
        for path, data in files:
            temporary = (folder or path.parent) / f".rulec-{token_hex(8)}"
            _make_folder(temporary.parent, cleanup)
            _make_folder(path.parent, cleanup)
            with temporary.open("xb") as stream:
                cleanup.callback(temporary.unlink, missing_ok=True)
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
            temporaries.append(temporary)
        yield temporaries


def write_files(files: Sequence[tuple[Path, bytes]]) -> None:
    """Stage all the files, then rename each into place."""
    with staged(files) as temporaries:
        for temporary, (path, _) in zip(temporaries, files, strict=True):
            os.replace(temporary, path)


def _make_folder(folder: Path, cleanup: ExitStack) -> None:
    for each in (*reversed(folder.parents), folder):
        if not each.is_dir():
            each.mkdir(exist_ok=True)
            cleanup.callback(remove_if_empty, each)


def remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()

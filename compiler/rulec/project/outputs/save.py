"""Writes files that are the user's from then on, so none is replaced unasked or left half-written."""

import os
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from rulec.diagnostics import Fault, listing
from rulec.project.file_errors import named, writing


def refuse_overwrites(paths: Iterable[Path], *, force: bool) -> None:
    if not force and (taken := [path for path in paths if os.path.lexists(path)]):
        message = f"{listing(map(named, taken), quote=False)} {'exists' if len(taken) == 1 else 'exist'} already"
        raise Fault("exists", message, None, "Choose another `--out`, or add `--force` to replace what is there.")


def save_files(files: Mapping[Path, bytes], *, force: bool) -> None:
    """All are staged before any takes its place. One that is there already, just the same, is left alone."""
    with writing(next(iter(files)).parent), ExitStack() as cleanup:
        fresh = {path: data for path, data in files.items() if not (path.is_file() and path.read_bytes() == data)}
        refuse_overwrites(fresh, force=force)
        staging = {}
        for folder in dict.fromkeys(path.parent for path in fresh):
            folder.mkdir(parents=True, exist_ok=True)
            staging[folder] = Path(cleanup.enter_context(TemporaryDirectory(prefix=".rulec-", dir=folder)))
        for path, data in fresh.items():
            (staging[path.parent] / path.name).write_bytes(data)
        for path in fresh:
            os.replace(staging[path.parent] / path.name, path)

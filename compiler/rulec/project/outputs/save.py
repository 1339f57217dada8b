"""Writes files that are the user's from then on, so none is replaced unasked or left half-written."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from rulec.diagnostics import Fault, listing
from rulec.project.file_errors import named, writing
from rulec.project.outputs.staging import write_files


def refuse_overwrites(paths: Iterable[Path], *, force: bool) -> None:
    if not force and (taken := [path for path in paths if os.path.lexists(path)]):
        message = f"{listing(map(named, taken), quote=False)} {'exists' if len(taken) == 1 else 'exist'} already"
        raise Fault("exists", message, None, "Choose another `--out`, or add `--force` to replace what is there.")


def save_files(files: Mapping[Path, bytes], *, force: bool) -> None:
    """Write the files. One that is there already with the same contents is left alone."""
    with writing(next(iter(files)).parent):
        fresh = {path: data for path, data in files.items() if not (path.is_file() and path.read_bytes() == data)}
        refuse_overwrites(fresh, force=force)
        write_files(list(fresh.items()))

"""The record, kept in the output folder, of which files rulec wrote there."""

import hashlib
import json
import os
import re
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path

from rulec.diagnostics import Fault
from rulec.immutable import immutable
from rulec.project.file_errors import named, reading

MANIFEST = ".rulec-manifest.json"
FORMAT = 1
_NAME = r"[^./\\\0][^/\\\0]*"
_OUTPUT_PATH = re.compile(rf"\w+\.(py|mjs|d\.mts)|sheets/{_NAME}/{_NAME}\.(pdf|html|md|pictures/\w+\.(png|jpg|svg))")


@immutable
class Entry:
    """`source` is the pack's place, seen from the output folder.

    `earlier` is set only while a build is replacing the file: it is the hash of what may still be there.
    """

    pack: str
    source: str
    sha256: str
    made_from: str = ""
    earlier: str = ""


def digest(path: str, data: bytes) -> str:
    """Hash an output. Line endings are ignored, since Git and editors change them."""
    return hashlib.sha256(data if path.endswith((".pdf", ".png", ".jpg")) else data.replace(b"\r\n", b"\n")).hexdigest()


def digest_on_disk(out: Path, path: str) -> str | None:
    """Hash what is at the path, or return None if nothing is. A link or folder matches no file's hash."""
    file = out / path
    with reading(file):
        if not os.path.lexists(file):
            return None
        return digest(path, file.read_bytes()) if file.is_file() and not file.is_symlink() else "not a file"


def read_manifest(out: Path, *, force: bool = False) -> dict[str, Entry]:
    """Return the manifest's entries by path. With `force`, a damaged manifest counts as empty."""
    file = out / MANIFEST
    with reading(file):
        if not file.is_file():
            return {}
        data = file.read_bytes()
    try:
        return _parse(data, file)
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        if force:
            return {}
        hint = "Restore it, or build with `--force` to replace the outputs and record them afresh."
        raise Fault("manifest", f"{named(file)}, the record of earlier builds, is damaged", None, hint) from None


def manifest_bytes(entries: Mapping[str, Entry]) -> bytes:
    files = {path: {key: value for key, value in asdict(entries[path]).items() if value} for path in sorted(entries)}
    return (json.dumps({"format": FORMAT, "files": files}, indent=2) + "\n").encode()


def _parse(data: bytes, file: Path) -> dict[str, Entry]:
    manifest = json.loads(data)
    if manifest["format"] > FORMAT:
        hint = "Install a newer rulec, or build into another folder with `--out`."
        raise Fault("manifest", f"{named(file)} was written by a newer rulec", None, hint)
    for path, fields in manifest["files"].items():
        if not _OUTPUT_PATH.fullmatch(path) or not all(isinstance(value, str) for value in fields.values()):
            raise ValueError(path)
    return {path: Entry(**fields) for path, fields in manifest["files"].items()}

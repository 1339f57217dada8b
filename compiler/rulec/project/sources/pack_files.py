"""Which files and folders make up a pack, and their bytes."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from rulec.check.definitions import File, PackFiles
from rulec.diagnostics import Fault, Report, listing
from rulec.project.file_errors import named, place_of, reading
from rulec.syntax.decoding import check_size

YAML_ENDINGS = (".yaml", ".yml")
_HEAD_KEY = re.compile(
    rb"""^(\xef\xbb\xbf|\xff\xfe|\xfe\xff)?["']?(format|title)["']? *:|["{]format"? *:""", re.MULTILINE
)
_FORMAT_LINE = re.compile(rb"""(^[\xbb-\xff]* *|[{,] *)["']?format["']?\s*:\s*["']?\d""", re.MULTILINE)


def pack_name(place: Path) -> str:
    return Path(os.path.abspath(place)).name if place.is_dir() else place.stem


def read_alone(place: Path, *, is_base: bool = False) -> PackFiles:
    report = Report()
    files = []
    with reading(place):
        paths = [place]
        if place.is_dir():
            head, *others = heads_in(place)
            if others:
                message = f"{named(place)} has both `{head.name}` and `{others[0].name}`"
                raise Fault("duplicate", message, place_of(others[0]), "Keep one of them.")
            paths = sorted(_parts(place, place, set(), report), key=lambda path: path != head)
    for path in paths:
        with report.recovering():
            files.append(File(path.as_posix(), read_file(path)))
    report.raise_errors()
    # Messages quote lines, and `extends` or a link can point at any file on the machine.
    is_pointed_at = is_base or os.path.realpath(place) != os.path.abspath(place)
    if is_pointed_at and not _FORMAT_LINE.search(_as_ascii(files[0].data)):
        message = f"{named(paths[0])} is not a pack: it has no line `format: 1`"
        raise Fault("pack", message, None, "If it is meant as one, put that line at its top.")
    return PackFiles(pack_name(place), files)


def packs_in(folder: Path, seen: set[str], report: Report) -> Iterator[Path]:
    if not _is_new(folder, seen):
        return
    if heads_in(folder):
        yield folder
        return
    children = children_of(folder)
    files = [path for path in children if is_yaml(path) and not path.is_dir()]
    if files and not any(map(stands_alone, files)):
        message = f"{named(folder)} holds {listing(path.name for path in files)}, but no `pack.yaml`"
        hint = "To make one pack of the folder, add a `pack.yaml` with `format: 1` and a `title`. "
        hint += "To make a pack of each file, put those two lines at its top."
        report.error("pack", message, place_of(files[0]), hint)
        return
    for path in children:
        if path.is_dir():
            yield from packs_in(path, seen, report)
        elif is_yaml(path):
            yield path


def _parts(folder: Path, pack: Path, seen: set[str], report: Report) -> Iterator[Path]:
    _is_new(folder, seen)
    for path in children_of(folder):
        if not (path.is_dir() or is_yaml(path)):
            continue
        if not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(pack)):
            message = f"{named(path)} is a link that leads out of the pack"
            report.error("pack", message, place_of(path), "Copy what it points at into the pack's folder.")
        elif _is_new(path, seen) or (folder == pack and is_head(path)):
            yield from _parts(path, pack, seen, report) if path.is_dir() else [path]


def read_file(path: Path) -> bytes:
    with reading(path):
        check_size(path.as_posix(), path.stat().st_size)
        if not path.is_file():
            raise Fault("file", f"{named(path)} is not an ordinary file", None, "Remove or rename it.")
        return path.read_bytes()


def stands_alone(path: Path) -> bool:
    """Whether a file seems meant as a whole pack. One that cannot be read is left for `read_pack` to report."""
    try:
        return bool(_HEAD_KEY.search(_as_ascii(read_file(path))))
    except Fault:
        return True


def _as_ascii(data: bytes) -> bytes:
    """Without its zero bytes, UTF-16 reads as ASCII."""
    return data.replace(b"\0", b"").replace(b"\r", b"\n")


def _is_new(path: Path, seen: set[str]) -> bool:
    """Links can lead to one place twice, or in a circle."""
    count = len(seen)
    seen.add(os.path.realpath(path))
    return len(seen) > count


def children_of(folder: Path) -> list[Path]:
    return [folder / name for name in sorted(os.listdir(folder)) if not name.startswith(".")]


def heads_in(folder: Path) -> list[Path]:
    return [path for path in children_of(folder) if is_head(path) and not path.is_dir()]


def is_head(path: Path) -> bool:
    return path.stem.lower() == "pack" and is_yaml(path)


def is_yaml(path: Path) -> bool:
    return path.suffix.lower() in YAML_ENDINGS

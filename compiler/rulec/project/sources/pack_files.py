"""Which files and folders make up a pack, and their bytes."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from rulec.check.definitions import File, PackFiles
from rulec.diagnostics import Fault, Report, listing
from rulec.project.file_errors import named, place_of, reading
from rulec.project.sources.file_system import DISK, FileSystem
from rulec.syntax.decoding import check_size

YAML_ENDINGS = (".yaml", ".yml")
_HEAD_KEY = re.compile(
    rb"""^(\xef\xbb\xbf|\xff\xfe|\xfe\xff)?["']?(format|title)["']? *:|["{]format"? *:""", re.MULTILINE
)
_FORMAT_LINE = re.compile(rb"""(^[\xbb-\xff]* *|[{,] *)["']?format["']?\s*:\s*["']?\d""", re.MULTILINE)


def pack_name(place: Path, fs: FileSystem = DISK) -> str:
    return Path(os.path.abspath(place)).name if fs.is_dir(place) else place.stem


def read_alone(place: Path, fs: FileSystem, *, is_base: bool = False) -> PackFiles:
    report = Report()
    files = []
    with reading(place):
        paths = [place]
        if fs.is_dir(place):
            if not (heads := heads_in(place, fs)):
                raise Fault(
                    "pack", f"{named(place)} has no `pack.yaml`", None, "Add one, with `format: 1` and a `title`."
                )
            head, *others = heads
            if others:
                message = f"{named(place)} has both `{head.name}` and `{others[0].name}`"
                raise Fault("duplicate", message, place_of(others[0]), "Keep one of them.")
            paths = sorted(_parts(place, place, set(), report, fs), key=lambda path: path != head)
    for path in paths:
        with report.recovering():
            files.append(File(path.as_posix(), read_file(path, fs)))
    report.raise_errors()
    # Messages quote lines, and `extends` or a link can point at any file on the machine.
    is_pointed_at = is_base or fs.real(place) != Path(os.path.abspath(place))
    if is_pointed_at and not _FORMAT_LINE.search(_as_ascii(files[0].data)):
        message = f"{named(paths[0])} is not a pack: it has no line `format: 1`"
        raise Fault("pack", message, None, "If it is meant as one, put that line at its top.")
    return PackFiles(pack_name(place, fs), files)


def packs_in(
    folder: Path, seen: set[Path], report: Report, fs: FileSystem = DISK, *, headless_too: bool = False
) -> Iterator[Path]:
    """With `headless_too`, files that all lack `format` and `title` count as packs, so that an editor can open them."""
    if not _is_new(folder, seen, fs):
        return
    if heads_in(folder, fs):
        yield folder
        return
    children = children_of(folder, fs)
    files = [path for path in children if is_yaml(path) and not fs.is_dir(path)]
    if files and not headless_too and not any(stands_alone(path, fs) for path in files):
        message = f"{named(folder)} holds {listing(path.name for path in files)}, but no `pack.yaml`"
        hint = "To make one pack of the folder, add a `pack.yaml` with `format: 1` and a `title`. "
        hint += "To make a pack of each file, put those two lines at its top."
        report.error("pack", message, place_of(files[0]), hint)
        return
    for path in children:
        if fs.is_dir(path):
            yield from packs_in(path, seen, report, fs, headless_too=headless_too)
        elif is_yaml(path):
            yield path


def _parts(folder: Path, pack: Path, seen: set[Path], report: Report, fs: FileSystem) -> Iterator[Path]:
    _is_new(folder, seen, fs)
    for path in children_of(folder, fs):
        if not (fs.is_dir(path) or is_yaml(path)):
            continue
        if not fs.real(path).is_relative_to(fs.real(pack)):
            message = f"{named(path)} is a link that leads out of the pack"
            report.error("pack", message, place_of(path), "Copy what it points at into the pack's folder.")
        elif _is_new(path, seen, fs) or (folder == pack and is_head(path)):
            yield from _parts(path, pack, seen, report, fs) if fs.is_dir(path) else [path]


def read_file(path: Path, fs: FileSystem = DISK) -> bytes:
    with reading(path):
        check_size(path.as_posix(), fs.size(path))
        if not fs.is_file(path):
            raise Fault("file", f"{named(path)} is not an ordinary file", None, "Remove or rename it.")
        return fs.read(path)


def stands_alone(path: Path, fs: FileSystem = DISK) -> bool:
    """Whether a file seems meant as a whole pack. One that cannot be read is left for `read_pack` to report."""
    try:
        return bool(_HEAD_KEY.search(_as_ascii(read_file(path, fs))))
    except Fault:
        return True


def _as_ascii(data: bytes) -> bytes:
    """Without its zero bytes, UTF-16 reads as ASCII."""
    return data.replace(b"\0", b"").replace(b"\r", b"\n")


def _is_new(path: Path, seen: set[Path], fs: FileSystem) -> bool:
    """Note a place as seen, and return whether it was new. Links can lead to one place twice, or in a circle."""
    count = len(seen)
    seen.add(fs.real(path))
    return len(seen) > count


def children_of(folder: Path, fs: FileSystem = DISK) -> list[Path]:
    return [folder / name for name in sorted(fs.names_in(folder)) if not name.startswith(".")]


def heads_in(folder: Path, fs: FileSystem = DISK) -> list[Path]:
    return [path for path in children_of(folder, fs) if is_head(path) and not fs.is_dir(path)]


def is_head(path: Path) -> bool:
    return path.stem.lower() == "pack" and is_yaml(path)


def is_yaml(path: Path) -> bool:
    return path.suffix.lower() in YAML_ENDINGS

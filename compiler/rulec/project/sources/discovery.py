"""Finds the packs at the paths that a user names."""

import os
from collections.abc import Iterable
from pathlib import Path

from rulec import bundled
from rulec.check.definitions import PackFiles
from rulec.diagnostics import Fault, Report, closest, did_you_mean, listing
from rulec.project.file_errors import named, reading
from rulec.project.sources.bases import read_pack
from rulec.project.sources.pack_files import (
    children_of,
    heads_in,
    is_head,
    is_yaml,
    pack_name,
    packs_in,
    stands_alone,
)

__all__ = [
    "RULES",
    "find_pack",
    "find_packs",
    "is_folder_of_packs",
    "is_pack",
    "known_packs",
    "pack_at",
    "pack_name",
    "read_pack",
]

RULES = Path("rules")
_WHAT_A_PACK_IS = "A pack is one `.yaml` file, or a folder with a `pack.yaml` in it."


def find_packs(paths: Iterable[Path], report: Report) -> dict[Path, PackFiles]:
    """Each path is a pack or a folder of packs. The result is keyed by each pack's folder or lone file."""
    places: dict[str, Path] = {}
    for path in paths:
        with report.recovering(), reading(path):
            for place in _packs_at(path, report):
                places.setdefault(os.path.abspath(place), place)
    packs = {}
    for place in places.values():
        with report.recovering():
            packs[place] = read_pack(place)
    return packs


def find_pack(pack: str | os.PathLike[str]) -> PackFiles:
    """`pack` is a path, the name of a pack under `rules`, or the name of a bundled pack."""
    path = Path(pack)
    with reading(path):
        if place := pack_at(path):
            return read_pack(place)
        known = known_packs()
        if place := known.get(str(path)):
            return read_pack(place)
        if not path.exists() and len(path.parts) == 1 and not is_yaml(path):
            raise Fault("missing", f"there is no pack called `{path}`", None, did_you_mean(str(path), known))
        report = Report()
        inside = [place.as_posix() for place in _packs_at(path, report)]
        report.raise_errors()
        raise Fault("pack", f"{named(path)} is a folder of packs", None, f"Name one: {listing(inside, 'or')}.")


def known_packs() -> dict[str, Path]:
    """The packs that can be asked for by name. One under `rules` hides a bundled one."""
    known = {}
    for folder in (bundled.RULES, RULES):
        with reading(folder):
            if folder.is_dir():
                known.update({pack_name(place): place for place in packs_in(folder, set(), Report())})
    return dict(sorted(known.items()))


def is_pack(path: Path) -> bool:
    with reading(path):
        return pack_at(path) == path


def is_folder_of_packs(path: Path) -> bool:
    return os.path.isdir(path) and not is_pack(path) and str(path) not in known_packs()


def _packs_at(path: Path, report: Report) -> list[Path]:
    if not path.exists():
        raise _missing(path)
    if place := pack_at(path):
        return [place]
    if not path.is_dir():
        raise Fault("pack", f"{named(path)} is not a `.yaml` or `.yml` file", None, _WHAT_A_PACK_IS)
    errors = report.errors
    places = list(packs_in(path, set(), report))
    if not places and report.errors == errors:
        raise Fault("missing", f"there are no packs in {named(path)}", None, _WHAT_A_PACK_IS)
    return places


def _missing(path: Path) -> Fault:
    siblings = children_of(path.parent) if path.parent.is_dir() else []
    match = closest(path.name, [each.name for each in siblings if each.is_dir() or is_yaml(each)])
    hint = f"Name a pack or a folder of packs. {_WHAT_A_PACK_IS}"
    if place := known_packs().get(str(path)):
        hint = f"Did you mean {named(place)}?"
    elif match:
        hint = f"Did you mean {named(path.with_name(match))}?"
    return Fault("missing", f"there is no file or folder {named(path)}", None, hint)


def pack_at(path: Path) -> Path | None:
    """The pack that `path` is. A file that belongs to a pack's folder stands for the whole pack."""
    if path.is_dir():
        return path if heads_in(path) else None
    if not (path.is_file() and is_yaml(path)):
        return None
    if is_head(path):
        return path.parent
    if not stands_alone(path):
        for folder in Path(os.path.abspath(path)).parents:
            if os.access(folder, os.R_OK) and heads_in(folder):
                return folder if path.is_absolute() else Path(os.path.relpath(folder))
    return path

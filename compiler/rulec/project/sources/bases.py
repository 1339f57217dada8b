"""Reads a pack together with the packs that it names under `extends`."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from rulec import bundled
from rulec.check.definitions import PackFiles, extended_by
from rulec.diagnostics import Fault, Report, did_you_mean, quoted
from rulec.project.file_errors import reading
from rulec.project.sources.attachments import with_attachments
from rulec.project.sources.file_system import DISK, FileSystem, MemoryFiles
from rulec.project.sources.pack_files import (
    YAML_ENDINGS,
    children_of,
    heads_in,
    is_head,
    is_yaml,
    pack_name,
    packs_in,
    read_alone,
)
from rulec.project.sources.pictures import with_pictures
from rulec.syntax.yaml.nodes import Scalar

MOST_STACKED = 20


def read_pack(place: Path, fs: FileSystem = DISK) -> PackFiles:
    """Read the pack in this folder or file, with its attachments and all that it extends."""
    return _with_bases(place, {}, {}, fs.real(Path(os.path.normpath(place / ".."))), fs)


def pack_from_memory(files: Mapping[str, bytes], place: str, *, over_disk: bool = False) -> PackFiles:
    """Read the pack at `place` from a mapping of paths to bytes, by the same rules as from the disk.

    `place` is the pack's folder, its `pack.yaml` or its lone file. With `over_disk`, the mapping need hold only the
    files that an editor has not saved. Otherwise nothing is read from the disk but a bundled pack that is extended.
    """
    path = Path(place)
    return read_pack(path.parent if is_head(path) else path, MemoryFiles(files, over_disk=over_disk))


def _with_bases(
    place: Path, done: dict[Path, PackFiles], chain: dict[Path, str], home: Path, fs: FileSystem
) -> PackFiles:
    """`chain` holds the packs that are waiting for this one. Of a base outside `home`, only the YAML is read."""
    identity = fs.real(place)
    if identity not in done:
        is_near = not chain or _is_near(place, home, fs)
        alone = read_alone(place, fs, is_base=bool(chain))
        pack, bases, report = with_attachments(alone, place, fs, may_read=is_near), [], Report()
        chain = {**chain, identity: pack.name}
        for name in extended_by(pack.files[0]):
            with report.recovering():
                base = base_at(name, place, fs)
                _check_chain(chain, base, name, fs)
                bases.append(_with_bases(base, done, chain, home, fs))
        report.raise_errors()
        pack = with_pictures(pack, [place, *_near_folders(bases, home, fs)] if is_near else [], fs)
        attachments = {key: found for each in (*bases, pack) for key, found in each.attachments.items()}
        done[identity] = replace(pack, bases=tuple(bases), attachments=attachments)
    return done[identity]


def _is_near(place: Path, home: Path, fs: FileSystem) -> bool:
    return fs.real(place).parent in (home, fs.real(bundled.RULES))


def _near_folders(bases: list[PackFiles], home: Path, fs: FileSystem) -> list[Path]:
    """Return the folders of the bases whose files may be read, and of their bases, with the closest first."""
    heads: list[Path] = []
    while bases:
        heads += [Path(base.files[0].path) for base in bases]
        bases = list({id(each): each for base in bases for each in base.bases}.values())
    return [head.parent for head in dict.fromkeys(heads) if is_head(head) and _is_near(head.parent, home, fs)]


def base_at(name: Scalar, place: Path, fs: FileSystem) -> Path:
    """Find the base of this name. It may be a neighbour, a path from the pack's own file, or a bundled pack.

    They are tried in that order, except that the pack itself comes last of all.
    """
    text = name.text.strip().replace("\\", "/")
    beside = Path(os.path.normpath(place / ".."))
    with reading(beside):
        neighbours = {
            pack_name(each, fs): each
            for each in children_of(beside, fs)
            if is_yaml(each) or _is_readable_pack(each, fs)
        }
        bundles = {pack_name(each, fs): each for each in packs_in(bundled.RULES, set(), Report(), fs)}
        folders = [place, beside] if fs.is_dir(place) else [beside]
        paths = [Path(os.path.normpath(each / f"{text}{end}")) for each in folders for end in ("", *YAML_ENDINGS)]
        found = [
            *filter(None, [neighbours.get(text), *(_whole_pack_at(path, fs) for path in paths), bundles.get(text)])
        ]
    if not found:
        hint = did_you_mean(text, {*neighbours, *bundles} - {pack_name(place, fs)})
        raise Fault("missing", f"there is no pack {quoted(text)} to extend", name.span, hint)
    return next((each for each in found if not fs.is_same(each, place)), place)


def _is_readable_pack(folder: Path, fs: FileSystem) -> bool:
    return fs.may_list(folder) and bool(heads_in(folder, fs))


def _is_file(path: Path, fs: FileSystem) -> bool:
    """`extends` may hold any text, including a name that the system refuses to look up."""
    try:
        return fs.is_file(path)
    except OSError:
        return False


def _whole_pack_at(path: Path, fs: FileSystem) -> Path | None:
    if is_yaml(path) and _is_file(path, fs):
        return path.parent if is_head(path) else path
    return path if _is_readable_pack(path, fs) else None


def _check_chain(chain: dict[Path, str], base: Path, name: Scalar, fs: FileSystem) -> None:
    if (identity := fs.real(base)) in chain:
        loop = [*list(chain.values())[list(chain).index(identity) :], chain[identity]]
        hint = "A pack cannot build on itself. Remove one `extends`."
        raise Fault("cycle", f"`{loop[0]}` extends itself: {' → '.join(loop)}", name.span, hint)
    if len(chain) >= MOST_STACKED:
        raise Fault("limit", f"packs extend each other past the limit of {MOST_STACKED} deep", name.span, "Merge some.")

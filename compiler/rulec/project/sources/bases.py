"""From the names under `extends` to the packs that they mean."""

import os
from dataclasses import replace
from pathlib import Path

from rulec import bundled
from rulec.check.definitions import PackFiles, extended_by
from rulec.diagnostics import Fault, Report, did_you_mean, quoted
from rulec.project.file_errors import reading
from rulec.project.sources.attachments import with_attachments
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
from rulec.syntax.yaml.nodes import Scalar

MOST_STACKED = 20


def read_pack(place: Path) -> PackFiles:
    """With all that it extends."""
    return _with_bases(place, {}, {}, os.path.realpath(os.path.normpath(place / "..")))


def _with_bases(place: Path, done: dict[str, PackFiles], chain: dict[str, str], home: str) -> PackFiles:
    """`chain` holds the packs that are waiting for this one. Of a base outside `home`, only the YAML is read."""
    identity = os.path.realpath(place)
    if identity not in done:
        is_near = not chain or os.path.dirname(identity) in (home, os.path.realpath(bundled.RULES))
        alone = read_alone(place, is_base=bool(chain))
        pack, bases, report = with_attachments(alone, place, may_read=is_near), [], Report()
        chain = {**chain, identity: pack.name}
        for name in extended_by(pack.files[0]):
            with report.recovering():
                base = _base_at(name, place)
                _check_chain(chain, base, name)
                bases.append(_with_bases(base, done, chain, home))
        report.raise_errors()
        attachments = {key: found for each in (*bases, pack) for key, found in each.attachments.items()}
        done[identity] = replace(pack, bases=tuple(bases), attachments=attachments)
    return done[identity]


def _base_at(name: Scalar, place: Path) -> Path:
    """A neighbour, then a path from the pack's own file, then a bundled pack. The pack itself comes last of all."""
    text = name.text.strip().replace("\\", "/")
    beside = Path(os.path.normpath(place / ".."))
    with reading(beside):
        neighbours = {pack_name(each): each for each in children_of(beside) if is_yaml(each) or _is_readable_pack(each)}
        bundles = {pack_name(each): each for each in packs_in(bundled.RULES, set(), Report())}
        folders = [place, beside] if place.is_dir() else [beside]
        paths = [Path(os.path.normpath(each / f"{text}{end}")) for each in folders for end in ("", *YAML_ENDINGS)]
        found = [*filter(None, [neighbours.get(text), *map(_whole_pack_at, paths), bundles.get(text)])]
    if not found:
        hint = did_you_mean(text, {*neighbours, *bundles} - {pack_name(place)})
        raise Fault("missing", f"there is no pack {quoted(text)} to extend", name.span, hint)
    return next((each for each in found if not os.path.samefile(each, place)), place)


def _is_readable_pack(folder: Path) -> bool:
    return os.path.isdir(folder) and os.access(folder, os.R_OK) and bool(heads_in(folder))


def _whole_pack_at(path: Path) -> Path | None:
    if os.path.isfile(path) and is_yaml(path):
        return path.parent if is_head(path) else path
    return path if _is_readable_pack(path) else None


def _check_chain(chain: dict[str, str], base: Path, name: Scalar) -> None:
    if (identity := os.path.realpath(base)) in chain:
        loop = [*list(chain.values())[list(chain).index(identity) :], chain[identity]]
        hint = "A pack cannot build on itself. Remove one `extends`."
        raise Fault("cycle", f"`{loop[0]}` extends itself: {' → '.join(loop)}", name.span, hint)
    if len(chain) >= MOST_STACKED:
        raise Fault("limit", f"packs extend each other past the limit of {MOST_STACKED} deep", name.span, "Merge some.")

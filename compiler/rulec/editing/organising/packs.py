"""Starts and renames the packs of a project. It says which files to write, and writes none."""

import os
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

from rulec import bundled
from rulec.check.definitions import File, extended_by
from rulec.codegen.python.names import module_name
from rulec.diagnostics import CompileError, Report, listing, quoted
from rulec.editing.edits import Refused
from rulec.editing.organising.rewriting import Rewriting
from rulec.editing.snapshot import Snapshot
from rulec.immutable import immutable
from rulec.project.scaffold import pack_name_from, starter_pack
from rulec.project.sources.bases import base_at
from rulec.project.sources.discovery import RULES
from rulec.project.sources.file_system import DISK
from rulec.project.sources.pack_files import YAML_ENDINGS, heads_in, pack_name, packs_in
from rulec.syntax.names import DEVICES
from rulec.syntax.yaml.nodes import Seq


@immutable
class NewPack:
    place: str
    files: Mapping[Path, bytes]


@immutable
class Renaming:
    """`texts` are to be saved once the pack has moved to `place`."""

    place: str
    texts: Mapping[str, str]


def bundled_packs() -> list[str]:
    return [place.as_posix() for place in packs_in(bundled.RULES, set(), Report())]


def titles_of(places: Iterable[str], texts: Mapping[str, str]) -> dict[str, str]:
    """Return each pack's title, or its name if that cannot be read."""
    titles = {}
    for place in places:
        root = None
        with Report().recovering(), suppress(OSError):
            root = Snapshot(place, texts).root(_head_of(place))
        titles[place] = (root and root.text("title")) or pack_name(Path(place))
    return titles


def games_on_offer(places: Sequence[str], texts: Mapping[str, str]) -> dict[str, str]:
    """Describe each pack that house rules can extend. The project's come first, and games before house rules."""
    own = {DISK.real(Path(place)) for place in places}
    shipped = [place for place in bundled_packs() if DISK.real(Path(place)) not in own]
    titles, games = titles_of([*places, *shipped], texts), {}
    bases = {place: [base.as_posix() for *_, base in _bases_of(place, Snapshot(place, texts))] for place in titles}
    for place in sorted(titles, key=lambda place: (place in shipped, bool(bases[place]))):
        remarks = [] if place in shipped else ["in this project"]
        if bases[place]:
            remarks.append(f"house rules for {listing(titles_of(bases[place], texts).values(), quote=False)}")
        games[place] = f"{titles[place]} ({'; '.join(remarks)})" if remarks else titles[place]
    return games


def start_pack(rules: Path, places: Collection[str], title: str, base: str | None = None) -> NewPack:
    """Return the starter game, or house rules for the pack at `base`. `places` are those of the project's packs."""
    title = tidy_title(title)
    pack = rules / f"{free_name(rules, places, title)}.yaml"
    is_first = rules == RULES and not places
    has_schemas = is_first or (rules == RULES and Path("schemas/pack.schema.json").is_file())
    extends = _way_to(Path(base), rules, places) if base else None
    return NewPack(pack.as_posix(), {pack: starter_pack(title, extends, has_schemas=has_schemas)})


def tidy_title(title: str) -> str:
    if not title.strip():
        raise Refused("Give it a title.")
    return " ".join(title.split())


def free_name(rules: Path, places: Collection[str], title: str) -> str:
    if rules.is_dir() and heads_in(rules):
        raise Refused("This whole folder is one pack, so another cannot be put in it. Open the folder above it.")
    wish = pack_name_from(title)
    names = (wish if number == 1 else f"{wish}-{number}" for number in count(1))
    return next(name for name in names if not _why_taken(name, rules, places))


def _why_taken(name: str, folder: Path, places: Iterable[str], own: str = "") -> str:
    def is_among(others: Iterable[str]) -> bool:
        return any(module_name(pack_name(Path(each))).casefold() == module_name(name).casefold() for each in others)

    if is_among(place for place in places if place != own):
        return "another pack has that name"
    # Whatever extends the bundled pack would silently get this one instead.
    if is_among(bundled_packs()):
        return "a game that comes with rulec has that name"
    if name in DEVICES:
        return "Windows allows no file of that name"
    paths = (folder / f"{name}{ending}" for ending in ("", *YAML_ENDINGS))
    if any(os.path.lexists(path) and not (own and path.exists() and path.samefile(own)) for path in paths):
        return "a file or folder of that name is in the way"
    return ""


def _way_to(base: Path, rules: Path, places: Iterable[str]) -> str:
    """Return what a pack that is directly in `rules` writes under `extends`."""
    name = pack_name(base)
    rivals = [place for place in map(Path, places) if place != base and place.parent == rules]
    if not any(pack_name(place) == name for place in rivals) and base.parent in (rules, bundled.RULES):
        return name
    if base.is_absolute():
        raise Refused(f"A pack of this project is also called {quoted(name)}, and hides that game. Rename it first.")
    return Path(os.path.relpath(base, rules)).as_posix()


def rename_pack(snapshot: Snapshot, places: Collection[str], name: str, title: str) -> Renaming:
    """Give a pack a new name or title, and mend `extends` in the project's other packs."""
    old, title, head = Path(snapshot.place), tidy_title(title), _head_of(snapshot.place)
    new, rewriting = _new_place(old, name.strip(), places), Rewriting(snapshot)
    if title != " ".join(titles_of([snapshot.place], snapshot.texts)[snapshot.place].split()):
        rewriting.change(head, lambda file: file.set(["title"], title))
    for place in places if new != old else ():
        other = _head_of(place)
        if place != snapshot.place and pack_name(old) in snapshot.text(other):
            file = rewriting.document(other)
            is_list = isinstance(file.get(["extends"]), Seq)
            for at, written, base in _bases_of(place, snapshot):
                if DISK.is_same(base, old):
                    way = _respelt(written, pack_name(old), pack_name(new), place)
                    rewriting.apply(rewriting.document(other).set(["extends", at] if is_list else ["extends"], way))
    moved_head = (new / Path(head).relative_to(old)).as_posix()
    texts = {moved_head if edit.path == head else edit.path: edit.text for edit in rewriting.edits()}
    return Renaming(new.as_posix(), texts)


def _new_place(old: Path, name: str, places: Iterable[str]) -> Path:
    if name == pack_name(old):
        return old
    if not old.name:
        raise Refused("This pack is the whole folder that the studio has open, so it keeps its name here.")
    if not any(letter.isascii() and letter.isalnum() for letter in name):
        raise Refused("Give it a file name of letters, digits and hyphens, such as `my-game`.")
    name = pack_name_from(name)
    if reason := _why_taken(name, old.parent, places, old.as_posix()):
        raise Refused(f"It cannot be called {quoted(name)}: {reason}.")
    return old.with_name(name if old.is_dir() else f"{name}{old.suffix}")


def _respelt(written: str, old: str, new: str, place: str) -> str:
    """Change the name within a name or a path, such as `../old/pack.yaml`."""
    found = re.fullmatch(
        rf"(.*[/\\])?{re.escape(old)}((?:\.ya?ml|[/\\](?:pack(?:\.ya?ml)?)?)?)", written.strip(), re.IGNORECASE
    )
    if not found:
        raise Refused(f"{quoted(place)} extends this pack as {quoted(written)}. Write its plain name there first.")
    return f"{found[1] or ''}{new}{found[2]}"


def packs_extending(snapshot: Snapshot, places: Iterable[str]) -> list[str]:
    """Return those of the places whose packs build on this one, however indirectly."""
    bases = {place: [DISK.real(base) for _, _, base in _bases_of(place, snapshot)] for place in places}
    found = [snapshot.place]
    for base in found:
        found += [place for place in bases if DISK.real(Path(base)) in bases[place] and place not in found]
    return found[1:]


def _bases_of(place: str, snapshot: Snapshot) -> Iterator[tuple[int, str, Path]]:
    """Yield the position under `extends`, the text and the place of each base that can be found."""
    with suppress(CompileError, OSError):
        head = _head_of(place)
        for at, name in enumerate(extended_by(File(head, snapshot.text(head).encode()))):
            with suppress(CompileError):
                yield at, name.text, base_at(name, Path(place), DISK)


def _head_of(place: str) -> str:
    return next(iter(heads_in(Path(place))), Path(place)).as_posix() if Path(place).is_dir() else place

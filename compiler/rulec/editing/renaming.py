"""Renames something with all its uses, in its own pack and in the project's packs that extend it.

The checker's index says where the uses are. The result is checked again, and refused if any name would mean
something else than before.
"""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from rulec.check.definitions import KINDS, extended_by
from rulec.diagnostics import NOWHERE, CompileError, Report, Span, quoted
from rulec.editing.edits import Consequence, Edit, Refused, in_sentences
from rulec.editing.outline import Place, outline_of, place_of
from rulec.editing.snapshot import Snapshot
from rulec.model.pruning import definitions_of
from rulec.project.sources.discovery import RULES
from rulec.project.sources.file_system import DISK
from rulec.project.sources.pack_files import pack_name, packs_in, read_alone
from rulec.syntax.names import check_name, is_name, name_from

# The place of a use, and the place of the definition that it means.
_Link = tuple[Place, Place]
_MEMBER = re.compile(r"\w(?:[\w'’ -]*\w)?")


def rename_definition(snapshot: Snapshot, section: str, name: str, new_name: str) -> list[Edit]:
    """Rename a type, option, table, rule or sheet. Raises Refused."""
    for file in (file for pack in snapshot.packs for file in pack.files):
        root = snapshot.root(file.path)
        for key, _ in root.entries(section) if root else ():
            if key.text == name:
                return rename_at(snapshot, key.part(0, len(name)), new_name, KINDS[section])
    raise Refused(f"{quoted(name)} cannot be found. If the text has a fault, mend that first.")


def rename_at(snapshot: Snapshot, definition: Span, new_name: str, kind: str) -> list[Edit]:
    """Rename what is defined at a span. `kind` is a phrase such as "a step". Raises Refused."""
    old, new = definition.text, unicodedata.normalize("NFC", new_name.strip())
    if definition.source.path not in _own_files(snapshot):
        raise Refused(f"{quoted(old)} belongs to the game that this pack extends, so it keeps its name.")
    if new == old:
        return []
    _check_new_name(new, kind)
    packs = [snapshot, *_extending(snapshot)]
    links = [_links(pack) for pack in packs]
    first = place_of(definition)
    places = _joined(first, [link for each in links for link in each])
    editable = {path for pack in packs for path in _own_files(pack)}
    if any(place.path not in editable for place in places):
        raise Refused(f"{quoted(old)} shares its name with a part of the game that this pack extends.")
    edits: list[Edit] = []
    for place in sorted(places, key=lambda place: (place.path, place.start)):
        text = new if place == first or is_name(new) else _member_spelling(snapshot.text(place.path), place, new)
        make = Edit if place.path in _own_files(snapshot) else Consequence
        edits.append(make(place.path, place.start, place.end, text))
    texts = snapshot.after(edits).texts
    for pack, before in zip(packs, links, strict=True):
        where = "" if pack is snapshot else f" in {quoted(pack.files.name)}, which extends this pack"
        _check_nothing_is_hidden(pack, old, places.union(*before), where)
        _check_same_meaning(pack, Snapshot(pack.place, texts), before, edits, f"{quoted(new)} will not do{where}")
    return edits


def _check_new_name(name: str, kind: str) -> None:
    if kind == "a member":
        if not _MEMBER.fullmatch(name):
            raise Refused("Here a member can be given a name of letters, digits, spaces and hyphens.")
        return
    try:
        check_name(name, NOWHERE, kind)
    except CompileError as error:
        raise Refused(in_sentences(error.diagnostics[0])) from None


def _member_spelling(text: str, place: Place, member: str) -> str:
    """A formula spells the member `Very big` as `very_big`, unless it stands alone or in quotes."""
    before = text[text.rfind("\n", 0, place.start) + 1 : place.start]
    is_alone = re.search(r"""(?:^|["':,\[{-]) *$""", before) and re.match(
        r""" *["':,\]}#\n]""", f"{text[place.end :]}\n"
    )
    is_in_brackets = before.count("(") > before.count(")") and not before.endswith('"')
    return member if is_alone and not is_in_brackets else name_from(member, "")


def _own_files(snapshot: Snapshot) -> list[str]:
    return [file.path for file in snapshot.files.files]


def _extending(snapshot: Snapshot) -> Iterator[Snapshot]:
    """Yield the project's packs that build on this one, however indirectly."""
    own, head = Path(snapshot.place), snapshot.files.files[0].path
    for place in packs_in(RULES if own.is_relative_to(RULES) else own.parent, set(), Report()):
        other = Snapshot(place.as_posix(), snapshot.texts)
        try:
            if any(base.files[0].path == head for base in other.packs[1:]):
                yield other
        except CompileError as error:
            if _names_as_base(place, snapshot.files.name):
                fault = error.diagnostics[0].message
                raise Refused(f"First mend {quoted(pack_name(place))}, which extends this pack: {fault}.") from None


def _names_as_base(place: Path, name: str) -> bool:
    with Report().recovering():
        return any(Path(base.text.strip()).stem == name for base in extended_by(read_alone(place, DISK).files[0]))
    return False


def _links(snapshot: Snapshot) -> list[_Link]:
    uses = snapshot.compiled.program.pack.uses.all
    return [(place_of(use.span), place_of(use.symbol.span)) for use in uses if not use.symbol.is_implicit]


def _joined(first: Place, links: Sequence[_Link]) -> set[Place]:
    """Return every place that must change with this one. In `returns: [total]`, a step's use defines a field too."""
    places = {first}
    while further := {place for link in links if not places.isdisjoint(link) for place in link} - places:
        places |= further
    return places


def _check_nothing_is_hidden(snapshot: Snapshot, name: str, known: set[Place], where: str) -> None:
    """The checker stops at a fault, so a faulty definition may use the name at a place that the index lacks."""
    errors = [each for each in snapshot.compiled.diagnostics if each.severity == "error"]
    if not errors:
        return
    faults = [place_of(each.span) for each in errors if each.span]
    sound = definitions_of(snapshot.compiled.program.pack)
    checked = [
        place
        for item in outline_of(snapshot)
        for place in filter(None, (item.place, item.change))
        if (item.section, item.name) in sound and not any(_holds(place, fault) for fault in faults)
    ]
    for path in _own_files(snapshot):
        for found in re.finditer(rf"(?<!\w){re.escape(name)}(?!\w)", snapshot.text(path)):
            place = Place(path, *found.span())
            if place not in known and not any(_holds(each, place) for each in checked):
                raise Refused(f"A fault{where and f'{where},'} may hide a use of {quoted(name)}. Mend it first.")


def _holds(outer: Place, inner: Place) -> bool:
    return outer.path == inner.path and outer.start <= inner.start <= outer.end


def _check_same_meaning(
    before: Snapshot, after: Snapshot, links: Sequence[_Link], edits: Sequence[Edit], refusal: str
) -> None:
    def faults(snapshot: Snapshot) -> Mapping[tuple[str, int], str]:
        errors = (each for each in snapshot.compiled.diagnostics if each.severity == "error")
        return {(each.code, each.span.line if each.span else 0): each.message for each in errors}

    def moved(place: Place) -> tuple[str, int]:
        earlier = (edit for edit in edits if edit.path == place.path and edit.end <= place.start)
        return place.path, place.start + sum(len(edit.text) - (edit.end - edit.start) for edit in earlier)

    old_faults = faults(before)
    new_faults = {fault: message for fault, message in faults(after).items() if fault not in old_faults}
    if any(code == "duplicate" for code, _ in new_faults):
        raise Refused(f"{refusal}: something else already has that name.")
    for message in new_faults.values():
        raise Refused(f"{refusal}: {message}.")
    wanted = {(moved(use), moved(meant)) for use, meant in links}
    found = {((use.path, use.start), (meant.path, meant.start)) for use, meant in _links(after)}
    # In a faulty pack, the new name may be the very one that a formula was looking for.
    if wanted - found or found - wanted and not old_faults:
        raise Refused(f"{refusal}: something else has that name, and a formula would mistake one for the other.")

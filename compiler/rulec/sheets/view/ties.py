"""Keeps each rule of a screen beside the tables that it reads."""

from dataclasses import replace

from rulec.model.pack import Pack
from rulec.sheets.view.links import used_by
from rulec.sheets.view.parts import Entry, Section


def with_rules_by_tables(section: Section, pack: Pack) -> Section:
    """Move each rule that reads tables of its section to just before the first, and gather the others after that.

    A table that several rules read goes with the first of them. A later rule with no table left follows that group.
    """
    places = {entry.name: at for at, entry in enumerate(section.entries) if entry.name}
    groups = {at: [entry] for at, entry in enumerate(section.entries)}
    homes: dict[int, int] = {}  # From the place of a table that a rule has taken to the place of its group.
    for at, entry in enumerate(section.entries):
        read = sorted(places[name] for name in _tables_read(entry, pack) if name in places)
        if free := [place for place in read if place not in homes]:
            groups[free[0]] = [each for place in (at, *free) for each in groups.pop(place)]
            homes.update(dict.fromkeys(free, free[0]))
        elif read:
            groups[homes[read[0]]] += groups.pop(at)
    return replace(section, entries=tuple(entry for at in sorted(groups) for entry in groups[at]))


def with_ties(section: Section, pack: Pack) -> Section:
    """Mark each table that follows a rule that reads it, and each rule that follows its table and leads no other."""
    entries = list(section.entries)
    wanted: set[str] = set()
    for at, entry in enumerate(entries):
        if wanted.intersection(entry.names):
            entries[at] = replace(entry, tied=True)
            continue
        wanted = _tables_read(entry, pack)
        leads = at + 1 < len(entries) and wanted.intersection(entries[at + 1].names)
        if at and not leads and wanted.intersection(entries[at - 1].names):
            entries[at] = replace(entry, tied=True)
    return replace(section, entries=tuple(entries))


def _tables_read(entry: Entry, pack: Pack) -> set[str]:
    rule = pack.rules.get(entry.name)
    return {name for name in used_by(rule, pack) if name in pack.tables} if rule else set()

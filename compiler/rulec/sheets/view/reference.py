"""What a sheet shows when it names no panels: everything in the pack."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import PurePath

from rulec.diagnostics import Source, Span, listing
from rulec.diagnostics.wording import capital
from rulec.model.pack import Info
from rulec.model.sheets import Shown
from rulec.model.types import in_words
from rulec.sheets.view.entries import entry_of
from rulec.sheets.view.house_rules.changes import setting_words, why_lines
from rulec.sheets.view.house_rules.marks import Marker, setting_lines
from rulec.sheets.view.house_rules.rules import HouseRules
from rulec.sheets.view.parts import MARK, Align, Entry, Place, Section, TableView, marked
from rulec.syntax.rich import joined

_MOST_EXCEPTIONS = 3
_SHORT_VALUE = 24


def every_section(marker: Marker) -> list[Section]:
    house = marker.house
    pack, own_head = house.pack, house.pack.info.span.source.path
    heads = [*(pack.lineage.heads if pack.lineage else ()), own_head]
    added = {name for name in pack.entries if house.is_added(house.uses.name_of(name))}
    # What a house rule changes or replaces stays where its base has it.
    spans = {name: house.before.entries.get(name, each).info.span for name, each in pack.entries.items()}
    by_file: dict[str, list[Entry]] = {}
    for name in sorted(spans, key=lambda name: _written_order(spans[name], heads, name in added)):
        file = spans[name].source
        title = "General" if file.path in heads else _file_title(file)
        is_own = pack.lineage and (name in added or file.path == own_head)
        title = "House additions" if is_own else title
        by_file.setdefault(title, []).append(replace(marker.entry(pack.entries[name]), name=name))
    groups = list(by_file.items())
    if glossaries := list(_glossaries(house)):
        groups.append(("Appendix", glossaries))
    if len(by_file) < 2:
        groups = [("", [entry for _, found in groups for entry in found])]
    return [Section(title, "", tuple(entries)) for title, entries in groups]


def with_shared_source(section: Section) -> Section:
    """Move the source that most entries cite up to their section, noting the entries that it does not cover."""
    entries = section.entries
    source, count = max(Counter(e.source for e in entries if e.source).items(), key=lambda e: e[1], default=("", 0))
    unsourced = [each.title for each in entries if not each.source]
    if count < 2 or count * 2 < len(entries) or len(unsourced) > _MOST_EXCEPTIONS:
        return section
    exceptions = ["where noted"] if count + len(unsourced) < len(entries) else []
    exceptions += [f"for {listing(unsourced, quote=False)}"] if unsourced else []
    words = f"{source} (except {', and '.join(exceptions)})" if exceptions else source
    rest = tuple(replace(each, source="") if each.source == source else each for each in entries)
    return replace(section, entries=rest, source=words)


def _written_order(span: Span, heads: Sequence[str], is_added: bool) -> tuple[bool, int, list[str], int]:
    file = span.source
    path = re.sub(r"\d+", lambda number: number[0].zfill(9), file.path)
    place = next((at for at, each in enumerate(heads) if each == file.path), len(heads))
    return is_added, place, list(PurePath(path).parts), span.start


def _file_title(source: Source) -> str:
    """A number in front of a file's name only sets the order."""
    return in_words(re.sub(r"^\d+[-_. ]+(?=\S)", "", PurePath(source.path).stem).replace("-", " ")) or "More"


def _glossaries(house: HouseRules) -> Iterator[Entry]:
    pack = house.pack
    options = [(option.info, setting_words(pack, option)) for option in pack.options.values()]
    terms = [
        (term.info, setting_words(pack, term))
        for name, term in pack.types.items()
        if term.info.about or term.info.notes or term.info.source or ("types", name) in house.changes
    ]
    if options:
        yield _glossary("Options", ("Option", "Value"), options, house, "options")
    if terms:
        yield _glossary("Terms", ("Term", "Values"), terms, house, "types")


def glossary_of(marker: Marker, item: Shown) -> Entry:
    """Return the entry for one option or type that a sheet shows by itself."""
    pack, entry = marker.house.pack, entry_of(item.info)
    words = setting_words(pack, pack.options[item.name] if item.section == "options" else pack.types[item.name])
    if item.section == "options" and len(words) <= _SHORT_VALUE:
        entry = replace(entry, title=f"{entry.title}: {words}")
    else:
        entry = replace(entry, about=(capital(words).removesuffix(".") + ".", *entry.about))
    return marker.setting(entry, (item.section, item.name), item.info)


def _glossary(
    title: str, header: tuple[str, str], items: Sequence[tuple[Info, str]], house: HouseRules, section: str
) -> Entry:
    changed = {name: each for (kind, name), each in house.changes.items() if kind == section}
    columns = 3 if any(info.about for info, _ in items) else 2
    rows = tuple(
        (
            f"{info.title} (GM only)" if info.secret else info.title,
            marked(value) if info.name in changed else value,
            info.about,
        )[:columns]
        for info, value in items
    )
    numbers = any(re.match(r"[−+]?\d\S*( \S+)?$", value) for _, value in items)
    aligns: tuple[Align, ...] = ("left", "right" if numbers else "left", "left")
    places = tuple(
        Place(" ".join(row), f"`{info.name}`", info.span) for (info, _), row in zip(items, rows, strict=True)
    )
    table = TableView((*header, "Meaning")[:columns], rows, aligns[:columns], places=places)
    notes = tuple(joined(f"{info.title}: ", note) for info, _ in items for note in info.notes)
    source = "; ".join(f"{info.source} ({info.title})" for info, _ in items if info.source)
    changes = tuple(
        line
        for name, each in changed.items()
        for line in (*setting_lines(f"{each.title}:", house.account((section, name))), *why_lines(each.why))
    )
    marks = (f"{MARK} House rule",) if changed else ()
    return Entry(title, items[0][0].span, marks, table=table, notes=notes, source=source, changes=changes)

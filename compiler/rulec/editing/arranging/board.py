"""A sheet's panels and the lines of `show` on each, as they are written or as the layout shared them out."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from hashlib import sha256
from itertools import groupby

from rulec.check.types.literals import flag_from
from rulec.diagnostics import Report, listing
from rulec.editing.previewing.sheets import Preview, choices_of, chosen, composed, origins_of, problems_in
from rulec.editing.snapshot import Snapshot
from rulec.execute.players import for_players
from rulec.immutable import immutable
from rulec.model.pack import Pack
from rulec.model.pruning import Name, definitions_of
from rulec.pipeline import merged_definitions
from rulec.sheets.view.parts import Entry, Sheet
from rulec.syntax.typed_text import TypedText
from rulec.syntax.yaml.nodes import Map, typed_text

_SECTIONS = {"table": "tables", "rule": "rules", "option": "options", "type": "types"}
_KINDS = (*_SECTIONS, "together", "grid", "chart", "text", "image")


@immutable
class Line:
    """One line of `show`. Its `key` stays the same wherever it moves, and `kind` is the word that it starts with."""

    key: str
    kind: str
    title: str
    definitions: tuple[Name, ...]
    is_secret: bool
    written: TypedText

    def spelt_out(self) -> dict[str, TypedText]:
        return dict(self.written) if isinstance(self.written, Mapping) else {self.kind: self.written}


@immutable
class Panel:
    title: str
    lines: tuple[Line, ...]
    is_secret: bool = False


@immutable
class Board(Preview):
    """`layout` is empty for a sheet that is not written anywhere. `spare` holds what could be added.

    An automatic screen has no `panels` until it is known how Typst shares it out.
    """

    layout: str = ""
    panels: tuple[Panel, ...] = ()
    spare: tuple[Line, ...] = ()
    is_automatic: bool = False
    is_inherited: bool = False
    has_screen: bool = False


def board_of(snapshot: Snapshot, wanted: str, pages: Sequence[Sequence[str]] | None = None) -> Board:
    """The pack must have passed its checks. `pages` gives the anchors on each page of the sheet's PDF."""
    program, report = snapshot.compiled.program, Report()
    pack = program.pack
    name, has_screen = chosen(pack, wanted), any(each.layout == "screen" for each in pack.sheets.values())
    board = Board(choices_of(pack), name, has_screen=has_screen)
    if not (plan := pack.sheets.get(name)):
        return board
    parts, panels = sheet_parts(snapshot, name), tuple[Panel, ...]()
    if plan.panels:
        panels = panels_in(parts, pack)
    elif (plan.layout != "screen" or pages is not None) and (sheet := composed(program, name, report)):
        panels = _shared_out(sheet, pages or ())
    shown = {each for panel in panels for line in panel.lines for each in line.definitions}
    # A line on a sheet for players would give a secret away.
    seen = definitions_of(for_players(program).pack if plan.for_players else pack)
    spare = [_line(_naming(each), pack, Counter()) for each in seen if each not in shown and _may_show(each, pack)]
    listed = parts.get("panels") or parts.get("show") or parts
    return replace(
        board,
        problems=problems_in(report),
        layout=plan.layout,
        panels=panels,
        spare=tuple(spare) if panels else (),
        is_automatic=not plan.panels,
        is_inherited=all(file.path != listed.source.path for file in snapshot.files.files),
    )


def sheet_parts(snapshot: Snapshot, name: str) -> Map:
    """Return a sheet's settings, after all the house rules that change them."""
    return merged_definitions(snapshot.files, Report()).sections["sheets"][name].parts


def panels_in(parts: Map, pack: Pack) -> tuple[Panel, ...]:
    met = Counter[str]()

    def lines(panel: Map) -> tuple[Line, ...]:
        return tuple(_line(typed_text(item), pack, met) for item in panel.items("show"))

    if "show" in parts:
        return (Panel("", lines(parts)),)
    return tuple(
        Panel(panel.text("title"), lines(panel), bool(flag_from(panel.text("secret"))))
        for panel in parts.items("panels")
        if isinstance(panel, Map)
    )


def spare_line(key: str, pack: Pack) -> Line | None:
    lines = (_line(_naming(each), pack, Counter()) for each in definitions_of(pack) if _may_show(each, pack))
    return next((line for line in lines if line.key == key), None)


def _may_show(name: Name, pack: Pack) -> bool:
    """A type is worth printing only if it has prose."""
    return bool(pack.types[name[1]].info.about) if name[0] == "types" else name[0] in _SECTIONS.values()


def _naming(name: Name) -> TypedText:
    section, text = name
    return text if section in ("tables", "rules") else {section.removesuffix("s"): text}


def _line(written: TypedText, pack: Pack, met: Counter[str]) -> Line:
    if isinstance(written, Mapping):
        parts = dict(written)
    else:
        parts = {next(kind for kind, section in _SECTIONS.items() if written in getattr(pack, section)): written}
    kind = next(each for each in _KINDS if each in parts)
    named = [str(each) for each in parts[kind]] if kind == "together" else [str(parts[kind])]
    section = "tables" if kind == "together" else _SECTIONS.get(kind)
    known = getattr(pack, section) if section else pack.entries if kind in ("grid", "chart") else {}
    titles = [known[each].info.title if each in known else each for each in named]
    is_secret = bool(flag_from(str(parts.pop("secret", ""))))
    is_secret |= any(known[each].info.secret for each in named if each in known)
    digest = sha256(repr(sorted(parts.items())).encode()).hexdigest()[:12]
    met[digest] += 1
    title = " ".join(str(parts.get("title") or listing(titles, quote=False)).split())
    definitions = tuple((section, each) for each in named) if section else ()
    return Line(f"{digest}-{met[digest]}", kind, title, definitions, is_secret, written)


def _shared_out(sheet: Sheet, pages: Sequence[Sequence[str]]) -> tuple[Panel, ...]:
    """Make a panel of each page of a screen, and of each section of any other sheet."""
    printed = {origin.anchor: origin.definitions for origin in origins_of(sheet)}
    page_of = {anchor: page for page, anchors in enumerate(pages) for anchor in anchors}
    starts, page = [], 0
    for number, section in enumerate(sheet.sections):
        for entry in section.entries:
            page = page_of.get(entry.anchor, page) if sheet.layout == "screen" else number
            starts.append((page, section.title, entry))
    placed: list[tuple[int, str, TypedText]] = []
    named = set[Name]()
    ends = [*(page for page, _, _ in starts[1:]), len(pages)]
    for (page, topic, entry), end in zip(starts, ends, strict=False):
        further = [at for at, anchors in enumerate(pages) if page < at <= end and "" in anchors]
        if further and entry.name in sheet.pack.tables:
            runs = _runs(entry, 1 + len(further), sheet.pack)
            placed += [(at, topic, run) for at, run in zip([page, *further], runs, strict=True) if run["rows"]]
        else:
            placed += [(page, topic, _naming(name)) for name in printed[entry.anchor] if name not in named]
        named.update(printed[entry.anchor])
    groups = [list(group) for _, group in groupby(placed, key=lambda each: each[0])]
    titles = _numbered([" · ".join(dict.fromkeys(topic for _, topic, _ in group)) for group in groups])
    met = Counter[str]()
    return tuple(
        Panel(title, tuple(_line(written, sheet.pack, met) for _, _, written in group))
        for title, group in zip(titles, groups, strict=True)
    )


def _runs(entry: Entry, count: int, pack: Pack) -> Iterator[dict[str, TypedText]]:
    """Cut a table into equal runs of rows, as a screen does. Its prose goes with the first, and its notes the last."""
    assert entry.table
    rows, lines = pack.tables[entry.name].rows, len(entry.table.rows)
    line_of: dict[str, int] = {}  # A first key names every row that has it, so those stay together.
    for spot in entry.table.spots:
        line_of.setdefault(rows[spot.at].keys[0].text, spot.row)
    for at in range(count):
        run: dict[str, TypedText] = {"table": entry.name}
        if at:
            run["title"] = f"{entry.title} (continued)"
        if at and entry.about:
            run["about"] = "no"
        if at < count - 1:
            run |= {part: "no" for part in ("notes", "source") if getattr(entry, part)}
        wanted = range(at * lines // count, (at + 1) * lines // count)
        yield run | {"rows": tuple(key for key, line in line_of.items() if line in wanted)}


def _numbered(titles: Sequence[str]) -> Iterator[str]:
    for at, title in enumerate(titles, 1):
        is_repeated = title and titles.count(title) > 1
        yield f"{title} ({titles[:at].count(title)} of {titles.count(title)})" if is_repeated else title

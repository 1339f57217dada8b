"""Reads a sheet: its layout, its panels, and what each shows."""

from dataclasses import replace
from typing import TYPE_CHECKING, cast

from rulec.check.definitions import Definition
from rulec.check.pictures import find_picture, picture_named
from rulec.check.questions import check_complete, read_given, subject
from rulec.check.sheets.cards import CARD_KEYS, with_cards
from rulec.check.sheets.grids_and_charts import read_chart, read_grid
from rulec.check.sheets.selection import check_together, read_rows
from rulec.check.sheets.theme import read_templates, read_theme
from rulec.check.types.declarations import check_one_of
from rulec.check.types.literals import flag_from, read_flag, read_value
from rulec.check.use_log import name_span
from rulec.diagnostics import Fault, did_you_mean, quoted
from rulec.model.pack import Info
from rulec.model.pictures import PICTURE_ENDINGS, Picture
from rulec.model.sheets import Item, Layout, Panel, SheetPlan, Shown, Words, Worked
from rulec.model.types import Numeric
from rulec.syntax.paper import Paper, read_bleed, read_paper
from rulec.syntax.yaml.nodes import Map, Node, Scalar, written

if TYPE_CHECKING:
    from rulec.check.catalog import Catalog

_SECTIONS = {"table": "tables", "rule": "rules", "option": "options", "type": "types"}
_KINDS = (*_SECTIONS, "together", "grid", "chart", "text", "image")
_ALLOWED = {
    "table": ("columns", "rows", "chances", "example"),
    "rule": ("steps", "inputs", "example"),
    "grid": ("given", "down", "across", "cell"),
    "chart": ("given", "of"),
}
_ALLOWED["table"] += CARD_KEYS
_ON_ANY = ("title", "about", "notes", "source", "secret")
_LARGEST_CARD = 7.1 * 72


def read_sheet(definition: Definition, catalog: "Catalog") -> SheetPlan:
    parts, report = definition.parts, catalog.report
    layout = cast(Layout, parts.text("layout", "handout"))
    check_one_of(parts, ("panels", "show"), definition.key)
    panels = [_read_panel(node, parts, catalog) for node in parts.items("panels") if isinstance(node, Map)]
    if "show" in parts:
        lone = _read_panel(parts, parts, catalog)
        panels = [replace(lone, info=Info("", lone.info.span, ""))]
    paper = card = None
    with report.recovering():
        paper, card = _paper(parts, "paper"), _paper(parts, "card")
        if card and layout != "cards":
            raise Fault("shape", "`card` is only for `layout: cards`", parts.key("card").span, "Use `paper`.")
    if layout == "cards" and not card:
        is_card = paper and max(paper.width, paper.height) <= _LARGEST_CARD
        paper, card = (None, paper) if is_card else (paper, read_paper("poker"))
    info = catalog.info(definition.name, definition.key.span, parts)
    for_players = parts.text("audience") == "players"
    theme = read_theme([catalog.definitions.head, parts], catalog)
    orientation, templates = parts.text("orientation"), read_templates(parts, catalog)
    plan = SheetPlan(info, layout, paper, card, orientation, for_players, tuple(panels), theme, templates)
    if layout == "screen" and not panels:
        plan = replace(plan, columns=_read_panel(parts, parts, catalog).columns)
    with report.recovering():
        plan = replace(plan, bleed=_bleed(parts))
    with report.recovering():
        plan = replace(plan, plays="play" not in parts or read_flag(parts, "play"))
    return replace(plan, back=_read_back(parts, layout, catalog))


def _read_back(parts: Map, layout: Layout, catalog: "Catalog") -> Picture | None:
    back = picture_named(parts.scalar("back"), "Card back" if layout == "cards" else "The players' side", catalog)
    if back and layout == "handout":
        hint = "Remove it, or put the picture under `show`: `- image: …`."
        catalog.report.error("shape", "`back` is only for a screen or cards", parts.key("back").span, hint)
    return back


def _bleed(parts: Map) -> float:
    if not (node := parts.scalar("bleed")):
        return 0
    try:
        return read_bleed(node.text)
    except ValueError as error:
        raise Fault("value", f"{quoted(node.text)} cannot be the `bleed`", node.span, str(error)) from None


def _paper(parts: Map, name: str) -> Paper | None:
    node = parts.scalar(name)
    try:
        return read_paper(node.text) if node else None
    except ValueError as error:
        assert node
        raise Fault("value", f"{quoted(node.text)} cannot be the size of `{name}`", node.span, str(error)) from None


def _read_panel(node: Map, sheet: Map, catalog: "Catalog") -> Panel:
    items: list[Item] = []
    for item in node.items("show"):
        with catalog.report.recovering():
            if isinstance(item, Map) and "together" in item:
                items += _read_together(item, catalog)
            elif isinstance(found := _read_item(item, catalog), Shown) and isinstance(item, Map):
                items.append(with_cards(found, item, sheet.text("layout"), catalog))
            else:
                items.append(found)
    columns: object = 0
    with catalog.report.recovering():
        if stated := node.get("columns") or sheet.get("columns"):
            columns = read_value(stated, Numeric(True, None, 1, 6), "columns")
    return Panel(catalog.info("", node.span, node), tuple(items), cast(int, columns))


def _read_item(node: Node, catalog: "Catalog") -> Item:
    if isinstance(node, Scalar):
        section = _section_of(node, tuple(_SECTIONS.values()), catalog)
        return _read_shown(section, node, Map(node.source, node.start, node.end, []), catalog)
    assert isinstance(node, Map)
    kind = check_one_of(node, _KINDS, Scalar(node.source, node.start, node.end, "show"))
    name = node.scalar(kind) if kind else None
    if not (kind and name):
        hint = "Write a name alone, or start with `table:`, `rule:`, `grid:`, `chart:` or `text:`."
        raise Fault("shape", "this does not say what to show", node.span, hint)
    for stray in (key for key, _ in node if key.text not in (kind, *_ON_ANY, *_ALLOWED.get(kind, ()))):
        raise Fault("shape", f"`{stray.text}` does not go with `{kind}`", stray.span, "Remove it.")
    if kind == "text":
        info = catalog.info("", name.span, node.holding([(name.saying("about"), name), *node]))
        return Words(info)
    if kind == "image":
        said = node.holding([pair for pair in node if pair[0].text == "secret" or _flag(node, pair[0].text) is None])
        return Words(catalog.info("", name.span, said), find_picture(name.text, name.span, "Picture", catalog))
    if kind in _SECTIONS:
        return _read_shown(_section_of(name, (_SECTIONS[kind],), catalog), name, node, catalog)
    _section_of(name, ("rules", "tables"), catalog)
    return (read_grid if kind == "grid" else read_chart)(name, node, catalog)


def _read_together(node: Map, catalog: "Catalog") -> list[Shown]:
    """Return a line for each table. What the line leaves off, and its `secret`, go for each of them."""
    for stray in (key for key, _ in node if key.text not in ("together", *_ON_ANY)):
        raise Fault("shape", f"`{stray.text}` does not go with `together`", stray.span, "Remove it.")
    flags = [pair for pair in node if pair[0].text == "secret" or _flag(node, pair[0].text) is False]
    info = catalog.info("", node.key("together").span, node.holding([pair for pair in node if pair not in flags]))
    names = [each for each in node.items("together") if isinstance(each, Scalar)]
    members = [
        _read_shown(_section_of(name, ("tables",), catalog), name, node.holding(flags), catalog) for name in names
    ]
    check_together(members, catalog)
    return [replace(each, together=info) for each in members]


def _section_of(name: Scalar, sections: tuple[str, ...], catalog: "Catalog") -> str:
    known = catalog.definitions.sections
    if section := next((each for each in sections if name.text in known[each]), None):
        catalog.uses.add(name_span(name), catalog.symbol(name.text, section))
        return section
    hint = did_you_mean(name.text, [each for section in sections for each in known[section]])
    hint = f"It is {kind}." if (kind := catalog.kind_of(name.text)) else hint
    if name.text.lower().endswith(PICTURE_ENDINGS):
        hint = f"For a picture, write `- image: {name.text}`."
    nouns = " or ".join(each[:-1] for each in sections[:2])
    raise catalog.unknown(f"there is no {nouns} {quoted(name.text)} to show", name.span, hint)


def _flag(node: Map, name: str) -> bool | None:
    return flag_from(node.text(name)) if name in node else None


def _read_shown(section: str, name: Scalar, node: Map, catalog: "Catalog") -> Shown:
    definition = catalog.definitions.sections[section][name.text]
    hidden = frozenset(part for part in ("about", "notes", "source", "inputs") if _flag(node, part) is False)
    own = [(key, value) for key, value in node if key.text in _ON_ANY and _flag(node, key.text) is None]
    info = catalog.info(name.text, name.span, node.holding([*own, *definition.parts]))
    info = replace(info, secret=info.secret or read_flag(node, "secret"))
    if section == "options":
        catalog.used_options.add(name.text)
    columns = node.items("columns")
    for column in columns:
        known = catalog.table(name.text, name.span).column_names
        if written(column) not in known:
            message = f"`{name.text}` has no column {quoted(written(column))}"
            raise Fault("unknown-name", message, column.span, did_you_mean(written(column), known))
        catalog.uses.name(column, "column", catalog.column_field(name.text, written(column), name.span).span)
    chances = read_flag(node, "chances") if "chances" in node else None
    example = _read_worked(name, stated, catalog) if isinstance(stated := node.get("example"), Map) else None
    steps = read_flag(node, "steps")
    rows = read_rows(name.text, node.items("rows"), catalog) if "rows" in node else ()
    return Shown(section, name.text, info, hidden, steps, example, tuple(map(written, columns)), chances, rows)


def _read_worked(name: Scalar, node: Map, catalog: "Catalog") -> Worked:
    pairs = node.entries("given")
    rule = subject(catalog, name.text, [key.text for key, _ in pairs], name.span).rule
    given = read_given(catalog, rule, pairs)
    check_complete(rule, given, node.span, "{}: …")
    return Worked(rule, given, tuple(map(written, node.items("dice"))) if "dice" in node else None, node.span)

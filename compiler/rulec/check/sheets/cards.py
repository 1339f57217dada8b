"""Reads what a table's cards show: their title, stat line and copies, and the parts worked out for each row."""

from dataclasses import replace
from typing import TYPE_CHECKING

from rulec.check.formulas.checker import Checker
from rulec.check.formulas.scope import Binding, Scope
from rulec.check.questions import input_named
from rulec.check.rules.drafts import read_term
from rulec.check.sheets.grids_and_charts import read_chart, read_figure, read_grid
from rulec.check.types.coercion import by_name, converted
from rulec.check.types.declarations import check_one_of
from rulec.check.types.literals import read_flag
from rulec.check.use_log import name_span
from rulec.diagnostics import Fault, did_you_mean, listing, quoted
from rulec.model.cards import CardPart, CardPlan
from rulec.model.expressions import Assign, Var, constant, located, within
from rulec.model.pack import Info, Question, Rule
from rulec.model.sheets import Figure, Shown, Words
from rulec.model.types import BOOL, INT, Field, ListOf, Type, without_none
from rulec.syntax.formula.parser import parse_text
from rulec.syntax.yaml.nodes import Map, Node, Scalar, written

if TYPE_CHECKING:
    from rulec.check.catalog import Catalog

CARD_KEYS = ("card_title", "stats", "copies", "each")
_ALLOWED = {
    "text": (),
    "grid": ("given", "down", "across", "cell", "about", "notes"),
    "chart": ("given", "of", "about", "notes"),
}


def with_cards(shown: Shown, node: Map, layout: str, catalog: "Catalog") -> Shown:
    """Add what a line of `show` says of its table's cards. The title and stats are shown whatever `columns` says."""
    if not (keys := [key for key, _ in node if key.text in CARD_KEYS]):
        return shown
    if layout != "cards":
        hint = "Remove it, or give the sheet `layout: cards`."
        raise Fault("shape", f"`{keys[0].text}` is only for `layout: cards`", keys[0].span, hint)
    if "across" in catalog.tables[shown.name].parts:
        message = f"`{keys[0].text}` cannot be used with `{shown.name}`, which is a grid"
        raise Fault("shape", message, keys[0].span, "Remove it. Each line of a grid is a card of its cells.")
    row = _RowReader(shown.name, keys[0], catalog)
    title = row.title(name) if (name := node.scalar("card_title")) else ""
    stats: list[str] = []
    for each in node.items("stats"):
        if (column := row.column(each)) in (title, *stats):
            raise Fault("duplicate", f"`{column}` is already on the card", each.span, "Name it once.")
        stats.append(column)
    copies = row.question(count, INT, "copies") if (count := node.scalar("copies")) else None
    parts = []
    for each in node.items("each"):
        with catalog.report.recovering():
            parts.append(_read_part(each, _RowReader(shown.name, keys[0], catalog), catalog))
    columns = shown.columns and tuple(dict.fromkeys(filter(None, (*shown.columns, title, *stats))))
    return replace(shown, columns=columns, cards=CardPlan(title, tuple(stats), copies, tuple(parts)))


class _RowReader:
    """Reads names of a table's columns, and formulas over the cells of any one row."""

    def __init__(self, name: str, asker: Scalar, catalog: "Catalog") -> None:
        self._table, self._catalog = catalog.table(name, asker.span), catalog
        self._cells: dict[Var, Field] = {}
        self._names: dict[str, Binding] = {}
        self._scope = Scope(self._names, in_table=True)
        for key in self._table.keys if self._table.choice else ():
            self._bind(key, is_column=False)
        for column in self._table.column_names:
            self._bind(catalog.column_field(name, column, asker.span), is_column=True)

    def _bind(self, field: Field, is_column: bool) -> None:
        var = Var(field.type, (), field.name, field.label, "input", span=field.span)
        self._cells[var] = field
        self._names[field.name] = Binding(var, field.span, "column" if is_column else None)

    def title(self, node: Scalar) -> str:
        """Return the column that heads each card, or nothing for the rows' own names, which is the default."""
        table = self._table
        return "" if table.choice and written(node) == "name" not in table.column_names else self.column(node)

    def column(self, node: Node) -> str:
        """Return the name of a column that is to be printed as words."""
        table, name = self._table, written(node)
        if name not in table.column_names:
            hint = did_you_mean(name, table.column_names, f"It has {listing(table.column_names)}.")
            raise Fault("unknown-name", f"`{table.name}` has no column {quoted(name)}", node.span, hint)
        if self._catalog.column_field(table.name, name, node.span).picture_home:
            hint = "Leave it out here. A column of pictures is the card's art without being asked."
            raise Fault("shape", f"`{name}` holds pictures, and this needs words or numbers", node.span, hint)
        self._catalog.uses.name(node, "column", self._names[name].span)
        return name

    def question(self, node: Scalar, wanted: Type | None = None, role: str = "") -> Question:
        term, checker = read_term(node, wanted, self._catalog), Checker(self._catalog, self._scope)
        formula = checker.typed(term, wanted, role) if wanted else checker.check(term)
        formula = located(formula if wanted else converted(formula, by_name(formula.type)), term.span)
        read = tuple(dict.fromkeys(each for each in within(formula) if isinstance(each, Var) and each in self._cells))
        result = Assign(Var(BOOL, (), "result", "Result", "step"), constant(BOOL, True), (), node.span)
        info = Info(self._table.name, node.span, self._table.name)
        return Question(
            Rule(info, tuple(self._cells[var] for var in read), read, (), result), formula, node.text.strip()
        )

    def condition(self, node: Scalar) -> Question:
        """Read a `when`. In the formulas that follow, whatever it shows not to be none is known not to be."""
        question = self.question(node, BOOL, "when")
        self._scope = self._scope.assuming(question.formula, True)
        return question


def _read_part(node: Node, row: _RowReader, catalog: "Catalog") -> CardPart:
    kind = isinstance(node, Map) and check_one_of(
        node, tuple(_ALLOWED), Scalar(node.source, node.start, node.end, "each")
    )
    if not (isinstance(node, Map) and kind and (name := node.scalar(kind))):
        raise Fault("shape", "this does not say what to show", node.span, "Start with `text:`, `grid:` or `chart:`.")
    for stray in (key for key, _ in node if key.text not in (kind, "when", "secret", *_ALLOWED[kind])):
        raise Fault("shape", f"`{stray.text}` does not go with `{kind}`", stray.span, "Remove it.")
    when = row.condition(condition) if (condition := node.scalar("when")) else None
    if kind == "text":
        words = Words(Info("", name.span, "", secret=read_flag(node, "secret")))
        pieces, form = catalog.markup.around(_read_pieces(name, row), name.span)
        return CardPart(words, when, tuple(pieces), form)
    known = (*catalog.rules, *catalog.tables)
    if name.text not in known:
        message = f"there is no rule or table {quoted(name.text)} to show"
        raise catalog.unknown(message, name.span, did_you_mean(name.text, known))
    catalog.uses.add(name_span(name), catalog.symbol(name.text, "rules" if name.text in catalog.rules else "tables"))
    from_row = [
        (key, formula, part != "given")
        for part in ("given", "down", "across")
        for key, value in node.entries(part)
        if (formula := _lone_formula(value))
    ]
    item = (read_grid if kind == "grid" else read_chart)(name, node, catalog, [key.text for key, _, _ in from_row])
    inputs = {}
    for key, formula, is_axis in from_row:
        type_ = input_named(key, item.questions[0].rule).type
        inputs[key.text] = row.question(formula, ListOf(without_none(type_)) if is_axis else type_, key.text)
    return CardPart(item, when, inputs=inputs)


def _read_pieces(text: Scalar, row: _RowReader) -> tuple[str | Figure, ...]:
    return tuple(piece if isinstance(piece, str) else read_figure("", piece, row.question) for piece in _split(text))


def _lone_formula(node: Node) -> Scalar | None:
    """Return the formula of a value that is written as `$(…)` and nothing else."""
    if not (isinstance(node, Scalar) and node.text.strip().startswith("$(")):
        return None
    first, *rest = _split(node)
    if isinstance(first, str) or any(not isinstance(piece, str) or piece.strip() for piece in rest):
        raise Fault(
            "syntax", "an input takes one `$(…)`, with nothing beside it", node.span, "Move the rest inside it."
        )
    return first


def _split(text: Scalar) -> list[str | Scalar]:
    """Return a text's words, and each formula as if it had been written by itself."""
    return [
        piece if isinstance(piece, str) else Scalar(piece.span.source, piece.span.start, piece.span.end, piece.text)
        for piece in parse_text(text).parts
        if piece != ""
    ]

"""Tells the page's script what a sheet can play, and where each row is printed. `play/types.d.ts` gives the shapes."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from rulec.codegen.python.names import Names
from rulec.diagnostics import Report
from rulec.model.effects import Effects
from rulec.model.pack import Pack, Rule, Table
from rulec.model.redaction import ASK_YOUR_GM
from rulec.model.table_dice import numbering_of, rolled_tables
from rulec.model.types import DICE, Field, RowOf, Type
from rulec.sheets.html.described_types import DescribedTypes, Json, without_blanks
from rulec.sheets.view.numbering import number_column
from rulec.sheets.view.parts import Entry, Sheet
from rulec.wording.values import member_words, value_words

# For each table, the places where its rows are printed: the row, the article's anchor, and any line and column.
_Spots = Mapping[str, list[tuple[int | str, ...]]]


def _articles(sheet: Sheet, names: Collection[str]) -> dict[str, list[Entry]]:
    """Return the entries that print each of these rules and tables, in the sheet's order."""
    found: defaultdict[str, list[Entry]] = defaultdict(list)
    for entry in sheet.entries:
        for name in entry.names:
            if name in names:
                found[name].append(entry)
    return dict(found)


def describe(sheet: Sheet, names: Collection[str], pack: Pack, types: DescribedTypes) -> Json:
    """`names` are the rules and tables that play, and `pack` is the part of the sheet's pack that the page holds."""
    describer, spots = _Describer(sheet, pack, types), _spots(sheet)
    printed = _articles(sheet, pack.tables)
    return {
        "id": f"{pack.name}/{sheet.name}",
        "title": sheet.head.title,
        "entries": [describer.entry(name, articles, spots) for name, articles in _articles(sheet, names).items()],
        "tables": [describer.table(table, printed.get(name, []), spots) for name, table in pack.tables.items()],
        "types": types.listed,
    }


class _Describer:
    def __init__(self, sheet: Sheet, pack: Pack, types: DescribedTypes) -> None:
        self._pack, self._types = pack, types
        self._names, self._effects, self._rolled = Names(pack, Report()), Effects(pack), rolled_tables(sheet.pack)

    def entry(self, name: str, articles: Sequence[Entry], spots: _Spots) -> Json:
        each, first = self._pack.entries[name], articles[0]
        title = each.info.title if first.members else first.kicker or first.title or each.info.title
        # A table that is dealt out as cards has its controls on the first of them.
        anchors = [article.anchor for article in articles if article is first or not article.card]
        described = {"name": name, "title": title, "anchors": anchors}
        if isinstance(each, Rule):
            return described | self._rule(each)
        cards = {"cards": _cards(each, {spot[0] for spot in spots.get(name, [])})} if each.deck else {}
        return described | {"kind": "table", "actions": self._table_actions(each)} | cards

    def table(self, table: Table, articles: Sequence[Entry], spots: _Spots) -> Json:
        return {
            "name": table.name,
            "title": table.info.title,
            "function": self._names.function(table.name),
            "result": self._types.place(RowOf(table.name, table.choice)),
            "spots": spots.get(table.name, []),
        } | without_blanks(matchesAll=table.match == "all", numbering=_numbering(table, articles))

    def _rule(self, rule: Rule) -> Json:
        if rule.is_withheld:
            return {"kind": "rule", "actions": [], "withheld": ASK_YOUR_GM}
        rolls, function = self._effects.entry_rolls(rule), self._names.function(rule.name)
        action = self._action("rule", "Roll" if rolls else "Work out", function, rule.inputs, rule.result_type)
        return {"kind": "rule", "actions": [action | {"random": rolls}]}

    def _table_actions(self, table: Table) -> list[Json]:
        function, result = self._names.function(table.name), table.result_type
        lookup = self._action("lookup", "Look up", function, table.keys, result)
        lookup["random"] = self._effects.entry_rolls(table)
        if table.deck:
            return [self._action("draw", "Draw", function, (), result), lookup]
        if not table.rollable:
            return [lookup]
        roll = self._action("roll", "Roll", self._names.roller(table.name), table.roll_inputs, result)
        roll |= without_blanks(dice=table.roll and value_words(table.roll.text, DICE, self._pack))
        return [roll, lookup] if table.roll or table.name in self._rolled else [lookup, roll]

    def _action(self, kind: str, label: str, function: str, inputs: Iterable[Field], result: Type) -> Json:
        return {
            "kind": kind,
            "label": label,
            "random": True,
            "inputs": self._types.inputs(inputs),
            "result": self._types.place(result),
            "function": function,
        }


def _cards(deck: Table, printed: set[int | str]) -> list[Json]:
    """A sheet that prints only some of a deck's rows calls those the deck, so only they are drawn."""
    assert deck.choice
    return [
        {"name": name, "label": member_words(name), "copies": copies}
        for at, (name, copies) in enumerate(zip(deck.choice.members, deck.weights, strict=True))
        if copies and (at in printed or not printed)
    ]


def _numbering(table: Table, articles: Sequence[Entry]) -> Json | None:
    """Return the die and the numbers of a table of named rows, if the sheet prints them."""
    if not table.choice or not table.rollable or table.deck:
        return None
    die, _ = number_column(table)
    if not any(each.table and each.table.header[0] == die for each in articles):
        return None
    numbering = numbering_of(table)
    highest = (faces.stop - 1 for faces in numbering.faces)
    return {"sides": numbering.sides, "rows": list(zip(table.choice.members, highest, strict=True))}


def _spots(sheet: Sheet) -> _Spots:
    found: defaultdict[str, list[tuple[int | str, ...]]] = defaultdict(list)
    for entry in sheet.entries:
        if entry.card and not entry.is_repeat:
            found[entry.name] += [(at, entry.anchor) for at in entry.card.rows]
        for table, at, row, column in entry.table.spots if entry.table else ():
            found[table].append((at, entry.anchor, row) if column is None else (at, entry.anchor, row, column))
    return found

"""Writes what was found as one pack: tidy YAML, a row to a line."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import cycle

from rulec.check.types.declarations import BUILT_IN_TYPES
from rulec.codegen.python.names import attribute
from rulec.diagnostics import listing, plural
from rulec.formats.grid.printed_columns import printed_type
from rulec.formats.pack.found import NEW_PACK, Cell, Destination, Found, FoundMeasure, FoundTable, InlineDice, Link
from rulec.formats.pack.scalars import listed, literally, scalar
from rulec.immutable import immutable
from rulec.model.types import in_words
from rulec.syntax.markup import HOLE, write_markup
from rulec.syntax.names import name_from
from rulec.syntax.rich import joined, stripped

_NOT_TABLES = (*BUILT_IN_TYPES, "roll", "rolls", "list", "join")


@immutable
class WrittenPack:
    """The YAML of an imported pack. `guesses` has a sentence for each table that says how it was read."""

    text: str
    guesses: Sequence[str]
    rows: int


class _Namer:
    """Hands out names that stay unique without their underscores, which the generated class names drop."""

    def __init__(self, reserved: Iterable[str]) -> None:
        self._taken = set(map(self._folded, reserved))
        self._next: dict[str, int] = {}

    def _folded(self, name: str) -> str:
        return attribute(name).replace("_", "").casefold()

    def claim(self, wish: str, filler: str) -> str:
        name = stem = name_from(wish.replace("'", "").replace("’", ""), filler)
        while {
            self._folded(name),
            self._folded(f"roll_{name}"),
            self._folded(name.removeprefix("roll_")),
        } & self._taken:
            self._next[stem] = self._next.get(stem, 1) + 1
            name = f"{stem}_{self._next[stem]}"
        self._taken.add(self._folded(name))
        return name


def write_pack(files: Sequence[Found], title: str, destination: Destination = NEW_PACK) -> WrittenPack:
    """Write the files' tables as one pack, which is called `title` unless the files agree on a title."""
    namer = _Namer((*_NOT_TABLES, *destination.taken))
    tables = [(namer.claim(each.name or each.title, "table"), each) for file in files for each in file.tables]
    targets = {id_: name for name, each in tables if not each.by for id_ in each.ids}
    titles = {file.title for file in files}
    lines = ["format: 1", f"title: {scalar(len(titles) == 1 and titles.pop() or title)}"]
    lines.append(f"markup: {'markdown' if destination.is_markdown else 'plain'}")
    spell = write_markup if destination.is_markdown else str
    for part in ("credit", "license"):
        words = " ".join(dict.fromkeys(getattr(file, part) for file in files)).strip()
        lines += [f"{part}: {scalar(words)}"] if words else []
    measures: dict[FoundMeasure, str] = {}
    for _, table in tables:
        for heading, kind in table.by.items():
            if isinstance(kind, FoundMeasure) and kind not in measures:
                measures[kind] = namer.claim(f"{heading} measure", "measure")
    all_matching = {name for name, each in tables if each.match == "all"}
    guesses = []
    writers = [_TableWriter(name, table, targets, all_matching, measures, namer, spell) for name, table in tables]
    if measures:
        lines += ["", "types:", *(f"  {name}: {_measure(measure)}" for measure, name in measures.items())]
    lines += ["", "tables:"]
    by_name = {writer.name: writer for writer in writers}
    for writer in writers:
        name, table, writer.others = writer.name, writer.table, by_name
        lines += [f"  {name}:", *(f"    {line}" for line in writer.lines()), ""]
        guesses.append(f"{name}: {'; '.join([plural(len(table.rows), 'row'), *table.guesses, *writer.guesses()])}")
    return WrittenPack("\n".join(lines), guesses, sum(len(table.rows) for _, table in tables))


def _measure(measure: FoundMeasure) -> str:
    units = ", ".join(f"{scalar(unit, in_brackets=True)}: {worth}" for unit, worth in measure.units)
    return f"{{units: {{{units}}}{', whole: yes' if measure.whole else ''}{', mixed: yes' if measure.mixed else ''}}}"


class _TableWriter:
    def __init__(
        self,
        name: str,
        table: FoundTable,
        targets: dict[str, str],
        all_matching: set[str],
        measures: dict[FoundMeasure, str],
        pack_names: "_Namer",
        spell: Callable[[str], str],
    ) -> None:
        self.name, self.table, self.targets, self.all_matching = name, table, targets, all_matching
        self.measures, self.spell = measures, spell
        self.unlinked: dict[str, None] = {}
        self.others: dict[str, _TableWriter] = {}
        self.cut_short: dict[str, None] = {}
        is_named = not (table.roll or table.by) and any(row.keys for row in table.rows)
        namer = _Namer(("dice", "roll", "modifier") if table.roll else ("dice",))
        self.keys = [namer.claim(heading, "key") for heading in table.by]
        namer = _Namer(["name"] if is_named else self.keys)
        headings = table.headings[:1] if table.across else table.headings
        self.columns = [namer.claim(heading or "result", "column") for heading in headings]
        by_column = [[row.cells[at] for row in table.rows] for at in range(len(table.headings))]
        by_column = [[cell for row in table.rows for cell in row.cells]] if table.across else by_column
        self.types = []
        for column, (kind, has_gaps) in zip(self.columns, map(printed_type, by_column), strict=False):
            if isinstance(kind, FoundMeasure) and kind not in measures:
                measures[kind] = pack_names.claim(f"{column} measure", "measure")
            self.types.append(kind if isinstance(kind, str) else measures[kind] + " or none" * has_gaps)
        self.types = ["image" if at in table.picture_columns else each for at, each in enumerate(self.types)]
        if table.weight and self.types[at := list(table.headings).index(table.weight)] == "text":
            # Elsewhere `1/6` may be two values, but as a weight it is a fraction.
            self.types[at] = "number"

    def guesses(self) -> Iterator[str]:
        for name, type_ in zip(self.columns, self.types, strict=True):
            if type_ != "text":
                yield f"`{name}` is {re.sub(r'^{type: |, signed: yes}$', '', type_)}"
        if self.unlinked:
            yield f"links to {listing(self.unlinked)} stay text, since no such table was imported"
        if self.cut_short:
            yield f"rolls on {listing(self.cut_short)} show only the first cell of the row"

    def lines(self) -> Iterator[str]:
        table = self.table
        if table.secret:
            yield "secret: yes"
        if table.title and table.title != in_words(self.name):
            yield f"title: {scalar(table.title)}"
        settings = {"about": literally(self.spell(table.about)), "source": table.source, "roll": table.roll}
        settings |= {"modifier": table.modifier, "match": table.match, "heading": table.heading}
        yield from (f"{name}: {scalar(text)}" for name, text in settings.items() if text)
        if table.notes:
            yield from ["notes:", *(f"  - {scalar(literally(self.spell(note)))}" for note in table.notes)]
        kinds = [self._key_type(kind) for kind in table.by.values()]
        # The importer's own names for keys, such as `total`, are in lower case and need no label.
        labels = [heading if heading != name else "" for heading, name in zip(table.by, self.keys, strict=True)]
        yield from _fields("by", self.keys, labels, kinds) if table.by else ()
        columns = _fields("columns", self.columns, table.headings, self.types)
        if columns != ["columns: {result: text}"]:
            yield from columns
        if table.weight:
            yield f"weight: {self.columns[list(table.headings).index(table.weight)]}"
        if table.across:
            yield f"across: {listed(table.across)}"
        yield "rows:"
        yield from (f"  {line}" for line in self._rows())

    def _key_type(self, kind: str | Sequence[str] | FoundMeasure) -> str:
        if isinstance(kind, FoundMeasure):
            return self.measures[kind]
        return kind if isinstance(kind, str) else f"{{one_of: {listed(kind)}}}"

    def _rows(self) -> Iterator[str]:
        rows = self.table.rows
        keys = [row.keys[0] for row in rows if len(row.keys) == 1]
        # A mapping cannot repeat a key, and YAML allows no very long one.
        is_mapping = len(set(keys)) == len(rows) and max(map(len, keys), default=0) < 500
        for row in rows:
            cells = [
                self._text(cell, type_ == "text") for cell, type_ in zip(row.cells, cycle(self.types), strict=False)
            ]
            if not row.keys:
                named = ", ".join(
                    f"{name}: {scalar(cell, True)}" for name, cell in zip(self.columns, cells, strict=True)
                )
                yield f"- {scalar(cells[0])}" if len(cells) == 1 else f"- {{{named}}}"
            elif is_mapping or self.table.across:
                is_lone = len(cells) == 1 and not self.table.across
                yield f"{scalar(row.keys[0])}: {scalar(cells[0]) if is_lone else listed(cells)}"
            else:
                yield f"- {listed([*row.keys, *cells])}"

    def _text(self, cell: Cell, is_text: bool) -> str:
        """Spell a cell with its formulas. Only a column of text is read as Markdown."""
        formulas, words = [], []
        for piece in [cell] if isinstance(cell, str) else cell:
            if formula := not isinstance(piece, str) and self._formula(piece):
                formulas.append(formula)
                words.append(HOLE)
            else:
                text = piece if isinstance(piece, str) else piece.label if isinstance(piece, Link) else str(piece)
                words.append(text.replace(HOLE, "") if HOLE in text else text)
        whole = stripped(joined(*words))
        *before, last = (self.spell(whole) if is_text else whole).split(HOLE)
        spelled = ""
        for text, formula in zip(before, formulas, strict=True):
            # A `$` just before a formula would escape it.
            spelled += literally(text.rstrip("$")) + '$("$")' * (len(text) - len(text.rstrip("$"))) + f"$({formula})"
        return spelled + literally(last)

    def _formula(self, piece: Link | InlineDice) -> str:
        if isinstance(piece, InlineDice):
            return piece.notation
        name = self.targets.get(piece.target) or self.targets.get(piece.fallback)
        if name is None:
            self.unlinked[piece.label or piece.target] = None
            return ""
        if piece.column is not None and (cell := self._one_cell(piece, self.others[name])):
            return cell
        if piece.times == 1 and (name != self.name or name in self.all_matching):
            return f"roll({name})"
        if name in self.all_matching:
            return f"list(roll({name}) for turn in 1..{piece.times})"
        return f"rolls({name}, {piece.times}{', different = yes' if piece.different else ''})"

    def _one_cell(self, link: Link, target: "_TableWriter") -> str:
        """Return a roll for the column that a link asks for, or "" if the row's first cell has to do."""
        table, wanted = target.table, (link.column or "").casefold()
        columns = dict(zip((heading.casefold() for heading in table.headings), target.columns, strict=False))
        if wanted and wanted in columns:
            is_single = link.times == 1 and target is not self
            many = f"list(row.{columns[wanted]} for row in rolls({target.name}, {link.times}))"
            return f"roll({target.name}).{columns[wanted]}" if is_single else many
        is_named = not table.roll and any(row.keys for row in table.rows)
        if len(target.columns) + is_named > 1 and not (wanted and wanted == table.heading.casefold()):
            self.cut_short[target.name] = None
        return ""


def _fields(section: str, names: Sequence[str], headings: Sequence[str], types: Sequence[str]) -> list[str]:
    """Return the YAML lines that declare fields. A heading is kept as a label if the name would print differently."""
    fields = []
    for name, heading, type_ in zip(names, headings, types, strict=False):
        if heading and heading != in_words(name):
            inner = type_[1:-1] if type_.startswith("{") else f"type: {type_}"
            type_ = f"{{{inner}, label: {scalar(heading, in_brackets=True)}}}"
        fields.append(f"{name}: {type_}")
    line = f"{section}: {{{', '.join(fields)}}}"
    return [line] if len(line) < 100 else [f"{section}:", *(f"  {field}" for field in fields)]

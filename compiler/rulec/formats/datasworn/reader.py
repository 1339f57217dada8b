"""Reads Datasworn's oracle tables, in the row formats from before and after version 0.1."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from markdown_it import MarkdownIt

from rulec.diagnostics import Report, quoted
from rulec.formats.foundry.dice import from_foundry_dice
from rulec.formats.foundry.text import Piece
from rulec.formats.json.rows import Range, as_cell, range_key, rows_of
from rulec.formats.json.values import Value
from rulec.formats.pack.found import Found, FoundRow, FoundTable, Link, Options
from rulec.immutable import immutable
from rulec.syntax.rich import Run, from_runs, joined, joined_by, stripped

_MARKDOWN = MarkdownIt("commonmark", {"html": False})
# This maps each column to its name in early versions.
_COLUMNS = {"text": "result", "text2": "detail", "text3": "text3"}
_PLACEHOLDER = re.compile(r"\{\{(\w+)[>:]([^{}]+)\}\}")


def read_datasworn(root: Value, tables: Sequence[Value], options: Options, report: Report) -> Found:
    readable = []
    for table in tables:
        with report.recovering():
            readable.append((table, _names(table), _id(table)))
    titles = _titles([(table, names) for table, names, _ in readable])
    by_id = {id_: title for (_, _, id_), title in zip(readable, titles, strict=True)}
    reader = _Reader(by_id, {id_: table.peek("dice") for table, _, id_ in readable}, options, report)
    found = []
    credits: dict[str, None] = {}
    licenses: dict[str, None] = {}
    for (table, _, id_), title in zip(readable, titles, strict=True):
        with report.recovering():
            if rows := rows_of(table["rows"], title, report):
                source = _source(table)
                found.append(reader.table(table, id_, title, rows, source))
                credits[_credit(source)] = licenses[source["license"].text()] = None
    title = root["title"].text() if tables and "title" in root else ""
    return Found(found, title, " ".join(filter(None, credits)), ", ".join(filter(None, licenses)))


def _lineage(value: Value | None) -> Iterator[Value]:
    while value:
        yield value
        value = value.holder


def _bare(id_: str) -> str:
    return id_.removeprefix("datasworn:").removeprefix("id:")


def _id(table: Value) -> str:
    return _bare(table["_id"].text() or table["id"].text()) or f"{table.source.path} {id(table)}"


def _names(table: Value) -> list[str]:
    """Return the table's name, followed by the names of the collections around it, innermost first."""
    names = [each["name"].text() for each in _lineage(table.holder) if isinstance(each.peek("name"), str)]
    own = table["name"].text() or (str(table.key).replace("_", " ").capitalize() if table.key else "Table")
    outer = (name.removesuffix(" Oracles") for name in names)
    return list(dict.fromkeys(" ".join(name.split()) for name in (own, *outer) if name))


def _titles(tables: Sequence[tuple[Value, list[str]]]) -> list[str]:
    """Return a title for each table. A name that is shared or meaningless alone is prefixed with its collections."""
    lengths = [
        1 + bool(str(table.peek("oracle_type")).startswith("column") or re.fullmatch(r"Table \w|[\d\W]+", names[0]))
        for table, names in tables
    ]
    while True:
        titles = [": ".join(reversed(names[:length])) for (_, names), length in zip(tables, lengths, strict=True)]
        counts = Counter(titles)
        shared = [at for at, title in enumerate(titles) if counts[title] > 1 and lengths[at] < len(tables[at][1])]
        if not shared:
            return titles
        for at in shared:
            lengths[at] += 1


def _source(table: Value) -> Value:
    for holder in _lineage(table):
        for name in ("_source", "source"):
            if holder.peek(name) is not None and (name == "_source" or isinstance(holder.peek(name), dict)):
                return holder[name]
        if "authors" in holder:
            return holder
    return table["_source"]


def _credit(source: Value) -> str:
    authors = [(each if isinstance(each.data, str) else each["name"]).text() for each in source["authors"].items()]
    names = f"{', '.join(authors[:-1])} and {authors[-1]}" if len(authors) > 1 else "".join(authors)
    words = " by ".join(filter(None, [source["title"].text(), names]))
    url = source["url"].text()
    if not words:
        return ""
    if url:
        words += f" ({url})"
    return f"{words}." if source["license"].text() else f"{words}, which states no licence."


def _range(row: Value) -> Range | None:
    bounds = row if "min" in row or "roll" not in row else row["roll"]
    if bounds.data is not None and "min" not in bounds and "max" not in bounds:
        raise bounds.misfit("given a `min` and a `max`, or null for a row that is never rolled")
    if bounds["min"].data is None and bounds["max"].data is None:
        return None
    return bounds["min"].whole(), bounds["max"].whole()


def _markdown(text: str) -> list[str | Link]:
    """Parse inline Markdown into plain text and links."""
    if not re.search(r"[\[*_`\\&<\n]", text):
        return [text]
    pieces: list[str | Link] = []
    opened, target, open_ = 0, "", Counter[str]()
    for token in _MARKDOWN.parseInline(text)[0].children or ():
        open_[token.tag] += token.nesting
        if token.type == "link_open":
            opened, target = len(pieces), _bare(str(token.attrs["href"]))
        elif token.type == "link_close":
            pieces[opened:] = [Link(target, _words(pieces[opened:]))]
        else:
            words = "\n" if token.type.endswith("break") else token.content
            pieces.append(from_runs([Run(words, open_["strong"] > 0, open_["em"] > 0)]))
    return pieces


def _words(pieces: Sequence[str | Link]) -> str:
    return joined_by("", (piece if isinstance(piece, str) else piece.label for piece in pieces))


@immutable
class _Further:
    """An entry of `oracle_rolls`. Its `link` is rolled only if `is_rolled`, and `words` tell the reader the rest."""

    link: Link
    is_rolled: bool
    words: str


class _Reader:
    def __init__(self, titles: dict[str, str], dice: dict[str, object], options: Options, report: Report) -> None:
        self.titles, self.dice, self.options, self.report = titles, dice, options, report

    def table(self, table: Value, id_: str, title: str, rows: list[Value], source: Value) -> FoundTable:
        columns = [name for name in _COLUMNS if name == "text" or any(_column(row, name).text() for row in rows)]
        labels = next((each["column_labels"] for each in _lineage(table) if each.peek("column_labels")), None)
        headings = [
            (labels and _column(labels, name).text()) or ("Result" if name == "text" else "Detail") for name in columns
        ]
        found = FoundTable(title, headings, [self._row(row, id_, columns) for row in rows], ids=[id_])
        written = table["dice"].text()
        found.roll = from_foundry_dice(written) if written else self.options.roll or "1d100"
        if not found.roll:
            raise table["dice"].misfit("dice, such as 1d100")
        if not written:
            found.guesses.append(f"it names no dice, so it is rolled with {found.roll}")
        texts = dict.fromkeys(self._plain(table[name].text()) for name in ("summary", "description"))
        found.about = joined_by("\n\n", filter(None, texts))
        found.notes = [joined("On a match: ", text) for text in [self._plain(table["match"]["text"].text())] if text]
        page = source["page"].text()
        found.source = ", ".join(filter(None, [source["title"].text(), page and f"p. {page}"]))
        return found

    def _title(self, id_: str) -> str:
        return self.titles.get(id_) or re.split(r"[/.]", id_)[-1].replace("_", " ").title()

    def _plain(self, text: str) -> str:
        return stripped(_words(_markdown(_PLACEHOLDER.sub(lambda found: self._title(_bare(found[2])), text))))

    def _row(self, row: Value, own_id: str, columns: Sequence[str]) -> FoundRow:
        entries = [self._further(each, own_id) for each in row["oracle_rolls"].items()]
        rolls = [entry.link for entry in entries if entry.is_rolled]
        unrolled = {entry.link.target for entry in entries} - {link.target for link in rolls}
        cells: list[list[Piece]] = []
        for name in columns:
            text, template = _column(row, name).text(), _column(row["template"], name).text()
            # A template that reads another column of its table cannot be said with a plain roll.
            places = _PLACEHOLDER.findall(template)
            if template and all(key in ("text", "result") and _bare(id_) not in unrolled for key, id_ in places):
                cells.append(list(self._filled(template, rolls, row["template"])))
            else:
                cells.append(list(self._linked(text, rolls)))
        used = Counter(piece.target for cell in cells for piece in cell if isinstance(piece, Link))
        further: list[Piece] = []
        for link in rolls:
            used[link.target] -= 1
            further += [", ", link] if used[link.target] < 0 else []
        if further:
            words = as_cell(cells[0])
            cells[0] += [" " if not words or str(words)[-1] in ".,?!:…" else ": ", *further[1:]]
        if remarks := "; ".join(dict.fromkeys(entry.words for entry in entries if entry.words)):
            cells[0].append(f" ({remarks})")
        return FoundRow([range_key(_range(row))], [as_cell(cell) for cell in cells])

    def _further(self, roll: Value, own_id: str) -> _Further:
        target = _bare(roll["oracle"].text()) or own_id
        count = roll["number_of_rolls"] if "number_of_rolls" in roll else roll["times"]
        times = 1 if count.data is None else count.whole()
        if times < 1:
            raise count.misfit("1 or more")
        if not isinstance(roll["auto"].data, bool | None):
            raise roll["auto"].misfit("true or false")
        repeats = roll["duplicates"].text() or roll["method"].text()  # Early versions call it `method`.
        title = self._title(target)
        different = times > 1 and repeats in ("", "reroll", "no_duplicates")
        link = Link(target, f"{title} ×{times}" if times > 1 else title, times, different)
        worse = "a repeat makes it worse" if repeats == "make_it_worse" else ""
        dice = "" if roll.peek("dice") == self.dice.get(target) else roll["dice"].text()
        is_auto = roll.peek("auto") is True
        if is_auto and not dice:
            return _Further(link, True, worse)
        if is_auto:
            message = f"this row rolls {quoted(dice)} on {quoted(title)}, which is put in words and not rolled"
            hint = f"A roll uses its table's own dice. For others, write `$(table({dice}))` in the row."
            self.report.warn("lost", message, roll["dice"].span, hint)
        often = {1: "", 2: "twice"}.get(times, f"{times} times")
        where = "on this table" if target == own_id else f"on {title}"
        words = " ".join(filter(None, ["roll" if is_auto else "you may roll", dice, often, where]))
        return _Further(link, False, ", ".join(filter(None, [words, "rerolling repeats" if different else worse])))

    def _filled(self, template: str, rolls: Sequence[Link], place: Value) -> Iterator[Piece]:
        """Yield a template's pieces. A table that it names once gets all the rolls that the row asks for."""
        pieces = _markdown(_PLACEHOLDER.sub(lambda found: f"[](<{found[2]}>)", template))
        counts = Counter(piece.target for piece in pieces if isinstance(piece, Link) and not piece.label)
        lone = {link.target: link for link in rolls if counts[link.target] == 1}
        for link in rolls:
            if counts[link.target] > 1 and (link.different or int(link.times) > counts[link.target]):
                message = f"this row rolls on {quoted(self._title(link.target))} once for each gap, and may repeat"
                hint = f"Its `oracle_rolls` asks otherwise. Use `rolls(table, {link.times}, different = yes)`."
                self.report.warn("lost", message, place.span, hint)
        for piece in pieces:
            if isinstance(piece, Link):
                yield piece.label or lone.get(piece.target) or Link(piece.target, self._title(piece.target))
            else:
                yield piece

    def _linked(self, text: str, rolls: Sequence[Link]) -> Iterator[Piece]:
        """Yield the cell's pieces. Its links become rolls if it holds only links, and otherwise plain text."""
        pieces = _markdown(_PLACEHOLDER.sub(lambda found: self._title(_bare(found[2])), text))
        by_target = {link.target: link for link in rolls}
        if any(isinstance(piece, str) and re.search(r"\w", piece) for piece in pieces):
            by_target = {}
        for piece in pieces:
            if isinstance(piece, Link) and piece.target in by_target:
                yield replace(by_target.pop(piece.target), label=piece.label)
            else:
                yield _words([piece])


def _column(holder: Value, name: str) -> Value:
    return holder[name if name in holder else _COLUMNS[name]]

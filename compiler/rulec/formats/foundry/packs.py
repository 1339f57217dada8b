"""Reads Foundry's `.db` packs. They are NeDB logs: a document to a line, where the last line with an id counts."""

from collections.abc import Iterator
from dataclasses import replace

from rulec.check.definitions import File
from rulec.diagnostics import Fault, Report, Source, Span, listing, plural
from rulec.formats.foundry.reader import is_roll_table, read_foundry
from rulec.formats.json.values import OTHER_ENCODING, Value, parse_next
from rulec.formats.pack.found import Found, Options
from rulec.syntax.decoding import decode

MOST_LINES = 200_000
MOST_DAMAGED = 100
# The Compendium Folders module stores each folder as an empty document with this name.
_FOLDER = "#[CF_tempEntity]"
_WHAT_TO_GIVE = "Give a module's `packs/NAME.db`, or a world's `data/tables.db`, from Foundry 10 or earlier."


def read(file: File, options: Options, report: Report) -> Found:
    if file.data.startswith(b"SQLite format 3\0"):
        place = Span(Source(file.path, ""))
        raise Fault("import", "this is an SQLite database, and not a Foundry pack", place, _WHAT_TO_GIVE)
    source = decode(file.path, file.data, options.encoding, OTHER_ENCODING)
    tables: list[Value] = []
    others: list[Value] = []
    names: dict[str, str] = {}
    for document in _current(source, report):
        id_, name = document.peek("_id"), document.peek("name")
        if name == _FOLDER:
            continue
        if isinstance(id_, str) and isinstance(name, str):
            names[id_] = document["name"].text()
        if is_roll_table(document):
            tables.append(document)
        elif isinstance(document.peek("tables"), list) and document.peek("tables"):  # This is an Adventure.
            tables += document["tables"].items()
        else:
            others.append(document)
    if others:
        kinds = listing(dict.fromkeys(map(_kind, others)), quote=False)
        message = f"this pack has {plural(len(others), 'document')} of other kinds, left out: {kinds}"
        hint = "Only roll tables are read. To import a table in a journal, save that page as `.html`."
        report.warn("lost", message, others[0].span, hint)
    return _readable(tables, names, options, report)


def _readable(tables: list[Value], names: dict[str, str], options: Options, report: Report) -> Found:
    """Read the tables. One that cannot be read is left out with a warning, unless none can be."""
    own = Report()
    found = read_foundry(tables, options, own, names)
    for each in own.diagnostics:
        if each.severity == "error" and found.tables:
            each = replace(each, severity="warning", code="lost", message=f"this table is left out: {each.message}")
        report.add([each])
    return found


def _current(source: Source, report: Report) -> list[Value]:
    """Return the documents that are neither deleted nor superseded, in the order of their first lines."""
    documents: dict[str | int, Value] = {}
    for place, document in enumerate(_lines(source, report)):
        id_ = document.peek("_id")
        key = id_ if isinstance(id_, str) and id_ else place
        if document.peek("$$deleted") is True:
            documents.pop(key, None)
        elif "$$indexCreated" not in document and "$$indexRemoved" not in document:
            documents[key] = document
    return list(documents.values())


def _lines(source: Source, report: Report) -> Iterator[Value]:
    text, at, count = source.text, 0, 0
    damaged: list[Span] = []
    while at < len(text):
        if text[at].isspace():
            at += 1
            continue
        if count >= MOST_LINES:
            message = f"this pack has more than the limit of {MOST_LINES:,} lines"
            raise Fault("limit", message, Span(source, at, at + 1), "Split it into smaller files.")
        value, end = parse_next(source, at)
        if value and isinstance(value.data, dict | list):
            count += 1
            yield from value.items() if isinstance(value.data, list) else [value]
        else:
            damaged.append(Span(source, at, at + 1))
            end = text.find("\n", at) + 1 or len(text)
        at = end
        if len(damaged) > MOST_DAMAGED:
            break
    if damaged and not count:
        raise Fault("import", "this is not a Foundry pack, which has JSON on each line", damaged[0], _WHAT_TO_GIVE)
    if len(damaged) > MOST_DAMAGED:
        message = f"this pack has more than the limit of {MOST_DAMAGED} damaged lines"
        raise Fault("limit", message, damaged[0], "Take a fresh copy of the file.")
    for place in damaged:
        hint = "If it held a table, that table is missing or is an older version. Take a fresh copy of the file."
        report.warn("lost", "this line is damaged or cut short, and is left out", place, hint)


def _kind(document: Value) -> str:
    if "pages" in document or "content" in document:
        return "journals"
    if "items" in document:
        return "actors"
    if "system" in document or "data" in document:
        return "items"
    if "walls" in document:
        return "scenes"
    return "macros" if "command" in document else "unknown ones"

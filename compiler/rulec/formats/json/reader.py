"""Finds the tables in a JSON file, however deeply nested, and tells by their shape which tool made them."""

from rulec.check.definitions import File
from rulec.diagnostics import Fault, Report
from rulec.formats.datasworn.reader import read_datasworn
from rulec.formats.foundry.reader import is_roll_table, read_foundry
from rulec.formats.json.values import OTHER_ENCODING, Value, parse_json
from rulec.formats.pack.found import Found, Options
from rulec.syntax.decoding import decode


def read(file: File, options: Options, report: Report) -> Found:
    root = parse_json(decode(file.path, file.data, options.encoding, OTHER_ENCODING))
    foundry: list[Value] = []
    datasworn: list[Value] = []
    others: list[Value] = []
    waiting = [root] if isinstance(root.data, (dict, list)) else []
    while waiting:
        value = waiting.pop()
        if is_roll_table(value):
            foundry.append(value)
            continue
        if value.has("rows", "dice", "oracle_type"):
            datasworn.append(value)
        elif value.key != "rows" and _is_rolled_list(value):
            others.append(value)
        waiting += reversed(value.children())
    if not (foundry or datasworn):
        if not root.data:
            return Found([])
        hint = "A Foundry RollTable has `formula` and `results`; a Datasworn oracle has `dice` and `rows`."
        raise Fault("import", "this JSON holds no Foundry or Datasworn table", root.span, hint)
    for value in others:
        hint = "Only a table with `dice` and `rows` is read. Add these to the pack by hand."
        report.warn("lost", f"the list `{value.key}` is not an oracle table, and is left out", value.span, hint)
    _warn_of_strays(foundry, report)
    first, second = read_datasworn(root, datasworn, options, report), read_foundry(foundry, options, report, {})
    credit, license_ = f"{first.credit} {second.credit}".strip(), f"{first.license} {second.license}".strip()
    return Found([*first.tables, *second.tables], first.title if datasworn else second.title, credit, license_)


def _is_rolled_list(value: Value) -> bool:
    first = value.data[0] if isinstance(value.data, list) and value.data else None
    bounds = first.get("roll", first) if isinstance(first, dict) else None
    return isinstance(bounds, dict) and "min" in bounds and "max" in bounds


def _warn_of_strays(tables: list[Value], report: Report) -> None:
    """Warn of entries in a list of Foundry tables that are not tables, so that none is dropped silently."""
    for holder in dict.fromkeys(table.holder for table in tables):
        if holder and isinstance(holder.data, list):
            for entry in holder.items():
                if not is_roll_table(entry):
                    hint = "A Foundry RollTable has `formula` and `results`."
                    report.warn("lost", "this entry is not a table, and is left out", entry.span, hint)

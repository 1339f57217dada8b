"""Writes chat commands for Roll20's TableExport script, and a handout with the text that its tables cannot hold."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from rulec.diagnostics import Report
from rulec.execute.program import Program
from rulec.formats.export.flat import FlatTable, flatten, one_cell, without_overlaps
from rulec.formats.export.losses import report_losses
from rulec.formats.export.pictures import report_pictures
from rulec.formats.export.pieces import words_of
from rulec.formats.export.pipes import after_table
from rulec.formats.export.plain import MOST_SIDES, credit_lines, lowest_weights, plain_name, plain_names
from rulec.model.pack import Pack
from rulec.sheets.view.entries import entry_of
from rulec.wording.values import NOTHING_HERE

_TARGET = "Roll20"
# Roll20's chat reads these as HTML, attributes, abilities, queries, templates, macros, rolls, links or styles.
_CHAT_SYNTAX = re.compile(r"[<>{}]|&(?=#?\w+;)|(?<!\w)#(?=\S)|(?<=\[)\[|(?<=\])[\](]|\*(?=.*\*)|`(?=`)")
_SCRIPT_ESCAPES = {"[": "<%%91%%>", "]": "<%%93%%>", "--": "<%%-%%>"}


def write(program: Program, report: Report) -> dict[str, bytes]:
    pack = program.pack
    flats = [without_overlaps(flat) for flat in flatten(program, report)]
    report_losses(pack, flats, _TARGET, report, rolls=lambda piece: False)
    report_pictures(pack, _TARGET, report)
    if pack.has_markup:
        report.warn("lost", f"{_TARGET} gets the pack's text without bold or italics", None, "Every word is kept.")
    if not flats:
        return {}
    names = plain_names(flat.title if plain_name(flat.title, "") else flat.name for flat in flats)
    tables = ("\n".join(_commands(flat, name, report)) for flat, name in zip(flats, names, strict=True))
    stem = plain_name(pack.name, "tables")
    files = {f"{stem}.txt": tables, f"{stem}-handout.txt": _handout(pack, flats, names)}
    return {name: ("\n\n".join(blocks) + "\n").encode(errors="replace") for name, blocks in files.items()}


def _commands(flat: FlatTable, name: str, report: Report) -> Iterator[str]:
    items = Counter[tuple[int, str]]()  # The ranges of a row that was split are merged into one item.
    for row in flat.rows:
        items[row.index, words_of(one_cell(flat, row))] += row.weight
    weights = list(items.values())
    weights = weights if flat.total_weight <= MOST_SIDES else lowest_weights(weights, flat, _TARGET, report)
    yield f"!import-table --{name} --hide"
    for (_, text), weight in zip(items, weights, strict=True):
        yield f"!import-table-item --{name} --{_quoted(text)} --{weight} --"


def _quoted(text: str) -> str:
    """Escape text for a chat command. It is put on one line, because a line break would end the command."""
    line = " / ".join(" ".join(part.split()) for part in text.splitlines() if part.strip())
    line = _CHAT_SYNTAX.sub(lambda found: f"&#{ord(found[0])};", line)
    return re.sub(r"[\[\]]|--", lambda found: _SCRIPT_ESCAPES[found[0]], line) or NOTHING_HERE


def _handout(pack: Pack, flats: Sequence[FlatTable], names: Sequence[str]) -> Iterator[str]:
    head = entry_of(pack.info)
    yield "\n".join([head.title, *head.about, *head.notes, *credit_lines(pack)])
    for flat, name in zip(flats, names, strict=True):
        entry = entry_of(flat.table.info)
        yield "\n".join([f"{flat.title}: /roll 1t[{name}]", *entry.about, *after_table(entry)])

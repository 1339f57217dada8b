"""Reads Foundry VTT's RollTables, from version 13 back to the versions whose results have numbered types."""

import re
from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise

from rulec.diagnostics import Report, listing, quoted
from rulec.formats.foundry.dice import from_foundry_dice, terms_of
from rulec.formats.foundry.text import CREDIT_START, Piece, Reading, plain_html, read_html, table_link
from rulec.formats.json.rows import Range, as_cell, range_key, rows_of
from rulec.formats.json.values import Value
from rulec.formats.pack.found import Cell, Found, FoundPicture, FoundRow, FoundTable, Options
from rulec.model.intervals import TOP, Intervals, complement, intersection, union, whole_span
from rulec.model.totals import TooManyTotals, totals

# This matches a character's bonus to the roll, as in `1d100 + @level`.
_ADDED = re.compile(r"([-+])\s*\(?@[\w.]+\)?(?=\s*(?:[-+]|$))")
# Foundry gives these to rows, items and actors that have no picture of their own.
_STOCK_ICON = re.compile(r"/?icons/svg/(?:d\d+-\w+|dice-target|item-bag|mystery-man)\.svg")
_ORIGINS = (("_stats", "exportSource", "uuid"), ("_stats", "compendiumSource"), ("flags", "core", "sourceId"))


def is_roll_table(value: Value) -> bool:
    return value.has("results", "formula", "name", "displayRoll")


def read_foundry(tables: Sequence[Value], options: Options, report: Report, names: Mapping[str, str]) -> Found:
    """Read the tables. `names` has the names of the file's other documents by id, for links with no label."""
    named = (table for table in tables if all(isinstance(table.peek(key), str) for key in ("_id", "name")))
    names = {**names, **{table["_id"].text(): table["name"].text() for table in named}}
    found = []
    for table in tables:
        with report.recovering():
            title = " ".join(table["name"].text().split()) or "Table"
            if results := rows_of(table["results"], title, report):
                found.append(_read_table(table, title, results, names, options, report))
    title = _stated(tables, "pack") or (found[0].title if len(found) == 1 else "")
    return Found(found, title, _stated(tables, "credit", "author"), _stated(tables, "license", "licence"))


def _stated(tables: Sequence[Value], *names: str) -> str:
    """Collect a credit or the like, for which Foundry has no field, from the tables, their flags or their wrapper."""
    texts = []
    for table in tables:
        flags = table["flags"].children() if isinstance(table.peek("flags"), dict) else []
        wrapper = table.holder and table.holder.holder
        for holder in (table, *flags, *([wrapper] if wrapper else [])):
            for name in names:
                if isinstance(holder.peek(name), str) and (name != "pack" or holder.key == "rulec"):
                    texts.append(holder[name].text())
    return " ".join(dict.fromkeys(texts)).strip()


def _read_table(
    table: Value, title: str, results: list[Value], names: Mapping[str, str], options: Options, report: Report
) -> FoundTable:
    guesses = []
    if all(result["range"].data in (None, []) for result in results):
        weights = [1 if result["weight"].data is None else max(0, result["weight"].whole()) for result in results]
        ranges = [(low + 1, high) if high > low else None for low, high in pairwise(accumulate(weights, initial=0))]
        guesses.append("it has no ranges, so they follow the weights")
    else:
        ranges = [_range(result["range"], report) for result in results]
    reading = Reading(names)
    pairs = [
        (bounds, result, _read_result(result, reading, report)) for bounds, result in zip(ranges, results, strict=True)
    ]
    # Drop the blank rows that our own export adds to keep Foundry from rolling again.
    pairs = [pair for pair in pairs if pair[2] or not pair[1].peek("flags", "rulec", "filler")] or pairs
    for _, result, _ in [pair for pair in pairs if not pair[2]][:1]:
        message = f"{quoted(title)} has a row with no text"
        report.warn("import", message, result.span, "Such rows are kept, blank.")
    pairs.sort(key=lambda pair: (pair[0] is None, pair[0][0] if pair[0] else 0))
    rows = [FoundRow([range_key(bounds)], [cell]) for bounds, _, cell in pairs]
    about = plain_html(table["description"].text().partition(CREDIT_START)[0], reading)
    _report_markup(table, reading, report)
    if reading.has_secret:
        guesses.append("it has a secret passage, so the whole table is secret")
    found = FoundTable(
        title, [""], rows, about=about, ids=_ids(table, title), secret=reading.has_secret, guesses=guesses
    )
    found.pictures = [
        FoundPicture(icon, result["img"].span, row=number)
        for number, (_, result, _) in enumerate(pairs)
        if isinstance(icon := result.peek("img"), str) and icon and not _STOCK_ICON.fullmatch(icon)
    ]
    found.source = table["flags"]["rulec"]["source"].text() if table.peek("flags", "rulec", "source") else ""
    covered = union(whole_span(*bounds) for bounds in ranges if bounds)
    _choose_roll(found, table["formula"], covered, options, report)
    if covered and (reach := _reach(found.roll)) and reach[-1][1] == TOP:
        # Foundry has no open range, so a large number stands for one.
        top = covered[-1][1][0] - 1
        found.rows = [
            FoundRow([f"{bounds[0]}+"], row.cells) if bounds and bounds[1] == top else row
            for (bounds, _, _), row in zip(pairs, rows, strict=True)
        ]
        covered = union([*covered, ((top, 0), TOP)])
        guesses.append(f"its dice explode, so {top} is taken to mean {top} or more")
    _choose_match(found, table, [(bounds, result) for bounds, result, _ in pairs if bounds], covered, report)
    if table.peek("replacement") is False:
        found.notes = [*found.notes, "Each result is drawn only once."]
        message = f"{quoted(title)} draws each result only once, but here a row can come up again"
        hint = "A note on the table says so. For several rows that differ, use `rolls(table, 3, different = yes)`."
        report.warn("lost", message, table["replacement"].span, hint)
    return found


def _ids(table: Value, title: str) -> list[str]:
    """Return the ids that links may use for a table, including its title, since Export Data omits the id."""
    origins = [origin for path in _ORIGINS if isinstance(origin := table.peek(*path), str)]
    return [
        table["_id"].text() or f"unnumbered {title}",
        f"named {title}",
        *(origin.rpartition(".")[2] for origin in origins),
    ]


def _range(value: Value, report: Report) -> Range | None:
    ends = value.items()
    if any(end.data is not None for end in ends):
        if len(ends) != 2:
            raise value.misfit("two whole numbers, such as [1, 3]")
        low, high = ends[0].whole(), ends[1].whole()
        if low <= high:
            return low, high
    message = "this row's range is empty or backwards, so it is never rolled"
    report.warn("import", message, value.span, "It is kept with a dash for its key. Give it a range in the pack.")
    return None


def _read_result(result: Value, reading: Reading, report: Report) -> Cell:
    cell = _cell(result, reading)
    _report_markup(result, reading, report)
    return cell


def _report_markup(holder: Value, reading: Reading, report: Report) -> None:
    words = holder["description" if holder.peek("description") or "text" not in holder else "text"]
    if reading.lost:
        message = f"only Foundry can work out {listing(dict.fromkeys(reading.lost))}"
        report.warn("lost", message, words.span, "What could be read is kept as text. Reword it in the pack.")
        reading.lost.clear()


def _cell(result: Value, reading: Reading) -> Cell:
    kind = result["type"].text().lower()
    name, words = result["name"].text(), result["description"].text() or result["text"].text()
    if kind not in ("document", "pack", "1", "2"):
        head: Piece = name
    else:
        if not name and not result["description"].text():
            name, words = words, ""
        uuid = result["documentUuid"].text()
        collection = result["documentCollection"].text() or result["collection"].text()
        target = uuid or result["documentId"].text() or result["resultId"].text()
        # Before version 13, a compendium's result does not say what kind of thing it is.
        is_table = "RollTable" in uuid.split(".")[-2:-1] if uuid else "table" in collection.lower()
        may_be_table = is_table or not uuid and "." in collection and target
        if target and not name:
            name = reading.known_name(target) if is_table else reading.name(target, collection)
        head = table_link(target or name, name, is_table) if may_be_table else name
    body = read_html(words, reading)
    return as_cell([head] if body == [name] else [head, ": " if head and body else "", *body])


def _reach(notation: str) -> Intervals:
    try:
        return totals(terms_of(notation))
    except TooManyTotals:
        return ()  # The error is reported when the pack is checked.


def _choose_roll(found: FoundTable, formula: Value, covered: Intervals, options: Options, report: Report) -> None:
    written = formula.text()
    found.roll = from_foundry_dice(_ADDED.sub("", written))
    low, high = (int(covered[0][0][0]), int(covered[-1][1][0]) - 1) if covered else (1, 1)
    if not found.roll:
        offset = "" if low == 1 else f"{low - 1:+}"
        found.roll = options.roll or from_foundry_dice(f"1d{high - low + 1}{offset}") or "1"
        found.guesses.append(f"rolled with {found.roll}" + ("" if options.roll else ", which spans its ranges"))
        if written:
            found.notes = [f"In Foundry this is rolled with {written}."]
            message = f"{quoted(written)} cannot be a table's roll here, so the odds may differ under {found.roll}"
            report.warn("lost", message, formula.span, "Correct `roll` in the pack, or give the dice with `--roll`.")
    elif _ADDED.search(written) and (reach := _reach(found.roll)):
        least, most = min(0, low - reach[0][0][0]), max(0, high + 1 - reach[-1][1][0])
        found.modifier = f"{least}..{most}" if least or most else ""
        found.guesses.append(f"what {quoted(written)} adds to the dice is the roll's `modifier`")
    elif (digits := re.fullmatch(r"1?d\((666?)\)", found.roll)) and covered == _reach(f"d{digits[1]}"):
        # Foundry rolls again wherever there is no row, which comes to the same odds.
        found.roll = f"d{digits[1]}"
        found.guesses.append(f"its ranges are those of a {found.roll} read as digits")


def _choose_match(
    found: FoundTable, table: Value, rows: list[tuple[Range, Value]], covered: Intervals, report: Report
) -> None:
    is_meant = table.peek("flags", "rulec", "match") == "all"
    overlaps = [(one, other, row) for (one, _), (other, row) in pairwise(rows) if other[0] <= one[1]]
    if not (overlaps or is_meant):
        return
    found.match = "all"
    found.guesses.append("rows that overlap all come up, as in Foundry")
    for one, other, row in () if is_meant else overlaps:
        if one[0] < one[1] == other[0] < other[1]:
            message = f"rows {range_key(one)} and {range_key(other)} share only {other[0]}, which may be a slip"
            hint = "Both come up on that roll. If only one should, correct the keys and remove `match: all`."
            report.warn("overlap", message, row["range"].span, hint)
    if gaps := intersection(_reach(found.roll), complement(covered)):
        message = f"no row of {quoted(found.title)} covers {gaps[0][0][0]}, so that roll gives nothing"
        hint = "Foundry would roll again. Add a row, or change `roll` in the pack."
        report.warn("gap", message, table["formula"].span, hint)

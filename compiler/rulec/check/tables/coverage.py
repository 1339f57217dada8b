"""Proves that a table has no gap, no overlap and no row that is never chosen, and words the messages if it has.

The proof needs two sets of values for each key. The *possible* values are all that the key can be: the totals of the
table's dice, or whatever its type allows. The *required* values are those that some row must cover. The two differ only
where a type has no bound, since nobody can list rows for every number: there the rows need only reach, without a hole,
from the lowest written key to the highest. `partition.carve` then compares the rows with both sets.

For example, take `by: {height: {type: int, min: 0}}` with the rows `1-10`, `21-30` and `-5`. The possible values are
0 or more, and the required ones 0-30. So 0 and 11-20 are reported as gaps. A height of 31 is no gap, but is refused
when looked up. The row `-5` matches no possible value, so it gets a warning that it can never be chosen.

Overlaps are faults only under `match: one`, and gaps are allowed under `match: all`. While a table has an overlap, it
gets no warnings about rows that can never be chosen.
"""

from collections import Counter
from fractions import Fraction

from rulec.check.tables.keys import extent
from rulec.check.tables.partition import MOST_FINDINGS, Case, Findings, carve
from rulec.diagnostics import Fault, Mark, Report, listing, quoted
from rulec.model.bands import show_values, values_of
from rulec.model.claims import TooTangled
from rulec.model.intervals import BOTTOM, EVERY_NUMBER, ONLY_NONE, TOP, Intervals, holds, intersection, union
from rulec.model.pack import Roll, Row, Table
from rulec.model.totals import faces_of
from rulec.model.types import TEXT, Field, Numeric, without_none


def prove(table: Table, report: Report) -> frozenset[int]:
    """Report the table's gaps, overlaps and unreachable rows. Return the indexes of the rows that can be chosen."""
    possible, found = _carved(table)
    for gap in _merged(found.gaps):
        _report_gap(table, gap, possible[0], report)
    for (first, second), case in found.overlaps.items():
        _report_overlap(table, table.rows[first], table.rows[second], case, report)
    unchosen = [row for index, row in enumerate(table.rows) if index not in found.chosen] if not found.overlaps else []
    for row in [row for row in unchosen if all(key.values for key in row.keys)][:MOST_FINDINGS]:
        _report_unreachable(table, row, possible, report)
    return frozenset(found.chosen)


def gaps_of(table: Table) -> list[Case]:
    """Return the values of each gap, in the order that `prove` reports them."""
    return _merged(_carved(table)[1].gaps)


def _carved(table: Table) -> tuple[Case, Findings]:
    """Return the possible values of each key, and how the rows cover them."""
    possible = tuple(
        table.roll.totals if table.roll and not axis else values_of(key.type) for axis, key in enumerate(table.keys)
    )
    required = tuple(_required(table, axis, values) for axis, values in enumerate(possible))
    try:
        return possible, carve(table, possible, required)
    except TooTangled:
        message = f"the keys of `{table.name}` cross in more ways than the limit of what can be proved"
        raise Fault("limit", message, table.info.span, "Split it into tables with fewer keys.") from None


def _required(table: Table, axis: int, possible: Intervals) -> Intervals:
    """Return the values of one key that the rows must cover."""
    type_ = without_none(table.keys[axis].type)
    if table.roll and not axis or not (isinstance(type_, Numeric) or type_ == TEXT):
        return possible
    own, written = intersection(EVERY_NUMBER, possible)[0], extent(table.rows, axis)
    # Rows such as `any` and `not …` give no lowest or highest key, so every possible value must be covered.
    if not written and any(row.keys[axis].values != ONLY_NONE for row in table.rows):
        return possible
    # Clamping stretches the rows at the ends, so the values beyond them must be covered too.
    if written and table.clamp and type_ != TEXT:
        return possible
    low, high = written[0] if written else (TOP, BOTTOM)
    span = (low if own[0] == BOTTOM else own[0], high if own[1] == TOP else own[1])
    if type_ == TEXT:
        # Texts are held as numbers, and another key's texts may be numbered between this key's. So only the texts
        # that this key's rows name are required, and not the whole span from the lowest to the highest.
        keys = (intersection(row.keys[axis].values, EVERY_NUMBER) for row in table.rows)
        return union(each for values in keys if values and values[0][0] > BOTTOM for each in values)
    return intersection(union([*ONLY_NONE, span]), possible)


def _merged(gaps: list[Case]) -> list[Case]:
    """Join gaps that differ in one key only, since one missing row is often found in pieces."""
    for axis in range(len(gaps[0]) if gaps and len(gaps[0]) > 1 else 0):
        groups: dict[Case, Intervals] = {}
        for gap in gaps:
            rest = gap[:axis] + gap[axis + 1 :]
            groups[rest] = union([*groups.get(rest, ()), *gap[axis]])
        gaps = [(*rest[:axis], values, *rest[axis:]) for rest, values in groups.items()]
    return gaps


def _phrase(table: Table, field: Field, values: Intervals) -> str:
    shown = listing(show_values(values, field.type, table), "or", quote=False)
    if table.roll and field is table.keys[0]:
        return f"a roll of {shown}"
    if shown == "any value":
        return f"any `{field.name}`"
    return f"`{field.name}` {'' if shown.startswith(('over ', 'under ', 'from ')) else '= '}{shown}"


def _describe(table: Table, case: Case) -> str:
    phrases = [_phrase(table, field, values) for field, values in zip(table.keys, case, strict=True)]
    return " with ".join([phrases[0], listing(phrases[1:], quote=False)] if phrases[1:] else phrases)


def _report_gap(table: Table, gap: Case, possible: Intervals, report: Report) -> None:
    message = f"no row of `{table.name}` covers {_describe(table, gap)}"
    if len(gap) > 1:
        report.error("gap", message, table.info.span, "Add a row for that case, widen one, or end with `otherwise`.")
        return
    (low, _), (_, high) = gap[0][0], gap[0][-1]
    spans = [(each, row) for row in table.rows for each in row.keys[0].values if intersection((each,), possible)]
    before = max((each for each in spans if each[0][1] <= low), key=lambda each: each[0][1], default=None)
    after = min((each for each in spans if each[0][0] >= high), key=lambda each: each[0][0], default=None)
    near = after or before
    hint, label = "Add a row for it, or end with an `otherwise` row.", ""
    type_ = without_none(table.keys[0].type)
    if near and isinstance(type_, Numeric) and low >= BOTTOM:
        (wider,) = show_values(((max(BOTTOM, min(low, near[0][0])), max(high, near[0][1])),), type_, table)
        hint = f"Did you mean `{wider}`?" if not wider.startswith(("from", "over")) or " to " not in wider else hint
        if not type_.whole and before and after:
            hint = "Fractions fall between these rows. Write every row as `up to …`, or make the type whole."
        label = "this is the first row" if after else "this is the last row"
        if before and after:
            label = f"the row before this one ends at {before[0][1][0] - 1}" if type_.whole else "the gap is just below"
    # The cut (11, 0) lies just before 11, so this gap ends at 10. Many a d10 shows its 10 as 0.
    if table.roll and high == (11, 0) and any(row.label == "0" for row in table.rows):
        hint = "If the row `0` is the die's top face, write `10`."
    chance = _chance_of(table.roll, gap[0]) if table.roll else ""
    report.error("gap", message, near[1].span if near else table.info.span, chance + hint, label)


def _chance_of(roll: Roll, values: Intervals) -> str:
    """Return a sentence on how often plain dice fall in a gap."""
    ways = Counter([0])
    for term in roll.terms:
        faces = [1] if term.die is None else faces_of(term.die)
        if term.keep or term.explode or term.reroll or term.reroll_once or term.count * len(faces) > 200:
            return ""
        for _ in range(term.count):
            sums: Counter[int] = Counter()
            for total, count in ways.items():
                sums.update({total + face * term.times: count for face in faces})
            ways = sums
        if len(ways) > 1000:
            return ""
    chance = Fraction(sum(count for total, count in ways.items() if holds(values, total)), ways.total())
    odds = f"{'one roll' if chance.numerator == 1 else f'{chance.numerator} rolls'} in {chance.denominator}"
    return f"{roll.text} gives that on {odds}. " if 0 < chance < 1 else ""


def _report_overlap(table: Table, first: Row, second: Row, case: Case, report: Report) -> None:
    message = f"two rows of `{table.name}` cover {_describe(table, case)}"
    hint = "Change one of the keys. If the earlier row should win, add `match: first`; for both, `match: all`."
    marks = [Mark(first.span, f"and so does {quoted(first.label)}")]
    report.error("overlap", message, second.span, hint, f"{quoted(second.label)} covers it", marks)


def _report_unreachable(table: Table, row: Row, possible: Case, report: Report) -> None:
    hint = "Earlier rows cover all of it. Remove it, or move it up."
    if row.otherwise:
        hint = "The other rows cover every case, so it can be removed."
    for field, key, values in zip(table.keys, row.keys, possible, strict=True):
        if not intersection(key.values, values):
            reach = listing(show_values(values, field.type, table), quote=False)
            hint = f"`{field.name}` can only be {reach}. Remove the row, or widen the type."
            if table.roll and field is table.keys[0]:
                hint = f"{table.roll.text} gives {reach}. Remove the row, change `roll`, or add `modifier: -3..3`."
    report.warn("unreachable", f"the row {quoted(row.label)} of `{table.name}` can never be chosen", row.span, hint)

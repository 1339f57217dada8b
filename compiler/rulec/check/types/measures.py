"""Reads a measure's `mixed`, and says what is wrong with an amount that has units."""

import re
from collections.abc import Mapping

from rulec.diagnostics import Fault, did_you_mean, listing, quoted
from rulec.model.types import Measure
from rulec.runtime import read_measure, unit_worth
from rulec.syntax.footnotes import split_mark
from rulec.syntax.numbers import VULGAR, Number, split_number
from rulec.syntax.yaml.nodes import Node, Seq, written

_UNIT = re.compile(rf"[^\d{VULGAR}]*")


def read_mixed(node: Node, is_all: bool | None, name: str, units: Mapping[str, Number]) -> tuple[str, ...]:
    """Return the units to print in, largest first and one for each worth. `is_all` is the node as yes or no."""
    if is_all is None and not (isinstance(node, Seq) and node.items):
        hint = f"Write `mixed: yes` for every unit, or name some: `mixed: [{', '.join(list(units)[:2])}]`."
        raise Fault("type", "`mixed` needs yes, no or a list of units", node.span, hint)
    for item in node.items if isinstance(node, Seq) else ():
        if (unit := written(item)) not in units:
            hint = did_you_mean(unit, units, f"Its units are {listing(units)}.")
            raise Fault("unknown-name", f"`{name}` has no unit {quoted(unit)}", item.span, hint)
    chosen = list(map(written, node.items)) if isinstance(node, Seq) else list(units) if is_all else []
    by_worth = {units[unit]: unit for unit in reversed(chosen)}
    return tuple(by_worth[worth] for worth in sorted(by_worth, reverse=True))


def measure_hint(text: str, measure: Measure) -> str:
    """Return the cure for the first part of an amount that cannot be read. Only a word is offered as a new unit."""
    units, seen, rest = measure.units, set[Number](), text[:400]
    known = f"`{measure.name}` has the units {listing(units)}."
    if split_mark(text)[1] and read_measure(split_mark(text)[0], units) is not None:
        return "Only a table's cell can carry a footnote mark. Leave it out."
    while number := split_number(rest):
        piece = found[0] if (found := _UNIT.match(number[1])) else ""
        unit, rest = re.sub(r"(,? and|,)$", "", piece.strip()), number[1][len(piece) :]
        if not unit:
            return f"Give each number its unit. {known}" if seen else f"Write one amount. {known}"
        if (worth := unit_worth(unit, units)) is None:
            if unit_worth(unit.rstrip("."), units):
                return f"Write {quoted(unit.rstrip('.'))} without the full stop."
            if not re.fullmatch(r"[^\W\d]+|[%°'\"′″$£€¥]", unit):
                return f"Write one amount, with nothing but numbers and units. {known}"
            return did_you_mean(unit, units, f"{known} Add {quoted(unit)} to its `units`.")
        if worth in seen:
            return f"{quoted(unit)} comes twice. Write each unit once."
        seen.add(worth)
    return f"Write one amount, with nothing but numbers and units. {known}"

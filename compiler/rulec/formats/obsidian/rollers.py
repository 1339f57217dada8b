"""Reads the Dice Roller plugin's `dice:` formulas, in cells and at the head of a lookup table."""

import re
from itertools import accumulate
from urllib.parse import unquote

from rulec.diagnostics import Report, quoted
from rulec.formats.grid.dice import dice_from
from rulec.formats.grid.keys import read_keys
from rulec.formats.obsidian.dice import formula_of, notation_of, ways_of
from rulec.formats.pack.found import InlineDice, Link
from rulec.syntax.yaml.nodes import Scalar

_ROLLER = re.compile(r"dice(?:[-+]|-mod)?: *(\S.*)")
# These flags only change how a result is shown.
_FLAGS = re.compile(
    r"\| *(?:nodice|(?:no)?(?:form|render|paren|round)|round|floor|ceil|avg|none|signed"
    r"|text\([^)]*\))(?= *(?:\||$))"
)
_TABLE_ROLL = re.compile(
    r"(?P<times>[^\[\]]*)(?:\[\[(?P<wiki>[^\]|]*)(?:\|[^\]]*)?\]\]|\[[^\]]*\]\(<?(?P<path>[^|>]*)>?\))"
    r" *(?:\|(?P<column>.+))?"
)


def block_id(note: str, name: str) -> str:
    return f"{note.rpartition('/')[2].removesuffix('.md').strip()}^{name}".casefold()


def formula_in(code: str) -> str:
    """Return what follows `dice:`, or "" if the text is no roller."""
    found = _ROLLER.fullmatch(code.strip())
    return _FLAGS.sub("", found[1]).strip() if found else ""


def roll_of(formula: str, note: str) -> Link | InlineDice | None:
    """Return the roll that a formula in the note called `note` makes, or None if a pack cannot make it."""
    found = _TABLE_ROLL.fullmatch(formula)
    if not found:
        return InlineDice(ours) if (ours := formula_of(formula)) else None
    file, caret, name = (found["wiki"] or unquote(found["path"] or "")).rpartition("^")
    count, column = found["times"].strip() or "1", (found["column"] or "").strip()
    fixed = re.fullmatch(r"([1-9][0-9]{0,2})[dD]?", count)
    times = int(fixed[1]) if fixed else notation_of(count)
    if not (caret and name and times) or column == "xy":
        return None
    return Link(block_id(file.rstrip("#") or note, name), name, times, column=column)


def with_our_dice(lines: list[list[Scalar]], report: Report) -> list[list[Scalar]]:
    """Return a lookup table with the plugin's dice replaced by dice that give its rows the same odds."""
    formula = formula_in(lines[0][0].text) if lines and lines[0] else ""
    if not formula:
        return lines
    (corner, *headings), *rows = lines
    if notation := notation_of(formula):
        return [[corner.saying(notation), *headings], *rows]
    ways = ways_of(formula)
    dice = dice_from(f"d({sum(ways.values())})" if sum(ways.values()) in (66, 666) else f"d{sum(ways.values())}")
    keys = read_keys([row[0].text for row in rows], 0)
    if not dice or not all(key or not row[0].text for key, row in zip(keys, rows, strict=True)):
        message = f"a table cannot be rolled on {quoted(formula)} as Dice Roller does it, so this one is looked up"
        report.warn(
            "import", message, corner.span, "Give it a `roll` in the new pack, or roll in a rule and look it up."
        )
        return [[corner.saying("Value"), *headings], *rows]
    message = f"Dice Roller's {quoted(formula)} has no equal among a table's dice, so this is rolled on {dice.notation}"
    report.warn("import", message, corner.span, "The rows are renumbered, and keep their odds exactly.")
    tops = dict(zip(ways, accumulate(ways.values()), strict=True))
    renumbered = [[corner.saying(dice.notation), *headings]]
    for key, row in zip(keys, rows, strict=True):
        ranges = []
        for low, high in key:
            totals = [each for each in ways if (low is None or low <= each) and (high is None or each <= high)]
            if totals:
                first, last = tops[totals[0]] - ways[totals[0]] + 1, tops[totals[-1]]
                ranges.append(f"{first}-{last}" if first < last else str(last))
        if ranges or not key:
            renumbered.append([row[0].saying(", ".join(ranges)), *row[1:]])
        else:
            message = f"{quoted(formula)} never gives {quoted(row[0].text)}, so this row is left out"
            report.warn("import", message, row[0].span, "Change its key, or the dice.")
    return renumbered

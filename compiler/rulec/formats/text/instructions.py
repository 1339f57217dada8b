"""Reads the sentences around a list: those that say what to roll, and numbered steps."""

import re
from collections.abc import Sequence

from rulec.formats.grid.dice import Dice
from rulec.formats.text.keys import Keyed

ROLL = re.compile(
    r"\broll(?: an?| one| the)? (?P<dice>(?P<count>\d{0,3})(?P<die>d[\d%]+))\b(?! times)"
    r"(?P<bonus>(?: ?[+−] ?\w+|-\d+(?![\w-])| - \d+(?= ?[:.]|$))*)",
    re.IGNORECASE,
)
_KEPT = re.compile(
    r",? (?:with (?P<edge>(?:dis)?advantage)"
    r"|(?:and )?(?P<verb>take|keep|use|drop)(?: the)? (?P<end>high|low)e(?:st|r)(?: die| roll| result)?)\s*(?:[.:)]|$)",
    re.IGNORECASE,
)
_CHANGES_ODDS = re.compile(
    r"\b(?:(?:dis)?advantage|highest|lowest|higher|lower|re-?roll\w*|explod\w+|add(?:ing)?|subtract\w*|plus|minus)\b",
    re.IGNORECASE,
)
_STEP = re.compile(
    r"(?:first|then|next|finally|choose|pick|roll|set|mark|check|decide|determine|compare|consult|repeat|add|subtract"
    r"|note|record|write|describe|ask|resolve|apply|select|assign|declare|count|look|read)\b",
    re.IGNORECASE,
)


def dice_asked_for(prose: str) -> str:
    """Return the dice that the prose tells the reader to roll, if it names only one kind."""
    dice = {_notation(found) for found in ROLL.finditer(prose)}
    return dice.pop() if len(dice) == 1 else ""


def _notation(roll: re.Match[str]) -> str:
    count, kept = int(roll["count"] or 1), _KEPT.match(roll.string, roll.end())
    if kept and not roll["bonus"]:
        if kept["edge"] and count == 1:
            return f"2{roll['die']}k{'l' if kept['edge'].lower().startswith('dis') else 'h'}1"
        if kept["verb"] and count > 1:
            drops, is_high = kept["verb"].lower() == "drop", kept["end"].lower() == "high"
            return f"{roll['dice']}k{'l' if drops == is_high else 'h'}{count - 1 if drops else 1}"
    return roll["dice"] + roll["bonus"]


def unread_change(prose: str) -> str:
    """Return a word in a sentence about the roll that may change its odds, and that the dice do not show."""
    for roll in ROLL.finditer(prose):
        rest = prose[roll.end() : roll.end() + 200].partition(".")[0]
        if _notation(roll) == roll["dice"] + roll["bonus"] and (found := _CHANGES_ODDS.search(rest)):
            return found[0]
    return ""


def are_steps(rows: Sequence[Keyed], named: Sequence[Dice]) -> bool:
    """Return whether numbered lines are mostly orders to the reader, and do not fit the dice named above them."""
    keys = [row.key.text for row in rows]
    if not named or keys != [str(at + 1) for at in range(len(rows))] or any(dice.fits(keys) for dice in named):
        return False
    return 2 * sum(bool(_STEP.match(row.text.text)) for row in rows) > len(rows)

"""Values of the `dice` type, such as `2d6+1` and `d4 × 10`."""

import re
from dataclasses import dataclass
from functools import lru_cache

from rulec.runtime.dice import Dice
from rulec.runtime.errors import RuleError
from rulec.runtime.pools import _roll_pool


@dataclass(frozen=True)
class _DiceTerm:
    """`times` the total of a pool, or just `times` where there is no `die`."""

    times: int
    count: int = 1
    die: int | str | None = None
    keep: tuple[tuple[str, int], ...] = ()
    explode: bool = False
    reroll: tuple[int, ...] = ()
    reroll_once: tuple[int, ...] = ()


def _die_named(text: str) -> int | str:
    """The die that the text after a `d` stands for."""
    special: dict[str, int | str] = {"%": 100, "f": "F", "66": "66", "666": "666"}
    return special.get(text.lower()) or int(text.strip("()"))


@lru_cache(maxsize=4096)
def _parse_dice(text: str) -> tuple[_DiceTerm, ...]:
    refusal = RuleError(f"`{text[:60]}` cannot be read as dice, such as 2d6+1 or d4 × 10")
    plain = re.sub(r" ?([-+*]) ?", r"\1", re.sub("[x×]", "*", re.sub("[−–]", "-", " ".join(text.lower().split()))))
    plain = re.sub(r"(?<=\d),(?=\d{3}(?!\d))", "", plain)
    if not 0 < len(plain) <= 1000:
        raise refusal
    scale = 1
    if group := re.fullmatch(r"(?:(\d+)\*)?\((.+?)\)(?:\*(\d+))?", plain):
        plain, scale = group[2], int(group[1] or 1) * int(group[3] or 1)
    terms = []
    for part in re.split(r"(?<=.)(?=[-+])", plain):
        term = re.fullmatch(
            r"([-+]?)(?:(\d+)\*)?(?:(\d*)d(\d+|%|f|\(\d+\))((?:[kd][hl]\d*|!|ro?\d+)*)|(\d+))(?:\*(\d+))?", part
        )
        if not term:
            raise refusal
        sign, before, count, die, suffixes, constant, after = term.groups("")
        times = scale * int(sign + (before or "1")) * int(constant or 1) * int(after or 1)
        terms.append(
            _DiceTerm(
                times,
                int(count or 1),
                _die_named(die) if die else None,
                tuple((how, int(many or 1)) for how, many in re.findall(r"([kd][hl])(\d*)", suffixes)),
                "!" in suffixes,
                tuple(map(int, re.findall(r"r(\d+)", suffixes))),
                tuple(map(int, re.findall(r"ro(\d+)", suffixes))),
            )
        )
    return tuple(terms)


def _roll_notation(dice: Dice, text: str) -> int:
    total = 0
    for term in _parse_dice(text):
        if term.die is None:
            total += term.times
        else:
            faces = _roll_pool(dice, term.count, term.die, term.keep, term.explode, term.reroll, term.reroll_once)
            total += term.times * sum(faces)
    return total

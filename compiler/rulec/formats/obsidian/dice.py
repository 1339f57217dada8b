"""Reads dice as Obsidian's Dice Roller rolls them: the number after its `r` or `!` counts tries, and is 1 if absent."""

import operator
import re
from collections import Counter
from math import gcd

from rulec.formats.grid.dice import dice_from
from rulec.immutable import immutable

_TEST = r"(?:>=|<=|=!|[=<>])\d{1,6}"
_POOL = re.compile(
    rf"(\d{{0,3}})d(\d{{1,7}}%?|%|f|)(?:(r|!!?)(i|\d{{0,3}}))?((?:{_TEST})*)(?:(k[hl]?|d[hl])(\d{{0,3}}))?(?:s[ad]?)?"
)
_COMPARISONS = {
    "=": ("==", operator.eq),
    "=!": ("!=", operator.ne),
    "<": ("<", operator.lt),
    ">": (">", operator.gt),
    "<=": ("<=", operator.le),
    ">=": (">=", operator.ge),
}
_ENDLESS = 100  # The plugin stops here, which no roll reaches in practice.
_MOST_TRIES = 6
_MOST_STEPS = 200_000


@immutable
class _Pool:
    """Dice of one kind. `tests` pick the faces that `action` applies to, or that are counted if there is no action."""

    count: int
    die: str
    action: str
    tries: int
    tests: tuple[tuple[str, int], ...]
    keep: str

    @property
    def picked(self) -> list[int]:
        faces = range(1, int(self.die) + 1)
        return [face for face in faces if any(_COMPARISONS[sign][1](face, number) for sign, number in self.tests)]

    def dice(self, count: int) -> str:
        return f"{count if count != 1 else ''}d{f'({self.die})' if self.die in ('66', '666') else self.die.rstrip('%')}"

    def notation(self) -> str:
        """Return the pool as plain dice in our notation, or "" if it needs a formula."""
        if not self.tests:
            suffix = ""
        elif self.action == "r" and self.tries in (1, _ENDLESS):
            suffix = "".join(f"{'ro' if self.tries == 1 else 'r'}{face}" for face in self.picked)
        elif self.action == "!" and self.tries == _ENDLESS and self.picked == [int(self.die)] and not self.keep:
            suffix = "!"
        else:
            return ""
        return f"{self.dice(self.count)}{suffix}{self.keep}"

    def formula(self) -> str:
        if self.notation() or self.keep or self.tries > _MOST_TRIES:
            return self.notation()
        if not self.action:
            return f"count({self._test('face')} for face in faces({self.dice(self.count)}))"
        text = self.dice(1)
        for turn in range(self.tries, 0, -1):
            face, dice = f"face_{turn}", self.dice(self.count if turn == 1 else 1)
            again = text if self.action == "r" else f"{face} + {text}"
            text = f"sum((if {self._test(face)} then {again} else {face}) for {face} in faces({dice}))"
        return text

    def _test(self, name: str) -> str:
        return " or ".join(f"{name} {_COMPARISONS[sign][0]} {number}" for sign, number in self.tests)

    def ways(self) -> Counter[int]:
        """Return the number of equally likely ways to roll each total. It is empty if they cannot be counted."""
        if self.keep or self.tries > _MOST_TRIES or not self.die.isdecimal() or int(self.die) > 100:
            return Counter()
        faces, picked = range(1, int(self.die) + 1), set(self.picked)
        one = Counter(int(face in picked) if self.tests and not self.action else face for face in faces)
        for _ in range(self.tries):
            later, one = one, Counter()
            for face in faces:
                if face in picked:
                    one.update({total + face * (self.action == "!"): ways for total, ways in later.items()})
                else:
                    one[face] += later.total()
        ways = Counter([0])
        for _ in range(self.count):
            ways = _added(ways, one)
        return ways


def _added(first: Counter[int], second: Counter[int]) -> Counter[int]:
    sums = Counter[int]()
    for total, ways in first.items() if len(first) * len(second) < _MOST_STEPS else ():
        sums.update({total + other: ways * more for other, more in second.items()})
    return sums


def _pool(word: str) -> _Pool | None:
    found = _POOL.fullmatch(word)
    if not found:
        return None
    count, die, action, times, conditions, keep, kept = found.groups("")
    die = {"": "100", "%": "100", "f": "F"}.get(die, die)
    tests = tuple((sign, int(number)) for sign, number in re.findall(r"(\D+)(\d+)", conditions))
    is_plain = die.isdecimal() and 0 < int(die) <= 1000
    if (action or tests) and not is_plain or die.endswith("%") and die not in ("66%", "666%"):
        return None
    tries = 0 if not action else _ENDLESS if times == "i" else int(times or 1) or 1
    # The plugin's `!!` throws one die before it starts to count its tries.
    tries = min(tries + (action == "!!"), _ENDLESS)
    if action and not tests:
        tests = (("=", 1 if action == "r" else int(die)),)
    keep = keep and f"{'kh' if keep == 'k' else keep}{kept or 1}"
    return _Pool(int(count or 1), die, action[:1], tries, tests, keep)


def _words(formula: str) -> list[str]:
    return [word for word in re.split(r"([-+*()])", re.sub(r"\s", "", formula.lower())) if word][:200]


def notation_of(formula: str) -> str:
    """Return the formula as plain dice in our notation, or "" if none have its odds."""
    words = [word if re.fullmatch(r"[-+*()]|\d+", word) else _spelled(word) for word in _words(formula)]
    dice = dice_from("".join(words)) if all(words) and len(formula) < 200 else None
    return dice.notation if dice else ""


def _spelled(word: str) -> str:
    pool = _pool(word)
    return pool.notation() if pool else ""


def formula_of(formula: str) -> str:
    """Return one of our formulas that has the same odds, or ""."""
    if (notation := notation_of(formula)) or len(formula) >= 200:
        return notation
    words, shape = [], ""
    for word in _words(formula):
        pool = _pool(word)
        is_sound = pool and dice_from(pool.notation() or pool.dice(pool.count))
        words.append(pool.formula() if pool and is_sound else word if re.fullmatch(r"[-+*()]|[0-9]{1,9}", word) else "")
        shape += word if word in "-+*()" else "n"
    while (simpler := re.sub(r"n[-+*]n|\(n\)", "n", shape)) != shape:
        shape = simpler
    return " ".join(words) if all(words) and shape == "n" else ""


def ways_of(formula: str) -> dict[int, int]:
    """Return the fewest equally likely ways that give each total of a sum its odds, or nothing for other formulas."""
    ways, sign = Counter([0]), 1
    for word in _words(formula) if len(formula) < 200 else ["?"]:
        if word in ("+", "-"):
            sign = -sign if word == "-" else sign
            continue
        pool = _pool(word)
        term = pool.ways() if pool and pool.count <= 20 else Counter([int(word)] if word.isdecimal() else [])
        ways, sign = _added(ways, Counter({sign * total: each for total, each in term.items()})), 1
    common = gcd(*ways.values())
    return {total: ways[total] // common for total in sorted(ways)}

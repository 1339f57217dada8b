"""Where faces come from: chance, or dice already on the table."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from itertools import repeat
from math import floor
from random import Random

from rulec.runtime.errors import RuleError
from rulec.runtime.limits import _MOST_DICE, _MOST_SIDES, _check_pool
from rulec.runtime.text import _fold_name


class Dice:
    """Random dice. One seed always gives the same faces; with `log`, `.log` lists those drawn."""

    # This is set where nothing watches the faces, so that rules may throw their dice straight from it.
    _unwatched: Callable[[], float] | None = None

    def __init__(self, seed: int | str | None = None, log: bool = False) -> None:
        self._random = Random(seed).random
        self._logging = log
        self._unwatched = self._random if type(self) is Dice and not log else None
        self.log: list[int | str] = []

    @staticmethod
    def fixed(faces: Iterable[int | str]) -> "Dice":
        """Replay faces that were rolled by hand, in order."""
        return _FixedDice(faces)

    def face(self, sides: int) -> int:
        face = 1 + floor(self._random() * sides)
        if self._logging:
            self.log.append(face)
        return face

    def fudge(self) -> int:
        face = floor(self._random() * 3) - 1
        if self._logging:
            self.log.append(face)
        return face

    def pick(self, names: Sequence[str], ceilings: Sequence[int]) -> int:
        """Return the place of one of the names. `ceilings` is the running total of their weights."""
        place = bisect_right(ceilings, floor(self._random() * ceilings[-1]))
        if self._logging:
            self.log.append(names[place])
        return place

    def faces(self, count: int, sides: int) -> list[int]:
        return [self.face(sides) for _ in range(count)]

    def total(self, count: int, sides: int) -> int:
        if not (0 <= count <= _MOST_DICE and 0 < sides <= _MOST_SIDES):
            _check_pool(count, sides)
        random = self._unwatched
        if random is None:
            return sum(self.faces(count, sides))
        total, size = count, float(sides)  # Two floats multiply quicker than a float and a whole number.
        for _ in repeat(None, count):
            total += floor(random() * size)
        return total


class _FixedDice(Dice):
    def __init__(self, faces: Iterable[int | str]) -> None:
        if isinstance(faces, str):  # It would be taken a character at a time, so that "12" was a 1 and then a 2.
            raise RuleError("fixed dice must be a list of faces, as in `Dice.fixed([3, 4])`")
        self._given = list(faces)
        self._logging = True
        self.log = []

    def _take(self, die: str) -> str:
        if len(self.log) == len(self._given):
            raise RuleError(f"the dice ran out: {len(self._given)} given, and the rules next roll {die}")
        return str(self._given[len(self.log)]).strip()

    def _misfit(self, die: str) -> RuleError:
        return RuleError(f"die {len(self.log) + 1} shows {self._given[len(self.log)]}, which does not fit {die}")

    def _numbered(self, die: str, faces: range) -> int:
        shown = self._take(die).replace("−", "-")
        try:
            face = 100 if shown == "00" and len(faces) == 100 else int(shown)
        except ValueError:
            raise self._misfit(die) from None
        if face not in faces:
            raise self._misfit(die)
        self.log.append(face)
        return face

    def face(self, sides: int) -> int:
        return self._numbered(f"a d{sides}", range(1, sides + 1))

    def fudge(self) -> int:
        return self._numbered("a dF (-1, 0 or 1)", range(-1, 2))

    def pick(self, names: Sequence[str], ceilings: Sequence[int]) -> int:
        die = f"a die with the faces {', '.join(names[:12])}{', …' if len(names) > 12 else ''}"
        wanted = _fold_name(self._take(die))
        for place, name in enumerate(names):
            if _fold_name(name) == wanted:
                if ceilings[place] == (ceilings[place - 1] if place else 0):
                    raise self._misfit(f"{die}: no {name} is left to come up")
                self.log.append(name)
                return place
        raise self._misfit(die)


_SHARED_DICE = Dice()

"""Calls a rule or table once, and collects its result or refusal and the faces drawn."""

from collections.abc import Callable, Mapping, Sequence

from rulec.execute.loader import Loaded
from rulec.immutable import immutable
from rulec.model.pack import Rule
from rulec.model.types import Value
from rulec.runtime import Dice, contained

Face = int | str


@immutable
class Outcome:
    """What a call gave. `refusal` is its error message, and `dice_at_fault` means fixed dice ran out or did not fit."""

    value: Value
    refusal: str | None
    faces: tuple[Face, ...]
    dice_at_fault: bool


class _WatchedDice(Dice):
    """Draws from `source`, and calls `drawn` with each die (such as `d6`, or "" for a named row) and its face."""

    def __init__(self, source: Dice, drawn: Callable[[str, Face], None]) -> None:
        self._source, self._drawn, self._logging = source, drawn, True
        self.log = []
        self.drawing = False

    def face(self, sides: int) -> int:
        self.drawing = True
        self._note(f"d{sides}", face := self._source.face(sides))
        return face

    def fudge(self) -> int:
        self.drawing = True
        self._note("dF", face := self._source.fudge())
        return face

    def pick(self, names: Sequence[str], ceilings: Sequence[int]) -> int:
        self.drawing = True
        self._note("", names[place := self._source.pick(names, ceilings)])
        return place

    def _note(self, die: str, face: Face) -> None:
        self.drawing = False
        self.log.append(face)
        self._drawn(die, face)


def attempt(
    loaded: Loaded,
    rule: Rule,
    given: Mapping[str, Value],
    dice: Sequence[Face] | Dice | int | None,
    drawn: Callable[[str, Face], None] = lambda die, face: None,
) -> Outcome:
    """Call a rule from `Program.subject`. `dice` is faces to replay, dice to go on with, a seed, or None."""
    make = loaded.module.Dice
    source = dice if isinstance(dice, Dice) else make.fixed(dice) if isinstance(dice, Sequence) else make(dice)
    watched = _WatchedDice(source, drawn)
    try:
        result = contained(loaded.call(rule.name, given, watched))
        value, refusal = loaded.to_value(result, rule.result_type), None
    except loaded.refusals as error:
        value, refusal = None, str(error)
    return Outcome(value, refusal, tuple(watched.log), watched.drawing)

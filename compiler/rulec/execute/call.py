"""One call of a rule or table, and all that came of it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from rulec.execute.loader import Loaded
from rulec.model.pack import Rule
from rulec.model.types import Value
from rulec.runtime.dice import Dice
from rulec.runtime.limits import contained

Face = int | str


@dataclass(frozen=True)
class Outcome:
    """`refusal` is the message if the rules refused; `dice_at_fault` if that was for dice that ran out or misfit."""

    value: Value
    refusal: str | None
    faces: tuple[Face, ...]
    dice_at_fault: bool


class _WatchedDice(Dice):
    """Passes on the faces of `source`, telling `drawn` each die (`d6`, or nothing for a named row) and face."""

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
    dice: Sequence[Face] | int | None,
    drawn: Callable[[str, Face], None] = lambda die, face: None,
) -> Outcome:
    """`rule` is from `Program.subject`. `dice` is the faces to replay, or a seed, or None for chance."""
    source = loaded.module.Dice.fixed(dice) if isinstance(dice, Sequence) else loaded.module.Dice(dice)
    watched = _WatchedDice(source, drawn)
    try:
        result = contained(loaded.call(rule.name, given, watched))
        value, refusal = loaded.to_value(result, rule.result_type), None
    except loaded.refusals as error:
        value, refusal = None, str(error)
    return Outcome(value, refusal, tuple(watched.log), watched.drawing)

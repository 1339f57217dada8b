"""The odds behind grids and charts, and the worked examples, each worked out once for a game and its house rules."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from rulec.diff.reach import Name, Uses
from rulec.model.pack import Question
from rulec.model.sheets import Worked
from rulec.model.types import Value
from rulec.odds.budget import TooLarge
from rulec.odds.questions import Asker, Odds
from rulec.sheets.view.house_rules.rules import HouseRules
from rulec.sheets.view.parts import Line
from rulec.sheets.view.worked_examples import worked_lines

# An asker remembers what it has worked out about one rule, which can take much memory.
_MOST_ASKERS = 3


@dataclass
class Known:
    """What a build has worked out so far."""

    odds: dict[Hashable, Odds] = field(default_factory=dict)
    examples: dict[Hashable, tuple[Line, ...]] = field(default_factory=dict)


class Answers:
    """Answers questions about `seen`, which is the `whole` pack or the players' view of it.

    Where no house rule touches anything that an answer depends on, the answer is the game's own. It is then kept under
    the game, for every pack that builds on that game.
    """

    def __init__(self, seen: HouseRules, whole: HouseRules, known: Known) -> None:
        self.program, self._seen, self._whole, self._known = seen.program, seen, whole, known
        self._askers: dict[str, Asker] = {}
        self._questions: dict[Hashable, tuple[Question, Hashable]] = {}
        self._touched = {name for house in (seen, whole) for _, name in house.changes}
        self._touched.update(each.name for each in whole.pack.changes if each.section != "sheets")

    def odds(self, question: Question, given: Mapping[str, Value], as_typed: bool = False) -> Odds:
        """Return the exact odds, or raise TooLarge."""
        rule = question.rule
        # A table is asked as a rule whose inputs depend on which keys are given.
        wording = (rule.name, tuple(each.name for each in rule.inputs), question.text)
        if wording not in self._questions:
            used = [self._seen.uses.name_of(rule.name), *self._seen.uses.in_formulas([question.formula])]
            self._questions[wording] = (question, self._meaning(used))
        # An asker plans each question object once, so the first with these words stands for the rest.
        question, meaning = self._questions[wording]
        key = (meaning, wording, repr(given), as_typed)
        if key in self._known.odds:
            return self._known.odds[key]
        if rule.name not in self._askers:
            if len(self._askers) == _MOST_ASKERS:
                del self._askers[next(iter(self._askers))]
            self._askers[rule.name] = Asker(self.program)
        try:
            odds = self._askers[rule.name].odds(question, given, as_typed)
        except TooLarge:
            del self._askers[rule.name]  # It was stopped part of the way through.
            raise
        # Any other outcome may be an object of this pack's own module.
        if all(type(each) in (bool, int, Fraction) for each in odds.outcomes):
            self._known.odds[key] = odds
        return odds

    def example(self, worked: Worked, is_inherited: bool) -> tuple[Line, ...]:
        """Return the lines that tell a worked example."""
        rule = worked.rule
        key = (self._meaning([self._seen.uses.name_of(rule.name)]), rule.name, repr(worked.given), repr(worked.dice))
        if key in self._known.examples:
            return self._known.examples[key]
        lines = worked_lines(self.program, rule, worked, is_inherited)
        # An inherited example is excused dice that do not fit, and its own pack must not be.
        if not is_inherited:
            self._known.examples[key] = lines
        return lines

    def _meaning(self, used: list[Name]) -> Hashable:
        """Return a key that two packs share only if they define and show these things, and all they use, alike."""
        seen, whole = self._seen, self._whole
        shown = _closure(seen.uses, used)
        if any(name in self._touched for _, name in shown | _closure(whole.uses, used)):
            return seen.pack
        withheld = {name for section, name in shown if section == "rules" and seen.pack.rules[name].is_withheld}
        return whole.before, seen is whole, frozenset(shown), frozenset(withheld)


def _closure(uses: Uses, names: Iterable[Name]) -> set[Name]:
    """Return these definitions and all that they use, however indirectly."""
    found, waiting = set[Name](), list(names)
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            waiting += uses.of(name)
    return found

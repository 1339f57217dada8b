"""The odds behind grids and charts, each worked out once for all the sheets and packs of a build."""

from collections.abc import Hashable, Mapping
from fractions import Fraction

from rulec.model.pack import Question
from rulec.model.types import Value
from rulec.odds.budget import TooLarge
from rulec.odds.questions import Asker, Odds
from rulec.sheets.view.house_rules.rules import HouseRules

# Answers by the pack that defines the rule, the question and its inputs. One such dictionary serves a whole build.
KnownOdds = dict[Hashable, Odds]


class Answers:
    """Answers questions about one pack. Where no house rule reaches a question, its answer is the base game's."""

    def __init__(self, house: HouseRules, known: KnownOdds) -> None:
        self.program, self._house, self._known = house.program, house, known
        self._askers: dict[str, Asker] = {}
        self._questions: dict[Hashable, tuple[Question, bool]] = {}

    def odds(self, question: Question, given: Mapping[str, Value], as_typed: bool = False) -> Odds:
        """Raises TooLarge."""
        rule = question.rule
        # A table is asked as a rule whose inputs depend on which keys are given.
        wording = (rule.name, tuple(each.name for each in rule.inputs), question.text)
        if wording not in self._questions:
            self._questions[wording] = (question, self._is_changed(question))
        # An asker plans each question object once, so the first with these words stands for the rest.
        question, is_changed = self._questions[wording]
        key = (self._house.pack if is_changed else self._house.before, wording, repr(given), as_typed)
        if key in self._known:
            return self._known[key]
        if rule.name not in self._askers:
            self._askers[rule.name] = Asker(self.program)
        try:
            odds = self._askers[rule.name].odds(question, given, as_typed)
        except TooLarge:
            del self._askers[rule.name]  # It was stopped part of the way through.
            raise
        # Other outcomes are objects of one pack's module, and a house rule may reword a refusal.
        if not odds.errors and all(type(each) in (bool, int, Fraction) for each in odds.outcomes):
            self._known[key] = odds
        return odds

    def _is_changed(self, question: Question) -> bool:
        uses = self._house.uses
        return bool(self._house.reached([uses.name_of(question.rule.name), *uses.in_formulas([question.formula])]))

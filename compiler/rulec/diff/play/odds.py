"""How the odds of a rule or table move, on given inputs."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from typing import Any

from rulec.check.queries import given_text, read_question
from rulec.diagnostics.wording import small
from rulec.diff.play.effects import Move, OddsEffect
from rulec.execute.allowance import Allowance
from rulec.execute.program import Program
from rulec.model.effects import Effects
from rulec.model.pack import Pack, Question
from rulec.model.spelling import show_value
from rulec.model.types import BOOL, TEXT, Choice, Field, Numeric, Record, RowOf, Type, Value, Written, without_none
from rulec.odds.budget import TooLarge
from rulec.odds.questions import Asker, Odds

# A diff asks many questions, so each gets far less work than `rulec odds` would give it.
_WORK_EACH, _WORK_IN_ALL = 4_000_000, 30_000_000
_MOST_WORDY_MOVES = 100
_NEVER = Fraction()
Values = Mapping[str, Written]


def values_of(written: Values) -> dict[str, Value]:
    return {name: each.value for name, each in written.items()}


class Side:
    """Asks one of the two packs for odds. Raises TooLarge once a question, or all of them, has had its share."""

    def __init__(self, program: Program, allowance: Allowance) -> None:
        self.program, self._allowance = program, allowance
        self._askers: dict[str, Asker] = {}
        self._questions: dict[tuple[str, frozenset[str], bool], dict[str, tuple[str, Question]]] = {}
        self._effects = Effects(program.pack)

    def has_work_left(self) -> bool:
        return self._allowance.spent < _WORK_IN_ALL

    def rolls(self, name: str, given: Values) -> bool:
        return self._effects.rolls(*self.program.subject(name, given).formulas())

    def odds(self, question: Question, given: Values, options: Values) -> Odds:
        if not self.has_work_left():
            raise TooLarge
        key = repr(values_of(options))
        if key not in self._askers:
            self._askers[key] = Asker(self.program.with_options(values_of(options)), most_work=_WORK_EACH)
        return self._askers[key].odds(question, values_of(given))

    def questions(self, name: str, given: Values, wordy: bool) -> dict[str, tuple[str, Question]]:
        """Return a label and a question for each part of the result that has odds worth telling, by its formula.

        With `wordy`, the parts are the texts and lists, whose many outcomes are told only if nothing else moves.
        """
        pack, key = self.program.pack, (name, frozenset(given), wordy)
        if key not in self._questions:
            rule = self.program.subject(name, given)
            result = rule.result
            label = result.var.label
            if label == "Result" and name in pack.rules and len(result.written) == 1:
                label = result.written[0].replace("_", " ") if result.written[0].isidentifier() else label
            self._questions[key] = {
                path: (words, read_question(pack, rule, given_text(name, path)))
                for path, words, is_wordy in _askable(result.var.type, "", label, pack, name in pack.tables)
                if is_wordy == wordy
            }
        return self._questions[key]

    def in_words(self, odds: Odds, question: Question) -> Odds:
        """Spell each outcome out, since the records and rows of two modules never equal each other."""
        program, type_ = self.program, question.formula.type
        outcomes: dict[str, Fraction] = {}
        for outcome, chance in odds.outcomes.items():
            words = show_value(program.loaded.to_value(outcome, type_), type_, program.pack)
            outcomes[words] = outcomes.get(words, _NEVER) + chance
        return replace(odds, outcomes=outcomes)


def _askable(type_: Type, path: str, label: str, pack: Pack, of_table: bool) -> Iterator[tuple[str, str, bool]]:
    fields: tuple[Field, ...] = ()
    if isinstance(type_, Record) or isinstance(type_, RowOf) and not path:
        fields = pack.fields_of(type_)
    else:
        item = without_none(type_)
        is_simple = isinstance(item, (Numeric, Choice)) or item == BOOL or type_ == TEXT and of_table
        yield path or "result", small(label), not is_simple
    for place, field in enumerate(fields):
        words = f"{label}, {small(field.label)}" if path else field.label
        yield from _askable(field.type, f"{path}.{field.name}".lstrip("."), words, pack, of_table and place == 0)


def odds_effect(
    sides: tuple[Side, Side], name: str, given: tuple[Values, Values], options: tuple[Values, Values]
) -> OddsEffect | None:
    """Return how the odds move, or None if they do not. With no dice rolled, the result has already shown it."""
    if not any(side.rolls(name, inputs) for side, inputs in zip(sides, given, strict=True)):
        return None
    return _effect(sides, name, given, options, wordy=False) or _effect(sides, name, given, options, wordy=True)


def _effect(
    sides: tuple[Side, Side], name: str, given: tuple[Values, Values], options: tuple[Values, Values], wordy: bool
) -> OddsEffect | None:
    olds, news = (side.questions(name, inputs, wordy) for side, inputs in zip(sides, given, strict=True))
    moves: list[Move] = []
    exact, too_large, refused = True, False, []
    for path in (path for path in news if path in olds):
        label, question = news[path]
        try:
            before = sides[0].odds(olds[path][1], given[0], options[0])
            after = sides[1].odds(question, given[1], options[1])
        except TooLarge:
            too_large = True
            break
        type_ = question.formula.type
        if wordy:
            before, after = sides[0].in_words(before, olds[path][1]), sides[1].in_words(after, question)
        found = list(islice(_moves(label, type_, before, after), _MOST_WORDY_MOVES if wordy else None))
        exact &= not found or before.exact and after.exact
        moves += found
        refused = [sum(odds.errors.values(), Fraction()) for odds in (before, after)]
    if refused and refused[0] != refused[1]:
        moves.insert(0, Move("chance", "a refusal", refused[0], refused[1]))
    return (
        OddsEffect(as_written({**given[1], **given[0]}, options[0]), moves, exact, too_large)
        if moves or too_large
        else None
    )


def as_written(given: Values, options: Values) -> dict[str, str]:
    return {name: each.text for name, each in given.items()} | {f"option {n}": each.text for n, each in options.items()}


def _moves(label: str, type_: Type, before: Odds, after: Odds) -> Iterator[Move]:
    type_ = without_none(type_)
    outcomes: list[Any] = list(after.outcomes | before.outcomes)
    if isinstance(type_, Numeric):
        outcomes = [None]
        if (old := _moments(before)) and (new := _moments(after)):
            unit = type_.measure.suffix if type_.measure else ""
            if old[0] != new[0]:
                yield Move("mean", label, old[0], new[0], unit, type=type_)
            elif old[1] != new[1]:
                yield Move("spread", label, old[1], new[1], unit)
    elif type_ == BOOL:
        outcomes = [True, None]
    moves = [
        Move("chance", _outcome(label, each), before.outcomes.get(each, _NEVER), after.outcomes.get(each, _NEVER))
        for each in outcomes
    ]
    yield from sorted((each for each in moves if each.old != each.new), key=lambda each: -abs(each.new - each.old))


def _outcome(label: str, value: object) -> str:
    if value is True:
        return "yes" if label == "result" else label
    text = "none" if value is None else "no" if value is False else str(value)
    return text if label in ("result", "name") else f"{label} being {text}"


def _moments(odds: Odds) -> tuple[Fraction, Fraction] | None:
    """The mean and variance, over the outcomes that are numbers."""
    numbers = {value: chance for value, chance in odds.outcomes.items() if isinstance(value, (int, Fraction))}
    if not (total := sum(numbers.values(), Fraction())):
        return None
    mean = sum((value * chance for value, chance in numbers.items()), Fraction()) / total
    return mean, sum((value**2 * chance for value, chance in numbers.items()), Fraction()) / total - mean**2

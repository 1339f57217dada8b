"""Answers one question about a rule: as a whole, field by field, or over ranges of its inputs."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, reduce
from itertools import product
from math import prod
from typing import Any

from rulec.check.input_ranges import MOST_CELLS
from rulec.diagnostics import Fault, listing
from rulec.execute.allowance import CALL_WORK, Allowance
from rulec.execute.program import Program
from rulec.immutable import immutable
from rulec.model.pack import Question, Rule
from rulec.model.types import Choice, Field, Record, Type, Value, without_none
from rulec.odds.budget import MOST_WORK, Runaway, TooLarge
from rulec.odds.caller import question_about
from rulec.odds.floors import has_floor
from rulec.odds.questions import DEPTH, Asker, Odds, Progress
from rulec.odds.statistics import Figures
from rulec.wording.results import said
from rulec.wording.unrolled import UnrolledRows

FEWEST_SAMPLES, MOST_SAMPLES = 100, 2_000_000
# Where an estimate may stand in, exact odds get this much work, which is a few seconds' worth.
QUICK_WORK = 8_000_000
# An estimate that stands in takes about this much work, judged from a few rolls. A roll also has a cost of its own.
_ESTIMATE_WORK, _TRIAL_ROLLS, _WORK_OF_A_ROLL = 4_000_000, 5, 20
_MOST_ROLLS_UNASKED = 100_000

Path = tuple[Field, ...]


@immutable
class Request:
    """A rule and its inputs. One given as a range is in `ranges`, and not in `given`. `formula` is a bare one."""

    program: Program
    rule: Rule
    given: dict[str, Value]
    ranges: dict[Field, Sequence[Value]]
    formula: str | None = None

    @property
    def title(self) -> str:
        return self.formula or self.program.pack.entries[self.rule.name].info.title


@immutable
class Method:
    """`samples` asks for an estimate. With `may_estimate`, one stands in for exact odds that are too much work."""

    depth: int = DEPTH
    samples: int | None = None
    seed: int | None = None
    may_estimate: bool = False


class Inquiry:
    """Each answer is worked out when it is first read. `progress` is told the share of the work that is done."""

    def __init__(self, request: Request, of: str | None, method: Method, progress: Progress | None = None) -> None:
        self.program, self.request, self.of = request.program, request, of
        self.depth, self.samples = method.depth, method.samples
        self.question = question_about(self.program, request.rule, of, "--of")
        self.type = self.question.formula.type
        self._method, self._progress = method, progress
        self._cells_done, self._cell_count = 0, prod(map(len, request.ranges.values()))
        self._patience = QUICK_WORK
        self._check_size()
        self._exact = Asker(self.program, self.depth, self._working, shared=bool(request.ranges))
        self._sampler = Asker(self.program, self.depth, self._rolling)
        if not request.ranges:
            self._exact.check_inputs(request.rule, request.given)

    @cached_property
    def whole(self) -> Figures:
        if not self.samples:
            try:
                return self._work_out(self.question, self.request.given)
            except TooLarge as error:
                if not self._method.may_estimate or isinstance(error, Runaway):
                    raise
        return self._estimated

    @cached_property
    def fields(self) -> dict[Path, Figures | None]:
        """Return the odds of each field of a record, nested ones included, or None for one that is too much work."""
        found = {path: self._field(path) for path in field_paths(self.type)}
        if not any(found.values()):
            raise TooLarge
        return found

    @cached_property
    def cells(self) -> dict[tuple[Value, ...], Figures]:
        """Return the odds for each combination of the ranges' values. Either all are exact or all are estimates."""
        names = [field.name for field in self.request.ranges]
        keys = product(*self.request.ranges.values())
        inputs = {key: self.request.given | dict(zip(names, key, strict=True)) for key in keys}
        if not self.samples:
            try:
                return {key: self._work_out(self.question, given) for key, given in self._counting(inputs)}
            except TooLarge as error:
                if not self._method.may_estimate or isinstance(error, Runaway):
                    raise
        every = list(inputs.values())
        rolls = self.samples or self._affordable_rolls([every[0], every[len(every) // 2], every[-1]])
        return {key: self._estimate(given, rolls) for key, given in self._counting(inputs)}

    def parts(self) -> dict[str, Figures | None]:
        """Return what is worth a chart, by its label: each field of a record, or else the whole answer."""
        if self.of is None and isinstance(self.type, Record):
            labels = {path: ": ".join(field.label for field in path) for path in self.fields}
            if len(set(labels.values())) < len(labels):
                labels = {path: f"{label} ({path[-1].name})" for path, label in labels.items()}
            return {labels[path]: figures for path, figures in self.fields.items()}
        return {self.question.text if self.of else "Result": self.whole}

    def value(self, outcome: object, type_: Type) -> Value:
        return self.program.loaded.to_value(outcome, type_)

    def words(self, outcome: object, type_: Type) -> str:
        value = self.value(outcome, type_)
        return said(self._unrolled.worded(value) if self._unrolled else value, type_, self.program.pack)

    @cached_property
    def _unrolled(self) -> UnrolledRows | None:
        table = self.program.pack.tables.get(self.request.rule.name)
        return UnrolledRows(table, self.program.pack) if table and table.live_formulas and self.of is None else None

    def _work_out(self, question: Question, given: Mapping[str, Value]) -> Figures:
        odds = self._exact.odds(question, given, as_typed=self.of is None)
        # A table over ranges shows no chance of "at least", and so needs no proof of one.
        is_floored = not self.request.ranges and has_floor(self._exact, question, given, odds)
        return Figures(odds, question.formula.type, is_floored)

    def _field(self, path: Path) -> Figures | None:
        if not self.samples:
            formula = field_formula(path)
            try:
                return self._work_out(question_about(self.program, self.request.rule, formula), self.request.given)
            except Runaway:
                raise
            except TooLarge:
                if not self._method.may_estimate:
                    return None
                self._patience //= 4  # The other fields are likely to meet the same dice.
        try:
            return self._part_of(self._estimated.odds, path)
        except TooLarge:
            return None

    @cached_property
    def _estimated(self) -> Figures:
        return self._estimate(self.request.given, self.samples or self._affordable_rolls([self.request.given]))

    def _estimate(self, given: Mapping[str, Value], rolls: int) -> Figures:
        # An estimate that nobody asked for is the same each time. Each cell has its own seed, and so its own errors.
        seed = self._method.seed if self.samples else self._method.seed or 0
        seed = None if seed is None else seed + self._cells_done
        return Figures(self._sampler.estimate(self.question, given, rolls, seed), self.type)

    def _affordable_rolls(self, trials: Sequence[Mapping[str, Value]]) -> int:
        """Return a round number of rolls for each cell that takes a few seconds in all, or raise TooLarge."""
        allowance = Allowance("rolling these estimates", _TRIAL_ROLLS * len(trials) * CALL_WORK)
        with allowance:
            for given in trials:
                self._sampler.estimate(self.question, given, _TRIAL_ROLLS, 0)
        work = (allowance.spent / _TRIAL_ROLLS / len(trials) + _WORK_OF_A_ROLL) * self._cell_count
        if work * FEWEST_SAMPLES > CALL_WORK:
            raise TooLarge
        return min(max(int(float(f"{_ESTIMATE_WORK / work:.1g}")), FEWEST_SAMPLES), _MOST_ROLLS_UNASKED)

    def _counting(
        self, inputs: Mapping[tuple[Value, ...], dict[str, Value]]
    ) -> Iterator[tuple[tuple[Value, ...], dict[str, Value]]]:
        for done, cell in enumerate(inputs.items()):
            self._cells_done = done
            yield cell

    def _part_of(self, whole: Odds, path: Path) -> Figures:
        chances: dict[Any, Fraction] = defaultdict(Fraction)
        for outcome, chance in whole.outcomes.items():
            chances[reduce(self.program.loaded.part, (field.name for field in path), outcome)] += chance
        type_ = without_none(path[-1].type)
        values = [value for value in chances if value is not None]
        if all(isinstance(value, (int, Fraction, str)) for value in values):
            values.sort(key=lambda value: type_.positions[value] if isinstance(type_, Choice) else value)
        if None in chances:
            values.insert(0, None)
        outcomes = {value: chances[value] for value in values}
        return Figures(replace(whole, outcomes=outcomes), path[-1].type)

    def _check_size(self) -> None:
        cells = self._cell_count
        if len(self.request.ranges) > 2:
            message = f"{listing(field.name for field in self.request.ranges)} are all ranges, but a table takes two"
            raise Fault("arguments", message, None, "Give the others one value each.")
        if cells > MOST_CELLS:
            message = f"this table would have {cells:,} cells, past the limit of {MOST_CELLS:,}"
            raise Fault("limit", message, None, "Narrow a range, or take longer steps, as in `10..60 by 10`.")
        if self.samples and self.samples * cells > MOST_SAMPLES:
            message = f"{cells:,} cells of {self.samples:,} rolls each would pass the limit of {MOST_SAMPLES:,} rolls"
            raise Fault("limit", message, None, f"Narrow a range, or give `--sample {MOST_SAMPLES // cells}`.")

    def _working(self, share: float) -> None:
        """Give exact odds up early if an estimate may stand in. A table goes on while it is on course to finish."""
        is_on_course = share < self._cells_done / self._cell_count
        if self._method.may_estimate and share * MOST_WORK > self._patience and not is_on_course:
            raise TooLarge
        if self._progress:
            self._progress(share)

    def _rolling(self, share: float) -> None:
        if self._progress:
            self._progress((self._cells_done + share) / self._cell_count)


def field_formula(path: Path) -> str:
    """Return the question that reads a field. It does not start with `result.`, since a field may have that name."""
    return ".".join(field.name for field in path)


def field_paths(type_: Type, above: Path = ()) -> Iterator[Path]:
    if isinstance(type_, Record):
        for field in type_.fields:
            yield from field_paths(field.type, (*above, field))
    else:
        yield above

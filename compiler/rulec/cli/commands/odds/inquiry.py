"""Answers the questions of `rulec odds`, exactly or by sampling, and shows a progress bar meanwhile."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from itertools import product
from math import prod
from time import monotonic
from typing import Any

from rich.console import Console
from rich.progress import BarColumn, Progress, TimeElapsedColumn

from rulec.check.input_ranges import MOST_CELLS
from rulec.cli.arguments import Request
from rulec.cli.commands.odds.statistics import Figures
from rulec.diagnostics import Fault, listing
from rulec.execute.program import Program
from rulec.model.pack import Question
from rulec.model.types import Choice, Field, Record, Type, Value, without_none
from rulec.odds.budget import TooLarge
from rulec.odds.caller import question_about
from rulec.odds.questions import Asker, Odds
from rulec.pipeline import start_module
from rulec.wording.results import said

MOST_SAMPLES = 2_000_000
_QUIET_SECONDS = 0.5

Path = tuple[Field, ...]


class Inquiry:
    def __init__(
        self, program: Program, request: Request, of: str | None, depth: int, samples: int | None, seed: int | None
    ) -> None:
        self.program, self.request, self.of, self.depth, self.samples = program, request, of, depth, samples
        self.question = question_about(program, request.rule, of, "--of")
        self.type = self.question.formula.type
        self._seed = seed
        console = Console(stderr=True)
        label = "Rolling" if samples else "Working out the odds (the bar is the limit on work)"
        self._bar = Progress(
            label, BarColumn(20), TimeElapsedColumn(), console=console, transient=True, disable=not console.is_terminal
        )
        self._task, self._started = self._bar.add_task("", total=1), monotonic()
        self._cells_done, self._cell_count = 0, prod(map(len, request.ranges.values()))
        self._check_size()
        start_module(program)
        self._asker = Asker(program, depth, self._advance, shared=bool(request.ranges))
        if not request.ranges:
            self._asker.check_inputs(request.rule, request.given)

    def whole(self) -> Figures:
        with self._working():
            return self._ask(self.question, self.request.given)

    def fields(self) -> dict[Path, Figures | None]:
        """Return the odds of each field of a record, nested ones included, or None for one that is too much work."""
        paths = list(field_paths(self.type))
        if self.samples:
            whole = self.whole().odds
            return {path: self._part_of(whole, path) for path in paths}
        found: dict[Path, Figures | None] = {}
        with self._working():
            for path in paths:
                formula = ".".join(["result", *(field.name for field in path)])
                try:
                    question = question_about(self.program, self.request.rule, formula)
                    found[path] = self._ask(question, self.request.given)
                except TooLarge:
                    found[path] = None
        if not any(found.values()):
            raise TooLarge
        return found

    def cells(self) -> dict[tuple[Value, ...], Figures]:
        names, found = [field.name for field in self.request.ranges], {}
        with self._working():
            for values in product(*self.request.ranges.values()):
                found[values] = self._ask(self.question, self.request.given | dict(zip(names, values, strict=True)))
                self._cells_done += 1
        return found

    def value(self, outcome: object, type_: Type) -> Value:
        return self._asker.loaded.to_value(outcome, type_)

    def words(self, outcome: object, type_: Type) -> str:
        return said(self.value(outcome, type_), type_, self.program.pack)

    def _ask(self, question: Question, given: Mapping[str, Value]) -> Figures:
        if self.samples:
            # Each cell gets its own seed, so that the cells' sampling errors are independent.
            seed = None if self._seed is None else self._seed + self._cells_done
            return Figures(self._asker.estimate(question, given, self.samples, seed), question.formula.type)
        return Figures(self._asker.odds(question, given, as_typed=self.of is None), question.formula.type)

    def _part_of(self, whole: Odds, path: Path) -> Figures:
        chances: dict[Any, Fraction] = defaultdict(Fraction)
        for outcome, chance in whole.outcomes.items():
            chances[reduce(self._asker.loaded.part, (field.name for field in path), outcome)] += chance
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

    @contextmanager
    def _working(self) -> Iterator[None]:
        try:
            yield
        finally:
            if self._bar.live.is_started:
                self._bar.stop()

    def _advance(self, share: float) -> None:
        if monotonic() - self._started > _QUIET_SECONDS:
            done = (self._cells_done + share) / self._cell_count if self.samples else share
            self._bar.update(self._task, completed=done)
            self._bar.start()


def field_paths(type_: Type, above: Path = ()) -> Iterator[Path]:
    if isinstance(type_, Record):
        for field in type_.fields:
            yield from field_paths(field.type, (*above, field))
    else:
        yield above

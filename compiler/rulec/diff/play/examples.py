"""Plays the old pack's examples on both packs, and chosen inputs where those show nothing."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from rulec.check.queries import read_example
from rulec.diagnostics import CompileError
from rulec.diff.meaning import of_value
from rulec.diff.play.effects import ExampleEffect, Move, OddsEffect, Play, ResultEffect, Shift
from rulec.diff.play.figures import figures, measured
from rulec.diff.play.odds import Side, as_written, odds_effect, values_of
from rulec.diff.play.results import outcome_shifts
from rulec.diff.play.trials import try_inputs
from rulec.diff.rows import paired_rows
from rulec.examples.verdicts import SEEDS, dice_left_over, run_example
from rulec.execute.allowance import Allowance
from rulec.execute.call import Outcome, attempt
from rulec.execute.program import Program
from rulec.model.pack import Example, OddsClaim, Row, Table, TypedExample
from rulec.model.types import Type
from rulec.odds.budget import TooLarge
from rulec.odds.questions import mean_of
from rulec.odds.tables.row_chances import chances_by_row, roll_totals

_Sides = tuple[Side, Side]


def effects_on_play(old: Program, new: Program, names: Sequence[str], allowance: Allowance) -> list[Play]:
    sides = Side(old, allowance), Side(new, allowance)
    return [_play(sides, name) for name in names if name in old.pack.entries]


def _play(sides: _Sides, name: str) -> Play:
    old, new = (side.program for side in sides)
    # An example that the old pack inherited may not fit even that.
    olds = {typed: _read(old, name, typed) for typed in old.pack.base_examples.get(name, ())}
    olds |= {each.typed: each for each in _own_examples(old, name)}
    pairs = [(before, _read(new, name, typed)) for typed, before in olds.items() if isinstance(before, Example)]
    examples = [effect for before, after in pairs if (effect := _example_effect(sides, name, before, after))]
    # The new pack's examples show which inputs its author cares about, so their odds come first.
    own = [(_read(old, name, each.typed), each) for each in _own_examples(new, name)]
    odds = list(_odds_effects(sides, name, [*own, *pairs]))
    results: list[ResultEffect] = []
    if name in new.pack.entries and not (odds or any(each.shifts for each in examples)):
        results, odds = try_inputs(sides, name)
    title = new.pack.entries.get(name, old.pack.entries[name]).info.title
    return Play(name, title, len(pairs), examples, odds, results)


def _example_effect(sides: _Sides, name: str, before: Example, after: Example | str) -> ExampleEffect | None:
    found = f"no longer fits: {after}" if isinstance(after, str) else _outcome(sides, name, before, after)
    title = before.name if "name" in before.typed.parts else ""
    shifts, misfit = ([], found) if isinstance(found, str) else (found, "")
    given = as_written(before.given, before.options)
    return ExampleEffect(title, given, list(before.dice or ()), shifts, misfit) if found else None


def _odds_effects(
    sides: _Sides, name: str, pairs: Sequence[tuple[Example | str, Example | str]]
) -> Iterator[OddsEffect]:
    asked: set[tuple[object, object]] = set()
    if all(name in side.program.pack.tables for side in sides) and (rolled := _table_odds(sides, name)):
        asked.add(((), ()))
        yield rolled
    for before, after in pairs:
        if isinstance(before, str) or isinstance(after, str) or before.error is not None:
            continue
        if (inputs := _inputs(sides[0].program, name, before)) not in asked:
            asked.add(inputs)
            if effect := odds_effect(sides, name, (before.given, after.given), (before.options, after.options)):
                yield effect


def _own_examples(program: Program, name: str) -> tuple[Example, ...]:
    entry = program.pack.entries.get(name)
    return entry.examples if entry else ()


def _read(program: Program, name: str, typed: TypedExample) -> Example | str:
    """Return an example of another pack as this one reads it, or the reason why it cannot."""
    if name not in program.pack.entries:
        return f"there is no `{name}` any more"
    try:
        return read_example(program.pack, name, typed)
    except CompileError as error:
        return next(each.message for each in error.diagnostics if each.severity == "error")


def _inputs(program: Program, name: str, example: Example) -> tuple[object, object]:
    """Return a key that is equal for the same inputs, in any order or spelling. A default counts as not given."""
    given = tuple(
        (field.name, of_value(example.given[field.name].value, field.type))
        for field in program.subject(name, example.given).inputs
        if field.name in example.given
        and not (field.default and field.default.value == example.given[field.name].value)
    )
    return given, tuple(sorted((option, repr(each.value)) for option, each in example.options.items()))


def _outcome(sides: _Sides, name: str, before: Example, after: Example) -> list[Shift] | str:
    """Return what changes, or why the example no longer fits."""
    if before.odds and after.odds:
        return _claim(sides, (before, after), (before.odds, after.odds))
    old, new = (side.program for side in sides)
    (was, old_type), (now, new_type) = _attempt(old, name, before), _attempt(new, name, after)
    if before.dice is None and (was.faces or now.faces):
        held = not run_example(old, name, before).diagnostic
        broken = held and run_example(new, name, after).diagnostic
        return "no longer holds whatever is rolled" if broken else ""
    if _dice_misfit(before, was):
        return ""
    if misfit := _dice_misfit(after, now):
        return f"its recorded dice no longer fit: {misfit}"
    return outcome_shifts((old, was, old_type), (new, now, new_type))


def _attempt(program: Program, name: str, example: Example) -> tuple[Outcome, Type]:
    rule, loaded = program.subject(name, example.given), program.with_options(values_of(example.options)).loaded
    dice = SEEDS[0] if example.dice is None else example.dice
    return attempt(loaded, rule, values_of(example.given), dice), rule.result_type


def _dice_misfit(example: Example, outcome: Outcome) -> str:
    if outcome.dice_at_fault:
        return outcome.refusal or ""
    is_short = outcome.refusal is None and len(outcome.faces) < len(example.dice or ())
    return dice_left_over(example.dice or (), len(outcome.faces)) if is_short else ""


def _claim(sides: _Sides, examples: Sequence[Example], claims: Sequence[OddsClaim]) -> list[Shift] | str:
    try:
        old, new = (
            side.odds(claim.question, example.given, example.options)
            for side, example, claim in zip(sides, examples, claims, strict=True)
        )
    except TooLarge:
        return "its odds are too large to work out here"
    if claims[0].measure == "mean" and new.errors and not old.errors:
        return f"no longer has a mean, since it may be refused: {next(iter(new.errors))}"
    move = Move(claims[0].measure, claims[0].question.text, mean_of(old), mean_of(new))
    return [Shift(measured(move), *figures(move))] if move.old != move.new else []


def _table_odds(sides: _Sides, name: str) -> OddsEffect | None:
    """Compare the odds of what the rows hold, if the table can be rolled with no inputs, and otherwise of each row."""
    old, new = (side.program.pack.tables[name] for side in sides)
    if not (old.rollable and new.rollable):
        return None
    effect = None
    if all(len(table.keys) == 1 and table.match != "all" for table in (old, new)):
        effect = odds_effect(sides, name, ({}, {}), ({}, {}))
        if effect is None or effect.moves:
            return effect
    try:
        return _row_odds(sides, old, new) or effect
    except TooLarge:
        return OddsEffect({}, [], too_large=True)


def _row_odds(sides: _Sides, old: Table, new: Table) -> OddsEffect | None:
    (olds, was_exact), (news, is_exact) = _row_chances(sides[0].program, old), _row_chances(sides[1].program, new)
    before = dict(zip(old.rows, olds, strict=True))
    # A row that now says something else is another outcome.
    pairs = {row: was for row, was in paired_rows(old, new).items() if _row_text(old, was) == _row_text(new, row)}
    found = [
        (new, row, before.pop(pairs[row]) if row in pairs else Fraction(), chance)
        for row, chance in zip(new.rows, news, strict=True)
    ]
    moves = [
        Move("chance", f"{_row_text(table, row)} ({row.label})", was, now)
        for table, row, was, now in [*found, *((old, row, chance, Fraction()) for row, chance in before.items())]
        if was is not None and now is not None and was != now
    ]
    return OddsEffect({}, moves, was_exact and is_exact) if moves else None


def _row_text(table: Table, row: Row) -> str:
    return table.cell_text(row, 0) if table.stored else "row"


def _row_chances(program: Program, table: Table) -> tuple[list[Fraction | None], bool]:
    if not table.roll:
        total = sum(table.weights)
        return [Fraction(weight, total) for weight in table.weights], True
    odds = roll_totals(program, table, table.roll)
    return list(chances_by_row(table, odds)), odds.exact

"""Tries a rule or table on inputs chosen for it, and keeps the few on which the two packs differ."""

from rulec.diff.play.effects import OddsEffect, ResultEffect
from rulec.diff.play.inputs import Given, chosen_inputs
from rulec.diff.play.odds import Side, as_written, odds_effect, values_of
from rulec.diff.play.results import outcome_shifts
from rulec.execute.call import attempt
from rulec.model.pack import Rule

_MOST_KEPT = 3
# Odds are asked for on this many sets of inputs at most, since a rare difference shows in no quick run.
_MOST_ASKED = 8
_MOST_FACES = 100_000
# A run with more dice than this is likely to be too large for odds, so other inputs are preferred.
_MANY_DICE = 100
_SEEDS = (1, 2, 3)


def try_inputs(sides: tuple[Side, Side], name: str) -> tuple[list[ResultEffect], list[OddsEffect]]:
    """Return the results that differ where no dice are rolled, and the odds that move where some are."""
    rules = _subject(sides[0], name), _subject(sides[1], name)
    results: list[ResultEffect] = []
    odds: list[OddsEffect] = []
    asked = 0
    for given, effect in _screened(sides, rules):
        if len(results) + len(odds) >= _MOST_KEPT or asked >= _MOST_ASKED:
            break
        if effect is None:
            asked += 1
            if moved := odds_effect(sides, name, given, ({}, {})):
                if all(moved.moves != each.moves for each in odds):
                    odds.append(moved)
                if moved.too_large:
                    break
        elif effect.shifts and all(effect.shifts != each.shifts for each in results):
            results.append(effect)
    return results, odds


def _subject(side: Side, name: str) -> Rule:
    """A table is rolled if it can be, and otherwise looked up."""
    return side.program.subject(name, ())


def _screened(
    sides: tuple[Side, Side], rules: tuple[Rule, Rule]
) -> list[tuple[tuple[Given, Given], ResultEffect | None]]:
    """Run each set of inputs on both packs with the same seeds, and put the most telling sets first.

    A set comes with its results if neither pack rolled a die for it.
    """
    old, new = (side.program for side in sides)
    found: list[tuple[tuple[bool, ...], tuple[Given, Given], ResultEffect | None]] = []
    faces, telling = 0, set[str]()
    for given in chosen_inputs((old.pack, new.pack), rules):
        for seed in _SEEDS:
            was = attempt(old.loaded, rules[0], values_of(given[0]), seed)
            now = attempt(new.loaded, rules[1], values_of(given[1]), seed)
            shifts = outcome_shifts((old, was, rules[0].result_type), (new, now, rules[1].result_type))
            rolled = len(was.faces) + len(now.faces)
            faces += rolled
            if shifts or not rolled:
                break
        refusals = [each.refusal is not None for each in (was, now)]
        effect = None if rolled else ResultEffect(as_written(given[0] | given[1], {}), shifts)
        found.append(((rolled > _MANY_DICE, not shifts, any(refusals)), given, effect))
        if shifts and not any(refusals) and rolled <= _MANY_DICE:
            telling.add(repr(shifts))
        if len(telling) >= _MOST_KEPT or faces > _MOST_FACES or not sides[1].has_work_left():
            break
    return [(given, effect) for _, given, effect in sorted(found, key=lambda each: each[0])]

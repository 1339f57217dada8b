"""Runs an example and judges it."""

import shlex
from collections.abc import Sequence
from itertools import islice
from pathlib import PurePath
from typing import Literal

from rulec.diagnostics import Diagnostic, listing, plural, quoted
from rulec.examples.claims import mismatch
from rulec.examples.expectations import differences, is_part_of, shown
from rulec.execute.allowance import CALL_WORK, ODDS_WORK, Allowance
from rulec.execute.call import Face, Outcome, attempt
from rulec.execute.program import Program
from rulec.immutable import immutable
from rulec.model.pack import Example, OddsClaim, Rule
from rulec.odds.budget import TooLarge
from rulec.odds.questions import Asker

# An example that lists no dice must hold under each of these.
SEEDS = range(1, 21)
_MOST_DIFFERENCES = 12
_MOST_FACES = 40


@immutable
class Verdict:
    """A failure's `diagnostic` is made of its `fault` and `advice`, and of a command that shows more."""

    entry: str
    example: Example
    status: Literal["passed", "failed"]
    diagnostic: Diagnostic | None = None
    fault: str = ""
    advice: str = ""


def run_examples(program: Program) -> list[Verdict]:
    entries = program.pack.entries
    examples = [(name, example) for name, entry in entries.items() for example in entry.examples]
    asker = Asker(program) if any(example.odds for _, example in examples) else None
    calls = Allowance("running the examples", CALL_WORK + 5000 * len(examples))
    odds = Allowance("working out the examples' odds", ODDS_WORK)
    verdicts = []
    for name, example in examples:
        with (odds if example.odds else calls).spending(example.span):
            verdicts.append(run_example(program, name, example, asker))
    return verdicts


def run_example(program: Program, entry: str, example: Example, asker: Asker | None = None) -> Verdict:
    """Run one example of the rule or table `entry`. Examples of odds share their work through `asker`."""
    variant = program.with_options({name: option.value for name, option in example.options.items()})
    if example.odds:
        asker = asker if asker and variant is program else Asker(variant)
        return _judge_odds(program, entry, example, example.odds, asker)
    rule = program.subject(entry, example.given)
    given = {name: each.value for name, each in example.given.items()}
    trials: Sequence[Sequence[Face] | int] = SEEDS if example.dice is None else [example.dice]
    for dice in trials:
        outcome = attempt(variant.loaded, rule, given, dice)
        if faults := _faults(variant, rule, example, outcome):
            command = _command_to_explain(program, entry, example, outcome, dice)
            return _failed(entry, example, "; ".join(faults), _advice(outcome, dice), f"To see each step: `{command}`")
        if not outcome.faces:
            break
    return Verdict(entry, example, "passed")


def _judge_odds(program: Program, entry: str, example: Example, claim: OddsClaim, asker: Asker) -> Verdict:
    try:
        odds = asker.odds(claim.question, {name: each.value for name, each in example.given.items()})
    except TooLarge as error:
        hint = "Give it fewer dice or repeats, or ask with `of` about a smaller part of the result."
        return _failed(entry, example, error.diagnostics[0].message, hint, code="limit")
    if (found := mismatch(claim, odds)) is None:
        return Verdict(entry, example, "passed")
    fault, advice = found
    command = _command("odds", program, entry, example, "--of", claim.question.text)
    return _failed(entry, example, fault, advice, f"To see the odds: `{command}`")


def _failed(entry: str, example: Example, fault: str, advice: str, further: str = "", code: str = "example") -> Verdict:
    name = example.name if example.name.removeprefix("example ").isdigit() else f"its example {quoted(example.name)}"
    message = f"`{entry}` fails {name}: {fault}"
    # No command can set the example's options.
    hint = f"{advice} {further}" if further and not example.options else advice
    return Verdict(entry, example, "failed", Diagnostic("error", code, message, example.span, hint), fault, advice)


def _faults(program: Program, rule: Rule, example: Example, outcome: Outcome) -> list[str]:
    refusal = outcome.refusal
    if example.expect is None:
        wanted = f'it should be refused with "{example.error}"'
        if refusal is None:
            return [f"{wanted}, but gives {shown(program, outcome.value, rule.result_type)}"]
        if not is_part_of(example.error or "", refusal):
            return [f'{wanted}, but is refused with "{refusal}"']
        faults = []
    elif refusal is not None:
        return [refusal if outcome.dice_at_fault else f'it should give a result, but is refused with "{refusal}"']
    else:
        found = differences(program, example.expect.value, outcome.value, rule.result_type)
        faults = list(islice(found, _MOST_DIFFERENCES + 1))
        if len(faults) > _MOST_DIFFERENCES:
            faults[_MOST_DIFFERENCES:] = ["and more"]
    if example.dice and not outcome.dice_at_fault and len(outcome.faces) < len(example.dice):
        faults.append(dice_left_over(example.dice, len(outcome.faces)))
    return faults


def dice_left_over(faces: Sequence[str], used: int) -> str:
    left = faces[used:]
    rolled = f"the rules roll {f'only {used:,}' if used else 'none'} of the {plural(len(faces), 'die', 'dice')} given"
    return f"{rolled}, so {listing(left, quote=False)} {'is' if len(left) == 1 else 'are'} left over"


def _advice(outcome: Outcome, dice: Sequence[Face] | int) -> str:
    advice = "Mend the rule, or the example."
    if isinstance(dice, int) and outcome.faces:
        faces = ", ".join(map(str, outcome.faces[:_MOST_FACES]))
        if len(outcome.faces) > _MOST_FACES:
            faces += ", …"
        advice = f"An example with no `dice` must hold whatever is rolled; this failed on `dice: [{faces}]`."
        advice += " List the faces that you mean."
    elif outcome.dice_at_fault or not isinstance(dice, int) and len(outcome.faces) < len(dice):
        advice = "`dice` lists every face drawn, in the order of the steps, and no more."
    return advice


def _command_to_explain(
    program: Program, entry: str, example: Example, outcome: Outcome, dice: Sequence[Face] | int
) -> str:
    words = []
    if isinstance(dice, int):
        words += ["--seed", str(dice)] if outcome.faces else []
    elif dice:
        words += ["--dice", ",".join(map(str, dice))]
    return _command("run", program, entry, example, *words, "--explain")


def _command(verb: str, program: Program, entry: str, example: Example, *flags: str) -> str:
    head = PurePath(program.pack.info.span.source.path)
    pack = head.parent if head.stem == "pack" else head
    inputs = (f"{name}={each.text}" for name, each in example.given.items())
    return shlex.join(["rulec", verb, pack.as_posix(), entry, *inputs, *flags])

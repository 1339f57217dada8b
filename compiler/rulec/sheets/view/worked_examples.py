"""A worked example: one run of the generated code, told in a few lines."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from rulec.diagnostics import Fault, plural
from rulec.execute.call import Outcome
from rulec.execute.program import Program
from rulec.execute.trace import Trace, trace
from rulec.explain.story import Drawn, Told, dice_words, told
from rulec.model.pack import Rule
from rulec.model.sheets import Worked
from rulec.sheets.view.parts import Line
from rulec.wording.results import said
from rulec.wording.values import given_words

_SEEDS = range(1, 21)
_MOST_STEPS = 6
_MOST_DICE = 24


def worked_lines(program: Program, rule: Rule, worked: Worked, is_inherited: bool) -> tuple[Line, ...]:
    run, pack = _run(program, rule, worked, is_inherited), program.pack
    lines = told(program, run)
    steps = _telling(lines[0].under if rule.name in pack.rules else lines)
    given = ", ".join(given_words(rule.inputs, worked.given, pack))
    result = said(run.outcome.value, rule.result_type, pack)
    is_said = bool(steps) and steps[-1].gave == (run.outcome.value,)
    closing = [] if is_said else [Line("Result:", result)]
    return (Line("Example:", given), *map(_line, steps), *closing)


def _run(program: Program, rule: Rule, worked: Worked, is_inherited: bool) -> Trace:
    given = {name: each.value for name, each in worked.given.items()}
    if worked.dice is not None:
        run = trace(program, rule, given, worked.dice)
        if not (misfit := _misfit(run.outcome, len(worked.dice))):
            return run
        # A house rule may roll other dice than those that its base's sheet lists.
        if not is_inherited:
            hint = "`dice` lists every face drawn, in order. Leave it out to have them rolled."
            raise Fault("example", misfit, worked.span, hint)
    for seed in _SEEDS:
        run = trace(program, rule, given, seed)
        if run.outcome.refusal is None:
            return run
    message = f"this example is refused: {run.outcome.refusal}"
    raise Fault("example", message, worked.span, "Under `given`, choose inputs that the rule allows.")


def _misfit(outcome: Outcome, listed: int) -> str:
    if outcome.refusal is not None:
        return f"this example{'’s dice do not fit' if outcome.dice_at_fault else ' is refused'}: {outcome.refusal}"
    left = listed - len(outcome.faces)
    return f"this example lists {plural(left, 'die', 'dice')} more than the rules roll" if left else ""


def _telling(lines: list[Told]) -> list[Told]:
    """Choose the few lines to print, preferring rolls and then later steps, and skipping those that gave nothing."""
    kept = [line for line in _folded(lines) if line.dice or line.gave and line.gave[0]]
    best = sorted(range(len(kept)), key=lambda at: (bool(kept[at].dice), at))[-_MOST_STEPS:]
    return [kept[at] for at in sorted(best)]


def _folded(lines: list[Told]) -> Iterator[Told]:
    """Merge each call or lookup into the step that takes its value, keeping only the dice that it rolled."""
    inner: Drawn = ()
    for line, after in zip(lines, [*lines[1:], None], strict=False):
        inner += _dice_under(line) if line.gave else ()
        if not line.is_step and after and after.is_step and _leads_to(line, after):
            continue
        text = line.text + (line.closing.text.removeprefix("Result") if line.closing else "")
        text += f" (rolled {dice_words(inner)})" if 0 < len(inner) <= _MOST_DICE else ""
        yield replace(line, text=" ".join(text.split()), dice=inner + line.dice)
        inner = ()


def _leads_to(line: Told, step: Told) -> bool:
    if not (line.gave and step.gave):
        return False
    (whole,), (part,) = line.gave, step.gave
    return whole == part or isinstance(whole, Mapping) and part in whole.values()


def _dice_under(line: Told) -> Drawn:
    return tuple(drawn for each in line.under for drawn in (*each.dice, *_dice_under(each)))


def _line(line: Told) -> Line:
    label, colon, rest = line.text.partition(": ")
    return Line(f"{label}:", rest) if colon and line.is_step else Line("", line.text)

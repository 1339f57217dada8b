"""Resolves a rule or table once, and explains how."""

from dataclasses import replace

from rulec.check.queries import given_text
from rulec.diagnostics import CompileError, Fault, Report
from rulec.editing.edits import in_sentences
from rulec.editing.outline import Place, place_of
from rulec.editing.snapshot import Snapshot
from rulec.editing.trials.form import (
    Filled,
    Input,
    Setup,
    fields_of,
    form_of,
    program_with,
    read_form,
    starting_texts,
)
from rulec.examples.verdicts import dice_left_over
from rulec.execute.allowance import CALL_WORK, Allowance
from rulec.execute.depth import start_module
from rulec.execute.program import Program
from rulec.execute.trace import Trace, trace
from rulec.explain import result_lines, tell
from rulec.explain.story import dice_words
from rulec.immutable import immutable
from rulec.syntax.yaml.nodes import Seq, written
from rulec.syntax.yaml.reader import read_yaml

_MOST_LINES, _LONGEST_LINE, _MOST_FACES = 200, 2000, 60
_DICE_HINT = "List every face in the order that it is rolled, with commas between."


@immutable
class Trial:
    """A form with the text of each field, and what came of it.

    `faults` are by the input's name, or under "" if no input is to blame. Each line of `story` comes with its depth.
    """

    title: str
    inputs: tuple[Input, ...]
    typed: dict[str, str]
    faults: dict[str, str]
    result: tuple[str, ...] = ()
    refusal: str | None = None
    story: tuple[tuple[int, str], ...] = ()
    rows: tuple[Place, ...] = ()
    rolled: str = ""  # The first of the dice in words, or nothing if none were rolled.


def try_entry(snapshot: Snapshot, setup: Setup) -> Trial | None:
    """Return None if the rule or table is gone, or cannot run because of a fault in the pack."""
    if (program := program_with(snapshot, setup.name)) is None:
        return None
    entry = program.pack.entries[setup.name]
    typed = {name: setup.typed[name] for name in fields_of(entry) if name in setup.typed}
    trial = Trial(entry.info.title, form_of(program.pack, setup.name), typed, {})
    try:
        with Allowance(f"`{setup.name}`", CALL_WORK).spending(None):
            start_module(program)
            if len(typed) < len(trial.inputs):
                trial = replace(trial, typed=starting_texts(program, setup.name) | typed)
        filled = read_form(program, setup.name, trial.typed)
        if filled.faults:
            return replace(trial, faults=filled.faults)
        traced = play(program, filled, setup)
    except CompileError as error:
        return replace(trial, faults={"": in_sentences(error.diagnostics[0])})
    outcome = traced.outcome
    result = result_lines(outcome.value, filled.rule.result_type, program.pack) if outcome.refusal is None else []
    return replace(
        trial,
        result=tuple(_shortened(result)),
        refusal=outcome.refusal,
        story=_story(tell(program, traced, filled.values), trial.title),
        rows=_rows_used(program, traced),
        rolled=_rolled(traced),
    )


def play(program: Program, filled: Filled, setup: Setup) -> Trace:
    """Raises CompileError if the dice given do not fit the rules, or the work passes its limit."""
    faces = _faces(setup.dice)
    with Allowance(f"`{setup.name}`", CALL_WORK).spending(None):
        traced = trace(program, filled.rule, filled.values, faces or setup.seed)
    outcome = traced.outcome
    if faces and outcome.refusal is not None and outcome.dice_at_fault:
        raise Fault("dice", outcome.refusal, None, _DICE_HINT)
    if outcome.refusal is None and len(outcome.faces) < len(faces):
        raise Fault("dice", dice_left_over(faces, len(outcome.faces)), None, _DICE_HINT)
    return traced


def _faces(text: str) -> list[str]:
    listed, report = text.strip().removeprefix("[").removesuffix("]"), Report()
    with report.recovering():
        node = read_yaml(given_text("dice", f"[{listed}]").source, report)
        if isinstance(node, Seq) and not report.errors:
            return [written(item) for item in node.items]
    raise Fault("dice", "these dice cannot be read", None, _DICE_HINT)


def _story(lines: list[str], title: str) -> tuple[tuple[int, str], ...]:
    """A first line that only repeats the title is left out."""
    if lines[:1] == [title]:
        lines = [line.removeprefix("  ") for line in lines[1:]]
    return tuple(((len(line) - len(line.lstrip(" "))) // 2, line.lstrip(" ")) for line in _shortened(lines))


def _shortened(lines: list[str]) -> list[str]:
    kept = [line[:_LONGEST_LINE] + "…" * (len(line) > _LONGEST_LINE) for line in lines[:_MOST_LINES]]
    return [*kept, f"… and {len(lines) - len(kept):,} more"] if len(kept) < len(lines) else kept


def _rolled(traced: Trace) -> str:
    dice = [(event.name, event.values[0]) for event in traced.events if event.kind == "die"][:_MOST_FACES]
    more = "…" if len(traced.outcome.faces) > len(dice) else ""
    return f"Rolled {dice_words(dice)}{more}" if traced.outcome.faces else ""


def _rows_used(program: Program, traced: Trace) -> tuple[Place, ...]:
    used = dict.fromkeys((event.name, event.values[0]) for event in traced.events if event.kind in ("row", "card"))
    return tuple(place_of(program.pack.tables[table].rows[index].span) for table, index in used)

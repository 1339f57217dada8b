"""Runs a pack's examples, and says how each fares."""

from collections.abc import Mapping
from dataclasses import replace

from rulec.diagnostics import CompileError, Report
from rulec.diagnostics.wording import capital
from rulec.editing.outline import Place, place_of
from rulec.editing.problems import Problem, problem_from
from rulec.editing.snapshot import Snapshot
from rulec.editing.splicing.values import inline
from rulec.editing.trials.form import Setup, fields_of, texts_of
from rulec.examples import Verdict
from rulec.immutable import immutable
from rulec.model.pack import Pack
from rulec.pipeline import try_examples
from rulec.syntax.typed_text import one_line

_LONGEST = 240


@immutable
class Judged:
    """One example. `fault` is empty if it passes. `setup` and `of` try it out, unless it has options of its own."""

    entry: str
    name: str
    claim: str
    fault: str
    place: Place
    setup: Setup | None
    of: str


@immutable
class Verdicts:
    examples: tuple[Judged, ...] = ()
    failing: tuple[Problem, ...] = ()
    stopped: str = ""  # Why the examples could not all be run.
    entries: frozenset[str] = frozenset()  # The rules and tables that are sound enough to have theirs run.


def judge_examples(snapshot: Snapshot) -> Verdicts:
    try:
        program, report = snapshot.compiled.program, Report()
    except CompileError:
        return Verdicts()
    verdicts = try_examples(program, report)
    if not verdicts and report.errors:
        return Verdicts((), tuple(map(problem_from, report.diagnostics)), f"{capital(report.diagnostics[0].message)}.")
    failing = (problem_from(replace(each.diagnostic, hint=each.advice)) for each in verdicts if each.diagnostic)
    return Verdicts(
        tuple(_judged(program.pack, each) for each in verdicts), tuple(failing), "", frozenset(program.pack.entries)
    )


def _judged(pack: Pack, verdict: Verdict) -> Judged:
    example, fields = verdict.example, fields_of(pack.entries[verdict.entry])
    parts = example.typed.parts
    given = parts.get("given")
    texts = dict.fromkeys(fields, "") | texts_of(given if isinstance(given, Mapping) else {}, fields.values())
    dice = inline(example.dice or (), in_flow=False)[1:-1]
    settings = [f"{name} {each.text}" for name, each in (*example.given.items(), *example.options.items())]
    if example.odds:
        outcome = f"{example.odds.measure} of {example.odds.question.text}: {one_line(parts[example.odds.measure])}"
    elif example.expect:
        outcome = example.expect.text[1:-1] if isinstance(parts["expect"], Mapping) else example.expect.text
    else:
        outcome = f"refused: {example.error}"
    start = ", ".join([*settings, *([f"dice {dice}"] if dice else [])])
    return Judged(
        verdict.entry,
        capital(example.name),
        " → ".join(part[:_LONGEST] + "…" * (len(part) > _LONGEST) for part in (start, outcome) if part),
        capital(verdict.fault),
        place_of(example.span),
        None if example.options else Setup(verdict.entry, texts, dice=dice),
        example.odds.question.text if example.odds else "",
    )

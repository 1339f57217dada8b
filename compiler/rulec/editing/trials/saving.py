"""Writes a trial into the pack as an example."""

from collections.abc import Mapping

from rulec.check.queries import read_example
from rulec.diagnostics import CompileError
from rulec.editing.edits import Edit, Refused, in_sentences
from rulec.editing.homes import file_for_change
from rulec.editing.outline import Item, outline_of
from rulec.editing.snapshot import Snapshot
from rulec.editing.splicing.document import Document
from rulec.editing.splicing.values import Value as Yaml
from rulec.editing.splicing.values import inline, on_one_line
from rulec.editing.trials.form import Setup, program_with, read_form
from rulec.editing.trials.playing import play
from rulec.editing.trials.spelling import as_typed
from rulec.examples import run_example
from rulec.execute.program import Program
from rulec.model.pack import TypedExample
from rulec.syntax.typed_text import TypedText

_MOST_FACES = 1000
_LONGEST_INLINE = 90
_UNWRITABLE = "This answer cannot be written as an example that passes, so nothing was saved."


def save_example(snapshot: Snapshot, setup: Setup) -> list[Edit]:
    """Add the trial, with its dice, after the examples that the rule or table has. Raises Refused."""
    if (program := program_with(snapshot, setup.name)) is None:
        raise Refused("Mend the faults in the text first.")
    entry = program.pack.entries[setup.name]
    parts = _example_of(program, setup)
    if any({key: part for key, part in each.typed.parts.items() if key != "name"} == parts for each in entry.examples):
        raise Refused("This trial is one of the examples already.")
    section = "tables" if setup.name in program.pack.tables else "rules"
    item = next(each for each in outline_of(snapshot) if (each.section, each.name) == (section, setup.name))
    path = item.place.path if item.is_own else file_for_change(snapshot, section, item.name)
    document = Document(path, snapshot.text(path))
    edits = document.insert(_route(document, item), {key: _laid_out(part) for key, part in parts.items()})
    after = snapshot.after(edits).compiled.program
    examples = after.pack.entries[setup.name].examples if setup.name in after.pack.entries else ()
    if len(examples) != len(entry.examples) + 1 or run_example(after, setup.name, examples[-1]).diagnostic:
        raise Refused(_UNWRITABLE)
    return edits


def _example_of(program: Program, setup: Setup) -> dict[str, TypedText]:
    filled = read_form(program, setup.name, setup.typed)
    if filled.faults:
        raise Refused(next(iter(filled.faults.values())))
    try:
        outcome = play(program, filled, setup).outcome
    except CompileError as error:
        raise Refused(in_sentences(error.diagnostics[0])) from None
    if len(outcome.faces) > _MOST_FACES:
        raise Refused(f"This trial rolls {len(outcome.faces):,} dice, which are too many to list in an example.")
    parts: dict[str, TypedText] = {"given": filled.written} if filled.written else {}
    if outcome.faces:
        parts["dice"] = tuple(map(str, outcome.faces))
    if outcome.refusal is not None:
        return parts | {"error": outcome.refusal}
    expect = as_typed(outcome.value, filled.rule.result_type, program.pack)
    if isinstance(expect, Mapping) and not _passes(program, setup.name, parts | {"expect": expect}):
        # Some values have no spelling, such as the text "none" in a field that may be none.
        expect = {
            key: part for key, part in expect.items() if _passes(program, setup.name, parts | {"expect": {key: part}})
        }
    return parts | {"expect": expect}


def _passes(program: Program, name: str, parts: Mapping[str, TypedText]) -> bool:
    try:
        example = read_example(program.pack, name, TypedExample(program.pack.entries[name].info.span, parts))
    except CompileError:
        return False
    return run_example(program, name, example).status == "passed"


def _route(document: Document, item: Item) -> list[str]:
    if item.is_own:
        return [item.section, item.name, "examples"]
    change = ["change", item.section, item.name]
    if document.get([*change, "replace"]):
        return [*change, "replace", "examples"]
    is_added = item.section == "rules" and document.get([*change, "add", "examples"])
    return [*change, "add", "examples"] if is_added else [*change, "examples"]


def _laid_out(typed: TypedText) -> Yaml:
    """A long mapping takes a line for each of its entries."""
    value = on_one_line(typed)
    return dict(value) if isinstance(value, Mapping) and len(inline(value, in_flow=False)) > _LONGEST_INLINE else value

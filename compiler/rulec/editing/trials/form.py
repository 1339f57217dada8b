"""The form of a rule's or table's inputs, and the reading of what is typed into it."""

from collections.abc import Iterable, Mapping
from dataclasses import field
from itertools import islice

from rulec.check.queries import given_text, input_node, read_input, rows_standing_for
from rulec.diagnostics import CompileError, Report
from rulec.diff.play.inputs import chosen_inputs
from rulec.editing.edits import in_sentences
from rulec.editing.snapshot import Snapshot
from rulec.editing.trials.spelling import as_typed, field_text
from rulec.execute.call import attempt
from rulec.execute.program import Program
from rulec.immutable import immutable
from rulec.model.pack import Pack, Rule, Table
from rulec.model.types import BOOL, TEXT, Choice, Field, ListOf, Maybe, Numeric, Record, Value, spell, without_none
from rulec.syntax.rich import stripped
from rulec.syntax.typed_text import TypedText
from rulec.syntax.yaml.nodes import typed_text
from rulec.wording.values import member_words

_MOST_STARTS_TRIED = 12


@immutable
class Setup:
    """What is tried. `typed` holds the text of the form's fields. Any faces in `dice` take the place of `seed`."""

    name: str
    typed: Mapping[str, str] = field(default_factory=dict)
    seed: int = 0
    dice: str = ""


@immutable
class Input:
    """One field. It takes one of `choices` if it has any, which are pairs of a text and its label.

    `if_empty` says what an empty field means. It is None if the field must be filled in.
    """

    name: str
    label: str
    about: str
    if_empty: str | None
    choices: tuple[tuple[str, str], ...]
    suggestions: tuple[str, ...]
    is_long: bool
    can_vary: bool


@immutable
class Filled:
    """A form that has been read. It holds only the inputs that were given, and `faults` for those that do not fit."""

    rule: Rule
    values: dict[str, Value]
    written: dict[str, TypedText]
    faults: dict[str, str]


def program_with(snapshot: Snapshot, name: str) -> Program | None:
    """Return the sound part of the pack, if the rule or table is in it."""
    try:
        program = snapshot.compiled.program
    except CompileError:
        return None
    return program if name in program.pack.entries else None


def fields_of(entry: Rule | Table) -> dict[str, Field]:
    fields = (*entry.keys, *entry.roll_inputs) if isinstance(entry, Table) else entry.inputs
    return {each.name: each for each in fields}


def form_of(pack: Pack, name: str) -> tuple[Input, ...]:
    entry = pack.entries[name]
    return tuple(_input(each, _if_empty(entry, each), pack) for each in fields_of(entry).values())


def starting_texts(program: Program, name: str) -> dict[str, str]:
    """Fill a form in from the first example that fits it, or else with ordinary values that are not refused."""
    pack, entry = program.pack, program.pack.entries[name]
    rule, empty = program.subject(name, ()), dict.fromkeys(fields_of(entry), "")
    for example in (*(each.typed for each in entry.examples), *pack.base_examples.get(name, ())):
        given = example.parts.get("given")
        if not isinstance(given, Mapping) or "error" in example.parts:
            continue
        for fields in ([each for each in rule.inputs if not each.default], rule.inputs):
            texts = empty | texts_of(given, fields)
            filled = read_form(program, name, texts)
            if not filled.faults and attempt(program.loaded, rule, filled.values, 0).refusal is None:
                return texts
    tried = [given for given, _ in islice(chosen_inputs((pack, pack), (rule, rule)), _MOST_STARTS_TRIED)]
    candidates = [{key: each.value for key, each in given.items()} for given in tried] or [{}]
    accepted = (each for each in candidates if not each or attempt(program.loaded, rule, each, 0).refusal is None)
    values = next(accepted, candidates[0])
    typed = {each.name: as_typed(values[each.name], each.type, pack) for each in rule.inputs if each.name in values}
    return empty | texts_of(typed, rule.inputs)


def texts_of(given: Mapping[str, TypedText], fields: Iterable[Field]) -> dict[str, str]:
    return {each.name: _as_offered(given[each.name], each) for each in fields if each.name in given}


def read_form(program: Program, name: str, texts: Mapping[str, str]) -> Filled:
    entry = program.pack.entries[name]
    values, written, faults = {}, {}, {}
    for key, each in fields_of(entry).items():
        text = texts.get(key, "").strip()
        if not text and _if_empty(entry, each) is not None:
            continue
        if not text and each.type != TEXT and not isinstance(each.type, (Maybe, ListOf)):
            faults[key] = f"Fill in {each.label}."
            continue
        if isinstance(without_none(each.type), ListOf) and not text.startswith("[") and text != "none":
            text = f"[{text}]"
        span, report = given_text(key, text), Report()
        try:
            value = read_input(span, each, report, program.pack)
            report.raise_errors()
            values[key], written[key] = value, typed_text(input_node(span, each, report))
        except CompileError as error:
            faults[key] = in_sentences(error.diagnostics[0])
    return Filled(program.subject(name, values), values, written, faults)


def _if_empty(entry: Rule | Table, each: Field) -> str | None:
    if isinstance(entry, Table) and entry.rollable and each is entry.keys[0]:
        return "rolled"
    return each.default.text if each.default else None


def _input(each: Field, if_empty: str | None, pack: Pack) -> Input:
    inner = without_none(each.type)
    members = inner.members if isinstance(inner, Choice) else ("yes", "no") if inner == BOOL else ()
    if members and isinstance(each.type, Maybe):
        members += ("none",)
    return Input(
        each.name,
        each.label,
        stripped(each.about) or spell(each.type),
        if_empty,
        tuple({field_text(member, inner): member_words(member) for member in members}.items()),
        tuple(rows_standing_for(pack, inner)) if isinstance(inner, Record) else (),
        is_long=isinstance(inner, (ListOf, Record)),
        can_vary=isinstance(inner, (Numeric, Choice)) or inner == BOOL,
    )


def _as_offered(typed: TypedText, each: Field) -> str:
    """A choice can be spelled in several ways, but a form offers only one of them."""
    text, inner = field_text(typed, each.type), without_none(each.type)
    if isinstance(inner, Choice) or inner == BOOL:
        with Report().recovering():
            value = read_input(given_text(each.name, text), each, Report())
            if isinstance(value, str):
                return field_text(value, inner)
            return "none" if value is None else "yes" if value else "no"
    return text

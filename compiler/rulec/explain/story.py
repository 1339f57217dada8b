"""Turns the trace of a call into indented lines that show each die, each row chosen and each step."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from rulec.execute.call import Face
from rulec.execute.program import Program
from rulec.execute.trace import MOST_EVENTS, Trace
from rulec.explain.working import Working
from rulec.model.effects import Effects
from rulec.model.expressions import Assign, Call, Const, Expr, Statement, Var, Walk, When, bare, statements_in
from rulec.model.pack import Row, Rule, Table
from rulec.model.row_values import RowValues
from rulec.model.types import Field, ListOf, Record, RowOf, Type, Value, innermost, without_none
from rulec.wording.results import given_words, labelled, result_lines, said, without_pictures
from rulec.wording.values import die_words, member_words, number_words, printed_key

Drawn = tuple[tuple[str, Face], ...]
LEFT_OUT = f"… The rest is left out: the limit is {MOST_EVENTS:,} dice, rows and steps."


@dataclass
class Told:
    """One line of the explanation. `gave` holds the value of its step, rule or row, once that is known."""

    text: str
    under: list["Told"] = field(default_factory=list)
    gave: tuple[Value] | None = None
    closing: "Told | None" = None
    is_step: bool = False
    dice: Drawn = ()  # These are the dice that this line itself reports.


@dataclass
class _Frame:
    """A rule that is running. `passes` are its walks that are under way, outermost first."""

    rule: Rule
    statements: list[Statement]
    known: dict[Var, Value]
    updated: dict[Var, Value] = field(default_factory=dict)
    branches: dict[int, int] = field(default_factory=dict)
    passes: list[Walk] = field(default_factory=list)
    rounds: dict[int, int] = field(default_factory=dict)  # The passes made so far by each walk without `for`.


def tell(program: Program, trace: Trace, given: Mapping[str, Value] | None = None) -> list[str]:
    """Return the lines of the explanation. They leave out the final result, which the caller prints."""
    left_out = [] if trace.whole else [LEFT_OUT]
    return [*_indented(told(program, trace, given), ""), *left_out]


def told(program: Program, trace: Trace, given: Mapping[str, Value] | None = None) -> list[Told]:
    """`given` holds the inputs as they were typed, which still know the names of rows that stand for records."""
    teller = _Teller(program, trace, given or {})
    for event in trace.events:
        getattr(teller, f"on_{event.kind}")(event.name, *event.values)
    teller.tell_dice()
    return teller.open[0].under


def dice_words(dice: Sequence[tuple[str, Face]]) -> str:
    phrases = []
    for die, run in groupby(dice, lambda drawn: drawn[0]):
        faces = [number_words(str(face)) for _, face in run]
        on = f" on {len(faces) if faces[1:] else 'a '}{die_words(die.removeprefix('d'))}" if die else ""
        phrases.append(", ".join(faces) + on)
    return ", then ".join(phrases)


def goes_without_saying(rule: Rule, statements: Sequence[Statement], step: Assign) -> bool:
    """Say whether the step only repeats earlier lines, or starts a walk's tally at a value that is written out."""
    if step is rule.result:
        return isinstance(step.var.type, Record) or isinstance(var := bare(step.value), Var) and var.kind == "step"
    is_carried = any(isinstance(each, Walk) and step.var in each.carried for each in statements)
    return is_carried and isinstance(bare(step.value), Const)


def row_label(table: Table, row: Row) -> str:
    if table.choice:
        return member_words(row.keys[0].text)
    return " / ".join(printed_key(key, each.type) for each, key in zip(table.keys, row.keys, strict=True))


def _is_row(typed: Value) -> bool:
    """Say whether a record, or any in a list of them, was typed as the name of a row."""
    return any(map(_is_row, typed)) if isinstance(typed, tuple) else isinstance(typed, (RowValues, str))


def _indented(lines: Sequence[Told], margin: str) -> Iterator[str]:
    for line in lines:
        yield margin + " ".join(line.text.split())
        yield from _indented([*line.under, *filter(None, [line.closing])], margin + "  ")


def _by_name(value: Value, type_: Type) -> Value:
    """Return named rows as their names alone. Their cells were told where they were rolled or drawn."""
    row = innermost(type_)
    if not (isinstance(row, RowOf) and row.choice):
        return value
    if isinstance(value, tuple):
        return tuple(_by_name(item, row) for item in value)
    return value["name"] if isinstance(value, dict) else value


class _Teller:
    def __init__(self, program: Program, trace: Trace, typed: Mapping[str, Value]) -> None:
        self.typed = typed
        self.program, self.pack, self.loaded = program, program.pack, trace.loaded
        # A column worked out from rolled text could fail, though the rules never read it.
        self.live = frozenset(name for name, table in self.pack.tables.items() if table.live_formulas)
        self.effects = Effects(self.pack)
        self.open = [Told("")]
        self.told: set[Var] = set()
        self.frames: list[_Frame] = []
        self.dice: list[tuple[str, Face]] = []

    def value(self, thing: object, type_: Type) -> Value:
        return self.loaded.to_value(thing, type_, self.live)

    def add(self, text: str, opening: bool = False) -> None:
        self.tell_dice()
        self.open[-1].under.append(line := Told(text))
        if opening:
            self.open.append(line)

    def tell_dice(self) -> None:
        if dice := tuple(self.dice):
            self.open[-1].under.append(Told(f"Rolled {self.take_dice()}", dice=dice))

    def take_dice(self) -> str:
        words, self.dice = dice_words(self.dice), []
        return words

    def on_die(self, die: str, face: Face) -> None:
        self.dice.append((die, face))

    def on_call(self, name: str, *inputs: object) -> None:
        rule = self.pack.rules[name]
        values = {each.name: self.value(thing, each.type) for each, thing in zip(rule.inputs, inputs, strict=True)}
        telling = [each for each in rule.inputs if not each.default or each.default.value != values[each.name]]
        if self.frames:
            self.add(rule.info.title + self.bracketed(telling, values), opening=True)
        else:
            self.add(rule.info.title, opening=True)
            self.open[-1].under += self.given(telling, values)
        known = dict(zip(rule.variables, values.values(), strict=True))
        self.frames.append(_Frame(rule, list(statements_in((*rule.body, rule.result))), known))

    def given(self, fields: Sequence[Field], values: dict[str, Value]) -> Iterator[Told]:
        """Yield the lines that show the inputs. Each list, record, and record within a list has its own line."""
        large = [each for each in fields if isinstance(values[each.name], (tuple, dict))]
        if small := [each for each in fields if each not in large]:
            yield Told(f"Given {labelled(small, values, self.pack)}")
        for each in large:
            value = values[each.name]
            items = result_lines(value, each.type, self.pack) if isinstance(value, tuple) else []
            typed = self.typed.get(each.name) if isinstance(innermost(each.type), Record) else None
            if isinstance(typed, tuple) and items[1:] and isinstance(listed := without_none(each.type), ListOf):
                pairs = zip(typed, items, strict=True)
                items = [given_words(row, listed.item, self.pack) if _is_row(row) else words for row, words in pairs]
            text = "" if items[1:] else given_words(typed if _is_row(typed) else value, each.type, self.pack)
            yield Told(f"{each.label}: {text}", [] if text else list(map(Told, items)))

    def bracketed(self, fields: Sequence[Field], values: dict[str, Value]) -> str:
        """Return the values in brackets, leaving out lists, which were shown where they were made or given."""
        small = [each for each in fields if not isinstance(values[each.name], tuple)]
        return f" ({labelled(small, values, self.pack)})" if small else ""

    def on_return(self, name: str, thing: object) -> None:
        self.tell_dice()
        rule, line = self.frames.pop().rule, self.open.pop()
        line.gave = (self.value(thing, rule.result_type),)
        if len(self.open) > 1 and isinstance(rule.result_type, Record):
            line.closing = Told(f"Result: {said(line.gave[0], rule.result_type, self.pack)}")

    def at(self, place: int) -> tuple[_Frame, Statement]:
        """Return the current frame and its statement at `place`, closing any loop passes that do not contain it."""
        frame = self.frames[-1]
        statement = frame.statements[place]
        while frame.passes and statement not in statements_in((*frame.passes[-1].body, *frame.passes[-1].updates)):
            frame.passes.pop()
            self.open.pop()
        if not frame.passes or statement not in frame.passes[-1].updates:
            frame.known.update(frame.updated)
            frame.updated.clear()
        return frame, statement

    def on_branch(self, name: str, place: int, branch: int) -> None:
        self.at(place)[0].branches[place] = branch

    def on_step(self, name: str, place: int, thing: object) -> None:
        frame, step = self.at(place)
        assert isinstance(step, Assign)
        value = self.value(thing, step.var.type)
        is_update = bool(frame.passes) and step in frame.passes[-1].updates
        if is_update or not self.effects.rolls(step.value):
            self.tell_dice()  # Any pending dice belong to another step or to a condition.
        if not self.is_silent(frame, step, value, is_update):
            self.tell_step(frame, step, value, frame.branches.get(place))
            self.told.update([] if is_update else [step.var])
        # The updates of one pass all read the old values.
        (frame.updated if is_update else frame.known)[step.var] = value

    def is_silent(self, frame: _Frame, step: Assign, value: Value, is_update: bool) -> bool:
        if is_update:
            return frame.known[step.var] == value
        return goes_without_saying(frame.rule, frame.statements, step)

    def tell_step(self, frame: _Frame, step: Assign, value: Value, branch: int | None) -> None:
        working, formula, reason = Working(self.program, frame.known), step.value, ""
        if type(formula) is When and branch is not None:
            condition, formula = [*formula.branches, (None, formula.args[-1])][branch]
            reason = working.of_condition(condition, True) if condition else ""
        text = said(_by_name(value, step.var.type), step.var.type, self.pack)
        dice = tuple(self.dice)
        if [face for _, face in dice] == [value] and not isinstance(value, bool) and not reason:
            self.add_step(f"{step.var.label}: rolled {self.take_dice()}", value, dice)
            return
        notes = [f"rolled {self.take_dice()}"] if self.dice else [working.of_value(formula, value)]
        notes = [note for note in (*notes, reason) if note]
        last = self.open[-1].under[-1] if self.open[-1].under else None
        if isinstance(bare(formula), Call) and last and last.gave == (value,):
            if not last.under and not last.closing and not notes:
                return  # The row's own line already shows the value.
            if not (isinstance(step.var.type, RowOf) and step.var.type.choice):
                last.closing = None  # The step's own line gives all the cells.
            if isinstance(step.var.type, Record) and self.told_in_full(formula):
                return
        if notes:
            text += f" ({', '.join(notes)})"
        self.add_step(f"{step.var.label}: {text}", value, dice)

    def add_step(self, text: str, value: Value, dice: Drawn) -> None:
        self.tell_dice()
        self.open[-1].under.append(Told(text, gave=(value,), is_step=True, dice=dice))

    def told_in_full(self, call: Expr) -> bool:
        """Return whether every field that the called rule returns already has its own line."""
        rule = self.pack.rules.get(call.target) if isinstance(call, Call) else None
        parts = [bare(part) for part in rule.result.value.args] if rule else []
        return bool(parts) and all(isinstance(part, Var) and part in self.told for part in parts)

    def on_pass(self, name: str, place: int, thing: object) -> None:
        frame, walk, item = self.reach(place, thing)
        self.add(f"{walk.item.label}: {item}", opening=True)
        frame.passes.append(walk)

    def on_stop(self, name: str, place: int, thing: object) -> None:
        frame, walk, item = self.reach(place, thing)
        assert walk.condition
        needed = Working(self.program, frame.known).of_condition(walk.condition, False)
        rounds = frame.rounds.pop(place, 1) - 1
        when = f"after {rounds} round{'s' * (rounds != 1)}" if walk.is_open else f"at {item}"
        self.add(f"{walk.label} stops {when}{needed and f' ({needed})'}")

    def reach(self, place: int, thing: object) -> tuple[_Frame, Walk, str]:
        frame, walk = self.at(place)
        assert isinstance(walk, Walk)
        if walk.is_open:
            thing = frame.rounds[place] = frame.rounds.get(place, 0) + 1
        frame.known[walk.item] = self.value(thing, walk.item.type)
        return frame, walk, said(frame.known[walk.item], walk.item.type, self.pack)

    def on_roll(self, name: str) -> None:
        self.tell_dice()

    def on_row(self, name: str, index: int, *keys: Any) -> None:
        table = self.pack.tables[name]
        label, picked = row_label(table, table.rows[index]), False
        if table.choice:
            picked = self.dice == [("", table.choice.members[index])]
            self.dice = [] if picked else self.dice
            text = f"{table.info.title}, {'rolled' if picked else 'row'} {label}"
        else:
            values = {each.name: self.value(key, each.type) for each, key in zip(table.keys, keys, strict=True)}
            text = f"{table.info.title}{self.bracketed(table.keys, values)}, row {label}"
        self.add(text, opening=True)
        if picked:
            self.open[-1].dice = (("", label),)

    def on_card(self, name: str, index: int) -> None:
        table = self.pack.tables[name]
        card = row_label(table, table.rows[index])
        self.dice.pop()
        self.add(f"{table.info.title}, drew {card}", opening=True)
        self.open[-1].dice = (("", card),)

    def on_again(self, name: str) -> None:
        self.open.pop().text += ": roll again"

    def on_fetched(self, name: str, thing: object) -> None:
        self.tell_dice()
        table, line = self.pack.tables[name], self.open.pop()
        row = self.value(thing, RowOf(name, table.choice))
        assert isinstance(row, dict)
        line.gave = (row,)
        fields = without_pictures(column.field for column in table.columns if column.field.name in row)
        is_plain = len(fields) == 1 and fields[0].name == "result"
        cells = said(row["result"], fields[0].type, self.pack) if is_plain else labelled(fields, row, self.pack)
        if line.under:
            line.closing = Told(f"Result: {cells}")
        elif cells:
            line.text += f": {cells}"

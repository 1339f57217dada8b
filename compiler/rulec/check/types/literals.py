"""Reads a written value as the type of the place where it stands."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction

from rulec.diagnostics import AlreadyReported, Fault, Span, did_you_mean, listing, plural, quoted
from rulec.model.totals import never_settles
from rulec.model.types import (
    BOOL,
    DICE,
    TEXT,
    UNKNOWN,
    Choice,
    Field,
    ListOf,
    Maybe,
    Numeric,
    Record,
    Type,
    Value,
    Written,
    describe,
    show_amount,
)
from rulec.runtime import DiceTerm, RuleError, check_pool, parse_dice
from rulec.syntax.formula.other_rollers import other_roller_hint
from rulec.syntax.numbers import Number, exact, split_number, too_long
from rulec.syntax.typed_text import DASHES
from rulec.syntax.yaml.nodes import Map, Node, Scalar, Seq, is_blank, written
from rulec.syntax.yaml.traps import in_quotes

# This reads a record that is written as one value, which may be the name of a row.
RowReading = Callable[[Scalar, Record], Value]
_FLAGS = {"yes": True, "true": True, "no": False, "false": False}


def says_none(node: Node) -> bool:
    return isinstance(node, Scalar) and (node.text.strip().lower() in ("", "none", "~") or node.text.strip() in DASHES)


def flag_from(text: str) -> bool | None:
    return _FLAGS.get(text.strip().lower())


def read_flag(owner: Map, name: str) -> bool:
    node = owner.get(name)
    return node is not None and bool(read_value(node, BOOL, name))


def read_written(node: Node, type_: Type, name: str, rows: RowReading | None = None) -> Written:
    return Written(read_value(node, type_, name, rows), written(node))


def read_value(node: Node, type_: Type, name: str, rows: RowReading | None = None) -> Value:
    if type_ is TEXT and isinstance(node, Scalar):
        return node.text.strip()
    if isinstance(type_, Numeric) and isinstance(node, Scalar):
        text = node.text
        value = int(text) if len(text) < 20 and text.isascii() and text.isdigit() else _read_amount(node, type_, name)
        if type_.low is not None and value < type_.low or type_.high is not None and value > type_.high:
            raise out_of_bounds(node.span, value, type_, name)
        return value
    if isinstance(type_, Maybe):
        dash_is_member = isinstance(type_.item, Choice) and isinstance(node, Scalar) and type_.item.find(node.text)
        return None if says_none(node) and not dash_is_member else read_value(node, type_.item, name, rows)
    if type_ is UNKNOWN:
        raise AlreadyReported
    if isinstance(type_, ListOf):
        return tuple(read_value(item, type_.item, name, rows) for item in read_items(node, name))
    if isinstance(type_, Record):
        if rows and isinstance(node, Scalar) and not is_blank(node):
            return rows(node, type_)
        return read_record(node, type_, rows)
    if not isinstance(node, Scalar):
        raise _not_single(node, type_, name)
    text = node.text.strip()
    if isinstance(type_, Choice):
        if (member := type_.find(text)) is not None:
            return member
        raise _misfit(node, type_, name, did_you_mean(text, type_.members), "unknown-name")
    if type_ is DICE:
        read_dice(node, name)
        return text
    if type_ is BOOL and (flag := flag_from(text)) is not None:
        return flag
    raise _misfit(node, type_, name, "Write `yes` or `no`." if type_ is BOOL else "Work this out with a formula.")


def read_record(node: Node, record: Record, rows: RowReading | None) -> Value:
    nodes = match_fields(node, record.fields, f"`{record.name}`", "field")
    return {field.name: read_field_value(part, field, rows) for field, part in zip(record.fields, nodes, strict=True)}


def read_field_value(node: Node | None, field: Field, rows: RowReading | None = None) -> Value:
    """A value left out, or left empty, is the field's default."""
    if node is None or field.default and is_blank(node) and not isinstance(field.type, Maybe):
        return field.default.value if field.default else None
    return read_value(node, field.type, field.name, rows)


def read_items(node: Node, name: str) -> list[Node]:
    if isinstance(node, Seq):
        return node.items
    cure = "[]" if says_none(node) else f"[{written(node)}]"
    raise Fault("type", f"`{name}` needs a list", node.span, f"Put it in square brackets: {quoted(cure)}.")


def match_fields(node: Node, fields: Sequence[Field], owner: str, noun: str) -> list[Node | None]:
    """Return the node for each field, from a mapping or a list.

    Only a field that has a default, or may be none, can be left out.
    """
    found: list[Node | None]
    if isinstance(node, Map):
        names = [field.name for field in fields]
        for key, _ in node:
            if key.text not in names:
                hint = did_you_mean(key.text, names, f"It has {listing(names)}. Text with a colon goes in quotes.")
                raise Fault("unknown-name", f"{owner} has no {noun} {quoted(key.text)}", key.span, hint)
        found = [node.get(name) for name in names]
    else:
        found = list(node.items) if isinstance(node, Seq) else [] if is_blank(node) else [node]
        if len(found) == len(fields):
            return found
        if len(found) > len(fields):
            message = f"this has {plural(len(found), 'value')}, but {owner} has {plural(len(fields), noun)}"
            hint = f"The {noun}s are {listing(field.name for field in fields)}. {_too_many_hint(found, fields)}"
            raise Fault("shape", message, (found[len(fields)] or node).span, hint if fields else "Remove it.")
        found += [None] * (len(fields) - len(found))
    absent = [field for field, part in zip(fields, found, strict=True) if part is None and not field.default]
    if missing := [field.name for field in absent if not (isinstance(node, Map) and isinstance(field.type, Maybe))]:
        hint = f"Give every {noun}: `[{', '.join(field.name for field in fields)}]`, with commas between."
        if isinstance(node, Scalar) and "," in node.text:
            hint = f"Put the {noun}s in square brackets: {quoted(f'[{node.text}]')}."
        raise Fault("shape", f"this has no value for the {noun} {listing(missing)}", node.span, hint)
    return found


def _too_many_hint(found: Sequence[Node | None], fields: Sequence[Field]) -> str:
    texts = [place for place, field in enumerate(fields) if field.type == TEXT]
    if len(texts) != 1:
        return "Put text that holds a comma in quotes."
    pieces = found[texts[0] : texts[0] + 1 + len(found) - len(fields)]
    whole = ", ".join(written(piece) for piece in pieces if piece)
    return f"If {quoted(whole)} is one piece of text, put it in quotes: `{in_quotes(whole)}`."


def amount_from(text: str, type_: Numeric) -> Number | None:
    """Read a number, which may have a unit, and convert it to the unit that is worth 1."""
    number = split_number(text)
    if number is None:
        return None
    value, unit = number
    if not unit:
        return value
    units = type_.measure.units if type_.measure else {}
    alike = {worth for name, worth in units.items() if name.casefold() == unit.casefold()}
    worth = units.get(unit, alike.pop() if len(alike) == 1 else None)
    return None if worth is None else exact(Fraction(value * worth))


def _read_amount(node: Scalar, type_: Numeric, name: str) -> Number:
    text = node.text.strip()
    value = amount_from(text, type_)
    if value is None:
        if too_long(text):
            raise Fault("limit", "this number has more than 1,000 digits", node.span, "Use a smaller one.")
        raise _misfit(node, type_, name, amount_hint(text, type_))
    if type_.whole and re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", text):
        raise _misfit(node, type_, name, f"If the point marks thousands, write `{text.replace('.', '')}`.")
    if type_.whole and not isinstance(value, int):
        cure = "leave out `whole: yes`" if type_.measure else f"give `{name}` the type `number`"
        raise _misfit(node, type_, name, f"Round it, or {cure}.")
    return value


def amount_hint(text: str, type_: Numeric) -> str:
    number = split_number(text)
    if re.match(r"[-+]?\d+,\d", text):
        return f"Write decimals with a point: {quoted(text.replace(',', '.', 1))}. Put a space after a comma in a list."
    if re.match(r"\d*[dD]\d", text):
        return "For dice, give it the type `dice`."
    if number and type_.measure:
        known = type_.measure.units
        add = f"`{type_.measure.name}` has the units {listing(known)}. Add {quoted(number[1])} to its `units`."
        return did_you_mean(number[1], known, add)
    if number:
        return f"Leave out {quoted(number[1])}, or declare a measure with that unit under `types`."
    return "Write a number in digits, such as `3`. For words, change the type to `text`."


def read_dice(node: Scalar, name: str) -> tuple[DiceTerm, ...]:
    text = node.text.strip()
    try:
        terms = parse_dice(text)
    except RuleError:
        raise _misfit(node, DICE, name, dice_hint(text) or "Write dice such as `d20`, `2d6+1` or `d4 × 10`.") from None
    for term in terms:
        if term.die is not None:
            check_dice(term.count, term.die, term.explode, term.reroll, node.span)
    return terms


def check_dice(count: int, die: int | str, explode: bool, reroll: Sequence[int], span: Span) -> None:
    try:
        check_pool(count, die if isinstance(die, int) else 6)
    except RuleError as refusal:
        code = "value" if count < 0 or isinstance(die, int) and die < 1 else "limit"
        raise Fault(code, str(refusal), span, "Check the number of dice and of sides.") from None
    if never_settles(die, explode, reroll):
        message = "this die would roll for ever, past any limit: every face explodes or is rerolled"
        raise Fault("limit", message, span, "Leave at least one face that stands.")


def dice_hint(text: str) -> str:
    if pool := re.fullmatch(r"(\d+[dD]\d+!?) *([<>]=?|==) *(\d+)", text):
        return f"Count dice in a formula: `count(face {pool[2]} {pool[3]} for face in faces({pool[1]}))`."
    if typo := re.fullmatch(r"[ilI]([dD]\d+.*)", text):
        return f"Did you mean `1{typo[1]}`, with the digit 1?"
    if hint := other_roller_hint(text):
        return f"{hint} That goes in a rule, since it is more than dice." if "face" in hint else hint
    spaced = re.fullmatch(r"(\d*) *[dDwWkK] *(\d+)", text)
    return f"Did you mean `{spaced[1]}d{spaced[2]}`?" if spaced and f"{spaced[1]}d{spaced[2]}" != text else ""


def out_of_bounds(span: Span, value: Number, type_: Numeric, name: str) -> Fault:
    word, bound = ("least", type_.low) if type_.low is not None and value < type_.low else ("most", type_.high)
    assert bound is not None
    message = f"`{name}` must be at {word} {show_amount(bound, type_)}, not {show_amount(value, type_)}"
    return Fault("value", message, span, f"Change the value, or widen the bounds of `{name}`.")


def _misfit(node: Scalar, type_: Type, name: str, hint: str, code: str = "type") -> Fault:
    if says_none(node):
        code, hint = "type", f"Give a value, or add `or none` to the type of `{name}`."
    found = "is empty" if is_blank(node) else f"says {quoted(node.text)}"
    return Fault(code, f"`{name}` needs {describe(type_)}, but this {found}", node.span, hint)


def _not_single(node: Node, type_: Type, name: str) -> Fault:
    typed = node.source.text[node.start : node.end].strip()
    hint = f"Put it in quotes: `{in_quotes(typed)}`" if type_ is TEXT and "\n" not in typed else "Give one value."
    found = "a list" if isinstance(node, Seq) else "`name: value`"
    return Fault("type", f"`{name}` needs {describe(type_)}, but YAML reads this as {found}", node.span, hint)

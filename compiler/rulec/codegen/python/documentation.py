"""The docstrings and comments that carry a designer's words into the module."""

from collections.abc import Iterable

from rulec.codegen.python.names import attribute
from rulec.codegen.python.source import comment, docstring
from rulec.diagnostics import listing
from rulec.diagnostics.wording import capital
from rulec.model.expressions import Assign
from rulec.model.pack import Info, Pack
from rulec.model.types import BOOL, DICE, Choice, Field, ListOf, Maybe, Numeric, Record, RowOf, Type, in_words
from rulec.runtime import show_number


def documentation(pack: Pack, info: Info, inputs: Iterable[Field] = ()) -> list[str]:
    described = [f"{attribute(field.name)}: {_meaning(pack, field)}" for field in inputs]
    arguments = "\n".join(["Args:", *described]) if described else ""
    source = f"Source: {info.source}" if info.source else ""
    return docstring(_sentence(info.title), info.about, *info.notes, source, listed=arguments)


def echo(step: Assign, name: str = "") -> list[str]:
    """Return the step as the designer wrote it, in comments."""
    name = name or step.var.name
    about = [comment(step.about)] if step.about else []
    if len(step.written) < 2:
        return [*about, *(comment(f"{name} = {line}") for line in step.written)]
    return [*about, comment(f"{name} ="), *(f"#  {comment(line)[1:]}" for line in step.written)]


def _meaning(pack: Pack, field: Field) -> str:
    """Say what an input is called in print, what it or its type is about, and what may be passed for it."""
    types = (pack.types[name].info.about for name in field.declared if name in pack.types)
    about = field.about or next(filter(None, types), "")
    label = field.label if field.label != in_words(field.name) else ""
    return " ".join(_sentence(part) for part in (label, about, capital(_accepted(pack, field.type))) if part)


def _sentence(text: str) -> str:
    text = " ".join(text.split())
    return text if text.endswith((".", "?", "!")) else f"{text}."


def _accepted(pack: Pack, type_: Type) -> str:
    match type_:
        case Numeric():
            return _number(type_)
        case Choice(table=True, name=name) | RowOf(table=name):
            return f"a row of {pack.tables[name].info.title}" + (", by name" if isinstance(type_, Choice) else "")
        case Choice() if type_.tables:
            return f"a row of {' or '.join(pack.tables[name].info.title for name in type_.table_names)}, by name"
        case Choice():
            return listing((f'"{member}"' for member in type_.members), "or", quote=False)
        case Record():
            return f"a record of {listing((field.name for field in type_.fields), quote=False)}"
        case ListOf():
            return f"a sequence, each item {_accepted(pack, type_.item)}"
        case Maybe():
            return f"{_accepted(pack, type_.item)}; or None"
    return "True or False" if type_ == BOOL else 'dice, such as "2d6+1"' if type_ == DICE else "any text"


def _number(type_: Numeric) -> str:
    words = "a whole number" if type_.whole else "a number"
    if type_.measure:
        words += f", in {type_.measure.suffix.strip()}"
    if type_.low is not None and type_.high is not None:
        return f"{words}, from {show_number(type_.low)} to {show_number(type_.high)}"
    if type_.low is not None:
        return f"{words}, at least {show_number(type_.low)}"
    return words if type_.high is None else f"{words}, at most {show_number(type_.high)}"

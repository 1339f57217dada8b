"""The comments that carry a designer's words into the module."""

from collections.abc import Iterable

from rulec.codegen.js.source import comment, docstring
from rulec.codegen.meanings import Terms, meaning, sentence
from rulec.model.expressions import Assign
from rulec.model.pack import Info, Pack
from rulec.model.types import Field

TERMS = Terms("an array", "null", "`true` or `false`")


def documentation(pack: Pack, info: Info, inputs: Iterable[Field] = ()) -> list[str]:
    tags = [f"@param inputs.{field.name} {meaning(pack, field, TERMS)}" for field in inputs]
    source = f"Source: {info.source}" if info.source else ""
    return docstring(sentence(info.title), info.about, *info.notes, source, tags=tags)


def echo(step: Assign, name: str = "") -> list[str]:
    """Return the step as the designer wrote it, in comments."""
    name = name or step.var.name
    about = [comment(step.about)] if step.about else []
    if len(step.written) < 2:
        return [*about, *(comment(f"{name} = {line}") for line in step.written)]
    return [*about, comment(f"{name} ="), *(f"//  {comment(line)[2:]}" for line in step.written)]

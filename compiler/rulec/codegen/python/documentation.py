"""The docstrings and comments that carry a designer's words into the module."""

from collections.abc import Iterable

from rulec.codegen.meanings import Terms, meaning, sentence
from rulec.codegen.python.names import attribute
from rulec.codegen.python.source import comment, docstring
from rulec.model.expressions import Assign
from rulec.model.pack import Info, Pack
from rulec.model.types import Field

_TERMS = Terms("a sequence", "None", "True or False")


def documentation(pack: Pack, info: Info, inputs: Iterable[Field] = ()) -> list[str]:
    described = [f"{attribute(field.name)}: {meaning(pack, field, _TERMS)}" for field in inputs]
    arguments = "\n".join(["Args:", *described]) if described else ""
    source = f"Source: {info.source}" if info.source else ""
    return docstring(sentence(info.title), info.about, *info.notes, source, listed=arguments)


def echo(step: Assign, name: str = "") -> list[str]:
    """Return the step as the designer wrote it, in comments."""
    name = name or step.var.name
    about = [comment(step.about)] if step.about else []
    if len(step.written) < 2:
        return [*about, *(comment(f"{name} = {line}") for line in step.written)]
    return [*about, comment(f"{name} ="), *(f"#  {comment(line)[1:]}" for line in step.written)]

"""Fills in the Jinja templates of the JavaScript back end."""

from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING

from rulec.codegen.js.source import INDENT

if TYPE_CHECKING:
    from jinja2 import Template


@cache
def _template(name: str) -> "Template":
    from jinja2 import Environment, PackageLoader, StrictUndefined

    loader = PackageLoader("rulec.codegen.js")
    environment = Environment(
        loader=loader, undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True, optimized=False
    )
    return environment.get_template(name, globals={"lines": _lines})


def _lines(lines: Iterable[str], depth: int = 0) -> str:
    indent = INDENT * depth
    return "".join([f"{indent}{line}\n" if line else "\n" for line in lines])


def render(template: str, **values: object) -> str:
    return _template(template).render(values)

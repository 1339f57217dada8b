"""Fills in a pack's own template. It is given a copy of the sheet from which all but the printed words are gone."""

import re
from collections.abc import Callable, Iterator, Mapping
from copy import copy
from dataclasses import fields, is_dataclass, replace
from traceback import walk_tb
from typing import Any

from jinja2 import ChoiceLoader, DictLoader, Environment, TemplateNotFound, TemplateSyntaxError, Undefined
from jinja2.exceptions import SecurityError
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment
from markupsafe import Markup

from rulec.diagnostics import Span, did_you_mean
from rulec.immutable import immutable
from rulec.sheets.linked_text import LinkedText
from rulec.sheets.pdf.confinement import HINT

MOST_CHARACTERS = 20_000_000
_MOST_POWER_BITS = 10_000
_OWN = "<template>"
_PRIVATE = ("span", "places", "font_files", "pack")
_LINE_MARK = re.compile("\0(\\d+)\0")
# Each would print a pack's text with the wrong quoting, or differently at each build.
_DROPPED_FILTERS = ("e", "escape", "forceescape", "tojson", "urlize", "xmlattr", "random", "pprint")


@immutable
class Filled:
    """`lines` holds the template's line for each line of Typst."""

    text: str
    lines: tuple[int, ...] = ()


@immutable
class Failed:
    message: str
    line: int = 1
    hint: str = HINT


def plain(value: Any) -> Any:
    """Return a copy without spans, which hold whole source files and so their secrets."""
    if isinstance(value, Span):
        return None
    if is_dataclass(value) and not isinstance(value, type):
        names = [each.name for each in fields(value) if each.init]
        return replace(value, **{name: () if name in _PRIVATE else plain(getattr(value, name)) for name in names})
    if isinstance(value, dict):
        return {key: plain(each) for key, each in value.items()}
    if isinstance(value, LinkedText):
        page = copy(value)
        vars(page).update(plain(vars(value)))
        return page
    return tuple(map(plain, value)) if isinstance(value, (tuple, list)) else value


def fill(
    text: str, suffix: str, values: Mapping[str, object], built_in: Callable[[str], Environment]
) -> Filled | Failed:
    try:
        filled = _render(_Sandbox(built_in(suffix), text), values)
        if suffix != "typ":
            return Filled(filled)
        marking = _Sandbox(built_in(suffix), text)
        marking.add_extension(_LineMarks)
        marks = map(_LINE_MARK.search, _render(marking, values).split("\n"))
        return Filled(filled, tuple(int(found[1]) if found else 0 for found in marks))
    except Exception as error:  # noqa: BLE001 - A template can provoke any of Python's errors.
        lines = [line for frame, line in walk_tb(error.__traceback__) if frame.f_code.co_filename == _OWN]
        line = error.lineno if isinstance(error, TemplateSyntaxError) else lines[-1] if lines else 1
        if isinstance(error, TemplateNotFound):
            known = [name for name in built_in(suffix).list_templates() if name.endswith(f".{suffix}.j2")]
            return Failed(f"there is no built-in template `{str(error)[:100]}`", line, did_you_mean(str(error), known))
        return Failed(_explained(error), line)


def _render(sandbox: "_Sandbox", values: Mapping[str, object]) -> str:
    chunks, size = [], 0
    stream: Any = sandbox.get_template(_OWN).generate(values)
    for chunk in stream:
        chunks.append(chunk)
        if (size := size + len(chunk)) > MOST_CHARACTERS:
            # Thrown inside, so that the error has the template's line.
            stream.throw(OverflowError(f"it writes more than the limit of {MOST_CHARACTERS:,} characters"))
    return "".join(chunks).encode().decode()  # Half a surrogate pair fails here, and not on writing.


def _explained(error: Exception) -> str:
    match error:
        case TimeoutError():
            return "this template takes too long by the clock, and was stopped here"
        case RecursionError():
            return "this template calls itself without end"
        case MemoryError():
            return "this template needs too much memory"
        case SecurityError():
            return f"a template may not do this: {str(error)[:300]}"
    return f"this template cannot be filled in: {str(error)[:300]}"


class _Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset({"**", "*"})

    def __init__(self, like: Environment, text: str) -> None:
        assert like.loader and like.finalize
        quote = like.finalize
        super().__init__(
            loader=ChoiceLoader([DictLoader({_OWN: text}), like.loader]),
            undefined=like.undefined,
            # This marks what a macro or `super()` gives as already quoted.
            autoescape=True,
            finalize=lambda value: value if isinstance(value, Markup) else Markup(quote(value)),
            comment_start_string=like.comment_start_string,
            trim_blocks=like.trim_blocks,
            lstrip_blocks=like.lstrip_blocks,
            keep_trailing_newline=like.keep_trailing_newline,
        )
        self.filters = {name: each for name, each in like.filters.items() if name not in _DROPPED_FILTERS}
        self.tests.update(like.tests)
        self.globals.update({name: each for name, each in like.globals.items() if name not in self.globals})
        del self.globals["lipsum"]

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        return attr not in _PRIVATE and super().is_safe_attribute(obj, attr, value)

    def unsafe_undefined(self, obj: Any, attribute: str) -> Undefined:
        raise SecurityError(f"`{attribute}` is out of its reach")

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        """Refuse a huge product or power in advance, since Python cannot be interrupted in the middle of one."""
        if isinstance(left, int) and isinstance(right, int):
            bits = left.bit_length() * right if operator == "**" else left.bit_length() + right.bit_length()
            if bits > _MOST_POWER_BITS:
                raise OverflowError("this number is too large")
        return super().call_binop(context, operator, left, right)


class _LineMarks(Extension):
    """Writes each line's number into the template's own text."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            if token.type == "data" and stream.name == _OWN:
                lines = enumerate(token.value.split("\n"), token.lineno)
                last = token.lineno + token.value.count("\n")
                marked = (f"\0{at}\0{line}" if line or at < last else "" for at, line in lines)
                yield Token(token.lineno, "data", "\n".join(marked))
            else:
                yield token

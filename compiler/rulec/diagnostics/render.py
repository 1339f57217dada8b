"""Messages as text for a person, as JSON for a program, and as annotations for GitHub Actions."""

import unicodedata
from collections.abc import Callable

from rulec.diagnostics.messages import Diagnostic, Mark

Paint = Callable[[str, str], str]
_WIDEST_LINE = 140
_LONGEST_SENTENCE = 1500
_GITHUB_TEXT = str.maketrans({char: f"%{ord(char):02X}" for char in "%\r\n"})
_GITHUB_PROPERTY = str.maketrans({char: f"%{ord(char):02X}" for char in "%\r\n:,"})


def render_text(diagnostic: Diagnostic, paint: Paint = lambda text, colour: text) -> str:
    colour = "red" if diagnostic.severity == "error" else "yellow"
    lines = [f"{paint(f'{diagnostic.severity}[{diagnostic.code}]', colour)}: {_printable(_cut(diagnostic.message))}"]
    marks = [Mark(diagnostic.span, diagnostic.label)] if diagnostic.span else []
    marks += diagnostic.marks
    gutter = max((len(str(mark.span.line)) for mark in marks), default=0)
    for mark in marks:
        lines.append(f"{' ' * gutter}{paint('-->', 'blue')} {mark.span}")
        if mark.span.line_text.strip():
            text, pointer = _excerpt(mark)
            lines.append(f"{paint(f'{mark.span.line:>{gutter}} |', 'blue')} {text}")
            lines.append(f"{paint(' ' * gutter + ' |', 'blue')} {paint(pointer, colour)}")
    if diagnostic.hint:
        lines.append(f"{paint('hint', 'cyan')}: {_printable(_cut(diagnostic.hint))}")
    return "\n".join(lines)


def render_json(diagnostic: Diagnostic) -> dict[str, object]:
    span = diagnostic.span
    return {
        "severity": diagnostic.severity,
        "code": diagnostic.code,
        "file": span.source.path if span else None,
        "line": span.line if span else None,
        "column": span.column if span else None,
        "message": diagnostic.message,
        "hint": diagnostic.hint,
    }


def render_github(diagnostic: Diagnostic) -> str:
    """One workflow command. Its text repeats the place, which the job's log would not show."""
    span = diagnostic.span
    place = {"file": span.source.path, "line": span.line, "col": span.column} if span else {}
    properties = ",".join(
        f"{key}={_printable(str(value).translate(_GITHUB_PROPERTY))}"
        for key, value in {**place, "title": f"rulec {diagnostic.code}"}.items()
    )
    marks = [*([Mark(span, diagnostic.label)] if span else []), *diagnostic.marks]
    lines = [diagnostic.message, *(f"{mark.span} {mark.label}".rstrip() for mark in marks)]
    lines += [f"hint: {diagnostic.hint}"] if diagnostic.hint else []
    text = _printable("\n".join(lines)).translate(_GITHUB_TEXT)
    return f"::{diagnostic.severity} {properties}::{text}"


def _excerpt(mark: Mark) -> tuple[str, str]:
    text, start = mark.span.line_text, mark.span.offset_in_line
    if start > _WIDEST_LINE - 20:
        text, start = "…" + text[start - 40 : start + _WIDEST_LINE], 41
    if len(text) > _WIDEST_LINE:
        text = text[:_WIDEST_LINE] + "…"
    text = _printable(text)  # After the cut, since one long line may have thousands of messages.
    marked = text[start : start + mark.span.end - mark.span.start].rstrip()
    pointer = f"{' ' * _width(text[:start])}{'^' * max(1, _width(marked))} {_printable(mark.label)}"
    return text.rstrip(), pointer.rstrip()


def _cut(text: str) -> str:
    """Some messages quote the designer's text, which may be of any length."""
    half = _LONGEST_SENTENCE // 2
    return text if len(text) <= _LONGEST_SENTENCE else f"{text[:half]}…{text[-half:]}"


def _width(text: str) -> int:
    return sum(0 if unicodedata.combining(char) else 1 + (unicodedata.east_asian_width(char) in "WF") for char in text)


def _printable(text: str) -> str:
    """A pack's control characters must not reach the terminal."""
    return "".join(char if char.isprintable() or char == "\n" else "→" if char == "\t" else "�" for char in text)

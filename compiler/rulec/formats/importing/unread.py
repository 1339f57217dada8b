"""Copies what could not be read into the file of tables that are set aside."""

from collections.abc import Iterator, Sequence

from rulec.diagnostics import Diagnostic, Span


def unread_text(errors: Sequence[Diagnostic]) -> str:
    """Return each error and the paragraph that it is in, as comments, so that the file stays valid YAML."""
    lines: list[str] = []
    copied: set[tuple[str, int]] = set()
    for error in errors:
        place = error.span.source.path if error.span else "the import"
        place += f", line {error.span.line}" if error.span and error.span.source.text else ""
        lines += ["", f"Not read, in {place}: {error.message}.", f"{error.hint} Then import it again."]
        lines += _paragraph(error.span, copied) if error.span and error.span.source.text else ()
    printable = ("".join(each if each.isprintable() or each == "\t" else " " for each in line) for line in lines)
    return "".join(f"# {line}\n" if line else "\n" for line in printable)


def _paragraph(span: Span, copied: set[tuple[str, int]]) -> Iterator[str]:
    path, lines = span.source.path, span.source.lines
    at = min(span.line, len(lines)) - 1
    if (path, at) in copied:
        return
    while at and lines[at - 1].strip():
        at -= 1
    while at < len(lines) and lines[at].strip():
        copied.add((path, at))
        yield f"  {lines[at]}"
        at += 1

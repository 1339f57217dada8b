"""Results go to standard output; messages and progress to standard error.

All that a command prints passes through here, so that no text from a pack can act as a command to a CI runner.
"""

import io
import json
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from rulec.cli.ci_commands import defused, defused_json, defused_within_lines, defused_yaml
from rulec.diagnostics import Diagnostic, Report, plural
from rulec.diagnostics.messages import fails_strictly
from rulec.diagnostics.render import render_github, render_json, render_text

if TYPE_CHECKING:
    from rich.console import Console, RenderableType


def prepare_streams() -> None:
    """Set files and pipes to UTF-8. A terminal keeps its encoding, and replaces the characters that it lacks."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")


def print_text(text: str, keep: str = "") -> None:
    """Print a result, and end its line. `keep` lists unprintable characters to let through besides line ends."""
    click.echo(defused(printable(text, keep=f"\n{keep}")))


def print_rich(console: "Console", *parts: "RenderableType", soft_wrap: bool = False) -> None:
    """Print each part on lines of its own. They are laid out first, since wrapping decides what starts a line."""
    with console.capture() as capture:
        for part in parts:
            console.print(part, soft_wrap=soft_wrap)
    lines = "".join(f"{line.rstrip()}\n" for line in capture.get().splitlines())
    click.echo(defused(lines), nl=False, err=console.stderr, color=console.is_terminal)


def print_json(document: str) -> None:
    """Print what `json.dumps` gave."""
    click.echo(defused_json(document))


def print_yaml(document: str) -> None:
    click.echo(defused_yaml(document).encode(errors="replace"), nl=False)


def print_diagnostics(diagnostics: Iterable[Diagnostic]) -> None:
    for diagnostic in diagnostics:
        click.echo(defused(render_text(diagnostic, _paint)) + "\n", err=True)


def print_usage_error(error: click.ClickException) -> None:
    """Print click's usage error, made safe first because it may quote a file's name."""
    words = io.StringIO()
    error.show(words)
    click.echo(defused(printable(words.getvalue(), keep="\n")), err=True, nl=False)


def say(progress: str) -> None:
    click.echo(defused(printable(progress)), err=True)


def printable(text: str, keep: str = "") -> str:
    """Replace control characters, other than those in `keep`, so that none reaches the terminal."""
    return "".join(char if char.isprintable() or char in keep else " " if char.isspace() else "�" for char in text)


@contextmanager
def reporting(style: str = "text", *, strict: bool = False) -> Iterator[Report]:
    """Print all that the block reports or raises, and exit with status 1 if that is a failure."""
    report = Report()
    with report.recovering():
        yield report
    diagnostics = report.in_order()
    errors = sum(each.severity == "error" for each in diagnostics)
    warnings = len(diagnostics) - errors
    strict = strict and fails_strictly(diagnostics)
    if style == "json":
        print_json(json.dumps([render_json(each) for each in diagnostics], indent=2))
    elif diagnostics:
        if style == "github":
            click.echo(defused_within_lines("\n".join(map(render_github, diagnostics))))
        else:
            print_diagnostics(diagnostics)
        counts = [plural(count, noun) for count, noun in ((errors, "error"), (warnings, "warning")) if count]
        say(f"{' and '.join(counts)}{', which `--strict` does not allow' if strict and not errors else ''}.")
    if errors or strict:
        raise click.exceptions.Exit(1)


def _paint(text: str, colour: str) -> str:
    # click itself drops colour that is not going to a terminal.
    return text if os.environ.get("NO_COLOR") else click.style(text, fg=colour, bold=True)

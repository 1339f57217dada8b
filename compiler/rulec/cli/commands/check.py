"""`rulec check`."""

from collections.abc import Sequence
from pathlib import Path

import click

from rulec.cli.options import format_option, paths_argument, strict_option
from rulec.cli.output import reporting, say
from rulec.diagnostics import plural
from rulec.pipeline import compile_packs
from rulec.project.sources.discovery import find_packs


@click.command()
@paths_argument
@strict_option
@format_option
def check(paths: Sequence[Path], strict: bool, style: str) -> None:
    """Report every fault in the rules, and write nothing.

    PATH is a pack or a folder of packs, and defaults to `rules`.
    """
    with reporting(style, strict=strict) as report:
        programs = compile_packs(find_packs(paths, report).values(), report)
    if style == "text":
        say(f"Checked {plural(len(programs), 'pack')}: no errors.")

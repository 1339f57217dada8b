"""`rulec diff`."""

import click

from rulec.check.definitions import PackFiles
from rulec.cli.output import print_json, print_text, reporting
from rulec.diagnostics import Fault, Report
from rulec.diff.play import compare
from rulec.diff.play.report import as_json, as_markdown, as_text
from rulec.execute.depth import start_module
from rulec.execute.program import Program
from rulec.pipeline import Compiler
from rulec.project.sources.discovery import find_pack


@click.command()
@click.argument("pack")
@click.argument("other", required=False)
@click.option(
    "--format",
    "style",
    type=click.Choice(["text", "markdown", "json"], case_sensitive=False),
    default="text",
    help="Markdown is ready to post on a pull request.",
)
@click.option("--all", "everything", is_flag=True, help="List every change, example and figure, however many.")
def diff(pack: str, other: str | None, style: str, everything: bool) -> None:
    """Show what a house rule changes, and what that does in play.

    PACK is compared with its base, or with OTHER as the old side. Each is a path, a pack under `rules`, or a
    bundled pack.
    """
    with reporting():
        files, compiler = find_pack(pack), Compiler()
        new = _checked(files, compiler)
        if other is None and not files.bases:
            hint = f"Name the pack to compare it with, as in `rulec diff {pack} OTHER`, or give it `extends`."
            raise Fault("arguments", f"`{files.name}` extends no pack, so it has no base to differ from", None, hint)
        difference = compare(_checked(files.base() if other is None else find_pack(other), compiler), new)
        if style == "json":
            print_json(as_json(difference))
        else:
            text = (as_markdown if style == "markdown" else as_text)(difference, everything)
            print_text(text, keep="\u2060")


def _checked(files: PackFiles, compiler: Compiler) -> Program:
    """Compile a pack and raise its errors. Warnings are left to `rulec check`."""
    report = Report()
    program = compiler.compile(files, report)
    report.raise_errors()
    assert program is not None
    start_module(program)
    return program

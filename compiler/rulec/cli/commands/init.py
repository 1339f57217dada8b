"""`rulec init`."""

from pathlib import Path

import click

from rulec.cli.output import say
from rulec.project.file_errors import named
from rulec.project.scaffold import start_project


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path, readable=False))
@click.option("--extends", metavar="PACK", help="Start house rules for this pack: a name or a path.")
def init(folder: Path, extends: str | None) -> None:
    """Start a project in DIR: a pack to edit, help for your editor, and a GitHub Actions workflow.

    No file is ever overwritten: if one is in the way, nothing is written.
    """
    started = start_project(folder, extends)
    for file in started.files:
        say(f"Wrote {file.as_posix()}")
    if started.outside_base:
        say(f"The base {named(started.outside_base)} is outside the project, so the workflow will need a copy of it.")
    where = "" if folder == Path() else f" in {named(folder)}"
    say(f"Next, edit {named(started.pack)} and run `rulec build`{where}.")

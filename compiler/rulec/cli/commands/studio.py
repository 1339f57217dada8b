"""`rulec studio`."""

import webbrowser
from contextlib import suppress
from pathlib import Path
from threading import Thread

import click

from rulec.cli.output import say
from rulec.project.file_errors import named
from rulec.studio.installing import how_to_install, is_installed


@click.command()
@click.argument("path", default=".", type=click.Path(path_type=Path, readable=False))
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="Listen on this port; 0 is any free one.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def studio(path: Path, port: int | None, no_browser: bool) -> None:
    """Open a project in the browser, to edit its rules and see the pages and odds that they give.

    PATH is the project's folder, or a pack in it, and defaults to the current folder. A new folder is made.
    """
    if not is_installed():
        raise click.ClickException(f"the studio is not installed. To add it, run:\n\n  {how_to_install()}\n")
    with suppress(KeyboardInterrupt):
        from rulec.studio.launch import launch
        from rulec.studio.project import find_project

        project = find_project(path)

        def started(address: str) -> None:
            click.echo(f"The studio is at {address}")
            say(f"Your project is in {named(project.root)}. Keep this window open; Ctrl-C here closes the studio.")
            if not no_browser:
                # Some browsers do not return until they are closed.
                Thread(target=webbrowser.open, args=(address,), daemon=True).start()

        launch(project, port, started)
    say("The studio is closed.")

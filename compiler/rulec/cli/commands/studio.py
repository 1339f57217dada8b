"""`rulec studio`."""

from importlib.util import find_spec
from pathlib import Path

import click

from rulec.cli.output import say


@click.command()
@click.argument("path", default=".", type=click.Path(path_type=Path, readable=False))
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="Listen on this port; 0 is any free one.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def studio(path: Path, port: int | None, no_browser: bool) -> None:
    """Open a project in the browser, to edit its rules and see the pages and odds that they give.

    PATH is the project's folder, or a pack in it, and defaults to the current folder.
    """
    if find_spec("nicegui") is None:
        raise click.ClickException('the studio is not installed. In rulec\'s folder, run: pip install ".[studio]"')
    from rulec.studio.server import serve

    def started(address: str) -> None:
        click.echo(f"The studio is at {address}")
        say("Press Ctrl-C here to close it.")
        if not no_browser:
            click.launch(address)

    serve(path, port, started)

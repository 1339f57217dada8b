"""`rulec export`."""

from pathlib import Path

import click

from rulec.cli.output import reporting, say
from rulec.diagnostics import plural
from rulec.project.export import WRITERS, export_pack
from rulec.project.outputs.save import save_files
from rulec.project.sources.discovery import find_pack


@click.command()
@click.argument("pack")
@click.option("--to", "target", required=True, type=click.Choice(list(WRITERS), case_sensitive=False))
@click.option("--out", required=True, type=click.Path(path_type=Path, readable=False), metavar="FOLDER")
@click.option("--force", is_flag=True, help="Replace files that exist and differ.")
@click.option(
    "--secrets", is_flag=True, help="Export what is secret too. Without this, the files are safe for players."
)
def export(pack: str, target: str, out: Path, force: bool, secrets: bool) -> None:
    """Write a pack's tables for another tool, and list whatever that tool cannot hold."""
    with reporting() as report:
        files = export_pack(find_pack(pack), target, report, secrets=secrets)
        save_files({out / name: data for name, data in files.items()}, force=force)
        say(f"Wrote {plural(len(files), 'file')} to {out.as_posix()}.")

"""`rulec export`."""

from importlib import import_module
from pathlib import Path

import click

from rulec.cli.output import reporting, say
from rulec.diagnostics import Fault, plural
from rulec.formats.export.losses import without_secrets
from rulec.pipeline import compile_pack
from rulec.project.outputs.save import save_files
from rulec.project.sources.discovery import find_pack

# This maps each format to its folder in `rulec.formats` and its writer function.
_WRITERS = {
    "foundry": ("foundry", "write"),
    "foundry-v12": ("foundry", "write_v12"),
    "obsidian": ("obsidian", "write"),
    "homebrewery": ("homebrewery", "write"),
    "roll20": ("roll20", "write"),
    "csv": ("csv", "write"),
}


@click.command()
@click.argument("pack")
@click.option("--to", "target", required=True, type=click.Choice(list(_WRITERS), case_sensitive=False))
@click.option("--out", required=True, type=click.Path(path_type=Path, readable=False), metavar="FOLDER")
@click.option("--force", is_flag=True, help="Replace files that exist and differ.")
@click.option(
    "--secrets", is_flag=True, help="Export what is secret too. Without this, the files are safe for players."
)
def export(pack: str, target: str, out: Path, force: bool, secrets: bool) -> None:
    """Write a pack's tables for another tool, and list whatever that tool cannot hold."""
    with reporting() as report:
        if program := compile_pack(find_pack(pack), report):
            exported = program if secrets else without_secrets(program, report)
            module, function = _WRITERS[target]
            files = getattr(import_module(f"rulec.formats.{module}.writer"), function)(exported, report)
            report.raise_errors()
            if not files:
                message = f"`{program.pack.name}` has no table that {target} can hold"
                hint = "`--to csv` takes every kind of table."
                if len(exported.pack.tables) < len(program.pack.tables):
                    message, hint = f"{message} and the players may see", "Add `--secrets` to export its secrets too."
                raise Fault("export", message, None, hint)
            save_files({out / name: data for name, data in files.items()}, force=force)
            say(f"Wrote {plural(len(files), 'file')} to {out.as_posix()}.")

"""`rulec import`."""

import codecs
from collections.abc import Sequence
from pathlib import Path

import click

from rulec.check.definitions import File, PackFiles
from rulec.cli.output import print_yaml, reporting, say
from rulec.diagnostics import plural
from rulec.formats.importing.readers import read_all
from rulec.formats.pack.found import Options
from rulec.formats.pack.text import write_pack
from rulec.model.types import in_words
from rulec.pipeline import compile_pack
from rulec.project.outputs.save import refuse_overwrites, save_files
from rulec.project.sources.pack_files import read_file


def _check_encoding(context: click.Context, parameter: click.Parameter, name: str | None) -> str | None:
    try:
        if name is not None:
            b"rule".decode(codecs.lookup(name).name, "replace")
    except (LookupError, UnicodeError):
        raise click.BadParameter(f"`{name}` is not an encoding. Western Windows uses `cp1252`.") from None
    return name


@click.command("import")
@click.argument("files", nargs=-1, required=True, metavar="FILE...", type=click.Path(path_type=Path, readable=False))
@click.option("--out", type=click.Path(path_type=Path, readable=False), metavar="FILE", help="Where the pack goes.")
@click.option("--encoding", metavar="NAME", callback=_check_encoding, help="That of older text files, such as cp1252.")
@click.option("--roll", metavar="DICE", help="The dice for tables that do not name theirs, such as 2d6.")
@click.option("--force", is_flag=True, help="Replace the --out file if it exists.")
def import_(files: Sequence[Path], out: Path | None, encoding: str | None, roll: str | None, force: bool) -> None:
    """Turn tables from CSV, TSV, xlsx, Markdown, Foundry or Datasworn files into one pack, and check it.

    The pack goes to standard output unless --out is given. It is written even if its tables have gaps or overlaps.
    """
    if out and out.suffix.lower() not in (".yaml", ".yml"):
        raise click.BadParameter("a pack's file ends in .yaml.", param_hint="--out")
    with reporting() as report:
        refuse_overwrites([out] if out else [], force=force)
        found = read_all(
            [File(path.as_posix(), read_file(path)) for path in dict.fromkeys(files)], Options(encoding, roll), report
        )
        report.raise_errors()
        stem = (out or files[0]).stem
        pack = write_pack(found, in_words(stem.replace("-", " ")) or "Tables")
        data = pack.text.encode(errors="replace")
        if out:
            save_files({out: data}, force=force)
        else:
            print_yaml(pack.text)
        for guess in pack.guesses:
            say(guess)
        counts = f"{plural(len(pack.guesses), 'table')} with {plural(pack.rows, 'row')}"
        say(f"Wrote {counts} to {out.as_posix()}." if out else f"Imported {counts}.")
        # A pack that is only printed gets a placeholder name, so that its name cannot cause an error.
        name = Path(out.resolve().parent.name if stem.lower() == "pack" else stem).name if out else "imported"
        compile_pack(PackFiles(name, [File(out.as_posix() if out else "the new pack", data)]), report)

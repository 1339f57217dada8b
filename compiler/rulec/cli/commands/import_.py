"""`rulec import`."""

import codecs
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

import click

from rulec.check.definitions import File, PackFiles
from rulec.cli.output import print_yaml, reporting, say
from rulec.diagnostics import Fault, Report, listing, plural
from rulec.formats.pack.found import Found, Options
from rulec.formats.pack.text import write_pack
from rulec.model.types import in_words
from rulec.pipeline import compile_pack
from rulec.project.file_errors import named, place_of
from rulec.project.outputs.save import refuse_overwrites, save_files
from rulec.project.sources.pack_files import read_file

_READERS = {
    **dict.fromkeys([".csv", ".tsv"], "csv"),
    ".txt": "text",
    **dict.fromkeys([".xlsx", ".xlsm"], "workbook"),
    **dict.fromkeys([".md", ".markdown"], "markdown"),
    ".json": "json",
}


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
        found = _read_all(files, Options(encoding, roll), report)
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


def _read_all(files: Sequence[Path], options: Options, report: Report) -> list[Found]:
    found = []
    for path in dict.fromkeys(files):
        with report.recovering():
            reader = _READERS.get(path.suffix.lower())
            if reader is None:
                hint = (
                    f"Name files that end in {listing(_READERS, 'or')}. Save other spreadsheets as `.xlsx` or `.csv`."
                )
                raise Fault("import", f"{named(path)} is not a kind of file that can be imported", None, hint)
            file, errors = File(path.as_posix(), read_file(path)), report.errors
            found.append(import_module(f"rulec.formats.{reader}.reader").read(file, options, report))
            if not found[-1].tables and report.errors == errors:
                tell = report.warn if len(files) > 1 else report.error
                tell("import", "there is no table in this file", place_of(path), "Check that it is the right one.")
    if not report.errors and not any(each.tables for each in found):
        raise Fault("import", "there is no table in any of these files", None, "Check that they are the right ones.")
    return found

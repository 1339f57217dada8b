"""`rulec import`."""

import codecs
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from rulec.check.definitions import File
from rulec.cli.output import print_yaml, reporting, say
from rulec.diagnostics import Report, plural
from rulec.formats.importing.entry import Imported, import_files, set_aside_path
from rulec.formats.importing.readers import reader_for
from rulec.formats.pack.found import Options
from rulec.pipeline import compile_partly
from rulec.project.file_errors import reading
from rulec.project.outputs.save import refuse_overwrites, save_files
from rulec.project.pictures.imported import PictureCopier
from rulec.project.sources.pack_files import read_file
from rulec.syntax.decoding import MOST_BYTES

# Standard input is read as a text file of this name.
_PASTED = "pasted.txt"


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
@click.option("--force", is_flag=True, help="Replace the files to be written if they exist.")
@click.option("--set-aside", is_flag=True, help="Put faulty tables in a file beside --out, so that the rest builds.")
def import_(
    files: Sequence[Path], out: Path | None, encoding: str | None, roll: str | None, force: bool, set_aside: bool
) -> None:
    """Turn tables from pasted text, spreadsheets, Markdown, Foundry or Datasworn into one pack, and check it.

    A FILE of - reads text from standard input. The pack goes to standard output unless --out is given. It is written
    even if its tables have gaps or overlaps.
    """
    if out and out.suffix.lower() not in (".yaml", ".yml"):
        raise click.BadParameter("a pack's file ends in .yaml.", param_hint="--out")
    if set_aside and not out:
        raise click.UsageError("--set-aside writes two files, so it needs --out.")
    closing: list[str] = []
    try:
        with reporting() as report:
            refuse_overwrites([out] if out else [], force=force)
            given, options = _read(files), Options(encoding, roll)
            if out:
                imported = _save(given, options, report, out, force=force, set_aside=set_aside)
            else:
                imported = import_files(given, options, report, compile_partly, fetch=PictureCopier(None).fetch)
                print_yaml(imported.pack)
            for guess in imported.guesses:
                say(guess)
            counts = f"{plural(imported.tables, 'table')} with {plural(imported.rows, 'row')}"
            say(f"Wrote {counts} to {out.as_posix()}." if out else f"Imported {counts}.")
            closing = [*imported.summary.lines(), *_next_step(imported, out)]
    finally:
        # The summary follows the messages, which are printed as the block above ends.
        for line in closing:
            say(line)


def _read(paths: Sequence[Path]) -> list[File]:
    files, report = [], Report()
    for path in dict.fromkeys(paths):
        with report.recovering():
            if str(path) == "-":
                files.append(File(_PASTED, _standard_input()))
            else:
                reader_for(path.as_posix())
                files.append(File(path.as_posix(), read_file(path)))
    report.raise_errors()
    return files


def _standard_input() -> bytes:
    if sys.stdin is None:
        return b""
    if sys.stdin.isatty():
        say(f"Paste the text, then press {'Ctrl+Z and Enter' if sys.platform == 'win32' else 'Ctrl+D'} on a new line.")
    with reading(Path("-")):
        # One byte past the limit is enough for the reader to refuse it.
        return sys.stdin.buffer.read(MOST_BYTES + 1)


def _save(
    files: Sequence[File], options: Options, report: Report, out: Path, *, force: bool, set_aside: bool
) -> Imported:
    name = Path(out.resolve().parent.name if out.stem.lower() == "pack" else out.stem).name
    copier = PictureCopier(out)
    imported = import_files(
        files, options, report, compile_partly, out=out.as_posix(), name=name, set_aside=set_aside, fetch=copier.fetch
    )
    texts = {out: imported.pack, Path(set_aside_path(out.as_posix())): imported.set_aside}
    save_files(
        {path: text.encode(errors="replace") for path, text in texts.items() if text} | copier.copies, force=force
    )
    if copier.copies:
        say(f"Copied {plural(len(copier.copies), 'picture')} to {next(iter(copier.copies)).parent.as_posix()}.")
    return imported


def _next_step(imported: Imported, out: Path | None) -> list[str]:
    faulty = sum(each.is_faulty for each in imported.summary.findings)
    if out and imported.set_aside:
        counts = {"table": imported.moved, "unreadable part": imported.unread}
        moved = " and ".join(plural(count, noun) for noun, count in counts.items() if count)
        return [f"Set {moved} aside in {set_aside_path(out.as_posix())}."]
    if 0 < faulty < imported.tables:
        return [f"To build the rest meanwhile, import again with `--set-aside {'--force' if out else '--out FILE'}`."]
    return []

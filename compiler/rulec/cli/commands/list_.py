"""`rulec list`."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

import click
from rich.console import Console
from rich.style import Style
from rich.table import Column
from rich.table import Table as Grid
from rich.text import Text

from rulec import bundled
from rulec.check.definitions import PackFiles, gather
from rulec.cli.output import print_rich, printable
from rulec.diagnostics import CompileError, Fault, Report, did_you_mean, plural, quoted
from rulec.execute.program import Program
from rulec.model.pack import Info, Pack, Rule, Table
from rulec.model.types import Field, ListOf, Record, Type, innermost, spell
from rulec.pipeline import compile_pack
from rulec.project.sources.discovery import find_pack, find_packs, is_folder_of_packs, known_packs
from rulec.sheets.view.chances import Chances, table_chances
from rulec.sheets.view.rules import rule_steps
from rulec.sheets.view.tables import table_view
from rulec.syntax.rich import Rich, joined, joined_by, runs_of

# Output to a pipe or a file uses this width, so that each row stays on one line.
_UNWRAPPED = 10_000


@click.command("list")
@click.argument("pack", required=False)
@click.argument("name", required=False)
def list_(pack: str | None, name: str | None) -> None:
    """Show the packs, a pack's contents, or one table or rule.

    PACK is a path, a pack under `rules`, or a bundled pack.
    """
    report = Report()
    if pack is None or (name is None and is_folder_of_packs(Path(pack))):
        packs = find_packs([Path(pack)] if pack else known_packs().values(), report)
        _print_grid(("Pack", "Title", "Holds", "Where"), [_pack_line(*each) for each in packs.items()])
        report.raise_errors()
        return
    program = compile_pack(find_pack(pack), report)
    if program is None:
        raise CompileError(report.in_order())
    if name is None:
        _print_contents(program.pack)
    elif name not in program.pack.entries:
        hint = did_you_mean(name, program.pack.entries)
        raise Fault("unknown-name", f"`{program.pack.name}` has no table or rule called {quoted(name)}", None, hint)
    else:
        _print_entry(program, program.pack.entries[name])


def _pack_line(place: Path, files: PackFiles) -> Sequence[str]:
    report = Report()
    found = gather(files, report)
    parts = [f"changes to {base.name}" for base in files.bases]
    parts += [plural(len(named), noun) for noun in ("table", "rule") if (named := found.sections[f"{noun}s"])]
    holds = ", ".join(parts) or "nothing yet"
    where = "bundled" if place.parent == bundled.RULES else place.as_posix()
    return files.name, found.head.text("title"), "faults: run `rulec check`" if report.errors else holds, where


def _print_contents(pack: Pack) -> None:
    _print_heading(pack.info)
    tables = [(name, each.info.title, _asked_by(each), f"{len(each.rows):,}") for name, each in pack.tables.items()]
    _print_grid(("Table", "Title", "By", "Rows"), tables)
    _print_grid(
        ("Rule", "Title", "Inputs"), [(name, each.info.title, _names(each.inputs)) for name, each in pack.rules.items()]
    )
    options = [(name, spell(each.var.type), each.value.text, each.info.about) for name, each in pack.options.items()]
    _print_grid(("Option", "Type", "Value", "About"), options)
    _print_notes(pack.info, *pack.credits.splitlines())


def _print_entry(program: Program, entry: Table | Rule) -> None:
    _print_heading(entry.info)
    if isinstance(entry, Table):
        # Named rows of equal weight are mostly looked up, so their chances would be noise.
        is_rolled = entry.roll or entry.chances or len(set(entry.weights)) > 1
        chances = table_chances(program, entry) if is_rolled else Chances()
        view = table_view(program, entry, chances.cells)
        if view.across:
            _print_text(view.across)
        _print_grid(view.header, view.rows, [place for place, align in enumerate(view.aligns) if align == "right"])
        _print_text(*chances.notes)
        _print_inputs((*entry.keys, entry.roll.modifier) if entry.roll else entry.keys)
    else:
        _print_inputs(entry.inputs)
        lines = rule_steps(program.pack, entry)
        _print_text(*("  " * line.depth + f"{line.label} {line.text}".strip() for line in lines))
    _print_notes(entry.info)


def _print_inputs(inputs: Iterable[Field]) -> None:
    rows = [(each.name, _type(each.type), each.default.text if each.default else "", each.about) for each in inputs]
    _print_grid(("Input", "Type", "Default", "About"), rows)


def _type(type_: Type) -> str:
    """Spell a type, adding a record's field names, since the user needs them to run the rule."""
    record = innermost(type_)
    if not isinstance(record, Record):
        return spell(type_)
    return f"{spell(type_)}{', each' if isinstance(type_, ListOf) else ''} {{{_names(record.fields)}}}"


def _asked_by(table: Table) -> str:
    return ", ".join([table.roll.text, *(key.name for key in table.keys[1:])]) if table.roll else _names(table.keys)


def _names(fields: Iterable[Field]) -> str:
    return ", ".join(field.name for field in fields)


def _print_heading(info: Info) -> None:
    print_rich(_console(), Text(printable(info.title), style="bold"))
    if info.about:
        _print_text(info.about)
    else:
        print_rich(_console(), "")


def _print_notes(info: Info, *credits: str) -> None:
    _print_text(*(joined("- ", note) for note in info.notes), info.source and f"Source: {info.source}", *credits)


def _print_text(*lines: str) -> None:
    if text := joined_by("\n", filter(None, lines)):
        print_rich(_console(), _styled(text, keep="\n"), "")


def _styled(text: str, keep: str = "") -> Text:
    styles = ((run.text, Style(bold=run.bold or None, italic=run.italic or None)) for run in runs_of(text))
    return Text.assemble(*((printable(words, keep), style) for words, style in styles))


def _print_grid(header: Sequence[str], rows: Sequence[Sequence[str]], right: Sequence[int] = ()) -> None:
    """Print a table, leaving out its empty columns."""
    if not rows:
        return
    shown = [place for place in range(len(header)) if any(row[place] for row in rows)]
    columns = (
        Column(Text(printable(header[place])), justify="right" if place in right else "left", overflow="fold")
        for place in shown
    )
    grid = Grid(*columns, box=None, pad_edge=False)
    for row in rows:
        grid.add_row(*(_styled(row[place], keep="\n" * isinstance(row[place], Rich)) for place in shown))
    print_rich(_console(), grid, "")


def _console() -> Console:
    return Console(width=None if sys.stdout.isatty() else _UNWRAPPED)

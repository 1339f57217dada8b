"""Warns the user of what an export leaves out."""

from collections.abc import Callable, Sequence

from rulec.diagnostics import Report, listing, plural, quoted
from rulec.execute.players import for_players
from rulec.execute.program import Program
from rulec.formats.export.flat import FlatTable
from rulec.formats.export.pieces import Formula, Piece
from rulec.model.pack import Pack, Table
from rulec.model.secrets import Secrets
from rulec.wording.words import leaves_grammar

Rolls = Callable[[Piece], bool]


def _all_but_formulas(piece: Piece) -> bool:
    return not isinstance(piece, Formula)


def report_losses(
    pack: Pack,
    flats: Sequence[FlatTable],
    target: str,
    report: Report,
    *,
    rolls: Rolls = _all_but_formulas,
    keeps_lookups: bool = False,
) -> None:
    """Warn of the rules, lookups and formulas that the tool `target` cannot hold. `rolls` tells which it can roll."""
    if pack.rules:
        message = f"{target} cannot hold {plural(len(pack.rules), 'rule')}: {listing(pack.rules)}"
        report.warn("lost", message, None, "`rulec build` prints rules on a reference sheet.")
    lookups = [table for table in pack.tables.values() if not table.rollable]
    if lookups and not keeps_lookups:
        names = listing(table.name for table in lookups)
        message = f"{target} cannot hold {plural(len(lookups), 'table')} with no roll: {names}"
        report.warn("lost", message, None, "`--to csv` takes every kind of table.")
    if decks := [table.name for table in pack.tables.values() if table.deck]:
        message = f"{target} puts each card back after it is drawn from {listing(decks)}"
        report.warn("lost", message, None, "The first card has the right odds. A `cards` sheet prints the deck.")
    _report_formulas(flats, target, rolls, report)
    _report_grammar(pack, flats, target, report)


def without_secrets(program: Program, report: Report) -> Program:
    """Return the players' view of the pack, and say what is missing from it."""
    secrets = Secrets(program.pack)
    parts = (f"{owner}.{name}" for owner, name in secrets.parts if owner in program.pack.entries.keys() - secrets.names)
    if names := [*sorted(secrets.names | secrets.options), *sorted(parts)]:
        hint = "Add `--secrets` to export everything, and keep those files from your players."
        report.warn("lost", f"what is secret is left out: {listing(names)}", None, hint)
    return for_players(program)


def _report_grammar(pack: Pack, flats: Sequence[FlatTable], target: str, report: Report) -> None:
    for table in dict.fromkeys(flat.table for flat in flats):
        rows = [row for row in table.rows if any(leaves_grammar(each, pack) for each in (row.live or {}).values())]
        if rows:
            where = f"{plural(len(rows), 'row')} of `{table.name}`"
            message = f"{target} cannot fit articles, plurals or capitals to what is rolled in {where}"
            report.warn("lost", message, rows[0].span, "Those words come out as they are written, as in `3 Wolf`.")


def _report_formulas(flats: Sequence[FlatTable], target: str, rolls: Rolls, report: Report) -> None:
    worded: dict[Table, dict[int, str]] = {}
    for flat in flats:
        for row in flat.rows:
            for piece in (piece for cell in row.cells for piece in cell):
                if not isinstance(piece, str) and not rolls(piece):
                    worded.setdefault(flat.table, {}).setdefault(row.index, piece.words)
    for table, rows in worded.items():
        index, words = min(rows.items())
        message = f"{target} cannot work out the formulas in {plural(len(rows), 'row')} of `{table.name}`"
        report.warn("lost", message, table.rows[index].span, f"They are written in words, such as {quoted(words)}.")

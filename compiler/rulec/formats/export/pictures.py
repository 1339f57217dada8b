"""Keeps a table's pictures apart from its words, since each tool shows them in its own way."""

from rulec.diagnostics import Report, listing
from rulec.model.pack import Pack, Table
from rulec.model.pictures import Picture


def picture_columns(table: Table) -> list[str]:
    """Return the columns that are left out of a row's words. If a table has nothing else to say, the names stay."""
    names = [field.name for field in table.stored if field.picture_home]
    return names if table.choice or len(names) < len(table.columns) else []


def report_pictures(pack: Pack, target: str, report: Report) -> None:
    tables = pack.tables.values()
    if columns := dict.fromkeys(f"{table.name}.{column}" for table in tables for _, column in table.pictures):
        hint = "It shows only pictures that have a web address. `--to csv` writes their files, for you to upload."
        report.warn("lost", f"{target} cannot hold the pictures in {listing(columns)}", None, hint)


def row_pictures(table: Table, index: int) -> tuple[Picture, ...]:
    return tuple(table.pictures[index, name] for name in table.column_names if (index, name) in table.pictures)

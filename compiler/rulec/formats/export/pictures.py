"""Decides what becomes of a pack's pictures in an export. No format holds the pictures themselves."""

from rulec.diagnostics import Report, listing
from rulec.model.pack import Pack, Table


def picture_columns(table: Table) -> list[str]:
    """Return the columns that an export for play leaves out. If a table has nothing else to say, the names stay."""
    names = [field.name for field in table.stored if field.picture_home]
    return names if table.choice or len(names) < len(table.columns) else []


def columns_without_pictures(table: Table) -> list[str]:
    return [name for name in table.column_names if name not in picture_columns(table)]


def report_pictures(pack: Pack, target: str, report: Report) -> None:
    tables = pack.tables.values()
    if columns := dict.fromkeys(f"{table.name}.{column}" for table in tables for _, column in table.pictures):
        hint = "`rulec build` prints them on sheets, and `--to csv` keeps the names of their files."
        report.warn("lost", f"{target} cannot hold the pictures in {listing(columns)}", None, hint)

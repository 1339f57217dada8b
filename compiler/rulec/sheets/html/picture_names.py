"""Keeps the names of pictures' files out of a page's script. A name may tell what the picture does not."""

from dataclasses import replace

from rulec.model.expressions import Var, within
from rulec.model.pack import Pack, Row, Table
from rulec.model.pictures import BLANK_CELLS


def without_picture_names(pack: Pack) -> Pack:
    """Put "picture 1" and so on in each `image` column that no formula reads. Equal cells stay equal."""
    if not any(field.picture_home for table in pack.tables.values() for field in table.stored):
        return pack
    read, numbers = _fields_read(pack), dict[str, int]()

    def numbered(row: Row, places: list[int]) -> Row:
        cells, texts = list(row.cells), list(row.texts)
        for place in places:
            name = cells[place]
            if isinstance(name, str) and name.strip() not in BLANK_CELLS:
                cells[place] = texts[place] = f"picture {numbers.setdefault(name, len(numbers) + 1)}"
        return replace(row, cells=tuple(cells), texts=tuple(texts))

    def renamed(table: Table) -> Table:
        places = [at for at, field in enumerate(table.stored) if field.picture_home and field.name not in read]
        return replace(table, rows=tuple(numbered(row, places) for row in table.rows)) if places else table

    return replace(pack, tables={name: renamed(table) for name, table in pack.tables.items()})


def _fields_read(pack: Pack) -> frozenset[str]:
    inside = within(*(formula for table in pack.tables.values() for formula in table.formulas()))
    return pack.parts_read | {expr.name for expr in inside if isinstance(expr, Var) and expr.kind == "cell"}

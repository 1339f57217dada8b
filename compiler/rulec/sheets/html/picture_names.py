"""Keeps the names of pictures' files out of a page's script. A name may tell what the picture does not."""

from dataclasses import replace

from rulec.model.expressions import Var, is_op, within
from rulec.model.operators import Op
from rulec.model.pack import Pack, Row, Table
from rulec.model.pictures import BLANK_CELLS
from rulec.model.types import Record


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


def _fields_read(pack: Pack) -> set[str]:
    """Return the names of the fields that formulas read, other than to copy one into a record under the same name."""
    inside = list(within(*(formula for entry in pack.entries.values() for formula in entry.formulas())))
    copies = {
        id(part)
        for expr in inside
        if is_op(expr, Op.RECORD) and isinstance(expr.type, Record) and expr.type.origin in ("row", "type")
        for name, part in zip(expr.names, expr.args, strict=True)
        if is_op(part, Op.FIELD, Op.CELL) and part.name == name
    }
    fields = {expr.name for expr in inside if is_op(expr, Op.FIELD, Op.CELL) and id(expr) not in copies}
    return fields | {expr.name for expr in inside if isinstance(expr, Var) and expr.kind == "cell"}

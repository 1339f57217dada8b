"""Reads where a pack names pictures: on a sheet, in a theme, and in a table's columns of type `image`."""

from dataclasses import replace
from typing import TYPE_CHECKING

from rulec.diagnostics import Fault, Source, Span, quoted
from rulec.model.pack import Table
from rulec.model.pictures import BLANK_CELLS, PICTURE_ENDINGS, Picture
from rulec.syntax.yaml.nodes import Scalar

if TYPE_CHECKING:
    from rulec.check.catalog import Catalog


def picture_named(name: Scalar | None, alt: str, catalog: "Catalog") -> Picture | None:
    """Return the picture, or None if there is none or it is at fault. `none` takes an inherited one away."""
    if name and name.text.strip() not in (*BLANK_CELLS, "no"):
        with catalog.report.recovering():
            return find_picture(name.text, name.span, alt, catalog)
    return None


def find_picture(name: str, span: Span, alt: str, catalog: "Catalog", home: Source | None = None) -> Picture | None:
    """Return the picture, or None if its base is elsewhere. `home` is the file that names it, if not the span's."""
    name, definitions = name.strip(), catalog.definitions
    if not name.lower().endswith(PICTURE_ENDINGS) or "$(" in name:
        hint = "Write the whole name of a `.png`, `.jpg` or `.svg` file, such as `art/map.png`."
        raise Fault("picture", f"{quoted(name)} is not the name of a PNG, JPEG or SVG file", span, hint)
    found = definitions.attachments.get(("picture", (home or span.source).path, name))
    if not found:
        hint = "Write its path from the pack's folder."
        raise Fault("missing", f"there is no picture {quoted(name)} in the pack's folder", span, hint)
    if found.fault:
        code, message, hint = found.fault
        raise Fault(code, message, span, hint)
    if found.is_withheld and "extends" in definitions.head:
        message = "the base's pictures are not used: only YAML is read from a base that is elsewhere"
        catalog.report.warn("style", message, definitions.head.key("extends").span, "Move the base beside this pack.")
    return found.picture and replace(found.picture, alt=alt)


def with_cell_pictures(table: Table, catalog: "Catalog") -> Table:
    """Find the picture that each cell of an `image` column names. A blank cell has none."""
    pictures: dict[tuple[int, str], Picture] = {}
    for place, field in enumerate(table.stored):
        for index, row in enumerate(table.rows if field.picture_home else ()):
            name = row.cells[place]
            if not isinstance(name, str) or name.strip() in BLANK_CELLS:
                continue
            span, home = (field.span, field.picture_home) if row.texts[place] is None else (row.cell_span(place), None)
            with catalog.report.recovering():
                if picture := find_picture(name, span, f"{field.label}: {row.label}", catalog, home):
                    pictures[index, field.name] = picture
    return replace(table, pictures=pictures) if pictures else table

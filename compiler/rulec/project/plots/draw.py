"""Draws a plot with Typst. Its text goes in as JSON, so none of it can be read as code."""

import json
import os
from dataclasses import asdict
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

import typst

from rulec.diagnostics import Fault
from rulec.project.file_errors import named
from rulec.project.outputs.staging import write_files
from rulec.project.plots.parts import Plot

Format = Literal["svg", "png", "pdf"]
_FORMATS: dict[str, Format] = {".svg": "svg", ".png": "png", ".pdf": "pdf"}
_PIXELS_PER_INCH = 192


def draw(plot: Plot, format_: Format) -> bytes:
    """Return the picture. The machine's own fonts serve only for letters that the usual font lacks."""
    fonts = typst.Fonts(font_paths=[str(files("fontpkg_source_sans_3") / "files")])
    data = {"plot": json.dumps(asdict(plot))}
    with TemporaryDirectory(prefix="rulec-") as root:
        source = Path(root, "plot.typ")
        source.write_bytes((files("rulec.project.plots") / source.name).read_bytes())
        picture = typst.compile(
            source, root=Path(root), font_paths=fonts, format=format_, ppi=_PIXELS_PER_INCH, sys_inputs=data
        )
    assert isinstance(picture, bytes)
    return picture


def save_plot(plot: Plot, path: Path, *, force: bool) -> None:
    """Write the picture, in the format that the file's name ends with."""
    picture = draw(plot, _FORMATS[path.suffix.lower()])
    try:
        if not force and os.path.lexists(path) and path.read_bytes() != picture:
            raise Fault("exists", f"{named(path)} exists already", None, "Choose another name, or add `--force`.")
        write_files([(path, picture)])
    except OSError as error:
        hint = "Check that you may write to that folder, and that no other program has the file open."
        raise Fault("write", f"cannot write {named(path)}: {error.strerror}", None, hint) from None

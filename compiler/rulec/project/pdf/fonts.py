"""Hands fonts to Typst, which takes them only from folders."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from rulec.model.presets import FONT_PACKAGES
from rulec.model.sheets import Theme

if TYPE_CHECKING:
    from rulec.sheets.view.parts import Sheet


def packages_for(sheet: "Sheet | None") -> list[str]:
    """Return the font packages that a sheet needs. The usual font is always among them, as the first fallback."""
    theme = sheet.theme if sheet else Theme()
    return list(dict.fromkeys((FONT_PACKAGES[Theme.font], *theme.font_packages.values())))


def installed_folders(sheet: "Sheet | None") -> list[str]:
    return [str(files(package) / "files") for package in packages_for(sheet)]


@contextmanager
def font_folder(fonts: Iterable[bytes]) -> Iterator[str]:
    """Yield a temporary folder that holds these fonts and nothing else."""
    with TemporaryDirectory(prefix="rulec-fonts-") as folder:
        for number, data in enumerate(fonts):
            Path(folder, f"{number:05}.ttf").write_bytes(data)
        yield folder


def families_in(data: bytes) -> tuple[str, ...]:
    import typst

    with font_folder([data]) as folder:
        fonts = typst.Fonts(include_system_fonts=False, include_embedded_fonts=False, font_paths=[folder])
        return tuple(sorted(fonts.families()))

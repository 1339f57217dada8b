"""Hands fonts to Typst, which takes them only from folders."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory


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

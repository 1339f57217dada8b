"""Puts the presets' fonts inside a page, so that it looks the same offline and on any device."""

from base64 import b64encode
from functools import cache
from importlib.resources import files

from rulec.model.sheets import Theme
from rulec.wording.quoting import Quoted

_SERIFS = ("Libertinus Serif", "Libre Baskerville", "Cinzel", "New Computer Modern")
# Some characters are left to the next font: Cinzel draws 1 as I, and Jost has only a few Greek letters, as symbols.
_RANGES = {"Cinzel": "U+0-2F, U+3A-10FFFF", "Jost": "U+0-36F, U+400-10FFFF"}


def font_faces(theme: Theme) -> Quoted:
    """Return CSS that embeds the theme's installed fonts. The usual one, which is large, is left out."""
    return Quoted("\n".join(_face(*each) for each in theme.font_packages.items() if each[0] != Theme.font))


def stand_ins(family: str) -> Quoted:
    """Return the fonts for a reader who lacks this one."""
    is_serif = family in _SERIFS
    return Quoted('Palatino, "Palatino Linotype", serif' if is_serif else '"Source Sans Pro", system-ui, sans-serif')


@cache
def _face(family: str, package: str) -> str:
    """Embed the upright file, which holds every weight. The browser slants it for italics."""
    upright = next(each for each in (files(package) / "files").iterdir() if "Italic" not in each.name)
    notice = (files(package) / "LICENSE").read_text("utf-8").partition("\n")[0].strip()
    source = f"url(data:font/ttf;base64,{b64encode(upright.read_bytes()).decode()})"
    covers = f" unicode-range: {_RANGES[family]};" if family in _RANGES else ""
    return (
        f"/* {notice} SIL Open Font License 1.1. */\n"
        f'@font-face {{ font-family: "{family}"; font-weight: 100 900;{covers} src: {source}; }}'
    )

"""Puts the presets' fonts inside a page, so that it looks the same offline and on any device."""

import re
from base64 import b64encode
from functools import lru_cache
from importlib.resources import files

from rulec.model.sheets import Theme
from rulec.wording.quoting import Quoted

_SERIFS = ("Libertinus Serif", "Libre Baskerville", "Cinzel", "New Computer Modern")
# Some characters are left to the next font: Cinzel draws 1 as I, and Jost has only a few Greek letters, as symbols.
_RANGES = {"Cinzel": "U+0-2F, U+3A-10FFFF", "Jost": "U+0-36F, U+400-10FFFF"}
# The licence keeps this font's name for the whole font, so a part of it goes by another.
_NAMES_OF_PARTS = {"Libre Baskerville": "Page Serif"}
_COPYRIGHT_AND_LICENCE = (0, 13, 14)  # The numbers of these records among a font's names.
# What a reader is likely to type, and what the browser itself may draw, whatever the page holds.
_USUAL_CHARACTERS = "".join(map(chr, range(0x20, 0x7F))) + "\N{NO-BREAK SPACE}‘’“”–—−…•·×"
_ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})")


def font_faces(theme: Theme) -> Quoted:
    """Return CSS that embeds the theme's installed fonts. The usual one, which is large, is left out."""
    return Quoted("\n".join(_face(*each) for each in theme.font_packages.items() if each[0] != Theme.font))


def with_fonts_trimmed(page: str, theme: Theme) -> str:
    """Cut the fonts of a finished page down to the characters that it can show, in its text or from its script."""
    embedded = [each for each in theme.font_packages.items() if each[0] != Theme.font]
    if not embedded:
        return page
    before, _, after = page.partition(font_faces(theme))
    escaped = (chr(int(code, 16)) for code in _ESCAPE.findall(after))
    characters = "".join({*_USUAL_CHARACTERS, *after, *escaped})
    needed = frozenset(map(ord, characters + characters.upper() + characters.lower()))
    return before + "\n".join(_face(*each, needed) for each in embedded) + after


def names_of(family: str) -> list[str]:
    """Return the names by which a page may know a font."""
    return [_NAMES_OF_PARTS[family], family] if family in _NAMES_OF_PARTS else [family]


def stand_ins(family: str) -> Quoted:
    """Return the fonts for a reader who lacks this one."""
    is_serif = family in _SERIFS
    return Quoted('Palatino, "Palatino Linotype", serif' if is_serif else '"Source Sans Pro", system-ui, sans-serif')


@lru_cache(maxsize=16)
def _face(family: str, package: str, needed: frozenset[int] | None = None) -> str:
    """Embed the upright file, which holds every weight. The browser slants it for italics."""
    data = next(each for each in (files(package) / "files").iterdir() if "Italic" not in each.name).read_bytes()
    notice = (files(package) / "LICENSE").read_text("utf-8").partition("\n")[0].strip()
    covers = f" unicode-range: {_RANGES[family]};" if family in _RANGES else ""
    if needed is not None:
        family, data = names_of(family)[0], _subset(data, needed)
    source = f"url(data:font/ttf;base64,{b64encode(data).decode()})"
    return (
        f"/* {notice} SIL Open Font License 1.1. */\n"
        f'@font-face {{ font-family: "{family}"; font-weight: 100 900;{covers} src: {source}; }}'
    )


def _subset(font: bytes, code_points: frozenset[int]) -> bytes:
    import uharfbuzz

    wanted = uharfbuzz.SubsetInput()
    wanted.unicode_set.update(code_points)
    wanted.name_id_set.clear()
    wanted.name_id_set.update(_COPYRIGHT_AND_LICENCE)
    wanted.layout_feature_tag_set.add(int.from_bytes(b"tnum"))  # Tables ask for figures of one width.
    return bytes(uharfbuzz.subset(uharfbuzz.Face(font), wanted).blob.data)

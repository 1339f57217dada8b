"""The page's colours, with the theme's accent made readable on light and on dark."""

from colorsys import hls_to_rgb, rgb_to_hls
from dataclasses import replace

from rulec.immutable import immutable
from rulec.model.sheets import Theme

_READABLE = 4.6  # A little over WCAG's 4.5 for ordinary text.


@immutable
class Palette:
    """The colours of a page. `tint` is the background on which the accent is hardest to read."""

    page: str
    panel: str
    tint: str
    line: str
    text: str
    muted: str
    accent: str = ""


# Each preset's light page and dark page.
_PALETTES = {
    "modern": (
        Palette("#f1eee8", "#ffffff", "#f1eee8", "#d6d1c7", "#1b1a18", "#5d5953"),
        Palette("#131416", "#1d1f22", "#282b2f", "#3c4046", "#e9e7e3", "#aaa8a3"),
    ),
    "old-school": (
        Palette("#ffffff", "#ffffff", "#e8e8e8", "#9a9a9a", "#141414", "#505050"),
        Palette("#121212", "#121212", "#2a2a2a", "#5a5a5a", "#ececec", "#b0b0b0"),
    ),
    "parchment": (
        Palette("#efe1bd", "#fbf4e1", "#efe1bd", "#d2b77c", "#241a10", "#5c4a33"),
        Palette("#19130d", "#241c13", "#33281b", "#5a4729", "#efe3c8", "#bfae8c"),
    ),
}


def palettes(theme: Theme) -> tuple[Palette, Palette]:
    """Return the palettes for a light page and a dark page."""
    light, dark = _PALETTES[theme.preset]
    if theme.ink_saving:
        light = replace(light, panel="#ffffff")
    return _with_accent(light, theme.accent, 0, _READABLE), _with_accent(dark, theme.accent, 1, _READABLE + 1)


def _with_accent(palette: Palette, accent: str, towards: int, contrast: float) -> Palette:
    """Make a colour readable by changing its lightness as little as possible, keeping its hue."""
    hue, lightness, saturation = rgb_to_hls(*_channels(accent))
    while _contrast(accent, palette.tint) < contrast:
        lightness += (towards - lightness) / 20
        accent = "#" + bytes(round(part * 255) for part in hls_to_rgb(hue, lightness, saturation)).hex()
    return replace(palette, accent=accent)


def _channels(colour: str) -> list[float]:
    return [part / 255 for part in bytes.fromhex(colour[1:])]


def _luminance(colour: str) -> float:
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in _channels(colour))
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def _contrast(one: str, other: str) -> float:
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)

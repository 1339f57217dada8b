"""The page's colours, with the theme's accent made readable on light and on dark."""

from colorsys import hls_to_rgb, rgb_to_hls
from dataclasses import dataclass, replace

_READABLE = 4.6  # A little over WCAG's 4.5 for ordinary text.


@dataclass(frozen=True)
class Palette:
    """The colours of a page. `tint` is the background on which the accent is hardest to read."""

    page: str
    panel: str
    tint: str
    line: str
    text: str
    muted: str
    accent: str = ""


_LIGHT = Palette("#f1eee8", "#ffffff", "#f1eee8", "#d6d1c7", "#1b1a18", "#5d5953")
_DARK = Palette("#131416", "#1d1f22", "#282b2f", "#3c4046", "#e9e7e3", "#aaa8a3")


def palettes(accent: str) -> tuple[Palette, Palette]:
    """Return the palettes for a light page and a dark page."""
    return _with_accent(_LIGHT, accent, 0, _READABLE), _with_accent(_DARK, accent, 1, _READABLE + 1)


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

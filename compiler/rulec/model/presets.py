"""The looks that a theme can start from, and the fonts that come with rulec."""

from rulec.immutable import immutable


@immutable
class Preset:
    """What a theme has until the pack says otherwise. With no `heading_font`, headings are in the font of the text.

    Rules, shading and ornament belong to each format, in `presets.typ.j2` and `presets.css.j2`.
    """

    accent: str
    font: str
    heading_font: str = ""


PRESETS = {
    "modern": Preset("#7d1d24", "Source Sans 3"),
    "old-school": Preset("#1a1a1a", "Jost", "Libre Baskerville"),
    "parchment": Preset("#6b2410", "Libertinus Serif", "Cinzel"),
}

# Each of these families is installed as a package, under the SIL Open Font License.
FONT_PACKAGES = {
    "Source Sans 3": "fontpkg_source_sans_3",
    "Jost": "fontpkg_jost",
    "Libre Baskerville": "fontpkg_libre_baskerville",
    "Cinzel": "fontpkg_cinzel",
}
# The others are part of Typst.
BUILT_IN_FONTS = (*FONT_PACKAGES, "Libertinus Serif", "New Computer Modern", "DejaVu Sans Mono")

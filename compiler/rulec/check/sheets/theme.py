"""Reads how sheets look: a `theme`, and a sheet's own `templates`."""

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from rulec.check.definitions import Attachment
from rulec.check.pictures import picture_named
from rulec.check.types.literals import read_flag
from rulec.diagnostics import Fault, Source, closest, listing, quoted
from rulec.model.presets import BUILT_IN_FONTS, PRESETS
from rulec.model.sheets import FontFile, Theme
from rulec.syntax.decoding import decode
from rulec.syntax.yaml.nodes import Map, Scalar

if TYPE_CHECKING:
    from rulec.check.catalog import Catalog


def read_theme(owners: list[Map], catalog: "Catalog") -> Theme:
    """Each owner's `theme` adds to those before it, and to the bases'. The last `preset` fills in what none says."""
    nodes = [
        node for owner in (*catalog.definitions.base_heads, *owners) if isinstance(node := owner.get("theme"), Map)
    ]
    preset = next((name for node in reversed(nodes) if (name := node.text("preset")) in PRESETS), Theme.preset)
    theme = Theme(accent=PRESETS[preset].accent, font=PRESETS[preset].font, preset=preset)
    for node in nodes:
        with catalog.report.recovering():
            if accent := node.scalar("accent"):
                if not re.fullmatch(r"#?[0-9a-fA-F]{6}", accent.text.strip()):
                    hint = 'Write six hexadecimal digits in quotes, such as `"#7a1a22"`.'
                    raise Fault("value", f"{quoted(accent.text)} is not a colour", accent.span, hint)
                theme = replace(theme, accent=f"#{accent.text.strip(' #').lower()}")
            if "ink_saving" in node:
                theme = replace(theme, ink_saving=read_flag(node, "ink_saving"))
    logo = next(filter(None, (node.scalar("logo") for node in reversed(nodes))), None)
    theme = replace(theme, logo=picture_named(logo, "Logo", catalog))
    with catalog.report.recovering():
        theme = _with_fonts(theme, nodes, catalog)
    return theme


def read_templates(sheet: Map, catalog: "Catalog") -> dict[str, Source]:
    """Return a sheet's own templates, by the format that each is for."""
    templates = {}
    for key, name in sheet.entries("templates"):
        with catalog.report.recovering():
            if isinstance(name, Scalar) and (found := _attached("template", name, catalog)):
                if found.template:
                    templates[key.text] = decode(found.template.path, found.template.data)
                else:
                    _warn_withheld("template", name, catalog)
    return templates


def _with_fonts(theme: Theme, nodes: list[Map], catalog: "Catalog") -> Theme:
    folders = [_attached("fonts", name, catalog) for node in nodes if (name := node.scalar("fonts"))]
    files: tuple[FontFile, ...] = tuple(dict.fromkeys(font for each in folders if each for font in each.fonts))
    own = tuple(dict.fromkeys(family for file in files for family in file.families))
    known = {family.casefold(): family for family in (*own, *BUILT_IN_FONTS)}

    def family(key: str, otherwise: str) -> str:
        name = next(filter(None, (node.scalar(key) for node in reversed(nodes))), None)
        if name is None or None in folders:
            return otherwise
        if found := known.get(" ".join(name.text.split()).casefold()):
            return found
        if _is_from_elsewhere(name, catalog):
            _warn_withheld("font", name, catalog)
            return otherwise
        hint = f"Did you mean `{match}`? " if (match := closest(name.text, known.values())) else ""
        hint += f"The fonts are {listing(known.values())}. For another, put its files in a folder of the pack, "
        hint += "and name that under `theme`: `fonts: my-fonts`."
        raise Fault("font", f"there is no font {quoted(name.text)}", name.span, hint)

    font = family("font", theme.font)
    heading_font = family("heading_font", PRESETS[theme.preset].heading_font or font)
    return replace(theme, font=font, heading_font=heading_font, fallbacks=own, font_files=files)


def _attached(kind: str, name: Scalar, catalog: "Catalog") -> Attachment | None:
    """Return the fonts or template of this name, or None if the pack came with no attachments."""
    found = catalog.definitions.attachments.get((kind, name.source.path, name.text.strip()))
    if found and found.fault:
        code, message, hint = found.fault
        raise Fault(code, message, name.span, hint)
    return found


def _is_from_elsewhere(name: Scalar, catalog: "Catalog") -> bool:
    definitions = catalog.definitions
    is_own = name.source is definitions.head.source and "extends" in definitions.head
    return not is_own and any(each.is_withheld for each in definitions.attachments.values())


def _warn_withheld(noun: str, name: Scalar, catalog: "Catalog") -> None:
    if "extends" in (head := catalog.definitions.head):
        message = f"the base's {noun} {quoted(name.text)} is not used: only YAML is read from a base that is elsewhere"
        hint = f"Move the base beside this pack, or name a {noun} of your own in its place."
        catalog.report.warn("style", message, head.key("extends").span, hint)

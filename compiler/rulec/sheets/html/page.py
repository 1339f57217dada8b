"""A sheet's links, colours and fonts as HTML writes them. Templates know this as `web`."""

import re

from rulec.model.pack import Pack
from rulec.model.pictures import Picture
from rulec.sheets.html.colours import palettes
from rulec.sheets.html.fonts import font_faces, stand_ins
from rulec.sheets.html.pictures import EmbeddedPictures
from rulec.sheets.linked_text import LinkedText
from rulec.sheets.view.links import Piece
from rulec.sheets.view.parts import Sheet
from rulec.wording.quoting import Quoted, for_html


class HtmlPage(LinkedText):
    def __init__(self, sheet: Sheet, pack: Pack) -> None:
        super().__init__(sheet, pack)
        self.pictures = EmbeddedPictures(sheet)
        self.light, self.dark = palettes(sheet.theme)
        self.font_faces = font_faces(sheet.theme)
        self.stand_ins = stand_ins(sheet.theme.font)
        widest = 17 if sheet.layout == "cards" else 28  # Three rows of poker cards just fit on Letter.
        self.margin = round(min(widest, sheet.paper.width / 20, sheet.paper.height / 20))

    def picture(self, picture: Picture) -> Quoted:
        return self.pictures.tag(picture)

    def font(self, name: str) -> Quoted:
        """Quote the name as a CSS string, since a style sheet does not read HTML's escapes."""
        return Quoted('"' + re.sub(r"[^\w -]", lambda found: f"\\{ord(found[0]):06x} ", name) + '"')

    def _written(self, pieces: list[Piece]) -> str:
        return "".join(
            f'<a href="#{for_html(target.anchor)}">{for_html(text)}</a>' if target else for_html(text)
            for text, target in pieces
        )

    def _bold(self, written: str) -> str:
        return f"<strong>{written}</strong>"

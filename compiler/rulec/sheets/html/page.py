"""A sheet's links, colours and fonts as HTML writes them. Templates know this as `web`."""

import re
from collections.abc import Sequence
from functools import partial

from rulec.model.pack import Pack
from rulec.model.pictures import Picture
from rulec.sheets.html.colours import palettes
from rulec.sheets.html.fonts import font_faces, names_of, stand_ins
from rulec.sheets.html.pictures import EmbeddedPictures
from rulec.sheets.html.playing import page_script, play_elements
from rulec.sheets.linked_text import LinkedText, Linker
from rulec.sheets.view.links import Piece
from rulec.sheets.view.parts import Sheet
from rulec.syntax.rich import RichLine
from rulec.wording.lists import html_blocks, html_list
from rulec.wording.quoting import Quoted, for_html, html_runs, list_marker


class HtmlPage(LinkedText):
    def __init__(self, sheet: Sheet, pack: Pack) -> None:
        super().__init__(sheet, pack)
        self.pictures = EmbeddedPictures(sheet)
        self.play = play_elements(sheet)
        self.script = page_script(plays=bool(self.play))
        self.light, self.dark = palettes(sheet.theme)
        self.font_faces = font_faces(sheet.theme)
        self.stand_ins = stand_ins(sheet.theme.font)
        widest = 17 if sheet.layout == "cards" else 28  # Three rows of poker cards just fit on Letter.
        self.margin = round(min(widest, sheet.paper.width / 20, sheet.paper.height / 20))

    def picture(self, picture: Picture) -> Quoted:
        return self.pictures.tag(picture)

    def font(self, name: str) -> Quoted:
        """Quote the name as a CSS string, since a style sheet does not read HTML's escapes."""
        escaped = (re.sub(r"[^\w -]", lambda found: f"\\{ord(found[0]):06x} ", each) for each in names_of(name))
        return Quoted(", ".join(f'"{each}"' for each in escaped))

    def _written(self, pieces: list[Piece]) -> str:
        return "".join(
            f'<a href="#{for_html(target.anchor)}">{for_html(text)}</a>' if target else for_html(text)
            for text, target in pieces
        )

    def _words(self, link: Linker, line: RichLine) -> str:
        return html_runs(line.runs, lambda text: self._written(link(text)))

    def _lines(self, lines: Sequence[RichLine], link: Linker) -> str:
        return "<br>".join(list_marker(line) + self._words(link, line) for line in lines)

    def _cell(self, lines: Sequence[RichLine], link: Linker) -> str:
        return html_blocks(lines, partial(self._words, link))

    def _list(self, lines: Sequence[RichLine], link: Linker, kind: str) -> str:
        return html_list(lines, partial(self._words, link), _class(kind))

    def _paragraph(self, written: str, kind: str) -> str:
        return f"<p{_class(kind)}>{written}</p>"

    def _bold(self, written: str) -> str:
        return f"<strong>{written}</strong>"


def _class(kind: str) -> str:
    return f' class="{for_html(kind)}"' if kind else ""

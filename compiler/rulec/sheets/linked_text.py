"""Writes a sheet's text with links to the entries that it names. HTML and Markdown each supply their markup."""

from rulec.model.pack import Pack
from rulec.model.pictures import Picture
from rulec.sheets.view.links import Links, Piece, Target, links_of
from rulec.sheets.view.parts import MARK, Entry, Marked, PictureCell, Sheet
from rulec.wording.quoting import Quoted

_NO_LINKS = Links()


class LinkedText:
    def __init__(self, sheet: Sheet, pack: Pack) -> None:
        self._links = links_of(sheet, pack)

    def uses(self, entry: Entry) -> tuple[Target, ...]:
        return self._links.get(entry.anchor, _NO_LINKS).uses

    def words(self, entry: Entry, text: str) -> Quoted:
        return Quoted(self._written(self._links.get(entry.anchor, _NO_LINKS).in_words(text)))

    def picture(self, picture: Picture) -> Quoted:
        raise NotImplementedError

    def cell(self, entry: Entry, text: str) -> Quoted:
        if isinstance(text, PictureCell):
            return Quoted((f"{MARK} " if isinstance(text, Marked) else "") + self.picture(text.picture))
        written = self._written(self._links.get(entry.anchor, _NO_LINKS).in_cell(text))
        return Quoted(self._bold(written) if isinstance(text, Marked) else written)

    def step(self, entry: Entry, text: str) -> Quoted:
        """Write one of an entry's steps. On a row's card, the steps are the row's cells."""
        return self.cell(entry, text) if entry.kicker else self.words(entry, text)

    def _written(self, pieces: list[Piece]) -> str:
        raise NotImplementedError

    def _bold(self, written: str) -> str:
        raise NotImplementedError

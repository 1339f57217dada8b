"""What every titled thing prints: its prose, notes and source."""

import re
from dataclasses import replace

from rulec.model.pack import Info
from rulec.model.pictures import Picture
from rulec.sheets.view.parts import Entry
from rulec.syntax.rich import BULLET, Rich, RichLine, paragraphs_of, rich_of

GM_ONLY = "GM only"


def paragraphs(text: str) -> tuple[str, ...]:
    if isinstance(text, Rich):
        return paragraphs_of(text)
    return tuple(line.strip() for line in text.splitlines() if line.strip())


def _as_notes(note: str) -> list[str]:
    """Notes have bullets of their own, so one that starts with a bulleted list gives a note for each item."""
    if not (isinstance(note, Rich) and note.lines[0].marker == BULLET):
        return [note]
    items: list[list[RichLine]] = []
    for line in note.lines:
        if line.depth == 1 and line.marker == BULLET:
            items.append([RichLine(line.runs)])
        else:
            items[-1].append(line if line.depth == 1 and line.marker else line._replace(depth=max(0, line.depth - 1)))
    return [rich_of(item) for item in items]


def entry_of(info: Info) -> Entry:
    return Entry(
        " ".join(info.title.split()),
        info.span,
        marks=(GM_ONLY,) if info.secret else (),
        about=paragraphs(info.about),
        notes=tuple(each for note in info.notes if note for each in _as_notes(note)),
        source=info.source,
    )


def with_picture(entry: Entry, picture: Picture | None) -> Entry:
    """Add a picture. Screen readers are given its caption or title, and never its file's name, which may tell tales."""
    return replace(entry, picture=picture and replace(picture, alt=" ".join(entry.about) or entry.title or picture.alt))


class Anchors:
    """Names for headings, made as GitHub makes them, so that the same links serve Markdown and HTML."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def claim(self, title: str) -> str:
        anchor = slug = re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") or "entry"
        repeats = 0
        while anchor in self._taken:
            repeats += 1
            anchor = f"{slug}-{repeats}"
        self._taken.add(anchor)
        return anchor

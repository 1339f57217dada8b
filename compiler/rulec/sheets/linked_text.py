"""A sheet's links, colours and bars as HTML and Markdown write them. Templates know this as `web`."""

import re
from urllib.parse import quote

from rulec.model.pack import Pack
from rulec.sheets.html.colours import palettes
from rulec.sheets.quoting import Quoted, for_html, for_markdown
from rulec.sheets.view.links import Links, Piece, Target, links_of
from rulec.sheets.view.parts import Bar, Entry, Marked, Section, Sheet

_NO_LINKS = Links()
_LONGEST_BAR = 20
_IGNORED_BY_OBSIDIAN = re.compile(r"[!\"#$%&()*+,.:;<=>?@^`{|}~/\[\]\\]")


class _Page:
    def __init__(self, sheet: Sheet, pack: Pack) -> None:
        self._links = links_of(sheet, pack)

    def uses(self, entry: Entry) -> tuple[Target, ...]:
        return self._links.get(entry.anchor, _NO_LINKS).uses

    def words(self, entry: Entry, text: str) -> Quoted:
        return Quoted(self._written(self._links.get(entry.anchor, _NO_LINKS).in_words(text)))

    def cell(self, entry: Entry, text: str) -> Quoted:
        written = self._written(self._links.get(entry.anchor, _NO_LINKS).in_cell(text))
        return Quoted(self._bold(written) if isinstance(text, Marked) else written)

    def step(self, entry: Entry, text: str) -> Quoted:
        """The lines on a row's card are its cells."""
        return self.cell(entry, text) if entry.kicker else self.words(entry, text)

    def _written(self, pieces: list[Piece]) -> str:
        raise NotImplementedError

    def _bold(self, written: str) -> str:
        raise NotImplementedError


class HtmlPage(_Page):
    def __init__(self, sheet: Sheet, pack: Pack) -> None:
        super().__init__(sheet, pack)
        self.light, self.dark = palettes(sheet.theme.accent)
        widest = 17 if sheet.layout == "cards" else 28  # Three rows of poker cards just fit on Letter.
        self.margin = round(min(widest, sheet.paper.width / 20, sheet.paper.height / 20))

    def font(self, name: str) -> Quoted:
        """A CSS string. A style sheet does not read HTML's escapes."""
        return Quoted('"' + re.sub(r"[^\w -]", lambda found: f"\\{ord(found[0]):06x} ", name) + '"')

    def _written(self, pieces: list[Piece]) -> str:
        return "".join(
            f'<a href="#{for_html(target.anchor)}">{for_html(text)}</a>' if target else for_html(text)
            for text, target in pieces
        )

    def _bold(self, written: str) -> str:
        return f"<strong>{written}</strong>"


class MarkdownPage(_Page):
    """Obsidian finds a heading by its words, and GitHub by a hyphenated name or an `id`.

    So a link gives the words, and the heading gets them as an `id` too. Words that two headings share lead
    to the first, so a link to the second gives GitHub's numbered name.
    """

    def __init__(self, sheet: Sheet, pack: Pack) -> None:
        super().__init__(sheet, pack)
        headings: list[Section | Entry] = []
        for section in sheet.sections:
            headings += [section, *section.entries]
        taken = {"", _heading_words(sheet.head.title), "contents", *(each.anchor for each in headings)}
        self._ids: dict[str, str] = {}
        for heading in headings:
            if (words := _heading_words(heading.title)) not in taken:
                taken.add(words)
                self._ids[heading.anchor] = words

    def target(self, heading: Section | Entry) -> Quoted:
        """What goes before a heading, if anything."""
        name = self._ids.get(heading.anchor)
        return Quoted(f'<a id="{for_html(name)}"></a>\n\n' if name else "")

    def link(self, heading: Section | Entry | Target, text: str = "") -> Quoted:
        fragment = quote(self._ids.get(heading.anchor, heading.anchor))
        return Quoted(f"[{for_markdown(text or heading.title)}](#{fragment})")

    def bar(self, bar: Bar) -> str:
        whole, eighths = divmod(max(round(bar.length * _LONGEST_BAR * 8), 1), 8)
        return "█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()

    def _written(self, pieces: list[Piece]) -> str:
        if len(pieces) == 1 and not pieces[0][1]:
            return for_markdown(pieces[0][0])
        return "".join(self.link(target, text) if target else _beside_a_link(text) for text, target in pieces)

    def _bold(self, written: str) -> str:
        return f"**{written}**"


def _heading_words(title: str) -> str:
    return " ".join(_IGNORED_BY_OBSIDIAN.sub(" ", title).lower().split())


def _beside_a_link(text: str) -> str:
    """Keeps the space at each end. A `!` before a link would make it a picture."""
    parts = re.split(r"(^\s+|\s+$)", text)
    written = "".join(("<br>" if "\n" in part else " ") if part.isspace() else for_markdown(part) for part in parts)
    return re.sub(r"!$", r"\\!", written)


def web_page(sheet: Sheet, pack: Pack, suffix: str) -> HtmlPage | MarkdownPage | None:
    return HtmlPage(sheet, pack) if suffix == "html" else MarkdownPage(sheet, pack) if suffix == "md" else None

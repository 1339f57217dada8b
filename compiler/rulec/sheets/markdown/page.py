"""A sheet's links and bars as Markdown writes them. Templates know this as `web`."""

import re
from collections.abc import Sequence
from urllib.parse import quote

from rulec.model.pack import Pack
from rulec.model.pictures import Picture
from rulec.sheets.linked_text import LinkedText, Linker
from rulec.sheets.view.links import Piece, Target
from rulec.sheets.view.parts import Bar, Entry, Section, Sheet
from rulec.syntax.rich import RichLine
from rulec.wording.lists import markdown_list
from rulec.wording.quoting import Quoted, for_html, for_markdown, for_markdown_line, markdown_runs

_LONGEST_BAR = 20
_IGNORED_BY_OBSIDIAN = re.compile(r"[!\"#$%&()*+,.:;<=>?@^`{|}~/\[\]\\]")


class MarkdownPage(LinkedText):
    """Obsidian finds a heading by its words, and GitHub by a hyphenated name or an `id`.

    So a link gives the words, and the heading gets them as an `id` too. Words that two headings share lead
    to the first, so a link to the second gives GitHub's numbered name.
    """

    def __init__(self, sheet: Sheet, pack: Pack) -> None:
        super().__init__(sheet, pack)
        self._folder = picture_folder(sheet)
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
        """Return the HTML anchor that goes before a heading, if it needs one."""
        name = self._ids.get(heading.anchor)
        return Quoted(f'<a id="{for_html(name)}"></a>\n\n' if name else "")

    def link(self, heading: Section | Entry | Target, text: str = "") -> Quoted:
        fragment = quote(self._ids.get(heading.anchor, heading.anchor))
        return Quoted(f"[{for_markdown(text or heading.title)}](#{fragment})")

    def picture(self, picture: Picture) -> Quoted:
        return Quoted(f"![{for_markdown(' '.join(picture.alt.split()))}]({quote(self._folder)}/{picture.file})")

    def bar(self, bar: Bar) -> str:
        whole, eighths = divmod(max(round(bar.length * _LONGEST_BAR * 8), 1), 8)
        return "█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()

    def _written(self, pieces: list[Piece]) -> str:
        if len(pieces) == 1 and not pieces[0][1]:
            return for_markdown(pieces[0][0])
        return "".join(self.link(target, text) if target else _beside_a_link(text) for text, target in pieces)

    def _lines(self, lines: Sequence[RichLine], link: Linker) -> str:
        return "<br>".join(for_markdown_line(line, lambda text: self._written(link(text))) for line in lines)

    def _list(self, lines: Sequence[RichLine], link: Linker, kind: str) -> str:
        return markdown_list(lines, lambda line: markdown_runs(line.runs, lambda text: self._written(link(text))))

    def _paragraph(self, written: str, kind: str) -> str:
        return written

    def _bold(self, written: str) -> str:
        return f"**{written}**"


def picture_folder(sheet: Sheet) -> str:
    """Each sheet has its own, so that one for players can be handed out with no picture of the GM's."""
    return f"{sheet.name}.pictures"


def _heading_words(title: str) -> str:
    return " ".join(_IGNORED_BY_OBSIDIAN.sub(" ", title).lower().split())


def _beside_a_link(text: str) -> str:
    """Quote text but keep the space at each end. A final `!` is escaped, or it would make the link a picture."""
    parts = re.split(r"(^\s+|\s+$)", text)
    written = "".join(("<br>" if "\n" in part else " ") if part.isspace() else for_markdown(part) for part in parts)
    return re.sub(r"!$", r"\\!", written)

"""One file as an editor holds it."""

from dataclasses import dataclass

from rulec.project.documents.encoding import is_legacy, shown_text


@dataclass
class Document:
    """A text of None stands for a file that is not there."""

    path: str
    data: bytes | None = None  # The file, as last seen on the disk.
    saved: str | None = None  # The text of `data`.
    base: str | None = None  # The saved text that the edits started from.
    text: str | None = None
    style: bytes = b""  # The last `data` with a line end, so that a file that is emptied and refilled keeps its ends.
    is_legacy: bool = False
    label: str = ""  # What the unsaved edit is called.
    is_typing: bool = False
    failure: str = ""  # Why the last save failed.
    has_draft: bool = False  # Whether History has a draft of this very text.
    had_draft: bool = False  # Whether it has any, which must go once the text is saved.

    @property
    def is_unsaved(self) -> bool:
        return self.text != self.saved

    @property
    def is_in_conflict(self) -> bool:
        return self.is_unsaved and self.base != self.saved

    @property
    def is_stuck(self) -> bool:
        """Whether it has edits that waiting alone will not save."""
        return self.is_unsaved and (self.is_in_conflict or self.is_legacy or bool(self.failure))

    def see(self, data: bytes | None) -> None:
        """Note what is on the disk. The text follows it, unless it has edits of its own."""
        follows = not self.is_unsaved
        self.data, self.saved = data, None if data is None else shown_text(data)
        self.is_legacy = data is not None and is_legacy(data)
        if data and not self.is_legacy and ("\n" in (self.saved or "") or not self.style):
            self.style = data
        if follows or not self.is_unsaved:
            self.drop_edits()

    def edit(self, text: str, label: str, *, is_typing: bool = False) -> None:
        self.text, self.label, self.is_typing, self.has_draft = text, label, is_typing, False
        if not self.is_unsaved:
            self.drop_edits()

    def drop_edits(self) -> None:
        self.text = self.base = self.saved
        self.failure = ""

"""Changes to the texts that an editor holds, and the words in which one is refused."""

import re
from collections.abc import Callable, Iterable
from itertools import groupby

from rulec.diagnostics import Diagnostic, Span
from rulec.diagnostics.wording import capital
from rulec.editing.text_changes import common_ends
from rulec.immutable import immutable


class Refused(Exception):
    """An edit cannot be made. The message says why, in words for the designer."""


def in_sentences(fault: Diagnostic) -> str:
    """Join a message and its hint, without any advice that only serves on a command line."""
    advice = [sentence for sentence in re.split(r"(?<=\.) ", fault.hint) if "`--" not in sentence]
    return " ".join([f"{capital(fault.message).removesuffix('.')}.", *advice]).strip()


@immutable(order=True)
class Edit:
    """Puts `text` in place of the characters `start` up to `end` of a file's editor text.

    Editor text has no byte order mark and ends its lines with a line feed. It is otherwise just as the file was saved.
    """

    path: str
    start: int
    end: int
    text: str

    @classmethod
    def at(cls, span: Span, text: str) -> "Edit":
        saved = span.saved
        return cls(span.source.path, saved.start, saved.end, text)

    @classmethod
    def between(cls, path: str, before: str, after: str) -> "Edit":
        """Return the shortest single edit that turns one text into the other."""
        head, tail = common_ends(before, after)
        return cls(path, head, len(before) - tail, after[head : len(after) - tail])


class Consequence(Edit):
    """An edit to another of the project's packs, which would break without it."""


def apply_edits(edits: Iterable[Edit], text_of: Callable[[str], str]) -> dict[str, str]:
    """Return the new text of each file that is edited. All offsets count in the texts as they were before."""
    texts = {}
    in_order = sorted(edits, key=lambda edit: (edit.path, edit.start, edit.end))
    for path, group in groupby(in_order, lambda edit: edit.path):
        before, pieces, done = text_of(path), [], 0
        for edit in group:
            if edit.start < done:
                raise ValueError(f"two edits of {path} overlap at {edit.start}")
            pieces += [before[done : edit.start], edit.text]
            done = edit.end
        texts[path] = "".join([*pieces, before[done:]])
    return texts

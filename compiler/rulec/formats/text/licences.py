"""Finds the sentence in which a document states its licence."""

import re
from collections.abc import Iterable, Iterator

from rulec.formats.text.wrapping import is_ended

_LICENSED = re.compile(r"\b(?:licen[sc]ed|released) under (?:the |an? )?(.{2,120}?)(?:[.,;](?:\s|$)|$)", re.IGNORECASE)
_NAME_ENDS = re.compile(r"(?:licen[sc]e|\d\.\d\w?|CC0|OGL|MIT|\))$", re.IGNORECASE)
_NAME_GOES_ON = re.compile(r"[a-z(\d]|International|Unported|Generic|Licen[sc]e|Public|Version")


def stated_licence(paragraphs: Iterable[str]) -> tuple[str, str]:
    """Return the first statement of the work's licence, and the name of that licence."""
    for paragraph in paragraphs:
        for line in _unwrapped(paragraph) if "under" in paragraph else ():
            if (found := _LICENSED.search(line)) and re.search(r"licen[sc]e|\bCC|Commons", line, re.IGNORECASE):
                return line, found[1]
    return "", ""


def _unwrapped(paragraph: str) -> Iterator[str]:
    """Yield the lines, joined where a sentence goes on in small letters or a licence's name is unfinished."""
    text = ""
    for line in map(str.strip, paragraph.split("\n")):
        is_in_name = re.search(r"(?i)\b(?:licen[sc]ed|released) under\b", text) and (
            not _NAME_ENDS.search(text) or _NAME_GOES_ON.match(line)
        )
        if text and len(text) < 500 and not is_ended(text) and (is_in_name or line[:1].islower()):
            text += line if text.endswith("-") else f" {line}"
        else:
            yield text
            text = line
    yield text

"""Turns a file's bytes into the text that an editor holds, and back."""

import re
from collections import Counter
from contextlib import suppress

from rulec.project.documents.lines import differences
from rulec.syntax.decoding import decode, encoding_of

_LINE_END = re.compile(r"\r\n?|\n")
_MARK = "\ufeff"
# A file in one of these does not say which, so the designer picks the one in which it reads right.
LEGACY_ENCODINGS = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "mac_roman": "Older Mac",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1257": "Baltic",
    "cp932": "Japanese",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "cp949": "Korean",
}


def editor_text(path: str, data: bytes) -> str:
    """Return the text as it was saved, without a byte order mark and with a line feed for each line end."""
    source = decode(path, data)
    return source.text if source.original is None else _LINE_END.sub("\n", source.original)


def is_legacy(data: bytes) -> bool:
    try:
        data.decode(encoding_of(data))
    except UnicodeDecodeError:
        return True
    return False


def shown_text(data: bytes) -> str:
    """Return a file's editor text. One in a legacy encoding is shown with a mark for each letter that is in doubt."""
    return _LINE_END.sub("\n", data.decode(encoding_of(data), "replace").lstrip(_MARK))


def legacy_readings(data: bytes) -> dict[str, bytes]:
    """Return the file as UTF-8, for each legacy encoding that it could be in."""
    readings = {}
    for encoding in LEGACY_ENCODINGS if encoding_of(data) == "utf_8" else ():
        with suppress(UnicodeDecodeError):
            readings[encoding] = b"".join(_as_utf_8(line, encoding) for line in data.splitlines(keepends=True))
    return readings


def _as_utf_8(line: bytes, encoding: str) -> bytes:
    """A file that two programs have written to can have lines that are UTF-8 already."""
    try:
        return line.decode().encode()
    except UnicodeDecodeError:
        return line.decode(encoding).encode()


def saved_bytes(original: bytes, text: str) -> bytes:
    """Return editor text in the encoding of `original`, with its byte order mark and the end that each line had."""
    encoding = encoding_of(original)
    before = original.decode(encoding)
    body = before.lstrip(_MARK)
    whole = before[: len(before) - len(body)] + _with_line_ends(body, text)
    data = whole.encode(encoding)
    # UTF-16 with no mark is known only by its first letter being ASCII, which an edit can change.
    return data if encoding_of(data) == encoding else (_MARK + whole).encode(encoding)


def _with_line_ends(before: str, text: str) -> str:
    """A line that is changed keeps its end, and a new line gets the file's most common one."""
    old_ends, lines = _LINE_END.findall(before), _LINE_END.split(text)
    counts = Counter(old_ends)
    usual = max(counts, key=counts.__getitem__, default="\n")
    if len(counts) < 2:
        return usual.join(lines)
    ends, done = [], 0
    for change in differences(_LINE_END.split(before)[:-1], lines[:-1]):
        kept = old_ends[change.start : change.end][: len(change.lines)]
        ends += [*old_ends[done : change.start], *kept, *[usual] * (len(change.lines) - len(kept))]
        done = change.end
    ends += old_ends[done:]
    for number in range(1, len(ends)):
        if (ends[number - 1], lines[number], ends[number]) == ("\r", "", "\n"):
            ends[number] = "\r"  # Side by side, the two would read as one line end.
    return "".join(line + end for line, end in zip(lines, [*ends, ""], strict=True))

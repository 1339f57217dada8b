"""Turns bytes, as an editor saved them, into text as the designer saw it."""

import re
import unicodedata

from rulec.diagnostics import Fault, Source, Span

MOST_BYTES = 32 * 1024 * 1024
# A file's first bytes give its encoding, as section 5.2 of YAML 1.2 lays down: they are a byte order mark, or else an
# ASCII character, whose zero bytes show its width and order.
_FIRST_BYTES = re.compile(
    rb"(?P<utf_32_be>\0\0\xfe\xff|\0\0\0.)|(?P<utf_32_le>\xff\xfe\0\0|.\0\0\0)"
    rb"|(?P<utf_16_be>\xfe\xff|\0.)|(?P<utf_16_le>\xff\xfe|.\0)|(?P<utf_8>)",
    re.DOTALL,
)
_LINE_ENDS = re.compile("\r\n?|[\x85\u2028\u2029]")
_HARD_SPACES = re.compile("[\u00a0\u2007\u2009\u202f]")


def check_size(path: str, size: int) -> None:
    if size > MOST_BYTES:
        hint = "Split it into smaller files."
        raise Fault("limit", "this file is larger than the limit of 32 MB", Span(Source(path, "")), hint)


def encoding_of(data: bytes) -> str:
    first = _FIRST_BYTES.match(data)
    assert first and first.lastgroup
    return first.lastgroup


def decode(path: str, data: bytes, encoding: str | None = None, cure: str = "Save the file as UTF-8.") -> Source:
    """Read a file in the given encoding, or else as UTF-8, UTF-16 or UTF-32."""
    check_size(path, len(data))
    encoding = encoding or encoding_of(data)
    try:
        return _source(path, data.decode(encoding))
    except UnicodeDecodeError as error:
        at = len(tidy(error.object[: error.start].decode(encoding, "replace")))
        place = Span(_source(path, data.decode(encoding, "replace")), at, at + 1)
        message = "this file is not saved as UTF-8; it seems to use a legacy encoding, such as Windows-1252"
        raise Fault("encoding", message, place, cure, "this character cannot be read") from None


def _source(path: str, decoded: str) -> Source:
    saved = decoded.lstrip("\ufeff")
    text = tidy(saved)
    return Source(path, text, None if text == saved else saved)


def tidy(text: str) -> str:
    """Give text plain line ends, plain spaces and composed accents."""
    if text.isascii() and "\r" not in text:
        return text
    return unicodedata.normalize("NFC", _HARD_SPACES.sub(" ", _LINE_ENDS.sub("\n", text.removeprefix("\ufeff"))))

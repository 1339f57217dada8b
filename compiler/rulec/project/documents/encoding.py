"""Turns a file's bytes into the text that an editor holds, and back."""

import re

from rulec.syntax.decoding import decode


def editor_text(path: str, data: bytes) -> str:
    """Return the text as it was saved, without a byte order mark and with a line feed for each line end."""
    source = decode(path, data)
    return source.text if source.original is None else re.sub(r"\r\n?", "\n", source.original)

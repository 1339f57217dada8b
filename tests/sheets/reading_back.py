"""Packs to print, ways to read a sheet back, and text that is hard to print."""

import io
import json
import re
from html.parser import HTMLParser
from itertools import pairwise

import pdfplumber

from helpers import load_text

TRICKY = [
    '#panic("x")',
    "a // b",
    "$5 and $6",
    "<script>",
    "{{7*7}}",
    "a|b",
    "*a* _b_ `c`",
    "\\n &amp;",
    "1. [x](y)",
    "- -- ~",
]


def pack_of(**parts):
    return load_text("\n".join(f"{name}: {json.dumps(part)}" for name, part in parts.items()))


def opened(data):
    return pdfplumber.open(io.BytesIO(data))


def squeezed(text):
    return re.sub(r"[\s\u200b]", "", text)


def ink(*pages):
    """The characters in the order they were set, which keeps a wrapped cell together."""
    return squeezed("".join(char["text"] for page in pages for char in page.chars))


def assert_legible(pdf):
    for page in pdf.pages:
        lines = {}
        for char in filter(lambda char: squeezed(char["text"]), page.chars):
            assert 0 < char["x0"] <= char["x1"] < page.width and 0 < char["top"] < char["bottom"] < page.height
            lines.setdefault(round(char["matrix"][5]), []).append(char)
        for line in lines.values():
            for left, right in pairwise(sorted(line, key=lambda char: char["x0"])):
                assert right["x0"] > left["x1"] - 0.2 * left["size"], (page, left["text"], right["text"])
        for upper, lower in pairwise(sorted(lines)):
            if lower - upper < 7:
                assert not any(
                    a["x0"] < b["x1"] - 1 and b["x0"] < a["x1"] - 1 for a in lines[upper] for b in lines[lower]
                )


class Page(HTMLParser):
    """`texts` has all the text in the file, and `printed` leaves out scripts and styles."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.texts, self.printed, self.attributes = [], [], [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.texts.append(data.strip())
        if self.cdata_elem not in ("script", "style"):
            self.printed.append(data.strip())

"""Reads every table and rolled list in a saved web page."""

import codecs
import re
from collections import Counter
from contextlib import suppress
from pathlib import PurePosixPath

from rulec.check.definitions import File
from rulec.diagnostics import Fault, Report, Source, Span
from rulec.formats.html.blocks import BlockFinder, HtmlText
from rulec.formats.html.fragment import read_blocks
from rulec.formats.html.tree import Tree
from rulec.formats.pack.found import Found, Options
from rulec.formats.text.licences import stated_licence
from rulec.model.types import in_words
from rulec.syntax.decoding import decode

_CHARSET = re.compile(rb"""<meta\b[^<>]{0,200}?charset\s*=\s*["']?\s*([\w:-]{1,40})""", re.IGNORECASE)
_WEB_ENCODING = re.compile(r"cp125\d|cp8(?:66|74)|iso8859-\d+|koi8-.|mac-roman|shift_jis|euc_(?:jp|kr)|gb\w+|big5")
_BYTES_BEFORE_CHARSET = 4096


def read(file: File, options: Options, report: Report) -> Found:
    cure = "Name its encoding, as in `--encoding cp1252`, or save the file as UTF-8."
    source = decode(file.path, file.data, options.encoding or _declared_encoding(file), cure)
    tree = Tree(source.text, source, 0)
    page = BlockFinder(tree, report)
    title = page.top_headings[0] if len(page.top_headings) == 1 else page.title
    name = in_words(PurePosixPath(file.path).stem.replace("-", " "))
    found = [*read_blocks(page.blocks, [title or name], options, report)]
    variety = Counter(text for text, _ in {(table.title.casefold(), above) for table, above in found})
    for table, above in found:
        if above and variety[table.title.casefold()] > 1:
            table.title = f"{above}: {table.title}"
    prose = (line.text for block in page.blocks if isinstance(block, HtmlText) for line in block.lines)
    return Found([tree.emphasis.restored(table) for table, _ in found], title, *stated_licence(prose))


def _declared_encoding(file: File) -> str | None:
    """Return the older encoding that the page declares, if any. A byte order mark overrules it, as in a browser."""
    found = _CHARSET.search(file.data[:_BYTES_BEFORE_CHARSET])
    if not found or file.data.isascii() or file.data.startswith(codecs.BOM_UTF8):
        return None
    declared, name = found[1].decode(), ""
    with suppress(LookupError):
        name = codecs.lookup(declared).name
    if not _WEB_ENCODING.fullmatch(name):
        return None
    if file.data.decode(errors="ignore").encode() == file.data:
        message = f"this page says that it is in `{declared}`, but could as well be in UTF-8"
        hint = f"Choose with `--encoding utf-8` or `--encoding {declared}`."
        start = file.data[: found.end()].decode()
        raise Fault("encoding", message, Span(Source(file.path, start), len(start) - len(declared), len(start)), hint)
    # On the web, Latin-1 means Windows-1252, which adds the dashes that ranges are written with.
    return "cp1252" if name == "iso8859-1" else name

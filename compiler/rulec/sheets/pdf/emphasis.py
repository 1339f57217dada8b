"""Carries emphasis and lists into Typst as marks within a string, and gives the rule that draws them.

So every text is a string, which a template may measure, join, or split at spaces and line ends. To allow that, each
word has its own marks. They are Unicode noncharacters:

    FDD1, FDD2, FDD3   start a word in bold, italics or both, and FDD0 ends it
    FDD9, FDDA, FDDB   start a line of a list at depth 1, 2 or 3, and FDD8 ends its marker
    FDDC               before each later word of that line, is its indent if it is measured alone
    FDDD               replaces FDD8 in a paragraph, which may have an indent of its own to leave room for
"""

import re

from rulec.syntax.rich import Rich, RichLine

MARKS = re.compile("[\ufdd0-\ufddf]")
# An item is drawn as a box, which cannot break across pages, so a longer one runs on as ordinary text.
_LONGEST_HANGING = 600

# This is on one line, so that it can go before a pack's own template.
SHOW_RULE = re.sub(
    r"\n *",
    " ",
    r"""
    #show regex("[\x{fdd9}-\x{fddb}][^\n]*|[\x{fdd1}-\x{fdd3}][^\x{fdd0}\s]*\x{fdd0}|[\x{fdd0}-\x{fddf}]"): it => {
      let bare(words) = words.replace(regex("[\x{fdd0}-\x{fddf}]"), "");
      let styled(words) = for part in words.matches(regex("[\x{fdd0}-\x{fdd3}]?[^\x{fdd0}-\x{fdd3}]+")) {
        let (mark, body) = (part.text.codepoints().first(), bare(part.text));
        if mark in "\u{fdd2}\u{fdd3}" { body = emph(body) };
        if mark in "\u{fdd1}\u{fdd3}" { strong(body) } else { body }
      };
      let depth = it.text.codepoints().first().to-unicode() - 0xfdd8;
      if depth in (1, 2, 3) {
        let (marker, ..body) = it.text.split(regex("[\x{fdd8}\x{fddd}]"));
        let hang = calc.max(1.2em, 0.55em * bare(marker).clusters().len());
        let inset = (left: (depth - 1) * 1.2em, right: if "\u{fddd}" in it.text { 1.2em } else { 0em });
        box(inset: inset, grid(
          columns: (hang, auto), align: left + top, bare(marker), styled(body.join(default: "")),
        ))
      } else if depth == 4 { box(width: 1.2em) } else { styled(it.text) }
    }
    """,
).strip()


def with_marks(text: Rich) -> str:
    return "\n".join(map(_line, text.lines))


def _line(line: RichLine) -> str:
    words = ""
    for run in line.runs:
        text, style = MARKS.sub("", run.text), run.bold + 2 * run.italic
        words += re.sub(r"\S+", f"{chr(0xFDD0 + style)}\\g<0>\ufdd0", text) if style else text
    if not line.depth:
        return words
    if len(line.words) > _LONGEST_HANGING:
        return line.plain.removesuffix(line.words) + words
    return f"{chr(0xFDD8 + line.depth)}{line.marker}\ufdd8" + words.replace(" ", " " + "\ufddc" * line.depth)

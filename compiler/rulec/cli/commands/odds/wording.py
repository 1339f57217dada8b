"""Words the figures and notes of `rulec odds` for a terminal."""

from collections.abc import Iterable, Sequence

from rich.console import Console, RenderableType
from rich.text import Text

from rulec.cli.output import print_rich, printable
from rulec.diagnostics.wording import capital
from rulec.odds.inquiry import Inquiry
from rulec.odds.phrases import (
    rolls_words,
)
from rulec.odds.questions import cut_off, tally_notes
from rulec.odds.statistics import Figures

_UNLIMITED = 1_000_000


def plain(text: str, style: str = "") -> Text:
    """Wrap text so that Rich prints it literally and never reads it as markup."""
    return Text(printable(text), style, overflow="fold")


def print_blocks(blocks: Iterable[Sequence[RenderableType]], *, squeeze: bool = False) -> None:
    """Print blocks with empty lines between. Only with `squeeze` is a table made to fit, which may cut figures."""
    console = Console(width=None if squeeze else _UNLIMITED)
    for place, block in enumerate(filter(None, blocks)):
        if place:
            print_rich(console, "")
        for part in block:
            print_rich(console, part, soft_wrap=isinstance(part, Text))


def caveats(inquiry: Inquiry, answers: Iterable[Figures]) -> list[Text]:
    answers = list(answers)
    return [*_estimates(inquiry, answers), *_cuts(inquiry, answers)]


def _estimates(inquiry: Inquiry, answers: Sequence[Figures]) -> list[Text]:
    if not (rolls := rolls_words(answers)):
        return []
    which = "These" if all(each.odds.samples for each in answers) else "The figures with ±"
    lines = [f"{which} are estimates from {rolls}. Each ± is a 95% margin."]
    if not inquiry.samples:
        lines.append("Exact odds were too much work. `--exact` tries for longer, and `--sample N` rolls more.")
    return [plain(line, "yellow") for line in lines]


def _cuts(inquiry: Inquiry, answers: Sequence[Figures]) -> list[Text]:
    odds = [each.odds for each in answers]
    notes = tally_notes(odds)
    if cut := capital(cut_off(odds)):
        notes.insert(0, f"{cut} were cut off at depth {inquiry.depth}. `--depth N` follows them further.")
    return [plain(note, "yellow") for note in notes]

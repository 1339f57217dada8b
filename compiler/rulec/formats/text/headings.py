"""Reads the title, the header and the dice in the lines above a pasted list."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from rulec.formats.grid.dice import Dice, dice_in, heads_a_roll, is_only_dice
from rulec.formats.text.instructions import ROLL, dice_asked_for
from rulec.formats.text.keys import cells_of, piece, readings
from rulec.formats.text.one_line import table_in
from rulec.formats.text.runs import is_header
from rulec.formats.text.wrapping import is_ended, is_page_number
from rulec.syntax.yaml.nodes import Scalar

_MOST_LINES_ABOVE = 8
_UNDERLINE = re.compile(r"[-=_~*+|:─═\s]+")
_DECORATION = re.compile(r"^[#=*_\s]+|\[/?(?:b|u|i|h\d|size[^\]]{0,9})\]", re.IGNORECASE)
BULLET = re.compile(r"\s*(?:[-*•·▪◦–] +|[•▪◦]|\[\*\] *)")


@dataclass
class Heading:
    """What stands above a list. `used` has the indexes of the lines that the title and the header take."""

    title: str = ""
    header: list[Scalar] = field(default_factory=list)
    prose: str = ""
    about: str = ""
    used: list[int] = field(default_factory=list)

    @property
    def names_dice(self) -> bool:
        return bool(self.named)

    @property
    def named(self) -> list[Dice]:
        return [*dice_in(" ".join([self.title, *(cell.text for cell in self.header)])), *dice_in(self.asked_for)]

    @property
    def asked_for(self) -> str:
        return dice_asked_for(self.prose)


def is_blank(text: str) -> bool:
    return not text or bool(_UNDERLINE.fullmatch(text))


def plain(text: str) -> str:
    return " ".join(_DECORATION.sub("", text).rstrip("#=*_: \t").split())


def is_title(text: str) -> bool:
    words = plain(text)
    is_short = 0 < len(words) <= 70 and len(words.split()) <= 10
    is_start = not words[:1].islower() or any(dice_in(words.split()[0]))
    return is_short and is_start and not words.endswith((".", ",", ";")) and not is_page_number(words)


def heading_above(lines: Sequence[Scalar], floor: int, start: int, has_lone_keys: bool = False) -> Heading:
    """Read upwards from the line `start`, but no higher than the line `floor`."""
    above = [at for at in range(max(floor, start - 3 * _MOST_LINES_ABOVE), start) if not is_blank(lines[at].text)]
    above, heading = above[-_MOST_LINES_ABOVE:], Heading()
    # A table in one line keeps its dice and its title to itself.
    floor = next((at + 1 for at in reversed(above) if table_in(lines[at])), floor)
    above = [at for at in above if at >= floor]
    lone_dice = [at for at in above if is_only_dice(lines[at].text.strip())]
    if has_lone_keys and lone_dice and not any(is_ended(lines[at].text) for at in above if at > lone_dice[-1]):
        heading.used = [at for at in above if at >= lone_dice[-1]]
        heading.header = [lines[at].saying(lines[at].text.strip()) for at in heading.used]
    elif above and (header := _header(lines[above[-1]])):
        heading.header, heading.used = header, above[-1:]
    above = above[: len(above) - len(heading.used)]
    prose: list[str] = []
    for at in reversed(above):
        text = lines[at].text
        is_wrapped = prose and prose[-1].lstrip()[:1].islower()
        if is_title(text) and _ends_a_list(lines, floor, at):
            break
        if is_title(text) and not is_wrapped and not ROLL.match(plain(text)):
            heading.title = plain(text)
            heading.used.append(at)
            break
        if is_only_dice(plain(text).replace(" a ", " ").rstrip(".")):
            heading.used.append(at)
        elif not prose and _is_instruction(text) and not is_ended(text):
            heading.about = f"{plain(text)}."
            heading.used.append(at)
        prose.append(text)
    heading.prose = " ".join(reversed(prose))
    return heading


def _ends_a_list(lines: Sequence[Scalar], floor: int, at: int) -> bool:
    """Return whether a short line is the last item of a plain list, and so no title of what follows."""
    text = lines[at].text.strip()
    if at <= floor or is_blank(lines[at - 1].text) or text.isupper() or text.endswith(":") or any(dice_in(text)):
        return False
    if readings(lines[at]) and readings(lines[at - 1]):
        return True
    if BULLET.match(text):
        return bool(BULLET.match(lines[at - 1].text))
    is_third = at - 2 >= floor and all(is_title(line.text) for line in lines[at - 2 : at])
    return is_third and text[0].isalpha() and not lines[at + 1].text.strip()


def _is_instruction(text: str) -> bool:
    """Return whether a line is a sentence such as `Roll 2d6 each watch:`, and no header such as `Roll 2d6 Result`."""
    roll = ROLL.match(plain(text))
    rest = roll.string[roll.end() :].lstrip(", ") if roll else ""
    return bool(roll and (rest[:1].islower() or roll["bonus"] and not rest))


def _header(line: Scalar) -> list[Scalar]:
    cells = [cell.saying(plain(cell.text) or cell.text) for cell in cells_of(line)]
    if len(cells) > 1 and not is_ended(line.text) and all(len(cell.text) < 60 for cell in cells):
        return cells
    if _is_instruction(line.text):
        return []
    first = re.match(r"\s*(?:(?i:die|dice) )?\S+(?: +\(?(?:\d*[dD][\d%]+|[Rr]oll)\b\)?)?", line.text)
    if not first or not (is_header(line.text) or heads_a_roll(first[0].strip()) and len(line.text.split()) == 2):
        return []
    parts = piece(line, 0, first.end()), piece(line, first.end())
    return [part.saying(plain(part.text)) for part in parts if plain(part.text)]

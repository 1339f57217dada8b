"""Reads a column of chances, written as weights, percentages, decimals or `1 in 6`."""

import re
from fractions import Fraction

from rulec.diagnostics import Report, quoted
from rulec.formats.grid.keys import is_absent, rises
from rulec.formats.grid.layout import Block
from rulec.immutable import immutable
from rulec.syntax.numbers import split_number

_WORDS = (
    r"(?:weighting|chances?|odds|frequency|probability|prob\.?|likelihood|drop rate|wahrscheinlichkeit|häufigkeit"
    r"|probabilit[éà]|probabilidade?|szansa|prawdopodobieństwo|шанс|вероятность|chans|sannolikhet|kans)"
)
_CHANCE = re.compile(
    rf"%|percent(?:age)?|(?:% ?|percent(?:age)? |drop |relative |spawn )?{_WORDS}(?: ?[(\[]?(?:in )?%[)\]]?)?",
    re.IGNORECASE,
)
_HINT = re.compile(rf"\b{_WORDS}(?!\w)|%|^p$", re.IGNORECASE)
_WEIGHT = re.compile(r"weights?", re.IGNORECASE)
_OUTCOME = re.compile(r"(?:result|outcome|encounter|event)s?", re.IGNORECASE)
_PRICE = re.compile(r"(cost|price|preis|kosten|prix|coût|precio|cena|цена|pris)\b", re.IGNORECASE)
_IN = re.compile(
    r"(\d{1,9})[- ](?:chances? )?(?:in|out of|of|von|aus|zu|sur|de|en|em|su|na|z|из|på|av|op)[- ](\d[\d,]{0,9})"
    r"(?: chances?)?",
    re.IGNORECASE,
)
_RATIO = re.compile(r"(\d{1,9})(?: ?: ?| to )([1-9]\d{0,8})")
_REST = re.compile(r"(?:the )?(?:rest|remainder)|otherwise|else", re.IGNORECASE)
# Rounding or a slip can take the shares of one pick a little over 100%.
_MOST_FOR_ONE_PICK = Fraction(11, 10)


@immutable
class Chances:
    """The column at index `at`. `texts` are its weights as the pack spells them."""

    at: int
    heading: str
    weights: list[Fraction]
    texts: list[str]
    guess: str


def heads_chances(heading: str) -> bool:
    return bool(_CHANCE.fullmatch(heading))


def is_price_list(block: Block) -> bool:
    return any(map(_PRICE.match, block.headings))


def chance_of(text: str) -> Fraction | None:
    """Return the number that a cell states. A percentage is divided by 100."""
    text = re.sub(r"^(\d+),(?=\d\d? ?%?$)|^(0),", r"\1\2.", text.rstrip("*†‡").strip())
    if found := _IN.fullmatch(text):
        text = f"{found[1]}/{found[2].replace(',', '')}"
    number = split_number(text) if len(text) < 30 else None
    if not number or number[0] < 0 or number[1] not in ("", "%"):
        return None
    return Fraction(number[0], 100) if number[1] else Fraction(number[0])


def shares_in(block: Block, at: int) -> list[Fraction] | None:
    """Return a column's chances if it shows that it holds chances and they add up to exactly one pick."""
    texts = block.column(at)
    if not (_HINT.search(block.headings[at]) or any("%" in text or _IN.fullmatch(text) for text in texts)):
        return None
    found = [Fraction(0) if is_absent(text) else chance_of(text) for text in texts]
    shares = [each for each in found if each is not None]
    total = sum(shares)
    return [each / total for each in shares] if len(shares) == len(texts) > 1 and total in (1, 100) else None


def without_chance_words(heading: str) -> str:
    """Return a heading's other words, such as `night` from `Chance (night)`."""
    return " ".join(re.sub(r"[()\[\]:]", " ", _HINT.sub("", heading)).split())


def find_chances(block: Block, report: Report) -> Chances | None:
    """Return the column that says how likely each row is, if there is one that can be read."""
    if len(block.headings) < 2:
        return None
    places = [at for at in range(len(block.headings)) if _holds_chances(block, at)]
    if len(places) > 1:
        one, other = (quoted(block.headings[at]) for at in places[:2])
        message = f"either {one} or {other} could give the rows' chances, so {one} is used"
        report.warn("import", message, block.rows[0][places[0]].span, "To use another, change `weight` in the pack.")
    if places:
        return _read(block, places[0], report)
    for at in range(len(block.headings)):
        if _may_be_weights(block, at) and not is_price_list(block):
            message = f"{quoted(block.headings[at])} is read as how heavy each thing is, though it could be how likely"
            report.warn("import", message, block.rows[0][at].span, "To pick rows by it, head the column `Chance`.")
    return None


def leads_with_chances(block: Block) -> bool:
    """Return whether the first column holds chances, which could otherwise pass for keys."""
    texts = block.column(0)
    if len(block.headings) < 2 or 2 * sum(chance_of(text) is not None for text in texts) <= len(texts):
        return False
    if block.headings[0] == "%" and all(text.isdigit() for text in texts):
        return sum(chance_of(text) or 0 for text in texts) == 100 or not rises(texts)
    is_ranges = any(re.fullmatch(r"\d+ ?[-–—] ?\d+%?", text) for text in texts)
    # Weights in order may be the keys of a lookup.
    return not is_ranges and (_holds_chances(block, 0) or _may_be_weights(block, 0) and not rises(texts))


def _holds_chances(block: Block, at: int) -> bool:
    heading, texts = block.headings[at], block.column(at)
    if heads_chances(heading) or shares_in(block, at):
        return True
    if all("%" in text or _IN.fullmatch(text) for text in texts):
        return not heading or bool(_WEIGHT.fullmatch(heading))
    # A thing can be heavy, but an outcome can only be likely.
    return _may_be_weights(block, at) and bool(_OUTCOME.fullmatch(block.headings[0 if at else 1]))


def _may_be_weights(block: Block, at: int) -> bool:
    """Return whether a column headed `Weight` has bare numbers that could say how likely each row is."""
    if not _WEIGHT.fullmatch(block.headings[at]):
        return False
    texts = block.column(at)
    total = sum(chance_of(text) or 0 for text in texts)
    return total == 1 or total > 0 and all(re.fullmatch(r"0|[1-9][0-9]{0,8}", text) for text in texts)


def _read(block: Block, at: int, report: Report) -> Chances | None:
    cells, heading = [row[at] for row in block.rows], block.headings[at]
    is_percent = "%" in heading or "percent" in heading.lower() or any("%" in cell.text for cell in cells)
    rest = [place for place, cell in enumerate(cells) if _REST.fullmatch(cell.text)][-1:]
    weights: list[Fraction] = []
    for place, cell in enumerate(cells):
        value = Fraction(0) if place in rest or cell.text and is_absent(cell.text) else chance_of(cell.text)
        if value is None:
            problem = f"{quoted(cell.text)} cannot be read as a chance" if cell.text else "this row has no chance"
            if ratio := _RATIO.fullmatch(cell.text):
                few, many = sorted(map(int, ratio.groups()))
                problem = f"{quoted(cell.text)} could mean {few} in {many} or {few} in {few + many}"
            hint = "Write each chance as `25%`, `0.25` or `1 in 4`, or as a whole weight."
            report.warn("import", f"{problem}, so every row is as likely as the others", cell.span, hint)
            return None
        is_bare = bool(re.fullmatch(r"[\d.,]+", cell.text))
        if is_percent and is_bare and 0 < value < 1 and "%" not in heading:
            message = f"{quoted(cell.text)} is read as {cell.text}%, though it could mean {_decimal(value * 100)}%"
            report.warn("import", message, cell.span, "Write every chance in the column the same way.")
        weights.append(value / 100 if is_percent and is_bare else value)
    if rest:
        weights[rest[0]] = max(Fraction(0), Fraction(100 if max(weights) > 1 else 1) - sum(weights))
    if not any(weights):
        message = "every chance is 0, so every row is as likely as the others"
        report.warn("import", message, cells[0].span, "Give some row a chance.")
        return None
    guess, total = f"picked by {quoted(heading.lower() or 'chance')}", sum(weights, Fraction(0))
    if _WEIGHT.fullmatch(heading):
        guess += ", taken as how likely a row is and not how heavy"
    is_share = is_percent or max(weights) <= 1 and any(each.denominator > 1 for each in weights)
    if is_share and total != 1:
        stated = f"{round(float(total * 100), 4):g}%"
        if total > _MOST_FOR_ONE_PICK:
            message = f"these chances add up to {stated}: they are read as separate chances, not as shares of one pick"
            report.warn("import", message, cells[0].span, "To pick a row by them, write them as whole weights.")
            return None
        guess += f", scaled from {stated} to 100%"
        if abs(total - 1) > Fraction(1, 200):
            message = f"these chances add up to {stated}: they are read as shares of one pick, scaled to 100%"
            hint = "Check for a missing row. If each is a separate chance, remove `weight` from the pack."
            report.warn("import", message, cells[0].span, hint)
    heading = heading or "Chance"
    if is_percent:
        heading = heading if "%" in heading or "percent" in heading.lower() else f"{heading} (%)"
        return Chances(at, heading, weights, [_decimal(each * 100) for each in weights], guess)
    is_decimal = any(re.fullmatch(r"\d*[.,]\d+", cell.text) for cell in cells)
    return Chances(at, heading, weights, [_decimal(each) if is_decimal else str(each) for each in weights], guess)


def _decimal(value: Fraction) -> str:
    """Spell a number as a decimal if that is exact, and otherwise as a fraction."""
    text = f"{float(value):.12f}".rstrip("0").rstrip(".")
    return text if Fraction(text) == value else str(value)

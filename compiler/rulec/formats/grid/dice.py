"""Works out which dice an imported table is rolled with."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from rulec.check.types.literals import read_dice
from rulec.diagnostics import Fault, Report, Source, quoted
from rulec.formats.grid.keys import Run, ends, half_width, read_keys
from rulec.immutable import immutable
from rulec.model.intervals import Intervals, holds
from rulec.model.totals import TooManyTotals, totals
from rulec.syntax.yaml.nodes import Scalar

_DIE = r"\d{0,3}d(?:\d{1,7}|%|f)"
_DICE = re.compile(rf"(?<![^\W_]){_DIE}(?: ?[+−] ?(?:{_DIE}|\d+)|-\d+(?![\w-]))*(?![^\W_])", re.IGNORECASE)
_ROLL_WORDS = re.compile(
    r"(?:(?:die|dice) )?(?:rolls?|results?|totals?|range)|die|dice|#|no\.?|nr\.?|number|n|%"
    r"|wurf|würfel(?:wurf)?|ergebnis|jet|dés?|résultat|tirada|dados?|resultado|tiro|rolagem|rzut|kość|wynik|бросок"
    r"|кубик|результат|slag|tärning(?:sslag)?|resultat|worp",
    re.IGNORECASE,
)
_COUNTER = re.compile(r"#|no\.?|nr\.?|number|n", re.IGNORECASE)
# These letters stand for `d` in German, Polish, Czech, Swedish, Finnish and Russian.
# Only real dice count, as `T1` is a label.
_FOREIGN_DIE = re.compile(
    r"(?<![^\W_])(\d{0,3})[wktnкд](?=(?:[23468]|10|12|20|30|66|100|666|1000|00|%)(?![^\W_]))", re.IGNORECASE
)
_NO_SIDES = re.compile(r"(?<![^\W_])([1-9])[DW](?=$|[)\]]| ?[-+−])|^([1-9])d$")
_USUAL_SIDES = (6, 4, 8, 10, 12, 20, 100)


@immutable
class Dice:
    notation: str
    totals: Intervals
    low: int
    high: int

    def keys(self, texts: Sequence[str]) -> list[tuple[Run, ...]]:
        return read_keys(texts, self.high if self.low == 1 else 0)

    def fits(self, texts: Sequence[str]) -> bool:
        """Return whether the keys reach from the lowest total to the highest, and no further."""
        keys = self.keys(texts)
        runs = [run for key in keys for run in key]
        reached = {self.low if low is None else low for low, _ in runs} >= {self.low}
        return reached and self.high in {self.high if high is None else high for _, high in runs} and self.spans(texts)

    def spans(self, texts: Sequence[str]) -> bool:
        return all(self.low <= end <= self.high for end in ends(self.keys(texts)))

    def faces(self, count: int) -> list[str]:
        """Return every possible total if there are exactly `count` of them, and otherwise an empty list."""
        if not count <= self.high - self.low + 1 <= 10 * count:
            return []
        faces = [str(face) for face in range(self.low, self.high + 1) if holds(self.totals, face)]
        return faces if len(faces) == count else []


def _with_d(text: str) -> str:
    """Respell other notations, such as `2W6`, `k20` and Traveller's `2D`, which has six sides."""
    text = re.sub(r"(?i)^(?:dé|dado|würfel) ?(?=\d+$)", "d", half_width(text))
    return _NO_SIDES.sub(r"\1\2d6", _FOREIGN_DIE.sub(r"\1d", text))


@lru_cache(maxsize=1024)
def dice_from(text: str) -> Dice | None:
    """Parse the whole text as dice and normalize their notation, or return None."""
    text = re.sub(r"^dice: ?", "", text.strip("` ").lower()).replace("−", "-").replace("df", "dF")
    text = re.sub(r"(?<![\d(])1d", "d", re.sub(r"d(%|00\b)", "d100", re.sub(r" ?([-+*×]) ?", r"\1", text)))
    text = {"d6*10+d6": "d66", "d6*100+d6*10+d6": "d666"}.get(text, text)
    try:
        with Report().recovering():
            possible = totals(read_dice(Scalar(Source("", text), 0, len(text), text), "")) if "d" in text else ()
            if possible:
                return Dice(text, possible, int(possible[0][0][0]), int(min(possible[-1][1][0], 10**18)) - 1)
    except TooManyTotals:
        pass
    return None


def dice_in(text: str) -> Iterator[Dice]:
    text = _with_d(text)
    whole = dice_from(text) if len(text) < 200 else None
    yield from [whole] if whole else filter(None, map(dice_from, _DICE.findall(text)))


def without_dice(title: str) -> str:
    """Remove bracketed dice from a title, as in `Weather (d6)`, since the sheet prints the dice itself."""
    bare = re.sub(r"[(\[]((?i:roll) )?([^()\[\]]{2,30})[)\]]", _unless_dice, title)
    return " ".join(bare.split()) or title


def _unless_dice(bracketed: re.Match[str]) -> str:
    return "" if _DICE.fullmatch(_with_d(bracketed[2])) else bracketed[0]


def strip_dice(heading: str) -> str:
    """Return a heading's other words, such as `Town` from `Town (d100)` or `d100 Town`."""
    words = without_dice(heading).split()
    return " ".join(word for word in words if not _DICE.fullmatch(_with_d(word.strip("():"))))


def names_a_roll(heading: str) -> bool:
    """Return whether a heading can only be a roll, unlike `No.` or `Range`."""
    is_word = heading.casefold() in ("roll", "die", "dice", "die roll", "dice roll", "wurf", "jet", "tirada", "rzut")
    return is_word or is_only_dice(heading) and any(dice_in(heading))


def heads_a_roll(heading: str) -> bool:
    return bool(
        _ROLL_WORDS.fullmatch(heading) or re.match(r"roll(ed)?\b", heading, re.IGNORECASE) or any(dice_in(heading))
    )


def is_only_dice(heading: str) -> bool:
    """Return whether a heading names only a roll, as `d6` and `Roll (d8)` do but `Weather (d6)` does not."""
    heading = _with_d(heading)
    rest = _DICE.sub("", heading).strip("():` ")
    return bool(dice_from(heading) or _ROLL_WORDS.fullmatch(rest) or heading and not rest)


def asked_for(roll: str | None) -> Dice | None:
    dice = dice_from(roll) if roll else None
    if roll and not dice:
        raise Fault("import", f"`--roll` needs dice, not {quoted(roll)}", None, "Write dice such as `d20` or `2d6`.")
    return dice


def choose_dice(
    texts: Sequence[str], heading: str, title: str, hint: str, asked: Dice | None
) -> tuple[Dice, str] | None:
    """Return the table's dice and where they were found, or None if the table is a lookup."""
    named = [(_plain_if_needed(dice, texts), "its header") for dice in dice_in(heading)]
    titled = [(_plain_if_needed(dice, texts), "its title") for dice in dice_in(title)]
    hinted = [(_plain_if_needed(dice, texts), "the name above it") for dice in dice_in(hint)]
    fitting = [each for each in (*titled, *hinted) if each[0].fits(texts)]
    if asked and (asked.fits(texts) or not (named or fitting)):
        return asked, "--roll"
    if named or fitting:
        return next((each for each in named if each[0].fits(texts)), [*named, *fitting][0])
    if heading and not heads_a_roll(heading):
        return None
    guessed = _from_keys(texts)
    is_usual = guessed and guessed.high in (*_USUAL_SIDES, 18, 66)
    if _COUNTER.fullmatch(heading) and not (is_usual or titled) and all(text.rstrip(".").isdigit() for text in texts):
        return None
    for dice, origin in (*titled, *(() if is_usual else hinted)):
        if dice.spans(texts) or not guessed:
            return dice, origin
    return (guessed, "its keys") if guessed else None


def counts_rows(heading: str) -> bool:
    return bool(_COUNTER.fullmatch(heading))


def may_not_be_rolled(heading: str, texts: Sequence[str]) -> bool:
    """Return whether keys that fit a die could as well count rows or things, or measure a distance."""
    if texts[0].startswith("01") and texts[-1].endswith("00"):
        return False  # Only percentile dice are written from `01` to `00`.
    if heading.casefold() in ("range", "number", "n"):
        return True
    return counts_rows(heading) and all(text.rstrip(".").isdigit() for text in texts)


def _plain_if_needed(dice: Dice, texts: Sequence[str]) -> Dice:
    """Read `d66` or `d666` as one die with that many faces if the keys include 1."""
    is_plain = dice.notation in ("d66", "d666") and 1 in ends(read_keys(texts))
    return is_plain and dice_from(f"d({dice.high})") or dice


def _from_keys(texts: Sequence[str]) -> Dice | None:
    keys = read_keys(texts)
    values = ends(keys)
    is_open = any(high is None for key in keys for _, high in key)
    if is_open and texts[0].startswith("01") and 50 < max(values) <= 100:
        return dice_from("d100")
    if not values or any(None in run for key in keys for run in key):
        return None
    low, high = min(values), max(values)
    if (low, high) in ((11, 66), (111, 666)) and set("".join(map(str, values))) <= set("123456"):
        return dice_from(f"d{high}")
    if low == 0 and high in (9, 99, 999):
        return dice_from(f"d{high + 1}")
    if low == 1:
        return dice_from(f"d({high})" if high in (66, 666) else f"d{high}")
    return dice_from(f"{low}d{high // low}") if 1 < low < 7 and high / low in _USUAL_SIDES[:-1] else None


def modifier_for(dice: Dice, keys: Sequence[Sequence[Run]], heading: str) -> str:
    """Return the modifier range that reaches rows beyond the dice, if a key is open or the header adds a bonus."""
    runs = [run for key in keys for run in key]
    below = min([0, *(high - dice.low for _, high in runs if high is not None)])
    above = max([0, *(low - dice.high for low, _ in runs if low is not None)])
    is_meant = any(None in run for run in runs) or re.search(r"\+ ?[^\W\dd]|\+ ?d\D", heading, re.IGNORECASE)
    return f"{below}..{above}" if is_meant and (below or above) else ""

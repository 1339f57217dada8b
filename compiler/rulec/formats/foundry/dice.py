"""Translates dice between Foundry's notation and ours, wherever both give the same odds."""

import re
from collections.abc import Sequence

from rulec.check.types.literals import read_dice
from rulec.diagnostics import Report, Source
from rulec.runtime import DiceTerm
from rulec.syntax.yaml.nodes import Scalar

# Foundry applies suffixes in the order written. Its `r` rerolls once, while ours rerolls until the face is gone.
_POOL = re.compile(r"(\d*)d(\d+|f|%)(?:(x)|(?:(rr?)=?(\d+))?((?:(?:k[hl]?|d[hl]?)\d*)*))")
_MOST_DICE = 999  # Foundry refuses to roll more in one term.
_PLACES = (("666", "d6*100+d6*10+d6"), ("66", "d6*10+d6"))


def terms_of(notation: str) -> tuple[DiceTerm, ...]:
    """Parse dice in our notation, or return an empty tuple if they are not valid."""
    with Report().recovering():
        return read_dice(Scalar(Source("", notation), 0, len(notation), notation), "")
    return ()


def from_foundry_dice(formula: str) -> str:
    """Translate a Foundry formula to our notation, or return "" if it has no equivalent."""
    if len(formula) > 200:
        return ""
    plain = re.sub(r"\[[^\]]*\]|#.*", "", formula).strip().lower()
    plain = re.sub(r"\s*([-+*()])\s*", r"\1", plain)
    plain = re.sub(r"(?<![\w)])\(([\w%*]+)\)(?![\w(])", r"\1", plain)
    words = []
    for word in re.split(r"([-+*()])", plain):
        if pool := _POOL.fullmatch(word):
            count, die, explodes, reroll, face, keep = pool.groups("")
            keep = re.sub(r"d(?![hl])", "dl", re.sub(r"k(?![hl])", "kh", keep))
            die = {"f": "F", "66": "(66)", "666": "(666)"}.get(die, die)
            word = f"{count}d{die}{'!' if explodes else ''}{ {'r': 'ro', 'rr': 'r'}.get(reroll, '') }{face}{keep}"
        elif not re.fullmatch(r"[-+*()]|[0-9]*", word):
            return ""
        words.append(word)
    notation = "".join(words)
    bare = re.sub(r"\b(100?)\*d6\b", r"d6*\1", re.sub(r"\b1d6\b", "d6", notation))
    notation = next((f"d{die}" for die, digits in _PLACES if bare == digits), notation.removeprefix("+"))
    return notation if terms_of(notation) else ""


def to_foundry_dice(terms: Sequence[DiceTerm]) -> str:
    """Translate dice to a Foundry formula, or return "" if Foundry would give different odds."""
    parts = []
    for term in terms:
        pool = "" if term.die is None else _pool(term)
        if term.die is not None and not pool:
            return ""
        size = abs(term.times)
        if "+" in pool and term.times != 1:
            pool = f"({pool})"
        parts.append(
            ("+" if term.times >= 0 else "-") + (str(size) if not pool else pool if size == 1 else f"{pool}*{size}")
        )
    return "".join(parts).removeprefix("+")


def _pool(term: DiceTerm) -> str:
    if term.count > _MOST_DICE:
        return ""
    rerolls = [*(f"r{face}" for face in term.reroll_once), *(f"rr{face}" for face in term.reroll)]
    if isinstance(term.die, str) and term.die != "F":
        one = dict(_PLACES)[term.die].replace("d6", f"{term.count}d6")
        return "" if rerolls or term.keep or term.explode else one
    # Foundry differs here: it keeps an explosion's dice separately, never rerolls them, and applies rerolls in turn.
    if len(rerolls) > 1 or term.explode and (rerolls or term.keep or term.die == "F"):
        return ""
    if any(many == 0 for _, many in term.keep):  # Foundry reads a 0 here as 1.
        return ""
    keep = "".join(f"{how}{many}" for how, many in term.keep)
    return f"{term.count}d{term.die}{''.join(rerolls)}{'x' if term.explode else ''}{keep}"

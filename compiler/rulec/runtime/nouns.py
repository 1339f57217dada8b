"""Finds the noun in a name such as `Potion of Healing (greater)`, and says whether it is one or many."""

import re
from itertools import islice

from rulec.runtime.lexicon import (
    _ADJECTIVES,
    _AFTER_NOUNS,
    _INITIALISMS,
    _NUMBER_WORDS,
    _PLURAL_ENDINGS,
    _PLURAL_WORDS,
    _SHORT_WORDS,
    _TRAILING_ADJECTIVES,
    _UNCHANGING_ENDINGS,
    _UNCHANGING_WORDS,
)

_MOST_WORDS_IN_NAME = 100
_SINGULAR_WORDS = {many: one for one, many in reversed(_PLURAL_WORDS.items())}


def _around_noun(name: str) -> tuple[str, str, str]:
    """Split a name into what comes before its noun, the noun, and the rest. The noun is empty if there is none."""
    found = re.finditer(r"[^\W_](?:[^\W_]+|[\u0300-\u036f]|['’](?=\w)|,(?=[0-9]{3}))*", name)
    words = list(islice(found, _MOST_WORDS_IN_NAME))
    if not words:
        return name, "", ""
    noun = words[0]
    for place, word in enumerate(words[1:], 1):
        gap, following = name[words[place - 1].end() : word.start()], words[place + 1 : place + 2]
        if _ends_noun(noun[0].lower(), gap, word[0].lower(), following[0][0].lower() if following else ""):
            break
        # A number that stands by itself, as in `Sword +1`, is not the noun.
        if gap == "-" or not re.fullmatch(r"x?[0-9,]+", word[0]):
            noun = word
    return name[: noun.start()], noun[0], name[noun.end() :]


def _ends_noun(noun: str, gap: str, word: str, following: str) -> bool:
    """Say whether `word`, and all after it, only describes the noun that has been found so far."""
    if noun.isdigit():
        return False
    if re.search(r"[(\[:;—]|\s[-–]\s", gap):
        return True
    is_adjective = noun in _ADJECTIVES or noun.endswith(("ous", "less")) or _is_participle(noun)
    if "," in gap:
        return not is_adjective
    if not following:
        is_pair = (noun.removesuffix("s"), word) in (("passer", "by"), ("hanger", "on"))
        return is_pair or word in _TRAILING_ADJECTIVES and not is_adjective
    if gap == "-":
        return word in ("at", "in", "of") and following != "the" or (word, following) == ("o", "war")
    is_clause = word.endswith("ing") and following in ("a", "an", "the")
    return word in _AFTER_NOUNS or is_clause or _is_participle(word) and following in _AFTER_NOUNS and not is_adjective


def _is_participle(word: str) -> bool:
    return len(word) > 4 and word.endswith("ed") and not word.endswith(("eed", "sled", "bed", "dred"))


def _is_initialism(word: str) -> bool:
    """Say whether the word is read letter by letter, as `NPC` is and `ORC` is not."""
    if not (word.isupper() and word.isascii()) or word in _SHORT_WORDS:
        return False
    blends = "[BCFGKP][LR]|[CGKPRSTWZ]H|[DTW]R|[DST]W|[GK]N|PS|S[CKLMNPQT]|[SPT][CHKPT]R|SPH|SPL|CHR"
    is_sayable = re.match(f"(?:[^AEIOU]|{blends})?[AEIOUY]", word)
    return word in _INITIALISMS or len(word) < (4 if word[0] == "U" else 3) or not is_sayable


def _is_unchanging(noun: str) -> bool:
    return noun in _UNCHANGING_WORDS or noun.endswith(tuple(_UNCHANGING_ENDINGS))


def _singular_noun(word: str) -> str:
    """Return the singular of a plural noun, in small letters. Return "" for any other word."""
    noun = word.lower()
    if word.endswith("s") and word[:-1].isupper() and len(word) > 2:
        return noun[:-1]
    if _is_unchanging(noun) or noun in _PLURAL_WORDS or _is_initialism(word) or re.search("['’]s$", noun):
        return ""
    if noun in _SINGULAR_WORDS:
        return "axe" if noun == "axes" else "base" if noun == "bases" else _SINGULAR_WORDS[noun]
    for one, many in _PLURAL_ENDINGS.items():
        if noun.endswith(many):
            return noun.removesuffix(many) + one
    if len(noun) < 3 or not noun.endswith("s") or noun.endswith(("ss", "us", "is")):
        return ""
    if noun.endswith(("yses", "theses", "gnoses", "phoses")):
        return noun[:-2] + "is"
    if noun.endswith("ies") and len(noun) > 4:
        return noun[:-3] + "y"
    return noun[:-2] if noun.endswith(("sses", "shes", "ches", "zzes", "xes")) and noun[-4:] != "axes" else noun[:-1]


def _has_amount(name: str) -> bool:
    """Say whether the name counts itself, as `3 sheep` and `50 ft of rope` do and `10 ft pole` does not."""
    before, noun, _ = _around_noun(name)
    first = before.lower().split()[:1]
    is_number = bool(first) and (first[0] in _NUMBER_WORDS or bool(re.fullmatch(r"[0-9][0-9,d+]*", first[0])))
    is_size = before.lower().split()[1:2] in (["ft"], ["ft."], ["foot"], ["inch"], ["lb"], ["lb."])
    return is_number and not is_size and (_is_unchanging(noun.lower()) or bool(_singular_noun(noun)))

"""Articles, plurals, counts and capitals. In each, `own` is the row's own cell, which wins unless it is blank."""

import re
from fractions import Fraction
from unicodedata import normalize

from rulec.runtime.lexicon import (
    _ARTICLES_BY_START,
    _DETERMINERS,
    _PAIRED_WORDS,
    _PLURAL_ENDINGS,
    _PLURAL_WORDS,
    _SUITED_WORDS,
    _UNCOUNTED_WORDS,
)
from rulec.runtime.limits import _sized_text
from rulec.runtime.nouns import _around_noun, _has_amount, _is_initialism, _is_unchanging, _singular_noun
from rulec.runtime.text import _show_number


def _own_word(cell: str | None) -> str:
    word = (cell or "").strip()
    return "" if word in ("-", "–", "—") else word


def _counted_by(noun: str) -> str:
    return "pair" if noun.lower() in _PAIRED_WORDS else "suit" if noun.lower() in _SUITED_WORDS else ""


def _article_for(name: str) -> str:
    """Choose `a` or `an` by the sound that the name starts with."""
    found = re.search(r"[+−-]?[0-9][0-9,]*|[^\W\d_]+", re.sub("[\u0300-\u036f]", "", normalize("NFD", name)))
    word = found[0] if found else "?"
    if word[0].isdigit():
        digits = word.replace(",", "")
        return "an" if digits[0] == "8" or digits[:2] in ("11", "18") and len(digits) % 3 == 2 else "a"
    start = word.lower()
    if len(word) == 1 or _is_initialism(word):
        return "an" if start[0] in "aefhilmnorsx" else "a"
    for length in range(6, 1, -1):
        if start[:length] in _ARTICLES_BY_START:
            return _ARTICLES_BY_START[start[:length]]
    return "an" if start[0] in "aeiouæœø" and start not in ("one", "ones") else "a"


def _with_article(text: str, own: str | None = None) -> str:
    name, article = text.strip(), _own_word(own)
    if not name or article.lower() in ("no", "none"):
        return name
    if article:
        return _sized_text(article + ("" if article[-1] in "'’" else " ") + name)
    _, noun, _ = _around_noun(name)
    if not noun or name.partition(" ")[0].lower() in _DETERMINERS and " " in name or _has_amount(name):
        return name
    if unit := _counted_by(noun):
        return _sized_text(f"a {unit} of {name}")
    if noun.lower() in _UNCOUNTED_WORDS or _singular_noun(noun):
        return name
    return _sized_text(f"{_article_for(name)} {name}")


def _plural_noun(noun: str) -> str:
    """Return the plural of a singular noun. Both are in small letters."""
    if noun in _PLURAL_WORDS:
        return _PLURAL_WORDS[noun]
    for one, many in _PLURAL_ENDINGS.items():
        if noun.endswith(one) and not noun.endswith("human"):
            return noun.removesuffix(one) + many
    if noun.endswith("sis"):
        return noun[:-2] + "es"
    if re.fullmatch(r"(?:.[^aeiou]|qu)y", noun[-3:]):
        return noun[:-1] + "ies"
    return noun + ("es" if noun.endswith(("s", "x", "z", "ch", "sh")) else "s")


def _in_case_of(word: str, changed: str) -> str:
    """Give a changed word the capitals of the word that it was made from."""
    if word.isupper() and len(word) > 1:
        return changed.upper()
    same = 0
    while same < min(len(word), len(changed)) and word[same].lower() == changed[same]:
        same += 1
    return word[:same] + changed[same:]


def _plural_of(text: str, own: str | None = None) -> str:
    if plural := _own_word(own):
        return plural
    before, word, after = _around_noun(re.sub(r"(?i)^an?\s+", "", text.strip()))
    noun = word.lower()
    if not word or _is_unchanging(noun) or noun in _UNCOUNTED_WORDS or _singular_noun(word):
        return before + word + after
    is_label = len(word) == 1 or _is_initialism(word) or word[-1].isdigit()
    return _sized_text(before + (f"{word}s" if is_label else _in_case_of(word, _plural_noun(noun))) + after)


def _with_count(count: int | Fraction, text: str, own: str | None = None) -> str:
    number, is_one = _show_number(count), abs(count) == 1
    if plural := _own_word(own):
        return _sized_text(f"{number} {text.strip() if is_one else plural}")
    name = re.sub(r"(?i)^(?:an?|the|some)\s+", "", text.strip())
    before, word, after = _around_noun(name)
    if _has_amount(name):
        name = f"× {name}"
    elif unit := _counted_by(word):
        name = f"{unit}{'' if is_one else 's'} of {name}"
    elif not is_one:
        name = _plural_of(name)
    elif word.lower() not in _UNCOUNTED_WORDS and (noun := _singular_noun(word)):
        name = before + _in_case_of(word, noun) + after
    return _sized_text(f"{number} {name}".rstrip())


def _with_capital(text: str) -> str:
    """Raise the first letter, unless a digit comes before it."""
    return _sized_text(re.sub(r"[^\W_]", lambda first: first[0].upper(), text, count=1))


def _in_lower_case(text: str) -> str:
    return _sized_text(text.lower())


def _in_upper_case(text: str) -> str:
    return _sized_text(text.upper())

"""The spellings of a key of type `text`: `Low`, `Medium | Low` and `not Medium | Low`."""

import re
from collections import Counter
from collections.abc import Collection, Iterator

from rulec.diagnostics import listing
from rulec.immutable import immutable

_BAR = re.compile(r"(?<!\\)\|")
_ESCAPE = re.compile(r"\\(?=[|,]|or\b)")
# The comma of `1,000` parts nothing.
_LIST_MARK = re.compile(r"(?<!\\),(?!\d{3}\b)\s*(?:or\s+)?|\s+or\s+")
_MOST_WORDS_IN_AN_ITEM = 3


@immutable
class TextKey:
    texts: tuple[str, ...]
    negated: bool

    @property
    def meaning(self) -> tuple[frozenset[str], bool]:
        """This is equal for two keys that match the same texts."""
        return frozenset(self.texts), self.negated

    @property
    def words(self) -> str:
        """The key as a sheet prints it."""
        if len(self.texts) == 1:
            return f"not {self.texts[0]}" if self.negated else self.texts[0]
        if self.negated:
            return f"neither {' nor '.join(self.texts)}"
        return " or ".join(self.texts)


def parse_text_key(text: str) -> TextKey:
    """A bar with nothing on one side of it is part of the text."""
    rest = text.removeprefix("not ")
    parts = [part.strip() for part in _BAR.split(rest)]
    if not all(parts):
        parts = [rest]
    return TextKey(tuple(dict.fromkeys(_ESCAPE.sub("", part) for part in parts)), rest != text)


def seeming_lists(keys: Collection[str]) -> Iterator[tuple[str, str]]:
    """Each key of a column that is one text but looks like a list, with advice on the two ways to write it.

    `Medium, Low` looks like a list, because its items are short and written alike. `Sword, long` does not. Nor does
    `Sword, Long` beside `Sword, Short`, or `Smith, John` among keys that are all of that form.
    """
    split = {key: _LIST_MARK.split(key.removeprefix("not ")) for key in keys if not _BAR.search(key)}
    lists = {key: items for key, items in split.items() if len(items) > 1 and all(items)}
    if not lists:
        return
    alone = {text.casefold() for key in keys if key not in lists for text in parse_text_key(key).texts}
    pairs = {key: tuple(items) for key, items in lists.items() if len(items) == 2 and " or " not in key}
    uses = Counter(each for pair in set(pairs.values()) for each in enumerate(pair))
    are_all_pairs = not alone and len(pairs) == len(lists) and len(set(pairs.values())) > 1
    for key, items in lists.items():
        is_inverted_name = key in pairs and (are_all_pairs or any(uses[each] > 1 for each in enumerate(items)))
        if all(item.casefold() in alone for item in items) or (_are_alike(items) and not is_inverted_name):
            yield key, _advice(key, items)


def _are_alike(items: Collection[str]) -> bool:
    cases = {(item[0].isupper(), item[0].islower()) for item in items}
    return len(cases) == 1 and all(len(item.split()) <= _MOST_WORDS_IN_AN_ITEM for item in items)


def _advice(key: str, items: Collection[str]) -> str:
    barred = " | ".join(items)
    escaped = re.sub(r"(?<!\\)(?=,)|(?<=\s)(?=or\s)", r"\\", key)
    if key.startswith("not "):
        return f"To leave out {listing(items)}, write `not {barred}`. If it is one text, write `{escaped}`."
    return f"To match {listing(items, 'or')}, write `{barred}`. If it is one text, write `{escaped}`."

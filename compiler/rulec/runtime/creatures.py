"""Rows that stand for records, and the item with the most or least of something."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from rulec.runtime.errors import RuleError
from rulec.runtime.limits import _T
from rulec.runtime.text import _fold_name, _suggestion


def _row_named(text: str, name: str, tables: Mapping[str, Mapping[str, object]]) -> object:
    """Return the one row that `Goblin` or `bestiary.Goblin` names. `tables` holds each table's rows by name."""
    table, dot, rest = text.partition(".")
    searches = [({table: tables[table]}, rest)] if dot and table in tables else []
    for among, wanted in (*searches, (tables, text)):
        found, folded = {}, _fold_name(wanted)
        for title, rows in among.items():
            key = wanted if wanted in rows else next((each for each in rows if _fold_name(each) == folded), None)
            if key is not None:
                found[f"`{title}.{key}`"] = rows[key]
        if len(found) > 1:
            raise RuleError(f"`{name}` could be {' or '.join(found)}; say which")
        if found:
            return found.popitem()[1]
    hint = _suggestion(rest if searches else text, [each for rows in tables.values() for each in rows])
    raise RuleError(f"`{name}` must be a record, or name a row of {' or '.join(tables)}, not {text[:60]!r}{hint}")


def _row_fields(value: object, classes: Sequence[str], fields: Sequence[str]) -> object:
    """Return these fields of a row. It is known by its class's name, since it may come from a copy of the module."""
    if type(value).__name__ not in classes:
        return value
    return {name: getattr(value, name) for name in fields if hasattr(value, name)}


def _item_with(items: Sequence[_T], amounts: Sequence[int | Fraction | None], use: str) -> _T:
    """Return the first item with the `most` or `least` amount. An item whose amount is None takes no part."""
    sign = -1 if use == "most" else 1
    ranked = [(sign * amount, place) for place, amount in enumerate(amounts) if amount is not None]
    if not ranked:
        raise RuleError(f"there is no `{use}` of an empty list")
    return items[min(ranked)[1]]

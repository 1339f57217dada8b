"""Lists of members in which an item may have an amount: `3 Ale`, `Ale x3`."""

import re
from collections.abc import Callable, Collection

from rulec.runtime.errors import RuleError
from rulec.runtime.inputs import _as_items, _as_member
from rulec.runtime.text import _fold_name

_MOST_IN_BASKET = 10_000
# Each pair is how a plural may end, and how its singular then does. A guess counts only if it is a member.
_AMOUNT_ENDINGS = re.findall(
    r"(\w+):(\w*)",
    """s: es: ies:y ves:f ves:fe men:man staves:staff mice:mouse lice:louse dice:die teeth:tooth feet:foot geese:goose
    children:child oxen:ox people:person ae:a i:us a:um a:on ices:ex ices:ix ses:sis zes: bim:b phim:ph
    axes:axis opes:ops yes:ys jinn:jinni efreet:efreeti genera:genus""",
)


def _split_amount(text: str, find: Callable[[str], str | None]) -> tuple[int, str] | None:
    """Return the amount and the member. `find` gives the member of a name, and a whole name always wins."""
    if (whole := find(text)) is not None:
        return 1, whole
    count = r"(?P<count>[0-9]{1,3}(?:,[0-9]{3}){1,5}|[0-9]{1,18})"
    forms = (
        rf"{count} (?P<name>.+)",
        rf"{count} ?(?:[xX] |\u00d7 ?)(?P<name>.+)",
        rf"(?P<name>.+)(?: [xX]|\u00d7) ?{count}",
    )
    for form in forms:
        if found := re.fullmatch(form, " ".join(text.split())):
            name = _fold_name(found["name"])
            endings = [pair for pair in _AMOUNT_ENDINGS if pair[0] in name]
            singulars = (re.sub(many + end, one, name, count=1) for end in ("$", r"\b") for many, one in endings)
            for singular in (name, *singulars, re.sub("^(?:pair|suit)s? of ", "", name)):
                if (member := find(singular)) is not None:
                    return int(found["count"].replace(",", "")), member
    return None


def _as_basket(value: object, name: str, members: Collection[str]) -> tuple[str, ...]:
    by_name = {_fold_name(member): member for member in members}
    items: list[str] = []
    for item in _as_items(value, name):
        found = _split_amount(item, lambda text: by_name.get(_fold_name(text))) if isinstance(item, str) else None
        count, member = found or (1, _as_member(item, name, members))
        if count > 1 and len(items) + count > _MOST_IN_BASKET:
            raise RuleError(f"the amounts in `{name}` come to more than the limit of {_MOST_IN_BASKET:,} items")
        items += [member] * count
    return tuple(items)

"""Support code, written as it appears in a generated module, which gets a copy of each definition that it uses.

It uses the standard library only, and runs on Python 3.10. Its names start with an underscore so that they cannot clash
with a designer's. The compiler shares the definitions below, so that both read dice and print numbers in one way.
"""

from rulec.runtime.baskets import _MOST_IN_BASKET as MOST_IN_BASKET
from rulec.runtime.baskets import _split_amount as split_amount
from rulec.runtime.decks import _cards_left as cards_left
from rulec.runtime.decks import _check_deal as check_deal
from rulec.runtime.dice import Dice
from rulec.runtime.errors import RuleError
from rulec.runtime.inputs import _as_whole as as_whole
from rulec.runtime.limits import _MOST_DICE as MOST_DICE
from rulec.runtime.limits import _MOST_DIGITS as MOST_DIGITS
from rulec.runtime.limits import _MOST_NESTED as MOST_NESTED
from rulec.runtime.limits import _MOST_PASSES as MOST_PASSES
from rulec.runtime.limits import _MOST_SIDES as MOST_SIDES
from rulec.runtime.limits import _TOO_LARGE as TOO_LARGE
from rulec.runtime.limits import _check_pool as check_pool
from rulec.runtime.limits import _contained as contained
from rulec.runtime.measures import _VULGAR as VULGAR
from rulec.runtime.measures import _read_measure as read_measure
from rulec.runtime.measures import _show_mixed as show_mixed
from rulec.runtime.measures import _show_percent as show_percent
from rulec.runtime.measures import _split_number as split_number
from rulec.runtime.measures import _too_long as too_long
from rulec.runtime.measures import _worth as unit_worth
from rulec.runtime.meter import _metered as metered
from rulec.runtime.notation import _DiceTerm as DiceTerm
from rulec.runtime.notation import _parse_dice as parse_dice
from rulec.runtime.notation import _roll_notation as roll_notation
from rulec.runtime.picking import _check_pick as check_pick
from rulec.runtime.pools import _kept_ranks as kept_ranks
from rulec.runtime.pools import _top_face as top_face
from rulec.runtime.tables import _check_draws as check_draws
from rulec.runtime.tables import _rows_by_band as rows_by_band
from rulec.runtime.text import _fold_name as fold_name
from rulec.runtime.text import _names_with as names_with
from rulec.runtime.text import _show_number as show_number
from rulec.runtime.text import _with_unit as with_unit
from rulec.runtime.words import _plural_of as plural_of
from rulec.runtime.words import _with_article as with_article
from rulec.runtime.words import _with_capital as with_capital
from rulec.runtime.words import _with_count as with_count

__all__ = [
    "MOST_DICE",
    "MOST_DIGITS",
    "MOST_IN_BASKET",
    "MOST_NESTED",
    "MOST_PASSES",
    "MOST_SIDES",
    "TOO_LARGE",
    "VULGAR",
    "Dice",
    "DiceTerm",
    "RuleError",
    "as_whole",
    "cards_left",
    "check_deal",
    "check_draws",
    "check_pick",
    "check_pool",
    "contained",
    "fold_name",
    "kept_ranks",
    "metered",
    "names_with",
    "parse_dice",
    "plural_of",
    "read_measure",
    "roll_notation",
    "rows_by_band",
    "show_mixed",
    "show_number",
    "show_percent",
    "split_amount",
    "split_number",
    "too_long",
    "top_face",
    "unit_worth",
    "with_article",
    "with_capital",
    "with_count",
    "with_unit",
]

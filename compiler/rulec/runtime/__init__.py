"""Support code, written as it appears in a generated module, which gets a copy of each definition that it uses.

It uses the standard library only, and runs on Python 3.10. Its names start with an underscore so that they cannot clash
with a designer's. The compiler shares the definitions below, so that both read dice and print numbers in one way.
"""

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
from rulec.runtime.meter import _metered as metered
from rulec.runtime.notation import _DiceTerm as DiceTerm
from rulec.runtime.notation import _parse_dice as parse_dice
from rulec.runtime.notation import _roll_notation as roll_notation
from rulec.runtime.pools import _kept_ranks as kept_ranks
from rulec.runtime.pools import _top_face as top_face
from rulec.runtime.tables import _check_draws as check_draws
from rulec.runtime.text import _fold_name as fold_name
from rulec.runtime.text import _names_with as names_with
from rulec.runtime.text import _show_number as show_number
from rulec.runtime.text import _with_unit as with_unit

__all__ = [
    "MOST_DICE",
    "MOST_DIGITS",
    "MOST_NESTED",
    "MOST_PASSES",
    "MOST_SIDES",
    "TOO_LARGE",
    "Dice",
    "DiceTerm",
    "RuleError",
    "as_whole",
    "check_draws",
    "check_pool",
    "contained",
    "fold_name",
    "kept_ranks",
    "metered",
    "names_with",
    "parse_dice",
    "roll_notation",
    "show_number",
    "top_face",
    "with_unit",
]

"""The expressions and statements that a plan adds to those of the model."""

from enum import Enum, auto

from rulec.immutable import immutable
from rulec.model.bounds import Bounds
from rulec.model.expressions import Call, Each, Expr, Var, Walk
from rulec.model.pack import Rule


class Limit(Enum):
    DIGITS = auto()  # A number may have only so many digits.
    CHARACTERS = auto()  # A text may be only so long.
    VALUES = auto()  # A list or record may hold only so many values, counting all inside it.
    PASSES = auto()  # A list that is looped over, or a range, costs a pass for each item.
    SCAN = auto()  # A list that is copied or searched costs a pass for each ten items.


@immutable(eq=False)
class Checked(Expr):
    """The value of the one argument, once it has been held to a limit."""

    limit: Limit


@immutable(eq=False)
class SureItem(Expr):
    """An item of a list, which is sure to be there. The arguments are the list, and a place that counts from 1."""

    back: int  # The item lies this many places before the one given.


@immutable(eq=False, kw_only=True)
class Loop(Each):
    """A loop. If it `may_stop_early`, its items neither roll nor refuse, so needless ones can be skipped."""

    may_stop_early: bool


@immutable(eq=False)
class Invoke(Expr):
    """A call, whose `args` are for the inputs `names` and are worked out in that order.

    A trusted call gives every input, with values that are proved to fit, so the rule need not check them.
    """

    call: Call
    names: tuple[str, ...]
    is_trusted: bool
    takes_dice: bool


@immutable(eq=False)
class Scored(Expr):
    """The total score of a pool, whose one argument is its number of dice.

    A die's score depends on its face alone, so `score` can be worked out for every `face` once, in advance.
    """

    sides: int
    face: Var
    score: Expr


@immutable(eq=False, kw_only=True)
class PlannedWalk(Walk):
    """`source_first` is set where it matters that the items are worked out before the tallies start.

    A walk with a condition may stop early, so it counts each pass as it ends. Any other has paid for its items.
    """

    source_first: bool


@immutable(eq=False)
class Function:
    """A rule with its formulas planned.

    A metered function counts its dice and passes. One that `counts_calls` can lead to so many others that each call of
    it costs a pass. `bounds` are those of its result.
    """

    rule: Rule
    is_metered: bool
    counts_calls: bool
    takes_dice: bool
    bounds: Bounds

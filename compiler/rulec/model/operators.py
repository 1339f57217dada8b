"""Every operator and built-in of the language, with all that the compiler knows about it.

To add a built-in whose arguments have fixed types, add a line to `Op`, and its code to each target.
"""

from enum import Enum, auto

from rulec.immutable import immutable
from rulec.model.types import Type


class Signature(Enum):
    """How the checker finds the types that a built-in takes and gives."""

    FIXED = auto()  # The types are those in `takes` and `gives`.
    ROUNDING = auto()  # It takes a number and keeps its measure.
    CLAMP = auto()  # It takes three values that have an order, and gives their common type.
    EXTREME = auto()  # It takes values that have an order, and gives one of them.
    SUM = auto()  # It takes numbers, and gives their common type.
    YESES = auto()  # It takes any number of yeses and noes.
    FIRST = auto()  # It takes any values, and gives one or none.
    LENGTH = auto()  # It takes any list.
    SORT = auto()  # It takes a list of texts or of values that have an order, and gives a list like it.
    BEST = auto()  # It takes a list of values that have an order, and a count.
    JOIN = auto()  # It takes any list, and perhaps a separator.
    WORDS = auto()  # It takes text, a member or a row, perhaps after a number, and gives text.
    PICK = auto()  # It takes any values, and gives one of them.
    REARRANGE = auto()  # It takes any values, and gives a list like them.
    DEFAULT = auto()  # It takes a value that may be none, and another of the same type.
    POSITION = auto()  # It takes a member of a choice.
    SHIFT = auto()  # It takes a member of a choice, and a whole number.


class Fails(Enum):
    """When an operation refuses, leaving aside the limits on the size of its result."""

    NEVER = auto()
    AT_TIMES = auto()
    ON_ZERO = auto()  # Its second argument is 0.
    ON_EMPTY_LIST = auto()
    ON_NEGATIVE_COUNT = auto()
    ON_CROSSED_BOUNDS = auto()  # Its lowest value is above its highest.
    ON_LONG_RANGE = auto()
    ON_ODD_DICE = auto()  # Dice that are not written out may be impossible to roll.


class Growth(Enum):
    """How an operation can make a number longer than its arguments."""

    NONE = auto()
    SUM = auto()  # It adds at most a digit or so.
    PRODUCT = auto()  # It can double the digits, or more.


@immutable
class Traits:
    """`words` is how the operation reads in print, with `{}` for each argument. It is empty where that needs more."""

    spelling: str
    words: str = ""
    signature: Signature | None = None  # Only built-ins have one.
    parameters: tuple[str, ...] = ()  # A built-in without these takes several values, a list, or a loop.
    takes: tuple[Type, ...] = ()
    gives: Type | None = None
    fails: Fails = Fails.NEVER
    grows: Growth = Growth.NONE
    rolls: bool = False
    folds: bool = False  # It reads its first argument as a list, without regard to the order.


class Op(Enum):
    """The arguments of an operation are all worked out, from left to right, before it is applied."""

    # These are the operators. `ADD` also puts two lists end to end.
    ADD = Traits("+", "{} + {}", grows=Growth.SUM)
    SUBTRACT = Traits("-", "{} − {}", grows=Growth.SUM)
    MULTIPLY = Traits("*", "{} × {}", grows=Growth.PRODUCT)
    DIVIDE = Traits("/", "{} ÷ {}", fails=Fails.ON_ZERO, grows=Growth.PRODUCT)
    MOD = Traits("mod", "the remainder of {} ÷ {}", fails=Fails.ON_ZERO)
    POWER = Traits("^", "{} to the power of {}", fails=Fails.AT_TIMES, grows=Growth.PRODUCT)
    NEGATE = Traits("negate", "−{}")
    NOT = Traits("not", "not {}")
    EQUAL = Traits("==", "{} = {}")
    NOT_EQUAL = Traits("!=", "{} ≠ {}")
    LESS = Traits("<", "{} < {}")
    AT_MOST = Traits("<=", "{} ≤ {}")
    GREATER = Traits(">", "{} > {}")
    AT_LEAST = Traits(">=", "{} ≥ {}")
    IN = Traits("in", "{} is among {}")
    BETWEEN = Traits("between", "{} is from {} to {}")
    RANGE = Traits("..", "{} to {}", fails=Fails.ON_LONG_RANGE)
    INDEX = Traits("index", "item {1} of {0}", fails=Fails.AT_TIMES)
    ROLL = Traits("roll", "a roll of {}", fails=Fails.ON_ODD_DICE, grows=Growth.PRODUCT, rolls=True)

    # The checker makes these. Some also use the `name` or `names` of their `Apply`.
    ITEMS = Traits("items")  # It makes a list of its arguments.
    RECORD = Traits("record")  # It makes a record, whose fields `names` are its arguments.
    ROWS = Traits("rows")  # It lists the rows of the table `name`.
    FIELD = Traits("field")  # It reads the field `name` of a record or row.
    CELL = Traits("cell")  # It reads the cell `name` of the row that a member names.
    FIT = Traits("fit", fails=Fails.AT_TIMES)  # It holds a value called `name` to the bounds of its type.
    ONLY = Traits("only", "{}")  # It gives the item of a loop over one value. See `model/once.py`.
    KNOWN = Traits("known")  # It passes on a value that a test has shown not to be none.
    SHOW = Traits("show")  # It turns a value into text.
    MEMBER = Traits("member")  # It passes on rows' names, as members of a choice of more or fewer tables.
    TEXT = Traits("text")  # It joins texts.

    # These are the built-ins.
    ABS = Traits("abs", "{} without its sign", Signature.ROUNDING, ("x",))
    FLOOR = Traits("floor", "{}, rounded down", Signature.ROUNDING, ("x",))
    CEIL = Traits("ceil", "{}, rounded up", Signature.ROUNDING, ("x",))
    ROUND = Traits("round", "{}, rounded to the nearest", Signature.ROUNDING, ("x",))
    TRUNC = Traits("trunc", "{}, rounded toward zero", Signature.ROUNDING, ("x",))
    CLAMP = Traits(
        "clamp", "{}, kept between {} and {}", Signature.CLAMP, ("x", "low", "high"), fails=Fails.ON_CROSSED_BOUNDS
    )
    MIN = Traits("min", "the lowest of {}", Signature.EXTREME, fails=Fails.ON_EMPTY_LIST, folds=True)
    MAX = Traits("max", "the highest of {}", Signature.EXTREME, fails=Fails.ON_EMPTY_LIST, folds=True)
    # These two take some items and an amount for each, which is none for an item that is left out.
    MOST = Traits("most", fails=Fails.AT_TIMES)
    LEAST = Traits("least", fails=Fails.AT_TIMES)
    SHORTHAND = Traits("shorthand", "{}")  # It passes on its argument: see `model/shorthands.py`.
    SUM = Traits("sum", "the total of {}", Signature.SUM, grows=Growth.SUM, folds=True)
    COUNT = Traits("count", "how many of {} are yes", Signature.YESES, folds=True)
    ANY = Traits("any", "at least one of {} is yes", Signature.YESES, folds=True)
    ALL = Traits("all", "every one of {} is yes", Signature.YESES, folds=True)
    FIRST = Traits("first", "the first of {}", Signature.FIRST)
    LENGTH = Traits("length", "the number of items in {}", Signature.LENGTH, ("xs",), folds=True)
    SORT = Traits("sort", "{} in rising order", Signature.SORT, ("xs",), folds=True)
    HIGHEST = Traits(
        "highest", "the highest {1} of {0}", Signature.BEST, ("xs", "n"), fails=Fails.ON_NEGATIVE_COUNT, folds=True
    )
    LOWEST = Traits(
        "lowest", "the lowest {1} of {0}", Signature.BEST, ("xs", "n"), fails=Fails.ON_NEGATIVE_COUNT, folds=True
    )
    JOIN = Traits("join", "{} written out", Signature.JOIN, ("xs", "separator", "last"))
    A = Traits("a", "{}, with “a” or “an”", Signature.WORDS, ("x",))
    PLURAL = Traits("plural", "{}, in the plural", Signature.WORDS, ("x",))
    COUNTED = Traits("counted", "{} of {}", Signature.WORDS, ("n", "x"))
    CAPITAL = Traits("capital", "{}, with a capital", Signature.WORDS, ("x",))
    LOWER = Traits("lower", "{}, in small letters", Signature.WORDS, ("x",))
    UPPER = Traits("upper", "{}, in capitals", Signature.WORDS, ("x",))
    PICK = Traits("pick", "one of {}, at random", Signature.PICK, fails=Fails.ON_EMPTY_LIST, rolls=True)
    SHUFFLE = Traits("shuffle", "{}, in a random order", Signature.REARRANGE, rolls=True)
    UNIQUE = Traits("unique", "{}, ignoring repeats", Signature.REARRANGE)  # It compares the field `name`, if set.
    DEFAULT = Traits("default", "{}, or {} if there is none", Signature.DEFAULT, ("x", "fallback"))
    POSITION = Traits("position", "the position of {} in its list", Signature.POSITION, ("member",))
    SHIFT = Traits("shift", "{} moved {} places along its list", Signature.SHIFT, ("member", "n"))

    def __init__(self, traits: Traits) -> None:
        self.traits = traits

    # Members are compared by identity, and this hash is far quicker than that of `Enum`.
    __hash__ = object.__hash__


BY_SPELLING = {op.traits.spelling: op for op in Op}
BUILT_INS = {spelling: op for spelling, op in BY_SPELLING.items() if op.traits.signature}
COMPARISONS = (Op.EQUAL, Op.NOT_EQUAL, Op.LESS, Op.AT_MOST, Op.GREATER, Op.AT_LEAST)

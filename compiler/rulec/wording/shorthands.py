"""Words a shorthand as the designer wrote it, and not as it is worked out."""

from collections.abc import Callable

from rulec.model.expressions import Each, Expr, is_op, unshown
from rulec.model.operators import Op
from rulec.model.shorthands import Shorthand
from rulec.model.types import Choice, Record, RowOf


def shorthand_words(expr: Shorthand, word: Callable[[Expr], str], phrase: Callable[[Expr], str]) -> str:
    """`word` brackets all but a single term, and `phrase` only what would run into the words around it."""
    first, *rest = expr.parts
    if expr.form == "with":
        assert isinstance(expr.type, Record)
        labels = {field.name: field.label for field in expr.type.fields}
        changes = (f"{labels[name]} set to {phrase(value)}" for name, value in zip(expr.changed, rest, strict=True))
        return f"{word(first)} with {' and '.join(changes)}"
    if expr.form == "column":
        noun = "column" if isinstance(first.type, (RowOf, Choice)) else "entry"
        return f"the {noun} for {word(rest[0])} in {word(first)}"
    assert isinstance(first, Each)
    source, amount, *tests = first.args
    read = unshown(amount)
    measure = word(amount)
    if is_op(read, Op.FIELD, Op.CELL) and read.args[0] is first.item:
        measure = measure.removeprefix(f"{word(first.item)}’s ")
    among = "".join(f", of those where {phrase(test)}" for test in tests)
    extreme = "highest" if expr.form == "most" else "lowest"
    return f"the {first.item.label} in {word(source)} with the {extreme} {measure}{among}"

"""Formulas that the checker writes out in simpler operations, so that no target needs to know them."""

from dataclasses import field
from typing import Literal

from rulec.immutable import immutable
from rulec.model.expressions import Apply, Expr
from rulec.model.operators import Op

Form = Literal["row", "with", "column", "most", "least"]


@immutable(eq=False, kw_only=True)
class Shorthand(Apply):
    """Its value is that of its one argument. `parts` are what the designer wrote, and serve only to word it.

    | `form` | `parts` |
    |---|---|
    | `row` | The row or rows that stand for records |
    | `with` | The original, then the new value of each field in `changed` |
    | `column` | The row, and the member that names a column |
    | `most`, `least` | The loop |
    """

    form: Form
    parts: tuple[Expr, ...] = field(repr=False)
    changed: tuple[str, ...] = ()


def shorthand(form: Form, meaning: Expr, *parts: Expr, changed: tuple[str, ...] = ()) -> Shorthand:
    return Shorthand(meaning.type, (meaning,), Op.SHORTHAND, form=form, parts=parts, changed=changed)

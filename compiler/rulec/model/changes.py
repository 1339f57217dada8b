"""What house rules did to their base."""

from typing import Literal

from rulec.diagnostics import Span
from rulec.immutable import immutable

Part = Literal["whole", "value", "setting", "row", "cell", "order", "input", "step", "require", "returns"]
Action = Literal["added", "removed", "changed"]


@immutable
class Change:
    """One difference, in the option, type, table, rule or sheet `name`. `old` and `new` are as written.

    `key` is the row's label, or the name of the step, input, returned field or setting (such as `about` or `roll`).
    An option's new default is its `value`; something new or replaced is changed as a `whole`.
    """

    pack: str
    section: str
    name: str
    part: Part
    action: Action
    span: Span
    why: str = ""
    key: str = ""
    column: str = ""
    old: str = ""
    new: str = ""

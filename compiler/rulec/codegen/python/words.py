"""The code for the built-ins that make words, and for those that pick from a list or rearrange it."""

from typing import TYPE_CHECKING

from rulec.codegen.python.source import Code, string
from rulec.model.expressions import Apply
from rulec.model.operators import Op

if TYPE_CHECKING:
    from rulec.codegen.python.expressions import Emitter

_HELPERS = {
    Op.A: "_with_article",
    Op.PLURAL: "_plural_of",
    Op.COUNTED: "_with_count",
    Op.CAPITAL: "_with_capital",
    Op.LOWER: "_in_lower_case",
    Op.UPPER: "_in_upper_case",
    Op.PICK: "_picked_item",
    Op.SHUFFLE: "_shuffled_items",
    Op.UNIQUE: "_unique_items",
}


def word_operation(emitter: "Emitter", expr: Apply) -> Code:
    args = [emitter.code(arg) for arg in expr.args]
    if expr.op is Op.UNIQUE and expr.name:
        return emitter.run("_unique_rows", *args, string(expr.name))
    return emitter.run(_HELPERS[expr.op], *(["dice"] if expr.op.traits.rolls else []), *args)

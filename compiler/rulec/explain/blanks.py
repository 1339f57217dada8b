"""Words a formula before it is run, leaving a blank for each value that it will read.

`play/working.js` fills the blanks in, and `play/script.d.ts` gives the shape of all that is made here.
"""

from collections.abc import Callable, Mapping

from rulec.execute.program import Program
from rulec.explain.working import Working, is_cell, is_told_apart, is_written_out
from rulec.model.expressions import Apply, Expr, Logic, SharedCell, Var, bare, is_op
from rulec.model.operators import Op
from rulec.model.types import BOOL, Choice, Record, RowOf, Type, without_none
from rulec.wording.holds import Hold

Data = dict[str, object]
TypeWriter = Callable[[Type], object]

# A blank's number stands between two of these. It is half a surrogate pair, which no text of a pack can hold.
_MARK = "\ud800"


def trimmed(**parts: object) -> Data:
    """Return the parts without those that are false or empty. A zero is kept."""
    return {name: part for name, part in parts.items() if part or type(part) is int}


class Blanks(Working):
    """`slots` numbers the variables of one rule. Whatever reads none of them is worded in full, as `Working` does."""

    def __init__(self, program: Program, slots: Mapping[Var, int], type_of: TypeWriter) -> None:
        super().__init__(program, {})
        self._slots, self._type_of = slots, type_of
        self._blanks: list[object] = []

    def working(self, formula: Expr) -> Data:
        """Prepare what `Working.of_value` says of a step's formula."""
        expr = bare(formula)
        if reading := self._reading(expr):
            return trimmed(words=self._phrase(reading[0] if is_cell(expr) else ""))
        if is_written_out(expr):
            return {}
        source = self._source(expr)
        parts = trimmed(copies=source, isCell=source is not None and is_cell(expr))
        if isinstance(expr, Var):
            return parts
        if without_none(expr.type) == BOOL:
            return parts | {"condition": self.condition(expr)}
        return parts | trimmed(words=not is_told_apart(expr) and self._phrase(self.words(expr)))

    def condition(self, expr: Expr, is_side: bool = False) -> Data:
        """Prepare each side of a condition by itself, since only those that decide it are told."""
        if isinstance(expr, Logic):
            return {"op": expr.op, "sides": [self.condition(arg, is_side=True) for arg in expr.args]}
        parts = trimmed(flag=self._flag_source(expr)) if is_side else {}
        if is_told_apart(expr):
            return parts
        alone = parts["words"] = self._phrase(self.words(expr))
        if is_side:
            last, early = self._phrase(self.words(expr, Hold.PHRASE)), self._phrase(self._early_side(expr))
            parts |= trimmed(last=last != alone and last, early=early != last and early)
        return parts

    def _flag_source(self, expr: Expr) -> Data:
        """Prepare what `Working._flag` makes of a side, or give nothing if no variable can decide it."""
        if isinstance(expr, Logic):
            return {"op": expr.op, "sides": [self._flag_source(arg) for arg in expr.args]}
        if (flag := self._flag(expr)) is not None:
            return {"fixed": flag}
        if is_op(expr, Op.NOT):
            return trimmed(opposite=self._flag_source(expr.args[0]))
        return trimmed(source=self._source(bare(expr)))

    def words(self, expr: Expr, within: Hold = Hold.CASES) -> str:
        if (source := self._source(bare(expr))) is None:
            return super().words(expr, within)
        if isinstance(expr, Var):
            return self._blank(source)
        otherwise = self._phrase(super().words(expr, within))
        return self._blank({"source": source, "type": self._type_of(expr.type), "otherwise": otherwise})

    def _argument(self, label: str, words: str) -> str:
        if _MARK not in words:
            return super()._argument(label, words)
        return self._blank({"label": label, "words": self._phrase(words)})

    def _blank(self, blank: object) -> str:
        self._blanks.append(blank)
        return f"{_MARK}{len(self._blanks) - 1}{_MARK}"

    def _phrase(self, text: str) -> list[object]:
        pieces = enumerate(text.split(_MARK))
        return [self._blanks[int(piece)] if at % 2 else piece for at, piece in pieces if piece]

    def _source(self, expr: Expr) -> int | Data | None:
        """Say where `Working._reading` will find this value, or give None if it comes from none of the variables."""
        if isinstance(expr, Var):
            return self._slots.get(expr)
        if isinstance(expr, SharedCell) and isinstance(choice := expr.owner.type, Choice):
            cells = zip(choice.tables, (*expr.args[1::2], expr.args[-1]), strict=True)
            return self._cell(expr.owner, [(rows, cell.name) for rows, cell in cells if is_op(cell, Op.CELL)])
        if not isinstance(expr, Apply) or expr.op not in (Op.FIELD, Op.CELL):
            return None
        owner = bare(expr.args[0])
        type_ = without_none(owner.type)
        if isinstance(type_, Choice):
            return self._cell(owner, [(type_, expr.name)])
        if not isinstance(type_, (Record, RowOf)) or (source := self._source(owner)) is None:
            return None
        if isinstance(type_, RowOf) and type_.choice and expr.name == "name":
            return {"owner": source, "field": "name"}
        label = next(each.label for each in self._pack.fields_of(type_) if each.name == expr.name)
        return {"owner": source, "field": expr.name, "label": label}

    def _cell(self, owner: Expr, columns: list[tuple[Choice, str]]) -> Data | None:
        """The owner names a row, which is in one of these tables."""
        if (source := self._source(owner)) is None:
            return None
        cells = [
            {"table": rows.name, "column": name, "label": column.field.label}
            for rows, name in columns
            for column in self._pack.tables[rows.name].columns
            if column.field.name == name
        ]
        return {"owner": source, "cells": cells} if cells else None

"""Words a formula with the values that it read, as in `Rank 5 + Mighty 4`. It evaluates nothing itself."""

from collections.abc import Mapping

from rulec.execute.program import Program
from rulec.model.expressions import (
    Apply,
    Call,
    Const,
    Each,
    Expr,
    Logic,
    Pool,
    SharedCell,
    Var,
    When,
    bare,
    constant,
    is_op,
    within,
)
from rulec.model.operators import Op
from rulec.model.types import Choice, Numeric, Record, RowOf, Value, without_none
from rulec.model.words import WORD_OPS
from rulec.wording.formulas import Wording
from rulec.wording.holds import Hold
from rulec.wording.results import said

# An explanation of more characters than this is left out, because it would bury the value.
LONGEST = 90
# A longer value is left out of a formula, and its label stands alone.
LONGEST_VALUE = LONGEST // 3
_WORDS_AND_PICKS = (*WORD_OPS, Op.PICK, Op.SHUFFLE)


class Working(Wording):
    def __init__(self, program: Program, known: Mapping[Var, Value]) -> None:
        super().__init__(program.pack)
        self._program, self._known = program, known

    def of_value(self, expr: Expr, value: Value) -> str:
        """Return how the value was computed. A plain copy gives "", except that a named row's cell gives its label."""
        expr = bare(expr)
        reading = self._reading(expr)
        if reading and is_cell(expr):
            return reading[0]
        if reading or is_written_out(expr):
            return ""
        return self.of_condition(expr, value) if isinstance(value, bool) else self._short(expr)

    def of_condition(self, expr: Expr, holds: bool) -> str:
        """Return the parts of a condition that decided it, after "since" if it holds and "needs" if it does not."""
        text = self._short(self._deciding(expr, holds))
        return text and f"{'since' if holds else 'needs'} {text}"

    def _deciding(self, expr: Expr, holds: bool) -> Expr:
        if not isinstance(expr, Logic):
            return expr
        # When every side of an `or` failed, leave out the sides that a boolean variable ruled out.
        telling = (None,) if expr.op == "or" and not holds else (holds, None)
        parts = [self._deciding(arg, holds) for arg in expr.args if self._flag(arg) in telling]
        return parts[0] if len(parts) == 1 else expr.given(parts or expr.args)

    def _flag(self, expr: Expr) -> bool | None:
        """Return the condition's value if known boolean variables decide it, and otherwise None."""
        if isinstance(expr, Logic):
            settling = expr.op == "or"
            return settling if settling in map(self._flag, expr.args) else None
        if is_op(expr, Op.NOT):
            flag = self._flag(expr.args[0])
            return None if flag is None else not flag
        _, value = self._reading(bare(expr)) or ("", None)
        return value if isinstance(value, bool) else None

    def _short(self, expr: Expr) -> str:
        """Return the formula in words, or "" if it is too long or its dice and calls have lines of their own."""
        if is_told_apart(expr):
            return ""
        text = self.words(expr)
        return text if len(text) <= LONGEST else ""

    def words(self, expr: Expr, within: Hold = Hold.CASES) -> str:
        reading = self._reading(bare(expr))
        if reading is None or isinstance(reading[1], Mapping):
            return super().words(expr, within)
        label, value = reading
        text = said(value, expr.type, self._program.pack)
        if isinstance(without_none(expr.type), Numeric):
            return f"{label} {text}"
        return label if isinstance(value, bool) or len(text) > LONGEST_VALUE else f"{label} [{text}]"

    def _reading(self, expr: Expr) -> tuple[str, Value] | None:
        """Return the label and value of a variable, field or named row's cell, or None if the value is unknown."""
        pack = self._program.pack
        if isinstance(expr, Var):
            if expr.kind == "option":
                return pack.options[expr.name].info.title, pack.options[expr.name].value.value
            return (expr.label, self._known[expr]) if expr in self._known else None
        if isinstance(expr, SharedCell) and isinstance(choice := expr.owner.type, Choice):
            member = (self._reading(expr.owner) or ("", None))[1]
            for rows, cell in zip(choice.tables, (*expr.args[1::2], expr.args[-1]), strict=True):
                if isinstance(member, str) and member in rows.positions and is_op(cell, Op.CELL):
                    return self._reading(cell.given([constant(rows, member)]))
        if not isinstance(expr, Apply) or expr.op not in (Op.FIELD, Op.CELL):
            return None
        owner = bare(expr.args[0])
        label, whole = ("", owner.value) if isinstance(owner, Const) else self._reading(owner) or ("", None)
        type_, prefix = without_none(owner.type), ""
        if isinstance(whole, str) and isinstance(type_, Choice):
            table = pack.tables[type_.name]
            index, prefix = type_.positions[whole] - 1, f"{said(whole, type_, pack)}’s "
            whole = None if table.rows[index].live else self._program.row_values(table, index)
            type_ = RowOf(type_.name)
        if not isinstance(whole, Mapping) or not isinstance(type_, (Record, RowOf)) or expr.name not in whole:
            return None
        if isinstance(type_, RowOf) and type_.choice and expr.name == "name":
            return label, whole["name"]
        return prefix + next(each.label for each in pack.fields_of(type_) if each.name == expr.name), whole[expr.name]


def is_cell(expr: Expr) -> bool:
    return is_op(expr, Op.CELL) or isinstance(expr, SharedCell)


def is_written_out(expr: Expr) -> bool:
    """Say whether the formula only spells its value, so that there is no working to show."""
    return isinstance(expr, Const) or is_op(expr, Op.RECORD, Op.ITEMS)


def is_told_apart(expr: Expr) -> bool:
    """Say whether the formula holds dice, calls or anything else that is not worded on its step's line."""
    return any(map(_has_own_lines, within(expr)))


def _has_own_lines(expr: Expr) -> bool:
    return (
        isinstance(expr, (Call, Pool, Each))
        or type(expr) is When
        or is_op(expr, Op.TEXT, Op.SHOW, Op.ROLL, *_WORDS_AND_PICKS)
    )

"""What the built-ins for words have in common."""

from rulec.model.operators import Op

CASES = (Op.CAPITAL, Op.LOWER, Op.UPPER)
# Each of these takes one more argument if its row has this column: the row's cell.
OWN_COLUMNS = {Op.A: "article", Op.PLURAL: "plural", Op.COUNTED: "plural"}
WORD_OPS = (*OWN_COLUMNS, *CASES)

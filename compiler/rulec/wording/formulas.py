"""Formulas in words and symbols, for a reader who has never seen the code."""

from collections.abc import Iterable
from enum import IntEnum

from rulec.model.expressions import Apply, Call, Const, Each, Expr, Logic, Pool, Var, When, unshown
from rulec.model.pack import Pack
from rulec.model.types import TEXT, Choice, Field, Numeric, Record, RowOf, in_words, without_none
from rulec.wording.values import die_words, value_words


class Hold(IntEnum):
    """How tightly some words hold together. Looser ones need brackets inside tighter ones."""

    CASES = 0
    LOGIC = 1
    PHRASE = 2
    SUM = 3
    PRODUCT = 4
    SIGN = 5
    WORD = 6


_Said = tuple[str, Hold]
_ARITHMETIC = {"+": ("+", Hold.SUM), "-": ("−", Hold.SUM), "*": ("×", Hold.PRODUCT), "/": ("÷", Hold.PRODUCT)}
_COMPARISONS = {"==": "=", "!=": "≠", "<": "<", "<=": "≤", ">": ">", ">=": "≥"}
_KEEPING = {
    "kh": "keeping the highest",
    "kl": "keeping the lowest",
    "dh": "dropping the highest",
    "dl": "dropping the lowest",
}
_PHRASES = {
    "mod": "the remainder of {} ÷ {}",
    "^": "{} to the power of {}",
    "..": "{} to {}",
    "between": "{} is from {} to {}",
    "index": "item {1} of {0}",
    "abs": "{} without its sign",
    "floor": "{}, rounded down",
    "ceil": "{}, rounded up",
    "round": "{}, rounded to the nearest",
    "trunc": "{}, rounded toward zero",
    "clamp": "{}, kept between {} and {}",
    "length": "the number of items in {}",
    "sort": "{} in rising order",
    "highest": "the highest {1} of {0}",
    "lowest": "the lowest {1} of {0}",
    "join": "{} written out",
    "default": "{}, or {} if there is none",
    "position": "the position of {} in its list",
    "shift": "{} moved {} along its list",
    "roll": "a roll of {}",
}
_GATHERINGS = {
    "min": "the lowest of {}",
    "max": "the highest of {}",
    "sum": "the total of {}",
    "first": "the first of {}",
    "any": "at least one of {} holds",
    "all": "every one of {} holds",
    "count": "how many of {} hold",
}
_PAIRS = {"min": "the lower of {}", "max": "the higher of {}"}
_TESTS = {
    "any": "for at least one {} in {}, {}",
    "all": "for every {} in {}, {}",
    "count": "the count of each {} in {} where {}",
}


def _series(words: Iterable[str], last: str = "and") -> str:
    *others, final = list(words) or ["nothing"]
    return f"{', '.join(others)} {last} {final}" if others else final


class Wording:
    def __init__(self, pack: Pack) -> None:
        self._pack = pack

    def words(self, expr: Expr, within: Hold = Hold.CASES) -> str:
        text, hold = self._say(unshown(expr))
        return text if hold >= within else f"({text})"

    def sentence(self, expr: Expr) -> str:
        """Text that may hold `$(…)`. What is left for the reader to work out stands in square brackets."""
        if isinstance(expr, Apply) and expr.op == "items":
            return ", ".join(map(self.sentence, expr.args))
        if isinstance(expr, Apply) and expr.op == "record" and isinstance(expr.type, Record):
            parts = zip(expr.type.fields, expr.args, strict=True)
            return ", ".join(f"{field.label}: {self.sentence(arg)}" for field, arg in parts)
        pieces = expr.args if isinstance(expr, Apply) and expr.op == "text" else (expr,)
        return "".join(self._piece(unshown(piece)) for piece in pieces).strip()

    def _piece(self, expr: Expr) -> str:
        if isinstance(expr, Const) and expr.type == TEXT:
            return str(expr.value)
        if isinstance(expr, Var) and expr.kind == "option":
            option = self._pack.options[expr.name].value
            return value_words(option.value, expr.type, self._pack, option.text)
        text, hold = self._say(expr)
        dice = isinstance(expr, Apply) and expr.op == "sum" and isinstance(expr.args[0], Pool) and hold == Hold.WORD
        return text if dice or isinstance(expr, Const) else f"[{text}]"

    def _say(self, expr: Expr) -> _Said:
        match expr:
            case Const():
                return self._constant(expr)
            case Var(kind="option"):
                return f"{self._pack.options[expr.name].info.title} ({self._piece(expr)})", Hold.WORD
            case Var():
                return expr.label, Hold.WORD
            case Logic():
                holds = (Hold.LOGIC if isinstance(a, Logic) and a.op == expr.op else Hold.PHRASE for a in expr.args)
                return f" {expr.op} ".join(map(self.words, expr.args, holds)), Hold.LOGIC
            case When():
                return "; ".join(self.cases(expr)), Hold.CASES
            case Each():
                return self._each(expr), Hold.CASES
            case Pool():
                return f"the faces of {self._dice(expr)[0]}", Hold.PHRASE
            case Call():
                return self._call(expr)
        assert isinstance(expr, Apply)
        return self._gathering(expr) if expr.op in _GATHERINGS else self._apply(expr)

    def cases(self, expr: When) -> list[str]:
        lines = [
            f"if {self.words(test, Hold.LOGIC)}, then {self.words(then, Hold.LOGIC)}" for test, then in expr.branches
        ]
        rest = unshown(expr.args[-1])
        return lines + (self.cases(rest) if isinstance(rest, When) else [f"otherwise {self.words(rest, Hold.LOGIC)}"])

    def _constant(self, expr: Const) -> _Said:
        if expr.value is None or expr.value == ():
            return "none", Hold.WORD
        text = value_words(expr.value, expr.type, self._pack, expr.text)
        if without_none(expr.type) == TEXT:
            return f"“{text}”", Hold.WORD
        return text, Hold.PHRASE if isinstance(expr.value, tuple) else Hold.SIGN if text[:1] == "−" else Hold.WORD

    def _each(self, expr: Each) -> str:
        source, body, *tests = expr.args
        each = f"each {expr.item.label} in {self.words(source, Hold.PHRASE)}"
        each += "".join(f" where {self.words(test, Hold.LOGIC)}" for test in tests)
        return each if self.words(body) == expr.item.label else f"{self.words(body, Hold.PHRASE)}, for {each}"

    def _dice(self, pool: Pool) -> _Said:
        count, sides = (self.words(arg) if isinstance(arg, Const) else f"({self.words(arg)})" for arg in pool.args[:2])
        how = [f"rerolling {_series(map(str, pool.reroll))}"] if pool.reroll else []
        how += [f"rerolling {_series(map(str, pool.reroll_once))} once"] if pool.reroll_once else []
        how += ["exploding"] * pool.explode
        how += [f"{_KEEPING[k]} {self.words(n, Hold.WORD)}" for k, n in zip(pool.keep, pool.args[2:], strict=True)]
        die = f"d{pool.special}" if pool.special else die_words(sides)
        return ", ".join([f"{count}{die}", *how]), Hold.PHRASE if how else Hold.WORD

    def _arguments(self, fields: Iterable[Field], given: Iterable[tuple[str, Expr]]) -> str:
        labels = {field.name: field.label for field in fields}
        pairs = ((labels[name], self.words(arg, Hold.LOGIC)) for name, arg in given if name in labels)
        text = "; ".join(label if label == words else f"{label}: {words}" for label, words in pairs)
        return f" ({text})" if text else ""

    def _call(self, call: Call) -> _Said:
        given = dict(zip(call.names, call.args, strict=True))
        if call.kind == "rule":
            rule = self._pack.rules[call.target]
            return rule.info.title + self._arguments(rule.inputs, given.items()), Hold.WORD
        table = self._pack.tables[call.target]
        if call.kind == "lookup":
            return table.info.title + self._arguments(table.keys, given.items()), Hold.WORD
        rolled = table.info.title + self._arguments(table.roll_inputs, given.items())
        if call.kind == "roll":
            return f"a roll on {rolled}", Hold.PHRASE
        text = f"{self.words(given['_n'], Hold.WORD)} rolls on {rolled}"
        different = self.words(given["_different"], Hold.LOGIC) if "_different" in given else "no"
        text += {"no": "", "yes": ", all different"}.get(different, f", all different if {different}")
        return text + ", rerolling this result" * (call.skip is not None), Hold.PHRASE

    def _gathering(self, expr: Apply) -> _Said:
        items = unshown(expr.args[0])
        if isinstance(items, Pool) and expr.op == "sum":
            return self._dice(items)
        if isinstance(items, Each) and expr.op in _TESTS and len(items.args) == 2:
            source, test = self.words(items.args[0], Hold.SUM), self.words(items.args[1], Hold.LOGIC)
            return _TESTS[expr.op].format(items.item.label, source, test), Hold.CASES
        listed = isinstance(items, Apply) and items.op == "items"
        phrase = _GATHERINGS[expr.op]
        phrase = _PAIRS.get(expr.op, phrase) if listed and len(items.args) == 2 else phrase
        return phrase.format(self.words(items, Hold.PHRASE if listed else Hold.SUM)), Hold.PHRASE

    def _apply(self, expr: Apply) -> _Said:
        op, args = expr.op, expr.args
        if op in _ARITHMETIC:
            symbol, hold = _ARITHMETIC[op]
            return f"{self.words(args[0], hold)} {symbol} {self.words(args[1], Hold(hold + 1))}", hold
        if op in _COMPARISONS or op == "in":
            return self._comparison(expr), Hold.PHRASE
        if op in _PHRASES:
            hold = Hold.WORD if op in ("mod", "^", "index", "shift") else Hold.SUM
            return _PHRASES[op].format(*(self.words(arg, hold) for arg in args)), Hold.PHRASE
        match op:
            case "negate":
                return f"−{self.words(args[0], Hold.WORD)}", Hold.SIGN
            case "not":
                return f"not {self.words(args[0], Hold.WORD)}", Hold.PHRASE
            case "items":
                return _series(self.words(arg, Hold.SUM) for arg in args), Hold.PHRASE
            case "rows":
                return self._pack.tables[expr.name].info.title, Hold.WORD
            case "text":
                return f"“{self.sentence(expr)}”", Hold.WORD
            case "record":
                assert isinstance(expr.type, Record)
                parts = self._arguments(expr.type.fields, zip(expr.names, args, strict=True))
                return in_words(expr.type.name) + parts, Hold.WORD
        return self._part(expr)

    def _comparison(self, expr: Apply) -> str:
        left, right = self.words(expr.args[0], Hold.SUM), unshown(expr.args[1])
        if expr.op == "in" and isinstance(right, Apply) and right.op == "items":
            return f"{left} is one of {_series((self.words(arg, Hold.SUM) for arg in right.args), 'or')}"
        verbs = {**_COMPARISONS, "in": "is among"}
        if not isinstance(without_none(right.type), Numeric):
            verbs |= {"==": "is", "!=": "is not"}
        return f"{left} {verbs[expr.op]} {self.words(right, Hold.SUM)}"

    def _part(self, expr: Apply) -> _Said:
        """A field of a record, or a cell of a row."""
        owner = unshown(expr.args[0])
        type_ = without_none(owner.type)
        holder = RowOf(type_.name) if isinstance(type_, Choice) else type_
        assert isinstance(holder, (Record, RowOf))
        fields = self._pack.fields_of(holder)
        if isinstance(holder, RowOf) and (expr.name == "name" or len(fields) == 1 and isinstance(owner, Call)):
            return self._say(owner)
        label = next(field.label for field in fields if field.name == expr.name)
        if isinstance(owner, Call):
            text, hold = self._say(owner)
            return f"{label} from {text}", hold
        return f"{self.words(owner, Hold.WORD)}’s {label}", Hold.WORD

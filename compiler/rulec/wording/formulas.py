"""Puts formulas into words and symbols, for a reader who has never seen the code."""

from collections.abc import Iterable, Iterator
from functools import partial

from rulec.model.expressions import Apply, Call, Const, Each, Expr, Logic, Pool, SharedCell, Var, When, is_op, unshown
from rulec.model.operators import Op
from rulec.model.pack import Pack
from rulec.model.shorthands import Shorthand
from rulec.model.types import BOOL, TEXT, Choice, Field, Numeric, Record, RowOf, in_words, without_none
from rulec.model.words import WORD_OPS
from rulec.runtime import with_capital
from rulec.syntax.rich import Rich, joined_by
from rulec.wording.holds import Hold, Said, series
from rulec.wording.idioms import each_of, idiom
from rulec.wording.shorthands import shorthand_words
from rulec.wording.values import die_words, value_words
from rulec.wording.words import as_listed, printed_pieces

_ARITHMETIC = {Op.ADD: Hold.SUM, Op.SUBTRACT: Hold.SUM, Op.MULTIPLY: Hold.PRODUCT, Op.DIVIDE: Hold.PRODUCT}
_KEEPING = {
    "kh": "keeping the highest",
    "kl": "keeping the lowest",
    "dh": "dropping the highest",
    "dl": "dropping the lowest",
}
_PAIRS = {Op.MIN: "the lower of {}", Op.MAX: "the higher of {}"}
_TESTS = {Op.ANY: "for at least one {}, {}", Op.ALL: "for every {}, {}"}
_ROUNDINGS = (Op.FLOOR, Op.CEIL, Op.ROUND, Op.TRUNC)


def _sides(expr: Logic) -> Iterator[Expr]:
    for arg in expr.args:
        yield from _sides(arg) if isinstance(arg, Logic) and arg.op == expr.op else [arg]


def _is_table_roll(expr: Expr) -> bool:
    """Say whether a piece of text is only what a table gives when it is rolled, which reads as an instruction."""
    expr = unshown(expr)
    if isinstance(expr, Each):
        return _is_table_roll(expr.args[0])
    if is_op(expr, Op.FIELD, Op.CELL, Op.JOIN, Op.MEMBER):
        return _is_table_roll(expr.args[0])
    return isinstance(expr, Call) and expr.kind in ("roll", "rolls", "draw")


def is_generator_call(expr: Expr) -> bool:
    """Say whether a piece of text is written by a rule that is given nothing, so that a reader is simply sent to it."""
    expr = unshown(expr)
    return isinstance(expr, Call) and expr.kind == "rule" and not expr.args and expr.type == TEXT


class Wording:
    def __init__(self, pack: Pack) -> None:
        self._pack = pack

    def words(self, expr: Expr, within: Hold = Hold.CASES) -> str:
        text, hold = self._say(unshown(expr))
        return text if hold >= within else f"({text})"

    def sentence(self, expr: Expr) -> str:
        """Word a text that may hold `$(…)`, putting formulas that the reader must work out in square brackets."""
        if is_op(expr, Op.ITEMS):
            return joined_by(", ", map(self.sentence, expr.args))
        if is_op(expr, Op.RECORD) and isinstance(expr.type, Record):
            parts = zip(expr.type.fields, expr.args, strict=True)
            return ", ".join(f"{field.label}: {self.sentence(arg)}" for field, arg in parts)
        if is_op(expr, Op.TEXT) and expr.markup:
            return expr.markup.filled([self.within_sentence(arg) for arg in expr.args])
        if isinstance(expr, Const) and isinstance(expr.value, Rich):
            return expr.value
        pieces = expr.args if is_op(expr, Op.TEXT) else (expr,)
        printed = printed_pieces(pieces, self._pack)
        if len(printed) == 1 and (_is_table_roll(printed[0]) or is_generator_call(printed[0])):
            return with_capital(self._piece(printed[0])[1:-1])
        return "".join(map(self._piece, printed)).strip()

    def within_sentence(self, expr: Expr) -> str:
        """Word a part of a longer text."""
        return "".join(map(self._piece, printed_pieces([expr], self._pack))).strip()

    def _piece(self, expr: Expr) -> str:
        if isinstance(expr, Const) and expr.type == TEXT:
            return str(expr.value)
        if isinstance(expr, Var) and expr.kind == "option":
            option = self._pack.options[expr.name].value
            return value_words(option.value, expr.type, self._pack, option.text)
        text, hold = self._say(expr)
        if is_generator_call(expr):
            return f"(see {text})"
        if _is_table_roll(expr):
            return f"({text.removeprefix('a ') if text.startswith('a roll on ') else text})"
        dice = is_op(expr, Op.SUM) and isinstance(expr.args[0], Pool) and hold == Hold.WORD
        return text if dice or isinstance(expr, Const) else f"[{text}]"

    def _say(self, expr: Expr) -> Said:
        match expr:
            case Const():
                return self._constant(expr)
            case Var(kind="option") if expr.type == BOOL:
                return self._switch(expr, True)
            case Var(kind="option"):
                return f"{self._pack.options[expr.name].info.title} ({self._piece(expr)})", Hold.WORD
            case Var():
                return expr.label, Hold.WORD
            case Logic():
                return self._logic(expr), Hold.LOGIC
            case Apply(op=Op.MEMBER):
                return self._say(expr.args[0])
            case SharedCell():
                return f"{self.words(expr.owner, Hold.WORD)}’s {expr.label}", Hold.WORD
            case Apply(op=Op.INDEX, args=(Each(args=(Apply(args=(owner,)), SharedCell(label=label, is_once=True))), _)):
                return f"{label} of {self.words(owner, Hold.PHRASE)}", Hold.PHRASE
            case When():
                return "; ".join(self.cases(expr)), Hold.CASES
            case Each():
                return self._each(expr)
            case Pool():
                dice, hold = self._dice(expr)
                return f"the faces of {dice}", min(hold, Hold.PHRASE)
            case Call():
                return self._call(expr)
            case Shorthand(form="row"):
                return self._say(unshown(expr.parts[0]))
            case Shorthand():
                word, phrase = (partial(self.words, within=hold) for hold in (Hold.WORD, Hold.PHRASE))
                return shorthand_words(expr, word, phrase), Hold.PHRASE if expr.form == "column" else Hold.CLAUSE
        assert isinstance(expr, Apply)
        return idiom(expr, self.words) or self._apply(expr)

    def _switch(self, option: Var, wanted: bool) -> Said:
        """Word a test of a yes-or-no option, keeping what is asked apart from how the option is set."""
        defined = self._pack.options[option.name]
        asked, other = ("on", "off") if wanted else ("off", "on")
        setting = "as it is here" if defined.value.value == wanted else f"here it is {other}"
        return f"“{defined.info.title}” is {asked} ({setting})", Hold.PHRASE

    def _logic(self, expr: Logic) -> str:
        *early, last = _sides(expr)
        return f" {expr.op} ".join([*map(self._early_side, early), self.words(last, Hold.PHRASE)])

    def _early_side(self, side: Expr) -> str:
        """Word a side that another follows. A "not" at its start could be taken to cover both."""
        words = self.words(side, Hold.PHRASE)
        return f"({words})" if is_op(side, Op.NOT) and words.startswith("not ") else words

    def cases(self, expr: When) -> list[str]:
        lines = [
            f"if {self.words(test, Hold.LOGIC)}, then {self.words(then, Hold.LOGIC)}" for test, then in expr.branches
        ]
        rest = unshown(expr.args[-1])
        return lines + (self.cases(rest) if type(rest) is When else [f"otherwise {self.words(rest, Hold.LOGIC)}"])

    def _constant(self, expr: Const) -> Said:
        if expr.value is None or expr.value == ():
            return "none", Hold.WORD
        text = value_words(expr.value, expr.type, self._pack, expr.text)
        if without_none(expr.type) == TEXT:
            return f"“{text}”", Hold.WORD
        return text, Hold.PHRASE if isinstance(expr.value, tuple) else Hold.SIGN if text[:1] == "−" else Hold.WORD

    def _each(self, expr: Each) -> Said:
        source, body, *tests = expr.args
        gives = self.words(body, Hold.PHRASE)
        if gives == expr.item.label and not tests:
            return self._say(unshown(source))
        each = f"each {each_of(expr.item, source, self.words)}"
        each += "".join(f" where {self.words(test, Hold.LOGIC)}" for test in tests)
        return each if gives == expr.item.label else f"{gives}, for {each}", Hold.CASES

    def _dice(self, pool: Pool) -> Said:
        count, sides = (self.words(arg) if isinstance(arg, Const) else f"({self.words(arg)})" for arg in pool.args[:2])
        how = [f"rerolling {series(map(str, pool.reroll))}"] if pool.reroll else []
        how += [f"rerolling {series(map(str, pool.reroll_once))} once"] if pool.reroll_once else []
        how += ["exploding"] if pool.explode else []
        how += [f"{_KEEPING[k]} {self.words(n, Hold.WORD)}" for k, n in zip(pool.keep, pool.args[2:], strict=True)]
        die = f"d{pool.special}" if pool.special else die_words(sides)
        return ", ".join([f"{count}{die}", *how]), Hold.CLAUSE if how else Hold.WORD

    def _arguments(self, fields: Iterable[Field], given: Iterable[tuple[str, Expr]]) -> str:
        labels = {field.name: field.label for field in fields}
        pairs = ((labels[name], self.words(arg, Hold.LOGIC)) for name, arg in given if name in labels)
        text = "; ".join(self._argument(label, words) for label, words in pairs)
        return f" ({text})" if text else ""

    def _argument(self, label: str, words: str) -> str:
        return label if label == words else f"{label}: {words}"

    def _call(self, call: Call) -> Said:
        given = dict(zip(call.names, call.args, strict=True))
        if call.kind == "rule":
            rule = self._pack.rules[call.target]
            return rule.info.title + self._arguments(rule.inputs, given.items()), Hold.WORD
        table = self._pack.tables[call.target]
        if call.kind == "lookup":
            return table.info.title + self._arguments(table.keys, given.items()), Hold.WORD
        if call.kind == "draw":
            text = f"{self._so_many(given.get('_n'), 'card')} drawn from {table.info.title}"
            out = f", leaving out {self.words(given['_without'], Hold.PHRASE)}" if "_without" in given else ""
            return text + out, Hold.CLAUSE if out else Hold.PHRASE
        rolled = table.info.title + self._arguments(table.roll_inputs, given.items())
        if call.kind == "roll":
            return f"a roll on {rolled}", Hold.PHRASE
        text = plain = self._so_many(given["_n"], "roll", f" on {rolled}")
        different = self.words(given["_different"], Hold.LOGIC) if "_different" in given else "no"
        text += {"no": "", "yes": ", all different"}.get(different, f", all different if {different}")
        if call.skip is not None:
            text += ", rerolling this result"
        return text, Hold.PHRASE if text == plain else Hold.CLAUSE

    def _so_many(self, count: Expr | None, noun: str, rest: str = "") -> str:
        """A count in figures or dice goes first. A name there would read as an adjective, as in "Wanted cards"."""
        words = self.words(count, Hold.WORD) if count else "1"
        if words == "1":
            return f"a {noun}{rest}"
        if words.lstrip("(")[:1].isdigit():
            return f"{words} {noun}s{rest}"
        return f"as many {noun}s{rest} as {words}{'' if rest else ','}"

    def _gathering(self, expr: Apply) -> Said:
        items = unshown(expr.args[0])
        if isinstance(items, Pool) and expr.op is Op.SUM:
            return self._dice(items)
        if isinstance(items, Each) and expr.op in _TESTS and len(items.args) == 2:
            checked = each_of(items.item, items.args[0], self.words)
            return _TESTS[expr.op].format(checked, self.words(items.args[1], Hold.LOGIC)), Hold.CASES
        listed = is_op(items, Op.ITEMS)
        phrase = expr.op.traits.words
        phrase = _PAIRS.get(expr.op, phrase) if listed and len(items.args) == 2 else phrase
        return phrase.format(self.words(items, Hold.PHRASE if listed else Hold.SIGN)), Hold.PHRASE

    def _apply(self, expr: Apply) -> Said:
        op, args, phrase = expr.op, expr.args, expr.op.traits.words
        match op:
            case Op.ADD | Op.SUBTRACT | Op.MULTIPLY | Op.DIVIDE:
                hold = _ARITHMETIC[op]
                return phrase.format(self.words(args[0], hold), self.words(args[1], Hold(hold + 1))), hold
            case Op.EQUAL | Op.NOT_EQUAL | Op.LESS | Op.AT_MOST | Op.GREATER | Op.AT_LEAST | Op.IN:
                is_listed = op is Op.IN and is_op(unshown(args[1]), Op.ITEMS)
                return self._comparison(expr), Hold.CLAUSE if is_listed else Hold.PHRASE
            case Op.MIN | Op.MAX | Op.SUM | Op.FIRST | Op.ANY | Op.ALL | Op.COUNT:
                return self._gathering(expr)
            case Op.NEGATE:
                return phrase.format(self.words(args[0], Hold.WORD)), Hold.SIGN
            case Op.NOT if isinstance(switch := args[0], Var) and switch.kind == "option":
                return self._switch(switch, False)
            case Op.NOT | Op.MOD | Op.POWER | Op.INDEX | Op.SHIFT:
                return phrase.format(*(self.words(arg, Hold.WORD) for arg in args)), Hold.PHRASE
            case Op.ITEMS if len(args) == 1:
                return self._say(unshown(args[0]))
            case Op.ITEMS:
                return series(self.words(arg, Hold.SIGN) for arg in args), Hold.PHRASE
            case Op.RANGE | Op.BETWEEN:
                return phrase.format(*(self.words(arg, Hold.SUM) for arg in args)), Hold.PHRASE
            case _ if op in (*_ROUNDINGS, Op.CLAMP, Op.DEFAULT):
                first = self.words(args[0], Hold.PHRASE if op in _ROUNDINGS else Hold.SUM)
                return phrase.format(first, *(self.words(arg, Hold.SIGN) for arg in args[1:])), Hold.CLAUSE
            case Op.PICK:
                return self._pick(unshown(args[0])), Hold.CASES
            case Op.JOIN | Op.SHUFFLE | Op.UNIQUE if op is not Op.JOIN or len(args) > 2:
                # How the items are joined is left to the reader.
                items = self.words(as_listed(args[0], self._pack))
                return items if op is Op.JOIN else phrase.format(items), Hold.CASES
            case _ if op is Op.ONLY or op in WORD_OPS:
                pieces = printed_pieces([expr], self._pack)
                return self._say(pieces[0]) if len(pieces) == 1 else (f"“{self.sentence(expr)}”", Hold.WORD)
            case Op.ROWS:
                return self._pack.tables[expr.name].info.title, Hold.WORD
            case Op.TEXT:
                return f"“{self.sentence(expr)}”", Hold.WORD
            case Op.RECORD:
                assert isinstance(expr.type, Record)
                parts = self._arguments(expr.type.fields, zip(expr.names, args, strict=True))
                return in_words(expr.type.name) + parts, Hold.WORD
            case Op.FIELD | Op.CELL:
                return self._part(expr)
        # Any other operation reads as its table of traits says.
        return phrase.format(*(self.words(arg, Hold.SIGN) for arg in args)), Hold.PHRASE

    def _pick(self, items: Expr) -> str:
        """Word a pick as a small table, such as `1d3: red, green or blue`."""
        if not is_op(items, Op.ITEMS):
            return Op.PICK.traits.words.format(self.words(items, Hold.PHRASE))
        options = [self._piece(arg) if isinstance(arg, Const) else self.words(arg, Hold.PHRASE) for arg in items.args]
        options = [f"“{each}”" if "," in each or " or " in each else each.strip() or "nothing" for each in options]
        return f"1{die_words(str(len(options)))}: {series(options, 'or')}"

    def _comparison(self, expr: Apply) -> str:
        left, right = self.words(expr.args[0], Hold.SUM), unshown(expr.args[1])
        if expr.op is Op.IN and is_op(right, Op.ITEMS):
            return f"{left} is one of {series((self.words(arg, Hold.SUM) for arg in right.args), 'or')}"
        phrase = expr.op.traits.words
        if not isinstance(without_none(right.type), Numeric):
            phrase = {Op.EQUAL: "{} is {}", Op.NOT_EQUAL: "{} is not {}"}.get(expr.op, phrase)
        return phrase.format(left, self.words(right, Hold.SUM))

    def _part(self, expr: Apply) -> Said:
        """Word a field of a record, or a cell of a row."""
        owner = unshown(expr.args[0])
        type_ = without_none(owner.type)
        holder = RowOf(type_.name) if isinstance(type_, Choice) else type_
        assert isinstance(holder, (Record, RowOf))
        fields = self._pack.fields_of(holder)
        is_whole = len(fields) == 1 and (isinstance(owner, Call) or fields[0].label == "Result")
        if isinstance(holder, RowOf) and (expr.name == "name" or is_whole):
            return self._say(owner)
        label = next(field.label for field in fields if field.name == expr.name)
        if isinstance(owner, Call):
            text, hold = self._say(owner)
            return f"{label} from {text}", min(hold, Hold.PHRASE)
        return f"{self.words(owner, Hold.WORD)}’s {label}", Hold.WORD

"""A recursive-descent parser for formulas, and for text that holds `$(formulas)`."""

import re
from typing import TypeVar

from rulec.diagnostics import Fault, quoted
from rulec.syntax.formula import tree
from rulec.syntax.formula.hints import unexpected
from rulec.syntax.formula.other_rollers import other_roller_hint
from rulec.syntax.formula.tree import Term
from rulec.syntax.names import KEYWORDS, check_name, reads_as_dice
from rulec.syntax.numbers import VULGAR, split_number, too_long
from rulec.syntax.yaml.nodes import Scalar

MOST_CHARACTERS = 10_000
MOST_LEVELS = 100
_T = TypeVar("_T", bound=Term)

_OR, _AND, _NOT, _COMPARE, _RANGE, _SUM, _PRODUCT, _SIGN, _POWER = range(1, 10)
_BINDING = {
    "or": _OR,
    "and": _AND,
    **dict.fromkeys(["==", "!=", "<", "<=", ">", ">=", "in", "not in"], _COMPARE),
    "..": _RANGE,
    **dict.fromkeys(["+", "-"], _SUM),
    **dict.fromkeys(["*", "/", "mod"], _PRODUCT),
    "^": _POWER,
}
_SPELLINGS = {"×": "*", "÷": "/", "−": "-", "–": "-", "≤": "<=", "≥": ">=", "≠": "!="}
_VALUES = {"yes": True, "true": True, "no": False, "false": False, "none": None}
_OPERATOR = re.compile(r"==|!=|<=|>=|\.\.|<(?!>)|\*(?!\*)|/(?!/)|[>+\-^×÷−–≤≥≠]|(?:or|and|in|mod|not\s+in)(?!\w)")
_VISIBLE = re.compile(r"\S")
_NAMED = re.compile(r"\s*=(?![=<>])")
_DIGITS = re.compile(r"[0-9]+")
_NUMBER = re.compile(rf"[0-9]*[{VULGAR}]|[0-9]*\.[0-9]+|[0-9]+")
_FRACTION = re.compile(r"(?:[0-9]+ )?[0-9]+/[0-9]+")
_DIE = re.compile(r"[dD](?=[0-9%(]|[Ff](?![^\W\d])|F(?:[kd][hl]|r))")
_SUFFIX = re.compile(r"[kd][hl]|ro?(?=[-−]?[0-9])|!(?!=)")
_FACE = re.compile(r"[-−]?[0-9]{1,20}")
_QUOTE = re.compile(r'"((?:[^"\\]|\\.)*)"', re.DOTALL)
_THOUSANDS = re.compile(r",[0-9]{3}(?![0-9])")
# `2 in` is inches where no list can follow it.
_INCHES = re.compile(r"in(?=\s*(?:$|[)\],+*/×÷<>=!≤≥≠]|\.\.|[-−–]\s|\b(?:then|else|and|or|not|in|for|mod)\b))")


def parse_formula(scalar: Scalar) -> Term:
    parser = _Parser(scalar.aligned(), 0)
    if len(scalar.text) > MOST_CHARACTERS:
        raise parser.too_long()
    term = parser.formula()
    parser.finish()
    return term


def parse_loop(scalar: Scalar) -> tuple[tree.Name, Term]:
    """The `wall in path` of a walk."""
    parser = _Parser(scalar.aligned(), 0)
    head = parser.loop_head()
    parser.finish()
    return head


def parse_text(scalar: Scalar) -> tree.Sentence:
    """Text and the formulas in it, in order."""
    scalar = scalar.aligned()
    parts: list[str | Term] = []
    text, at, words = scalar.text, 0, ""
    while (found := text.find("$(", at)) >= 0:
        if found > at and text[found - 1] == "$":
            words, at = words + text[at:found] + "(", found + 2
            continue
        parser = _Parser(scalar, found + 2)
        parts += [words + text[at:found], parser.formula()]
        if ")" not in text[parser.at :]:
            hint = f"Add the `)`: {quoted(text[found : parser.at] + ')')}. For the characters themselves, write `$$(`."
            raise Fault("syntax", "this `$(` is never closed", scalar.part(found, found + 2), hint)
        parser.expect(")")
        words, at = "", parser.at
    return tree.Sentence(scalar, 0, len(text), [part for part in [*parts, words + text[at:]] if part])


class _Parser:
    def __init__(self, scalar: Scalar, at: int) -> None:
        self.scalar, self.text = scalar, scalar.text
        self.origin = self.at = at
        self.levels = 0

    def fault(self, code: str, message: str, start: int, end: int, hint: str) -> Fault:
        return Fault(code, message, self.scalar.part(start, end), hint)

    def too_long(self) -> Fault:
        message = f"this formula is longer than the limit of {MOST_CHARACTERS:,} characters"
        return self.fault("limit", message, self.origin, self.origin + 1, "Split it into steps, or use a table.")

    def check_depth(self, levels: int) -> None:
        if levels > MOST_LEVELS:
            message = f"this formula goes deeper than the limit of {MOST_LEVELS} levels, counting chained operators"
            raise self.fault("limit", message, self.origin, self.origin + 1, "Split it into steps.")

    def built(self, term: _T) -> _T:
        self.check_depth(term.depth)
        if self.at - self.origin > MOST_CHARACTERS:
            raise self.too_long()
        return term

    def ahead(self) -> int:
        """Where the next word or symbol starts."""
        found = _VISIBLE.search(self.text, self.at)
        return found.start() if found else len(self.text)

    def skip(self) -> int:
        self.at = self.ahead()
        return self.at

    def take(self, pattern: re.Pattern[str]) -> str:
        found = pattern.match(self.text, self.at)
        self.at = found.end() if found else self.at
        return found[0] if found else ""

    def word_at(self, start: int) -> str:
        end = start
        while end < len(self.text) and f"a{self.text[end]}".isidentifier():
            end += 1
        return self.text[start:end]

    def accept(self, token: str) -> bool:
        start = self.ahead()
        found = self.word_at(start) == token if token.isalpha() else self.text.startswith(token, start)
        if found:
            self.at = start + len(token)
        return found

    def expect(self, token: str) -> None:
        if not self.accept(token):
            raise unexpected(self.scalar, self.skip(), f"`{token}`")

    def finish(self) -> None:
        if self.skip() < len(self.text):
            raise unexpected(self.scalar, self.at, "an operator such as `+`, or the end of the formula")

    def formula(self, loosest: int = _OR) -> Term:
        self.levels += 1
        self.check_depth(self.levels)
        start = self.skip()
        left, previous = self.prefixed(), 0
        while True:
            end = self.at
            symbol_at = self.skip()
            symbol = " ".join(self.take(_OPERATOR).split())
            operator = _SPELLINGS.get(symbol, symbol)
            binding = _BINDING.get(operator, 0)
            if binding < loosest:
                self.at, self.levels = end, self.levels - 1
                return left
            if binding == previous and binding in (_COMPARE, _RANGE):
                hint = "Make two tests and join them with `and`, as in `1 < x and x < 5`."
                raise self.fault("syntax", "comparisons cannot be chained", symbol_at, self.at, hint)
            if symbol == "–" and self.text[symbol_at - 1].isdigit() and self.text[self.at : self.at + 1].isdigit():
                hint = "Write `..` for a range, as in `1..6`, or `-` to subtract."
                raise self.fault("syntax", "this dash could be a range or a minus", symbol_at, self.at, hint)
            right = self.formula(_SIGN if operator == "^" else binding + 1)
            left, previous = self.built(tree.Binary(self.scalar, start, self.at, operator, left, right)), binding

    def prefixed(self) -> Term:
        start = self.skip()
        if self.accept("if"):
            condition = self.formula()
            self.expect("then")
            then = self.formula()
            self.expect("else")
            otherwise = self.formula()
            return self.built(tree.Cases(self.scalar, start, self.at, [condition], [then, otherwise]))
        for symbol in ("not", "-", "−", "–", "+"):
            if self.accept(symbol):
                operand = self.formula(_NOT if symbol == "not" else _SIGN)
                return self.built(tree.Unary(self.scalar, start, self.at, _SPELLINGS.get(symbol, symbol), operand))
        return self.suffixed(start, self.primary())

    def suffixed(self, start: int, term: Term) -> Term:
        while True:
            if self.text.startswith(".", self.at) and (name := self.word_at(self.at + 1)):
                self.at += 1 + len(name)
                term = self.built(tree.Dot(self.scalar, start, self.at, term, name))
            elif self.accept("["):
                place = self.formula()
                self.expect("]")
                term = self.built(tree.Index(self.scalar, start, self.at, term, place))
            else:
                return term

    def primary(self) -> Term:
        start = self.at
        if _NUMBER.match(self.text, start):
            return self.number()
        if literal := self.take(_QUOTE):
            return tree.Quote(self.scalar, start, self.at, re.sub(r'\\(["\\])', r"\1", literal[1:-1]))
        if self.accept("["):
            items = [argument.value for argument in self.arguments("]")]
            return self.built(tree.Items(self.scalar, start, self.at, items))
        if self.text.startswith("(", start):
            inner = self.bracketed()
            return self.dice(start, inner) if _DIE.match(self.text, self.at) else inner
        word = self.word_at(start)
        if reads_as_dice(word) or word in ("d", "D") and _DIE.match(self.text, start):
            return self.dice(start, tree.Amount(self.scalar, start, start, 1, ""))
        if word in _VALUES:
            self.at += len(word)
            return tree.Keyword(self.scalar, start, self.at, _VALUES[word])
        if not word.isidentifier() or word in KEYWORDS:
            raise unexpected(self.scalar, start, "a value")
        self.at += len(word)
        if self.accept("("):
            arguments = self.arguments(")")
            return self.built(tree.Call(self.scalar, start, self.at, word, arguments))
        return tree.Name(self.scalar, start, self.at, word)

    def bracketed(self) -> Term:
        self.expect("(")
        inner = self.formula()
        self.expect(")")
        return inner

    def amount(self, start: int, digits: str, unit: str = "") -> tree.Amount:
        number = split_number(digits)
        if too_long(digits):
            raise self.fault("limit", "this number has more than 1,000 digits", start, self.at, "Use a smaller one.")
        if not number:
            raise self.fault("value", "nothing can be divided by 0", start, self.at, "Check the fraction.")
        return tree.Amount(self.scalar, start, self.at, number[0], unit)

    def unit(self) -> str:
        start = self.ahead()
        word = self.word_at(start)
        keyword = word in KEYWORDS and not _INCHES.match(self.text, start)
        if not word.isidentifier() or keyword or reads_as_dice(word) or _DIE.match(self.text, start):
            return ""
        self.at = start + len(word)
        return word

    def number(self) -> Term:
        start = self.at
        # `1/4 mile` is one amount, not 1 divided by 4 miles.
        if (digits := self.take(_FRACTION)) and (unit := self.unit()):
            return self.amount(start, digits, unit)
        self.at = start
        digits = self.take(_NUMBER)
        if digits.isdigit() and _DIE.match(self.text, self.at):
            return self.dice(start, self.amount(start, digits))
        group = _THOUSANDS.match(self.text, self.at)
        # In `clamp(x,1,100)` no comma has a space, so that one parts two values.
        if group and len(digits) <= 3 and digits != "0" and (group[0][1] == "0" or ", " in self.text):
            hint = f"Write `{digits}{group[0][1:]}`, or put a space after the comma if these are two values."
            raise self.fault("syntax", "numbers in formulas have no thousands commas", start, group.end(), hint)
        return self.amount(start, digits, self.unit())

    def dice_number(self, default: str = "") -> Term:
        start = self.at
        if self.text.startswith("(", start):
            return self.bracketed()
        return self.amount(start, self.take(_DIGITS) or default)

    def dice(self, start: int, count: Term) -> Term:
        self.at += 1
        digits = _DIGITS.match(self.text, self.at)
        written = digits[0] if digits else self.text[self.at].upper()
        die: Term | str
        if written in ("66", "666", "F", "%"):
            self.at += len(written)
            die = tree.Amount(self.scalar, self.at - 1, self.at, 100, "") if written == "%" else written
        else:
            die = self.dice_number()
        keep, explode = [], False
        rerolls: dict[str, list[int]] = {"r": [], "ro": []}
        while suffix := self.take(_SUFFIX):
            if suffix == "!":
                explode = True
            elif suffix in rerolls:
                rerolls[suffix].append(int(self.take(_FACE).replace("−", "-")))
            else:
                suffix_start, many = self.at - 2, self.dice_number("1")
                keep.append(tree.Keep(self.scalar, suffix_start, self.at, suffix, many))
        if (rest := self.word_at(self.at)) and rest not in KEYWORDS:
            hint = "Dice may end in `kh`, `kl`, `dh`, `dl`, `!`, `r1` or `ro1`. To multiply, write `*`."
            hint = other_roller_hint(self.text, start) or hint
            raise self.fault("syntax", f"{quoted(rest)} means nothing after dice", self.at, self.at + len(rest), hint)
        return self.built(
            tree.Dice(self.scalar, start, self.at, count, die, keep, explode, rerolls["r"], rerolls["ro"])
        )

    def arguments(self, closing: str) -> list[tree.Argument]:
        arguments: list[tree.Argument] = []
        while not self.accept(closing):
            if arguments and not self.accept(","):
                raise unexpected(self.scalar, self.skip(), f"`,` or `{closing}`")
            start = self.skip()
            word = self.word_at(start)
            label = _NAMED.match(self.text, start + len(word))
            name = word if label and word and closing == ")" else None
            if name and label:
                self.at = label.end()
            value_start = self.skip()
            value = self.formula()
            if closing == ")" and self.accept("for"):
                item, source = self.loop_head()
                condition = self.formula() if self.accept("if") else None
                value = self.built(
                    tree.Each(self.scalar, value_start, self.at, value, item.name, source, condition, item.span)
                )
            argument = tree.Argument(self.scalar, start, self.at, name, value)
            argument.depth = value.depth
            arguments.append(argument)
        return arguments

    def loop_head(self) -> tuple[tree.Name, Term]:
        start = self.skip()
        word = self.word_at(start)
        self.at += len(word)
        item = tree.Name(self.scalar, start, self.at, word)
        if not self.accept("in"):
            hint = "Name each item, then say where the items come from: `wall in path`, or `turn in 1..6`."
            raise self.fault("syntax", "`for` needs a name and `in`", start, self.at, hint)
        check_name(word, self.scalar.part(start, item.end), "an item")
        return item, self.formula()

"""Random well-typed formulas, as trees `(form, *parts)`. `spell` writes one out; reference_evaluator works it out."""

import re
from fractions import Fraction
from typing import NamedTuple

SIZES = ("tiny", "small", "big", "huge")
TYPES = {"size": {"one_of": list(SIZES)}}
INPUTS = {"a": "int", "b": "int", "q": "number", "p": "bool", "s": "size", "m": "int or none", "xs": "list of int"}
KINDS = ("int", "number", "bool", "size", "maybe", "ints", "numbers", "sizes", "bools", "text")

# Each form names the kinds of its parts. `x` is the item of the nearest loop, and is known in parts after a `*`.
_ORDERED = "min({T}, {T}); max({T}, {T}, {T}); min({Ts}); max({Ts}); clamp({T}, {T}, {T}); {Ts}[{few}]"
_ORDERED += "; default(first({Ts}), {T}); max({*T} for x in {ints} if {*bool})"
_SUMS = "{T} + {T}; {T} - {T}; {T} * {T}; {T} mod {T}; -{T}; abs({T}); sum({Ts}); sum({T}, {T})"
_SUMS += "; sum({*T} for x in {ints} if {*bool})"
_LISTS = "[{T}]; [{T}, {T}, {T}]; {Ts} + {Ts}; list({*T} for x in {ints} if {*bool})"
_SORTED = "sort({Ts}); highest({Ts}, {few}); lowest({Ts}, {few})"
_TESTS = "; ".join(f"{{T}} {op} {{T}}" for op in ("==", "!=", "<", "<=", ">", ">="))
_TESTS += "; {T} in {Ts}; {T} not in {Ts}; {Ts} == {Ts}"


def _forms(*groups, kinds=("",)):
    return [form.replace("T", kind) for kind in kinds for group in groups for form in group.split("; ")]


FORMS = {
    "int": _forms(_ORDERED, _SUMS, kinds=["int"])
    + _forms(
        "floor({number}); ceil({number}); round({number}); trunc({number}); length({ints}); position({size})",
        "floor({number} / {int}); ceil({int} / {number}); count({bools}); count({*bool} for x in {ints} if {*bool})",
        "most({*number} for x in {ints} if {*bool}); least({*size} for x in {ints} if {*bool})",
        "default({maybe}, {int}); {int} ^ {few}",
    ),
    "number": _forms(
        _ORDERED, _SUMS, "{T} / {T}; {int} / {int}; {int} * {T}; {T} - {int}; ({T}) ^ {few}", kinds=["number"]
    ),
    "size": _forms(_ORDERED, "shift({T}, {int})", kinds=["size"]),
    "bool": _forms(_TESTS, kinds=["int", "number", "size"])
    + _forms(
        "{bool} and {bool}; {bool} or {bool}; not {bool}; {bool} == {bool}; {bool} != {bool}; {int} == {number}",
        "any({bools}); all({bools}); any({*bool} for x in {ints} if {*bool}); all({*bool} for x in {ints} if {*bool})",
        "{maybe} == none; none != {maybe}; {maybe} == {int}; {int} in {int}..{int}; {size} in {size}..{size}",
        "{int} not in {int}..{int}; {text} == {text}",
    ),
    "maybe": _forms("first({ints}); first({*int} for x in {ints} if {*bool}); if {bool} then {int} else none"),
    "ints": _forms(_LISTS, _SORTED, "{few}..{few}", kinds=["int"]),
    "numbers": _forms(_LISTS, _SORTED, kinds=["number"]),
    "sizes": _forms(_LISTS, _SORTED, "{T}..{T}", kinds=["size"]),
    "bools": _forms(_LISTS, kinds=["bool"]),
    "text": _forms("join({ints}, {text}); join({numbers}, {text}); join({sizes}, {text}); join({bools}, {text})"),
}
_PART = re.compile(r"\{(\*?)(\w+)\}")
_NAMES = {"int": "ab", "number": "q", "bool": "p", "size": "s", "maybe": "m", "ints": ["xs"]}


class Pool(NamedTuple):
    """`die` is a tree that gives the sides, or one of `%`, `F`, `66` and `666`. `keep` is such as `("kh", 2)`."""

    count: tuple
    die: tuple | str
    reroll: str = ""
    explode: bool = False
    keep: tuple = ()


class Formulas:
    """With `small`, a formula holds at most two pools of up to two small dice that neither explode nor reroll
    without end, and none in a loop, so that every way for them to fall can be listed."""

    def __init__(self, random, small=False):
        self.random, self.small, self._pools = random, small, 0

    def formula(self, kind, depth=3):
        self._pools = 0
        return self._tree(kind, depth, looping=False)

    def inputs(self):
        pick, between = self.random.choice, self.random.randint
        return {
            "a": between(-4, 9),
            "b": between(0, 3),
            "q": Fraction(between(-9, 9), between(1, 4)),
            "p": pick([True, False]),
            "s": pick(SIZES),
            "m": pick([None, 0, 2]),
            "xs": tuple(between(-2, 5) for _ in range(between(0, 4))),
        }

    def _tree(self, kind, depth, looping):
        random = self.random
        may_roll = not self.small or self._pools < 2 and not looping
        if kind in ("int", "ints") and may_roll and random.random() < 0.25:
            return ("{}" if kind == "int" else "faces({})", self._pool(looping))
        if kind == "few" or depth <= 0 or random.random() < 0.1:
            return self._leaf(kind, looping)
        form = random.choice([*FORMS[kind], *[f"if {{bool}} then {{{kind}}} else {{{kind}}}"] * 2])
        parts = (self._tree(part, depth - 1, looping or bool(star)) for star, part in _PART.findall(form))
        return (_PART.sub("{}", form), *parts)

    def _leaf(self, kind, looping):
        pick, between = self.random.choice, self.random.randint
        if kind == "few":
            return pick([("name", "b"), ("name", "b"), ("value", 1), ("value", 2), ("{} - {}", ("name", "b"), _ONE)])
        if kind == "int" and looping and pick([True, False]):
            return ("name", "x")
        if kind in _NAMES and (kind in ("maybe", "ints") or pick([True, False])):
            return ("name", pick(_NAMES[kind]))
        if kind.endswith("s"):
            return ("[{}, {}]", self._leaf(kind[:-1], looping), self._leaf(kind[:-1], looping))
        values = {"int": between(1, 7), "number": Fraction(2 * between(0, 6) + 1, pick([2, 4]))}
        values |= {"bool": pick([True, False]), "size": pick(SIZES), "text": pick(["", "; ", "{}"])}
        return ("value", values[kind])

    def _pool(self, looping):
        pick, between = self.random.choice, self.random.randint
        self._pools += 1
        keep = pick([(), (pick(["kh", "kl", "dh", "dl"]), 1)])
        if self.small:
            die = pick([("value", 2), ("value", 3), ("value", 4), "F"])
            count = between(1, 2)
            return Pool(("value", count), die, "" if die == "F" else pick(["", "", "ro1"]), False, keep * (count - 1))
        count = pick([_ONE, ("value", 3), ("value", 4), self._leaf("few", looping), ("{}", Pool(_ONE, ("value", 3)))])
        computed = [("name", "a"), ("{}", Pool(("value", 3), ("value", 2)))]
        die = pick([("value", 3), ("value", 4), ("value", 6), ("value", 66), "%", "F", "66", "666", *computed])
        keep = () if count == _ONE else keep and (keep[0], between(1, 2))
        if die == ("name", "a"):  # It may have one side, and so never stop exploding.
            return Pool(count, die, keep=keep)
        reroll = "" if die in ("66", "666") else pick(["", "", "r1", "ro1", "ro2" if die != "F" else ""])
        return Pool(count, die, reroll, self.random.random() < 0.3 and (die, reroll) != ("F", "r1"), keep)


_ONE = ("value", 1)


def spell(tree):
    if isinstance(tree, Pool):
        count = spell(tree.count)
        die = tree.die if isinstance(tree.die, str) else f"({spell(tree.die)})".replace("(6)", "6")
        suffixes = tree.reroll + "!" * tree.explode + "".join(map(str, tree.keep))
        return f"{count if count.isdigit() else f'({count})'}d{die}{suffixes}"
    form, *parts = tree
    if form == "name":
        return parts[0]
    if form != "value":
        return form.format(*(spell(part) if _is_bare(part) else f"({spell(part)})" for part in parts))
    (value,) = parts
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str):
        return f"size.{value}" if value in SIZES else f'"{value}"'
    return str(float(value) if isinstance(value, Fraction) else value)


def _is_bare(tree):
    return isinstance(tree, Pool) or tree[0] in ("name", "value")

"""Proves that a `without` lists no card twice by chance.

If two hands are drawn separately and a third is drawn without both, it matters whether they hold the very same card. So
cards that look alike cannot stand in for each other. Where each hand was drawn without those before it, they can.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence

from rulec.model.decks import without_of
from rulec.model.expressions import Assign, Call, Const, Each, Expr, Statement, Var, When, bare, is_op, statements_in
from rulec.model.operators import Op
from rulec.model.pack import Pack


def unnamed(cards: Expr) -> Expr:
    """Return a card or list of cards as it was before the checker turned rows into their names."""
    cards = bare(cards)
    if is_op(cards, Op.FIELD) and cards.name == "name":
        return unnamed(cards.args[0])
    if isinstance(cards, Each) and len(cards.args) == 2 and unnamed(cards.args[1]) is cards.item:
        return unnamed(cards.args[0])
    return cards


def parts_of(cards: Expr | None) -> list[Expr]:
    """Return the cards and lists that a formula puts end to end."""
    if cards is None:
        return []
    cards = unnamed(cards)
    if is_op(cards, Op.ADD, Op.ITEMS):
        return [part for arg in cards.args for part in parts_of(arg)]
    return [] if isinstance(cards, Const) and cards.value == () else [cards]


def tally(parts: Iterable[Expr]) -> Counter[Hashable]:
    """Count parts, so that the same card written out in two places is equal."""
    return Counter(part.value if isinstance(part, Const) else part for part in parts)


class Removals:
    """`statements` are those of the question, and `exprs` every expression that it can reach."""

    def __init__(self, pack: Pack, statements: Sequence[Statement], exprs: Iterable[Expr]) -> None:
        self._pack = pack
        # These are all the formulas that can give each variable its value.
        self._sources: defaultdict[Var, list[Expr]] = defaultdict(list)
        self._entered: set[Expr] = set()
        calls = [expr for expr in exprs if isinstance(expr, Call) and expr.kind == "rule"]
        rules = {call.target: pack.rules[call.target] for call in calls}
        for step in statements_in([*statements, *(step for rule in rules.values() for step in rule.body)]):
            if isinstance(step, Assign):
                self._sources[step.var].append(step.value)
        for call in calls:
            inputs = {var.name: var for var in rules[call.target].variables}
            for name, arg in zip(call.names, call.args, strict=True):
                self._sources[inputs[name]].append(arg)

    def is_disjoint(self, cards: Expr | None) -> bool:
        """Say whether each drawn part of the list was drawn without all the parts before it."""
        parts = self._parts(cards, or_some=True)
        draws = [part for part in parts if isinstance(part, Call) and part.kind == "draw"]
        drawn = [(draw, tally(self._parts(without_of(draw), or_some=False))) for draw in draws]
        others = [part for part in parts if part not in draws]
        if not (all(map(self._is_fixed, others)) or len(others) == 1 and self._is_passed_on(others[0])):
            return False
        before = tally(others)
        for draw, out in sorted(drawn, key=lambda pair: pair[1].total()):
            if not before <= out:
                return False
            before[draw] += 1
        return True

    def _parts(self, cards: Expr | None, or_some: bool) -> list[Expr]:
        """Split a list into parts, looking through steps. With `or_some`, a selection counts as all of its source."""
        found = []
        for part in parts_of(cards):
            is_filter = isinstance(part, Each) and unnamed(part.args[1]) is part.item
            if isinstance(part, Var) and part.kind == "step" and len(self._sources[part]) == 1:
                found += self._parts(self._sources[part][0], or_some)
            elif or_some and (is_filter or is_op(part, Op.INDEX, Op.FIRST)):
                found += self._parts(part.args[0], or_some)
            else:
                found.append(part)
        return found

    def _is_fixed(self, part: Expr) -> bool:
        is_given = isinstance(part, Var) and part.kind in ("input", "option") and not self._sources[part]
        return is_given or isinstance(part, Const)

    def _is_passed_on(self, part: Expr) -> bool:
        """Say whether everything that a tally, input, branch or rule can give is itself disjoint."""
        if part in self._entered:
            return True  # A tally is built from its own earlier value.
        if isinstance(part, When):
            sources = [*part.args[1::2], part.args[-1]]
        elif isinstance(part, Call) and part.kind == "rule":
            sources = [self._pack.rules[part.target].result.value]
        else:
            sources = self._sources[part] if isinstance(part, Var) else []
        self._entered.add(part)
        is_sound = bool(sources) and all(map(self.is_disjoint, sources))
        self._entered.remove(part)
        return is_sound

"""Code that rolls dice. Plain dice skip the general machinery."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rulec.codegen.python.source import Code, Function, Level, call, conditional, infix, string, tuple_of
from rulec.codegen.python.unit import Scope
from rulec.model.expressions import Apply, Const, Expr, Pool, constant, is_op
from rulec.model.operators import Op
from rulec.model.types import INT, ListOf
from rulec.runtime.notation import DiceTerm
from rulec.runtime.pools import kept_ranks

if TYPE_CHECKING:
    from rulec.codegen.python.expressions import Emitter

RANDOM = "_random"
_SMALL_POOL = "abcde"  # A name for each die of the largest pool that is written out die by die.


def faces(emitter: "Emitter", pool: Pool) -> Code:
    count, sides, *many = map(emitter.code, pool.args)
    if pool.plain and not pool.keep:
        return emitter.builtin("tuple", call("dice.faces", count, sides))
    keep = tuple_of(tuple_of([string(how), number]) for how, number in zip(pool.keep, many, strict=True))
    extras = {
        "keep": pool.keep and keep,
        "explode": pool.explode,
        "reroll": pool.reroll,
        "reroll_once": pool.reroll_once,
    }
    die = string(pool.special) if pool.special else sides
    return emitter.run("roll_pool", "dice", count, die, *(f"{name}={value}" for name, value in extras.items() if value))


def _known(pool: Pool) -> tuple[int, int, range] | None:
    """The count, sides and kept ranks of plain dice that are all written as numbers."""
    known = [arg.value for arg in pool.args if isinstance(arg, Const) and isinstance(arg.value, int) and arg.value >= 0]
    if not pool.plain or len(known) < len(pool.args):
        return None
    return known[0], known[1], kept_ranks(known[0], list(zip(pool.keep, known[2:], strict=True)))


def _is_small(pool: Pool) -> bool:
    known = _known(pool)
    return known is not None and 2 <= known[0] <= len(_SMALL_POOL) and bool(known[2])


def is_small_total(expr: Expr) -> bool:
    return is_op(expr, Op.SUM) and isinstance(expr.args[0], Pool) and _is_small(expr.args[0])


def total(emitter: "Emitter", pool: Pool) -> Code:
    usual, known = _total_by_dice(emitter, pool), _known(pool)
    if not (known and emitter.has_random and _is_small(pool)):
        return usual
    count, sides, ranks = known
    if len(ranks) == count:
        return conditional(Code(RANDOM), _added(emitter, [f"{RANDOM}()"] * count, sides), usual)
    return conditional(Code(RANDOM), call(_keeper(emitter.unit.top, count, sides, ranks), RANDOM), usual)


def _total_by_dice(emitter: "Emitter", pool: Pool) -> Code:
    if pool.plain and not pool.keep:
        count, sides = map(emitter.code, pool.args)
        return call("dice.face", sides) if count.text == "1" else call("dice.total", count, sides)
    if known := _known(pool):
        ranks = known[2]
        rising = emitter.builtin("sorted", call("dice.faces", *known[:2]))
        if len(ranks) == 1:
            return Code(f"{rising}[{ranks.start}]")
        return emitter.builtin("sum", f"{rising}[{ranks.start or ''}:{'' if ranks.stop == known[0] else ranks.stop}]")
    return emitter.builtin("sum", faces(emitter, pool))


def _added(scope: Scope, draws: Sequence[str], sides: int) -> Code:
    """The total of the faces that `Dice.face` would make of these draws. Two floats multiply quickest."""
    return Code(
        " + ".join([*(f"{scope.builtin('floor', f'{each} * {sides}.0')}" for each in draws), str(len(draws))]),
        Level.SUM,
    )


def _keeper(top: Scope, count: int, sides: int, ranks: range) -> str:
    """A function that swaps the dropped dice to either end of the pool, and adds up the rest."""

    def make(name: str) -> None:
        names = _SMALL_POOL[:count]
        pairs = [(low, high) for low in range(ranks.start) for high in range(low + 1, count)]
        pairs += [(low, high) for high in reversed(range(ranks.stop, count)) for low in range(ranks.start, high)]
        body = [f"{each} = {RANDOM}()" for each in names]
        for low, high in ((names[low], names[high]) for low, high in pairs):
            body += [f"if {low} > {high}:", f"    {low}, {high} = {high}, {low}"]
        body.append(f"return {_added(top, names[ranks.start : ranks.stop], sides)}")
        head = f"def {name}({RANDOM}: {top.outside('Callable')}[[], {top.outside('float')}]) -> {top.outside('int')}:"
        top.unit.shared.functions.append(Function([head], (), body))

    drops = f"_dl{ranks.start}" * bool(ranks.start) + f"_dh{count - ranks.stop}" * (ranks.stop < count)
    return top.unit.once(("keep", count, sides, ranks), f"roll_{count}d{sides}{drops}", make)


def written_total(emitter: "Emitter", terms: tuple[DiceTerm, ...]) -> Code:
    """The total of a table's `roll`."""
    result = emitter.code(term_formula(terms[0]))
    for term in terms[1:]:
        result = infix(result, "+", emitter.code(term_formula(term)), Level.SUM)
    return result


def term_formula(term: DiceTerm) -> Expr:
    if term.die is None:
        return constant(INT, term.times)
    sides, special = (term.die, "") if isinstance(term.die, int) else (6, term.die)
    args = tuple(constant(INT, number) for number in (term.count, sides, *(many for _, many in term.keep)))
    keep = tuple(how for how, _ in term.keep)
    rolled = Apply(INT, (Pool(ListOf(INT), args, special, keep, term.explode, term.reroll, term.reroll_once),), Op.SUM)
    return rolled if term.times == 1 else Apply(INT, (rolled, constant(INT, term.times)), Op.MULTIPLY)

"""Code that rolls dice. Plain dice skip the general machinery for rerolls and explosions."""

from itertools import accumulate
from typing import TYPE_CHECKING

from rulec.codegen.plan.nodes import Scored
from rulec.codegen.python.source import Code, Function, bracketed, call, comment, docstring, indented, string, tuple_of
from rulec.codegen.python.unit import Scope
from rulec.model.expressions import Const, Pool
from rulec.model.pack import Table
from rulec.runtime import kept_ranks

if TYPE_CHECKING:
    from rulec.codegen.python.expressions import Emitter

_SMALL_POOL = "abcde"  # This holds a name for each die of the largest pool that is written out die by die.


def is_plain(pool: Pool) -> bool:
    return pool.plain and not pool.keep


def faces(emitter: "Emitter", pool: Pool) -> Code:
    """Return code for the faces kept: a list if the dice are plain, and otherwise a tuple."""
    count, sides, *many = map(emitter.code, pool.args)
    if is_plain(pool):
        return call("dice.faces", count, sides)
    keep = tuple_of(tuple_of([string(how), number]) for how, number in zip(pool.keep, many, strict=True))
    extras = {
        "keep": pool.keep and keep,
        "explode": pool.explode,
        "reroll": pool.reroll,
        "reroll_once": pool.reroll_once,
    }
    die = string(pool.special) if pool.special else sides
    return emitter.run(
        "_roll_pool", "dice", count, die, *(f"{name}={value}" for name, value in extras.items() if value)
    )


def total(emitter: "Emitter", pool: Pool) -> Code:
    numbers = [
        arg.value for arg in pool.args if isinstance(arg, Const) and isinstance(arg.value, int) and arg.value >= 0
    ]
    if pool.plain and len(numbers) == len(pool.args):
        count, sides, *many = numbers
        ranks = kept_ranks(count, list(zip(pool.keep, many, strict=True)))
        if ranks and 2 <= count <= len(_SMALL_POOL) and not emitter.metered:
            return call(_small_pool(emitter.unit.top, count, sides, ranks), "dice")
        return _kept_total(emitter, count, sides, ranks)
    if is_plain(pool):
        size, die = map(emitter.code, pool.args)
        return call("dice.face", die) if size.text == "1" else call("dice.total", size, die)
    return emitter.builtin("sum", faces(emitter, pool))


def _kept_total(scope: Scope, count: int, sides: int, ranks: range) -> Code:
    if len(ranks) == count:
        return call("dice.face", sides) if count == 1 else call("dice.total", count, sides)
    rolled = call("dice.faces", count, sides)
    if len(ranks) == 1 and ranks.start in (0, count - 1):
        return scope.builtin("max" if ranks.start else "min", rolled)
    window = f"{ranks.start or ''}:{'' if ranks.stop == count else ranks.stop}"
    return scope.builtin("sum", f"{scope.builtin('sorted', rolled)}[{window}]")


def _small_pool(top: Scope, count: int, sides: int, ranks: range) -> str:
    """Add a function for a few fixed dice. Where nothing watches the faces, it throws them without a loop."""
    drops = (f"dl{ranks.start}" if ranks.start else "") + (f"dh{count - ranks.stop}" if ranks.stop < count else "")

    def make(name: str) -> None:
        draws, body = ["random()"] * count, []
        if drops:
            # Swap the dropped dice to either end of the pool.
            names = _SMALL_POOL[:count]
            pairs = [(low, high) for low in range(ranks.start) for high in range(low + 1, count)]
            pairs += [(low, high) for high in reversed(range(ranks.stop, count)) for low in range(ranks.start, high)]
            draws, body = list(names[ranks.start : ranks.stop]), [f"{each} = random()" for each in names]
            for low, high in ((names[low], names[high]) for low, high in pairs):
                body += [f"if {low} > {high}:", *indented([f"{low}, {high} = {high}, {low}"])]
        # Two floats multiply quicker than a float and a whole number.
        added = " + ".join(top.builtin("floor", f"{each} * {sides}.0").text for each in draws)
        watched = [
            "random = dice._unwatched",
            "if random is None:",
            f"    return {_kept_total(top, count, sides, ranks)}",
        ]
        head = f"def {name}(dice: Dice) -> {top.outside('int')}:"
        lines = [*watched, *body, f"return {added} + {len(draws)}"]
        top.unit.shared.functions.append(Function([head], docstring(f"Roll {count}d{sides}{drops}."), lines))

    return top.unit.once(("pool", count, sides, ranks), f"roll_{count}d{sides}{drops}", make)


def scored(emitter: "Emitter", expr: Scored) -> Code:
    unit, top = emitter.unit, emitter.unit.top
    inner = type(emitter)(unit, (), [expr.score], metered=False)
    face = inner.locals[expr.face] = inner.local(expr.face.name)
    scores = f"{top.outside('tuple')}({inner.code(expr.score)} for {face} in {top.builtin('range', 1, expr.sides + 1)})"

    def make(name: str) -> None:
        unit.scores += [comment(f"What each face of a d{expr.sides} scores."), f"{name} = {scores}"]

    return call("dice.score", emitter.code(expr.args[0]), unit.once(scores, f"D{expr.sides}_SCORES", make))


def picked_index(scope: Scope, table: Table) -> Code:
    """Return code that rolls for the index of a named row."""
    unit = scope.unit
    assert table.choice

    def make(name: str) -> None:
        ceilings = list(map(str, accumulate(table.weights)))
        unit.tables[table.name].constants += bracketed(f"{name} = (", ceilings, ")", packed=True)

    ceilings = unit.once(("ceilings", table.name), f"{table.name.upper()}_CEILINGS", make)
    return call("dice.pick", unit.members(table.choice), ceilings)


def picked_row(scope: Scope, table: Table) -> Code | None:
    """Return code that rolls for a named row, unless its text has to be filled in as well."""
    if not table.choice or scope.unit.effects.is_live(table):
        return None
    return Code(f"{scope.unit.names.rows(table.name)}[{picked_index(scope, table)}]")

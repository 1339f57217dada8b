"""Code that rolls the dice in a formula. Plain dice skip the general machinery for rerolls and explosions."""

from typing import TYPE_CHECKING

from rulec.codegen.js.arithmetic import constant_number, exact
from rulec.codegen.js.source import Code, array, arrow, call, comment, string
from rulec.codegen.plan.nodes import Scored
from rulec.model.expressions import Expr, Pool
from rulec.runtime import kept_ranks

if TYPE_CHECKING:
    from rulec.codegen.js.expressions import Emitter


def faces(emitter: "Emitter", pool: Pool) -> Code:
    """Return code for the array of the faces kept."""
    count, sides, *many = map(emitter.code, pool.args)
    if pool.plain and not pool.keep:
        return call("dice.faces", count, sides)
    keep = array(array([string(how), number]) for how, number in zip(pool.keep, many, strict=True))
    extras = [keep.text, "true" if pool.explode else "false", array(pool.reroll).text, array(pool.reroll_once).text]
    while extras and extras[-1] in ("[]", "false"):
        extras.pop()
    return emitter.run("rollPool", "dice", count, string(pool.special) if pool.special else sides, *extras)


def total(emitter: "Emitter", fold: Expr, pool: Pool) -> Code:
    if pool.plain and not pool.keep:
        count, sides = map(emitter.code, pool.args)
        return call("dice.face", sides) if count.text == "1" else call("dice.total", count, sides)
    numbers = [number for number in map(constant_number, pool.args) if number is not None and number >= 0]
    if not (pool.plain and len(numbers) == len(pool.args)):
        return emitter.run("wholeSum", faces(emitter, pool))
    ranks = kept_ranks(numbers[0], list(zip(pool.keep, numbers[2:], strict=True)))
    rolled = call("dice.faces", *numbers[:2])
    return exact(emitter, fold, emitter.run("rankedTotal", rolled, ranks.start, ranks.start + len(ranks)))


def scored(emitter: "Emitter", expr: Scored) -> Code:
    unit = emitter.unit
    inner = type(emitter)(unit, (), [expr.score], metered=False)
    face = inner.locals[expr.face] = inner.local(expr.face.name)
    inner.ranges.note(expr.face, (1, expr.sides))
    scores = unit.top.run("faceScores", expr.sides, arrow(face, inner.code(expr.score))).text

    def make(name: str) -> None:
        unit.scores += [comment(f"What each face of a d{expr.sides} scores."), f"const {name} = {scores};"]

    return call("dice.score", emitter.code(expr.args[0]), unit.once(scores, f"D{expr.sides}_SCORES", make))

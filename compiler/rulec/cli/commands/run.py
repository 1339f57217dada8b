"""`rulec run`."""

import json
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from rulec.cli.signed_values import SignedValues

if TYPE_CHECKING:
    from rulec.diagnostics import Fault
    from rulec.execute.call import Outcome
    from rulec.odds.inquiry import Request

_LONGEST_LINE = 2000
_MOST_TIMES, _MOST_EXPLAINED, _MOST_DICE = 10_000, 100, 2_000_000
_DICE_HINT = "`--dice` lists every face drawn, in order, with commas between. `--explain` shows where each one goes."


class _Roll(NamedTuple):
    request: "Request"
    outcome: "Outcome"
    story: list[str]


def _read_faces(context: click.Context, parameter: click.Parameter, text: str | None) -> tuple[str, ...] | None:
    if text is None:
        return None
    listed = text.strip().removeprefix("[").removesuffix("]").strip().removesuffix(",")
    faces = tuple(face.strip() for face in listed.split(",")) if listed else ()
    if "" in faces:
        raise click.BadParameter("a face is missing between two commas.")
    return faces


@click.command(cls=SignedValues)
@click.argument("pack", metavar="PACK|FORMULA")
@click.argument("name", required=False)
@click.argument("inputs", nargs=-1, metavar="[[INPUT=]VALUE]...")
@click.option("--dice", "faces", metavar="FACES", callback=_read_faces, help="Faces rolled by hand, such as 3,M,6.")
@click.option("--seed", type=int, metavar="N", help="Roll the same dice every time.")
@click.option("--times", type=click.IntRange(1, _MOST_TIMES), metavar="N", help="Give N results.")
@click.option("--explain", is_flag=True, help="Show each die, each row chosen and each step.")
@click.option("--json", "as_json", is_flag=True, help="Give the result and the dice as JSON.")
def run(
    pack: str,
    name: str | None,
    inputs: Sequence[str],
    faces: tuple[str, ...] | None,
    seed: int | None,
    times: int | None,
    explain: bool,
    as_json: bool,
) -> None:
    """Resolve a rule, look a row up, with no key roll on a table, or roll bare formulas such as 4d6kh3.

    PACK is a path, a pack under `rules`, or a bundled pack. A value is written as in a pack: height=30ft, or
    path="[{thing: door, at: 2}]". Values that come first, in the order of the inputs, need no names.
    """
    if faces is not None and seed is not None:
        raise click.UsageError("Give either --dice or --seed: dice rolled by hand need no seed.")
    if explain and (times or 1) > _MOST_EXPLAINED:
        raise click.UsageError(f"--explain tells of up to {_MOST_EXPLAINED} results. Give a smaller --times.")

    from rulec.cli.output import print_json, print_text, printable
    from rulec.cli.subjects import read_subjects
    from rulec.execute.allowance import CALL_WORK, Allowance

    requests = read_subjects([pack, *([] if name is None else [name]), *inputs])
    first = requests[0]
    work = f"`{first.formula or first.rule.name}`" + (f", {times:,} times over," if times else "")
    with Allowance(work, CALL_WORK).spending(None if first.formula else first.rule.info.span):
        rolls = list(_rolls(requests * (times or 1), faces, seed, explain))
    fault = _fault(rolls, faces or ())
    if fault and (fault.diagnostics[0].code == "dice" or all(roll.outcome.refusal is not None for roll in rolls)):
        if rolls[-1].story and not as_json:
            # The explanation shows how the rules got there.
            print_text("".join(f"{printable(line)}\n" for line in rolls[-1].story))
        raise fault
    if as_json:
        answers = [_as_json(roll, explain, is_named=len(requests) > 1) for roll in rolls]
        print_json(json.dumps({"results": answers} if times or answers[1:] else answers[0], default=str))
    else:
        told = [_lines(roll, is_named=len(requests) > 1) for roll in rolls]
        rounds = ["\n".join(told[at : at + len(requests)]) for at in range(0, len(told), len(requests))]
        print_text(("\n\n" if any("\n" in each for each in rounds) else "\n").join(rounds))
    if fault:
        raise fault


def _rolls(
    requests: Sequence["Request"], faces: Sequence[str] | None, seed: int | None, explain: bool
) -> Iterator[_Roll]:
    """Resolve each request in turn. Each goes on with the dice where the one before it stopped."""
    from rulec.diagnostics import Fault
    from rulec.execute.call import attempt
    from rulec.execute.trace import trace
    from rulec.explain import tell
    from rulec.runtime import Dice

    random, used = Dice(seed), 0
    for done, request in enumerate(requests):
        if used > _MOST_DICE:
            message = f"{len(requests):,} results would pass the limit of {_MOST_DICE:,} dice in all"
            raise Fault("limit", message, None, f"Ask for {done:,} or fewer.")
        program, dice = request.program, random if faces is None else faces[used:]
        if explain:
            traced = trace(program, request.rule, request.given, dice)
            outcome, story = traced.outcome, tell(program, traced, request.given)
        else:
            outcome, story = attempt(program.loaded, request.rule, request.given, dice), []
        story = [request.formula, *story[1:]] if story and request.formula else story
        yield _Roll(request, outcome, [f"{line[:_LONGEST_LINE]}{'…' * (len(line) > _LONGEST_LINE)}" for line in story])
        if outcome.refusal is not None and outcome.dice_at_fault:
            return
        used += len(outcome.faces)


def _lines(roll: _Roll, is_named: bool) -> str:
    from rulec.cli.output import printable
    from rulec.explain import result_lines

    request, outcome, story = roll
    if outcome.refusal is None:
        result = "\n".join(result_lines(outcome.value, request.rule.result_type, request.program.pack))
    else:
        result = f"Refused: {outcome.refusal}"
    lines = [*map(printable, story), ""] if story else []
    return "\n".join([*lines, f"{request.title}: {result}" if is_named else result])


def _as_json(roll: _Roll, explain: bool, is_named: bool) -> dict[str, Any]:
    request, outcome, story = roll
    answer: dict[str, Any] = {"formula": request.formula} if is_named else {}
    answer |= {"result": outcome.value} if outcome.refusal is None else {"error": outcome.refusal}
    return answer | {"dice": outcome.faces} | ({"explanation": story} if explain else {})


def _fault(rolls: Sequence[_Roll], faces: Sequence[str]) -> "Fault | None":
    from rulec.diagnostics import Fault
    from rulec.examples.verdicts import dice_left_over

    last, used = rolls[-1].outcome, sum(len(roll.outcome.faces) for roll in rolls)
    if last.refusal is not None and last.dice_at_fault:
        earlier = used - len(last.faces)
        after = f"after {earlier:,} of the faces went to earlier results, " if earlier else ""
        return Fault("dice", after + last.refusal, None, _DICE_HINT)
    for request, outcome, _ in rolls:
        if outcome.refusal is not None:
            hint = f"`{request.formula or request.rule.name}` has no result for these inputs and dice."
            return Fault("refused", outcome.refusal, None, hint)
    return Fault("dice", dice_left_over(faces, used), None, _DICE_HINT) if used < len(faces) else None

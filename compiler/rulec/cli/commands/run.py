"""`rulec run`."""

import json
from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from rulec.execute.call import Outcome

_LONGEST_LINE = 2000


def _read_faces(context: click.Context, parameter: click.Parameter, text: str | None) -> tuple[str, ...] | None:
    if text is None:
        return None
    listed = text.strip().removeprefix("[").removesuffix("]").strip().removesuffix(",")
    faces = tuple(face.strip() for face in listed.split(",")) if listed else ()
    if "" in faces:
        raise click.BadParameter("a face is missing between two commas.")
    return faces


@click.command()
@click.argument("pack")
@click.argument("name")
@click.argument("inputs", nargs=-1, metavar="[INPUT=VALUE]...")
@click.option("--dice", "faces", metavar="FACES", callback=_read_faces, help="Faces rolled by hand, such as 3,M,6.")
@click.option("--seed", type=int, metavar="N", help="Roll the same dice every time.")
@click.option("--explain", is_flag=True, help="Show each die, each row chosen and each step.")
@click.option("--json", "as_json", is_flag=True, help="Give the result and the dice as JSON.")
def run(
    pack: str,
    name: str,
    inputs: Sequence[str],
    faces: tuple[str, ...] | None,
    seed: int | None,
    explain: bool,
    as_json: bool,
) -> None:
    """Resolve a rule, look a row up, or with no key roll on a table.

    PACK is a path, a pack under `rules`, or a bundled pack. A value is written as in a pack: height=30ft, or
    path="[{thing: door, at: 2}]".
    """
    if faces is not None and seed is not None:
        raise click.UsageError("Give either --dice or --seed: dice rolled by hand need no seed.")

    from rulec.api import load
    from rulec.cli.arguments import read_request
    from rulec.cli.output import print_json, print_text, printable
    from rulec.execute.allowance import CALL_WORK, Allowance
    from rulec.execute.call import attempt
    from rulec.execute.trace import trace
    from rulec.explain import result_lines, tell
    from rulec.pipeline import start_module

    program = load(pack).program
    request = read_request(program, name, inputs)
    rule, dice = request.rule, seed if faces is None else faces
    start_module(program)
    with Allowance(f"`{name}`", CALL_WORK).spending(rule.info.span):
        if explain:
            traced = trace(program, rule, request.given, dice)
            outcome, story = traced.outcome, tell(program, traced)
        else:
            outcome, story = attempt(program.loaded, rule, request.given, dice), []
    story = [line if len(line) <= _LONGEST_LINE else f"{line[:_LONGEST_LINE]}…" for line in story]
    if story and not as_json:
        # Also before a refusal, since it shows how the rules got there.
        print_text("".join(f"{printable(line)}\n" for line in story))
    _check(outcome, name, faces or ())
    if as_json:
        answer = {"result": outcome.value, "dice": outcome.faces, **({"explanation": story} if explain else {})}
        print_json(json.dumps(answer, default=str))
    else:
        print_text("\n".join(result_lines(outcome.value, rule.result_type, program.pack)))


def _check(outcome: "Outcome", name: str, faces: Sequence[str]) -> None:
    from rulec.diagnostics import Fault
    from rulec.examples.verdicts import dice_left_over

    hint = "`--dice` lists every face drawn, in order, with commas between. `--explain` shows where each one goes."
    if outcome.refusal is not None and outcome.dice_at_fault:
        raise Fault("dice", outcome.refusal, None, hint)
    if outcome.refusal is not None:
        raise Fault("refused", outcome.refusal, None, f"`{name}` has no result for these inputs and dice.")
    if len(outcome.faces) < len(faces):
        raise Fault("dice", dice_left_over(faces, len(outcome.faces)), None, hint)

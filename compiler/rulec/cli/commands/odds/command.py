"""The command's options, and which kind of answer they ask for."""

import json
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any

import click

from rulec.api import load
from rulec.cli.arguments import read_request
from rulec.cli.commands.odds import bars, grids, json_output
from rulec.cli.commands.odds.inquiry import MOST_SAMPLES, Inquiry
from rulec.cli.output import print_json
from rulec.execute.allowance import ODDS_WORK, Allowance
from rulec.odds.caller import MOST_DEPTH
from rulec.odds.questions import DEPTH, MOST_SAMPLING_WORK


@click.command()
@click.argument("pack")
@click.argument("name")
@click.argument("inputs", nargs=-1, metavar="[INPUT=VALUE]...")
@click.option("--of", metavar="FORMULA", help='Ask about a formula over the result, such as "damage > 0".')
@click.option(
    "--depth", type=click.IntRange(0, MOST_DEPTH), default=DEPTH, metavar="N", help="Follow a die for N explosions (9)."
)
@click.option("--sample", type=click.IntRange(100, MOST_SAMPLES), metavar="N", help="Estimate, by rolling N times.")
@click.option("--seed", type=int, metavar="N", help="With --sample, roll the same dice every time.")
@click.option("--json", "as_json", is_flag=True, help="Give every outcome and its chance as JSON.")
def odds(
    pack: str,
    name: str,
    inputs: Sequence[str],
    of: str | None,
    depth: int,
    sample: int | None,
    seed: int | None,
    as_json: bool,
) -> None:
    """Show the exact odds of a rule or table.

    PACK is a path, a pack under `rules`, or a bundled pack. A value is written as in a pack: height=30ft. Give one or
    two inputs as ranges, such as rank=1..12 or height="10..60 ft by 10", for a table of chances or means.
    """
    if seed is not None and sample is None:
        raise click.UsageError("--seed goes with --sample: exact odds roll no dice.")
    program = load(pack).program
    request = read_request(program, name, inputs, allow_ranges=True)
    with Allowance("working out these odds", 2 * MOST_SAMPLING_WORK if sample else ODDS_WORK).spending(None):
        inquiry = Inquiry(program, request, of, depth, sample, seed)
        if as_json:
            _print_json(inquiry)
        elif request.ranges:
            grids.show(inquiry)
        else:
            bars.show(inquiry)


def _print_json(inquiry: Inquiry) -> None:
    answer: dict[str, Any] = json_output.table(inquiry) if inquiry.request.ranges else json_output.single(inquiry)
    print_json(json.dumps(answer, default=_as_text))


def _as_text(value: object) -> str:
    if not isinstance(value, Fraction):
        return str(value)
    # The chances of thousands of dice have more digits than Python will write for an int. A Decimal has no such limit.
    return f"{Decimal(value.numerator)}/{Decimal(value.denominator)}".removesuffix("/1")

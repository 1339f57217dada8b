"""The command's options, and which kind of answer they ask for."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from time import monotonic

import click
from rich.console import Console
from rich.progress import BarColumn, TimeElapsedColumn
from rich.progress import Progress as ProgressBar

from rulec.cli.commands.odds import bars, grids, json_output, wanted
from rulec.cli.output import print_json, say
from rulec.cli.signed_values import SignedValues
from rulec.cli.subjects import read_subjects
from rulec.execute.allowance import ODDS_WORK, Allowance
from rulec.odds.caller import MOST_DEPTH
from rulec.odds.comparison import Comparison
from rulec.odds.grids import grids_of
from rulec.odds.inquiry import FEWEST_SAMPLES, MOST_SAMPLES, Method
from rulec.odds.nearest import search
from rulec.odds.questions import DEPTH, MOST_SAMPLING_WORK, Progress

_QUIET_SECONDS = 0.5


def _read_plot(context: click.Context, parameter: click.Parameter, path: Path | None) -> Path | None:
    if path and path.suffix.lower() not in (".svg", ".png", ".pdf"):
        raise click.BadParameter("the file's name must end in .svg, .png or .pdf.")
    return path


@click.command(cls=SignedValues)
@click.argument("pack", metavar="PACK|FORMULA")
@click.argument("name", required=False)
@click.argument("inputs", nargs=-1, metavar="[[INPUT=]VALUE]...")
@click.option("--of", metavar="FORMULA", help='Ask about a formula over the result, such as "damage > 0".')
@click.option("--against", metavar="PACK", multiple=True, help="Ask another pack too, and show both side by side.")
@click.option("--want", metavar="FIGURE", help="Find the values that come nearest to a chance, such as 65%, or a mean.")
@click.option(
    "--plot",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    callback=_read_plot,
    help="Also draw the answer, as .svg, .png or .pdf.",
)
@click.option("--force", is_flag=True, help="Let --plot replace a file.")
@click.option(
    "--depth", type=click.IntRange(0, MOST_DEPTH), default=DEPTH, metavar="N", help="Follow a die for N explosions (9)."
)
@click.option("--exact", is_flag=True, help="Work for longer, and refuse rather than estimate.")
@click.option(
    "--sample", type=click.IntRange(FEWEST_SAMPLES, MOST_SAMPLES), metavar="N", help="Estimate, by rolling N times."
)
@click.option("--seed", type=int, metavar="N", help="Choose the dice that an estimate rolls.")
@click.option("--json", "as_json", is_flag=True, help="Give every outcome and its chance as JSON.")
def odds(
    pack: str,
    name: str | None,
    inputs: Sequence[str],
    of: str | None,
    against: Sequence[str],
    want: str | None,
    plot: Path | None,
    force: bool,
    depth: int,
    exact: bool,
    sample: int | None,
    seed: int | None,
    as_json: bool,
) -> None:
    """Show the exact odds of a rule or table, or of bare formulas such as d8 2d4 "d6 + 1".

    PACK is a path, a pack under `rules`, or a bundled pack. A value is written as in a pack: height=30ft. Give an
    input twice to see both side by side. Give one or two inputs as ranges, such as rank=1..12 or
    height="10..60 ft by 10", for a table of chances or means.
    """
    if exact and sample:
        raise click.UsageError("Give either --exact or --sample: rolling gives only an estimate.")
    if seed is not None and sample is None and (exact or as_json):
        raise click.UsageError("--seed goes with --sample: exact odds roll no dice.")
    if force and not plot:
        raise click.UsageError("--force goes with --plot: nothing else writes a file.")
    requests = read_subjects([pack, *([] if name is None else [name]), *inputs], against, comparing=True)
    method = Method(depth, sample, seed, may_estimate=not (exact or as_json))
    has_ranges = any(request.ranges for request in requests)
    work = 2 * MOST_SAMPLING_WORK if sample else ODDS_WORK * len(requests)
    with Allowance("working out these odds", work).spending(None):
        # All the work is done before anything is printed, so that the progress bar is gone by then.
        with _progress_bar("Rolling" if sample else "Working out the odds") as progress:
            comparison = Comparison(requests, of, method, progress)
            searches = [] if want is None else [search(inquiry, want) for inquiry in comparison.sides]
            document = json_output.document(comparison, searches) if as_json else None
            if plot or not (as_json or searches):
                _ = grids_of(comparison) if has_ranges else comparison.parts
        if plot:
            from rulec.cli.commands.odds.plots import plot_of
            from rulec.project.plots.draw import save_plot

            save_plot(plot_of(comparison, searches), plot, force=force)
        if document:
            print_json(document)
        elif searches:
            wanted.show(comparison, searches)
        else:
            (grids if has_ranges else bars).show(comparison)
    if plot:
        say(f"Wrote {plot.as_posix()}")


@contextmanager
def _progress_bar(label: str) -> Iterator[Progress]:
    """Show a bar on a terminal, once the work has taken a while."""
    console = Console(stderr=True)
    bar = ProgressBar(
        label, BarColumn(20), TimeElapsedColumn(), console=console, transient=True, disable=not console.is_terminal
    )
    task, started = bar.add_task("", total=1), monotonic()

    def advance(share: float) -> None:
        if monotonic() - started > _QUIET_SECONDS:
            bar.update(task, completed=share)
            bar.start()

    try:
        yield advance
    finally:
        if bar.live.is_started:
            bar.stop()

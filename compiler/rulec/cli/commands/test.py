"""`rulec test`."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import click

from rulec.cli.junit import PackVerdicts, write_junit
from rulec.cli.options import paths_argument
from rulec.cli.output import print_text, printable, reporting
from rulec.pipeline import compile_packs, try_examples
from rulec.project.sources.discovery import find_packs


@click.command()
@paths_argument
@click.option("--junit", type=click.Path(path_type=Path, dir_okay=False), help="Also write a JUnit XML report here.")
def test(paths: Sequence[Path], junit: Path | None) -> None:
    """Run the examples against the generated code.

    PATH is a pack or a folder of packs, and defaults to `rules`.
    """
    if junit and junit.suffix.lower() in (".yaml", ".yml"):
        raise click.UsageError("--junit names the report to write, such as report.xml, and not a pack.")
    packs: list[PackVerdicts] = []
    with reporting() as report:
        for program in compile_packs(find_packs(paths, report).values(), report):
            verdicts = try_examples(program, report)
            packs.append((program.pack.name, verdicts))
            counts = Counter(verdict.status for verdict in verdicts)
            tally = ", ".join(f"{count:,} {status}" for status, count in sorted(counts.items()))
            print_text(printable(f"{program.pack.name}: {tally or 'no examples ran'}"))
        if junit:
            write_junit(junit, packs, report.in_order())

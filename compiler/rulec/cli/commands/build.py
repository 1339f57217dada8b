"""`rulec build`."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path

import click

from rulec.cli.options import format_option, paths_argument, strict_option
from rulec.cli.output import reporting, say
from rulec.cli.progress import showing_progress
from rulec.diagnostics import did_you_mean, plural, quoted
from rulec.pipeline import FORMATS
from rulec.project.build import Built, Settings, build_packs


def _read_formats(context: click.Context, parameter: click.Parameter, texts: Sequence[str]) -> Collection[str]:
    names = " ".join(texts).replace(",", " ").lower().split()
    for name in names or texts:
        if name not in FORMATS:
            raise click.BadParameter(f"{quoted(name)} is not a format. {did_you_mean(name, FORMATS)}")
    return set(names or FORMATS)


def _check_paper(context: click.Context, parameter: click.Parameter, text: str | None) -> str | None:
    if text is not None:
        from rulec.syntax.paper import read_paper

        try:
            read_paper(text)
        except ValueError as error:
            raise click.BadParameter(str(error)) from None
    return text


@click.command()
@paths_argument
@click.option(
    "--out",
    type=click.Path(path_type=Path, readable=False),
    metavar="FOLDER",
    default="generated",
    show_default=True,
    help="Where the outputs go.",
)
@click.option("--check", is_flag=True, help="Write nothing; fail if an output is missing, changed or stale.")
@click.option("--only", multiple=True, metavar="FORMATS", callback=_read_formats, help=f"Some of {','.join(FORMATS)}.")
@click.option("--paper", metavar="SIZE", callback=_check_paper, help="The sheets' paper, such as a4 or letter.")
@click.option("--force", is_flag=True, help="Replace files that were edited by hand, or that rulec did not write.")
@click.option("--watch", is_flag=True, help="Keep going, and rebuild each pack that a save affects.")
@strict_option
@format_option
def build(
    paths: Sequence[Path],
    out: Path,
    check: bool,
    only: Collection[str],
    paper: str | None,
    force: bool,
    watch: bool,
    strict: bool,
    style: str,
) -> None:
    """Check the rules, run their examples, then write the Python and JavaScript modules and the sheets.

    PATH is a pack or a folder of packs, and defaults to `rules`. If anything is at fault, nothing is written.
    """
    settings = Settings(out, only, paper, check, force, strict)
    if watch:
        if check:
            raise click.UsageError("--watch writes outputs, so it does not go with --check.")
        _keep_building(paths, settings, style)
        return
    with reporting(style, strict=strict) as report, showing_progress(style):
        built = build_packs(paths, settings, report)
    if style == "text":
        _summarise(built)


def _keep_building(paths: Sequence[Path], settings: Settings, style: str) -> None:
    from rulec.project.watch import Watcher

    watcher = Watcher(paths, settings)
    with reporting(style):
        watcher.check_paths()
    with suppress(KeyboardInterrupt):
        for jobs in watcher.saves():
            for job in jobs:
                with suppress(click.exceptions.Exit):
                    with reporting(style, strict=settings.strict) as report, showing_progress(style):
                        built = job(report)
                    if built and style == "text":
                        _summarise(built)
            say("Watching for changes. Ctrl-C stops.")


def _summarise(built: Built) -> None:
    for verb, files in (("Wrote", built.written), ("Removed", built.removed)):
        for file in files:
            say(f"{verb} {file.as_posix()}")
    counts = [f"{plural(built.examples_passed, 'example')} passed"] if built.examples_passed else []
    counts += [f"{plural(len(built.written), 'file')} written"] if built.written else []
    counts += [f"{plural(len(built.unchanged), 'file')} up to date"] if built.unchanged else []
    say(f"{'; '.join(counts) or 'Nothing to write'}.")

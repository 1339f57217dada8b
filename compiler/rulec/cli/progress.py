"""Says on standard error what a slow command is doing. A quick one shows nothing."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from shutil import get_terminal_size
from threading import Event, Thread
from time import monotonic

import click

from rulec.cli.ci_commands import defused
from rulec.cli.output import printable, say
from rulec.diagnostics.progress import listening

QUIET_SECONDS = 1.0
_SECONDS_BETWEEN_DRAWS = 0.1
_SECONDS_BETWEEN_LOG_LINES = 3.0
_ERASE_LINE = "\r\x1b[K"


@contextmanager
def showing_progress(style: str) -> Iterator[None]:
    """A terminal gets one live line, which is erased at the end. A log gets a plain line now and then."""
    if style == "json":
        yield
        return
    stages, done = ["Finding the packs"], Event()
    thread = Thread(target=_show, args=(stages, done), daemon=True)
    thread.start()
    try:
        with listening(stages.append):
            yield
    finally:
        done.set()
        thread.join()


def _show(stages: list[str], done: Event) -> None:
    start = monotonic()
    if not done.wait(QUIET_SECONDS):
        with suppress(OSError):  # A closed pipe is for the command itself to meet.
            (_draw if sys.stderr.isatty() else _log)(stages, done, start)


def _draw(stages: list[str], done: Event, start: float) -> None:
    while not done.is_set():
        line = defused(printable(f"{monotonic() - start:3.0f} s  {stages[-1]}"))
        click.echo(_ERASE_LINE + line[: get_terminal_size().columns - 1], err=True, nl=False)
        done.wait(_SECONDS_BETWEEN_DRAWS)
    click.echo(_ERASE_LINE, err=True, nl=False)


def _log(stages: list[str], done: Event, start: float) -> None:
    while not done.is_set():
        say(f"{stages[-1]} ({monotonic() - start:.0f} s)")
        done.wait(_SECONDS_BETWEEN_LOG_LINES)

"""The `rulec` command: arguments in, text out."""

import atexit
import errno
import gc
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import click

# Each command's module and function, and its line in `rulec --help`. Only the command that runs is imported.
_COMMANDS = {
    "build": ("build", "build", "Write the modules and the sheets."),
    "check": ("check", "check", "Report every fault in the rules."),
    "diff": ("diff", "diff", "Show what a house rule changes, and what that does in play."),
    "export": ("export", "export", "Write a pack's tables for another tool."),
    "import": ("import_", "import_", "Turn tables from other tools into a pack."),
    "init": ("init", "init", "Start a project: a new game, or house rules for one."),
    "list": ("list_", "list_", "Show the packs, a pack's contents, or one table or rule."),
    "odds": ("odds", "odds", "Show the exact odds of a rule, a table or some dice."),
    "run": ("run", "run", "Resolve a rule, look a row up, or roll a table or dice."),
    "studio": ("studio", "studio", "Design a game in the browser."),
    "test": ("test", "test", "Run the examples against the generated code."),
}
_OBJECTS_BETWEEN_COLLECTIONS = 1_000_000


@contextmanager
def _collecting_rarely() -> Iterator[None]:
    """Look for garbage rarely, and not at exit, since nearly all that a command makes lives until it ends.

    With Python's usual settings, checking a table of 30,000 rows takes half as long again. Only the command line does
    this, because it has the process to itself.
    """
    before = gc.get_threshold()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    try:
        yield
    finally:
        gc.freeze()  # With the next line, this counts all that was made as old, which spares it a last search.
        gc.unfreeze()
        gc.set_threshold(*before)


class _Commands(click.Group):
    def main(self, *args: Any, **options: Any) -> Any:
        from rulec.cli.output import prepare_streams

        prepare_streams()
        with _collecting_rarely():
            return super().main(*args, **options)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, rest = super().resolve_command(ctx, args)
        if name in _COMMANDS:
            module, function, _ = _COMMANDS[name]
            command = getattr(import_module(f"rulec.cli.commands.{module}"), function)
            if ctx.resilient_parsing:
                command = import_module("rulec.cli.completion").completing(command)
        return name, command, rest

    def invoke(self, ctx: click.Context) -> Any:
        from rulec.cli.output import print_diagnostics, print_usage_error
        from rulec.diagnostics import CompileError
        from rulec.execute.depth import recursion_limit

        try:
            with recursion_limit():
                return super().invoke(ctx)
        except CompileError as error:
            print_diagnostics(error.diagnostics)
            ctx.exit(1)
        except click.ClickException as error:
            print_usage_error(error)
            ctx.exit(error.exit_code)
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise
            raise click.ClickException(f"cannot write the result: {error.strerror}") from None


@click.group(
    "rulec",
    cls=_Commands,
    commands=[click.Command(name, short_help=summary) for name, (_, _, summary) in _COMMANDS.items()],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="rulec", prog_name="rulec")
def main() -> None:
    """Compile tabletop game rules, written in YAML, into Python and JavaScript resolvers and printable sheets."""

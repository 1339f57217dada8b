"""Arguments and options that several commands take."""

from pathlib import Path

import click

from rulec.project.sources.discovery import RULES

paths_argument = click.argument(
    "paths",
    nargs=-1,
    metavar="[PATH]...",
    type=click.Path(path_type=Path, readable=False),
    callback=lambda context, parameter, paths: paths or (RULES,),
)
strict_option = click.option("--strict", is_flag=True, help="Fail on warnings too.")
format_option = click.option(
    "--format",
    "style",
    type=click.Choice(["text", "json", "github"], case_sensitive=False),
    default="text",
    help="Give messages as text, or on standard output as JSON or as GitHub Actions annotations.",
)

"""Shell completion of the names of packs, rules, tables and inputs."""

from collections.abc import Callable, Mapping
from copy import copy
from typing import Any

import click
from click.shell_completion import CompletionItem

from rulec.cli.arguments import inputs_in_order
from rulec.cli.output import printable
from rulec.diagnostics import Report
from rulec.execute.program import Program
from rulec.pipeline import compile_pack
from rulec.project.sources.discovery import find_pack, known_packs

# From the arguments typed so far, each word that may come next, with its description.
Words = Callable[[Mapping[str, Any]], Mapping[str, str]]


def completing(command: click.Command) -> click.Command:
    """A copy of the command that completes each of its parameters that is named in `_WORDS`."""
    command = copy(command)
    command.params = [copy(parameter) for parameter in command.params]
    for parameter in command.params:
        if words := _WORDS.get(parameter.name or ""):
            parameter.type = _Names(words)
    return command


class _Names(click.types.StringParamType):
    def __init__(self, words: Words) -> None:
        self._words = words

    def shell_complete(self, ctx: click.Context, param: click.Parameter, incomplete: str) -> list[CompletionItem]:
        words: Mapping[str, str] = {}
        # A message would land in the middle of the line being typed.
        with Report().recovering():
            words = self._words(ctx.params)
        items = [
            CompletionItem(word, help=printable(about) or None)
            for word, about in words.items()
            if word.startswith(incomplete) and word.isprintable()
        ]
        return [CompletionItem(incomplete, type="file")] if self._words is _packs and not items else items


def _program(typed: Mapping[str, Any]) -> Program | None:
    return compile_pack(find_pack(typed["pack"]), Report()) if typed.get("pack") else None


def _packs(typed: Mapping[str, Any]) -> Mapping[str, str]:
    return dict.fromkeys(known_packs(), "")


def _entries(typed: Mapping[str, Any]) -> Mapping[str, str]:
    program = _program(typed)
    return {name: entry.info.title for name, entry in program.pack.entries.items()} if program else {}


def _inputs(typed: Mapping[str, Any]) -> Mapping[str, str]:
    program = _program(typed)
    if not (entry := program and program.pack.entries.get(typed["name"])):
        return {}
    fields = inputs_in_order(entry)
    given = {word.partition("=")[0] for word in typed.get("inputs") or ()}
    return {f"{field.name}=": field.about for field in fields if field.name not in given}


_WORDS: dict[str, Words] = {
    "pack": _packs,
    "other": _packs,
    "against": _packs,
    "extends": _packs,
    "name": _entries,
    "inputs": _inputs,
}

"""Programs for the packs that a checked pack leads to: its players' view, and the game beneath it."""

from rulec.codegen.python.names import name_pack
from rulec.diagnostics import Report
from rulec.execute.program import Program
from rulec.model.pack import Pack
from rulec.model.players import players_view


def program_for(pack: Pack, origin: Program) -> Program:
    """Return a program for the pack. If that is the pack of `origin`, its generated code is used again."""
    return origin if pack is origin.pack else Program(pack, name_pack(pack, Report()))


def for_players(program: Program) -> Program:
    return program_for(players_view(program.pack), program)

"""The public functions and classes of `import rulec`."""

import os
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

from rulec.diagnostics import CompileError, Diagnostic, Report
from rulec.execute.depth import recursion_limit, start_module
from rulec.execute.program import Program
from rulec.odds.caller import odds_of
from rulec.odds.questions import DEPTH, Odds
from rulec.pipeline import FORMATS, compile_pack
from rulec.project.build import Built, Settings, build_packs
from rulec.project.sources.discovery import find_pack

__all__ = ["Built", "CompileError", "LoadedPack", "Odds", "build", "load"]


@dataclass(frozen=True)
class LoadedPack:
    program: Program
    warnings: tuple[Diagnostic, ...]

    @property
    def module(self) -> ModuleType:
        """Return the generated module, loaded in memory."""
        return self.program.module

    def odds(
        self, name: str, inputs: Mapping[str, object] | None = None, of: str | None = None, depth: int = DEPTH
    ) -> Odds:
        """Return the exact odds of a rule or table, or of the formula `of` over its result, or raise CompileError."""
        with recursion_limit():
            return odds_of(self.program, name, inputs or {}, of, depth)


def load(path: str | os.PathLike[str]) -> LoadedPack:
    """Check a pack, given by its path or as the name of one under `rules` or bundled. Raises CompileError."""
    report = Report()
    program = compile_pack(find_pack(path), report)
    if program is None:
        raise CompileError(report.in_order())
    start_module(program)
    _ = program.module  # Odds give their records in this module's classes, so they need it too.
    return LoadedPack(program, tuple(report.in_order()))


def build(
    path: str | os.PathLike[str] = "rules",
    out: str | os.PathLike[str] = "generated",
    *,
    only: Collection[str] = tuple(FORMATS),
    paper: str | None = None,
    check: bool = False,
    force: bool = False,
    strict: bool = False,
) -> Built:
    """Do as `rulec build` does with a pack or a folder of packs. Raises CompileError."""
    formats = {only} if isinstance(only, str) else set(only)
    if not formats or not formats <= FORMATS.keys():
        raise ValueError(f"`only` takes one or more of {', '.join(FORMATS)}")
    if paper is not None:
        from rulec.syntax.paper import read_paper

        read_paper(paper)
    return build_packs([Path(path)], Settings(Path(out), formats, paper, check, force, strict), Report())

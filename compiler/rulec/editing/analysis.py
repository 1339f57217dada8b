"""What an editor needs to know after every edit."""

from rulec.diagnostics import CompileError
from rulec.editing.outline import Item, outline_of
from rulec.editing.problems import Problem, problem_from
from rulec.editing.snapshot import Snapshot
from rulec.immutable import immutable


@immutable
class Analysis:
    """`own_files` and `base_files` are paths. They and the outline are empty if the pack's files cannot be read."""

    problems: tuple[Problem, ...] = ()
    outline: tuple[Item, ...] = ()
    own_files: tuple[str, ...] = ()
    base_files: tuple[str, ...] = ()
    title: str = ""

    @property
    def is_sound(self) -> bool:
        return not any(problem.severity == "error" for problem in self.problems)


def analyse(snapshot: Snapshot) -> Analysis:
    try:
        own, *bases = snapshot.packs
    except CompileError as error:
        return Analysis(tuple(map(problem_from, error.diagnostics)))
    return Analysis(
        tuple(map(problem_from, snapshot.compiled.diagnostics)),
        tuple(outline_of(snapshot)),
        tuple(file.path for file in own.files),
        tuple(file.path for base in bases for file in base.files),
        snapshot.compiled.program.pack.info.title,
    )

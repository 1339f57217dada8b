"""A message is a value. Passes collect them in a `Report` and carry on."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Literal

from rulec.diagnostics.spans import Span

_MOST_MARKS = 4


@dataclass(frozen=True)
class Mark:
    """A further place that a message points at."""

    span: Span
    label: str


@dataclass(frozen=True)
class Diagnostic:
    severity: Literal["error", "warning"]
    code: str
    message: str
    span: Span | None = None
    hint: str = ""
    label: str = ""
    marks: tuple[Mark, ...] = ()

    def __str__(self) -> str:
        place = f"{self.span}: " if self.span else ""
        hint = f"\nhint: {self.hint}" if self.hint else ""
        return f"{place}{self.severity}[{self.code}]: {self.message}{hint}"


class CompileError(Exception):
    """The rules or the input are at fault. `diagnostics` says where and why."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = list(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


class Fault(CompileError):
    """One error, which ends the piece of work that met it."""

    def __init__(
        self, code: str, message: str, span: Span | None, hint: str, label: str = "", marks: Iterable[Mark] = ()
    ) -> None:
        super().__init__([Diagnostic("error", code, message, span, hint, label, tuple(marks))])


class AlreadyReported(Exception):
    """Ends work that depends on something faulty, so that one mistake gives one message."""


def fails_strictly(diagnostics: Iterable[Diagnostic]) -> bool:
    """The notices about `markup` and long rules find no fault in a pack, so `--strict` lets them pass."""
    return any(each.code not in ("markup", "long-rule") for each in diagnostics)


class Report:
    """Collects messages. `skipped` counts the pieces of work that were given up because of an earlier error."""

    def __init__(self) -> None:
        self.diagnostics: list[Diagnostic] = []
        self.errors = self.skipped = 0

    def add(self, diagnostics: Iterable[Diagnostic]) -> None:
        for diagnostic in diagnostics:
            self.diagnostics.append(diagnostic)
            self.errors += diagnostic.severity == "error"

    def error(
        self, code: str, message: str, span: Span | None, hint: str, label: str = "", marks: Iterable[Mark] = ()
    ) -> None:
        self.add([Diagnostic("error", code, message, span, hint, label, tuple(marks))])

    def warn(
        self, code: str, message: str, span: Span | None, hint: str, label: str = "", marks: Iterable[Mark] = ()
    ) -> None:
        self.add([Diagnostic("warning", code, message, span, hint, label, tuple(marks))])

    @contextmanager
    def recovering(self) -> Iterator[None]:
        """Record what goes wrong in the block, and go on after it."""
        try:
            yield
        except CompileError as error:
            self.add(error.diagnostics)
        except AlreadyReported:
            self.skipped += 1

    def in_order(self) -> list[Diagnostic]:
        """Each message once, by file and place. One wrong name is one message, however often it is used."""
        unique = {(_place(each), each.code, each.message): each for each in self.diagnostics}
        alike: dict[object, list[Diagnostic]] = {}
        for number, each in enumerate(sorted(unique.values(), key=_place)):
            repeats = each.code == "unknown-name" and each.span
            alike.setdefault((_place(each)[0], each.message, each.hint) if repeats else number, []).append(each)
        return [as_one(group, "and here") for group in alike.values()]

    def raise_errors(self) -> None:
        if self.errors:
            raise CompileError(self.in_order())


def as_one(group: Sequence[Diagnostic], label: str) -> Diagnostic:
    """The first of several messages with one cause, pointing at the next few as well."""
    first, others = group[0], [each.span for each in group[1:] if each.span]
    marks = [Mark(span, label) for span in others[:_MOST_MARKS]]
    if len(others) > _MOST_MARKS:
        marks[-1] = Mark(marks[-1].span, f"{label}, and in {len(others) - _MOST_MARKS:,} more")
    return replace(first, marks=(*first.marks, *marks)) if marks else first


def _place(diagnostic: Diagnostic) -> tuple[str, int]:
    return (diagnostic.span.source.path, diagnostic.span.start) if diagnostic.span else ("", 0)

"""A whole build: find the packs, check them, run their examples, make the outputs, then write or compare."""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from rulec.check.definitions import PackFiles
from rulec.diagnostics import CompileError, Report
from rulec.diagnostics.messages import fails_strictly
from rulec.diagnostics.progress import announce
from rulec.execute.program import Program
from rulec.immutable import immutable
from rulec.pipeline import FORMATS, compile_packs, make_outputs, try_examples
from rulec.project.outputs.drift import Target, compare, is_current, report_drift
from rulec.project.outputs.manifest import Entry, digest_on_disk, read_manifest
from rulec.project.outputs.update import write_outputs
from rulec.project.sources.discovery import find_packs

if TYPE_CHECKING:
    from rulec.project.pdf.pool import TypesettingPool
    from rulec.sheets.render import PdfSource

_T = TypeVar("_T")


@immutable
class Settings:
    out: Path
    formats: Collection[str] = tuple(FORMATS)
    paper: str | None = None
    check: bool = False
    force: bool = False
    strict: bool = False


@dataclass(frozen=True)
class Built:
    written: tuple[Path, ...]
    unchanged: tuple[Path, ...]
    removed: tuple[Path, ...]
    examples_passed: int


@immutable
class Checked:
    """Packs that have passed every check and example. `places` says where each is, by name."""

    programs: Sequence[Program]
    places: Mapping[str, Path]
    examples_passed: int


def build_packs(paths: Sequence[Path], settings: Settings, report: Report) -> Built:
    """Build the packs at these paths. If anything is at fault, raise CompileError with all that `report` holds."""
    return deliver(check_packs(find_packs(paths, report), settings, report), paths, settings, report)


def check_packs(packs: Mapping[Path, PackFiles], settings: Settings, report: Report) -> Checked:
    programs = compile_packs(packs.values(), report)
    verdicts = [verdict for program in programs for verdict in try_examples(program, report)]
    _stop_if_faulty(report, settings)
    return Checked(programs, {files.name: place for place, files in packs.items()}, len(verdicts))


def deliver(checked: Checked, paths: Sequence[Path], settings: Settings, report: Report) -> Built:
    """Make the outputs, and write or compare them. Those of packs that are gone from `paths` are stale."""
    out, programs = settings.out, checked.programs
    manifest = read_manifest(out, force=settings.force)
    with closing(_Pdfs(settings, manifest)) as pdfs:
        outputs = make_outputs(programs, settings.formats, settings.paper, pdfs, report, _isolated)
    _stop_if_faulty(report, settings)

    announce("Comparing the outputs" if settings.check else "Writing the outputs")
    target = Target(out, settings.formats, checked.places, paths)
    if settings.check:
        differences = compare(outputs, manifest, target)
        report_drift(differences, out, report)
        report.raise_errors()
    else:
        differences = write_outputs(outputs, target, force=settings.force)
    touched = {each.path for each in differences}
    return Built(
        written=tuple(out / path for path in outputs if path in touched),
        unchanged=tuple(out / path for path in outputs if path not in touched),
        removed=tuple(out / each.path for each in differences if each.kind == "stale"),
        examples_passed=checked.examples_passed,
    )


def _isolated(work: Callable[[], _T]) -> _T | None:
    from rulec.project.isolation import isolated

    return isolated(work)


def _stop_if_faulty(report: Report, settings: Settings) -> None:
    if report.errors or (settings.strict and fails_strictly(report.diagnostics)):
        raise CompileError(report.in_order())


class _Pdfs:
    """Keeps each PDF that is up to date, and has the others typeset. Nothing of Typst is loaded until one is needed."""

    def __init__(self, settings: Settings, manifest: Mapping[str, Entry]) -> None:
        self._settings, self._manifest = settings, manifest
        self._pool: TypesettingPool | None = None
        self._made_from: dict[str, str] = {}
        self._kept: dict[str, bytes] = {}

    def start(self, sources: Mapping[str, "PdfSource"]) -> None:
        from rulec.project.pdf.pool import TypesettingPool
        from rulec.project.pdf.typeset import fingerprint

        out = self._settings.out
        for path, source in sources.items():
            self._made_from[path] = fingerprint(source)
            if is_current(self._manifest.get(path), digest_on_disk(out, path), self._made_from[path]):
                self._kept[path] = (out / path).read_bytes()
        if not self._settings.check:
            self._pool = self._pool or TypesettingPool()
            self._pool.add({path: source for path, source in sources.items() if path not in self._kept})

    def finish(self, path: str, source: "PdfSource", report: Report) -> tuple[bytes, str]:
        from rulec.project.pdf.overflow import report_fitting

        if path in self._kept:
            report_fitting(source, self._kept[path], report)
            return self._kept[path], self._made_from[path]
        return self._pool.result(path, report) if self._pool else b"", self._made_from[path]

    def close(self) -> None:
        if self._pool:
            self._pool.close()

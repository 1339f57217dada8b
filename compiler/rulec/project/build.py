"""A whole build: find the packs, check them, run their examples, make the outputs, then write or compare."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from rulec.check.definitions import PackFiles
from rulec.diagnostics import CompileError, Report
from rulec.diagnostics.progress import announce
from rulec.execute.program import Program
from rulec.pipeline import FORMATS, compile_packs, make_outputs, try_examples
from rulec.project.outputs.drift import Target, compare, is_current, report_drift
from rulec.project.outputs.manifest import Entry, digest_on_disk, read_manifest
from rulec.project.outputs.update import write_outputs
from rulec.project.sources.discovery import find_packs

if TYPE_CHECKING:
    from rulec.sheets.render import PdfSource

_T = TypeVar("_T")


@dataclass(frozen=True)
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


@dataclass(frozen=True)
class Checked:
    """Packs that have passed every check and example. `places` says where each is, by name."""

    programs: Sequence[Program]
    places: Mapping[str, Path]
    examples_passed: int


def build_packs(paths: Sequence[Path], settings: Settings, report: Report) -> Built:
    """Raises CompileError, with all that `report` holds, if anything is at fault."""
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
    render_pdf = partial(_render_pdf, settings, manifest, set())
    outputs = make_outputs(programs, settings.formats, settings.paper, render_pdf, report, _isolated)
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
    if report.errors or (settings.strict and report.diagnostics):
        raise CompileError(report.in_order())


def _render_pdf(
    settings: Settings, manifest: Mapping[str, Entry], begun: set[Path], path: str, source: "PdfSource", report: Report
) -> tuple[bytes, str]:
    """`begun` gathers the folders that this build has typeset for. Each is one pack's."""
    from rulec.project.pdf.overflow import report_fitting
    from rulec.project.pdf.typeset import fingerprint, release_caches, typeset

    made_from = fingerprint(source)
    if is_current(manifest.get(path), digest_on_disk(settings.out, path), made_from):
        kept = (settings.out / path).read_bytes()
        report_fitting(source, kept, report)
        return kept, made_from
    if settings.check:
        return b"", made_from
    if begun and Path(path).parent not in begun:
        release_caches()
    begun.add(Path(path).parent)
    return typeset(source, report), made_from

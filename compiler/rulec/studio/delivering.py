"""Builds and exports for the studio, through the commands' own code. These functions run in a worker."""

import io
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from rulec.diagnostics import CompileError, Diagnostic, Fault, Report
from rulec.editing.outline import Place
from rulec.immutable import immutable
from rulec.project.file_errors import named, reading
from rulec.project.outputs.manifest import MANIFEST
from rulec.studio.project import Project

# What a hint says of the command line, and the same for the studio. Any other sentence that names a flag is left out.
_IN_THE_STUDIO = {
    r"`--to csv`": "A spreadsheet",
    r"Add `--secrets`": "Tick “Include secrets”",
    r"`rulec build --force`": "“Replace”",
    r"build with `--force`": "choose “Replace”",
    r"`rulec build`": "Build",
    r"Choose another `--out`, or add `--force` to replace what is there": "“Replace” overwrites what is there",
    r"[,;] or (choose|build into) another( folder| place)? with `--out`": "",
    r"with `--only [\w,]+`": "of the build",
}


@immutable
class Note:
    """One of the compiler's messages. `line` counts in the file of `place`."""

    is_error: bool
    message: str
    hint: str
    place: Place | None
    line: int


@immutable
class Delivery:
    """What came of a build or an export. `can_replace` says that all that stopped it was files in the way."""

    folder: Path
    notes: tuple[Note, ...] = ()
    written: tuple[Path, ...] = ()
    unchanged: tuple[Path, ...] = ()
    removed: tuple[Path, ...] = ()
    examples_passed: int = 0
    can_replace: bool = False

    @property
    def has_failed(self) -> bool:
        return any(note.is_error for note in self.notes)


def build(project: Project, pack: str | None, formats: Collection[str], paper: str | None, force: bool) -> Delivery:
    """Build one pack, or with None all that the project has."""
    from rulec.project.build import Settings, build_packs
    from rulec.project.outputs.update import STAGING

    report, delivery = Report(), Delivery(project.out)
    with report.recovering():
        paths = [Path(pack)] if pack else _all_packs(project)
        _check_inside(project, [*paths, project.out, project.out / MANIFEST, project.out / STAGING])
        built = build_packs(paths, Settings(project.out, formats, paper, force=force), report)
        delivery = Delivery(project.out, (), built.written, built.unchanged, built.removed, built.examples_passed)
    return _with_notes(delivery, report, force)


def export(project: Project, pack: str, target: str, secrets: bool, force: bool) -> Delivery:
    """Exports with secrets have a folder of their own, so that none is left among the files for players."""
    from rulec.project.export import export_pack
    from rulec.project.outputs.save import save_files
    from rulec.project.sources.discovery import find_pack, pack_name

    folder = project.exports / pack_name(Path(pack)) / (f"{target}-with-secrets" if secrets else target)
    report, delivery = Report(), Delivery(folder)
    with report.recovering():
        _check_inside(project, [Path(pack), folder])
        made = export_pack(find_pack(pack), target, report, secrets=secrets)
        files = {folder / name: data for name, data in made.items()}
        _check_inside(project, files)
        save_files(files, force=force)
        delivery = Delivery(folder, written=tuple(files))
    return _with_notes(delivery, report, force)


def contents(project: Project, file: Path) -> bytes:
    _check_inside(project, [file])
    with reading(file):
        return file.read_bytes()


def zipped(project: Project, folder: Path, files: Sequence[Path]) -> bytes:
    data = io.BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED) as archive:
        for file in files:
            archive.writestr(file.relative_to(folder).as_posix(), contents(project, file))
    return data.getvalue()


def without_flags(hint: str) -> str:
    for pattern, words in _IN_THE_STUDIO.items():
        hint = re.sub(pattern, words, hint)
    return " ".join(sentence for sentence in re.split(r"(?<=\.) ", hint) if not re.search(r"`--[a-z]", sentence))


def _all_packs(project: Project) -> list[Path]:
    """Naming the folder lets the build clear away what deleted packs gave, but it would also follow any link there."""
    places = [Path(place) for place in project.packs()]
    if project.links_out() or not any(place.is_relative_to(project.rules) for place in places):
        return places
    return [project.rules, *(place for place in places if not place.is_relative_to(project.rules))]


def _check_inside(project: Project, paths: Iterable[Path]) -> None:
    for path in paths:
        if not project.holds(str(path)):
            hint = "The studio keeps to the project's folder. Remove the link, and try again."
            raise Fault("write", f"a link leads {named(path)} out of the project", None, hint)


def _with_notes(delivery: Delivery, report: Report, was_forced: bool) -> Delivery:
    diagnostics = report.in_order()
    errors = [each for each in diagnostics if each.severity == "error"]
    can_replace = bool(errors) and not was_forced and all("--force`" in each.hint for each in errors)
    notes = sorted(map(_note, diagnostics), key=lambda note: not note.is_error)
    return replace(delivery, notes=tuple(notes), can_replace=can_replace)


def _note(diagnostic: Diagnostic) -> Note:
    span = diagnostic.span
    place = _place_of_line(span.source.path, span.line) if span and span.source.text else None
    line = span.line if span else 0
    return Note(diagnostic.severity == "error", diagnostic.message, without_flags(diagnostic.hint), place, line)


def _place_of_line(path: str, line: int) -> Place | None:
    """A build reads files as they are saved, so its offsets are not the editor's. Its lines are."""
    from rulec.project.documents.encoding import editor_text

    try:
        lines = editor_text(path, Path(path).read_bytes()).split("\n")[:line]
    except (OSError, CompileError):
        return None
    end = len("\n".join(lines))
    return Place(path, end - len(lines[-1].lstrip()), end)

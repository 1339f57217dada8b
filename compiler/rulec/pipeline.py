"""The passes in order: sources in, `{path: Output}` out. Nothing here touches a file or the console."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from operator import call
from typing import TYPE_CHECKING, Protocol

from rulec.check.catalog import Catalog
from rulec.check.definitions import Definitions, PackFiles, gather
from rulec.check.pack import COVERAGE_FAULTS, Checked, check_pack
from rulec.check.secrecy import settle_secrets
from rulec.codegen.python.names import name_pack
from rulec.diagnostics import Diagnostic, Mark, Report, Source, Span
from rulec.diagnostics.progress import announce
from rulec.execute.depth import module_text, start_module, within_depth
from rulec.execute.program import Program
from rulec.immutable import immutable
from rulec.model.pack import Info, Lineage, Pack
from rulec.model.pruning import Name, definitions_of, without

if TYPE_CHECKING:
    from rulec.examples import Verdict
    from rulec.sheets.render import Isolator, PdfSource

# Each format, and how its files' names end.
FORMATS = {"python": (".py",), "js": (".mjs", ".mts"), "pdf": (".pdf",), "html": (".html",), "md": (".md",)}
# Gives a pack's sheets by file name, in those of the given formats that the build makes.
_Renderer = Callable[[set[str]], Mapping[str, "str | bytes | PdfSource"]]


@immutable
class Output:
    """`made_from` identifies a PDF's source, since its bytes may differ between platforms."""

    pack: str
    data: bytes
    made_from: str = ""


class Typesetter(Protocol):
    """Makes PDFs, perhaps in the background."""

    def start(self, sources: Mapping[str, "PdfSource"]) -> None:
        """Take the sheets of one game and its house rules, by path."""

    def finish(self, path: str, source: "PdfSource", report: Report) -> tuple[bytes, str]:
        """Wait for one PDF, and return its bytes and `made_from`."""


@immutable
class PartialPack:
    """The sound part of a pack, and the messages about the whole. `program.pack.omitted` names what was left out."""

    program: Program
    diagnostics: tuple[Diagnostic, ...]


@immutable
class _Outcome:
    """What came of checking one pack. `checked` is None if it could not be read, and `program` if it has a fault."""

    checked: Checked | None
    program: Program | None
    diagnostics: Sequence[Diagnostic]


class Compiler:
    """Checks each pack once, however many house rules build on it."""

    def __init__(self) -> None:
        self._outcomes: dict[int, _Outcome] = {}
        # A number for each different pack, and the number of each object met. Holding the object keeps its `id` taken.
        self._numbers: dict[Hashable, int] = {}
        self._met: dict[int, tuple[PackFiles, int]] = {}

    def compile(self, files: PackFiles, report: Report) -> Program | None:
        outcome = self._outcome(files)
        report.add(outcome.diagnostics)
        return outcome.program

    def sound_part(self, files: PackFiles, report: Report, tolerated: Collection[str] = ()) -> Program | None:
        """Return a program for all that is sound in a pack, or None if nothing can be saved.

        It also keeps the tables whose faults all have `tolerated` codes.
        """
        outcome = self._outcome(files)
        report.add(outcome.diagnostics)
        if outcome.program or not outcome.checked:
            return outcome.program
        with report.recovering(), within_depth(outcome.checked.pack.info.span):
            pack = outcome.checked.without_faults(tolerated)
            while True:
                program, faulty = _as_program(pack, report)
                if not faulty:
                    return program
                pack = without(pack, faulty)
        return None

    def _outcome(self, files: PackFiles) -> _Outcome:
        number = self._number(files)
        if number not in self._outcomes:
            own, checked, program = Report(), None, None
            with own.recovering(), within_depth(Span(Source(files.files[0].path, ""))):
                checked, program = _check(files, self, own)
            self._outcomes[number] = _Outcome(checked, None if own.errors else program, own.diagnostics)
        return self._outcomes[number]

    def _number(self, files: PackFiles) -> int:
        if id(files) not in self._met:
            bases = tuple(map(self._number, files.bases))
            content = (files.name, tuple(files.files), bases, frozenset(files.attachments.items()))
            self._met[id(files)] = (files, self._numbers.setdefault(content, len(self._numbers)))
        return self._met[id(files)][1]


def compile_pack(files: PackFiles, report: Report) -> Program | None:
    """Return the checked pack, or None if it is at fault. Faults already in `report` do not count against it."""
    return Compiler().compile(files, report)


def compile_partly(files: PackFiles) -> PartialPack:
    """Check a pack that may have faults, as an editor must. It leaves out what is faulty, and all that uses that."""
    report = Report()
    program = Compiler().sound_part(files, report)
    if program is None:
        empty = Pack(Info(files.name, Span(Source(files.files[0].path, "")), files.name), "", "", {}, {}, {}, {})
        program = Program(empty, name_pack(empty, Report()))
    return PartialPack(program, tuple(report.in_order()))


def compile_packs(packs: Iterable[PackFiles], report: Report) -> list[Program]:
    """Check several packs, and return those that pass."""
    by_module: dict[str, Program] = {}
    compiler = Compiler()
    programs = [program for files in packs if (program := compiler.compile(files, report))]
    for program in programs:
        first = by_module.setdefault(program.names.module.casefold(), program)
        if first is not program:
            message = f"the packs `{first.pack.name}` and `{program.pack.name}` would both be written to "
            message += f"`{program.names.module}.py`"
            marks = [Mark(first.pack.info.span, "the other pack")]
            hint = "Rename the file or folder of one of them."
            report.error("duplicate", message, program.pack.info.span, hint, marks=marks)
    return programs


def try_examples(program: Program, report: Report) -> list["Verdict"]:
    """Run the pack's examples, and report those that fail."""
    verdicts: list[Verdict] = []
    if any(entry.examples for entry in program.pack.entries.values()):
        from rulec.examples import run_examples

        announce(f"{program.pack.name}: running the examples")
        with report.recovering(), within_depth(program.pack.info.span):
            start_module(program)
            verdicts = run_examples(program)
    report.add(verdict.diagnostic for verdict in verdicts if verdict.diagnostic)
    return verdicts


def make_outputs(
    programs: Sequence[Program],
    formats: Collection[str],
    paper: str | None,
    typesetter: Typesetter,
    report: Report,
    isolate: "Isolator" = call,
) -> dict[str, Output]:
    """Every file of a build, by its path within the output folder."""
    outputs: dict[str, Output] = {}
    pdfs: list[tuple[str, str, PdfSource]] = []
    for family in _families(programs):
        sheets_of = _sheet_maker(set(formats) - {"python", "js"}, paper, report, isolate)
        sound, sources = list[tuple[Program, _Renderer]](), dict[str, "PdfSource"]()
        for program in family:
            pack = program.pack.name
            with report.recovering(), within_depth(program.pack.info.span):
                if "python" in formats:
                    announce(f"{pack}: making the Python module")
                    outputs[f"{program.names.module}.py"] = Output(pack, module_text(program).encode())
                render = sheets_of(program)
                for name, source in render({"pdf"}).items():
                    assert not isinstance(source, str | bytes)
                    sources[f"sheets/{pack}/{name}"] = source
                    pdfs.append((pack, f"sheets/{pack}/{name}", source))
                sound.append((program, render))
        # The PDFs come first, so that Typst works on them while the other formats are made.
        if sources:
            typesetter.start(sources)
        for program, render in sound:
            pack = program.pack.name
            with report.recovering(), within_depth(program.pack.info.span):
                if "js" in formats:
                    announce(f"{pack}: making the JavaScript module")
                    outputs |= _javascript(program)
                for name, sheet in render({"html", "md"}).items():
                    assert isinstance(sheet, str | bytes)
                    outputs[f"sheets/{pack}/{name}"] = Output(pack, sheet.encode() if isinstance(sheet, str) else sheet)
    for pack, path, source in pdfs:
        announce(f"{pack}: typesetting {source.name}")
        with report.recovering():
            outputs[path] = Output(pack, *typesetter.finish(path, source, report))
    return dict(sorted(outputs.items()))


def _check(files: PackFiles, compiler: Compiler, report: Report) -> tuple[Checked | None, Program | None]:
    found, checked, program = Report(), None, None
    announce(f"{files.name}: reading")
    definitions = merged_definitions(files, found)
    announce(f"{files.name}: checking")
    definitions.attachments = files.attachments
    with found.recovering():
        checked = check_pack(Catalog(definitions, found))
        if not found.errors:
            if files.bases and not files.is_only_bases:
                checked = replace(checked, pack=replace(checked.pack, lineage=_lineage(files, definitions, compiler)))
            program, _ = _as_program(checked.pack, found)
    report.add(_for_the_author(files, definitions, compiler, found.diagnostics) if files.bases else found.diagnostics)
    return checked, program


def _as_program(pack: Pack, report: Report) -> tuple[Program, set[Name]]:
    """Run the checks that need generated code. Return the program, and the definitions that fail them."""
    naming = Report()
    program = Program(pack, name_pack(pack, naming))
    report.add(naming.diagnostics)
    if naming.errors:
        spans = (each.span for each in naming.diagnostics if each.span and each.severity == "error")
        return program, {name for span in spans if (name := _definition_at(pack, span))}
    if not any(column.formula for table in pack.tables.values() for column in table.columns):
        return program, set()
    start_module(program)
    return program, {("tables", name) for name in program.check_columns(report)}


def _definition_at(pack: Pack, span: Span) -> Name | None:
    """Return the last definition that starts at or before a place in its file."""
    starts = {
        name: each.info.span.start
        for name, each in definitions_of(pack).items()
        if each.info.span.source is span.source and each.info.span.start <= span.start
    }
    return max(starts, key=starts.__getitem__, default=None)


def _lineage(files: PackFiles, merged: Definitions, compiler: Compiler) -> Lineage:
    base = compiler.compile(files.base(), Report())
    game = compiler.sound_part(files.game(), Report(), COVERAGE_FAULTS)
    games = [head for head in merged.base_heads if "extends" not in head]
    title = " and ".join(" ".join(head.text("title", "the base game").split()) for head in games)
    heads = tuple(head.source.path for head in merged.base_heads)
    return Lineage(base.pack if base else None, game.pack if game else None, title, heads)


def merged_definitions(files: PackFiles, report: Report) -> Definitions:
    """Return a pack's definitions, with those of its bases and every house rule applied."""
    own = gather(files, report)
    if files.bases:
        from rulec.check.house_rules.merge import merge

        return merge(files, own, report)
    for _, change in own.changes[:1]:
        hint = "Add `extends: the-base` to name the pack that it changes."
        report.error("shape", "`change` is for house rules, but this pack extends none", change.key.span, hint)
    settle_secrets(own)
    return own


def _for_the_author(
    files: PackFiles, merged: Definitions, compiler: Compiler, diagnostics: list[Diagnostic]
) -> list[Diagnostic]:
    """A faulty base answers for itself. Anything else that is wrong in its files is the house rule's doing."""
    from rulec.check.house_rules.blame import Blame

    blame = Blame(merged, {file.path for file in files.files})
    own = [each for each in diagnostics if not blame.is_foreign(each)]
    foreign = [each for each in diagnostics if blame.is_foreign(each) and each.code != "unused"]
    if not foreign:
        return own
    alone = Report()
    for base in files.bases:
        compiler.compile(base, alone)
    if alone.errors:
        return [each for each in alone.diagnostics if each.severity == "error"]
    old = {(str(each.span), each.code) for each in alone.diagnostics}
    return own + blame.all_moved(each for each in foreign if (str(each.span), each.code) not in old)


def _javascript(program: Program) -> dict[str, Output]:
    from rulec.codegen.js.declarations import declare
    from rulec.codegen.js.module import generate

    texts = {"mjs": generate(program.pack), "d.mts": declare(program.pack)}
    return {f"{program.names.module}.{end}": Output(program.pack.name, text.encode()) for end, text in texts.items()}


def _families(programs: Sequence[Program]) -> list[list[Program]]:
    """Group each game with its house rules, which follow it. Small groups come first, to start Typst early."""
    families: dict[str, list[Program]] = {}
    for program in sorted(programs, key=lambda each: each.pack.lineage is not None):
        lineage = program.pack.lineage
        game = lineage.game if lineage and lineage.game else program.pack
        families.setdefault(game.name, []).append(program)
    return sorted(families.values(), key=len)


def _sheet_maker(
    formats: set[str], paper: str | None, report: Report, isolate: "Isolator"
) -> Callable[[Program], _Renderer]:
    """Return a function that lays out a pack's sheets. The packs given to it share what they work out."""
    if not formats:
        return lambda _: lambda _: {}
    from rulec.sheets.render import composed, render_composed
    from rulec.sheets.view.answers import Known

    known = Known()

    def sheets_of(program: Program) -> _Renderer:
        announce(f"{program.pack.name}: laying out the sheets")
        sheets = composed(program, paper, report, known)
        return lambda wanted: render_composed(sheets, formats & wanted, report, isolate)

    return sheets_of

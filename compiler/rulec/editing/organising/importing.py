"""Imports dropped files and pasted text, as a new pack or as new tables of the open one."""

import os
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import field, replace
from itertools import count
from pathlib import Path, PureWindowsPath
from urllib.parse import unquote

from rulec.check.definitions import File, gather, rival_sections
from rulec.diagnostics import CompileError, Diagnostic, Fault, Report, quoted
from rulec.diagnostics.wording import capital
from rulec.editing.edits import Edit, Refused
from rulec.editing.homes import file_for
from rulec.editing.organising.adding import DICE, USUAL_DICE, sample_rows
from rulec.editing.organising.dropped_packs import dropped_pack, dropped_title, has_pack
from rulec.editing.organising.packs import NewPack, free_name, tidy_title
from rulec.editing.organising.rewriting import Rewriting, as_laid_out
from rulec.editing.outline import outline_of
from rulec.editing.snapshot import Snapshot
from rulec.editing.splicing.document import Document
from rulec.formats.importing.entry import Imported, import_files, set_aside_path
from rulec.formats.importing.readers import read_all
from rulec.formats.pack.found import NEW_PACK, Destination, FoundPicture, Options
from rulec.immutable import immutable
from rulec.model.pictures import PICTURE_ENDINGS, Picture
from rulec.model.pruning import definitions_of
from rulec.model.types import in_words
from rulec.pipeline import compile_partly
from rulec.project.pictures.imported import PictureCopier
from rulec.project.scaffold import title_from
from rulec.project.sources.file_system import MemoryFiles
from rulec.syntax.yaml.nodes import Map, Node, Scalar, Seq, written

# The importer's advice names the command's flags, and the studio has a field or a choice for each.
_ADVICE = {
    r".*`--encoding.*": "Choose its encoding under “Text encoding”.",
    r"Import again with `--out.*": "Import them as a new pack, which gets one.",
    r"with `--roll`": "under “Dice”",
    r"`--roll` needs dice": "That field needs dice",
    r"^Name files that end in.*": "Copy its tables and paste them here, or save it as `.xlsx`, `.csv` or `.txt`.",
    r"^Put each picture in the imported file's folder.*": "Drop the pictures here too.",
}


@immutable
class Given:
    """`files` are by name, and may include the pictures that the others show."""

    files: Mapping[str, bytes] = field(default_factory=dict)
    pasted: str = ""
    options: Options = field(default_factory=Options)
    set_aside: bool = False


@immutable
class Remark:
    text: str
    is_fault: bool = False


@immutable
class TablePreview:
    """`guesses` says how it was read, and `first_rows` shows the start of it."""

    title: str
    guesses: str
    first_rows: list[str]
    remark: Remark | None


@immutable
class Preview:
    """What an import would bring. With no `tables`, the remarks say why not, unless it `is_pack` already."""

    title: str
    tables: list[TablePreview]
    remarks: list[Remark]
    is_pack: bool = False

    @property
    def has_faults(self) -> bool:
        return any(each and each.is_fault for each in (*self.remarks, *(table.remark for table in self.tables)))


@immutable
class Addition:
    """The edits that add tables to a pack, and the pictures and set-aside text that go with them."""

    edits: list[Edit]
    files: Mapping[Path, bytes]
    first_table: str


def preview_import(given: Given, into: Snapshot | None) -> Preview:
    if has_pack(given.files):
        return _preview_pack(given, into)
    destination, out = (_destination(into), Path(into.files.files[0].path)) if into else (NEW_PACK, Path("pack.yaml"))
    try:
        imported, _ = _import(given, out, destination)
    except CompileError as error:
        return Preview("", [], [_remark(each, given) for each in error.diagnostics if each.severity == "error"])
    root, tables = Document("", imported.pack), []
    findings = {each.table: each for each in imported.summary.findings}
    for name, _, guesses in (guess.partition(": ") for guess in imported.guesses):
        rows, finding = root.get(["tables", name, "rows"]), findings.get(name)
        title = written(node) if (node := root.get(["tables", name, "title"])) else in_words(name)
        words = _in_studio_words(f"{capital(finding.problem)}.", finding.cure) if finding else ""
        if rows:
            remark = Remark(words, finding.is_faulty) if finding else None
            tables.append(TablePreview(title, guesses, _first_rows(rows), remark))
        else:
            tables.append(TablePreview(title, guesses, [], Remark(f"Set aside. {words}")))
    doubts = [_remark(each, given) for each in imported.summary.doubts]
    said = " ".join(table.remark.text.casefold() for table in tables if table.remark)
    remarks = [
        replace(remark, is_fault=False)
        for remark, doubt in zip(doubts, imported.summary.doubts, strict=True)
        if doubt.message.casefold() not in said
    ]
    # Where the files give no title, the importer makes one from the name of the file to be written.
    stated = written(node) if not into and (node := root.get(["title"])) else "Pack"
    return Preview(_title_of(given) if stated == "Pack" else stated, tables, remarks)


def _preview_pack(given: Given, into: Snapshot | None) -> Preview:
    try:
        title = dropped_title(given.files)
    except Refused as refusal:
        return Preview("", [], [Remark(str(refusal), True)])
    except CompileError as error:
        return Preview("", [], [_remark(error.diagnostics[0], given)])
    if given.pasted.strip():
        return Preview(title, [], [Remark("A pack is added by itself. Import the pasted text afterwards.", True)])
    if into:
        return Preview(title, [], [Remark("This is a whole pack. To add it to the project, choose “Make a new pack”.")])
    return Preview(title, [], [Remark("It is added to the project as it is.")], is_pack=True)


def import_as_pack(given: Given, rules: Path, places: Collection[str], title: str) -> NewPack:
    """The pack is one file, or a folder if it has pictures."""
    if has_pack(given.files):
        return dropped_pack(given.files, rules, places, title)
    title = tidy_title(title)
    folder = rules / free_name(rules, places, title)
    imported, pictures = _import_or_refuse(given, folder / "pack.yaml", NEW_PACK)
    head = folder / "pack.yaml" if pictures else folder.with_suffix(".yaml")
    rewriting = Rewriting(Snapshot(head.as_posix(), {head.as_posix(): imported.pack}))
    rewriting.change(head.as_posix(), lambda file: file.set(["title"], title))
    files = {head: rewriting.after.text(head.as_posix()).encode(errors="replace")}
    files |= pictures | _set_aside(imported, head)
    return NewPack((folder if pictures else head).as_posix(), files)


def import_into(snapshot: Snapshot, given: Given, in_editor: str | None = None) -> Addition:
    head, path = snapshot.files.files[0].path, file_for(snapshot, "tables", in_editor)
    imported, pictures = _import_or_refuse(given, Path(head), _destination(snapshot))
    new, rewriting = Document("", imported.pack).root, Rewriting(snapshot)
    assert isinstance(new, Map)
    for section in ("types", "tables"):
        if entries := [(key.text, as_laid_out(node)) for key, node in new.entries(section)]:
            rewriting.apply(rewriting.document(path).insert_all([section], entries))
    # Others' tables keep their credit and licence.
    for part in ("credit", "license"):
        file = rewriting.document(head)
        stated = written(node) if (node := file.get([part])) else ""
        if new.text(part) not in stated:
            rewriting.apply(file.set([part], f"{stated} {new.text(part)}".strip()))
    sound = set(definitions_of(snapshot.compiled.program.pack))
    for _, name in sorted(sound.difference(definitions_of(rewriting.after.compiled.program.pack))):
        raise Refused(f"These tables would clash with {quoted(name)}. Import them as a new pack instead.")
    files = _not_yet_there(pictures) | _set_aside(imported, Path(head))
    return Addition(rewriting.edits(), files, new.entries("tables")[0][0].text)


def import_over_sample(snapshot: Snapshot, path: str, name: str, pasted: str) -> list[Edit]:
    """Give a new table the dice, columns and rows of a pasted one.

    There are no edits unless the table has only its sample rows and the text is plainly one rolled table.
    """
    rewriting, route = Rewriting(snapshot), ["tables", name]
    old = rewriting.document(path).get(route)
    if not isinstance(old, Map) or "columns" in old or (dice := old.text("roll")) not in DICE:
        return []
    if {key.text: as_laid_out(row) for key, row in old.entries("rows")} != sample_rows(dice):
        return []
    # Dice that the designer chose are kept. The usual ones give way to those of the pasted table.
    given = Given(pasted=pasted, options=Options(roll=None if dice == USUAL_DICE else dice))
    try:
        imported, pictures = _import(given, Path(path), _destination(snapshot))
    except CompileError:
        return []
    root = Document("", imported.pack).root
    assert isinstance(root, Map)
    tables = [table for _, table in root.entries("tables")]
    is_doubtful = any(each.code not in ("gap", "overlap") for each in imported.summary.doubts)
    if len(tables) != 1 or "types" in root or pictures or is_doubtful:
        return []
    if not isinstance(new := tables[0], Map) or "roll" not in new:
        return []
    for key, node in new:
        if key.text in ("roll", "rows"):
            rewriting.apply(rewriting.document(path).set([*route, key.text], as_laid_out(node)))
        elif key.text not in old and key.text != "title":
            table = rewriting.document(path).get(route)
            assert isinstance(table, Map)
            at = [each.text for each, _ in table].index("rows")
            rewriting.apply(rewriting.document(path).insert(route, as_laid_out(node), key=key.text, at=at))
    return rewriting.edits()


def _destination(snapshot: Snapshot) -> Destination:
    markdown = {source.path for source in gather(snapshot.files, Report()).markdown_files}
    taken = [item.name for item in outline_of(snapshot) if item.section in rival_sections("tables")]
    return Destination(taken, snapshot.files.files[0].path in markdown)


def _import(given: Given, out: Path, destination: Destination) -> tuple[Imported, dict[Path, bytes]]:
    files = [File(name, data) for name, data in given.files.items() if not name.lower().endswith(PICTURE_ENDINGS)]
    if given.pasted.strip():
        # The importer reads all its files in one encoding.
        files.append(_pasted_file(_as_saved(given.pasted, given.options.encoding), given))
    if not files:
        raise Fault("import", "there is no table to import yet", None, "Add the file that shows these pictures.")
    copier = PictureCopier(out, MemoryFiles(given.files, over_disk=False))
    fetch, options = _by_file_name(copier, given.files), given.options
    imported = import_files(
        files,
        options,
        Report(),
        compile_partly,
        out=out.as_posix(),
        set_aside=given.set_aside,
        fetch=fetch,
        destination=destination,
    )
    return imported, copier.copies


def _pasted_file(data: bytes, given: Given) -> File:
    """A table with no title is called after its file, so pasted text is named after its first heading."""
    found = read_all([File("pasted.txt", data)], given.options, Report())
    headings = next((table.headings for each in found for table in each.tables), ())
    words = " ".join(re.findall(r"[^\W_]+", headings[0])) if headings else ""
    names = (f"{name}.txt" for name in (words, "New table", "Pasted table") if name.casefold() not in ("", "result"))
    return File(next((name for name in names if name not in given.files), "pasted.txt"), data)


def _as_saved(text: str, encoding: str | None) -> bytes:
    try:
        return text.encode(encoding) if encoding else text.encode(errors="replace")
    except UnicodeEncodeError:
        message = "the pasted text has letters that the files' encoding lacks"
        raise Fault("import", message, None, "Import the files first, and then the pasted text.") from None


def _by_file_name(copier: PictureCopier, names: Collection[str]) -> Callable[[FoundPicture], tuple[str, Picture]]:
    """A browser drops files without their folders, so `art/orc.png` is the dropped `orc.png`, unless another was."""
    claimed: dict[str, str] = {}

    def fetch(found: FoundPicture) -> tuple[str, Picture]:
        name = PureWindowsPath(unquote(found.address)).name
        if name in names and claimed.setdefault(name, found.address) == found.address:
            found = replace(found, address=name)
        return copier.fetch(found)

    return fetch


def _import_or_refuse(given: Given, out: Path, destination: Destination) -> tuple[Imported, dict[Path, bytes]]:
    try:
        return _import(given, out, destination)
    except CompileError as error:
        raise Refused(
            next(_remark(each, given).text for each in error.diagnostics if each.severity == "error")
        ) from None


def _not_yet_there(pictures: Mapping[Path, bytes]) -> dict[Path, bytes]:
    for path, data in pictures.items():
        if os.path.lexists(path) and not (path.is_file() and path.read_bytes() == data):
            raise Refused(f"The pack has another picture called {quoted(path.name)}. Give the new one another name.")
    return {path: data for path, data in pictures.items() if not path.exists()}


def _set_aside(imported: Imported, head: Path) -> dict[Path, bytes]:
    if not imported.set_aside:
        return {}
    stems = (head.stem if number == 1 else f"{head.stem}-{number}" for number in count(1))
    paths = (Path(set_aside_path(head.with_stem(stem).as_posix())) for stem in stems)
    return {next(path for path in paths if not os.path.lexists(path)): imported.set_aside.encode(errors="replace")}


def _first_rows(rows: Node, most: int = 3) -> list[str]:
    if isinstance(rows, Map):
        return [f"{key.text}: {_cells(value)}" for key, value in rows.pairs[:most]]
    return [_cells(row) for row in rows.items[:most]] if isinstance(rows, Seq) else []


def _cells(row: Node) -> str:
    cells: Iterable[Node] = [row] if isinstance(row, Scalar) else row.items if isinstance(row, Seq) else ()
    return " · ".join(map(written, [value for _, value in row] if isinstance(row, Map) else cells))


def _title_of(given: Given) -> str:
    names = [name for name in given.files if not name.lower().endswith(PICTURE_ENDINGS)]
    return title_from(Path(names[0]).stem) if names else "My tables"


def _remark(diagnostic: Diagnostic, given: Given) -> Remark:
    span, place = diagnostic.span, ""
    if span:
        place = span.source.path if span.source.path in given.files else "The pasted text"
        place += f", line {span.line}: " if span.source.text else ": "
    message = f"{place}{diagnostic.message}." if place else f"{capital(diagnostic.message)}."
    return Remark(_in_studio_words(message, diagnostic.hint), diagnostic.severity == "error")


def _in_studio_words(*sentences: str) -> str:
    for pattern, words in _ADVICE.items():
        sentences = tuple(re.sub(pattern, words, each) for each in sentences)
    return " ".join(sentences).strip()

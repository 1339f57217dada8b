"""Turns files into a checked pack, with its faulty tables set aside if that is asked for."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Protocol

from rulec.check.definitions import Attachment, File, PackFiles
from rulec.diagnostics import Diagnostic, Report
from rulec.execute.program import Program
from rulec.formats.importing.doubts import doubts_by_table
from rulec.formats.importing.draft import Draft, draft_of
from rulec.formats.importing.pictures import Fetch, carry_pictures, no_folder
from rulec.formats.importing.readers import read_all
from rulec.formats.importing.summary import Summary, dependent_finding, finding_of
from rulec.formats.importing.unread import unread_text
from rulec.formats.pack.found import NEW_PACK, Destination, Options
from rulec.formats.pack.text import write_pack
from rulec.immutable import immutable
from rulec.model.pictures import Picture
from rulec.model.types import in_words

_SET_ASIDE_HEAD = """\
# These imported tables have faults, or roll on tables that do. No build reads this file.
# Mend a table, and move it to the end of the pack with its indentation.

"""


class _Partial(Protocol):
    """The sound part of a pack, and the messages about the whole."""

    @property
    def program(self) -> Program: ...

    @property
    def diagnostics(self) -> Sequence[Diagnostic]: ...


_Checker = Callable[[PackFiles], _Partial]


@immutable
class Imported:
    """`set_aside` is blank if no table was moved. `tables` and `rows` count what is in `pack`.

    `unread` counts the places that could not be read, and are quoted in `set_aside`.
    """

    pack: str
    set_aside: str
    summary: Summary
    guesses: Sequence[str]
    tables: int
    rows: int
    moved: int
    unread: int


def set_aside_path(out: str) -> str:
    """Return where a pack's faulty tables go. It is no `.yaml` file, which a build would take for a pack or a part."""
    return str(PurePosixPath(out).with_suffix(".set-aside.txt"))


def import_files(
    files: Sequence[File],
    options: Options,
    report: Report,
    check: _Checker,
    *,
    out: str = "",
    name: str = "imported",
    set_aside: bool = False,
    fetch: Fetch = no_folder,
    destination: Destination = NEW_PACK,
) -> Imported:
    """Import the files as a pack called `name`, and add every message to `report`. `out` is where it will be saved.

    `check` is `pipeline.compile_partly`, which lies in a layer above this one. So does `PictureCopier.fetch`,
    without which no picture is imported.

    Raise `CompileError` if part of a file cannot be read. With `set_aside`, do so only if no table can be read.
    """
    reading = Report()
    found = read_all(files, options, reading)
    tables = [table for each in found for table in each.tables]
    if not (set_aside and tables):
        reading.raise_errors()
    unread = [each for each in reading.in_order() if each.severity == "error"]
    report.add(replace(each, severity="warning") if each.severity == "error" else each for each in reading.diagnostics)
    pictures = carry_pictures(tables, fetch, report)
    stem = PurePosixPath(out or files[0].path).stem
    written = write_pack(found, in_words(stem.replace("-", " ")) or "Tables", destination)
    whole = pack = draft_of(out or "the new pack", written.text)
    by_name = dict(zip(whole.tables, tables, strict=True))
    messages, faulty = _checked(whole, name, check, pictures)
    about: defaultdict[str, list[Diagnostic]] = defaultdict(list)
    for message in messages:
        about[whole.table_at(message.span)].append(message)
    # A pack that fails as a whole, such as one past a limit, has no table to blame.
    blamed = {each for each in by_name if any(message.severity == "error" for message in about[each])}
    findings = []
    warnings = [each for each in reading.in_order() if each.severity != "error"]
    doubts = dict(zip(by_name, doubts_by_table(tables, warnings), strict=True))
    for each, table in by_name.items():
        if blamed and each in faulty and each not in blamed:
            findings.append(dependent_finding(each, whole.tables[each], faulty))
        elif about[each] or doubts[each]:
            findings.append(finding_of(each, table, about[each] or doubts[each]))
    aside = ""
    if set_aside and faulty and len(faulty) < len(tables):
        pack = whole.only(whole.tables.keys() - faulty)
        rest = replace(whole.only(faulty), path=set_aside_path(out or name), head=_SET_ASIDE_HEAD)
        aside, messages = rest.source.text, _checked(pack, name, check, pictures)[0]
        messages += [replace(whole.moved(m, rest), severity="warning") for each in rest.tables for m in about[each]]
    report.add(messages)
    clean = [each for each in whole.tables if each not in faulty and not about[each] and not doubts[each]]
    summary = Summary(clean, findings, reading.in_order())
    rows = sum(len(by_name[each].rows) for each in pack.tables)
    aside += unread_text(unread)
    moved = len(tables) - len(pack.tables)
    return Imported(pack.source.text, aside, summary, written.guesses, len(pack.tables), rows, moved, len(unread))


def _checked(
    draft: Draft, name: str, check: _Checker, pictures: Mapping[str, Picture]
) -> tuple[list[Diagnostic], set[str]]:
    """Return the checker's messages, and the tables that are faulty or depend on one that is."""
    file = File(draft.path, draft.source.text.encode(errors="replace"))
    attachments = {("picture", draft.path, path): Attachment(picture=each) for path, each in pictures.items()}
    partial = check(PackFiles(name, [file], attachments=attachments))
    return list(partial.diagnostics), draft.tables.keys() - partial.program.pack.tables.keys()

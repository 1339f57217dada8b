"""Gathers a pack's files into one set of names.

After this pass every definition has the shape that the schema describes, or is listed as broken.
"""

import json
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from rulec.check.use_log import UseLog
from rulec.diagnostics import Diagnostic, Mark, Report, Source, Span, quoted
from rulec.immutable import immutable
from rulec.model.changes import Change
from rulec.model.pictures import Picture
from rulec.model.sheets import FontFile
from rulec.syntax.decoding import decode
from rulec.syntax.names import check_name, is_name, name_from
from rulec.syntax.yaml.nodes import Map, Node, Scalar, Seq
from rulec.syntax.yaml.reader import read_yaml
from rulec.syntax.yaml.schema import check_shape

KINDS = {"types": "a type", "options": "an option", "tables": "a table", "rules": "a rule", "sheets": "a sheet"}
# Formulas can tell an option from the rest by how it is used, so it may share their names.
_RIVALS = dict.fromkeys(("types", "tables", "rules"), ("types", "tables", "rules"))
FORMAT = 1
_SCHEMAS = {True: "pack.schema.json", False: "part.schema.json"}


@immutable
class File:
    """`root` is what `sound_yaml` gave for this file earlier. An editor keeps it, to save reading the file again."""

    path: str
    data: bytes
    root: Node | None = field(default=None, compare=False, repr=False)


@immutable
class Attachment:
    """A template, picture or folder of fonts, or the code, message and hint that say why it could not be read."""

    template: File | None = None
    fonts: tuple[FontFile, ...] = ()
    picture: Picture | None = None
    fault: tuple[str, str, str] | None = None
    is_withheld: bool = False  # It belongs to a base that is elsewhere.


# By kind, the file that names it, and the name as written.
Attachments = Mapping[tuple[str, str, str], Attachment]


@immutable
class PackFiles:
    """The first file is `pack.yaml`, or the lone file. A base that is extended twice is one object."""

    name: str
    files: Sequence[File]
    bases: Sequence["PackFiles"] = ()
    is_only_bases: bool = False
    attachments: Attachments = field(default_factory=dict)  # Its bases' too.

    def base(self) -> "PackFiles":
        """Return what a house rule builds on. Where several bases disagree, the first holds."""
        return self._joined(self.bases)

    def game(self) -> "PackFiles":
        """Return what is at the bottom of a house rule's stack: the bases that extend nothing."""
        roots: list[PackFiles] = []
        waiting, seen = list(reversed(self.bases)), set[int]()
        while waiting:
            if id(pack := waiting.pop()) not in seen:
                seen.add(id(pack))
                waiting += reversed(pack.bases)
                if not pack.bases:
                    roots.append(pack)
        return self._joined(roots)

    def _joined(self, packs: Sequence["PackFiles"]) -> "PackFiles":
        if len(packs) == 1:
            return packs[0]
        names = [pack.name for pack in packs]
        head = json.dumps({"format": FORMAT, "title": " + ".join(names), "extends": names}, ensure_ascii=False)
        return PackFiles(self.name, [File("the bases", head.encode())], packs, True, self.attachments)


@immutable
class Definition:
    key: Scalar
    node: Node
    broken: bool = False

    @property
    def name(self) -> str:
        return self.key.text

    @property
    def parts(self) -> Map:
        """The definition as a mapping; `height: distance` has no further parts."""
        return self.node if isinstance(self.node, Map) else Map(self.node.source, self.node.start, self.node.end, [])


@dataclass
class Definitions:
    name: str
    head: Map
    sections: dict[str, dict[str, Definition]] = field(default_factory=lambda: {kind: {} for kind in KINDS})
    # Some part could not be read, so a name that seems unknown may well be there.
    incomplete: bool = False
    changes: list[tuple[str, Definition]] = field(default_factory=list)
    # Once house rules are merged: what they did, and what is kept of their bases beside the definitions.
    record: tuple[Change, ...] = ()
    attachments: Attachments = field(default_factory=dict)
    secret_columns: set[tuple[str, str]] = field(default_factory=set)
    base_heads: list[Map] = field(default_factory=list)
    base_examples: dict[str, list[Node]] = field(default_factory=dict)
    # These have an error in their YAML, by section and name. Unlike a broken one, they can still be checked.
    faulty: set[tuple[str, str]] = field(default_factory=set)
    # The files whose text is Markdown, and those of the pack itself if it does not say.
    markdown_files: set[Source] = field(default_factory=set)
    undecided_files: set[Source] = field(default_factory=set)
    uses: UseLog = field(default_factory=UseLog)


def extended_by(head: File) -> list[Scalar]:
    """The names under `extends`. A file that cannot be read has none here; its faults are found when it is checked."""
    with Report().recovering():
        if b"extends" in head.data.replace(b"\0", b""):
            root = read_yaml(decode(head.path, head.data), Report())
            node = root.get("extends") if isinstance(root, Map) else None
            items = node.items if isinstance(node, Seq) else [node]
            return [each for each in items if isinstance(each, Scalar) and each.text.strip()]
    return []


def sound_yaml(file: File, *, is_head: bool) -> Node | None:
    """Return a file's YAML if nothing is amiss in it. Only that can be checked twice, since a check mends the rest."""
    report = Report()
    with report.recovering():
        root = read_yaml(decode(file.path, file.data), report)
        check_shape(root, _SCHEMAS[is_head], report)
        return None if report.diagnostics else root
    return None


def gather(pack: PackFiles, report: Report) -> Definitions:
    found = Definitions(pack.name, Map(Source(pack.files[0].path, ""), 0, 0, []))
    for place, file in enumerate(pack.files):
        errors, earlier, root = report.errors, len(report.diagnostics), None
        with report.recovering():
            root = file.root or read_yaml(decode(file.path, file.data), report)
        if root is None or not _is_known_format(root, report):
            found.incomplete = True
            continue
        broken = check_shape(root, _SCHEMAS[place == 0], report)
        found.incomplete |= (
            any(len(path) == 1 for path in broken) or not isinstance(root, Map) and report.errors > errors
        )
        if isinstance(root, Map):
            found.head = found.head if place else root
            found.incomplete |= root.lost_keys
            if found.head.text("markup") == "markdown":
                found.markdown_files.add(root.source)
            elif "markup" not in found.head:
                found.undecided_files.add(root.source)
            _add_sections(root, {path[:2] for path in broken}, found, report)
            _add_changes(root, broken, found, report)
            if report.errors > errors:
                found.faulty.update(_holding_errors(root, report.diagnostics[earlier:]))
            # A definition that is indented too far ends up as an unknown key of the one before it.
            if "extends" in root and not pack.bases:
                found.incomplete = True  # Its bases could not be named.
            found.incomplete |= any(
                path[:1] != ("change",) and len(path) == 3 and isinstance(_at(root, path), Map) for path in broken
            )
    return found


def _holding_errors(root: Map, diagnostics: Sequence[Diagnostic]) -> Iterator[tuple[str, str]]:
    """Yield the section and name of each definition or change in a file that has an error somewhere in its lines."""
    starts = sorted(each.span.start for each in diagnostics if each.span and each.severity == "error")
    for owner in (root, root.get("change")):
        for section in KINDS:
            for key, node in owner.entries(section) if isinstance(owner, Map) else ():
                if bisect_left(starts, key.start) < bisect_left(starts, max(key.end, node.end)):
                    yield section, key.text


def _at(root: Node | None, path: tuple[str | int, ...]) -> Node | None:
    for step in path:
        root = root.get(str(step)) if isinstance(root, Map) else None
    return root


def _is_known_format(root: Node, report: Report) -> bool:
    version = root.scalar("format") if isinstance(root, Map) else None
    if version and version.text.isascii() and version.text.isdigit() and float(version.text) > FORMAT:
        message = f"this pack is written in format {version.text}, and this rulec reads format {FORMAT}"
        report.error("format", message, version.span, "Install a newer rulec.")
        return False
    return True


def _add_sections(root: Map, broken: set[tuple[str | int, ...]], found: Definitions, report: Report) -> None:
    for section, kind in KINDS.items():
        for key, node in root.entries(section):
            definition = Definition(key, node, (section, key.text) in broken)
            if earlier := rival_of(found, section, key.text):
                report_twice(key, earlier.key.span, report)
                continue
            with report.recovering():
                check_name(key.text, key.span, kind)
            if is_name(key.text):
                found.sections[section][key.text] = definition
            else:
                for name in (key.text, name_from(key.text)):
                    found.sections[section].setdefault(name, Definition(key, node, broken=True))


def _add_changes(root: Map, broken: set[tuple[str | int, ...]], found: Definitions, report: Report) -> None:
    changes = root.get("change")
    for section in KINDS if isinstance(changes, Map) else ():
        assert isinstance(changes, Map)
        for key, node in changes.entries(section):
            earlier = [each for kind, each in found.changes if kind == section and each.name == key.text]
            if earlier:
                message, marks = f"{quoted(key.text)} is changed twice", [Mark(earlier[0].key.span, "first here")]
                report.error("duplicate", message, key.span, "Gather its changes in one place.", marks=marks)
            else:
                is_broken = any(path[:3] == ("change", section, key.text) for path in broken)
                found.changes.append((section, Definition(key, node, is_broken)))


def rival_sections(section: str) -> Sequence[str]:
    """Return the sections that share one set of names with this one, itself included."""
    return _RIVALS.get(section, (section,))


def rival_of(found: Definitions, section: str, name: str) -> Definition | None:
    return next(filter(None, (found.sections[other].get(name) for other in rival_sections(section))), None)


def report_twice(key: Scalar, first: Span, report: Report) -> None:
    hint = "Rename or remove one of them. Tables, rules and types share one set of names across a pack's files."
    message = f"{quoted(key.text)} is defined twice: here, and at {first.source.path}:{first.line}"
    marks = [Mark(first, "first defined here")]
    report.error("duplicate", message, key.span, hint, marks=marks)

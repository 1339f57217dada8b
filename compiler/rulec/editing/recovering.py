"""Finds deleted definitions in the earlier versions of a pack's files, and puts them back."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from pathlib import Path

import yaml

from rulec.check.definitions import KINDS
from rulec.diagnostics import CompileError
from rulec.editing.edits import Edit, Refused, apply_edits
from rulec.editing.snapshot import Snapshot
from rulec.editing.splicing.document import Document
from rulec.editing.splicing.layout import Entry, Written, layout_of
from rulec.editing.splicing.values import Value
from rulec.immutable import immutable
from rulec.project.documents.history import History, Version
from rulec.syntax.yaml.nodes import Map, Node, Seq

# The keys down to a definition, such as `tables`, `weather`. A house rule's start with `change`.
Route = tuple[str, ...]
_STAND_IN: Value = {"restored": "here"}


@immutable
class Removed:
    """A definition that `version` was the last to hold. `text` is as it was written there, less its indent."""

    route: Route
    text: str
    version: Version
    at: float


def removed_definitions(root: Path, snapshot: Snapshot) -> list[Removed]:
    """Return what the pack's files once defined and no longer do, with the latest first. A rename does not count."""
    history, found = History(root), list[Removed]()
    versions = history.versions(snapshot.place)
    paths = {version.path for version in versions if Path(root, version.path).is_file()}
    with suppress(CompileError):
        paths = {file.path for file in snapshot.files.files}
    now = {path: _definitions(snapshot.text(path)) for path in paths}
    for path, group in groupby(sorted(versions, key=lambda each: each.path), lambda each: each.path):
        if path not in now:
            continue
        later, later_at = now[path], None
        for version in group:
            if (earlier := _definitions(history.text(version))) is None:
                later_at = version.at
                continue
            if later is not None:
                found += [Removed(*each, version, later_at or version.at) for each in _gone(earlier, later)]
            later, later_at = earlier, version.at
    seen = {route for definitions in now.values() for route in definitions or ()}
    latest = []
    for each in sorted(found, key=lambda each: each.at, reverse=True):
        if each.route not in seen:
            seen.add(each.route)
            latest.append(each)
    return latest


def restore_definition(snapshot: Snapshot, root: Path, removed: Removed) -> list[Edit]:
    """Put a definition back in its file, after the one that it used to follow."""
    path, (*section, name) = removed.version.path, removed.route
    try:
        then = Document(path, History(root).text(removed.version))
    except OSError:
        raise Refused("That version is no longer kept.") from None
    document = Document(path, snapshot.text(path))
    if document.get(removed.route) is not None:
        raise Refused(f"There is a `{name}` again, so the deleted one is left in History.")
    names_then, names_now = _names(then.get(section)), _names(document.get(section))
    before = [each for each in names_then[: names_then.index(name)] if each in names_now]
    at = names_now.index(before[-1]) + 1 if before else 0
    value = _value(then.get(removed.route))
    edits = [_as_written(edit, removed, snapshot) for edit in document.insert(section, _STAND_IN, key=name, at=at)]
    with suppress(Refused):
        if _value(Document(path, apply_edits(edits, snapshot.text)[path]).get(removed.route)) == value:
            return edits
    # Its old text does not fit here, as when it used an anchor that has gone, so it is written out anew.
    return document.insert(section, value, key=name, at=at)


def _as_written(edit: Edit, removed: Removed, snapshot: Snapshot) -> Edit:
    """Swap the stand-in that an edit adds for the definition's own text, with its comments."""
    found = re.search(r"^( *).*\n *restored: here", edit.text, re.MULTILINE)
    if found is None:
        return edit
    indent = found[1]
    if found.start() == 0:
        indent += " " * (edit.start - snapshot.text(edit.path).rfind("\n", 0, edit.start) - 1)
    text = re.sub(r"\n(?=.)", f"\n{indent}", removed.text)
    return Edit(edit.path, edit.start, edit.end, edit.text[: found.end(1)] + text + edit.text[found.end() :])


def _gone(earlier: dict[Route, str], later: dict[Route, str]) -> Iterator[tuple[Route, str]]:
    added = {(route[:-1], _body(route, text)) for route, text in later.items() if route not in earlier}
    for route, text in earlier.items():
        body = _body(route, text)
        if route not in later and body and (route[:-1], body) not in added:
            yield route, text


def _body(route: Route, text: str) -> str:
    return text.partition(f"{route[-1]}:")[2].strip() if f"{route[-1]}:" in text else text


def _definitions(text: str) -> dict[Route, str] | None:
    """Return each definition's text, or None if the YAML cannot be read."""
    try:
        top = layout_of(text)
    except (yaml.YAMLError, RecursionError):
        return None
    holders: list[tuple[Route, Written]] = [((), top)]
    holders += [(("change",), entry.value) for key, entry in _keyed(top) if key == "change"]
    return {
        (*above, section, name): _entry_text(text, entry, in_flow=group.value.is_flow)
        for above, holder in holders
        for section, group in _keyed(holder)
        if section in KINDS
        for name, entry in _keyed(group.value)
    }


def _keyed(written: Written) -> Iterator[tuple[str, Entry]]:
    return ((entry.key.text, entry) for entry in written.entries if entry.key and entry.key.text != "<<")


def _entry_text(text: str, entry: Entry, *, in_flow: bool) -> str:
    if in_flow:
        return text[entry.start : entry.end]
    start = text.rfind("\n", 0, entry.start) + 1
    indent, end = text[start : entry.start], text.find("\n", entry.end)
    while start and text.startswith(f"{indent}#", above := text.rfind("\n", 0, start - 1) + 1):
        start = above
    return "\n".join(line.removeprefix(indent) for line in text[start : end if end >= 0 else None].split("\n"))


def _names(node: Node | None) -> list[str]:
    return [key.text for key, _ in node.pairs] if isinstance(node, Map) else []


def _value(node: Node | None) -> Value:
    if isinstance(node, Map):
        return {key.text: _value(value) for key, value in node.pairs}
    if isinstance(node, Seq):
        return [_value(item) for item in node.items]
    return node.text if node else ""

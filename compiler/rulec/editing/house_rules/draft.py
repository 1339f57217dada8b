"""One definition's `change` while it is being written, in whichever of the pack's files holds it."""

import re
from collections.abc import Mapping
from dataclasses import replace

from rulec.check.definitions import Definitions
from rulec.diagnostics import Report
from rulec.editing.edits import Edit, Refused, apply_edits
from rulec.editing.homes import file_for_change
from rulec.editing.snapshot import Snapshot
from rulec.editing.splicing.document import Document, Route
from rulec.editing.splicing.values import Braces, Value
from rulec.pipeline import merged_definitions
from rulec.syntax.yaml.nodes import Map, Node, Seq

UNSAYABLE = "The studio cannot write that as a house rule. Write it in the text, under `change`."
_SAMPLES_FOLLOW = re.compile(r"[^\n]*\n\s*?[ \t]#")


class Draft:
    """Splices are made one after another, and `edits` gives their sum. A route starts at the definition's change."""

    def __init__(self, snapshot: Snapshot, section: str, name: str) -> None:
        self._before, self.section, self.name = snapshot, section, name
        self.route = ("change", section, name)
        # A file that cannot be read may hold the change, so each is opened, and refused if it is faulty.
        documents = {file.path: Document(file.path, snapshot.text(file.path)) for file in snapshot.files.files}
        self.path = file_for_change(snapshot, section, name)
        self.text, self.document = snapshot.text(self.path), documents[self.path]

    @property
    def snapshot(self) -> Snapshot:
        """The pack as it now stands."""
        edits = self.edits()
        return self._before.after(edits) if edits else self._before

    def get(self, *route: str | int) -> Node | None:
        return self.document.get((*self.route, *route))

    def splice(self, edits: list[Edit]) -> None:
        if edits:
            self.text = apply_edits(edits, lambda _: self.text)[self.path]
            self.document = Document(self.path, self.text)

    def set(self, route: Route, value: Value) -> None:
        self.splice(self.document.set((*self.route, *route), value))

    def remove(self, route: Route) -> None:
        """Take a part away if it is there, with each parent that it leaves empty. A `why` does not stay alone."""
        if self.get(*route) is None:
            return
        whole = [*self.route, *route]
        while len(whole) > 2 and _size(self.document.get(whole[:-1]), is_change=len(whole) == 4) == 1:
            whole.pop()
        if len(whole) == 2 and _size(self.document.get(["change"])) == 1:
            self._remove_last_section()
        else:
            self._cut(whole)

    def edits(self) -> list[Edit]:
        old, new = self._before.text(self.path), self.text
        return [] if old == new else [Edit.between(self.path, old, new)]

    def _cut(self, route: Route) -> None:
        """Remove an entry with the blank line that set it off, so that changes which come and go leave no trace."""
        edits = self.document.remove(route)
        if len(edits) == 1 and not edits[0].text and self.text.startswith("\n", edits[0].start):
            cut = edits[0]
            before, after = self.text[: cut.start], self.text[cut.end :]
            if before.endswith("\n") and (after.startswith("\n\n") or not after.strip()):
                edits = [replace(cut, start=cut.start - 1)]
            elif before.endswith(":") and after.startswith("\n\n"):
                edits = [replace(cut, end=cut.end + 1)]
        self.splice(edits)

    def _remove_last_section(self) -> None:
        """A bare `change:` stays if comments stand under it, as the samples of a new pack do."""
        change = self.document.get(["change"])
        assert isinstance(change, Map)
        key, node = change.pairs[0]
        start, last = key.span.saved.start, len(self.text[: node.span.saved.end].rstrip())
        line_start, line_end = self.text.rfind("\n", 0, start), (self.text + "\n").index("\n", last)
        bare = self.text[:line_start] + self.text[line_end:]
        root = self.document.root
        assert isinstance(root, Map)
        if self.text[line_start:start].isspace() and _SAMPLES_FOLLOW.match(bare, root.key("change").span.saved.end):
            self.splice([Edit(self.path, line_start, line_end, "")])
        else:
            self._cut(["change"])


def _size(node: Node | None, *, is_change: bool = False) -> int:
    if isinstance(node, Map):
        return sum(not (is_change and key.text == "why") for key, _ in node)
    return len(node.items) if isinstance(node, Seq) else 0


def trimmed(value: Value) -> Value:
    """Return a value as `value_of` would read it back: on one line, with no space around any of its texts."""
    if isinstance(value, Mapping):
        return Braces({name: trimmed(part) for name, part in value.items()})
    return value.strip() if isinstance(value, str) else tuple(map(trimmed, value))


def merged(snapshot: Snapshot) -> tuple[Definitions, list[str]]:
    """Return the definitions with every house rule applied, and the messages of the errors in applying them."""
    report = Report()
    definitions = merged_definitions(snapshot.files, report)
    return definitions, [each.message for each in report.diagnostics if each.severity == "error"]


def refuse_new_faults(before: Snapshot, after: Snapshot) -> None:
    """Refuse a change that cannot be laid over the base. A gap or a wrong value is left for the check to point out."""
    if faults := merged(after)[1]:
        known = merged(before)[1]
        if new := [message for message in faults if message not in known]:
            raise Refused(f"That was not changed: {new[0]}.")

"""Makes several edits in turn, each against the text that the last one left."""

import re
from collections import Counter
from collections.abc import Callable

from rulec.diagnostics import Diagnostic
from rulec.editing.edits import Edit
from rulec.editing.snapshot import Snapshot
from rulec.editing.splicing.document import Document
from rulec.editing.splicing.values import Braces, Value
from rulec.syntax.yaml.nodes import Node, Scalar, Seq

_OPENS_BRACKETS = re.compile(r"(?:&\S+\s+)?[\[{]")


class Rewriting:
    def __init__(self, snapshot: Snapshot) -> None:
        self.before = self.after = snapshot
        self._kinds: dict[str, type[Edit]] = {}

    def document(self, path: str) -> Document:
        return Document(path, self.after.text(path))

    def change(self, path: str, how: Callable[[Document], list[Edit]]) -> None:
        self.apply(how(self.document(path)))

    def apply(self, edits: list[Edit]) -> None:
        self._kinds |= {edit.path: type(edit) for edit in edits}
        self.after = self.after.after(edits)

    def edits(self) -> list[Edit]:
        """Return one edit for each file, which does all that was done to it."""
        return [kind(path, 0, len(self.before.text(path)), self.after.text(path)) for path, kind in self._kinds.items()]


def new_errors(before: Snapshot, after: Snapshot) -> list[Diagnostic]:
    known = Counter((each.code, each.message) for each in before.compiled.diagnostics)
    errors = []
    for each in after.compiled.diagnostics:
        known[each.code, each.message] -= 1
        if each.severity == "error" and known[each.code, each.message] < 0:
            errors.append(each)
    return errors


def as_laid_out(node: Node) -> Value:
    """Return a value that is laid out much as this node is."""
    if isinstance(node, Scalar):
        return node.text
    is_flow = _OPENS_BRACKETS.match(node.source.text, node.start)
    if isinstance(node, Seq):
        items = list(map(as_laid_out, node.items))
        return tuple(items) if is_flow else items
    pairs = {key.text: as_laid_out(value) for key, value in node}
    return Braces(pairs) if is_flow else pairs

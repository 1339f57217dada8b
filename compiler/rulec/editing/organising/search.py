"""Finds definitions by their names, their titles and the words in them."""

from collections.abc import Iterable, Iterator, Sequence
from unicodedata import combining, normalize

from rulec.diagnostics import CompileError
from rulec.editing.outline import Item, Place, place_of
from rulec.editing.snapshot import Snapshot
from rulec.immutable import immutable
from rulec.syntax.yaml.nodes import Map, Node, Scalar, Seq

_BEFORE, _LENGTH = 12, 60


@immutable
class Match:
    """`excerpt` is blank, and `place` is None, if the name and title hold all the words."""

    excerpt: str = ""
    place: Place | None = None


def search(snapshot: Snapshot, items: Iterable[Item], query: str) -> dict[str, Match]:
    """Return the items that hold every word of the query, by key. Those that match by name or title come first."""
    words, nodes = _folded(query).split(), _nodes(snapshot)
    named, others = {}, {}
    for item in items:
        heading = _folded(f"{item.name} {item.title}")
        missing = [word for word in words if word not in heading]
        if not missing:
            named[item.key] = Match()
        elif match := _match_within(nodes.get(item.key, ()), missing):
            others[item.key] = match
    return named | others


def _folded(text: str) -> str:
    plain = text if text.isascii() else "".join(each for each in normalize("NFKD", text) if not combining(each))
    return plain.casefold().replace("_", " ").replace("’", "'")


def _nodes(snapshot: Snapshot) -> dict[str, list[Node]]:
    """Return each definition and its changes, with the closest pack's first."""
    try:
        paths = [file.path for pack in snapshot.packs for file in pack.files]
    except CompileError:
        return {}
    nodes: dict[str, list[Node]] = {}
    for root in filter(None, map(snapshot.root, paths)):
        for owner in (root, root.get("change")):
            for section, definitions in owner if isinstance(owner, Map) else ():
                for name, node in definitions if isinstance(definitions, Map) else ():
                    nodes.setdefault(f"{section.text}/{name.text}", []).append(node)
    return nodes


def _match_within(nodes: Iterable[Node], words: Sequence[str]) -> Match | None:
    found: set[str] = set()
    best, most = None, list[str]()
    for scalar in (scalar for node in nodes for scalar in _texts(node, is_top=True)):
        text = _folded(scalar.text)
        held = [word for word in words if word in text]
        found.update(held)
        if len(held) > len(most):
            best, most = scalar, held
    if best is None or found != set(words):
        return None
    return Match(_excerpt(best.text, most[0]), place_of(best.span))


def _texts(node: Node, *, is_top: bool = False) -> Iterator[Scalar]:
    """A definition's own keys, such as `rows`, are the language's words and not the designer's."""
    if isinstance(node, Scalar):
        yield node
    elif isinstance(node, Seq):
        for item in node.items:
            yield from _texts(item)
    else:
        for key, value in node:
            if not is_top:
                yield key
            yield from _texts(value)


def _excerpt(text: str, word: str) -> str:
    line = " ".join(text.split())
    start = line.rfind(" ", 0, max(_folded(line).find(word) - _BEFORE, 0)) + 1
    return ("…" if start else "") + line[start : start + _LENGTH]

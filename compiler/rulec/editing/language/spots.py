"""Finds what the word at the cursor is part of, even in a line that is half typed.

The word is replaced by a marker, the line is closed in a few likely ways, and the compiler's reader does the rest.
"""

import re
from collections.abc import Iterator

from rulec.editing.language.shapes import Shape, shape_at
from rulec.editing.outline import Place
from rulec.editing.snapshot import Snapshot
from rulec.immutable import immutable
from rulec.syntax.yaml.nodes import Map, Node, Scalar, Seq

MARKER = "zqxjmarker"
# The keys whose values are sentences for people to read.
PROSE_KEYS = ("title", "about", "notes", "source", "why", "text", "label", "name", "credit", "license", "heading")
_PAIRS = {"(": ")", "[": "]", "{": "}"}
_OPEN_BLANK = re.compile(r"(?<!\$)\$\(")

Route = tuple[str | int, ...]


@immutable
class Spot:
    """`scalar` holds the marker. `route` leads to it, or for a key to its mapping, through the nodes in `trail`."""

    place: Place
    word: str
    route: Route
    trail: tuple[Node, ...]
    scalar: Scalar
    is_key: bool
    is_head: bool

    @property
    def shape(self) -> Shape:
        return shape_at(self.route, is_head=self.is_head)

    @property
    def before(self) -> str:
        return self.scalar.text.partition(MARKER)[0]

    @property
    def after(self) -> str:
        return self.scalar.text.partition(MARKER)[2]

    @property
    def is_in_blank(self) -> bool:
        """Whether it is within a `$(…)` of some text."""
        return any("(" in _still_open(self.before[each.end() - 1 :], 1) for each in _OPEN_BLANK.finditer(self.before))

    @property
    def is_prose(self) -> bool:
        named = [step for step in self.route if isinstance(step, str)]
        if self.is_key or not named:
            return False
        if named[-2:-1] == ["when"]:
            step = self.trail[self.route.index("when")]
            return isinstance(step, Map) and step.text("type").removesuffix(" or none") == "text"
        owner = self.route[: len(self.route) - self.route[::-1].index(named[-1]) - 1]
        shape = shape_at(owner, is_head=self.is_head)
        return shape.has_conditions_for_keys or named[-1] in PROSE_KEYS and named[-1] in shape.keys

    @property
    def is_formula(self) -> bool:
        if self.is_in_blank:
            return True
        is_quoted = self.before.count('"') % 2
        if self.is_key:
            return self.shape.has_conditions_for_keys and not is_quoted
        return self.shape.is_formula and not self.is_prose and not is_quoted

    @property
    def owner(self) -> tuple[str, str]:
        """The section and name of the definition that it is in, or that its house rule changes."""
        section, name, *_ = (*self.route[self.route[:1] == ("change",) :], "", "")
        return str(section), str(name)


def word_at(text: str, offset: int) -> tuple[int, int]:
    start = end = max(0, min(offset, len(text)))
    while start and f"a{text[start - 1]}".isidentifier():
        start -= 1
    while end < len(text) and f"a{text[end]}".isidentifier():
        end += 1
    return start, end


def spot_at(snapshot: Snapshot, path: str, offset: int, *, is_head: bool) -> Spot | None:
    """Return None in a comment, and where no way of closing the line makes it readable."""
    text = snapshot.text(path)
    start, end = word_at(text, offset)
    line_start, line_end = text.rfind("\n", 0, start) + 1, f"{text}\n".index("\n", end)
    lead, rest = text[line_start:start], text[end:line_end]
    # If another line is at fault, those that this one is indented under still say where it is.
    for above, below in ((text[:line_start], text[line_end:]), (_parents(text[:line_start], f"{lead}x"), "")):
        for line, is_new_key in _closings(lead, rest):
            root = Snapshot(snapshot.place, {path: above + line + below}).root(path)
            if root is None:
                continue
            found = _find(root, (), ())
            if found is None:
                return None
            spot = Spot(Place(path, start, end), text[start:end], *found, is_head)
            if not is_new_key or spot.is_key and _takes_keys(spot, lead):
                return spot
    return None


def closers(text: str) -> str:
    """Return the brackets that would close those which are open at the end of some text."""
    return "".join(_PAIRS[bracket] for bracket in reversed(_still_open(text)))


def _still_open(text: str, least: int = 0) -> list[str]:
    """List the open brackets. With `least`, give up once fewer than that many are open."""
    stack: list[str] = []
    for char in text:
        if char in _PAIRS:
            stack.append(char)
        elif stack and char == _PAIRS[stack[-1]]:
            stack.pop()
            if len(stack) < least:
                break
    return stack


def _closings(lead: str, rest: str) -> Iterator[tuple[str, bool]]:
    """Yield the ways in which the line might be meant, each with whether it makes a key of what was not one."""
    line = lead + MARKER + rest
    is_in_braces = _still_open(lead)[-1:] == ["{"] and lead.rstrip().endswith(("{", ","))
    if is_in_braces and re.match(r" *([,}]|$)", rest):
        yield f"{lead}{MARKER}: 0{rest}{closers(line)}", True
    elif not re.search(r":( |$)", line):
        yield f"{line}: 0", True
    yield line, False
    for quote in ("", '"', "'"):
        if quote or closers(line):
            yield line + quote + closers(line), False


def _takes_keys(spot: Spot, lead: str) -> bool:
    is_item = lead.lstrip().startswith("-") and "{" not in lead
    return spot.shape.may_be("object") and not (is_item and spot.shape.may_be("string"))


def _parents(above: str, line: str) -> str:
    kept: list[str] = []
    for each in reversed(above.split("\n")):
        if each.strip() and not each.lstrip().startswith("#") and _depth(each) < _depth(kept[-1] if kept else line):
            kept.append(each)
    return "".join(f"{each}\n" for each in reversed(kept))


def _depth(line: str) -> float:
    """A list's items may line up with the key that holds them, and are still within it."""
    return len(line) - len(line.lstrip()) + line.lstrip().startswith("- ") / 2


def _find(node: Node, route: Route, trail: tuple[Node, ...]) -> tuple[Route, tuple[Node, ...], Scalar, bool] | None:
    trail = (*trail, node)
    if isinstance(node, Scalar):
        return (route, trail, node, False) if MARKER in node.text else None
    if isinstance(node, Seq):
        within = (_find(item, (*route, number), trail) for number, item in enumerate(node.items))
    else:
        within = (
            (route, trail, key, True) if MARKER in key.text else _find(value, (*route, key.text), trail)
            for key, value in node
        )
    return next(filter(None, within), None)

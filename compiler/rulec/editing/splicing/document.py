"""The edits that change, add, remove and reorder the entries of one YAML file."""

import re
from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise

from rulec.diagnostics import CompileError, Report, Span
from rulec.editing.edits import Edit, Refused
from rulec.editing.splicing.aliases import Stretch, handed_on, passes_its_anchor, said_by
from rulec.editing.splicing.layout import Entry, Written, layout_of
from rulec.editing.splicing.values import Braces, Value, block, entry_text, inline, takes_lines, value_of
from rulec.formats.pack.scalars import scalar
from rulec.syntax.decoding import decode
from rulec.syntax.yaml.nodes import Map, Node, Scalar, Seq
from rulec.syntax.yaml.reader import read_yaml

# The way from the top of a file to an entry. Text is a key, and a number is a position in a list or a mapping.
Route = Sequence[str | int]
_COPIED = "This part is a copy of another, made with `*` or `<<`. Change it in the text."
_PASSES = "That would put a copy, made with `*`, before what it copies. Move it in the text."
# Inside brackets, this is all that may follow an entry that ends its line.
_LINE_TAIL = re.compile(r"[ \t]*(,?)(?:[ \t]+#[^\n]*)?[ \t]*(?=\n)")
_BLANK_LINE = re.compile(r"\n[ \t]*\n")


class Document:
    """Each method returns edits against the text given here. Those for different entries can be applied together."""

    def __init__(self, path: str, text: str) -> None:
        self._source, report = decode(path, text.encode()), Report()
        try:
            self.root = read_yaml(self._source, report)
            report.raise_errors()
        except CompileError as error:
            raise Refused(f"First mend the text of `{path}`: {error.diagnostics[0].message}.") from None
        self._text = self._source.text
        self._top = Entry(0, None, layout_of(self._text))
        self._has_merges = "<<" in self._text

    def get(self, route: Route) -> Node | None:
        """Return what the compiler reads at the end of a route."""
        node: Node | None = self.root
        for step in route:
            if isinstance(step, str):
                node = node.get(step) if isinstance(node, Map) else None
            elif isinstance(node, Map):
                node = node.pairs[step][1] if step < len(node.pairs) else None
            else:
                node = node.items[step] if isinstance(node, Seq) and step < len(node.items) else None
        return node

    def set(self, route: Route, value: Value) -> list[Edit]:
        """Give an entry this value. Keys of the route that are not there yet are added, each after its siblings."""
        trail = self._trail(route)
        rest = route[len(trail) - 1 :]
        if not rest:
            return self._replace(trail, value)
        if copied := self.get(route[: len(trail) - 1]) if trail[-1].value.kind == "alias" else None:
            return self._replace(trail, _with_part(value_of(copied), rest, value))
        if len(rest) > 1 and (merged := self.get(route[: len(trail)])):
            return self.set(route[: len(trail)], _with_part(value_of(merged), rest[1:], value))
        for key in reversed(rest[1:]):
            value = {str(key): value}
        return self.insert(route[: len(trail) - 1], value, key=str(rest[0]))

    def insert(self, route: Route, value: Value, *, key: str | None = None, at: int | None = None) -> list[Edit]:
        """Add a pair, or with no key an item, to the mapping or list at a route. It goes last unless `at` is given."""
        return self.insert_all(route, [(key, value)], at=at)

    def insert_all(self, route: Route, new: Sequence[tuple[str | None, Value]], *, at: int | None = None) -> list[Edit]:
        trail = self._trail(route)
        parent = trail[-1].value
        if parent.kind == "alias":
            raise Refused(_COPIED)
        is_list = new[0][0] is None
        is_mixed = len(trail) > len(route) and parent.entries and is_list != (parent.entries[0].key is None)
        if is_mixed or (isinstance(self.root, Scalar) and self.root.text):
            wanted = "a list" if is_list else "`name: value` lines"
            raise Refused(f"First mend the text of `{self._source.path}`: it has something else in place of {wanted}.")
        if len(trail) <= len(route) or not parent.entries:
            return self.set(route, [value for _, value in new] if is_list else {str(key): value for key, value in new})
        entries, column = parent.entries, self._column(parent.entries[0].start)
        at = len(entries) if at is None else at
        # A blank line sets off a file's sections, and the longer definitions in them.
        is_set_off = not route or (len(route) == 1 and "\n" in self._text[entries[-1].start : entries[-1].end])
        separator = self._separator(parent, is_roomy=is_set_off and takes_lines(new[0][1]))
        text = separator.join(entry_text(key, value, column, in_flow=parent.is_flow) for key, value in new)
        if at == 0:
            return [self._edit(entries[0].start, entries[0].start, text + separator)]
        after = self._extent(parent, entries[at - 1])[1]
        if parent.is_flow and "\n" in separator and (tail := _LINE_TAIL.match(self._text, after)):
            # A comment stays on the line of the entry that it is about.
            rest = Span(self._source, after, tail.end()).saved.text
            return [self._edit(after, tail.end(), f"{'' if tail[1] else ','}{rest}{separator[1:]}{text}{tail[1]}")]
        return [self._edit(after, after, separator + text)]

    def remove(self, route: Route, *, keep: int | None = None) -> list[Edit]:
        """Take an entry away. With `keep`, parents that it leaves empty go too, but for the route's first `keep`."""
        trail = self._whole_trail(route)
        entries = trail[-2].value.entries
        if len(entries) == 1 and keep is not None and len(route) - 1 > keep:
            return self.remove(route[:-1], keep=keep)
        return self._without(trail[:-1], {place for place, each in enumerate(entries) if each is trail[-1]})

    def remove_all(self, route: Route, positions: Collection[int]) -> list[Edit]:
        """Take several entries from the mapping or list at a route."""
        trail = self._whole_trail(route)
        self._check_positions(trail[-1].value)
        return self._without(trail, frozenset(positions))

    def write_out(self, route: Route) -> list[Edit]:
        """Replace the first alias on a route with what it says, so that it can be changed apart from its original."""
        trail = self._trail(route)
        if trail[-1].value.kind != "alias":
            return []
        value, original = said_by(trail[-1].value), trail[-1].value.original
        if original and original.entries and not original.is_flow:
            value = dict(value) if isinstance(value, Mapping) else list(value)
        return self._replace(trail, value)

    def reorder(self, route: Route, order: Sequence[int]) -> list[Edit]:
        """Put a mapping's or list's entries in a new order, which lists their present positions."""
        parent = self._whole_trail(route)[-1].value
        self._check_positions(parent)
        if passes_its_anchor([parent.entries[origin].value for origin in order]):
            raise Refused(_PASSES)
        slots = [self._extent(parent, entry) for entry in parent.entries]
        return [
            self._edit(*slots[to], Span(self._source, *slots[origin]).saved.text)
            for to, origin in enumerate(order)
            if to != origin
        ]

    def rename(self, route: Route, key: str) -> list[Edit]:
        *_, parent, entry = self._whole_trail(route)
        assert entry.key
        return [self._edit(entry.key.start, entry.key.end, scalar(key, parent.value.is_flow))]

    def _trail(self, route: Route) -> list[Entry]:
        """Return the entries on a route, from the file itself and for as far as they are written there."""
        trail = [self._top]
        for step in route:
            entries = trail[-1].value.entries
            if isinstance(step, int):
                if self._has_merges and any(entry.key and entry.key.text == "<<" for entry in entries):
                    raise Refused(_COPIED)
                found = entries[step] if step < len(entries) else None
            else:
                found = next((entry for entry in entries if entry.key and entry.key.text == step), None)
            if found is None:
                break
            trail.append(found)
        return trail

    def _whole_trail(self, route: Route) -> list[Entry]:
        trail = self._trail(route)
        if len(trail) <= len(route):
            raise Refused(_COPIED if self.get(route) else "That is no longer in the file.")
        return trail

    def _check_positions(self, parent: Written) -> None:
        """Positions count the entries as the compiler reads them, so all must be written here."""
        if parent.kind == "alias" or any(entry.key and entry.key.text == "<<" for entry in parent.entries):
            raise Refused(_COPIED)

    def _without(self, trail: list[Entry], positions: Collection[int]) -> list[Edit]:
        parent = trail[-1].value
        kept = [place for place in range(len(parent.entries)) if place not in positions]
        if not kept:
            return self._replace(trail, {} if parent.kind == "map" else ())
        stretches: list[Stretch] = []
        for start, end in sorted(self._removal(parent, place, kept) for place in positions):
            if stretches and start <= stretches[-1][1]:
                start, end = stretches[-1][0], max(end, stretches.pop()[1])
            stretches.append((start, end))
        gone = [parent.entries[place].value for place in positions]
        return [self._edit(*stretch, "") for stretch in stretches] + self._handed_on(gone)

    def _removal(self, parent: Written, place: int, kept: Sequence[int]) -> Stretch:
        """Return the text that goes with an entry: its whole lines, or else the entry and one separator."""
        entries = parent.entries
        start, end = self._extent(parent, entries[place])
        if place < kept[0] and not parent.is_flow and not self._starts_line(entries[0].start):
            return start, entries[place + 1].start
        tail = _LINE_TAIL.match(self._text, end)
        if self._starts_line(start) and (tail or not parent.is_flow):
            line_start, end = start - self._column(start), tail.end() if tail else end
            is_at_top = place < kept[0] and entries[0].start == self._column(entries[0].start)
            return (line_start, end + 1) if is_at_top else (line_start - 1, end)
        if place < kept[-1]:
            return start, entries[place + 1].start
        before = entries[place - 1].end
        return (start, end) if place - 1 == kept[-1] and "#" in self._text[before:start] else (before, end)

    def _handed_on(self, gone: Sequence[Written]) -> list[Edit]:
        return [self._edit(*stretch, text) for stretch, text in handed_on(self._top.value, gone)]

    def _replace(self, trail: list[Entry], value: Value) -> list[Edit]:
        return self._rewritten(trail, value) + self._handed_on([entry.value for entry in trail[-1].value.entries])

    def _rewritten(self, trail: list[Entry], value: Value) -> list[Edit]:
        entry, old = trail[-1], trail[-1].value
        if len(trail) == 1:
            return [self._edit(old.start, old.end, block(value, 0) + ("" if old.entries else "\n"))]
        in_flow, column = trail[-2].value.is_flow, self._column(entry.start)
        if old.kind == "scalar" and old.text == value:
            return []
        was_lines = bool(old.entries) and not old.is_flow
        if in_flow or not (was_lines or takes_lines(value)):
            gap = " " if old.start == old.end and self._text[old.start - 1] != " " else ""
            return [self._edit(old.start, old.end, gap + self._spelt_like(old, value, in_flow))]
        # The value moves onto lines of its own or off them, so all that follows the colon or dash is written anew.
        start = self._text.index(":", entry.key.end) + 1 if entry.key else entry.start + 1
        start = max(start, old.anchor_end)
        if not takes_lines(value):
            return [self._edit(start, old.end, f" {inline(value, in_flow=False)}")]
        if was_lines:
            indent = max(self._column(old.start), column + 2 if isinstance(value, Mapping) else 0)
            return [self._edit(old.start, old.end, " " * (indent - self._column(old.start)) + block(value, indent))]
        line_end = self._extent(trail[-2].value, entry)[1]
        lines = f"\n{' ' * (column + 2)}{block(value, column + 2)}"
        return [self._edit(start, line_end, Span(self._source, old.end, line_end).saved.text + lines)]

    def _spelt_like(self, old: Written, value: Value, in_flow: bool) -> str:
        """Keep the quote marks that a value had, where they can hold the new one."""
        is_quoted = old.style in ("'", '"') and bool(old.text)
        if is_quoted and isinstance(value, str) and value.isprintable() and not re.search(r"""['"\\]""", value):
            return f"{old.style}{value}{old.style}"
        return inline(value, in_flow=in_flow)

    def _separator(self, parent: Written, *, is_roomy: bool) -> str:
        """Return what stands between two entries, as the file has it."""
        gaps = [self._text[one.end : other.start] for one, other in pairwise(parent.entries[-2:])]
        indent = " " * self._column(parent.entries[0].start)
        if parent.is_flow:
            return f",\n{indent}" if gaps and "\n" in gaps[0] else ", "
        return f"\n\n{indent}" if is_roomy or (gaps and _BLANK_LINE.search(gaps[0])) else f"\n{indent}"

    def _extent(self, parent: Written, entry: Entry) -> tuple[int, int]:
        """Outside brackets, an entry takes the rest of its last line, and so any comment there."""
        line_end = entry.end if parent.is_flow else self._text.find("\n", entry.end)
        return entry.start, len(self._text) if line_end < 0 else line_end

    def _starts_line(self, offset: int) -> bool:
        return not self._text[offset - self._column(offset) : offset].strip()

    def _column(self, offset: int) -> int:
        return offset - self._text.rfind("\n", 0, offset) - 1

    def _edit(self, start: int, end: int, text: str) -> Edit:
        return Edit.at(Span(self._source, start, end), text)


def _with_part(whole: Value, route: Route, part: Value) -> Value:
    """Return a value with the end of a route within it set to `part`."""
    if not route:
        return part
    step = route[0]
    if isinstance(step, int) and isinstance(whole, tuple | list):
        return tuple(_with_part(each, route[1:], part) if place == step else each for place, each in enumerate(whole))
    parts = Braces(whole if isinstance(whole, Mapping) else {})
    key = step if isinstance(step, str) else list(parts)[step]
    parts[key] = _with_part(parts.get(key, ""), route[1:], part)
    return parts

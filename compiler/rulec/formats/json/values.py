"""Wraps parsed JSON so that each value knows its place in the file, and a wrong type gives a clear error."""

import json
import re
from dataclasses import dataclass
from functools import cached_property

from rulec.diagnostics import Fault, Source, Span, quoted
from rulec.syntax.decoding import tidy

_DEEPEST = 100
_LARGEST = 10**15
_CURE = "Export the file again from the tool that made it, or correct it here."
OTHER_ENCODING = "Save the file as UTF-8, or name its encoding, as in `--encoding cp1252`."
_BETWEEN = re.compile(r"[\s,:]*")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


class _Repeating(dict[str, object]):
    """Marks an object that repeats a key, where a plain dictionary would silently keep only the last value."""


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    members = dict(pairs)
    return members if len(members) == len(pairs) else _Repeating(members)


# Decoding turns every kind of line end into a line feed, even between quotes, so those must be allowed.
_DECODER = json.JSONDecoder(strict=False, parse_int=float, object_pairs_hook=_object)


@dataclass(eq=False)
class Value:
    """A JSON value inside its parent, `holder`. A missing member reads as null, and has its parent's place."""

    source: Source
    data: object
    holder: "Value | None" = None
    key: str | int = ""
    depth: int = 0
    start: int = 0  # For a value with no holder, this is where it begins in the source.

    def __getitem__(self, name: str) -> "Value":
        return self._child(name, self._members().get(name))

    def __contains__(self, name: str) -> bool:
        return isinstance(self.data, dict) and name in self.data

    def has(self, rows: str, *signs: str) -> bool:
        """Return whether there is a key `rows` and one of the `signs`. An object there is a collection's member."""
        return rows in self and any(sign in self and not isinstance(self.peek(sign), dict) for sign in signs)

    def peek(self, *names: str) -> object:
        """Return the raw data at a path of keys, or None if it is absent. Types are not checked."""
        data = self.data
        for name in names:
            data = data.get(name) if isinstance(data, dict) else None
        return data

    def children(self) -> list["Value"]:
        """Return the objects and lists directly inside this value."""
        pairs = enumerate(self.data) if isinstance(self.data, list) else self._members().items()
        return [self._child(key, data) for key, data in pairs if isinstance(data, (dict, list))]

    def items(self) -> list["Value"]:
        if not isinstance(self.data, list | None):
            raise self.misfit("a list in square brackets")
        return [self._child(at, data) for at, data in enumerate(self.data or ())]

    def text(self) -> str:
        if isinstance(self.data, float):
            return f"{self.data:.15g}"
        if not isinstance(self.data, str | None):
            raise self.misfit("text")
        return _UNPRINTABLE.sub("\ufffd", tidy(self.data or "").rstrip("\0")).strip()

    def whole(self) -> int:
        number = self.data
        if isinstance(number, str) and re.fullmatch(r"\s*-?[0-9]+\s*", number):
            number = float(number)
        if not (isinstance(number, float) and number.is_integer() and abs(number) < _LARGEST):
            raise self.misfit("a whole number of at most 15 digits")
        return int(number)

    def misfit(self, wanted: str) -> Fault:
        name = quoted(self.key) if self.key and isinstance(self.key, str) else "this entry"
        state = "is missing: it should be" if self.data is None else "should be"
        return Fault("import", f"{name} {state} {wanted}", self.span, _CURE)

    @property
    def span(self) -> Span:
        start, end = self._place
        return Span(self.source, start, start + 1 if isinstance(self.data, (dict, list)) or end < start else end)

    def _child(self, key: str | int, data: object) -> "Value":
        if self.depth >= _DEEPEST:
            raise _too_deep(self.span)
        return Value(self.source, data, self, key, self.depth + 1)

    def _members(self) -> dict[str, object]:
        if isinstance(self.data, _Repeating):
            seen: set[str | int] = set()
            for key, start, _ in self._scan():
                if key in seen:
                    place = Span(self.source, start, start + 1)
                    raise Fault("duplicate", f"{quoted(str(key))} is given twice", place, "Remove or rename one.")
                seen.add(key)
        if not isinstance(self.data, dict | None):
            raise self.misfit("a set of named parts in curly brackets")
        return self.data or {}

    # Places are looked for only when a message needs one.

    @cached_property
    def _place(self) -> tuple[int, int]:
        if self.holder is None:
            return _skip(self.source.text, self.start), -1
        return self.holder._places.get(self.key, (self.holder._place[0], -1))

    @cached_property
    def _places(self) -> dict[str | int, tuple[int, int]]:
        return {key: (start, end) for key, start, end in self._scan()} if self.data else {}

    def _scan(self) -> list[tuple[str | int, int, int]]:
        text, at = self.source.text, self._place[0] + 1
        found: list[tuple[str | int, int, int]] = []
        while text[at := _skip(text, at)] not in "]}":
            key: str | int = len(found)
            if isinstance(self.data, dict):
                key, at = _DECODER.raw_decode(text, at)
            start = _skip(text, at)
            try:
                at = _DECODER.raw_decode(text, start)[1]
            except RecursionError:
                raise _too_deep(Span(self.source, start, start + 1)) from None
            found.append((key, start, at))
        return found


def parse_json(source: Source) -> Value:
    try:
        return Value(source, _DECODER.decode(source.text))
    except json.JSONDecodeError as error:
        if not source.text.strip():
            return Value(source, None)
        is_cut = error.pos >= len(source.text.rstrip()) or error.msg.startswith("Unterminated")
        message = "this JSON file stops before it is complete" if is_cut else "this cannot be read as JSON"
        hint = f"Look for a missing or extra comma, quotation mark or bracket. {_CURE}"
        if error.msg == "Extra data":
            hint = "A file holds one table, or one list of them in square brackets with commas between."
            hint += " A Foundry pack, with a table on each line, needs a name that ends in `.db`."
        at = min(error.pos, len(source.text.rstrip()) - 1)
        raise Fault("import", message, Span(source, at, at + 1), hint) from None
    except RecursionError:
        depth = 0
        for mark in re.finditer(r'"(?:[^"\\]|\\.)*+"|[\[\]{}]', source.text):
            depth += (mark[0] in "[{") - (mark[0] in "]}")
            if depth > _DEEPEST:
                break
        raise _too_deep(Span(source, *mark.span())) from None


def parse_next(source: Source, at: int) -> tuple[Value | None, int]:
    """Parse the value that starts at `at`, and return it with its end. The value is None if there is no JSON there."""
    try:
        data, end = _DECODER.raw_decode(source.text, at)
    except json.JSONDecodeError:
        return None, at
    except RecursionError:
        raise _too_deep(Span(source, at, at + 1)) from None
    return Value(source, data, start=at), end


def _skip(text: str, at: int) -> int:
    between = _BETWEEN.match(text, at)
    return between.end() if between else at


def _too_deep(span: Span) -> Fault:
    return Fault("limit", f"brackets are nested deeper than the limit of {_DEEPEST}", span, _CURE)

"""A difference as text, Markdown or JSON."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import fields, is_dataclass
from typing import TypeVar

from rulec.diagnostics import plural
from rulec.diff.findings import FACETS, Changed, Edit
from rulec.diff.play.effects import Difference, ExampleEffect, OddsEffect, Play
from rulec.diff.play.figures import figures, measured
from rulec.immutable import immutable
from rulec.model.types import in_words
from rulec.odds.questions import DEPTH
from rulec.wording.quoting import for_markdown

_T = TypeVar("_T")
_MOST_EDITS = 20
_MOST_CASES = 3
_MOST_FIGURES = 4
_LONGEST_PAIR = 80
_LONGEST_INPUTS = 150
# GitHub would notify `@name` and link `#1` even when escaped; an invisible joiner stops it.
_MENTION = re.compile(r"(@|#(?=\d))")


class _Code(str):
    """A name or formula."""


@immutable
class _Line:
    """Levels 1 to 3 are headings, 4 a paragraph, and 5 and deeper the items of a list."""

    level: int
    pieces: Sequence[str]


def as_json(difference: Difference) -> str:
    return json.dumps(difference, indent=2, default=_as_data)


def _as_data(value: object) -> object:
    if is_dataclass(value):
        return {each.name: getattr(value, each.name) for each in fields(value) if "is_model" not in each.metadata}
    return str(value)


def as_text(difference: Difference, everything: bool = False) -> str:
    lines = []
    for line in _Writer(everything).lines(difference):
        text = " ".join("".join(line.pieces).split())
        if line.level <= 2:
            lines += ["", text, "=-"[line.level - 1] * min(len(text), _LONGEST_PAIR)]
        else:
            lines += ["", text] if line.level == 3 else ["  " * max(1, line.level - 4) + text]
    return "\n".join(lines).strip()


def as_markdown(difference: Difference, everything: bool = False) -> str:
    lines = []
    for line in _Writer(everything).lines(difference):
        text = "".join(map(_markdown, line.pieces)).strip()
        if line.level <= 4:
            lines += ["", f"{'#' * (line.level + 1)} {text}" if line.level < 4 else text, ""]
        else:
            lines.append(f"{'  ' * (line.level - 5)}- {text}")
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def _markdown(piece: str) -> str:
    text = " ".join(piece.split())
    if isinstance(piece, _Code) and text:
        fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
        return f"{fence} {text} {fence}" if "`" in text else f"`{text}`"
    escaped = for_markdown(_MENTION.sub("\\1\u2060", text))
    if not text:
        return piece[:1].replace("\n", " ")
    before = " " if piece.startswith(" ") else ""
    after = " " if piece.endswith(" ") else ""
    return before + escaped + after


class _Writer:
    def __init__(self, everything: bool) -> None:
        self._everything, self._shortened = everything, False

    def lines(self, difference: Difference) -> Iterator[_Line]:
        yield _Line(1, [f"{difference.new}, against {difference.old}"])
        if not difference.changes:
            yield _Line(4, ["No differences: the two mean the same."])
            return
        yield _Line(2, ["What changes"])
        for changed in difference.changes:
            yield from self._changed(changed)
        if difference.affected:
            yield _Line(2, ["What that affects"])
            groups: dict[tuple[str, ...], list[str]] = {}
            for each in difference.affected:
                groups.setdefault(tuple(each.through), []).append(each.name)
            for through, names in groups.items():
                yield _Line(5, [*_codes(names), ": through ", *_codes(through)])
        yield from self._effects(difference.play)
        if self._shortened:
            yield _Line(4, ["Add ", _Code("--all"), " to list everything."])

    def _some(self, items: Sequence[_T], most: int) -> tuple[Sequence[_T], int]:
        """Those to show, and how many are left. A line that says "1 more" might as well show it."""
        if self._everything or len(items) <= most + 1:
            return items, 0
        self._shortened = True
        return items[:most], len(items) - most

    def _changed(self, changed: Changed) -> Iterator[_Line]:
        kind = changed.section.removesuffix("s")
        lead = {"added": f"New {kind}", "removed": f"Removed {kind}", "changed": kind.capitalize()}[changed.action]
        yield _Line(3, [f"{lead} ", _Code(changed.name)])
        yield from (_Line(4, [f"Why: {why}"]) for why in changed.why)
        edits, left = self._some(changed.edits, _MOST_EDITS)
        for edit in edits:
            yield from _edit(edit, changed.action == "added")
        if left:
            yield _Line(5, [f"and {left:,} more changes"])

    def _effects(self, plays: Sequence[Play]) -> Iterator[_Line]:
        if not plays:
            return
        yield _Line(2, ["Effect on play"])
        tried, changed = sum(play.tried for play in plays), sum(len(play.examples) for play in plays)
        count = f"Examples that change or no longer fit: {changed:,} of the {tried:,} that these changes reach."
        if tried:
            yield _Line(4, [count])
        for play in plays:
            if play.examples or play.odds or play.results:
                is_titled = play.title != in_words(play.name)
                yield _Line(3, [f"{play.title} (", _Code(play.name), ")"] if is_titled else [play.title])
                yield from self._examples(play.examples)
                yield from self._odds(play.odds)
                for each in play.results:
                    inputs = self._inputs(each.given)
                    yield _Line(5, [f"With {inputs}" if inputs else "Result"])
                    yield from self._figures([f"{shift.of}: {shift.old} → {shift.new}" for shift in each.shifts])
        quiet = [play.name for play in plays if not (play.examples or play.odds or play.results)]
        notes = [["Nothing moves on the inputs tried for ", *_codes(quiet), "."]] if quiet else []
        if not all(odds.exact for play in plays for odds in play.odds):
            cut = f"cut explosions off, or endless nested rolls, after {DEPTH} more rolls"
            notes.append([f"Odds marked † {cut}, or follow an endless tally to one chance in a billion."])
        if notes:
            yield _Line(3, ["Notes"])
        yield from (_Line(5, note) for note in notes)

    def _examples(self, examples: Sequence[ExampleEffect]) -> Iterator[_Line]:
        shown, left = self._some(sorted(examples, key=lambda each: bool(each.misfit)), _MOST_CASES)
        for each in shown:
            inputs = self._inputs(each.given | ({"dice": " ".join(each.dice)} if each.dice else {}))
            yield _Line(5, [f"Example “{each.name}”" if each.name else "Example", f" with {inputs}" if inputs else ""])
            if each.misfit:
                yield _Line(6, [_Code(part) if odd % 2 else part for odd, part in enumerate(each.misfit.split("`"))])
            yield from self._figures([f"{shift.of}: {shift.old} → {shift.new}" for shift in each.shifts])
        if left:
            misfits = sum(bool(each.misfit) for each in examples) - sum(bool(each.misfit) for each in shown)
            yield _Line(5, [f"and {left:,} more examples", f" ({misfits:,} no longer fitting)" if misfits else ""])

    def _odds(self, effects: Sequence[OddsEffect]) -> Iterator[_Line]:
        shown, left = self._some([each for each in effects if each.moves], _MOST_CASES)
        for each in shown:
            inputs = self._inputs(each.given)
            yield _Line(5, [("Odds" if each.exact else "Odds†") + (f" with {inputs}" if inputs else " of a roll")])
            yield from self._figures([f"{measured(move)}: {' → '.join(figures(move))}" for move in each.moves])
        if left:
            yield _Line(5, [f"and the odds move on {left:,} more sets of inputs"])
        if large := sum(each.too_large for each in effects):
            sets = plural(large, "set of inputs", "sets of inputs")
            yield _Line(5, [f"Some odds are too large to work out here, on {sets}. Try ", _Code("rulec odds"), "."])

    def _figures(self, texts: Sequence[str]) -> Iterator[_Line]:
        shown, left = self._some(texts, _MOST_FIGURES)
        yield from (_Line(6, [text]) for text in ([*shown, f"and {left:,} more"] if left else shown))

    def _inputs(self, given: dict[str, str]) -> str:
        text = ", ".join(f"{name.replace('_', ' ')} {value}" for name, value in given.items())
        return text if self._everything or len(text) <= _LONGEST_INPUTS else f"{text[:_LONGEST_INPUTS]}…"


def _codes(names: Sequence[str]) -> list[str]:
    return [piece for name in names for piece in (", ", _Code(name))][1:]


def subject_of(edit: Edit) -> tuple[str, str]:
    """Return the words for what an edit is about, and for its facet, which is empty or ends in a space."""
    noun = {"prose": "", "setting": "", "cell": "row", "key": "roll or key for", "order": "order of"}.get(
        edit.part, edit.part
    )
    what, facet = f"{noun} {edit.key}".strip(), ""
    if edit.part != "cell" and edit.column in FACETS:
        facet = f"{edit.column} "
    elif edit.column:
        what += f", {edit.column}"
    return what, facet


def _edit(edit: Edit, is_new: bool) -> Iterator[_Line]:
    what, facet = subject_of(edit)
    old, new = ((str if edit.part == "prose" else _Code)(text or "(blank)") for text in (edit.old, edit.new))
    if edit.old is None:
        yield _Line(5, [f"{what}: " if is_new or edit.part == "cell" else f"added {what}: ", new])
    elif edit.new is None:
        yield _Line(5, [f"removed {what}: ", old])
    elif len(old) + len(new) <= _LONGEST_PAIR:
        yield _Line(5, [f"{what}: {facet}", old, " → ", new])
    else:
        yield from (
            _Line(5, [f"{what}, {facet}" if facet else what]),
            _Line(6, ["was: ", old]),
            _Line(6, ["now: ", new]),
        )

"""A pack's house rules as the designer reviews them: what each says, what differs, and what that does in play."""

from collections.abc import Iterator, Mapping, Sequence

from rulec.check.definitions import gather
from rulec.check.house_rules.merge import is_spelled_out
from rulec.diagnostics import Report
from rulec.diff.definitions import compare_definitions
from rulec.diff.findings import Changed
from rulec.diff.play import Difference, compare
from rulec.diff.play.effects import Move, Play, Shift
from rulec.diff.play.figures import figures, measured
from rulec.diff.play.report import subject_of
from rulec.editing.house_rules.requests import Request
from rulec.editing.house_rules.undoing import undoing
from rulec.editing.house_rules.writing import said_by
from rulec.editing.outline import Place, place_of_entry
from rulec.editing.snapshot import Snapshot
from rulec.execute.depth import start_module
from rulec.execute.program import Program
from rulec.immutable import immutable
from rulec.pipeline import Compiler
from rulec.syntax.yaml.nodes import Map

Name = tuple[str, str]


@immutable
class Figure:
    """`old` is None for what was added, and `new` for what was removed. `bars` are the two as parts of a whole."""

    what: str
    old: str | None
    new: str | None
    bars: tuple[float, float] | None = None
    is_prose: bool = False
    undoing: Request | None = None  # What takes back this difference alone.


@immutable
class HouseRule:
    """The pack's change to one definition. `parts` are the keys that it has, and `figures` what differs."""

    section: str
    name: str
    why: str
    parts: tuple[str, ...]
    place: Place
    figures: tuple[Figure, ...]
    said: str  # The change as it was written when the figures were found.


@immutable
class Review:
    """`added` names what is wholly new. While the pack has faults it is not compared, so no rule has figures."""

    extends: bool
    is_compared: bool = False
    base_title: str = ""
    rules: tuple[HouseRule, ...] = ()
    added: tuple[Name, ...] = ()


@immutable
class Case:
    heading: str
    figures: tuple[Figure, ...]
    note: str = ""


@immutable
class Effect:
    """What moves in one rule or table. `causes` are all the changed definitions that reach it."""

    name: str
    title: str
    causes: tuple[Name, ...]
    cases: tuple[Case, ...]


def review(snapshot: Snapshot) -> Review:
    if not snapshot.files.bases:
        return Review(extends=False)
    sides = _sides(snapshot)
    differences = {(each.section, each.name): each for each in compare_definitions(*sides)} if sides else {}
    rules = []
    for section, change in gather(snapshot.files, Report()).changes:
        has_parts = section != "options" or is_spelled_out(change.node)
        why = change.parts.text("why") if has_parts else ""
        parts = tuple(each.text for each, _ in change.parts if each.text != "why") if has_parts else ("default",)
        place = place_of_entry(change.key, change.node)
        edits = tuple(_edits(differences.get((section, change.name)), change.parts))
        rules.append(HouseRule(section, change.name, why, parts, place, edits, said_by(change.node)))
    added = tuple(name for name, each in differences.items() if each.action == "added")
    return Review(True, bool(sides), sides[0].pack.info.title if sides else "", tuple(rules), added)


def effects(snapshot: Snapshot) -> list[Effect]:
    """Return what `rulec diff` says of play. It can take some seconds."""
    if (sides := _sides(snapshot)) is None:
        return []
    difference = compare(*sides)
    found = (Effect(each.name, each.title, _causes(difference, each), tuple(_cases(each))) for each in difference.play)
    return [each for each in found if each.cases]


def _sides(snapshot: Snapshot) -> tuple[Program, Program] | None:
    if any(each.severity == "error" for each in snapshot.compiled.diagnostics):
        return None
    old, new = Compiler().compile(snapshot.files.base(), Report()), snapshot.compiled.program
    if old is None:
        return None
    start_module(old)
    start_module(new)
    return old, new


def _edits(changed: Changed | None, change: Map) -> Iterator[Figure]:
    if changed is None:
        return
    for edit in changed.edits:
        what = ", ".join(filter(None, map(str.strip, subject_of(edit))))
        yield Figure(what, edit.old, edit.new, is_prose=edit.part == "prose", undoing=undoing(changed, edit, change))


def _causes(difference: Difference, play: Play) -> tuple[Name, ...]:
    through = {each.name: each.through for each in difference.affected}
    names = [play.name]
    for name in names:
        names += [each for each in through.get(name, ()) if each not in names]
    return tuple((each.section, each.name) for each in difference.changes if each.name in names and each.alters_play)


def _cases(play: Play) -> Iterator[Case]:
    for odds in play.odds:
        heading = f"Odds with {_inputs(odds.given)}" if odds.given else "Odds of a roll"
        if odds.moves:
            note = "" if odds.exact else "Rolls that could go on for ever were cut off."
            yield Case(heading, tuple(map(_moved, odds.moves)), note)
    for result in play.results:
        yield Case(f"With {_inputs(result.given)}" if result.given else "Result", _shifted(result.shifts))
    for example in sorted(play.examples, key=lambda each: bool(each.misfit)):
        inputs = _inputs(example.given | ({"dice": " ".join(example.dice)} if example.dice else {}))
        heading = "Example" + (f" “{example.name}”" if example.name else "") + (f" with {inputs}" if inputs else "")
        yield Case(heading, _shifted(example.shifts), example.misfit)
    if any(odds.too_large for odds in play.odds):
        yield Case("Other odds", (), "Some are too large to work out here.")


def _moved(move: Move) -> Figure:
    whole = 1 if move.measure == "chance" else max(move.old, move.new)
    has_bars = move.measure != "spread" and min(move.old, move.new) >= 0 and whole > 0
    return Figure(
        measured(move), *figures(move), (float(move.old / whole), float(move.new / whole)) if has_bars else None
    )


def _shifted(shifts: Sequence[Shift]) -> tuple[Figure, ...]:
    return tuple(Figure(shift.of, shift.old, shift.new) for shift in shifts)


def _inputs(given: Mapping[str, str]) -> str:
    return ", ".join(f"{name.replace('_', ' ')} {value}" for name, value in given.items())

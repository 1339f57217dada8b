"""Turns a request about a sheet's panels into edits of the pack's own files."""

from collections.abc import Sequence

from rulec.editing.arranging.board import Panel, panels_in, sheet_parts, spare_line
from rulec.editing.arranging.copying import CANNOT_COPY, check_copy, copy_lines, take_up_markdown
from rulec.editing.arranging.requests import MovePanel, Put, Request, Retitle, Step, TakeOff
from rulec.editing.arranging.sheet_text import SheetText
from rulec.editing.arranging.spelling import panel_value
from rulec.editing.edits import Edit, Refused
from rulec.editing.homes import file_for, file_for_change
from rulec.editing.snapshot import Snapshot
from rulec.editing.splicing.document import Document
from rulec.editing.splicing.values import Braces, Value
from rulec.execute.players import for_players
from rulec.execute.program import Program
from rulec.model.pack import Pack
from rulec.model.pruning import definitions_of

_GONE = "The sheet has changed since then. Try again."


def arrange(snapshot: Snapshot, sheet: str, request: Request, automatic: Sequence[Panel] = ()) -> list[Edit]:
    """`automatic` is how a sheet with no panels of its own is laid out now, which is first written down.

    A base's sheet is first copied into a house rule. Raises Refused.
    """
    program = _sound(snapshot, "First mend the text")
    if sheet not in program.pack.sheets:
        raise Refused(_GONE)
    before, parts, text = snapshot, sheet_parts(snapshot, sheet), _own_text(snapshot, sheet)
    panels = panels_in(parts, program.pack) or automatic
    if not panels:
        raise Refused("The sheet is still being laid out. Try again in a moment.")
    listed = parts.get("panels") or parts.get("show")
    if listed is None:
        text.set(["panels"], [_written_down(panel) for panel in panels])
    elif listed.source.path != text.path:
        snapshot = snapshot.after(take_up_markdown(snapshot, listed))
        text = _own_text(snapshot, sheet)
        copy_lines(snapshot, parts, text)
        check_copy(program, _sound(_with_text(snapshot, text), CANNOT_COPY), sheet)
    ready = text.text
    _carry_out(request, panels, program.pack, text)
    if text.text == ready:
        return []
    after = _with_text(snapshot, text)
    _check_secrets(program, _sound(after, "That would not work"))
    return [Edit.between(path, before.text(path), new) for path, new in after.texts.items() if new != before.text(path)]


def add_screen(snapshot: Snapshot, name: str) -> list[Edit]:
    """Give the pack a screen that is laid out automatically. A pack that had no sheets keeps its reference."""
    pack, path = _sound(snapshot, "First mend the text").pack, file_for(snapshot, "sheets", None)
    new: list[tuple[str, Value]] = [] if pack.sheets else [("reference", Braces(layout="handout"))]
    new.append((name, {"title": "GM Screen", "layout": "screen"}))
    return Document(path, snapshot.text(path)).insert_all(["sheets"], new)


def screen_name(taken: Sequence[str]) -> str:
    names = ("screen", *(f"screen_{number}" for number in range(2, len(taken) + 2)))
    return next(name for name in names if name not in map(str.lower, taken))


def _sound(snapshot: Snapshot, otherwise: str) -> Program:
    for error in (each for each in snapshot.compiled.diagnostics if each.severity == "error"):
        raise Refused(f"{otherwise}: {error.message}.")
    return snapshot.compiled.program


def _with_text(snapshot: Snapshot, text: SheetText) -> Snapshot:
    return Snapshot(snapshot.place, {**snapshot.texts, text.path: text.text})


def _own_text(snapshot: Snapshot, sheet: str) -> SheetText:
    """Return the place where the pack itself defines or changes a sheet, or else where it is to change it."""
    routes = (("sheets", sheet), ("change", "sheets", sheet, "replace"), ("change", "sheets", sheet))
    documents = {file.path: Document(file.path, snapshot.text(file.path)) for file in snapshot.files.files}
    for route in routes:
        for path, document in documents.items():
            if document.get(route) is not None:
                return SheetText(path, snapshot.text(path), route)
    path = file_for_change(snapshot, "sheets", sheet)
    return SheetText(path, snapshot.text(path), routes[-1])


def _written_down(panel: Panel) -> Value:
    show = tuple(line.written for line in panel.lines)
    return panel_value({"title": panel.title, "show": show} if panel.title else {"show": show})


def _check_secrets(before: Program, after: Program) -> None:
    known = definitions_of(for_players(before).pack)
    for section, name in definitions_of(for_players(after).pack):
        if section != "sheets" and (section, name) not in known:
            raise Refused(f"Players would then see `{name}`. First give it its own `secret: yes`, or `secret: no`.")


def _carry_out(request: Request, panels: Sequence[Panel], pack: Pack, text: SheetText) -> None:
    last = len(panels) if isinstance(request, Put) else len(panels) - 1
    if isinstance(request, Retitle | MovePanel | Put) and not 0 <= request.panel <= last:
        raise Refused(_GONE)
    match request:
        case Retitle(panel, title) if title.strip() != panels[panel].title:
            text.use_panels()
            text.retitle(panel, title.strip())
        case MovePanel(panel, place) if place != panel and 0 <= place < len(panels):
            text.move_panel(panel, place)
        case TakeOff(line):
            _move(panels, _find(panels, line), None, text)
        case Step(line, direction):
            panel, at = _find(panels, line)
            if to := _neighbour(panels, panel, at, direction):
                _move(panels, (panel, at), to, text)
        case Put(line, panel, before):
            to = _find(panels, before) if before else (panel, len(panels[panel].lines) if panel < len(panels) else 0)
            if any(each.key == line for one in panels for each in one.lines):
                _move(panels, _find(panels, line), to, text)
            elif spare := spare_line(line, pack):
                if to[0] == len(panels):
                    text.use_panels()
                text.move(None, to, spare.written)
            else:
                raise Refused(_GONE)


def _find(panels: Sequence[Panel], key: str) -> tuple[int, int]:
    for number, panel in enumerate(panels):
        for at, line in enumerate(panel.lines):
            if line.key == key:
                return number, at
    raise Refused(_GONE)


def _neighbour(panels: Sequence[Panel], panel: int, at: int, direction: str) -> tuple[int, int] | None:
    """Up and down go on to the next panel at either end. Right from the last panel starts a new one."""
    if direction == "up" and at > 0:
        return panel, at - 1
    if direction == "down" and at + 1 < len(panels[panel].lines):
        return panel, at + 2
    if direction in ("up", "left"):
        return (panel - 1, len(panels[panel - 1].lines)) if panel else None
    if panel + 1 < len(panels):
        return panel + 1, 0 if direction == "down" else len(panels[panel + 1].lines)
    return (panel + 1, 0) if direction == "right" else None


def _move(panels: Sequence[Panel], origin: tuple[int, int], to: tuple[int, int] | None, text: SheetText) -> None:
    home = panels[origin[0]]
    is_alone, is_to_new = len(home.lines) == 1, to is not None and to[0] == len(panels)
    if to in (origin, (origin[0], origin[1] + 1)) or (is_alone and is_to_new and home is panels[-1]):
        return
    if is_alone and len(panels) == 1:
        raise Refused("A sheet needs at least one entry.")
    if is_to_new:
        text.use_panels()
    # What leaves a secret panel stays secret.
    is_exposed = home.is_secret and to is not None and (is_to_new or not panels[to[0]].is_secret)
    text.move(origin, to, {**home.lines[origin[1]].spelt_out(), "secret": "yes"} if is_exposed else None)

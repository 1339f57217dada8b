"""The Panels tab: a sheet's entries as a board, on which they are moved by dragging or by keyboard."""

from dataclasses import replace
from typing import get_args

from nicegui import ui

from rulec.editing.arranging.arrange import add_screen, arrange, screen_name
from rulec.editing.arranging.board import Board, Line, board_of
from rulec.editing.arranging.requests import Direction, MovePanel, Put, Request, Retitle, Step, TakeOff
from rulec.studio import widgets
from rulec.studio.session import Session
from rulec.studio.views.previews.surround import Surround, browser_part, listen, send
from rulec.studio.views.previews.typesetting import Typesetting

_AUTOMATIC = "This sheet lays itself out. Once you move an entry, it keeps the panels that you give it."
_INHERITED = "This sheet is the base's. Moving an entry makes a house rule of it, and leaves the base as it is."


def mount(session: Session) -> None:
    _PanelsView(session)


class _PanelsView:
    def __init__(self, session: Session) -> None:
        self._session, self._typesetting = session, Typesetting.of(session)
        self._board: Board | None = None
        self._sizes: tuple[float, ...] = ()
        self._surround = surround = Surround(session, "panels", "arrangement")
        with surround.tools:
            self._adding = widgets.button("Add a GM screen", self._add_screen, icon="add")
            self._adding.set_visibility(False)
        with surround.body:
            self._note = ui.label().classes("banner")
            self._unwritten = ui.label().classes("empty")
            self._element = browser_part("panel-board")
        surround.on_state = self._send
        surround.follow(self._make)
        session.on("selection", self._send)
        listen(self._element, "arrange", self._arrange)
        listen(self._element, "entry", self._open)

    async def _make(self) -> None:
        session = self._session
        board = await session.run(board_of, session.snapshot(), session.sheet)
        is_waiting = board.is_automatic and board.layout == "screen"
        if not is_waiting:
            self._show(board, ())
        if board.layout != "screen":
            return
        pdf = await self._typesetting.result()
        if is_waiting and pdf.pages:
            board = await session.run(board_of, session.snapshot(), session.sheet, pdf.anchors)
        self._show(replace(board, problems=pdf.problems), pdf.sizes if len(pdf.sizes) == len(board.panels) else ())

    def _show(self, board: Board, sizes: tuple[float, ...]) -> None:
        is_made = bool(board.panels) or not board.problems
        if is_made:
            self._board, self._sizes = board, sizes
            self._note.text = _AUTOMATIC if board.is_automatic else _INHERITED if board.is_inherited else ""
            self._note.set_visibility(bool(self._note.text and board.panels))
            advice = "Choose another sheet above." if board.has_screen else "Add a GM screen to arrange its panels."
            self._unwritten.text = (
                "This sheet has nothing on it yet. Add a table or a rule."
                if board.layout
                else f"This sheet is made for you, and has no panels of its own. {advice}"
            )
            self._unwritten.set_visibility(not board.panels)
            self._element.set_visibility(bool(board.panels))
        self._adding.set_visibility(not board.has_screen)
        self._surround.show(board, is_made=is_made)

    def _send(self) -> None:
        if not (board := self._board):
            return
        sizes = self._sizes or [None] * len(board.panels)
        panels = [
            {"title": each.title, "isSecret": each.is_secret, "size": size, "lines": list(map(self._line, each.lines))}
            for each, size in zip(board.panels, sizes, strict=True)
        ]
        spare = list(map(self._line, board.spare))
        send(self._element, {"panels": panels, "spare": spare, "isLocked": self._surround.state == "old"})

    def _line(self, line: Line) -> dict[str, object]:
        item = self._session.selection
        is_selected = item is not None and (item.section, item.name) in line.definitions
        return {
            "key": line.key,
            "kind": line.kind,
            "title": line.title,
            "isSecret": line.is_secret,
            "isSelected": is_selected,
        }

    async def _arrange(self, told: object) -> None:
        if (board := self._board) and (request := _request_from(told)):
            # An automatic layout is written down only if it is that of the text as it stands.
            automatic = board.panels if board.is_automatic and self._surround.state == "current" else ()
            await self._session.edit(f"Arrange {board.sheet}", arrange, board.sheet, request, automatic)

    def _open(self, key: object) -> None:
        board = self._board
        lines = [*(line for panel in board.panels for line in panel.lines), *board.spare] if board else []
        for definition in next((line.definitions[:1] for line in lines if line.key == key), ()):
            self._session.select(*definition)

    async def _add_screen(self) -> None:
        session = self._session
        name = screen_name([each.name for each in session.analysis.outline if each.section == "sheets"])
        if await session.edit("Add a GM screen", add_screen, name):
            session.choose_sheet(name)


def _request_from(told: object) -> Request | None:
    match told:
        case {"do": "put", "line": str(line), "panel": int(panel), "before": str() | None as before}:
            return Put(line, panel, before)
        case {"do": "step", "line": str(line), "direction": direction} if direction in get_args(Direction):
            return Step(line, direction)
        case {"do": "take-off", "line": str(line)}:
            return TakeOff(line)
        case {"do": "retitle", "panel": int(panel), "title": str(title)}:
            return Retitle(panel, title)
        case {"do": "move-panel", "panel": int(panel), "to": int(to)}:
            return MovePanel(panel, to)
    return None

"""The Text tab: a pack's YAML, one file at a time."""

from pathlib import Path

from nicegui import ui

from rulec.editing.language.spots import PROSE_KEYS
from rulec.editing.outline import Place
from rulec.editing.text_changes import to_offset, to_units
from rulec.project.sources.pack_files import is_head
from rulec.studio import widgets
from rulec.studio.session import Session
from rulec.studio.undo import Step
from rulec.studio.views.editor.assistance import Assistant
from rulec.studio.views.editor.link import Channel, Link
from rulec.studio.views.editor.underlines import Underlines

_COMMANDS = {
    "find": ("Find and replace (Ctrl+F)", "search"),
    "definition": ("Go to definition (F12)", "my_location"),
    "rename": ("Rename everywhere (F2)", "drive_file_rename_outline"),
}
_READ_ONLY = (
    "This is the game that your pack extends, so its text stays as it is. "
    "To make a house rule, change a cell, option or formula in the Grid tab."
)


def mount(session: Session) -> None:
    _Editor(session)


class _Editor:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._path: str | None = None
        self._cursor: int | None = None  # Where the designer has put it, until its definition has been chosen.
        self._is_ready = False
        with ui.element("div").classes("toolbar editor-bar"):
            self._files = ui.select({}, on_change=lambda event: self._switch_to(event.value)).classes("file-switcher")
            self._files.props('dense borderless options-dense aria-label="File"')
            ui.space()
            buttons = {name: widgets.icon_button(label, icon=icon) for name, (label, icon) in _COMMANDS.items()}
        self._banner = ui.label(_READ_ONLY).classes("banner").props("role=note")
        self._banner.set_visibility(False)
        self._channel = channel = Channel().classes("fill text-editor")
        for name, button in buttons.items():
            button.on_click(lambda name=name: channel.send("command", name=name))
        self._link, self._underlines = Link(session, channel), Underlines(session, channel)
        Assistant(session, channel, self._link)
        channel.handlers |= {"ready": self._start, "typed": self._link.typed, "cursor": self._moved, "undo": self._undo}
        session.on("reveal", self._reveal)
        session.on("text", self._follow_text)
        session.on("analysis", self._follow_analysis)
        session.on("examples", self._follow_examples)
        session.on("selection", self._forget_cursor)

    def _start(self) -> None:
        self._is_ready = True
        self._link.copies.clear()
        self._channel.send("start", proseKeys=PROSE_KEYS)
        self._reveal()

    def _reveal(self) -> None:
        if not self._is_ready:
            return
        place, self._path, self._cursor = self._session.revealed, None, None
        self._list_files()
        is_own = place is None or self._session.may_edit(place.path)
        self._banner.set_visibility(not is_own)
        if place is None:
            self._channel.send("show", path="", isEditable=False, at=None)
            return
        self._path, copy = place.path, self._link.share(place.path)
        # The top of a file stands for the file itself, which opens where it was left.
        at = to_units(copy.text, place.start) if place.end else None
        self._channel.send("show", path=place.path, isEditable=is_own, at=at)
        self._send_steps()
        self._underlines.show_faults(place.path, copy)
        self._underlines.show_examples(place.path, copy)

    def _list_files(self) -> None:
        session, analysis = self._session, self._session.analysis
        shown = [session.revealed.path] if session.revealed else []
        paths = dict.fromkeys([*analysis.own_files, *analysis.base_files, *shown])
        options = {path: self._label(path) for path in paths}
        if options != self._files.options or [self._files.value] != shown:
            self._files.set_options(options, value=next(iter(shown), None))
            self._files.set_enabled(len(options) > 1)

    def _label(self, path: str) -> str:
        file, pack = Path(path), Path(self._session.pack or "")
        if file.is_relative_to(pack):
            return file.name if file == pack else file.relative_to(pack).as_posix()
        heads = (Path(each) for each in self._session.analysis.base_files if is_head(Path(each)))
        folder = next((head.parent for head in heads if file.is_relative_to(head.parent)), None)
        return f"{file.relative_to(folder.parent).as_posix() if folder else file.name} (base)"

    def _switch_to(self, path: str | None) -> None:
        revealed = self._session.revealed
        if path and revealed and path != revealed.path:
            self._session.reveal(Place(path, 0, 0))

    def _follow_text(self) -> None:
        if self._path:
            text = self._session.files.text(self._path)
            wide = (self._wide_step(redo=False), self._wide_step(redo=True))
            is_wide = any(step and text in (step.before[self._path], step.after[self._path]) for step in wide)
            self._link.share(self._path, can_be_undone=not is_wide)
            self._send_steps()

    def _wide_step(self, *, redo: bool) -> Step | None:
        """A rename is undone in all its files or in none, so the session does that, and not the editor."""
        step = self._session.next_step(redo=redo)
        return step if step and len(step.after) > 1 and self._path in step.after else None

    def _send_steps(self) -> None:
        self._channel.send("steps", undo=bool(self._wide_step(redo=False)), redo=bool(self._wide_step(redo=True)))

    async def _undo(self, redo: bool) -> None:
        if self._wide_step(redo=redo):
            await self._session.undo(redo=redo)

    def _follow_analysis(self) -> None:
        self._list_files()
        analysis = self._session.analysis
        if self._path and analysis.own_files and self._path not in (*analysis.own_files, *analysis.base_files):
            self._session.reveal(Place(analysis.own_files[0], 0, 0), to_front=False)  # The file has left the pack.
        elif self._path:
            self._underlines.show_faults(self._path, self._link.share(self._path))
            self._select()

    def _follow_examples(self) -> None:
        if self._path:
            self._underlines.show_examples(self._path, self._link.copies[self._path])

    def _moved(self, path: str, at: int) -> None:
        if path == self._path:
            self._cursor = to_offset(self._link.copies[path].text, at)
            self._select()

    def _forget_cursor(self) -> None:
        self._cursor = None

    def _select(self) -> None:
        if self._cursor is None or not self._session.is_checked:
            return
        cursor, self._cursor = self._cursor, None
        for item in self._session.analysis.outline:
            for place in filter(None, (item.place, item.change)):
                if place.path == self._path and place.start <= cursor <= place.end:
                    self._session.select(item.section, item.name)
                    return

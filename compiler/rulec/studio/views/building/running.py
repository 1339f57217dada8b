"""A build or an export in its dialog: its progress, and then its faults or its files."""

import asyncio
from collections.abc import Callable
from functools import partial
from pathlib import Path

from nicegui import ui

from rulec.diagnostics import CompileError, plural
from rulec.editing.outline import Place
from rulec.studio import delivering, widgets
from rulec.studio.delivering import Delivery, Note
from rulec.studio.session import OWN_FAULT, TOO_MUCH, Session
from rulec.studio.workers import WorkerLost

_MOST_NOTES, _MOST_UNFOLDED, _MOST_FILES = 50, 2, 300
_ICONS = {".pdf": "picture_as_pdf", ".html": "web", ".py": "code", ".mjs": "code", ".mts": "code"}
_UNSAVED = "Your last edits are not saved yet, so the files would not match what you see. Settle that, and try again."


class Run:
    """`body` holds the dialog's questions at first, and then each later stage in turn."""

    def __init__(self, session: Session, dialog: ui.dialog) -> None:
        self._session, self._dialog = session, dialog
        self._task: asyncio.Task[Delivery] | None = None
        self.body = ui.element("div").classes("delivery")
        dialog.on_value_change(self._stop)
        session.client.on_delete(self._stop)

    async def start(self, work: Callable[..., Delivery], *args: object, force: bool = False) -> None:
        """Save, and then run `work(project, *args, force)` in a worker."""
        if self._task:
            return
        if not self._session.files.save_now():
            self._show_ending("Nothing was written", _UNSAVED)
            return
        stage = self._show_progress()
        running = self._session.run(work, self._session.project, *args, force, on_progress=stage.set_text, writes=True)
        self._task = task = asyncio.create_task(running)
        await asyncio.wait([task])
        self._task = None
        if self.body.is_deleted:
            return
        self._dialog.props(remove="persistent")
        try:
            self._show_delivery(task.result(), partial(self.start, work, *args, force=True))
        except asyncio.CancelledError:
            self._show_ending("Stopped", "No file was left half written.")
        except WorkerLost:
            self._show_ending("Stopped", TOO_MUCH)
        except RuntimeError:
            self._show_ending("Stopped", OWN_FAULT)
            raise

    def _stop(self) -> None:
        if self._task:
            self._task.cancel()

    def _show_progress(self) -> ui.label:
        self._dialog.props("persistent")
        with self.body.clear():
            stage = ui.label("Starting").classes("delivery-stage").props("role=status")
            ui.linear_progress(show_value=False).props('indeterminate rounded aria-label="Working"')
            with widgets.dialog_buttons():
                _focused(widgets.button("Stop", self._stop))
        return stage

    def _show_ending(self, headline: str, words: str) -> None:
        with self.body.clear():
            _headline(headline, "info", "")
            ui.label(words)
            with widgets.dialog_buttons():
                _focused(widgets.button("Close", self._dialog.close, main=True))

    def _show_delivery(self, delivery: Delivery, replace: Callable[[], object]) -> None:
        files = sorted((*delivery.written, *delivery.unchanged), key=_sheets_first)
        with self.body.clear():
            if delivery.has_failed:
                _headline("Nothing was written", "error_outline", "is-error")
            else:
                _headline(_summary(delivery), "check_circle_outline", "is-good")
                ui.label(f"In {self._session.project.root / delivery.folder}").classes("muted delivery-folder")
            with ui.element("div").classes("delivery-list").props('tabindex=0 role=group aria-label="Results"'):
                if files and len(delivery.notes) > _MOST_UNFOLDED:
                    with ui.element("details"):
                        ui.label(f"{len(delivery.notes)} warnings").tag = "summary"
                        self._show_notes(delivery.notes)
                else:
                    self._show_notes(delivery.notes)
                for file in files[:_MOST_FILES]:
                    self._show_file(file, delivery)
                _and_more(len(files) - _MOST_FILES, "file")
                for file in delivery.removed[:_MOST_FILES]:
                    ui.label(f"Removed {file.relative_to(delivery.folder).as_posix()}").classes("muted")
            with widgets.dialog_buttons():
                if delivery.can_replace:
                    widgets.button("Replace", replace)
                if len(files) > 1:
                    name = f"{'-'.join(delivery.folder.parts[1:]) or self._session.project.root.name}.zip"
                    download = partial(self._download, name, delivering.zipped, delivery.folder, files)
                    widgets.button("Download all", download, icon="download")
                _focused(widgets.button("Close", self._dialog.close, main=True))

    def _show_notes(self, notes: tuple[Note, ...]) -> None:
        for note in notes[:_MOST_NOTES]:
            self._show_note(note)
        _and_more(len(notes) - _MOST_NOTES, "message")

    def _show_note(self, note: Note) -> None:
        with ui.element("div").classes("delivery-note " + ("is-error" if note.is_error else "is-warning")):
            with ui.element("div").classes("delivery-words"):
                widgets.message(note.message)
                if note.hint:
                    widgets.message(note.hint).classes("muted")
                if note.place:
                    ui.label(f"{note.place.path}, line {note.line}").classes("muted")
            if note.place and self._pack_with(note.place):
                widgets.button("Show", partial(self._reveal, note.place))

    def _show_file(self, file: Path, delivery: Delivery) -> None:
        name = file.relative_to(delivery.folder).as_posix()
        with ui.element("div").classes("delivery-file"):
            ui.icon(_ICONS.get(file.suffix, "description"))
            ui.label(name).classes("delivery-words")
            if file in delivery.unchanged:
                ui.label("up to date").classes("muted")
            download = partial(self._download, file.name, delivering.contents, file)
            widgets.icon_button(f"Download {name}", download, icon="download")

    def _pack_with(self, place: Place) -> str | None:
        """Return the pack in which the editor can show this place."""
        analysis = self._session.analysis
        if place.path in (*analysis.own_files, *analysis.base_files):
            return self._session.pack
        file = Path(place.path)
        if file.suffix.lower() not in (".yaml", ".yml") or not self._session.project.holds(place.path):
            return None
        return next((pack for pack in self._session.project.packs() if file.is_relative_to(pack)), None)

    def _reveal(self, place: Place) -> None:
        self._dialog.close()
        if pack := self._pack_with(place):
            if pack != self._session.pack:
                self._session.open_pack(pack)
            self._session.reveal(place)

    async def _download(self, name: str, work: Callable[..., bytes], *args: object) -> None:
        try:
            data = await self._session.run(work, self._session.project, *args)
        except CompileError as error:
            self._session.tell(error.diagnostics[0].message)
        except WorkerLost:
            self._session.tell(TOO_MUCH)
        else:
            self._session.client.download(data, name, "application/octet-stream")


def _sheets_first(file: Path) -> tuple[bool, bool, bool, Path]:
    return file.suffix != ".pdf", file.suffix != ".html", file.suffix != ".md", file


def _summary(delivery: Delivery) -> str:
    counts = [f"{plural(len(delivery.written), 'file')} written"] if delivery.written else []
    counts += [f"{plural(len(delivery.unchanged), 'file')} up to date"] if delivery.unchanged else []
    counts += [f"{plural(delivery.examples_passed, 'example')} passed"] if delivery.examples_passed else []
    return ", ".join(counts) or "There was nothing to write"


def _headline(words: str, icon: str, tone: str) -> None:
    with ui.element("div").classes(f"delivery-headline {tone}").props("role=status"):
        ui.icon(icon)
        ui.label(words)


def _and_more(count: int, noun: str) -> None:
    if count > 0:
        ui.label(f"And {plural(count, f'more {noun}')}.").classes("muted")


def _focused(button: ui.button) -> None:
    """The button that had the focus has just been removed, and the keyboard must stay in the dialog."""
    button.client.run_javascript(f"getHtmlElement({button.id})?.focus()")

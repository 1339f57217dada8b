"""Banners for what stops a file being saved, and the dialogs that settle it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from nicegui import ui

from rulec.editing.edits import Refused
from rulec.project.documents.document import Document
from rulec.project.documents.encoding import LEGACY_ENCODINGS, legacy_readings, saved_bytes, shown_text
from rulec.project.documents.lines import compared
from rulec.project.documents.store import Choice
from rulec.studio import widgets
from rulec.studio.session import Session
from rulec.studio.views.history.comparing import legend, show_lines, show_text

Action = tuple[str, Callable[[str], object]]
_SAMPLE_LINES = 8


class Troubles:
    def __init__(self, session: Session, area: ui.element) -> None:
        self._session, self._files, self._area = session, session.files, area
        self._shown: list[tuple[str, str, list[Action]]] = []

    def show(self) -> None:
        documents = self._files.store.documents.values()
        troubles = [(each.path, *found) for each in documents if (found := self._trouble(each))]
        if troubles == self._shown:
            return
        self._shown = troubles
        with self._area.clear():
            for path, words, actions in troubles:
                with ui.element("div").classes("banner is-warning").props("role=alert"):
                    widgets.message(words)
                    for label, action in actions:
                        widgets.button(label, partial(action, path))

    def _trouble(self, document: Document) -> tuple[str, list[Action]] | None:
        path = document.path
        if document.is_legacy and (document.is_unsaved or self._session.may_edit(path)):
            words = f"`{path}` is in an old encoding, so some letters cannot be read. Convert it to save changes."
            return words, [("Convert…", self._convert)]
        if document.is_in_conflict:
            done = "deleted" if document.saved is None else "changed"
            words = f"`{path}` was {done} in another tab or program before your edits were saved."
            return words, [("Compare and choose…", self._choose)]
        if document.is_stuck:
            words = f"{document.failure} Your edits are kept here, and will be saved once that is put right."
            return words, [("Download a copy", self._download), ("Try again", lambda _: self._files.save_now())]
        return None

    def _download(self, path: str) -> None:
        document = self._files.store.documents[path]
        ui.download.content(saved_bytes(document.style, document.text or ""), Path(path).name)

    async def _choose(self, path: str) -> None:
        store = self._files.store
        document = store.documents[path]
        theirs, mine = document.saved, document.text
        lines = await self._session.run(compared, theirs or "", mine or "")
        can_merge = store.both(path) is not None
        with self._session.client, widgets.dialog("Which version do you want?") as dialog:
            with ui.element("div").classes("conflict"):
                widgets.message(f"Whichever you choose, History keeps the other version of `{path}`.")
                legend("Only in the other version", "Only in yours")
                show_lines(lines, "Differences")
            with widgets.dialog_buttons():
                widgets.button("Decide later", dialog.close)
                other = "Leave it deleted" if theirs is None else "Use the other"
                widgets.button(other, partial(dialog.submit, "theirs"))
                widgets.button("Keep mine", partial(dialog.submit, "mine"), main=not can_merge)
                if can_merge:
                    widgets.button("Keep both changes", partial(dialog.submit, "both"), main=True)
        choice: Choice | None = await dialog
        if choice and document.saved != theirs:
            self._session.tell("The file has changed again. Compare the versions once more.")
        elif choice:
            self._do(partial(store.settle, document.path, choice))

    async def _convert(self, path: str) -> None:
        document = self._files.store.documents[path]
        readings = legacy_readings(document.data or b"")
        if not readings:
            self._session.tell("This file is in no encoding that rulec knows. Save it as UTF-8 in a text editor.")
            return

        def show_sample() -> None:
            lines = [line for line in shown_text(readings[choice.value]).split("\n") if not line.isascii()]
            with sample.clear():
                show_text("\n".join(lines[:_SAMPLE_LINES]), "Sample")

        with self._session.client, widgets.dialog("Convert to UTF-8") as dialog:
            with ui.element("div").classes("conflict"):
                ui.label("Choose the alphabet in which these lines read right. History keeps the file as it was.")
                names = {encoding: LEGACY_ENCODINGS[encoding] for encoding in readings}
                choice = ui.select(names, label="Alphabet", value=next(iter(names)), on_change=show_sample)
                choice.props("outlined dense")
                sample = ui.element("div")
            with widgets.dialog_buttons():
                widgets.button("Cancel", dialog.close)
                widgets.button("Convert", lambda: dialog.submit(choice.value), main=True)
        show_sample()
        if encoding := await dialog:
            self._do(partial(self._files.store.convert, document.path, encoding))

    def _do(self, change: Callable[[], None]) -> None:
        try:
            with self._files.changing():
                change()
        except Refused as refusal:
            self._session.tell(str(refusal))

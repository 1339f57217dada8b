"""Keeps the browser's copy of each file the same as the session's.

Each copy has a version. Typing is accepted only against the latest one. If an edit from here crossed it on the way,
the browser moves the typing past that edit and sends it again, so no key is lost or doubled.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import nicegui.elements.codemirror  # noqa: F401 - This lets the page import CodeMirror.
from nicegui import ui
from nicegui.events import GenericEventArguments

from rulec.editing.edits import Refused
from rulec.editing.text_changes import Change, changes_between, with_changes
from rulec.studio.session import Session
from rulec.studio.undo import TYPING


class Channel(ui.element, component="../../static/editor/text_editor.js"):
    """The editor's element, which passes messages each way. A long one comes in pieces that the socket can carry."""

    def __init__(self) -> None:
        super().__init__()
        self.handlers: dict[str, Callable[..., Any]] = {}
        self._pieces: list[str] = []
        self._is_ready = False
        self.on("piece", self._receive)

    def send(self, kind: str, **data: object) -> None:
        if self._is_ready:
            self.run_method("receive", kind, data)

    def _receive(self, event: GenericEventArguments) -> Any:
        number, count, piece = event.args
        self._is_ready = True
        self._pieces = [*self._pieces[:number], piece]
        if len(self._pieces) != count:
            return None
        kind, data = json.loads("".join(self._pieces))
        return self.handlers[kind](**data)


@dataclass
class Copy:
    text: str
    version: int = 0
    was_editable: bool = False


class Link:
    def __init__(self, session: Session, channel: Channel) -> None:
        self._session, self._channel = session, channel
        self.copies: dict[str, Copy] = {}

    def share(self, path: str, *, can_be_undone: bool = False) -> Copy:
        """Bring the browser's copy up to date."""
        text = self._session.files.text(path)
        if path not in self.copies:
            self.copies[path] = Copy(text)
            self._channel.send("open", path=path, text=text)
        copy = self.copies[path]
        copy.was_editable |= self._session.may_edit(path)
        if copy.text != text:
            changes = changes_between(copy.text, text)
            copy.text, copy.version = text, copy.version + 1
            self._channel.send("changed", path=path, changes=changes, canBeUndone=can_be_undone)
        return copy

    def typed(self, path: str, version: int, changes: list[Change]) -> None:
        if path not in self.copies or not self.copies[path].was_editable:
            return
        copy = self.share(path)
        if version != copy.version:
            return
        copy.text, copy.version = with_changes(copy.text, changes), version + 1
        self._channel.send("accepted", path=path)
        try:
            self._put(path, copy.text)
        except Refused as refusal:
            self._session.tell(str(refusal))
            self.share(path, can_be_undone=True)

    def _put(self, path: str, text: str) -> None:
        if self._session.may_edit(path):
            self._session.put({path: text})
        else:
            # These keys were still on their way when another pack was opened.
            self._session.files.put({path: text}, TYPING)
            self._session.texts_changed()

"""The header's word on whether all is saved. Its script keeps typing in the browser until it is."""

import json
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from os import fsencode

from nicegui import ui
from nicegui.events import GenericEventArguments

from rulec.editing.edits import Refused
from rulec.project.documents.history import Draft, fingerprint
from rulec.studio.session import Session

_connected: set[str] = set()  # The tabs that still look after their own drafts.


class SavedState(ui.element, component="../../static/drafts.js"):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._files = session, session.files
        self._pieces: list[str] = []
        self.props["project"] = sha256(fsencode(session.project.root)).hexdigest()[:16]
        self.props["owner"] = self._files.owner
        self.on("piece", self._take_piece)
        self.on("save", self._save)
        session.client.on_connect(lambda: _connected.add(self._files.owner))
        session.client.on_disconnect(lambda: _connected.discard(self._files.owner))
        self.show()

    def show(self) -> None:
        documents = self._files.store.documents.values()
        stuck = [each for each in documents if each.is_stuck]
        state = {
            "word": "stuck" if stuck else "saving" if any(each.is_unsaved for each in documents) else "saved",
            "saved": [(each.path, fingerprint(each.text or "")) for each in documents if not each.is_unsaved],
            "unsaved": [each.path for each in documents if each.is_unsaved],
            "stuck": [{"path": each.path, "base": each.base, "text": each.text or ""} for each in stuck],
        }
        # It goes as one string, so that no path or text can be taken for an option that NiceGUI evaluates.
        if self.props.get("state") != (packed := json.dumps(state)):
            self.props["state"] = packed

    def _save(self) -> None:
        if self._files.save_now():
            self._session.tell("Saved. The studio also saves by itself as you work.")
        self._files.store.end_versions()

    def _take_piece(self, event: GenericEventArguments) -> None:
        """The browser's drafts come as JSON in pieces, since a message has a limit. An empty piece ends them."""
        if event.args:
            self._pieces.append(str(event.args))
        else:
            packed, self._pieces = "".join(self._pieces), []
            self._recover(list(_drafts_in(packed)))

    def _recover(self, from_browser: list[Draft]) -> None:
        store, kept = self._files.store, list[Draft]()
        with suppress(OSError):
            kept = store.history.drafts()
        drafts = [each for each in (*kept, *from_browser) if each.owner not in _connected]
        # A draft that the browser typed on from comes first, whatever the clocks say.
        passed = {(each.path, mark) for each in from_browser for mark in each.trail[:-1]}
        drafts.sort(key=lambda each: ((each.path, fingerprint(each.text)) not in passed, each.at))
        taken, recovered = [], set()
        for draft in drafts:
            try:
                with self._files.changing():
                    if store.recover(draft):
                        recovered.add(draft.path)
                taken.append((draft.owner, draft.path))
            except Refused as refusal:
                self._session.tell(str(refusal))
        if saved := sorted(path for path in recovered if not store.documents[path].is_unsaved):
            self._session.tell(f"Your last edits to {', '.join(saved)} were recovered and saved.")
        self.run_method("forget", taken)


def _drafts_in(packed: str) -> Iterator[Draft]:
    """What a browser has stored may be damaged, so each draft is checked."""
    try:
        entries = list(json.loads(packed))
    except (ValueError, TypeError):
        return
    for entry in entries:
        match entry:
            case {
                "owner": str(owner),
                "path": str(path),
                "at": int(at) | float(at),
                "base": str() | None as base,
                "text": str(text),
                "trail": list(trail),
            }:
                base = base and _whole(base)
                yield Draft(_whole(owner), _whole(path), at, base, _whole(text), tuple(map(str, trail)))


def _whole(text: str) -> str:
    """JavaScript's text can hold half of a character, which no file can."""
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")

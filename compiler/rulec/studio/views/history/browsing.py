"""The History dialog: earlier versions of the open pack's files, and all that was deleted."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import date, datetime
from functools import partial
from pathlib import Path

from nicegui import ui

from rulec.check.definitions import KINDS
from rulec.diagnostics import CompileError
from rulec.editing.edits import Refused
from rulec.editing.recovering import Removed, removed_definitions, restore_definition
from rulec.immutable import immutable
from rulec.project.documents.disk import DiskError, attempt
from rulec.project.documents.encoding import is_legacy, shown_text
from rulec.project.documents.history import Version
from rulec.project.documents.lines import compared
from rulec.project.documents.trash import Deleted
from rulec.project.sources.pack_files import is_yaml
from rulec.studio import widgets
from rulec.studio.session import Session
from rulec.studio.views.history.comparing import legend, show_lines, show_text
from rulec.studio.workers import WorkerLost

_PAGE = 50
_EMPTY = {
    "versions": "No earlier versions yet. One is kept here each time this pack changes.",
    "deleted": "Nothing has been deleted. Tables, rules, files and packs that you delete can be brought back here.",
}


@immutable
class _Entry:
    """`preview` fills the element that it is given, and returns whether there is anything to restore."""

    title: str
    detail: str
    at: float
    preview: Callable[[ui.element], Awaitable[bool]]
    restore: Callable[[], Awaitable[bool]]


async def open_history(session: Session) -> None:
    session.files.save_now()
    await _HistoryDialog(session).show_tab()


class _HistoryDialog:
    def __init__(self, session: Session) -> None:
        self._session, self._store = session, session.files.store
        self._chosen: _Entry | None = None
        self._buttons: list[ui.element] = []
        with widgets.dialog("History") as self._dialog:
            if self._store.history_failure:
                widgets.message(self._store.history_failure).classes("banner is-warning")
            with ui.tabs() as self._tabs:
                ui.tab("versions", "Earlier versions")
                ui.tab("deleted", "Deleted")
            self._tabs.value = "versions" if session.pack else "deleted"
            self._tabs.props("dense no-caps align=left").classes("view-tabs").on_value_change(self.show_tab)
            self._body = ui.element("div").classes("history")
            with widgets.dialog_buttons():
                widgets.button("Close", self._dialog.close)
                self._restore_button = widgets.button("Restore", self._restore, main=True)

    async def show_tab(self) -> None:
        tab, self._chosen, self._buttons = str(self._tabs.value), None, []
        self._restore_button.disable()
        with self._body.clear():
            waiting = ui.label("Looking…").classes("empty")
        try:
            with attempt(".rulec", "read"):
                entries = self._versions() if tab == "versions" else await self._deleted()
            words = _EMPTY[tab]
        except DiskError as error:
            entries, words = [], str(error)
        if waiting.is_deleted:
            return
        with self._body.clear():
            if not entries:
                widgets.message(words).classes("empty")
                return
            self._list = ui.element("div").classes("history-list").props('role=group aria-label="Entries"')
            self._list.on("keydown", js_handler=_ARROW_KEYS)
            self._preview = ui.element("div").classes("history-preview")
        self._list_more(entries)
        # The newest version is most often the file as it is, so the one before is of more use.
        first = 1 if tab == "versions" and len(entries) > 1 else 0
        await self._choose(entries[first], self._buttons[first])

    def _list_more(self, entries: list[_Entry]) -> None:
        def more() -> None:
            older.delete()
            self._list_more(entries[_PAGE:])

        with self._list:
            for entry in entries[:_PAGE]:
                with ui.element("button").classes("history-entry").props("type=button") as button:
                    widgets.message(entry.title).classes("history-title")
                    ui.label(" · ".join(filter(None, [when(entry.at), entry.detail]))).classes("muted")
                self._buttons.append(button.on("click", partial(self._choose, entry, button), args=[]))
            if len(entries) > _PAGE:
                older = widgets.button("Show older", more)

    async def _choose(self, entry: _Entry, button: ui.element) -> None:
        self._chosen = entry
        self._restore_button.disable()
        for each in self._buttons:
            if each is button:
                each.props("aria-current=true")
            elif "aria-current" in each.props:
                each.props(remove="aria-current")
        with self._preview.clear():
            area = ui.element("div")
        with suppress(OSError, WorkerLost):
            if await entry.preview(area) and not area.is_deleted:
                self._restore_button.enable()

    async def _restore(self) -> None:
        if self._chosen is None:
            return
        self._restore_button.disable()
        try:
            if await self._chosen.restore():
                self._dialog.close()
                return
        except (Refused, DiskError) as refusal:
            self._session.tell(str(refusal))
        self._restore_button.enable()

    def _versions(self) -> list[_Entry]:
        pack = self._session.pack
        return [
            _Entry(
                version.label or "",
                "" if version.path == pack else version.path.removeprefix(f"{pack}/"),
                version.at,
                partial(self._preview_version, version),
                partial(self._restore_version, version),
            )
            for version in (self._store.history.versions(pack) if pack else ())
        ]

    async def _preview_version(self, version: Version, area: ui.element) -> bool:
        now, then = self._session.files.text(version.path), self._store.history.text(version)
        lines = await self._session.run(compared, now, then)
        if not area.is_deleted:
            with area:
                if now == then:
                    ui.label("This is the file as it is now.").classes("empty")
                else:
                    legend("Restoring takes away", "Restoring brings back")
                    show_lines(lines, "What restoring would change")
        return now != then

    async def _restore_version(self, version: Version) -> bool:
        with attempt(version.path, "restored"):
            data = self._store.history.data(version)
        label = f"Restored the version of {_day_and_time(version.at)}"
        if is_legacy(data) and self._session.may_edit(version.path):
            # Its text would lose letters, so the file goes back as it was, and can be converted another way.
            with self._session.files.changing():
                self._store.put_bytes(version.path, data, label)
        else:
            self._session.put({version.path: shown_text(data)}, label)
        return True

    async def _deleted(self) -> list[_Entry]:
        session, removed = self._session, list[Removed]()
        if session.pack:
            with suppress(CompileError, WorkerLost):
                removed = await session.run(removed_definitions, session.project.root, session.snapshot())
        entries = [self._definition_entry(each) for each in removed]
        entries += [self._file_entry(each) for each in self._store.trash.listed()]
        return sorted(entries, key=lambda entry: entry.at, reverse=True)

    def _definition_entry(self, removed: Removed) -> _Entry:
        *above, section, name = removed.route
        session = self._session

        async def preview(area: ui.element) -> bool:
            with area:
                show_text(removed.text, "As it was")
            return True

        async def restore() -> bool:
            if done := await session.edit(f"Restored `{name}`", restore_definition, session.project.root, removed):
                session.select(section, name)
            return done

        return _Entry(name, "house rule" if above else KINDS[section].split()[-1], removed.at, preview, restore)

    def _file_entry(self, deleted: Deleted) -> _Entry:
        session, place = self._session, Path(deleted.place)

        async def preview(area: ui.element) -> bool:
            data = None
            with suppress(OSError):
                data = self._store.trash.read(deleted, place if is_yaml(place) else place / "pack.yaml")
            with area:
                widgets.message(f"Restoring puts `{deleted.place}` back as it was.")
                if data:
                    show_text(shown_text(data), "As it was")
            return True

        async def restore() -> bool:
            with session.files.changing(), attempt(place, "restored"):
                now_at = self._store.trash.bring_back(deleted).as_posix()
                self._store.refresh()
            if now_at != deleted.place:
                session.tell(f"That name is in use again, so it is back as {now_at}.")
            if now_at in session.project.packs():
                session.open_pack(now_at)
            return True

        is_pack = place.parent == session.project.rules
        detail = "pack" if is_pack else f"from {place.parent.as_posix()}"
        return _Entry(place.stem if is_pack and is_yaml(place) else place.name, detail, deleted.at, preview, restore)


_ARROW_KEYS = """(event) => {
    const next = {ArrowDown: event.target.nextElementSibling, ArrowUp: event.target.previousElementSibling}[event.key];
    if (!next) return;
    event.preventDefault();
    next.focus();
    if (next.matches(".history-entry")) next.click();
}"""


def when(at: float) -> str:
    moment = datetime.fromtimestamp(at)
    day = {0: "Today", 1: "Yesterday"}.get((date.today() - moment.date()).days)
    return f"{day}, {moment:%H:%M:%S}" if day else _day_and_time(at)


def _day_and_time(at: float) -> str:
    moment = datetime.fromtimestamp(at)
    return f"{moment.day} {moment:%b %Y, %H:%M}"

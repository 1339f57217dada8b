"""The open pack's definitions, with a search. `static/outline.js` draws the list and takes its keys."""

import json
from collections.abc import Mapping
from functools import partial

from nicegui import events, ui

from rulec.editing.organising.adding import NOUNS, SHAPES
from rulec.editing.organising.search import Match, search
from rulec.editing.outline import Item, Place, items_at, moved, unreadable_files, with_remembered
from rulec.studio import widgets
from rulec.studio.session import Session
from rulec.studio.views.organising.asking import menu_item
from rulec.studio.views.organising.definitions import ask_add, ask_delete, ask_rename
from rulec.studio.views.organising.importing import ask_import

_ICONS = {"tables": "table_rows", "rules": "casino", "options": "tune", "sheets": "description"}
_SEARCH_PAUSE = 0.08


def mount(session: Session) -> None:
    _Outline(session)


class _Outline:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._items: list[Item] | None = None  # This is None until the pack has been checked.
        self._texts: dict[str, str] = {}  # For each file, the text in which the items' places count.
        self._matches: Mapping[str, Match] | None = None
        self._is_written = False
        ui.add_head_html('<script type="module" src="/static/outline.js"></script>')
        with ui.element("div").classes("outline-tools"):
            self._query = ui.input(placeholder="Search  Ctrl+K").classes("outline-search")
            self._query.props("outlined dense aria-label=Search aria-keyshortcuts=Control+K spellcheck=false")
            with widgets.icon_button("Add to this pack", icon="add").props("aria-haspopup=menu"):
                self._build_add_menu()
        self._list = ui.element("rulec-outline")
        self._list.on("act", self._act, js_handler="(event) => emit(event.detail)")
        session.on("pack", self._forget)
        session.on("selection", self._show_selection)
        session.on("examples", self._show)
        session.on("written", self._note_written)
        session.follow(self._follow, events=("analysis",))
        self._searching = session.follow(self._search, events=(), pause=_SEARCH_PAUSE)
        self._query.on_value_change(self._searching.again)
        self._query.on("keydown.enter", self._choose_first)
        self._query.on("keydown.escape", lambda: self._query.set_value(""))

    def _build_add_menu(self) -> None:
        with ui.menu().props("auto-close").classes("studio-menu"):
            for section in SHAPES:
                menu_item(f"New {NOUNS[section]}…", _ICONS[section], partial(ask_add, self._session, section))
            ui.separator()
            menu_item("Import tables…", "upload_file", lambda: ask_import(self._session, into_open=True))

    def _forget(self) -> None:
        self._items, self._texts, self._matches, self._is_written = None, {}, None, False
        self._query.value = ""
        self._show()

    def _note_written(self) -> None:
        self._is_written = True
        if self._session.is_checked:
            self._reveal_written()

    def _reveal_written(self) -> None:
        item, self._is_written = self._session.selection, False
        if item:
            self._session.reveal(item.place, to_front=False)

    async def _follow(self) -> None:
        session, items, unreadable = self._session, list(self._session.analysis.outline), set[str]()
        earlier = self._items or []
        had, has = ({(item.key, bool(item.change)) for item in each} for each in (earlier, items))
        if had - has and not session.analysis.is_sound:
            paths = {place.path for item in earlier for place in (item.place, item.change) if place}
            if unreadable := await session.run(unreadable_files, session.snapshot(), paths):
                items = with_remembered(items, earlier, unreadable)
        texts = {path: session.files.text(path) for path in session.analysis.own_files}
        self._items = items
        self._texts = texts | {path: text for path, text in self._texts.items() if path in unreadable}
        if self._is_written:
            self._query.value = ""
            self._reveal_written()
        self._show()
        if self._query.value:
            self._searching.again()

    async def _search(self) -> None:
        session, query, pack = self._session, self._query.value.strip(), self._session.pack
        matches = await session.run(search, session.snapshot(), self._items or [], query) if query else None
        if (query, pack) == (self._query.value.strip(), session.pack):
            self._matches = matches
            self._show()

    def _show(self) -> None:
        items, matches, faults = self._items or [], self._matches, self._faults()
        if matches is not None:
            by_key = {item.key: item for item in items}
            items = [by_key[key] for key in matches if key in by_key]
        entries = [
            {
                "key": item.key,
                "section": item.section,
                "name": item.name,
                "label": item.label,
                "origin": "own" if item.is_own else "changed" if item.change else "base",
                "fault": faults.get(item.key, ""),
                "excerpt": matches[item.key].excerpt if matches else "",
            }
            for item in items
        ]
        model = {"entries": entries, "isSearch": matches is not None, "note": "" if entries else self._why_empty()}
        self._set("data-outline", json.dumps(model))
        self._show_selection()

    def _why_empty(self) -> str:
        if self._items is None:
            return ""
        if self._matches is not None:
            return "Nothing has those words. Try fewer."
        if not self._session.analysis.is_sound:
            return "Mend the faults in the text, and what it holds is listed here."
        return "This pack is empty. Press + to add a table or a rule."

    def _faults(self) -> dict[str, str]:
        session, faults = self._session, dict[str, str]()
        kinds = {
            "warning": [each for each in session.analysis.problems if each.severity == "warning"],
            "failing": session.failing,
            "error": [each for each in session.analysis.problems if each.severity == "error"],
        }
        for kind, problems in kinds.items():
            places = [each.place for each in problems if each.place]
            faults |= {item.key: kind for item in items_at(session.analysis.outline, places)}
        return faults

    def _show_selection(self) -> None:
        item = self._session.selection
        if item or self._session.analysis.is_sound:
            self._set("data-selected", item.key if item else "")

    def _set(self, name: str, value: str) -> None:
        if self._list.props.get(name) != value:
            self._list.props[name] = value

    async def _choose_first(self) -> None:
        if self._session.pack:
            await self._search()
            if item := self._item(next(iter(self._matches or ()), "")):
                self._choose(item)

    def _item(self, key: object) -> Item | None:
        return next((item for item in self._items or () if item.key == key), None)

    async def _act(self, event: events.GenericEventArguments) -> None:
        action, item = event.args.get("action"), self._item(event.args.get("key"))
        if item is None:
            return
        if action == "choose":
            self._choose(item)
        elif not item.is_own:
            self._session.tell(f"“{item.label}” belongs to the game that this pack extends. Change it under Grid.")
        elif action == "rename":
            ask_rename(self._session, item)
        elif action == "delete":
            await ask_delete(self._session, item)

    def _choose(self, item: Item) -> None:
        match = self._matches.get(item.key) if self._matches else None
        self._session.select(item.section, item.name)
        self._set("data-selected", item.key)
        self._session.reveal(
            self._now(match.place if match and match.place else item.change or item.place), to_front=False
        )

    def _now(self, place: Place) -> Place:
        """The text may have changed since it was last read."""
        if place.path not in self._texts:
            return place
        return moved(place, self._texts[place.path], self._session.files.text(place.path))

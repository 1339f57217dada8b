"""The pack menu, which also follows packs that appear or vanish on the disk."""

import asyncio
import os
from functools import partial
from pathlib import Path

from nicegui import ui

from rulec.editing.organising.packs import titles_of
from rulec.project.sources.pack_files import pack_name
from rulec.studio import widgets
from rulec.studio.session import Session
from rulec.studio.views.organising.asking import menu_item
from rulec.studio.views.organising.importing import ask_import
from rulec.studio.views.organising.packs import ask_delete, ask_house_rules, ask_new_game, ask_rename

_LOOK_SECONDS = 1.0


def mount(session: Session) -> None:
    _PackMenu(session)


class _PackMenu:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._places = list(session.project.packs())
        self._titles: dict[str, str] = {}
        self._labels: dict[str, ui.label] = {}
        self._was_missing = False
        with widgets.button("").props("icon-right=expand_more aria-haspopup=menu").classes("pack-menu") as self._button:
            self._label = ui.label().classes("pack-menu-title")
            with ui.menu().props("auto-close").classes("studio-menu").on("show", self._fetch_titles):
                self._list = ui.element("div")
                ui.separator()
                menu_item("New game…", "casino", lambda: ask_new_game(session))
                menu_item("New house rules…", "edit_note", lambda: ask_house_rules(session))
                menu_item("Import tables…", "upload_file", lambda: ask_import(session))
                ui.separator()
                menu_item("Rename this pack…", "edit", lambda: ask_rename(session))
                menu_item("Delete this pack…", "delete_outline", lambda: ask_delete(session))
        session.on("pack", self._pack_opened)
        session.on("analysis", self._show_title)
        ui.timer(_LOOK_SECONDS, self._look, immediate=False)

    def _title(self, place: str) -> str:
        return self._titles.get(place) or pack_name(Path(place))

    def _pack_opened(self) -> None:
        self._places, self._was_missing = list(self._session.project.packs()), False
        self._button.set_visibility(self._session.pack is not None)
        self._show_list()
        self._show_title()

    def _show_title(self) -> None:
        if place := self._session.pack:
            title = self._session.analysis.title
            # A pack that cannot be read has its name for a title.
            if title and (title != pack_name(Path(place)) or self._session.analysis.is_sound):
                self._titles[place] = title
            self._label.text = self._title(place)
            self._button.props["aria-label"] = f"Pack: {self._title(place)}"
            if place in self._labels:
                self._labels[place].text = self._title(place)

    def _show_list(self) -> None:
        self._labels = {}
        with self._list.clear():
            for place in self._places:
                is_open = place == self._session.pack
                with ui.menu_item(on_click=partial(self._open, place), auto_close=False).props(
                    "role=menuitemradio"
                ) as entry:
                    entry.props.update({"aria-checked": str(is_open).lower(), "data-pack": place})
                    ui.icon("check").classes("" if is_open else "is-blank")
                    with ui.element("div"):
                        self._labels[place] = ui.label(self._title(place))
                        ui.label(place).classes("pack-menu-place muted")

    def _open(self, place: str) -> None:
        if place != self._session.pack:
            self._session.open_pack(place)

    async def _fetch_titles(self) -> None:
        self._titles |= await self._session.run(titles_of, self._places, dict(self._session.files.texts))
        for place, label in self._labels.items():
            label.text = self._title(place)

    async def _look(self) -> None:
        session, pack = self._session, self._session.pack
        try:
            places = list(await asyncio.to_thread(session.project.packs))
        except OSError:
            return  # A folder went while it was being listed.
        if pack != session.pack:
            return
        # Some programs save a file by deleting it and writing another, so it must be missing twice in a row.
        is_missing = pack is not None and not os.path.lexists(pack)
        is_gone, self._was_missing = is_missing and self._was_missing, is_missing
        if pack and is_gone:
            session.tell(f"“{self._title(pack)}” has been moved or deleted elsewhere.")
            session.open_pack(next(iter(places), None))
        elif pack is None and places:
            session.open_pack(places[0])
        elif places != self._places:
            self._places = places
            self._show_list()

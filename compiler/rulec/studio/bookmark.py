"""Keeps the tab's address and title in step with what it shows, so that a reload returns to the same place."""

import json
from collections.abc import Collection, Mapping
from pathlib import Path
from urllib.parse import urlencode

from nicegui import ui

from rulec.studio.session import Session, Side


def mount(session: Session, views: Mapping[Side, Collection[str]]) -> None:
    """Open what the address names, or else the project's first pack."""
    asked, packs = session.client.request.query_params, session.project.packs()
    pack = next((place for place in (asked.get("pack"), session.project.first, *packs) if place in packs), None)
    section, _, name = asked.get("item", "").partition("/")
    is_returning = bool(name) and pack == asked.get("pack")
    written = title = ""

    def return_to_definition() -> None:
        nonlocal is_returning
        if is_returning and session.pack == pack and (item := session.selection):
            is_returning = False
            if (item.section, item.name) == (section, name):
                session.reveal(item.change or item.place, to_front=False)
        is_returning = False

    def write_address() -> None:
        nonlocal written
        if session.pack and not session.is_checked:
            return
        item = session.selection
        parts = {"pack": session.pack, "item": item and f"{item.section}/{item.name}"}
        parts |= {side: view for side, view in session.shown.items() if view != next(iter(views[side]))}
        address = f"/?{urlencode({key: value for key, value in parts.items() if value}, errors='replace')}"
        if address != written:
            written = address
            session.client.run_javascript(f"history.replaceState(null, '', {json.dumps(address.rstrip('?'))})")

    def write_title() -> None:
        nonlocal title
        subject = session.analysis.title or Path(session.pack or "").stem
        if (wanted := f"{subject} · rulec studio" if subject else "rulec studio") != title:
            title = wanted
            ui.page_title(title)

    session.on("analysis", return_to_definition)
    session.on("analysis", write_title)
    session.on("pack", write_title)
    for event in ("pack", "analysis", "selection", "shown"):
        session.on(event, write_address)
    session.open_pack(pack)
    if is_returning:
        session.select(section, name)
    for side, names in views.items():
        if asked.get(side) in names:
            session.show(side, asked[side])

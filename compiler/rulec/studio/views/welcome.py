"""What a project with no packs shows: the three ways to begin."""

from collections.abc import Callable
from functools import partial

from nicegui import ui

from rulec.studio.session import Session
from rulec.studio.views.organising.dropping import DropZone
from rulec.studio.views.organising.importing import ask_import
from rulec.studio.views.organising.packs import ask_house_rules, ask_new_game


def mount(session: Session) -> None:
    with ui.element("div").classes("welcome") as area:
        DropZone(session, area, partial(ask_import, session))
        ui.label("What will you make?").classes("welcome-title").props("role=heading aria-level=1")
        ui.label("Write each rule once, and get its page, its odds and its dice roller.").classes("welcome-lead muted")
        with ui.element("div").classes("welcome-ways"):
            about = "Begin with a small table and a rule that already work, and make them your own."
            _way("casino", "A new game", about, lambda: ask_new_game(session))
            about = "Change a game that comes with rulec, and see what that does to play."
            _way("edit_note", "House rules", about, lambda: ask_house_rules(session))
            about = "Paste tables from a book, or drop spreadsheets and other files on this page."
            _way("upload_file", "Import tables", about, lambda: ask_import(session))
        with ui.element("div").classes("welcome-folder muted"):
            ui.label("Your work is saved as plain text files in")
            ui.label(str(session.project.root)).tag = "code"


def _way(icon: str, title: str, about: str, start: Callable[[], object]) -> None:
    with ui.element("button").classes("welcome-way").props("type=button").on("click", start):
        ui.icon(icon)
        ui.label(title).classes("welcome-way-title")
        ui.label(about).classes("muted")

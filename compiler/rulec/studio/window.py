"""Lays out the window: a header, the outline, what is edited, and what comes of it."""

from collections.abc import Callable, Mapping

from nicegui import ui

from rulec.project.file_errors import named
from rulec.studio import bookmark, widgets
from rulec.studio.session import Session, Side
from rulec.studio.views import (
    building,
    changes,
    editor,
    grid,
    history,
    outline,
    packs,
    page,
    panels,
    pdf,
    problems,
    trial,
    welcome,
)

# Each tab's name in `Session.shown`, its label, and what builds it.
Tabs = Mapping[str, tuple[str, Callable[[Session], None]]]
_MIDDLE: Tabs = {"text": ("Text", editor.mount), "grid": ("Grid", grid.mount), "panels": ("Panels", panels.mount)}
_RIGHT: Tabs = {
    "page": ("Page", page.mount),
    "pdf": ("PDF", pdf.mount),
    "trial": ("Try it", trial.mount),
    "changes": ("Changes", changes.mount),
}
_THEME_COOKIE = "rulec-studio-theme"


def mount(session: Session) -> None:
    ui.add_head_html('<script type="module" src="/static/window.js"></script>')
    with ui.element("div").classes("studio"):
        with ui.element("header").classes("top-bar").props("role=banner"):
            ui.label("rulec").classes("brand")
            packs.mount(session)
            ui.space()
            history.mount(session)
            _undo_buttons(session)
            building.mount(session)
            _theme_switch(session)
        with ui.element("div").classes("welcome-area") as empty:
            welcome.mount(session)
        with ui.element("div").classes("workspace") as workspace:
            with ui.element("nav").classes("outline-area").props('aria-label="Outline"'):
                outline.mount(session)
            with ui.splitter(value=54, limits=(25, 75)).classes("halves") as halves:
                with halves.before:
                    _tabs(session, "middle", _MIDDLE)
                    problems.mount(session)
                with halves.after:
                    _tabs(session, "right", _RIGHT)

    def show_pack() -> None:
        empty.set_visibility(session.pack is None)
        workspace.set_visibility(session.pack is not None)

    session.on("pack", show_pack)
    bookmark.mount(session, {"middle": _MIDDLE, "right": _RIGHT})
    for link in session.project.links_out()[:3]:
        session.tell(f"{named(link)} is a link that leads out of the project, so the studio leaves it alone.")


def _undo_buttons(session: Session) -> None:
    with ui.element("div").classes("undo-buttons") as buttons:
        widgets.icon_button("Undo the last edit", session.undo, icon="undo")
        widgets.icon_button("Redo the edit", lambda: session.undo(redo=True), icon="redo")
    session.on("pack", lambda: buttons.set_visibility(session.pack is not None))
    ui.on("undo-key", lambda event: session.undo(redo=event.args is True))


def _theme_switch(session: Session) -> None:
    """window.js keeps the choice in a cookie, so that the next page comes in the right colours from the start."""
    themes = {"dark": True, "light": False}
    dark = ui.dark_mode(themes.get(session.client.request.cookies.get(_THEME_COOKIE, "")))
    widgets.icon_button("Switch between light and dark", icon="contrast").classes("theme-switch")
    ui.on("theme-chosen", lambda event: dark.set_value(themes.get(str(event.args))))


def _tabs(session: Session, side: Side, views: Tabs) -> None:
    """Hidden views stay built, so that each keeps its scroll position and what was typed into it."""
    with ui.tabs().props("dense no-caps align=left").classes("view-tabs") as tabs:
        for name, (label, _) in views.items():
            ui.tab(name, label)
    panes = {}
    for name, (label, build) in views.items():
        with ui.element("section").classes(f"view view-{name}").props(f'role=tabpanel aria-label="{label}"') as pane:
            build(session)
        panes[name] = pane

    def show_front() -> None:
        tabs.value = session.shown[side]
        for name, pane in panes.items():
            pane.set_visibility(name == session.shown[side])

    show_front()
    tabs.on_value_change(lambda event: session.show(side, str(event.value)))
    session.on("shown", show_front)

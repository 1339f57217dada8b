"""Saving, as the designer sees it: the saved state, what stands in its way, and History."""

from nicegui import ui

from rulec.studio import widgets
from rulec.studio.disk_watcher import DiskWatcher
from rulec.studio.session import Session
from rulec.studio.views.history.browsing import open_history
from rulec.studio.views.history.saved_state import SavedState
from rulec.studio.views.history.troubles import Troubles


def mount(session: Session) -> None:
    state = SavedState(session)
    widgets.button("History", lambda: open_history(session), icon="history")
    with next(each for each in state.ancestors() if "studio" in each.classes):
        troubles = Troubles(session, ui.element("div").classes("save-troubles"))

    def show() -> None:
        if not state.is_deleted:
            state.show()
            troubles.show()

    session.files.on_state = show
    session.client.on_disconnect(session.files.save_now)
    DiskWatcher(session)

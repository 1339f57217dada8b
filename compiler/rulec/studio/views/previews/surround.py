"""What stands around a preview: the choice of sheet, the mark of an old preview, and the sheet's own messages."""

import json
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Literal

from nicegui import ui

from rulec.editing.previewing.sheets import Origin, Preview
from rulec.editing.problems import Problem
from rulec.studio import widgets
from rulec.studio.delivering import without_flags
from rulec.studio.session import Session

State = Literal["working", "old", "current"]
_MOST_PROBLEMS = 20


def browser_part(name: str) -> ui.element:
    """Add the custom element that the script `static/preview/NAME.js` defines."""
    ui.add_head_html(f'<script type="module" src="/static/preview/{name}.js"></script>')
    return ui.element(f"rulec-{name}")


def send(element: ui.element, state: Mapping[str, object]) -> None:
    element.props["data-state"] = json.dumps(state)
    element.update()


def listen(element: ui.element, event: str, handler: Callable[[object], object]) -> None:
    element.on(event, lambda told: handler(told.args), js_handler="(event) => emit(event.detail)")


class Surround:
    """Builds a view's toolbar and notices. The view adds to `tools`, fills `body`, and gives `show` each result."""

    def __init__(self, session: Session, view: str, noun: str) -> None:
        self._session, self._view, self._noun = session, view, noun
        self.shown: Preview | None = None  # What `body` holds.
        self.state: State = "working"
        self.on_state: Callable[[], object] = lambda: None
        self._latest: Preview | None = None
        self._problems: tuple[Problem, ...] = ()
        self._is_choosing = True
        with ui.element("div").classes("preview") as self._whole:
            with ui.element("div").classes("toolbar"):
                self._chooser = ui.select({}, on_change=lambda event: self._choose(event.value))
                self._chooser.props('dense options-dense outlined aria-label="Sheet"').classes("sheet-chooser")
                ui.spinner(size="16px", color=None).classes("preview-spinner").props('aria-hidden="true"')
                ui.space()
                self.tools = ui.element("div").classes("preview-tools")
            with ui.element("div").classes("preview-area"):
                self.body = ui.element("div").classes("preview-body")
                self._empty = ui.label().classes("empty")
                self._old = ui.label().classes("banner is-warning preview-old").props("role=status")
            self._absence = ui.element("div").classes("banner preview-absence")
            self._list = ui.element("div").classes("preview-problems")
        session.on("pack", self._clear)
        session.on("text", self.fall_behind)
        session.on("sheet", self.fall_behind)
        session.on("analysis", self._note_faults)
        session.on("selection", self._follow_selection)
        self._clear()

    def follow(self, work: Callable[[], Awaitable[object]], pause: float = 0) -> Callable[[], None]:
        """Run `work` whenever the pack is sound and has changed. Return a function that runs it again."""
        session = self._session

        async def if_sound() -> None:
            if session.is_checked and session.analysis.is_sound:
                with self._giving_up_on_failure():
                    await work()

        return session.follow(if_sound, self._view, ("analysis", "sheet"), pause).again

    def show(self, preview: Preview, *, is_made: bool) -> None:
        """Note a result. If it was not made, an earlier preview of the same sheet stays, marked as old."""
        self._latest = preview
        if is_made:
            self.shown = preview
        elif self.shown and self.shown.sheet != preview.sheet:
            self.shown = None
        self._is_choosing = False
        self._chooser.set_options({each.name: each.title for each in preview.choices}, value=preview.sheet)
        self._is_choosing = True
        self.list_problems(preview.problems)
        self._set("current" if is_made else "old", "what is listed below is mended")
        self._tell_of_absence()

    def list_problems(self, problems: tuple[Problem, ...]) -> None:
        if problems == self._problems:
            return
        self._problems = problems
        with self._list.clear():
            for problem in problems[:_MOST_PROBLEMS]:
                with ui.element("button").classes(f"preview-problem is-{problem.severity}") as row:
                    ui.icon("error" if problem.severity == "error" else "warning")
                    with ui.element("span"):
                        widgets.message(f"{problem.message[:1].upper()}{problem.message[1:]}. ")
                        widgets.message(without_flags(problem.hint)).classes("muted")
                if problem.place:
                    row.on("click", partial(self._session.reveal, problem.place))

    def selected_anchor(self) -> str | None:
        item = self._session.selection
        origins = self.shown.origins if self.shown and item else ()
        return next((each.anchor for each in origins if item and (item.section, item.name) in each.definitions), None)

    def open(self, anchor: object) -> None:
        """Go to the source of the entry at an anchor, which comes from the browser and may be anything."""
        origins = self.shown.origins if self.shown else ()
        if origin := next((each for each in origins if each.anchor == anchor), None):
            self._open(origin)

    def _open(self, origin: Origin) -> None:
        session = self._session
        assert self.shown
        selected = session.selection and (session.selection.section, session.selection.name)
        wanted = selected if selected in origin.definitions else next(iter(origin.definitions), None)
        section, name = wanted or ("sheets", self.shown.sheet)
        item = next((each for each in session.analysis.outline if (each.section, each.name) == (section, name)), None)
        # An old preview's own places count in a text that has since changed.
        is_exact = item is None or (not wanted and self.state == "current")
        session.select(section, name)
        stays_in_grid = session.shown["middle"] == "grid" and section in ("tables", "options")
        session.reveal(item.change or item.place if item and not is_exact else origin.place, to_front=not stays_in_grid)

    def _choose(self, name: object) -> None:
        if self._is_choosing and isinstance(name, str):
            self._session.choose_sheet(name)

    def _follow_selection(self) -> None:
        if (item := self._session.selection) and item.section == "sheets":
            self._session.choose_sheet(item.name)
        self._tell_of_absence()

    def _tell_of_absence(self) -> None:
        """Say so if the selected table or rule is not on this sheet, and offer one that has it."""
        item, shown = self._session.selection, self.shown
        self._absence.set_visibility(False)
        if not (item and shown and shown.origins) or item.section not in ("tables", "rules") or self.selected_anchor():
            return
        if self.state != "current":
            return
        others = [each for each in shown.choices if each.name != shown.sheet]
        homes = [each for each in others if each.shows and (item.section, item.name) in each.shows]
        homes += [each for each in others if each.shows is None and not each.for_players]
        with self._absence.clear():
            ui.label(f"“{item.label}” is not on this sheet.")
            for home in homes[:1]:
                widgets.button(f"Show {home.title}", partial(self._session.choose_sheet, home.name))
        self._absence.set_visibility(True)

    def _clear(self) -> None:
        self.shown = self._latest = None
        self._chooser.set_options({}, value=None)
        self._absence.set_visibility(False)
        self.list_problems(())
        self._set("working")

    def fall_behind(self) -> None:
        """An old preview keeps its mark until a new one has been made."""
        if self.state != "old":
            self._set("working")

    def _note_faults(self) -> None:
        if not self._session.analysis.is_sound:
            self.list_problems(())
            self._set("old", "the faults in the text are mended")
        elif self.state == "old":
            self._set("working")

    @contextmanager
    def _giving_up_on_failure(self) -> Iterator[None]:
        try:
            yield
        except Exception:
            self._set("old", "your next edit has been checked")
            raise

    def _set(self, state: State, until: str = "") -> None:
        self.state = state
        self._whole.props["data-state"] = state
        self._chooser.set_enabled(self._latest is not None and self._session.analysis.is_sound)
        self.body.set_visibility(self.shown is not None)
        self._old.set_visibility(state == "old" and self.shown is not None)
        self._old.text = f"This is an old {self._noun}. It will catch up when {until}."
        self._empty.set_visibility(self.shown is None)
        self._empty.text = f"The {self._noun} will appear when {until}." if until else f"Making the {self._noun}…"
        self.on_state()

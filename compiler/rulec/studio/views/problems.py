"""The list of a pack's faults, warnings and failing examples. Each leads to its line."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from nicegui import ui

from rulec.diagnostics import listing, plural
from rulec.diagnostics.wording import capital
from rulec.editing.problems import Problem, mend
from rulec.studio import widgets
from rulec.studio.session import Session

_MOST_LISTED = 50


def mount(session: Session) -> None:
    _Problems(session)


class _Problems:
    def __init__(self, session: Session) -> None:
        self._session, self._is_open = session, True
        self._problems: Sequence[Problem] = ()
        self._drawn: object = None
        with ui.element("section").classes("problems").props('aria-label="Problems"'):
            with ui.element("button").classes("problems-head").on("click", self._toggle) as self._head:
                self._icon = ui.icon("check_circle")
                self._summary = ui.label("Checking…").props("role=status")
                self._arrow = ui.icon("expand_more").classes("problems-arrow")
            self._list = ui.element("ul").classes("problems-list")
        for event in ("pack", "analysis", "examples"):
            session.on(event, self._refresh)

    def _toggle(self) -> None:
        self._is_open = not self._is_open
        self._refresh()

    def _refresh(self) -> None:
        session = self._session
        errors = [each for each in session.analysis.problems if each.severity == "error"]
        warnings = [each for each in session.analysis.problems if each.severity != "error"]
        groups = {"fault": errors, "failing example": session.failing, "warning": warnings}
        self._problems = [*errors, *session.failing, *warnings]
        counts = listing((plural(len(group), noun) for noun, group in groups.items() if group), quote=False)
        self._summary.text = counts or ("No problems" if session.is_checked or session.analysis.title else "Checking…")
        severity = "error" if errors or session.failing else "warning" if warnings else "good"
        self._icon.name = "check_circle" if severity == "good" else severity
        self._icon.classes(f"is-{severity}", remove="is-error is-warning is-good")
        self._arrow.name = "expand_more" if self._is_open else "expand_less"
        self._arrow.set_visibility(bool(self._problems))
        self._head.props["aria-expanded"] = str(self._is_open).lower()
        self._list.set_visibility(self._is_open and bool(self._problems))
        # Typing moves most problems without changing what is shown of them, and the list must not flicker.
        looks = [(each.message, each.hint, each.label, _where(each), len(each.fixes)) for each in self._problems]
        if looks != self._drawn:
            self._drawn = looks
            self._list.clear()
            with self._list:
                for number, problem in enumerate(self._problems[:_MOST_LISTED]):
                    self._draw(number, problem)
                if len(looks) > _MOST_LISTED:
                    with ui.element("li").classes("problem muted"):
                        ui.label(f"{len(looks) - _MOST_LISTED:,} more will show once these are mended.")

    def _draw(self, number: int, problem: Problem) -> None:
        with ui.element("li").classes("problem"):
            with ui.element("button").classes("problem-text").on("click", partial(self._go_to, number)):
                severity = "error" if problem.severity == "error" else "warning"
                ui.icon(severity).classes(f"is-{severity}")
                with ui.element("span").classes("problem-words"):
                    widgets.message(capital(problem.message))
                    label = f"{capital(problem.label)}. " if problem.label else ""
                    widgets.message(label + problem.hint).classes("muted")
                ui.label(_where(problem)).classes("problem-place muted")
            if problem.fixes:
                with ui.element("div").classes("problem-fixes"):
                    for fix in problem.fixes:
                        widgets.button(f"Write {fix.text}", partial(self._mend, problem, fix.text)).classes("fix")

    def _go_to(self, number: int) -> None:
        place, analysis = self._problems[number].place, self._session.analysis
        if place and (place.path in (*analysis.own_files, *analysis.base_files) or self._session.may_edit(place.path)):
            self._session.reveal(place)

    async def _mend(self, problem: Problem, text: str) -> None:
        await self._session.edit(f"Write {text}", mend, problem, text)


def _where(problem: Problem) -> str:
    return f"{Path(problem.place.path).name}:{problem.line}" if problem.place else ""

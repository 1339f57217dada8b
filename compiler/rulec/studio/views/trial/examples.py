"""The examples, as passing or failing. They are run after each edit, whichever tab is in front."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from nicegui import ui

from rulec.editing.outline import Place
from rulec.editing.trials.verdicts import Judged, Verdicts, judge_examples
from rulec.studio import widgets
from rulec.studio.session import Session
from rulec.studio.views.trial.parts import section

# The underlines and the answer come first.
_PAUSE = 0.25
_MOST_LISTED = 50
_NONE_YET = "None yet. When an answer is right, choose Save as example, and every later edit is checked against it."


class Examples:
    """Lists those of one rule or table, and any others that fail."""

    def __init__(self, session: Session, on_try: Callable[[Judged], None]) -> None:
        self._session, self._on_try = session, on_try
        self._verdicts = Verdicts()
        self._entry: str | None = None
        self._listed: list[Judged] = []
        self._drawn: object = None
        with ui.element("div") as self._box, section("Examples", "examples") as self._remark:
            self._list = ui.element("div")
        session.follow(self._judge, events=("analysis",), pause=_PAUSE)
        session.on("pack", lambda: self._keep(Verdicts()))

    def show_for(self, entry: str | None) -> None:
        self._entry = entry
        self._draw()

    async def _judge(self) -> None:
        await self._session.wait_for_others()
        self._keep(await self._session.run(judge_examples, self._session.snapshot()))

    def _keep(self, verdicts: Verdicts) -> None:
        self._verdicts = verdicts
        if verdicts.failing != self._session.failing:
            self._session.failing = verdicts.failing
            self._session.emit("examples")
        self._draw()

    def _draw(self) -> None:
        every, stopped = self._verdicts.examples, self._verdicts.stopped
        is_run = self._entry in self._verdicts.entries
        own = [each for each in every if each.entry == self._entry]
        others = [each for each in every if each.fault and each.entry != self._entry]
        counted = own if self._entry else every
        failing = sum(bool(each.fault) for each in counted)
        tally = {
            "passing": len(counted) - failing,
            "failing": failing,
            "failing elsewhere": len(others) if self._entry else 0,
        }
        self._remark.set_text(", ".join(f"{count:,} {words}" for words, count in tally.items() if count))
        self._remark.classes(remove="is-failing", add="is-failing" if failing or others else "")
        self._box.set_visibility(bool(is_run or counted or others or stopped))
        if len(own) > _MOST_LISTED:
            own.sort(key=lambda each: not each.fault)
        self._listed = [*own[:_MOST_LISTED], *others[:_MOST_LISTED]]
        # Most edits only move the examples within their file.
        drawn = (
            self._entry,
            is_run,
            stopped,
            len(own),
            len(others),
            [replace(each, place=Place("", 0, 0)) for each in self._listed],
        )
        if drawn == self._drawn:
            return
        self._drawn = drawn
        with self._list.clear():
            if stopped:
                widgets.message(stopped).classes("trial-fault")
            elif is_run and not own:
                ui.label(_NONE_YET).classes("muted")
            for place, example in enumerate(self._listed):
                self._row(place, example)
            if unlisted := len(own) + len(others) - len(self._listed):
                ui.label(f"… and {unlisted:,} more").classes("muted")

    def _row(self, place: int, example: Judged) -> None:
        name = example.name if example.entry == self._entry else f"{example.entry}: {example.name}"
        with ui.element("div").classes("trial-example is-failing" if example.fault else "trial-example is-passing"):
            mark = ui.icon("cancel" if example.fault else "check_circle").props("role=img aria-hidden=false")
            mark.props["aria-label"] = "Failing" if example.fault else "Passing"
            with ui.element("div").classes("trial-example-text"):
                ui.label(name)
                ui.label(example.claim).classes("muted")
                if example.fault:
                    widgets.message(example.fault).classes("trial-example-fault")
            if example.setup:
                widgets.icon_button(f"Try {name}", partial(self._on_try, example), icon="play_arrow")
            widgets.icon_button(f"Show {name} in the text", partial(self._reveal, place), icon="subject")

    def _reveal(self, place: int) -> None:
        self._session.reveal(self._listed[place].place)

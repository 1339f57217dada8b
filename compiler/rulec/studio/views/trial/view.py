"""Decides what is tried, and replays it on the same dice after each edit."""

from dataclasses import replace
from random import getrandbits

from nicegui import ui

from rulec.editing.outline import Item, Place
from rulec.editing.trials.form import Setup
from rulec.editing.trials.playing import Trial, try_entry
from rulec.editing.trials.saving import save_example
from rulec.editing.trials.verdicts import Judged
from rulec.studio import widgets
from rulec.studio.session import Session
from rulec.studio.views.trial.answer import Answer
from rulec.studio.views.trial.examples import Examples
from rulec.studio.views.trial.form import Form
from rulec.studio.views.trial.odds import Odds

_PAUSE = 0.04
_SECTIONS = ("rules", "tables")
_CHOOSE = "Choose a rule or table in the outline to roll it and see its odds."
_OLD = "The text has a fault, so this is the last answer from before it."
_FAULTY = (
    "This cannot be tried until its faults, and those of what it uses, are mended. They are listed under the text."
)


class TrialView:
    """It stays with the last rule or table while an option or sheet is selected, and with a pinned one always."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._name: str | None = None
        self._setups: dict[str, Setup] = {}
        self._answered: str | None = None  # The rule or table whose answer is shown.
        self._is_pinned = False
        self._follower = session.follow(self._play, "trial", events=(), pause=_PAUSE)
        with ui.element("div").classes("toolbar") as self._toolbar:
            self._title = ui.label().classes("trial-title").props("role=heading aria-level=2")
            self._pin = widgets.icon_button("Keep this in view while editing others", self._toggle_pin, icon="push_pin")
            ui.space()
            self._save = widgets.button("Save as example", self._save_example)
            self._roll = widgets.button("Roll again", self._roll_again, icon="casino", main=True)
        self._banner = ui.label().classes("banner is-warning").props("role=status")
        with ui.element("div").classes("scrolls trial"):
            self._empty = ui.label(_CHOOSE).classes("empty")
            with ui.element("div").classes("trial-body") as self._body:
                self._form = Form(self._type)
                self._answer = Answer(self._give_dice)
                self._odds = Odds(session)
            self._examples = Examples(session, self._try_example)
        session.on("pack", self._start_over)
        session.on("selection", self._follow_selection)
        session.on("analysis", self._replay)
        session.on("text", lambda: self._mark_rows(()))
        session.on("shown", self._catch_up)

    def _start_over(self) -> None:
        self._setups.clear()
        self._open(None)

    def _follow_selection(self) -> None:
        item = self._session.selection
        if item and item.section in _SECTIONS and item.name != self._name and not self._is_pinned:
            self._open(item.name)

    def _replay(self) -> None:
        if self._name and self._session.analysis.is_sound and not self._item(self._name):
            self._open(None)
        self._follow_selection()
        self._follower.again()

    def _catch_up(self) -> None:
        """The rows of a trial are marked only while it can be seen."""
        if self._session.shown["right"] != "trial":
            self._mark_rows(())
            self._odds.stop()
            self._follower.again()

    def _item(self, name: str) -> Item | None:
        outline = self._session.analysis.outline
        return next((item for item in outline if item.section in _SECTIONS and item.name == name), None)

    def _open(self, name: str | None) -> None:
        self._name, self._answered = name, None
        self._set_pinned(False)
        self._form.forget()
        self._odds.stop()
        self._mark_rows(())
        self._examples.show_for(name)
        self._toolbar.set_visibility(name is not None)
        self._empty.set_visibility(name is None)
        self._banner.set_visibility(False)
        self._body.classes(add="is-old").props("inert")
        self._save.disable()
        if name is None:
            self._body.set_visibility(False)
            return
        self._answer.show_dice(self._setups.setdefault(name, Setup(name, seed=getrandbits(32))).dice)
        self._follower.again()

    async def _play(self) -> None:
        if self._name is None:
            return
        setup = self._setups[self._name]
        trial = await self._session.run(try_entry, self._session.snapshot(), setup)
        if setup.name != self._name:
            return
        if trial is None:
            self._show_fault(setup.name)
        else:
            self._setups[setup.name] = replace(setup, typed=trial.typed)
            self._show(trial, self._setups[setup.name])

    def _show_fault(self, name: str) -> None:
        has_old = self._answered == name
        if not has_old:
            self._title.set_text(name)
        self._banner.set_text(_OLD if has_old else _FAULTY)
        self._banner.set_visibility(True)
        self._body.classes(add="is-old").props("inert").set_visibility(has_old)
        self._save.disable()
        self._roll.disable()

    def _show(self, trial: Trial, setup: Setup) -> None:
        self._answered = setup.name
        self._title.set_text(trial.title)
        self._banner.set_visibility(False)
        self._body.classes(remove="is-old").props(remove="inert").set_visibility(True)
        self._form.show(trial.inputs, trial.typed, trial.faults)
        self._answer.show(trial)
        self._save.set_enabled(not trial.faults)
        self._roll.set_enabled(bool(trial.rolled or setup.dice) or "" in trial.faults)
        self._mark_rows(trial.rows)
        self._odds.follow(setup, trial.inputs)

    def _mark_rows(self, rows: tuple[Place, ...]) -> None:
        if rows != self._session.matched_rows:
            self._session.matched_rows = rows
            self._session.emit("trial")

    def _change(self, setup: Setup) -> None:
        if setup != self._setups[setup.name]:
            self._setups[setup.name] = setup
            self._follower.again()

    def _type(self, key: str, text: str) -> None:
        if self._name:
            setup = self._setups[self._name]
            self._change(replace(setup, typed={**setup.typed, key: text}))

    def _give_dice(self, dice: str) -> None:
        if self._name:
            self._change(replace(self._setups[self._name], dice=dice))

    def _roll_again(self) -> None:
        if self._name:
            self._change(replace(self._setups[self._name], seed=getrandbits(32), dice=""))
            self._answer.show_dice("")

    def _try_example(self, example: Judged) -> None:
        assert example.setup
        stays_pinned = self._is_pinned and example.entry == self._name
        self._setups[example.entry] = replace(example.setup, seed=getrandbits(32))
        if example.of:
            self._odds.ask(example.entry, example.of)
        self._open(example.entry)
        self._set_pinned(stays_pinned)
        if not stays_pinned and (item := self._item(example.entry)):
            self._session.select(item.section, item.name)
        ui.run_javascript("document.querySelector('.scrolls.trial').scrollTo(0, 0)")

    async def _save_example(self) -> None:
        if self._name and await self._session.edit(
            f"Add an example to {self._name}", save_example, self._setups[self._name]
        ):
            self._session.tell("Saved as an example.")

    def _toggle_pin(self) -> None:
        self._set_pinned(not self._is_pinned)
        self._follow_selection()

    def _set_pinned(self, is_pinned: bool) -> None:
        self._is_pinned = is_pinned
        self._pin.props["aria-pressed"] = "true" if is_pinned else "false"

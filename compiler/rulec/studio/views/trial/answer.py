"""The answer of a trial, and how the rules came to it."""

from collections.abc import Callable

from nicegui import ui

from rulec.editing.trials.playing import Trial
from rulec.studio import widgets
from rulec.studio.views.trial.parts import section

_DEEPEST = 8


class Answer:
    def __init__(self, on_dice: Callable[[str], None]) -> None:
        self._result = ui.element("div").classes("trial-result").props('role=status aria-label="Answer"')
        with section("Step by step", "steps", is_open=False) as self._rolled:
            self._story = ui.element("div").classes("trial-story").props('tabindex=0 role=group aria-label="Steps"')
            self._dice = widgets.field("Your own dice").classes("trial-dice")
            self._dice.props('stack-label autocomplete=off placeholder="Each face in order, such as 3, 6"')
            self._dice.on_value_change(lambda event: on_dice(event.value or ""))
        self._shown: object = None

    def show_dice(self, dice: str) -> None:
        self._dice.value = dice

    def show(self, trial: Trial) -> None:
        self._dice.set_visibility(bool(trial.rolled) or bool(self._dice.value) or "" in trial.faults)
        self._rolled.set_text(trial.rolled)
        if (shown := (trial.result, trial.refusal, trial.story)) == self._shown:
            return
        self._shown = shown
        self._result.set_visibility(not trial.faults)
        self._result.classes(remove="is-refused", add="" if trial.refusal is None else "is-refused")
        with self._result.clear():
            if trial.refusal is not None:
                widgets.message(f"Refused: {trial.refusal}")
            for line in trial.result:
                ui.label(line)
        with self._story.clear():
            for depth, line in trial.story:
                ui.label(line).style(f"margin-left: {min(depth, _DEEPEST)}em")

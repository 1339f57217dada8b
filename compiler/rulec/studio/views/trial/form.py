"""A field for each input."""

from collections.abc import Callable, Mapping
from functools import partial

from nicegui import ui

from rulec.editing.trials.form import Input
from rulec.studio import widgets
from rulec.studio.views.trial.parts import chooser, show_messages, suggest

_MOST_SUGGESTED = 100


class Form:
    """Its fields are built anew only when the inputs change, so that an edit elsewhere never takes the focus."""

    def __init__(self, on_change: Callable[[str, str], None]) -> None:
        self._on_change = on_change
        self._box = ui.element("div").classes("trial-form").props('role=group aria-label="Inputs"')
        self._faults = ui.element("div").classes("trial-fault").props("role=alert")
        self._inputs: tuple[Input, ...] | None = None
        self._fields: dict[str, ui.element] = {}

    def forget(self) -> None:
        """Have the next `show` build the fields anew. Until then, what is typed into the old ones is ignored."""
        self._inputs, self._fields = None, {}

    def show(self, inputs: tuple[Input, ...], typed: Mapping[str, str], faults: Mapping[str, str]) -> None:
        if inputs != self._inputs:
            self._inputs = inputs
            with self._box.clear():
                self._fields = {each.name: self._field(each, typed.get(each.name, "")) for each in inputs}
            self._box.set_visibility(bool(inputs))
        for name, field in self._fields.items():
            field.props["error"] = name in faults
        show_messages(self._faults, list(faults.values()))

    def _field(self, each: Input, text: str) -> ui.element:
        made: ui.select | ui.input
        changed = partial(self._changed, each.name)
        if each.choices:
            options = {} if each.if_empty is None else {"": f"({each.if_empty})"}
            options |= dict(each.choices)
            options.setdefault(text, text)
            made = chooser(each.label, options, text, changed)
        else:
            made = widgets.field(each.label, text).props("stack-label autocomplete=off spellcheck=false")
            made.props["placeholder"] = each.if_empty or ""
            made.on_value_change(lambda event: changed(event.value or ""))
            if each.suggestions:
                suggest(made, f"Choose a row for {each.label}", each.suggestions[:_MOST_SUGGESTED])
        made.props["title"] = f"{each.label}: {each.about}"
        return made.props("no-error-icon hide-bottom-space").classes("is-long" if each.is_long else "")

    def _changed(self, name: str, text: str) -> None:
        if name in self._fields:
            self._on_change(name, text)

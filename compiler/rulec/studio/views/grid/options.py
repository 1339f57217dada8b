"""The pack's options as a form."""

import asyncio
from collections.abc import Awaitable
from dataclasses import replace

from nicegui import events, ui

from rulec.diagnostics import CompileError
from rulec.editing.edits import Refused
from rulec.editing.house_rules.requests import SetOption
from rulec.editing.options import OptionField, option_fields, option_value, set_option
from rulec.studio import widgets
from rulec.studio.session import Session
from rulec.studio.views.grid.refusals import words_for
from rulec.studio.views.house import change_base
from rulec.studio.workers import WorkerLost

_BASE = "An option of the base game that you change here becomes a house rule in your own pack."


class OptionsForm:
    """The lines are built anew only when the options themselves change, so a new value never takes the focus away."""

    def __init__(self, session: Session) -> None:
        self._session, self._lines, self._selected = session, list[_Line](), ""
        with ui.element("div").classes("grid-pane") as self.pane:
            self._banner = ui.label(_BASE).classes("banner")
            self._list = ui.element("div").classes("options-form scrolls").props("role=group aria-label=Options")
        self._banner.set_visibility(False)
        session.follow(self._refresh, "grid")

    async def _refresh(self) -> None:
        item = self._session.selection
        if item is None or item.section != "options":
            return
        try:
            fields = await self._session.run(option_fields, self._session.snapshot())
        except CompileError:
            return
        self._banner.set_visibility(not all(field.is_own for field in fields))
        if list(map(_shape, fields)) != [_shape(line.field) for line in self._lines]:
            self._list.clear()
            with self._list:
                self._lines, self._selected = [_Line(self._session, field) for field in fields], ""
        for line, field in zip(self._lines, fields, strict=True):
            line.show(field, is_selected=field.name == item.name)
            if field.name == item.name != self._selected:
                ui.run_javascript(f'getHtmlElement({line.element.id})?.scrollIntoView({{block: "nearest"}})')
        self._selected = item.name


def _shape(field: OptionField) -> OptionField:
    return replace(field, value="", was=None, about="")


class _Line:
    def __init__(self, session: Session, field: OptionField) -> None:
        self._session, self.field, self._is_following = session, field, False
        self._turn = asyncio.Lock()
        self._control: ui.switch | ui.select | ui.input
        with ui.element("div").classes("option-line") as self.element:
            with ui.element("div"):
                ui.label(field.label).classes("option-name")
                self._about = ui.label().classes("muted")
                self._was = ui.label().classes("option-was")
                self._fault = ui.element("div").classes("option-fault").props("role=alert")
            if field.is_flag:
                self._control = ui.switch(value=field.value == "yes", on_change=self._chosen)
            elif field.choices:
                self._control = ui.select(list(field.choices), value=field.value, on_change=self._chosen)
                self._control.props("outlined dense options-dense")
            else:
                self._control = ui.input(value=field.value).props("outlined dense")
                self._control.on("change", self._typed, js_handler="(value) => emit(value)")
            self._control.props["aria-label"] = field.label
            self._control.set_enabled(field.is_sound)
        self._complain("" if field.is_sound else "This option has a fault. Mend it in the Text tab.")

    def show(self, field: OptionField, *, is_selected: bool) -> None:
        before, self.field = self.field, field
        self.element.classes(**{"add" if is_selected else "remove": "is-selected"})
        self._about.text = field.about
        self._was.text = "" if field.was is None else f"The base game has {field.was}."
        if field.value != before.value:
            self._complain("")
            self._put_back()

    def _put_back(self) -> None:
        self._is_following = True
        self._control.value = self.field.value == "yes" if self.field.is_flag else self.field.value
        self._is_following = False

    def _complain(self, message: str) -> None:
        self._fault.clear()
        if message:
            with self._fault:
                widgets.message(message)

    def _chosen(self) -> Awaitable[None] | None:
        value = self._control.value
        return (
            None if self._is_following else self._set(("yes" if value else "no") if self.field.is_flag else str(value))
        )

    async def _typed(self, event: events.GenericEventArguments) -> None:
        await self._set(str(event.args))

    async def _set(self, typed: str) -> None:
        async with self._turn:
            await self._write(typed)

    async def _write(self, typed: str) -> None:
        session, name = self._session, self.field.name
        try:
            value = await session.run(option_value, session.snapshot(), name, typed)
        except (Refused, CompileError, WorkerLost) as error:
            self._complain(words_for(error))
            return
        self._complain("")
        if self.field.is_own:
            is_made = await session.edit(f"Set the option {name}", set_option, name, value)
        else:
            is_made = await change_base(session, SetOption(name, value))
        if not is_made:
            self._put_back()

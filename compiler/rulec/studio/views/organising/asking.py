"""A dialog that asks a few things, acts on them, and stays open to say why if it cannot."""

from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager

from nicegui import ui

from rulec.diagnostics import CompileError
from rulec.diagnostics.wording import capital
from rulec.editing.edits import Refused
from rulec.studio import widgets
from rulec.studio.session import TOO_MUCH
from rulec.studio.workers import WorkerLost


class Asking:
    """`act` returns whether it is done. Enter in a field acts, as the main button does."""

    def __init__(self, dialog: ui.dialog) -> None:
        self.dialog = dialog
        self._act: Callable[[], Awaitable[bool]] | None = None
        self._is_busy = False

    def field(self, label: str, value: str = "", *, is_first: bool = False) -> ui.input:
        made = widgets.field(label, value).on("keydown.enter", self._submit)
        if is_first:
            made.props("autofocus").on("focus", js_handler="(event) => event.target.select?.()")
        return made

    def choice(self, label: str, options: Mapping[str, str], value: str | None = None) -> ui.radio:
        made = ui.radio(dict(options), value=value or next(iter(options))).props("dense").classes("asking-choice")
        made.props["aria-label"] = label
        return made

    def finish(self, verb: str, act: Callable[[], Awaitable[bool]], *, destroys: bool = False) -> ui.button:
        self._act = act
        self._refusal = ui.element("div").classes("asking-refusal").props("role=alert")
        with widgets.dialog_buttons():
            cancel = widgets.button("Cancel", self.dialog.close)
            self._button = widgets.button(verb, self._submit, main=True)
        if destroys:
            self._button.classes("asking-destroys")
            cancel.props("autofocus")
        return self._button

    def refuse(self, message: str) -> None:
        if not self._refusal.is_deleted:
            with self._refusal.clear():
                if message:
                    widgets.message(message)

    async def _submit(self) -> None:
        if self._is_busy or not self._act or not self._button.enabled:
            return
        self._is_busy = True
        self._button.props("loading")
        self.refuse("")
        try:
            if await self._act():
                # It stays busy while it fades, so that a second Enter does not act twice.
                self.dialog.close()
                return
        except Refused as refusal:
            self.refuse(str(refusal))
        except CompileError as error:
            self.refuse(f"{capital(error.diagnostics[0].message)}.")
        except WorkerLost:
            self.refuse(TOO_MUCH)
        self._is_busy = False
        self._button.props(remove="loading")


@contextmanager
def asking(title: str, *, wide: bool = False) -> Iterator[Asking]:
    with widgets.dialog(title) as dialog:
        ui.context.slot.parent.classes("asking is-wide" if wide else "asking")
        yield Asking(dialog)


def note(text: str) -> ui.element:
    return widgets.message(text).classes("muted")


def menu_item(label: str, icon: str, opens: Callable[[], object]) -> None:
    with ui.menu_item(on_click=opens, auto_close=False).props("role=menuitem"):
        ui.icon(icon)
        ui.label(label)

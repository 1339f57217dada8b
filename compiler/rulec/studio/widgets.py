"""The small parts that all views share, so that they look and behave alike."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from nicegui import ui


def button(
    label: str, on_click: Callable[[], object] | None = None, *, icon: str = "", main: bool = False
) -> ui.button:
    """A quiet button, or with `main` the one that a view or dialog most expects."""
    made = ui.button(label, on_click=on_click, icon=icon or None, color=None)
    return made.props("no-caps no-wrap unelevated" if main else "no-caps no-wrap flat").classes(
        "button is-main" if main else "button"
    )


def icon_button(label: str, on_click: Callable[[], object] | None = None, *, icon: str) -> ui.button:
    made = ui.button(on_click=on_click, icon=icon, color=None).props("flat dense").classes("button is-icon")
    made.props["aria-label"] = label
    return made.tooltip(label)


def field(label: str, value: str = "") -> ui.input:
    return ui.input(label, value=value).props("outlined dense")


def message(text: str) -> ui.element:
    """Show one of rulec's messages, with what it quotes in backticks set as code. None of it is read as HTML."""
    with ui.element("span") as whole:
        for number, part in enumerate(text.split("`")):
            piece = ui.label(part)
            piece.tag = "code" if number % 2 else "span"
    return whole


@contextmanager
def dialog(title: str) -> Iterator[ui.dialog]:
    """Build and open a dialog, which is deleted once it closes. Await it for the value given to its `submit`."""
    with ui.context.client.content, ui.dialog() as made, ui.card().classes("dialog"):
        made.props["aria-label"] = title
        ui.label(title).classes("dialog-title").props("role=heading aria-level=2")
        yield made
    made.on("hide", made.delete)
    made.open()


def dialog_buttons() -> ui.element:
    return ui.element("div").classes("dialog-buttons")

"""The small parts that the sections of the tab share."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from nicegui import ui

from rulec.studio import widgets


@contextmanager
def section(title: str, name: str, *, is_open: bool = True) -> Iterator[ui.label]:
    """Build a section that can be folded away. It yields a place for a remark beside the title."""
    with ui.element("details").classes(f"trial-section trial-{name}").props("open" if is_open else ""):
        with ui.element("summary"):
            ui.label(title).classes("trial-heading")
            remark = ui.label().classes("trial-remark")
        yield remark


def chooser(label: str, options: dict[str, str], value: str | None, on_change: Callable[[str], object]) -> ui.select:
    """A list to choose from. A long one can be searched."""
    made = ui.select(options, label=label, value=value, with_input=len(options) > 12)
    made.on_value_change(lambda event: on_change(event.value or ""))
    return made.props("outlined dense options-dense")


def suggest(field: ui.input, label: str, texts: Sequence[str]) -> None:
    """Give a field a menu of texts that it could hold."""
    with field.add_slot("append"), widgets.icon_button(label, icon="arrow_drop_down"), ui.menu():
        for text in texts:
            ui.menu_item(text, partial(field.set_value, text)).props("dense")


def show_messages(box: ui.element, messages: Sequence[str]) -> None:
    box.set_visibility(bool(messages))
    with box.clear():
        for text in messages:
            with ui.element("div"):
                widgets.message(text)

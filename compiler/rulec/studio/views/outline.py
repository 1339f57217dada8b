from functools import partial

from nicegui import ui

from rulec.editing.outline import Item
from rulec.studio.session import Session


def mount(session: Session) -> None:
    def choose(item: Item) -> None:
        session.select(item.section, item.name)
        session.reveal(item.change or item.place, to_front=False)

    @ui.refreshable
    def items() -> None:
        for item in session.analysis.outline:
            button = ui.button(item.name, on_click=partial(choose, item), color=None).props("flat dense no-caps")
            button.props["data-item"] = f"{item.section}/{item.name}"

    items()
    session.on("analysis", items.refresh)

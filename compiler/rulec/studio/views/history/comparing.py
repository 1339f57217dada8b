"""Shows lines of a file, marked where two versions differ."""

from collections.abc import Sequence

from nicegui import ui

from rulec.project.documents.lines import Kind

_MOST_LINES, _LONGEST_LINE = 300, 1000


def legend(removed: str, added: str) -> None:
    with ui.element("div").classes("comparison-legend"):
        ui.label(removed).classes("is-removed")
        ui.label(added).classes("is-added")


def show_lines(lines: Sequence[tuple[Kind, str]], label: str) -> None:
    with ui.element("div").classes("comparison").props("tabindex=0 role=group") as box:
        box.props["aria-label"] = label
        for kind, text in lines[:_MOST_LINES]:
            line = ui.label("⋯" if kind == "gap" else text[:_LONGEST_LINE]).classes(f"comparison-line is-{kind}")
            line.tag = {"removed": "del", "added": "ins"}.get(kind, "div")
        if len(lines) > _MOST_LINES:
            ui.label(f"and {len(lines) - _MOST_LINES:,} more lines").classes("comparison-line is-gap")


def show_text(text: str, label: str) -> None:
    show_lines([("same", line) for line in text.rstrip("\n").split("\n")], label)

"""The Build and Export buttons, and what each asks before it starts."""

from dataclasses import dataclass, field

from nicegui import ui

from rulec.studio import delivering, widgets
from rulec.studio.session import Session
from rulec.studio.views.building.running import Run

_FORMATS = {
    "pdf": "PDF sheets, to print",
    "html": "Playable pages, for any browser",
    "md": "Markdown, for notes and wikis",
    "python": "Python module",
    "js": "JavaScript module",
}
_PAPERS = {"": "As each sheet says", "a4": "A4", "letter": "US Letter", "a5": "A5"}
TARGETS = {
    "foundry": "Foundry VTT",
    "foundry-v12": "Foundry VTT 12",
    "obsidian": "Obsidian",
    "homebrewery": "Homebrewery",
    "roll20": "Roll20",
    "csv": "A spreadsheet (CSV)",
}


@dataclass
class _Choices:
    """What was chosen last in this tab. Secrets are never remembered."""

    formats: set[str] = field(default_factory=lambda: set(_FORMATS))
    paper: str = ""
    all_packs: bool = False
    target: str = "foundry"


def mount(session: Session) -> None:
    choices = _Choices()
    with ui.element("div").classes("build-buttons") as buttons:
        widgets.button("Export", lambda: _ask_export(session, choices), icon="ios_share")
        widgets.button("Build", lambda: _ask_build(session, choices), icon="auto_stories", main=True)
    session.on("pack", lambda: buttons.set_visibility(session.pack is not None))


def _ask_build(session: Session, choices: _Choices) -> None:
    async def start() -> None:
        choices.formats = {name for name, box in boxes.items() if box.value}
        choices.paper, choices.all_packs = paper.value, bool(all_packs.value)
        pack = None if choices.all_packs else session.pack
        await run.start(delivering.build, pack, choices.formats, choices.paper or None)

    count = len(session.project.packs())
    with widgets.dialog("Build") as dialog:
        run = Run(session, dialog)
        with run.body:
            intro = f"Checks the rules, runs their examples, and writes these to the folder `{session.project.out}`."
            widgets.message(intro).classes("muted")
            with ui.element("div").classes("choices").props('role=group aria-label="What to build"'):
                boxes = {
                    name: ui.checkbox(label, value=name in choices.formats).props("dense")
                    for name, label in _FORMATS.items()
                }
            paper = ui.select(_PAPERS, label="Paper", value=choices.paper).props("outlined dense options-dense")
            all_packs = ui.switch(f"All {count} packs in the project", value=choices.all_packs and count > 1)
            all_packs.props("dense").set_visibility(count > 1)
            with widgets.dialog_buttons():
                widgets.button("Cancel", dialog.close)
                go = widgets.button("Build", start, main=True).props("autofocus")
    for box in boxes.values():
        box.on_value_change(lambda: go.set_enabled(any(each.value for each in boxes.values())))


def _ask_export(session: Session, choices: _Choices) -> None:
    async def start() -> None:
        choices.target = target.value
        await run.start(delivering.export, session.pack, choices.target, bool(secrets.value))

    with widgets.dialog("Export") as dialog:
        run = Run(session, dialog)
        with run.body:
            ui.label("Writes this pack's tables for the tool where you play.").classes("muted")
            target = ui.radio(TARGETS, value=choices.target).props('dense aria-label="Export for"').classes("choices")
            ui.separator()
            secrets = ui.checkbox("Include secrets").props("dense")
            ui.label("Without them, the files are safe to give to players.").classes("muted choice-help")
            with widgets.dialog_buttons():
                widgets.button("Cancel", dialog.close)
                widgets.button("Export", start, main=True).props("autofocus")

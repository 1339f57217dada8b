"""Adds, renames and deletes the open pack's definitions."""

from pathlib import Path

from nicegui import ui

from rulec.diagnostics import CompileError, listing
from rulec.diagnostics.wording import capital
from rulec.editing.edits import Refused
from rulec.editing.organising.adding import (
    DICE,
    NOUNS,
    SHAPES,
    USUAL_DICE,
    New,
    add_definition,
    check_free,
    name_for,
    title_for,
)
from rulec.editing.organising.definitions import aftermath_of_deleting, delete_definition, rename_and_retitle
from rulec.editing.outline import Item
from rulec.project.sources.pack_files import pack_name
from rulec.studio import widgets
from rulec.studio.session import Session
from rulec.studio.views.organising.asking import asking, note
from rulec.syntax.names import is_name

_EXAMPLES = {"tables": "Wandering monsters", "rules": "Pick a lock", "options": "Starting gold", "sheets": "GM screen"}
_EDITED_IN = {"tables": "grid", "rules": "text", "options": "grid", "sheets": "panels"}


def ask_add(session: Session, section: str) -> None:
    async def add() -> bool:
        new = New(section, title.value, shape.value, dice.value)
        if not new.title.strip():
            raise Refused(f"Give it a name, such as “{_EXAMPLES[section]}”.")
        check_free(session.analysis.outline, section, new.name)
        if not await session.edit(f"Add {new.name}", add_definition, new, file_in_editor(session)):
            return False
        go_to(session, section, new.name, _EDITED_IN[section])
        return True

    with asking(f"New {NOUNS[section]}") as ask:
        title = ask.field("Name", is_first=True)
        title.props["placeholder"] = _EXAMPLES[section]
        shape = ask.choice("Kind", SHAPES[section])
        dice = ui.select(list(DICE), label="Dice", value=USUAL_DICE).props("outlined dense options-dense")
        dice.set_visibility(section == "tables")
        shape.on_value_change(lambda: dice.set_enabled(shape.value == "rolled"))
        ask.finish("Add", add)


def file_in_editor(session: Session) -> str | None:
    return session.revealed.path if session.revealed else None


def go_to(session: Session, section: str, name: str, view: str | None = None) -> None:
    """Choose a definition that has just been written. The outline reveals it once it has been checked."""
    session.select(section, name)
    if view:
        session.show("middle", view)
    session.emit("written")


def ask_rename(session: Session, item: Item) -> None:
    async def rename() -> bool:
        typed = name.value.strip()
        if not typed:
            raise Refused("Give it a name.")
        new = typed if is_name(typed) else name_for(item.section, typed)
        if new != item.name:
            check_free(session.analysis.outline, item.section, new)
        # Words that cannot be a name, such as "Bad weather!", are kept for print.
        printed = title.value or (title_for(new, typed) if new != typed else "")
        if not await session.edit(f"Rename {item.name}", rename_and_retitle, item.section, item.name, new, printed):
            return False
        go_to(session, item.section, new)
        return True

    with asking(f"Rename “{item.label}”") as ask:
        name = ask.field("Name", item.name, is_first=True)
        title = ask.field("Title", item.title)
        note("Every formula, sheet and example that uses the name follows it. A title is printed in its place.")
        ask.finish("Rename", rename)


async def ask_delete(session: Session, item: Item) -> None:
    async def delete() -> bool:
        return await session.edit(f"Delete {item.name}", delete_definition, item.section, item.name)

    places = list(session.project.packs())
    try:
        after = await session.run(aftermath_of_deleting, session.snapshot(), item.section, item.name, places)
    except Refused as refusal:
        session.tell(str(refusal))
        return
    except CompileError as error:
        session.tell(f"{capital(error.diagnostics[0].message)}.")
        return
    with asking(f"Delete “{item.label}”?") as ask:
        if after.sheets:
            note(f"It is also taken off {_titles(after.sheets)}.")
        if after.broken:
            words = f"It is used by {_titles(after.broken)}, which you will then need to mend."
            widgets.message(words).classes("asking-warning")
        if after.packs:
            words = f"The house rules in {listing(pack_name(Path(each)) for each in after.packs)} need it."
            widgets.message(words).classes("asking-warning")
        note("Undo or History can bring it back.")
        ask.finish("Delete", delete, destroys=True)


def _titles(titles: list[str]) -> str:
    return listing((f"“{title}”" for title in titles), quote=False)

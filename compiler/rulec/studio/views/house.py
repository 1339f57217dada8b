"""Turns an edit of a base's definition into a house rule."""

import asyncio
from weakref import WeakKeyDictionary

from nicegui import ui

from rulec.diagnostics import CompileError
from rulec.editing.edits import Refused
from rulec.editing.house_rules.requests import Request
from rulec.editing.house_rules.writing import house_rule, starts_a_change
from rulec.editing.tables.gestures import Gesture, base_edits
from rulec.studio import widgets
from rulec.studio.session import Session
from rulec.studio.views.formulas import FormulaForm
from rulec.studio.workers import WorkerLost

# Edits take turns, so that those made while the question is open neither ask it again nor overtake the first.
_turns: WeakKeyDictionary[Session, asyncio.Lock] = WeakKeyDictionary()


async def change_base(session: Session, change: Request, gesture: Gesture | None = None) -> bool:
    """Write the change into the open pack, asking why if it is the definition's first. Return whether it was made.

    If it came of a `gesture`, it is worked out from that again, since rows can move while the question is open.
    """
    pack = session.pack
    async with _turns.setdefault(session, asyncio.Lock()):
        is_first = pack is not None and pack == session.pack and await _is_first(session, change)
        why = await _ask_why(session, change) if is_first else ""
        if why is None or pack != session.pack:
            return False
        label = f"House rule for {change.name}"
        if gesture:
            is_made = await session.edit(label, base_edits, change.name, gesture, why)
        else:
            is_made = await session.edit(label, house_rule, change, why)
    if is_made and is_first:
        session.show("right", "changes")
    return is_made


def mount_formulas(session: Session) -> None:
    """Build the form of a rule's formulas. It shows only while a rule is selected."""
    FormulaForm(session, change_base)


async def _is_first(session: Session, change: Request) -> bool:
    changed = ((item.section, item.name) for item in session.analysis.outline if item.change)
    if session.is_checked and (change.section, change.name) in changed:
        return False
    try:
        return await session.run(starts_a_change, session.snapshot(), change)
    except (Refused, CompileError, WorkerLost):
        return False  # The edit itself meets the same fault, and tells of it.


async def _ask_why(session: Session, change: Request) -> str | None:
    """Return the reason, which may be empty, or None if the designer would rather not."""
    with session.client, widgets.dialog("Make this a house rule") as dialog:
        words = f"`{change.name}` belongs to the game that you extend, which stays as it is. "
        widgets.message(words + "Your change goes into your own pack.").classes("house-question")
        why = widgets.field("Why are you changing it?").props("autofocus")
        ui.label("The reason is printed beside the change. You can also give it later.").classes("muted")
        why.on("keydown.enter.prevent", lambda: dialog.submit(why.value))
        with widgets.dialog_buttons():
            widgets.button("Cancel", dialog.close)
            widgets.button("Make house rule", lambda: dialog.submit(why.value), main=True)
    answer = await dialog
    return None if answer is None else str(answer)

"""Answers what the editor asks about the word at the cursor."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from rulec.diagnostics import CompileError
from rulec.editing.edits import Refused
from rulec.editing.language.completion import completions_at
from rulec.editing.language.hover import help_at
from rulec.editing.language.symbols import definition_at, name_to_rename, rename_symbol
from rulec.editing.text_changes import to_offset
from rulec.studio import widgets
from rulec.studio.session import Session
from rulec.studio.views.editor.link import Channel, Link
from rulec.studio.workers import WorkerLost


class Assistant:
    def __init__(self, session: Session, channel: Channel, link: Link) -> None:
        self._session, self._channel, self._link = session, channel, link
        self._asking: asyncio.Future[Any] | None = None
        channel.handlers |= {
            "complete": self._complete,
            "help": self._help,
            "definition": self._go_to_definition,
            "rename": self._rename,
        }

    async def _complete(self, number: int, path: str, at: int) -> None:
        found = await self._ask(completions_at, path, at)
        self._channel.send("answer", number=number, value=[asdict(each) for each in found or ()])

    async def _help(self, number: int, path: str, at: int) -> None:
        found = await self._ask(help_at, path, at)
        self._channel.send("answer", number=number, value=found and asdict(found))

    async def _go_to_definition(self, path: str, at: int) -> None:
        if place := await self._ask(definition_at, path, at):
            self._session.reveal(place)
        else:
            self._session.tell("Put the cursor in a name that the pack defines, to go to its definition.")

    async def _rename(self, path: str, at: int) -> None:
        found = await self._ask(name_to_rename, path, at)
        if found is None:
            return
        name, place = found

        async def rename() -> None:
            if not confirm.enabled:
                return
            confirm.disable()
            if await self._session.edit(f"Rename {name}", rename_symbol, place, name, field.value or ""):
                dialog.close()
            else:
                confirm.enable()

        with widgets.dialog(f"Rename {name}") as dialog:
            field = widgets.field("New name", name).props("autofocus").on("keydown.enter", rename)
            field.on("focus", js_handler="(event) => event.target.select?.()")
            widgets.message("Every use changes with it, also in this project's house rules.").classes("muted")
            with widgets.dialog_buttons():
                widgets.button("Cancel", dialog.close)
                confirm = widgets.button("Rename", rename, main=True)

    async def _ask(self, service: Callable[..., Any], path: str, at: int) -> Any:
        """Return None if there is no answer. A new question ends the one before, so that they never pile up."""
        if path not in self._link.copies or not self._session.pack:
            return None
        if self._asking:
            self._asking.cancel()
        offset = to_offset(self._link.copies[path].text, at)
        asking = self._asking = asyncio.ensure_future(
            self._session.run(service, self._session.snapshot(), path, offset)
        )
        await asyncio.wait([asking])
        try:
            with suppress(CompileError, WorkerLost):
                return None if asking.cancelled() else asking.result()
        except Refused as refusal:
            self._session.tell(str(refusal))
        return None

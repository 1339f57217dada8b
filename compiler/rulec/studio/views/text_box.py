"""A box for one short text of the pack, which is written when the designer presses Enter or leaves it."""

from collections.abc import Awaitable, Callable

from nicegui import ui


class TextBox:
    """`write` is given the new text, and returns whether it was written. `show` never replaces what is being typed."""

    def __init__(self, name: str, text: str, write: Callable[[str], Awaitable[bool]]) -> None:
        self._write = write
        self._saved = self._sent = text
        self._writes = 0
        self.input = ui.input(value=text).props("outlined dense autogrow")
        self.input.props["aria-label"] = name
        self.input.on("keydown.enter.exact.prevent", self._commit)
        self.input.on("blur", self._commit)
        self.input.on("keydown.escape", lambda: self.input.set_value(self._sent))

    def show(self, text: str) -> None:
        self._saved = text
        if not self._writes:
            if self.input.value == self._sent:
                self.input.value = text
            self._sent = text

    async def _commit(self) -> None:
        typed = self.input.value or ""
        if typed == self._sent:
            return
        self._sent = typed
        self._writes += 1
        try:
            is_written = await self._write(typed)
        finally:
            self._writes -= 1
        if not is_written:
            self.show(self._saved)

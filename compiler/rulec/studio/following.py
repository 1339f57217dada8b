"""Keeps a part of the window up to date, doing no work for one that is hidden or for a text that has since changed."""

import asyncio
from collections.abc import Awaitable, Callable

from nicegui import background_tasks


class Follower:
    """Runs `work` when asked, after a pause, and never twice at once. While hidden, it only notes that it is behind."""

    def __init__(self, work: Callable[[], Awaitable[object]], is_shown: Callable[[], bool], pause: float) -> None:
        self._work, self._is_shown, self._pause = work, is_shown, pause
        self._task: asyncio.Task[None] | None = None
        self._is_behind = False

    def again(self) -> None:
        """Stop any run in progress, and start another."""
        self.stop()
        self._is_behind = True
        self.catch_up()

    def catch_up(self) -> None:
        if self._is_behind and self._is_shown() and (self._task is None or self._task.done()):
            self._task = background_tasks.create(self._run())

    def stop(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = None

    async def _run(self) -> None:
        await asyncio.sleep(self._pause)
        self._is_behind = False
        await self._work()

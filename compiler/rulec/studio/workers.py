"""Runs the compiler in other processes, so that no pack can freeze the window and any job can be stopped."""

import asyncio
import multiprocessing
import os
import sys
from collections.abc import Callable
from typing import Any, TypeVar, cast

from rulec.studio import jobs

T = TypeVar("T")
# Most jobs end sooner than this, and a worker that is kept need not warm up again.
_GRACE_SECONDS = 0.7
_MOST_IDLE = 2
_PRELOADED = ["rulec.studio.jobs", "rulec.editing.analysis", "rulec.examples", "rulec.sheets.render"]
_context = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")


class WorkerLost(Exception):
    """The system ended a worker in the middle of a job, as it does when memory runs out."""


class _Worker:
    def __init__(self) -> None:
        self._pipe, far_end = _context.Pipe()
        self._process = _context.Process(target=jobs.serve, args=(far_end,), daemon=True)  # type: ignore[attr-defined]
        self._process.start()
        far_end.close()
        self.is_stopped = False

    def do(self, job: jobs.Job, on_progress: Callable[[str], object]) -> jobs.Reply:
        try:
            self._pipe.send(job)
            while (reply := self._pipe.recv())[0] == "progress":
                on_progress(reply[1])
        except (EOFError, OSError):
            raise WorkerLost from None
        return cast(jobs.Reply, reply)

    def stop(self) -> None:
        self.is_stopped = True
        jobs.kill_group(self._process.pid)
        self._process.kill()


class Workers:
    """Gives each job the worker that finished last, which most likely has the same pack compiled already."""

    def __init__(self) -> None:
        # Python would otherwise look for modules in the project, and a stranger's could hold a `yaml.py`.
        os.environ["PYTHONSAFEPATH"] = "1"
        _context.set_forkserver_preload(_PRELOADED)
        self._idle: list[_Worker] = []

    async def run(self, work: Callable[..., T], *args: object, on_progress: Callable[[str], object] = len) -> T:
        """Return `work(*args)`, or raise what it raises. Cancelling the call stops the work.

        `work` is a module's function, and its arguments and result must pickle.
        """
        loop = asyncio.get_running_loop()
        worker = self._idle.pop() if self._idle else await asyncio.to_thread(_Worker)
        doing = loop.run_in_executor(
            None, worker.do, (work, args), lambda words: loop.call_soon_threadsafe(on_progress, words)
        )
        doing.add_done_callback(lambda _: self._release(worker, is_sound=doing.exception() is None))
        try:
            kind, value = await asyncio.shield(doing)
        except asyncio.CancelledError:
            loop.call_later(_GRACE_SECONDS, self._stop_if_busy, worker, doing)
            raise
        if kind == "raised":
            raise value
        return cast(T, value)

    def close(self) -> None:
        while self._idle:
            self._idle.pop().stop()

    def _stop_if_busy(self, worker: _Worker, doing: asyncio.Future[Any]) -> None:
        if not doing.done():
            worker.stop()

    def _release(self, worker: _Worker, *, is_sound: bool) -> None:
        if is_sound and not worker.is_stopped:
            self._idle.append(worker)
        if len(self._idle) > _MOST_IDLE:
            self._idle.pop(0).stop()

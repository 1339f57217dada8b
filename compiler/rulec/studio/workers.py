"""Runs the compiler in other processes, so that no pack can freeze the window and any job can be stopped."""

import asyncio
import multiprocessing
import shutil
import signal
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from tempfile import mkdtemp
from threading import Lock
from typing import TypeVar, cast

from rulec.studio import jobs

T = TypeVar("T")
# Most jobs end sooner than this, and a worker that is kept need not warm up again.
_GRACE_SECONDS = 0.7
_MOST_IDLE = 2
_MOST_BUSY = 32
_MOST_WAITS, _SECONDS_A_WAIT = 25, 0.1
# Python seldom gives memory back, so a worker that has once needed more than this is replaced.
_MOST_KEPT_BYTES = 160 * 2**20
_context = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
_starting = Lock()


class WorkerLost(Exception):
    """A worker ended in the middle of a job, as it does when memory runs out."""


class _Worker:
    """A process that starts with its first job. `do` blocks, and `stop` may be called from any thread at any time."""

    def __init__(self) -> None:
        self._running: tuple[BaseProcess, Connection, str] | None = None
        self._changing = Lock()
        self.is_stopped = False

    def do(self, job: jobs.Job, on_progress: Callable[[str], object]) -> jobs.Reply:
        try:
            pipe = self._pipe()
            pipe.send(job)
            while (reply := pipe.recv()).kind == "progress":
                on_progress(reply.value)
        except (EOFError, OSError):
            raise WorkerLost from None
        return cast(jobs.Reply, reply)

    def has_ended(self) -> bool:
        """An idle worker sends nothing, so its pipe is readable only once it is gone."""
        try:
            return self._running is not None and self._running[1].poll()
        except OSError:
            return True

    def stop(self) -> None:
        self.is_stopped = True
        if self._changing.acquire(blocking=False):  # Otherwise it is starting, and will stop itself.
            running, self._running = self._running, None
            self._changing.release()
            if running:
                process, _, scratch = running
                jobs.kill_group(cast(int, process.pid))
                process.kill()
                shutil.rmtree(scratch, ignore_errors=True)

    def _pipe(self) -> Connection:
        with self._changing:
            if self._running is None and not self.is_stopped:
                with _starting:
                    pipe, far_end = _context.Pipe()
                    scratch = _scratch_folder()
                    process = _context.Process(target=jobs.serve, args=(far_end, scratch), daemon=True)  # type: ignore[attr-defined]
                    process.start()
                far_end.close()
                self._running = process, pipe, scratch
            running = self._running
        if running is None or self.is_stopped:
            self.stop()
            raise WorkerLost
        return running[1]


def _scratch_folder() -> str:
    """Make a place for a worker's temporary files. On a full disk there is none, and most jobs need none."""
    try:
        return mkdtemp(prefix="rulec-studio-")
    except OSError:
        return ""


class Workers:
    """Gives each job the worker that finished last, which most likely has the same pack compiled already."""

    def __init__(self) -> None:
        self._idle: list[_Worker] = []
        self._busy: set[_Worker] = set()
        self._unwanted: _Worker | None = None
        self._threads = ThreadPoolExecutor(_MOST_BUSY)
        self._is_closed = False
        if sys.platform != "win32":
            from multiprocessing import forkserver, resource_tracker

            _context.set_forkserver_preload(["rulec.studio.warm_up"])
            resource_tracker.ensure_running()
            # Ctrl-C reaches all that the terminal started. The workers inherit this mask, and leave it to the server.
            before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            forkserver.ensure_running()
            signal.pthread_sigmask(signal.SIG_SETMASK, before)

    async def run(
        self, work: Callable[..., T], *args: object, on_progress: Callable[[str], object] = len, writes: bool = False
    ) -> T:
        """Return `work(*args)`, or raise what it raises. Cancelling the call stops the work, at once if it `writes`.

        `work` is a module's function, and its arguments and result must pickle.
        """
        if self._is_closed:
            raise asyncio.CancelledError
        loop, worker, is_wanted = asyncio.get_running_loop(), self._take(), True

        def pass_on(words: str) -> None:
            if is_wanted:
                on_progress(words)

        doing = loop.run_in_executor(
            self._threads, worker.do, (work, args), lambda words: loop.call_soon_threadsafe(pass_on, words)
        )
        doing.add_done_callback(lambda _: self._release(worker, doing))
        try:
            reply = await asyncio.shield(doing)
        except asyncio.CancelledError:
            is_wanted = False
            if not doing.done():
                self._give_up(worker, doing, 0 if writes else _GRACE_SECONDS)
            raise
        if reply.kind == "raised":
            raise reply.value
        return cast(T, reply.value)

    async def wait_for_others(self) -> None:
        """Let the jobs in hand finish first, for a moment at most, as work that nobody is waiting to see should."""
        for _ in range(_MOST_WAITS):
            if not self._busy:
                return
            await asyncio.sleep(_SECONDS_A_WAIT)

    def close(self) -> None:
        self._is_closed = True
        for worker in (*self._idle, *self._busy):
            worker.stop()
        self._threads.shutdown(wait=False)

    def _take(self) -> _Worker:
        while self._idle and self._idle[-1].has_ended():
            self._idle.pop().stop()
        worker = self._idle.pop() if self._idle else _Worker()
        self._busy.add(worker)
        return worker

    def _give_up(self, worker: _Worker, doing: asyncio.Future[jobs.Reply], grace: float) -> None:
        """Only one worker at a time may finish a job that nobody wants, or quick typing would pile them up."""
        if self._unwanted or not grace:
            worker.stop()
        else:
            self._unwanted = worker
            timer = doing.get_loop().call_later(grace, worker.stop)
            doing.add_done_callback(lambda _: timer.cancel())

    def _release(self, worker: _Worker, doing: asyncio.Future[jobs.Reply]) -> None:
        self._busy.discard(worker)
        if self._unwanted is worker:
            self._unwanted = None
        if doing.cancelled() or doing.exception() or worker.is_stopped or doing.result().peak_bytes > _MOST_KEPT_BYTES:
            worker.stop()
        else:
            self._idle.append(worker)
        if len(self._idle) > _MOST_IDLE:
            self._idle.pop(0).stop()

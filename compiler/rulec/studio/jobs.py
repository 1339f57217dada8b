"""The worker's side: takes jobs from a pipe, one at a time, and sends back what comes of each."""

import multiprocessing
import os
import signal
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from threading import Thread
from typing import Any, Literal

from rulec.diagnostics import CompileError
from rulec.diagnostics.progress import listening
from rulec.editing.edits import Refused
from rulec.pipeline import recursion_limit

Job = tuple[Callable[..., Any], tuple[object, ...]]
Reply = tuple[Literal["progress", "returned", "raised"], Any]


def serve(pipe: Connection) -> None:
    if sys.platform != "win32":
        os.setsid()  # The worker and any Typst that it starts are then one group, which can be stopped together.
    Thread(target=_end_with_studio, daemon=True).start()
    with (
        suppress(EOFError, ConnectionError),
        recursion_limit(),
        listening(lambda stage: pipe.send(("progress", stage))),
    ):
        while True:
            pipe.send(_reply_to(*pipe.recv()))


def kill_group(pid: int) -> None:
    with suppress(OSError):
        if sys.platform == "win32":
            os.kill(pid, signal.SIGTERM)
        else:
            os.killpg(pid, signal.SIGKILL)


def _reply_to(work: Callable[..., Any], args: tuple[object, ...]) -> Reply:
    try:
        return "returned", work(*args)
    except CompileError as error:
        return "raised", CompileError(error.diagnostics)
    except Refused as refusal:
        return "raised", refusal
    except Exception:  # noqa: BLE001 - The studio logs it, and the worker goes on.
        return "raised", RuntimeError(traceback.format_exc())


def _end_with_studio() -> None:
    if studio := multiprocessing.parent_process():
        studio.join()
        kill_group(os.getpid())

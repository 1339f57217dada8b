"""The worker's side: takes jobs from a pipe, one at a time, and sends back what comes of each."""

import gc
import multiprocessing
import os
import pickle
import shutil
import signal
import sys
import tempfile
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from threading import Thread
from typing import Any, Literal, NamedTuple

from rulec.diagnostics import CompileError
from rulec.diagnostics.progress import listening
from rulec.editing.edits import Refused

Job = tuple[Callable[..., Any], tuple[object, ...]]
_MOST_BYTES = 2**30
_SECONDS_BEFORE_COLLECTING = 0.1
_SECONDS_BETWEEN_LOOKS = 0.25


class Reply(NamedTuple):
    kind: Literal["progress", "returned", "raised"]
    value: Any
    peak_bytes: int = 0


def serve(pipe: Connection, scratch: str) -> None:
    """Temporary files go in `scratch`, so that they can be cleared away after the worker is killed."""
    from rulec.execute.depth import recursion_limit

    if sys.platform != "win32":
        os.setsid()  # The worker and any Typst that it starts are then one group, which can be stopped together.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    tempfile.tempdir = scratch or None
    Thread(target=_keep_watch, args=(scratch,), daemon=True).start()
    with (
        suppress(EOFError, ConnectionError),
        recursion_limit(),
        listening(lambda stage: pipe.send(Reply("progress", stage))),
    ):
        while True:
            pipe.send_bytes(_reply_to(pipe.recv_bytes()))
            # Garbage is collected between jobs, since doing so in the middle of a check delays its underlines.
            if not pipe.poll(_SECONDS_BEFORE_COLLECTING):
                gc.collect()
    _end(scratch)


def kill_group(pid: int) -> None:
    with suppress(OSError):
        if sys.platform == "win32":
            os.kill(pid, signal.SIGTERM)
        else:
            os.killpg(pid, signal.SIGKILL)


def _reply_to(job: bytes) -> bytes:
    raised: Exception
    try:
        work, args = pickle.loads(job)
        return pickle.dumps(Reply("returned", work(*args), _peak_bytes()))
    except CompileError as error:
        raised = CompileError(error.diagnostics)
    except Refused as refusal:
        raised = refusal
    except Exception:  # noqa: BLE001 - The studio logs it, and the worker goes on.
        raised = RuntimeError(traceback.format_exc())
    return pickle.dumps(Reply("raised", raised, _peak_bytes()))


def _peak_bytes() -> int:
    """Return the most memory that this process has held, or 0 where the system does not say."""
    if sys.platform == "win32":
        return 0
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def _keep_watch(scratch: str) -> None:
    """End the worker when the studio ends, however it ends, or when a job takes too much memory."""
    studio = multiprocessing.parent_process()
    while studio and studio.is_alive() and _peak_bytes() < _MOST_BYTES:
        studio.join(_SECONDS_BETWEEN_LOOKS)
    _end(scratch)


def _end(scratch: str) -> None:
    shutil.rmtree(scratch, ignore_errors=True)
    kill_group(os.getpid())

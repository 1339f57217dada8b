"""Runs a pack's own template in a process of its own, which can be stopped and whose memory is capped."""

import os
import pickle
import signal
import subprocess
import sys
from _thread import interrupt_main
from collections.abc import Callable
from math import ceil
from threading import Event, Thread
from time import process_time
from typing import TypeVar, cast

T = TypeVar("T")
MOST_SECONDS = 20.0
_GRACE_SECONDS = 3
# Time counts on the processor, so that a busy machine stops nothing. The wall clock only ends a process that hangs.
_WALL_FACTOR = 30
_MOST_MEMORY = 2 * 2**30
_START = "import sys; sys.path[:] = sys.argv[2:]; from rulec.project.isolation import serve; serve(float(sys.argv[1]))"


def isolated(work: Callable[[], T]) -> T | None:
    """Run `work` in a capped process, or return None if it passes a cap. It and its result must pickle."""
    command = [sys.executable, "-P", "-c", _START, str(MOST_SECONDS), *filter(None, sys.path)]
    # Each thread reserves address space, so on many cores the cap would be spent on nothing.
    environment = {**os.environ, "RAYON_NUM_THREADS": "2", "MALLOC_ARENA_MAX": "2"}
    try:
        done = subprocess.run(
            command,
            input=pickle.dumps(work),
            capture_output=True,
            timeout=(MOST_SECONDS + _GRACE_SECONDS) * _WALL_FACTOR,
            env=environment,
            check=True,
        )
    except subprocess.SubprocessError:
        return None
    return cast(T, pickle.loads(done.stdout))


def serve(seconds: float) -> None:
    """Run the work sent on standard input. If time runs out in Python code, that code gets a TimeoutError."""
    work = pickle.load(sys.stdin.buffer)
    if sys.platform != "win32":
        import resource

        # Typst cannot be interrupted, so the system ends it a little later.
        caps = {resource.RLIMIT_CPU: ceil(process_time() + seconds + _GRACE_SECONDS), resource.RLIMIT_CORE: 0}
        if sys.platform == "linux":
            caps[resource.RLIMIT_DATA] = _MOST_MEMORY
        for kind, most in caps.items():
            hard = resource.getrlimit(kind)[1]
            resource.setrlimit(kind, (most if hard < 0 else min(hard, most), hard))
    signal.signal(signal.SIGINT, _time_is_up)
    done = Event()
    Thread(target=_watch, args=(process_time() + seconds, done), daemon=True).start()
    result = work()
    done.set()
    pickle.dump(result, sys.stdout.buffer)


def _watch(deadline: float, done: Event) -> None:
    while not done.wait(0.05):
        if process_time() > deadline:
            interrupt_main()
            return


def _time_is_up(*_: object) -> None:
    raise TimeoutError

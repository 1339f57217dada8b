"""The processes that do the studio's work."""

import asyncio
import os
import signal
import sys
import tempfile
import time
from contextlib import closing
from threading import Lock

import pytest

from rulec.studio.workers import WorkerLost, Workers

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="they use POSIX signals")


async def has_ended(pid):
    async with asyncio.timeout(30):
        while True:
            try:
                os.kill(pid, 0)
            except ProcessLookupError:
                return True
            await asyncio.sleep(0.01)


def test_workers_are_kept_stopped_and_replaced():
    async def journey(workers):
        first, scratch = await workers.run(os.getpid), await workers.run(tempfile.gettempdir)
        with pytest.raises(RuntimeError, match="cannot pickle"):
            await workers.run(Lock)
        assert await workers.run(os.getpid) == first

        endless = asyncio.create_task(workers.run(time.sleep, 600))
        await asyncio.sleep(0)
        second = await workers.run(os.getpid)
        assert second != first
        endless.cancel()
        assert await has_ended(first)
        assert not os.path.exists(scratch)

        os.kill(second, signal.SIGKILL)
        assert await has_ended(second)
        third = await workers.run(os.getpid)
        await workers.run(exec, "b'x' * 170 * 2**20")
        assert await has_ended(third)

        with pytest.raises(WorkerLost):
            await workers.run(os._exit, 1)

        last = await workers.run(os.getpid)
        endless = asyncio.create_task(workers.run(time.sleep, 600))
        await asyncio.sleep(0)
        workers.close()
        with pytest.raises(WorkerLost):
            await endless
        assert await has_ended(last)

    with closing(Workers()) as workers:
        asyncio.run(journey(workers))

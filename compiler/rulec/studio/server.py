"""Serves the studio to this computer alone."""

import asyncio
import gc
import signal
import socket
import sys
from collections.abc import Callable
from pathlib import Path

import uvicorn
from fastapi import FastAPI
from nicegui import app, core, run, ui

from rulec.studio import window
from rulec.studio.guard import Guard
from rulec.studio.project import Project
from rulec.studio.session import Session
from rulec.studio.workers import Workers

STATIC = Path(__file__).with_name("static")
# A tab that is busy for longer than this counts as closed. NiceGUI's own two seconds are too few for a slow computer.
_SECONDS_TO_ANSWER = 60


def serve(project: Project, workers: Workers, listener: socket.socket, started: Callable[[str], None]) -> None:
    """Run until interrupted, and then save whatever is waiting. `started` is given the address to open."""
    site = FastAPI(openapi_url=None)
    guard = Guard(site, listener.getsockname()[1])
    sessions: set[Session] = set()

    @ui.page("/")
    def page() -> None:
        for sheet in sorted(STATIC.glob("*.css"), key=lambda sheet: (sheet.stem != "base", sheet)):
            ui.add_head_html(f'<link rel="stylesheet" href="/static/{sheet.name}">')
        session = Session(project, workers)
        sessions.add(session)
        session.client.on_delete(lambda: sessions.discard(session))
        window.mount(session)

    def start() -> None:
        core.sio.eio.ping_timeout = _SECONDS_TO_ANSWER
        # NiceGUI's pool of processes is never used, and a killed studio would leave its semaphores behind.
        run.reset()
        gc.freeze()
        started(guard.address)

    def save_all() -> None:
        for session in list(sessions):
            with session.client:
                session.files.save_now()

    app.add_static_files("/static", STATIC, max_cache_age=0)
    app.on_startup(start)
    app.on_shutdown(save_all)
    ui.run_with(
        site,
        title="rulec studio",
        favicon=STATIC / "icon.svg",
        dark=None,
        language="en-US",
        tailwind=False,
        binding_refresh_interval=None,
        gzip_middleware_factory=None,
        show_welcome_message=False,
    )
    server = uvicorn.Server(
        uvicorn.Config(guard, log_level="warning", proxy_headers=False, timeout_graceful_shutdown=2)
    )
    # Being told to end, or losing the terminal, closes the studio just as Ctrl-C does.
    signal.signal(signal.SIGTERM, server.handle_exit)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, server.handle_exit)
    asyncio.run(server.serve([listener]))

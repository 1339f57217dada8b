"""Serves the studio to this computer alone."""

import asyncio
import socket
from collections.abc import Callable
from pathlib import Path

import uvicorn
from fastapi import FastAPI
from nicegui import app, ui

from rulec.studio import window
from rulec.studio.guard import HOST, Guard
from rulec.studio.project import open_project
from rulec.studio.session import Session
from rulec.studio.workers import Workers

STATIC = Path(__file__).with_name("static")


def serve(path: Path, port: int | None, started: Callable[[str], None]) -> None:
    """Run until interrupted. `started` is given the address to open."""
    project, workers = open_project(path), Workers()
    listener = socket.create_server((HOST, port or 0))
    site = FastAPI(openapi_url=None)
    guard = Guard(site, listener.getsockname()[1])

    @ui.page("/")
    def page() -> None:
        for sheet in sorted(STATIC.glob("*.css")):
            ui.add_head_html(f'<link rel="stylesheet" href="/static/{sheet.name}">')
        window.mount(Session(project, workers))

    app.add_static_files("/static", STATIC, max_cache_age=0)
    app.on_startup(lambda: started(guard.address))
    app.on_shutdown(workers.close)
    ui.run_with(
        site,
        title="rulec studio",
        dark=None,
        language="en-US",
        tailwind=False,
        binding_refresh_interval=None,
        gzip_middleware_factory=None,
        show_welcome_message=False,
    )
    asyncio.run(uvicorn.Server(uvicorn.Config(guard, log_level="warning")).serve([listener]))

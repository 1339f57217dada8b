"""Serves the studio to this computer alone."""

import asyncio
import socket
from collections.abc import Callable
from pathlib import Path
from secrets import token_urlsafe

import uvicorn
from fastapi import FastAPI
from nicegui import app, ui

from rulec.studio import window
from rulec.studio.project import open_project
from rulec.studio.session import Session
from rulec.studio.workers import Workers

STATIC = Path(__file__).with_name("static")


def serve(path: Path, port: int | None, started: Callable[[str], None]) -> None:
    """Run until interrupted. `started` is given the address to open."""
    project, workers, token = open_project(path), Workers(), token_urlsafe(24)
    listener = socket.create_server(("127.0.0.1", port or 0))
    address = f"http://127.0.0.1:{listener.getsockname()[1]}/?token={token}"

    @ui.page("/")
    def page() -> None:
        for sheet in sorted(STATIC.glob("*.css")):
            ui.add_head_html(f'<link rel="stylesheet" href="/static/{sheet.name}">')
        window.mount(Session(project, workers))

    app.add_static_files("/static", STATIC, max_cache_age=0)
    app.on_startup(lambda: started(address))
    app.on_shutdown(workers.close)
    site = FastAPI(openapi_url=None)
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
    asyncio.run(uvicorn.Server(uvicorn.Config(site, log_level="warning")).serve([listener]))

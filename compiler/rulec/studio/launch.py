"""Makes this process fit to serve a project, before NiceGUI is loaded."""

import errno
import gc
import os
import socket
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from zlib import crc32

import rulec
from rulec.diagnostics import Fault
from rulec.project.file_errors import reading
from rulec.studio.guard import HOST
from rulec.studio.project import Project
from rulec.studio.workers import Workers

# These lie below the ports that systems hand out by themselves, and browsers refuse none of them.
_PORTS = range(21_000, 27_000)
_PORTS_TRIED = 5
_OBJECTS_BETWEEN_COLLECTIONS = 20_000


def launch(project: Project, port: int | None, started: Callable[[str], None]) -> None:
    """Run until interrupted. `started` is given the address to open."""
    with closing(listen(project.root, port)) as listener:
        _import_nothing_from(project)
        with reading(project.root):
            os.chdir(project.root)
        # The other commands all but stop collecting garbage, which does not suit a process that runs for hours.
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        with closing(Workers()) as workers:
            # The studio stores nothing through NiceGUI, which would otherwise read a `.nicegui` folder in the project.
            os.environ |= {"NICEGUI_STORAGE_PATH": str(Path(__file__).with_name("static")), "MATPLOTLIB": "false"}
            from rulec.studio.server import serve

            serve(project, workers, listener, started)


def listen(root: Path, port: int | None) -> socket.socket:
    """Each project has a usual port of its own, because a browser keeps unsaved typing by address."""
    if port is None:
        usual = crc32(os.fsencode(root))
        for step in range(_PORTS_TRIED):
            with suppress(OSError):
                return socket.create_server((HOST, _PORTS[(usual + step) % len(_PORTS)]))
    try:
        return socket.create_server((HOST, port or 0))
    except OSError as error:
        hint = "Leave `--port` out, and the studio finds a free one."
        if error.errno == errno.EADDRINUSE:
            raise Fault("port", f"port {port} is in use, perhaps by another studio", None, hint) from None
        raise Fault("port", f"cannot listen on port {port or 0}: {os.strerror(error.errno or 0)}", None, hint) from None


def _import_nothing_from(project: Project) -> None:
    """A stranger's project could hold a `yaml.py`. Neither this process nor any that it starts may find it."""
    own = Path(rulec.__file__).resolve().parent.parent
    folders = [Path(entry).resolve() for entry in sys.path if entry]
    sys.path[:] = [str(folder) for folder in folders if folder == own or folder != project.root]
    os.environ |= {"PYTHONSAFEPATH": "1", "PYTHONPATH": os.pathsep.join(sys.path)}

"""Whether the `studio` extra is there, and the command that adds it to this very installation."""

import shlex
import subprocess
import sys
from importlib.metadata import PackageNotFoundError, version
from importlib.util import find_spec
from pathlib import Path

_MAJOR, _MINOR = 4, 2
REQUIREMENT = f"nicegui>={_MAJOR}.{_MINOR},<{_MAJOR + 1}"


def is_installed() -> bool:
    try:
        major, minor = version("nicegui").split(".")[:2]
    except PackageNotFoundError:
        return False
    return int(major) == _MAJOR and int(minor) >= _MINOR


def how_to_install() -> str:
    """The command names the extra's one requirement, so it holds whether rulec came from a clone, a wheel or git."""
    home = Path(sys.prefix)
    python = subprocess.list2cmdline([sys.executable]) if sys.platform == "win32" else shlex.quote(sys.executable)
    if (home / "pipx_metadata.json").is_file():
        return f'pipx inject {home.name} "{REQUIREMENT}"'
    if find_spec("pip"):
        return f'{python} -m pip install "{REQUIREMENT}"'
    settings = home / "pyvenv.cfg"
    if settings.is_file() and b"\nuv = " in settings.read_bytes():
        return f'uv pip install --python {python} "{REQUIREMENT}"'
    return f'{python} -m ensurepip\n  {python} -m pip install "{REQUIREMENT}"'

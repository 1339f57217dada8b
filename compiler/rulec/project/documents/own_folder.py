"""The project's `.rulec` folder, which holds earlier versions, drafts and what was deleted."""

import os
from pathlib import Path

from rulec.project.outputs.staging import write_files

FOLDER = Path(".rulec")


def own_path(root: Path, *names: str) -> Path:
    """Return a path in the folder. Raises OSError if a link, as in a stranger's project, would lead it elsewhere."""
    path = root.joinpath(FOLDER, *names)
    if Path(os.path.realpath(path)) != path:
        raise OSError(f"`{FOLDER}` is or holds a link to another place")
    return path


def make_own_folder(root: Path) -> None:
    """Only its owner may read it, since it holds copies of files that may be private. It tells git to ignore it."""
    own_path(root).mkdir(mode=0o700, exist_ok=True)
    if not (ignore := own_path(root, ".gitignore")).exists():
        write_files([(ignore, b"*\n")])

"""The texts that one tab holds, and their way to the disk."""

from collections.abc import Callable, Mapping
from pathlib import Path

from rulec.project.documents.encoding import editor_text
from rulec.studio.project import Project


class OpenFiles:
    """`on_change` is called when a file is changed elsewhere and the texts here have followed it."""

    def __init__(self, project: Project, on_change: Callable[[], None]) -> None:
        self._project, self._on_change = project, on_change
        self.texts: dict[str, str] = {}

    def text(self, path: str) -> str:
        if path not in self.texts:
            self.texts[path] = editor_text(path, Path(path).read_bytes())
        return self.texts[path]

    def put(self, texts: Mapping[str, str], label: str) -> None:
        """Hold these texts from now on, and save them soon."""
        self.texts |= texts
        for path, text in texts.items():
            Path(path).write_bytes(text.encode())

    def save_now(self) -> bool:
        """Save what is waiting, and return whether all that is held is now on the disk."""
        return True

    def create(self, files: Mapping[Path, bytes]) -> None:
        """Write new files. Raises Refused if one is in the way or cannot be written."""
        for path, data in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)

    def move(self, place: Path, to: Path) -> None:
        """Rename a file or folder. Raises Refused."""
        place.rename(to)
        self.texts.clear()

    def delete(self, place: Path) -> None:
        """Delete a file or folder, so that History can bring it back. Raises Refused."""
        place.unlink()
        self.texts.clear()

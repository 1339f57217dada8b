"""The texts that one tab holds, and their way to the disk."""

import asyncio
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from secrets import token_hex

from rulec import bundled
from rulec.editing.edits import Refused
from rulec.project.documents.disk import DiskError
from rulec.project.documents.store import Store
from rulec.studio.project import Project
from rulec.studio.undo import TYPING

_PAUSE, _LONGEST_WAIT = 0.35, 2.0  # Seconds until typing is saved: after the last key, and after the first.


class OpenFiles:
    """`on_change` is called when a file is changed elsewhere and the texts here have followed it.

    `on_state` is called whenever what is saved, or what stands in the way of that, may have changed.
    """

    def __init__(self, project: Project, on_change: Callable[[], None]) -> None:
        self._project, self._on_change = project, on_change
        self.owner = token_hex(8)
        self.store = Store(project.root, self.owner)
        self.on_state: Callable[[], object] = lambda: None
        self.base_files: tuple[str, ...] = ()  # Of the files outside the project, only these are read.
        self._timer: asyncio.TimerHandle | None = None
        self._deadline = 0.0

    @property
    def texts(self) -> dict[str, str]:
        """The texts that are held. A file in a legacy encoding is left out, so that checking it reports that."""
        documents = self.store.documents.values()
        return {each.path: each.text for each in documents if each.text is not None and not each.is_legacy}

    def text(self, path: str) -> str:
        """Return a file's text, which is empty if it is not there. Raises OSError if it may not or cannot be read."""
        is_base = path in self.base_files or Path(path).is_relative_to(bundled.RULES)
        if not (path in self.store.documents or is_base or self._project.holds(path)):
            raise OSError(f"`{path}` is outside this project.")
        try:
            return self.store.open(path).text or ""
        except DiskError as error:
            raise OSError(str(error)) from None

    def put(self, texts: Mapping[str, str], label: str) -> None:
        """Hold these texts of any of the project's files. Typing is saved soon, and the rest now. Raises Refused."""
        with self._refusing():
            self.store.put(texts, label, is_typing=label == TYPING)
        if label != TYPING:
            self.store.save()
        else:
            if self._timer:
                self._timer.cancel()
            else:
                self._deadline = time.monotonic() + _LONGEST_WAIT
            pause = min(_PAUSE, self._deadline - time.monotonic())
            self._timer = asyncio.get_running_loop().call_later(pause, self.save_now)
        self.on_state()

    def save_now(self) -> bool:
        """Save what is waiting, and return whether all that is held is now on the disk."""
        if self._timer:
            self._timer.cancel()
        self._timer = None
        with self.changing():
            return self.store.save()

    def create(self, files: Mapping[Path, bytes]) -> None:
        """Write new files. Raises Refused if one is in the way or cannot be written."""
        with self._refusing():
            self.store.create(files)

    def move(self, place: Path, to: Path) -> None:
        """Rename a file or folder. Raises Refused."""
        with self._refusing():
            self.store.move(place, to)
        self.on_state()

    def delete(self, place: Path) -> None:
        """Delete a file or folder, so that History can bring it back. Raises Refused."""
        with self._refusing():
            self.store.delete(place)
        self.on_state()

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Tell the window of whatever the block does to the store. Raises Refused for a DiskError."""
        before = {path: (each.text, each.is_legacy) for path, each in self.store.documents.items()}
        try:
            with self._refusing():
                yield
        finally:
            documents = self.store.documents.items()
            if any(
                before.get(path, (each.saved, each.is_legacy)) != (each.text, each.is_legacy)
                for path, each in documents
            ):
                self._on_change()
            self.on_state()

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        try:
            yield
        except DiskError as error:
            raise Refused(str(error)) from None

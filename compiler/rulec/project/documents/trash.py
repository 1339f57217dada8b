"""Deleted files and folders. Each is moved whole into `.rulec/deleted`, from where it can be brought back."""

import os
import shutil
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from rulec.immutable import immutable
from rulec.project.documents.disk import check_inside, read_if_there
from rulec.project.documents.own_folder import make_own_folder, own_path
from rulec.project.outputs.staging import write_files

MOST_KEPT, MOST_KEPT_BYTES = 100, 200_000_000
_DELETED, _PLACE, _CONTENT = "deleted", "place", "content"


@immutable
class Deleted:
    """`id` is when it was deleted, in nanoseconds since 1970."""

    id: int
    place: str

    @property
    def at(self) -> float:
        return self.id / 1e9


class Trash:
    """Its methods raise OSError."""

    def __init__(self, root: Path) -> None:
        self._root = root

    def listed(self) -> list[Deleted]:
        """Return what is kept, with the newest first."""
        folder, found = own_path(self._root, _DELETED), []
        for name in os.listdir(folder) if folder.is_dir() else ():
            with suppress(OSError, ValueError):
                place = read_if_there(own_path(self._root, _DELETED, name, _PLACE))
                if place and os.path.lexists(folder / name / _CONTENT) and 0 < int(name) < 2**63:
                    found.append(Deleted(int(name), place.decode()))
        return sorted(found, key=lambda each: each.id, reverse=True)

    def take(self, place: Path) -> None:
        folder = self._new_folder(place)
        try:
            os.rename(self._root / place, folder / _CONTENT)
        except OSError:
            shutil.rmtree(folder, ignore_errors=True)
            raise
        self._prune()

    def keep(self, place: Path, files: Mapping[Path, bytes]) -> None:
        """Keep what is known of a file or folder that another program has deleted, unless it is here already."""
        for each in self.listed():
            if place.is_relative_to(each.place):
                if all(self.read(each, path) == data for path, data in files.items()):
                    return
                break
        content = self._new_folder(place) / _CONTENT
        write_files([(content / path.relative_to(place), data) for path, data in files.items()])
        self._prune()

    def read(self, deleted: Deleted, path: Path) -> bytes | None:
        """Return a file of what was deleted, given the path that it had."""
        within = path.relative_to(deleted.place).parts
        return read_if_there(own_path(self._root, _DELETED, str(deleted.id), _CONTENT, *within))

    def bring_back(self, deleted: Deleted) -> Path:
        """Return where it now is. If its name has since been taken, it gets another."""
        was = Path(deleted.place)
        check_inside(self._root, was)
        folder = own_path(self._root, _DELETED, str(deleted.id))
        place, number = was, 1
        while os.path.lexists(self._root / place):
            number += 1
            place = was.with_stem(f"{was.stem}-{number}")
        (self._root / place).parent.mkdir(parents=True, exist_ok=True)
        os.rename(folder / _CONTENT, self._root / place)
        shutil.rmtree(folder, ignore_errors=True)
        return place

    def _new_folder(self, place: Path) -> Path:
        make_own_folder(self._root)
        after_newest = max((each.id + 1 for each in self.listed()), default=0)
        folder = own_path(self._root, _DELETED, str(max(time.time_ns(), after_newest)))
        write_files([(folder / _PLACE, place.as_posix().encode())])
        return folder

    def _prune(self) -> None:
        """Remove the oldest, past the limits. The newest stays however large it is."""
        total = 0
        for age, each in enumerate(self.listed()):
            folder = own_path(self._root, _DELETED, str(each.id))
            size = sum(Path(parent, name).lstat().st_size for parent, _, names in os.walk(folder) for name in names)
            if age >= MOST_KEPT or total > MOST_KEPT_BYTES:
                shutil.rmtree(folder, ignore_errors=True)
            total += size

"""Where a pack's files are looked for: on the disk, or in memory. The rules for finding them are the same."""

import errno
import os
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

from rulec import bundled


class FileSystem:
    """The disk. Its methods raise OSError, as Python's own do."""

    def is_dir(self, path: Path) -> bool:
        return path.is_dir()

    def is_file(self, path: Path) -> bool:
        return path.is_file()

    def may_list(self, path: Path) -> bool:
        """Return whether this is a folder whose names can be read. It never raises."""
        return os.path.isdir(path) and os.access(path, os.R_OK)

    def names_in(self, folder: Path) -> list[str]:
        return os.listdir(folder)

    def files_under(self, folder: Path) -> Iterator[Path]:
        """Yield the files at any depth, without following links to folders."""
        return (Path(parent, name) for parent, _, names in os.walk(folder) for name in names)

    def size(self, path: Path) -> int:
        return path.stat().st_size

    def read(self, path: Path) -> bytes:
        return path.read_bytes()

    def real(self, path: Path) -> Path:
        """Return the absolute path, with every link followed."""
        return Path(os.path.realpath(path))

    def is_same(self, one: Path, other: Path) -> bool:
        return os.path.samefile(one, other)


DISK = FileSystem()


class MemoryFiles(FileSystem):
    """Files in memory, which hide any on the disk that have their paths. Folders exist by having a file in them.

    Unless `over_disk` is set, all that it can see of the disk is the bundled packs.
    """

    def __init__(self, files: Mapping[str, bytes], *, over_disk: bool) -> None:
        self._over_disk = over_disk
        self._files = {self.real(Path(path)): data for path, data in files.items()}
        self._folders: defaultdict[Path, set[str]] = defaultdict(set)
        for file in self._files:
            for path in (file, *file.parents[:-1]):
                self._folders[path.parent].add(path.name)

    def is_dir(self, path: Path) -> bool:
        return self.real(path) in self._folders or self._sees(path) and super().is_dir(path)

    def is_file(self, path: Path) -> bool:
        return self.real(path) in self._files or self._sees(path) and super().is_file(path)

    def may_list(self, path: Path) -> bool:
        return self.real(path) in self._folders or self._sees(path) and super().may_list(path)

    def names_in(self, folder: Path) -> list[str]:
        names = self._folders.get(self.real(folder), set())
        if names and not (self._sees(folder) and os.path.isdir(folder)):
            return list(names)
        return list(names.union(super().names_in(self._on_disk(folder))))

    def files_under(self, folder: Path) -> Iterator[Path]:
        real = self.real(folder)
        found = {folder / file.relative_to(real) for file in self._files if file.is_relative_to(real)}
        return iter(found.union(super().files_under(folder)) if self._sees(folder) else found)

    def size(self, path: Path) -> int:
        data = self._files.get(self.real(path))
        return super().size(self._on_disk(path)) if data is None else len(data)

    def read(self, path: Path) -> bytes:
        data = self._files.get(self.real(path))
        return super().read(self._on_disk(path)) if data is None else data

    def real(self, path: Path) -> Path:
        return super().real(path) if self._sees(path) else Path(os.path.abspath(path))

    def is_same(self, one: Path, other: Path) -> bool:
        return self.real(one) == self.real(other)

    def _sees(self, path: Path) -> bool:
        """Return whether the disk may be asked about this path."""
        return self._over_disk or Path(os.path.abspath(path)).is_relative_to(os.path.abspath(bundled.RULES))

    def _on_disk(self, path: Path) -> Path:
        if not self._sees(path):
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), str(path))
        return path

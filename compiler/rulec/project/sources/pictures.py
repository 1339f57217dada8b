"""Finds the pictures that a pack's YAML names, in its own folder or else in a base's.

Which cells hold pictures is known only once types and house rules are settled. So every text that ends as a
picture's name does is looked up here, and the checker reports a fault only where a picture was meant.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from unicodedata import normalize

from rulec.check.definitions import Attachment, File, PackFiles
from rulec.diagnostics import CompileError, Fault, Report, did_you_mean, quoted
from rulec.model.pictures import PICTURE_ENDINGS, Picture
from rulec.project.file_errors import reading
from rulec.project.sources.attachments import check_inside, check_size, failed, path_in
from rulec.project.sources.file_system import FileSystem
from rulec.project.sources.pack_files import children_of
from rulec.syntax.decoding import decode
from rulec.syntax.yaml.nodes import Map, Node, Scalar, Seq
from rulec.syntax.yaml.reader import read_yaml

MOST_MB, MOST_MB_IN_ALL = 20, 200
_MOST_SUGGESTIONS = 20  # Each one compares a name with all that a folder holds.
_ENDING = re.compile("|".join(map(re.escape, PICTURE_ENDINGS)).encode(), re.IGNORECASE)


def with_pictures(pack: PackFiles, places: Sequence[Path], fs: FileSystem) -> PackFiles:
    """Add the pack's pictures from the first of `places` that has each. With no places, they are withheld."""
    finder, attachments = _Finder(places, fs), dict(pack.attachments)
    found: dict[str, Attachment] = {}
    for file in pack.files:
        for name in _names_in(file):
            if name not in found:
                try:
                    found[name] = Attachment(picture=finder.picture(name)) if places else Attachment(is_withheld=True)
                except CompileError as error:
                    found[name] = failed(error)
            attachments["picture", file.path, name] = found[name]
    return replace(pack, attachments=attachments)


def _names_in(file: File) -> Iterator[str]:
    waiting: list[Node | None] = []
    if _ENDING.search(file.data.replace(b"\0", b"")):
        with Report().recovering():
            waiting.append(read_yaml(decode(file.path, file.data), Report()))
    while waiting:
        node = waiting.pop()
        if isinstance(node, Scalar) and node.text.strip().lower().endswith(PICTURE_ENDINGS):
            yield node.text.strip()
        elif isinstance(node, (Map, Seq)):
            waiting += reversed([value for _, value in node] if isinstance(node, Map) else node.items)


class _Finder:
    def __init__(self, places: Sequence[Path], fs: FileSystem) -> None:
        self._places = [place for place in places if fs.is_dir(place)] or places[:1]
        self._fs, self._bytes, self._missed = fs, 0, 0
        self._listings: dict[Path, dict[str, Path]] = {}

    def picture(self, name: str) -> Picture:
        if re.match(r"\w\w+://", name):
            hint = "Save it in the pack's folder, and write its path from there."
            raise Fault("pack", f"{quoted(name)} is a web address, and nothing is downloaded", None, hint)
        near: list[str] = []
        for place in self._places:
            wanted = path_in(place, name, self._fs, "pictures")
            with reading(wanted):
                check_inside(wanted, place, self._fs)
                files = self._listing(wanted.parent, place)
                if path := files.get(normalize("NFC", wanted.name)):
                    return self._read(path, place, name)
            if self._missed < _MOST_SUGGESTIONS:
                near += [each.relative_to(place).as_posix() for each in files.values()]
        self._missed += 1
        hint = did_you_mean(name, near, "Write its path from the pack's folder.")
        raise Fault("missing", f"there is no picture {quoted(name)} in the pack's folder", None, hint)

    def _listing(self, folder: Path, place: Path) -> dict[str, Path]:
        """List a folder's files, so that capitals count on every system, and how an accent is stored on none."""
        if folder not in self._listings:
            check_inside(folder, place, self._fs)
            paths = children_of(folder, self._fs) if self._fs.is_dir(folder) else []
            self._listings[folder] = {normalize("NFC", each.name): each for each in paths if self._fs.is_file(each)}
        return self._listings[folder]

    def _read(self, path: Path, place: Path, name: str) -> Picture:
        check_inside(path, place, self._fs)
        check_size([path], MOST_MB, path, self._fs)
        self._bytes += self._fs.size(path)
        if self._bytes > MOST_MB_IN_ALL * 2**20:
            message = f"with {quoted(name)}, the pack's pictures pass the limit of {MOST_MB_IN_ALL} MB"
            raise Fault("limit", message, None, "Scale them down, or save them as JPEG.")
        from rulec.project.pictures.reading import read_picture

        return read_picture(self._fs.read(path), quoted(name))

"""Finds the pictures that imported tables show, and chooses where their copies go in the new pack's folder.

Nothing is downloaded, and no file outside the imported file's folder is opened.
"""

import re
from base64 import b64decode
from hashlib import sha256
from pathlib import Path, PureWindowsPath
from unicodedata import normalize
from urllib.parse import unquote, unquote_to_bytes

from rulec.diagnostics import CompileError, Fault, quoted
from rulec.formats.pack.found import FoundPicture
from rulec.model.pictures import PICTURE_ENDINGS, Picture
from rulec.project.file_errors import named, reading
from rulec.project.pictures.reading import read_picture
from rulec.project.sources.attachments import check_inside, check_size
from rulec.project.sources.file_system import DISK, FileSystem
from rulec.project.sources.pack_files import is_head
from rulec.project.sources.pictures import MOST_MB, MOST_MB_IN_ALL

_FOLDER = "pictures"
_WEB = re.compile(r"(?!file:)[a-z][a-z\d+.-]+://|//", re.IGNORECASE)
# Foundry writes paths from its data folder, and Homebrewery from the folder that it serves pictures from.
_TOOLS_ROOT = re.compile(r"^(?:(?:modules|worlds|systems)/[^/]+|/staticImages)/")
_COPY_IT = "Put each picture in the imported file's folder, give its path from there, and import again."


class PictureCopier:
    """Fetches pictures for the pack to be saved at `out`. `copies` has the files to write, and replaces none."""

    def __init__(self, out: Path | None, fs: FileSystem = DISK) -> None:
        self._out, self._fs, self._bytes = out, fs, 0
        self.copies: dict[Path, bytes] = {}
        self._known: dict[Path | str, tuple[str, Picture] | CompileError] = {}
        self._by_name: dict[Path, dict[str, list[Path]]] = {}

    def fetch(self, found: FoundPicture) -> tuple[str, Picture]:
        is_inline = found.address[:5].lower() == "data:"
        source = found.address if is_inline else self._find(found.address, Path(found.span.source.path).parent)
        if source not in self._known:
            try:
                self._known[source] = self._copy(source)
            except CompileError as error:
                self._known[source] = error
        if isinstance(known := self._known[source], CompileError):
            raise known.with_traceback(None)
        return known

    def _find(self, address: str, folder: Path) -> Path:
        if _WEB.match(address):
            hint = "Save each one beside the imported file, write its path for the address, and import again."
            raise Fault("lost", f"{quoted(address)} is on the web, and nothing is downloaded", None, hint)
        decoded = unquote(re.split(r"[?#]", address)[0])
        outside = Fault("lost", f"{quoted(address)} is outside the imported file's folder", None, _COPY_IT)
        for spelling in dict.fromkeys((address, decoded, _TOOLS_ROOT.sub("", decoded))):
            written = PureWindowsPath(spelling)  # It reads both kinds of slash.
            if written.anchor or "\0" in spelling:
                continue
            with reading(path := folder.joinpath(*written.parts)):
                if not self._fs.real(path).is_relative_to(self._fs.real(folder)):
                    raise outside
                if self._fs.is_file(path):
                    return path
        if re.match(r"(?i)file:|[a-z]:[\\/]|[\\/]", _TOOLS_ROOT.sub("", decoded)):
            raise outside
        # Obsidian finds a file by its name alone, in any folder and whatever its capitals.
        matches = self._files_in(folder).get(_folded(decoded), []) if "/" not in decoded else []
        if len(matches) == 1:
            if not self._fs.real(matches[0]).is_relative_to(self._fs.real(folder)):
                raise outside
            return matches[0]
        many = "are several files called" if matches else "is no file"
        raise Fault("lost", f"there {many} {quoted(address)} in the imported file's folder", None, _COPY_IT)

    def _files_in(self, folder: Path) -> dict[str, list[Path]]:
        if folder not in self._by_name:
            names = self._by_name[folder] = {}
            # The copies from an earlier import are no rivals to their originals.
            own = self._out and self._out.parent / _FOLDER
            for path in self._fs.files_under(folder):
                names.setdefault(_folded(path.name), []).append(path)
            for name, paths in names.items():
                if own and len(paths) > 1:
                    names[name] = [path for path in paths if self._fs.real(path.parent) != self._fs.real(own)]
        return self._by_name[folder]

    def _copy(self, source: Path | str) -> tuple[str, Picture]:
        if not (self._out and is_head(self._out)):
            better = self._out.with_suffix("") if self._out else Path("rules/NAME")
            hint = f"Import again with `--out {(better / 'pack.yaml').as_posix()}`."
            raise Fault("lost", "only a pack with a folder of its own can have pictures", None, hint)
        if isinstance(source, str):
            label, name, data = "the embedded picture", "", _decoded(source)
        else:
            with reading(source):
                check_size([source], MOST_MB, source, self._fs)
                label, name, data = named(source), source.name, self._fs.read(source)
        if self._bytes + len(data) > MOST_MB_IN_ALL * 2**20:
            message = f"with {label}, the pack's pictures pass the limit of {MOST_MB_IN_ALL} MB"
            raise Fault("limit", message, None, "Scale them down, or save them as JPEG.")
        picture = read_picture(data, label)
        path = self._free_path(self._out.parent, Path(name or picture.file), picture, data)
        self._bytes += 0 if path in self.copies else len(data)
        self.copies[path] = data
        return f"{_FOLDER}/{path.name}", picture

    def _free_path(self, pack: Path, name: Path, picture: Picture, data: bytes) -> Path:
        """Names are in lower case, so that two which differ here differ on every system."""
        stem = re.sub(r"[^\w-]+", "-", _folded(name.stem))[:50].strip("-") or "picture"
        ending = name.suffix.lower() if name.suffix.lower() in PICTURE_ENDINGS else f".{picture.format}"
        with reading(folder := pack / _FOLDER):
            check_inside(folder, pack, self._fs)
            for path in (folder / f"{stem}{ending}", folder / f"{stem}-{sha256(data).hexdigest()[:8]}{ending}"):
                if self._is_free(path, data):
                    return path
        raise Fault("exists", f"{named(path)} exists already", None, "Move it away, and import again.")

    def _is_free(self, path: Path, data: bytes) -> bool:
        fs = self._fs
        if path in self.copies:
            return self.copies[path] == data
        if fs.real(path) != fs.real(path.parent) / path.name or fs.is_dir(path):
            return False
        return not fs.is_file(path) or fs.size(path) == len(data) and fs.read(path) == data


def _folded(name: str) -> str:
    return normalize("NFC", name).lower()


def _decoded(address: str) -> bytes:
    kind, _, body = address.partition(",")
    data = unquote_to_bytes(body)
    try:
        data = b64decode(data + b"==") if kind.lower().endswith(";base64") else data
    except ValueError:
        raise Fault("picture", "the embedded picture is damaged or cut short", None, "Get a fresh copy.") from None
    if len(data) > MOST_MB * 2**20:
        raise Fault("limit", f"the embedded picture is larger than the limit of {MOST_MB} MB", None, "Make it smaller.")
    return data

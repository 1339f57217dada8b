"""A pack as an editor holds it at one moment, and what the compiler makes of it."""

from collections.abc import Mapping
from dataclasses import field, replace
from functools import cached_property
from pathlib import Path

from rulec.check.definitions import File, PackFiles, sound_yaml
from rulec.diagnostics import CompileError, Report
from rulec.editing.edits import Edit, apply_edits
from rulec.immutable import immutable
from rulec.pipeline import PartialPack, compile_partly
from rulec.project.documents.encoding import editor_text
from rulec.project.sources.bases import pack_from_memory
from rulec.project.sources.pack_files import is_head
from rulec.syntax.decoding import decode
from rulec.syntax.yaml.nodes import Map
from rulec.syntax.yaml.reader import read_yaml

_last_compiled: list[tuple[PackFiles, PartialPack]] = []
_last_read: dict[tuple[str, bool], File] = {}


@immutable
class Snapshot:
    """`place` is the pack's folder or lone file. `texts` hides the files on the disk that have those paths.

    Every span that comes of a snapshot has `saved` offsets that count in editor text, whatever is on the disk.
    """

    place: str
    texts: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def files(self) -> PackFiles:
        """The pack with its bases. Raises CompileError if they cannot be found or read."""
        held = {path: text.encode() for path, text in self.texts.items()}
        return _as_editor_text(pack_from_memory(held, self.place, over_disk=True), {})

    @cached_property
    def compiled(self) -> PartialPack:
        """The sound part of the pack. The last one is kept, since several questions follow each edit."""
        if not _last_compiled or _last_compiled[0][0] != self.files:
            _last_compiled[:] = [(self.files, compile_partly(self.files))]
        return _last_compiled[0][1]

    @cached_property
    def packs(self) -> list[PackFiles]:
        """The pack itself, and then each of its bases once, with the closest first."""
        packs = [self.files]
        for pack in packs:
            packs += [base for base in pack.bases if not any(base is each for each in packs)]
        return packs

    def is_head(self, path: str) -> bool:
        """Return whether a file is the first of its pack, which has the title."""
        try:
            return any(pack.files[0].path == path for pack in self.packs)
        except CompileError:
            return path == self.place or is_head(Path(path))

    def text(self, path: str) -> str:
        if path in self.texts:
            return self.texts[path]
        return editor_text(path, Path(path).read_bytes())

    def root(self, path: str) -> Map | None:
        """Return a file's YAML, or None if it cannot be read as a mapping."""
        file = File(path, self.text(path).encode())
        root = next((each.root for each in _last_read.values() if each == file), None)
        with Report().recovering():
            root = root or read_yaml(decode(path, file.data), Report())
        return root if isinstance(root, Map) else None

    def after(self, edits: list[Edit]) -> "Snapshot":
        return Snapshot(self.place, {**self.texts, **apply_edits(edits, self.text)})


def _read(file: File, is_head: bool) -> File:
    """The last reading of each file is kept, since an edit leaves most files as they were."""
    plain = File(file.path, editor_text(file.path, file.data).encode())
    if _last_read.get((file.path, is_head)) != plain:
        _last_read[file.path, is_head] = replace(plain, root=sound_yaml(plain, is_head=is_head))
    return _last_read[file.path, is_head]


def _as_editor_text(pack: PackFiles, done: dict[int, PackFiles]) -> PackFiles:
    if id(pack) not in done:
        files = [_read(file, is_head=file is pack.files[0]) for file in pack.files]
        done[id(pack)] = replace(pack, files=files, bases=tuple(_as_editor_text(base, done) for base in pack.bases))
    return done[id(pack)]

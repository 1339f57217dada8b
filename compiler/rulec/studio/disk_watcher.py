"""Keeps a tab in step with the disk. It polls, which also works on network and synced folders."""

import asyncio
from contextlib import suppress
from os.path import exists
from pathlib import Path

from nicegui import background_tasks

from rulec import bundled
from rulec.editing.outline import Place
from rulec.project.documents.disk import Stamps, stamps
from rulec.project.sources.pack_files import children_of, heads_in, is_head, is_yaml
from rulec.studio.session import Session

_PAUSE, _SETTLING = 0.5, 0.06  # Seconds between looks, and for another program to finish a save of several steps.
_LOOKS_PER_RETRY = 4


class DiskWatcher:
    def __init__(self, session: Session) -> None:
        self._session, self._files = session, session.files
        self._bases: set[Path] = set()
        self._seen = self._stamps(self._places())
        self._held: set[str] = set()  # The files that were held at the last look, and so are compared by their bytes.
        session.on("analysis", self._hold_files)
        task = background_tasks.create(self._watch(), name="watch the disk")
        session.client.on_delete(task.cancel)

    def _hold_files(self) -> None:
        """Hold every file of the pack, so that History has it if another program changes or deletes it."""
        analysis = self._session.analysis
        if analysis.own_files:
            self._files.base_files = analysis.base_files
        # A pack that cannot be read, as when a file is in a legacy encoding, has no list of its files.
        own = analysis.own_files or [
            path for path in self._seen if is_yaml(Path(path)) and self._session.may_edit(path)
        ]
        for path in own:
            with suppress(OSError):
                self._files.text(path)
        self._files.on_state()
        bases = (Path(path) for path in analysis.base_files)
        new = {path.parent if is_head(path) else path for path in bases if not path.is_relative_to(bundled.RULES)}
        self._seen = self._stamps(sorted(new - self._bases)) | self._seen
        self._bases |= new

    def _places(self) -> list[Path]:
        places = {self._session.project.rules, *self._bases, *map(Path, self._files.store.documents)}
        if self._session.pack:
            places.add(Path(self._session.pack))
        if self._session.project.has_loose_packs:
            # The folder may hold much else, so only what lies right beside a pack is watched.
            with suppress(OSError):
                places.update(path for path in children_of(Path()) if path.is_file())
        places = {place for place in places if not place.is_relative_to(bundled.RULES)}
        return sorted(place for place in places if not places.intersection(place.parents))

    def _stamps(self, places: list[Path]) -> Stamps:
        return stamps(self._session.project.root, places, self._session.project.out)

    async def _watch(self) -> None:
        looks = 0
        while True:
            await asyncio.sleep(_PAUSE)
            looks += 1
            held = set(self._files.store.documents)
            now = await asyncio.to_thread(self._stamps, self._places())
            if now != self._seen or self._has_lost_file(now):
                await asyncio.sleep(_SETTLING)
                if now != await asyncio.to_thread(self._stamps, self._places()):
                    continue
                self._catch_up(now)
            self._held = held
            if looks % _LOOKS_PER_RETRY == 0 and any(each.failure for each in self._files.store.documents.values()):
                self._files.save_now()

    def _has_lost_file(self, now: Stamps) -> bool:
        """A file that came and went between two looks leaves the stamps as they were, but may have been read."""
        root, documents = self._session.project.root, self._files.store.documents.values()
        return any(
            each.data is not None and each.path not in now and not exists(root / each.path) for each in documents
        )

    def _catch_up(self, now: Stamps) -> None:
        changed = {path for path in now.keys() | self._seen.keys() if now.get(path) != self._seen.get(path)}
        self._seen = now
        with self._files.changing():
            self._files.store.refresh()
        if changed - (self._held & self._files.store.documents.keys()):
            self._session.texts_changed()
        self._leave_deleted_file()

    def _leave_deleted_file(self) -> None:
        pack, shown = self._session.pack, self._session.revealed
        document = self._files.store.documents.get(shown.path) if shown else None
        if pack and document and document.text is None and Path(pack).is_dir():
            for head in heads_in(Path(pack))[:1]:
                self._session.reveal(Place(head.as_posix(), 0, 0), to_front=False)

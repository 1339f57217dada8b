"""Typesets the chosen sheet once for the PDF and Panels tabs, which are often in front together."""

import asyncio
from weakref import WeakValueDictionary

from rulec.editing.previewing.pdf import PdfPreview, preview_pdf
from rulec.studio.session import Session

_by_tab: WeakValueDictionary[str, "Typesetting"] = WeakValueDictionary()


class Typesetting:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._jobs: dict[int, asyncio.Task[PdfPreview]] = {}
        for event in ("pack", "text", "sheet"):
            session.on(event, self._stop)
        session.client.on_delete(self._stop)

    @staticmethod
    def of(session: Session) -> "Typesetting":
        found = _by_tab.get(session.client.id) or Typesetting(session)
        return _by_tab.setdefault(session.client.id, found)

    async def result(self, volume: int = 0) -> PdfPreview:
        session = self._session
        if volume not in self._jobs:
            for other in [each for each in self._jobs if each]:
                self._jobs.pop(other).cancel()
            job = asyncio.create_task(session.run(preview_pdf, session.snapshot(), session.sheet, volume))
            self._jobs[volume] = job
        return await asyncio.shield(self._jobs[volume])

    def _stop(self) -> None:
        while self._jobs:
            self._jobs.popitem()[1].cancel()

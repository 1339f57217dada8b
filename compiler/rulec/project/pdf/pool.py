"""Typesets a build's PDFs in the background, in batches, while the build goes on with other work."""

import os
from collections.abc import Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor

from rulec.diagnostics import Report
from rulec.project.pdf.book import Book
from rulec.project.pdf.typeset import read_result, run_typst
from rulec.project.pdf.worker import Result
from rulec.sheets.render import PdfSource

# A worker takes about 200 MB for a batch and 300 MB for a volume, so more of them would need too much memory.
_MOST_WORKERS = 2
# Sizes are in characters of a sheet's data. A batch is started once it is worth a process, and is cut off at the most.
_LEAST_BATCH, _MOST_BATCH = 40_000, 120_000
_SIZE_OF_EMPTY_SHEET = 2000


class TypesettingPool:
    """Runs each batch of sheets in a worker process.

    A house rule's sheet is mostly its base's, so the two share a batch and Typst reuses what it has laid out. A sheet
    from a pack's own template is a batch by itself, because its time and memory are capped. So is each volume of a
    long handout, which is typeset only when its result is asked for.
    """

    def __init__(self) -> None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        self._workers = min(cores, _MOST_WORKERS)
        self._threads = ThreadPoolExecutor(self._workers)
        self._volumes: dict[str, PdfSource] = {}
        self._finished_volumes: dict[str, Result] = {}
        self._waiting: dict[str, PdfSource] = {}
        self._started: dict[str, tuple[PdfSource, Future[list[Result]], int]] = {}

    def add(self, sources: Mapping[str, PdfSource]) -> None:
        """Queue the sheets of related packs, by path."""
        self._volumes |= {path: source for path, source in sources.items() if source.volume}
        for group in _alike({path: source for path, source in sources.items() if not source.volume}):
            if self._waiting_size() + sum(map(_size, group.values())) > _MOST_BATCH:
                self.flush()
            for path, source in group.items():
                if source.origin or self._waiting_size() + _size(source) > _MOST_BATCH:
                    self.flush()
                self._waiting[path] = source
                if source.origin:
                    self.flush()
            if self._waiting_size() >= _LEAST_BATCH:
                self.flush()

    def flush(self) -> None:
        """Start on whatever is queued."""
        if self._waiting:
            future = self._threads.submit(run_typst, list(self._waiting.values()))
            for place, (path, source) in enumerate(self._waiting.items()):
                self._started[path] = (source, future, place)
            self._waiting = {}

    def result(self, path: str, report: Report) -> bytes:
        """Wait for a PDF. If it could not be made, report why and return no bytes."""
        self.flush()
        if path in self._volumes:
            if path not in self._finished_volumes:
                self._typeset_book(self._volumes[path].book)
            return read_result(self._volumes[path], self._finished_volumes[path], report)
        source, future, place = self._started[path]
        return read_result(source, future.result()[place], report)

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)

    def _typeset_book(self, book: Mapping[int, PdfSource]) -> None:
        paths = {each.volume.number: path for path, each in self._volumes.items() if each.volume and each.book is book}
        results = Book(book, paths.keys()).typeset(run_typst, self._threads, self._workers)
        self._finished_volumes |= {paths[number]: result for number, result in results.items()}

    def _waiting_size(self) -> int:
        return sum(map(_size, self._waiting.values()))


def _size(source: PdfSource) -> int:
    return _SIZE_OF_EMPTY_SHEET + len(source.parts[1])


def _alike(sources: Mapping[str, PdfSource]) -> Iterator[dict[str, PdfSource]]:
    """Group the sheets that have the same name and the same layout code."""
    groups: dict[tuple[str, str], dict[str, PdfSource]] = {}
    for path, source in sources.items():
        groups.setdefault((source.name, source.parts[0]), {})[path] = source
    yield from groups.values()

"""Typesets the volumes of one handout, so that each prints the true pages of the tables that it names in the others.

A volume lists in its PDF's keywords the pages that others ask for. Volumes that are asked about therefore go first.
Where volumes ask about each other, one is typeset as a draft to learn its pages, and again once the others' are known.
"""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import replace

from rulec.project.pdf.worker import Result
from rulec.sheets.render import PdfSource

_PAGES = re.compile(rb"<pdf:Keywords>[^<]*?pages((?: \d+)+)")
# A page number could push a table on to another page, whose number could push it back.
_MOST_TRIES = 4


class Book:
    """`volumes` are by number. Only those that are `wanted` are finished, since the rest are up to date."""

    def __init__(self, volumes: Mapping[int, PdfSource], wanted: Collection[int]) -> None:
        self._volumes, self._wanted = volumes, wanted
        self._pages: dict[str, int] = {}
        self._results: dict[int, Result] = {}
        self._printed: dict[int, list[Mapping[str, int]]] = {number: [] for number in volumes}

    def typeset(
        self, run: Callable[[Sequence[PdfSource]], list[Result]], threads: Executor, at_once: int
    ) -> dict[int, Result]:
        """Return what came of each wanted volume."""
        while stale := [number for number in self._wanted if self._is_stale(number)]:
            ready = [number for number in stale if not self._awaited([number])]
            numbers = ready or self._awaited(stale)[::-1][:at_once]
            jobs = [[replace(self._volumes[number], pages=self._known_to(number))] for number in numbers]
            for number, [source], [result] in zip(numbers, jobs, threads.map(run, jobs), strict=True):
                self._record(number, source, result)
        return {number: self._outcome(number) for number in self._wanted}

    def _elsewhere(self, number: int) -> Mapping[str, int]:
        volume = self._volumes[number].volume
        return volume.elsewhere if volume else {}

    def _known_to(self, number: int) -> dict[str, int]:
        return {anchor: self._pages[anchor] for anchor in self._elsewhere(number) if anchor in self._pages}

    def _awaited(self, numbers: Iterable[int]) -> list[int]:
        """Return the volumes that these ask about and that have not been typeset at all."""
        return sorted({home for number in numbers for home in self._elsewhere(number).values()} - set(self._results))

    def _is_stale(self, number: int) -> bool:
        if number not in self._results:
            return True
        printed = self._printed[number]
        if not isinstance(self._results[number], bytes) or len(printed) >= _MOST_TRIES:
            return False
        return printed[-1] != self._known_to(number) or bool(self._awaited([number]))

    def _record(self, number: int, source: PdfSource, result: Result) -> None:
        self._results[number] = result
        self._printed[number].append(source.pages)
        if isinstance(result, bytes) and source.volume and (found := _PAGES.search(result)):
            self._pages.update(zip(source.volume.sought, map(int, found[1].split()), strict=True))

    def _outcome(self, number: int) -> Result:
        """A volume is never delivered with a page number that is missing or out of date."""
        result = self._results[number]
        if not isinstance(result, bytes):
            return result
        for anchor, home in self._elsewhere(number).items():
            if not isinstance(failure := self._results[home], bytes):
                return f"it names pages of `{self._volumes[home].name}`, which failed: {failure[0]}", ""
            if self._printed[number][-1].get(anchor) != self._pages[anchor]:
                return "the pages that it names in other volumes kept moving", ""
        return result

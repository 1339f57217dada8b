"""The PDF of one sheet, just as a build writes it, with a picture of each page."""

import gzip
import json
import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import count, takewhile
from pathlib import Path
from tempfile import TemporaryDirectory

from rulec.diagnostics import Report
from rulec.editing.previewing.sheets import Preview, choices_of, chosen, composed, origins_of, problems_in
from rulec.editing.snapshot import Snapshot
from rulec.immutable import immutable
from rulec.project.isolation import isolated
from rulec.project.pdf.book import Book
from rulec.project.pdf.overflow import type_sizes
from rulec.project.pdf.typeset import read_result, run_typst
from rulec.project.pdf.worker import HEADINGS_FILE, Result
from rulec.sheets.render import PdfSource, files_of

_SIZE = re.compile(rb'viewBox="\S+ \S+ ([\d.]+) ([\d.]+)"')


@immutable
class Heading:
    """`x` and `y` are in points from the top left of its page. A table's "(continued)" has no anchor."""

    anchor: str
    x: float
    y: float


@immutable
class Page:
    """`picture` is gzipped SVG, and the size is in points."""

    picture: bytes
    width: float
    height: float
    headings: tuple[Heading, ...]


@immutable
class PdfPreview(Preview):
    """`files` has several names for a handout in volumes, and this is number `volume` among them.

    With no `pages`, nothing could be typeset. `sizes` are those of the type on each panel of a screen.
    """

    files: tuple[str, ...] = ()
    volume: int = 0
    pdf: bytes = b""
    pages: tuple[Page, ...] = ()
    sizes: tuple[float, ...] = ()

    @property
    def anchors(self) -> list[list[str]]:
        """The anchors on each page."""
        return [[heading.anchor for heading in page.headings] for page in self.pages]


def preview_pdf(snapshot: Snapshot, wanted: str, volume: int = 0) -> PdfPreview:
    """The pack must have passed its checks."""
    program, report = snapshot.compiled.program, Report()
    choices, name = choices_of(program.pack), chosen(program.pack, wanted)
    if sheet := composed(program, name, report):
        with report.recovering(), TemporaryDirectory(prefix="rulec-pages-") as pictures:
            sources = [each for each in files_of(sheet, "pdf", isolated).values() if isinstance(each, PdfSource)]
            volume = volume if 0 <= volume < len(sources) else 0
            pdf = read_result(sources[volume], _typeset(sources[volume], pictures), report)
            return PdfPreview(
                choices,
                name,
                problems_in(report),
                tuple(origins_of(sheet)),
                tuple(each.name for each in sources),
                volume,
                pdf,
                tuple(_pages_in(Path(pictures))) if pdf else (),
                tuple(type_sizes(pdf)),
            )
    return PdfPreview(choices, name, problems_in(report))


def _typeset(source: PdfSource, pictures: str) -> Result:
    """Typst runs in a new process each time, which takes its memory with it when it ends."""
    if not source.volume:
        return run_typst([source], pictures)[0]

    def run(volumes: Sequence[PdfSource]) -> list[Result]:
        if volumes[0].name != source.name:
            return run_typst(volumes)
        for draft in Path(pictures).glob("*.svgz"):
            draft.unlink()
        return run_typst(volumes, pictures)

    with ThreadPoolExecutor(1) as thread:
        return Book(source.book, [source.volume.number]).typeset(run, thread, 1)[source.volume.number]


def _pages_in(folder: Path) -> Iterator[Page]:
    headings = json.loads((folder / HEADINGS_FILE).read_bytes())
    for number, file in enumerate(takewhile(Path.exists, (folder / f"{each}.svgz" for each in count(1))), 1):
        with gzip.open(file) as svg:
            size = _SIZE.search(svg.read(1000))
        assert size
        own = tuple(Heading(anchor, x, y) for anchor, page, x, y in headings if page == number)
        yield Page(file.read_bytes(), float(size[1]), float(size[2]), own)

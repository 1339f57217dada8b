"""Makes a PDF with Typst. Nothing on the machine affects it: no system fonts, no files, no clock."""

import json
import os
import pickle
import re
import signal
import subprocess
import sys
from collections.abc import Collection, Sequence
from contextlib import ExitStack
from functools import partial
from hashlib import sha256
from importlib.metadata import version
from tempfile import TemporaryDirectory
from typing import cast
from unicodedata import name

from rulec.diagnostics import Report, Span, listing
from rulec.project.isolation import isolated
from rulec.project.pdf import worker
from rulec.project.pdf.fonts import font_folder, installed_folders, packages_for
from rulec.project.pdf.overflow import report_fitting
from rulec.project.pdf.worker import Result
from rulec.sheets.pdf.confinement import STOPPED
from rulec.sheets.render import DATA_FILE, PAGES_FILE, PdfSource

_UNPRINTABLE = re.compile(
    r'^error: PDF/UA-1 error: the text (?:contains the disallowed codepoint )?`"(.+?)"`', re.MULTILINE
)
_MOST_REPORTED = 20
_OUT_OF_MEMORY = re.compile(r"memory allocation of \d+ bytes failed|MemoryError|Cannot allocate memory")
_KILLED = -9  # SIGKILL, which is how a system takes memory back. Windows has no such name.
# Typst makes millions of small allocations. With these, glibc takes memory in large pages and reuses more of what is
# freed, which saves about a sixth of the time. Other systems ignore them.
_TUNABLES = "glibc.malloc.hugetlb=1:glibc.malloc.tcache_count=1000"
# With these it also keeps what is freed, which is a little quicker but takes a tenth more memory. Volumes go without.
_KEEPING = f"glibc.malloc.top_pad={2**25}:glibc.malloc.mmap_threshold={2**25}:glibc.malloc.trim_threshold={2**30}"
_HINT = (
    "Put a font that has it in a folder of the pack, and name the folder: `theme: {fonts: my-fonts}`. "
    "Or use another character, or leave the PDF out with `--only python,js,html,md`."
)


def fingerprint(source: PdfSource) -> str:
    """Return a hash that changes whenever the PDF would."""
    versions = " ".join(map(version, ("typst", *packages_for(source.sheet))))
    digest = sha256(f"{versions}\n{source.text}".encode())
    for font in _own_fonts(source):
        digest.update(font)
    # A volume prints page numbers of the volumes that it names.
    for number in sorted(set(source.volume.elsewhere.values())) if source.volume else ():
        digest.update(source.book[number].text.encode())
    return digest.hexdigest()


def typeset(source: PdfSource, report: Report) -> bytes:
    """Typeset one sheet, and wait for it."""
    return read_result(source, run_typst([source])[0], report)


def run_typst(sources: Sequence[PdfSource], pictures: str | None = None) -> list[Result]:
    """Typeset some sheets in one new process. If any comes from a pack's own template, the process is capped.

    A lone sheet's pages are also drawn into the folder `pictures`, if that is given.
    """
    try:
        return _run_worker(sources, pictures)
    except OSError as error:
        return [(f"Typst could not be started: {error.strerror or error}", "") for _ in sources]


def _run_worker(sources: Sequence[PdfSource], pictures: str | None) -> list[Result]:
    with ExitStack() as cleanup:
        root = cleanup.enter_context(TemporaryDirectory(prefix="rulec-"))
        folders = {own: cleanup.enter_context(font_folder(own)) for own in set(map(_own_fonts, sources))}
        documents = [(_files(each), (folders[_own_fonts(each)], *installed_folders(each.sheet))) for each in sources]
        if any(source.origin for source in sources):
            return isolated(partial(worker.compile_all, documents, root, pictures)) or [(STOPPED, "") for _ in sources]
        command = [sys.executable, "-P", "-S", worker.__file__, *filter(None, sys.path)]
        job, environment = pickle.dumps((documents, root, pictures)), {**_worker_settings(sources), **os.environ}
        done = subprocess.run(command, input=job, capture_output=True, env=environment, check=False)
    if not done.returncode:
        return cast(list[Result], pickle.loads(done.stdout))
    if len(sources) > 1 and done.returncode != -signal.SIGINT:
        # Each sheet is tried by itself, which takes less memory and shows which one is to blame.
        return [run_typst([source])[0] for source in sources]
    return [(_why_ended(done.returncode, done.stderr.decode(errors="replace")), "") for _ in sources]


def _worker_settings(sources: Sequence[PdfSource]) -> dict[str, str]:
    tunables = _TUNABLES if any(source.volume for source in sources) else f"{_TUNABLES}:{_KEEPING}"
    return {"GLIBC_TUNABLES": tunables, "RAYON_NUM_THREADS": "1"}  # Typst's own threads only add work here.


def _why_ended(status: int, errors: str) -> str:
    if _OUT_OF_MEMORY.search(errors):
        return "Typst ran out of memory"
    if status == _KILLED:
        return "Typst was killed, most likely because the machine ran out of memory"
    said = [line for line in errors.splitlines() if line.strip() and "RUST_BACKTRACE" not in line]
    ending = f"signal {-status}" if status < 0 else f"status {status}"
    return f"Typst ended with {ending}" + (f": {said[-1].strip()}" if said else "")


def read_result(source: PdfSource, result: Result, report: Report) -> bytes:
    """Return the PDF, or report an error and return no bytes. A panel that is too full is reported, and left blank."""
    if isinstance(result, bytes):
        report_fitting(source, result, report)
        return result
    message, diagnostic = result
    if _report_characters(source, _missing(diagnostic), report):
        return b""
    if source.origin:
        report.add(source.origin.fault(source.text, message, diagnostic).diagnostics)
    else:
        hint = "Leave the PDF out with `--only python,js,html,md`."
        # Many packs have a sheet of the same name.
        named = f"`{source.name}`" + (f" of `{source.sheet.pack.name}`" if source.sheet else "")
        report.error("print", f"{named} could not be typeset: {message}", None, hint)
    return b""


def _own_fonts(source: PdfSource) -> tuple[bytes, ...]:
    return tuple(font.data for font in source.sheet.theme.font_files) if source.sheet else ()


def _files(source: PdfSource) -> dict[str, str | bytes]:
    code, data = source.parts
    pictures = source.sheet.pictures if source.sheet else {}
    return {
        worker.MAIN: code,
        DATA_FILE: data,
        PAGES_FILE: json.dumps(source.pages),
        **{name: each.data for name, each in pictures.items()},
    }


def _missing(diagnostic: str) -> set[str]:
    """Return the characters that no font has, less the plain letters that Typst blames along with their accents."""
    text = "".join(_UNPRINTABLE.findall(diagnostic))
    text = re.sub(r"\\u\{(\w+)\}", lambda found: chr(int(found[1], 16)), text).replace("\\0", "\0")
    return {char for char in text if not " " <= char <= "~"}


def _report_characters(source: PdfSource, missing: Collection[str], report: Report) -> bool:
    places = [place for place in source.places if any(char in missing for char in place.text)]
    for place in places[:_MOST_REPORTED]:
        chars = [char for char in dict.fromkeys(place.text) if char in missing]
        at = place.span.source.text.find(chars[0], place.span.start)
        span = Span(place.span.source, at, at + 1) if at >= 0 else place.span
        message = f"no font can print {listing(map(_described, chars), 'or', quote=False)}, in {place.where}"
        report.error("font", message, span, _HINT)
    return bool(places)


def _described(char: str) -> str:
    code = f"U+{ord(char):04X} {name(char, '').lower()}".strip()
    return f"`{char}` ({code})" if char.isprintable() else code

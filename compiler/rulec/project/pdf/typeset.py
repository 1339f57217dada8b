"""Makes a PDF with Typst. Nothing on the machine affects it: no system fonts, no files, no clock."""

import re
from collections.abc import Collection
from functools import partial
from hashlib import sha256
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from unicodedata import name

from rulec.diagnostics import Report, Span, listing
from rulec.project.isolation import isolated
from rulec.project.pdf.fonts import font_folder
from rulec.project.pdf.overflow import report_fitting
from rulec.sheets.pdf.confinement import STOPPED
from rulec.sheets.render import PdfSource

_UNPRINTABLE = re.compile(
    r'^error: PDF/UA-1 error: the text (?:contains the disallowed codepoint )?`"(.+?)"`', re.MULTILINE
)
_MOST_REPORTED = 20
_COMPILES_REMEMBERED = 10
_HINT = (
    "Put a font that has it in a folder of the pack, and name the folder: `theme: {fonts: my-fonts}`. "
    "Or use another character, or leave the PDF out with `--only python,html,md`."
)


def fingerprint(source: PdfSource) -> str:
    """Changes whenever the PDF would."""
    digest = sha256(f"{version('typst')} {version('fontpkg-source-sans-3')}\n{source.text}".encode())
    for font in _own_fonts(source):
        digest.update(font)
    return digest.hexdigest()


def typeset(source: PdfSource, report: Report) -> bytes:
    """The PDF, or no bytes and an error in the report. A panel that is too full is reported, and left blank."""
    with TemporaryDirectory(prefix="rulec-") as root, font_folder(_own_fonts(source)) as fonts:
        main = Path(root, "sheet.typ")
        main.write_bytes(source.text.encode())
        work = partial(_compile, main, fonts)
        result = (isolated(work) if source.origin else work()) or (STOPPED, "")
    if isinstance(result, bytes):
        report_fitting(source, result, report)
        return result
    message, diagnostic = result
    if _report_characters(source, _missing(diagnostic), report):
        return b""
    if source.origin:
        report.add(source.origin.fault(source.text, message, diagnostic).diagnostics)
    else:
        hint = "Leave the PDF out with `--only python,html,md`."
        report.error("print", f"`{source.name}` could not be typeset: {message}", None, hint)
    return b""


def release_caches() -> None:
    """Typst keeps what it has laid out, often hundreds of megabytes, until some compiles have passed without it."""
    import typst

    fonts = typst.Fonts(include_system_fonts=False, include_embedded_fonts=False)
    for _ in range(_COMPILES_REMEMBERED + 1):
        # Any folder that exists will do. Typst's stubs wrongly want it to be bytes, like the document.
        typst.compile(b"", root=Path(__file__).parent, font_paths=fonts)  # type: ignore[type-var]


def _own_fonts(source: PdfSource) -> list[bytes]:
    return [font.data for font in source.sheet.theme.font_files] if source.sheet else []


def _compile(main: Path, own_fonts: str) -> bytes | tuple[str, str]:
    """The PDF, or Typst's message and its full account."""
    import typst

    fonts = typst.Fonts(
        include_system_fonts=False, font_paths=[own_fonts, str(files("fontpkg_source_sans_3") / "files")]
    )
    try:
        # Under PDF/UA a character that no font has is an error, and not a box.
        pdf: bytes = typst.compile(main, root=main.parent, font_paths=fonts, pdf_standards=["ua-1"])
    except typst.TypstError as error:
        return error.message, error.diagnostic
    return pdf


def _missing(diagnostic: str) -> set[str]:
    """Typst also blames the plain letter that a missing accent sits on."""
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

"""Fills in each format's templates with a pack's sheets."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import field, replace
from functools import cache, cached_property, partial
from itertools import product
from operator import call
from typing import TYPE_CHECKING, Any

from rulec.diagnostics import Fault, Report, Source, quoted
from rulec.execute.program import Program
from rulec.immutable import immutable
from rulec.model.sheets import Theme
from rulec.sheets.html.fonts import with_fonts_trimmed
from rulec.sheets.html.page import HtmlPage
from rulec.sheets.markdown.page import MarkdownPage, picture_folder
from rulec.sheets.pdf.confinement import STOPPED, Origin, confined, line_of
from rulec.sheets.pdf.emphasis import SHOW_RULE
from rulec.sheets.pdf.quoting import for_typst
from rulec.sheets.view.answers import Known
from rulec.sheets.view.compose import compose
from rulec.sheets.view.parts import Place, Sheet, Volume
from rulec.sheets.view.volumes import guide_to, volumes_of
from rulec.syntax.paper import read_paper
from rulec.wording.quoting import for_html, for_markdown

if TYPE_CHECKING:
    from jinja2 import Environment

_QUOTING = {"typ": for_typst, "html": for_html, "md": for_markdown}
_PAGES = {"html": HtmlPage, "md": MarkdownPage}
DATA_FILE = "data.typ"
PAGES_FILE = "pages.json"
_FOLDERS = {"typ": "pdf", "html": "html", "md": "markdown"}

# Does some work and gives its result, or None if it had to be stopped.
Isolator = Callable[[Callable[[], Any]], Any]


@immutable
class PdfSource:
    """A whole Typst document, and where its words came from."""

    name: str
    text: str
    places: tuple[Place, ...] = ()
    sheet: Sheet | None = None
    origin: Origin | None = None  # Set if the pack's own template wrote it.
    # For a volume: all the volumes of its sheet by number, and the pages that it names in the others, by anchor.
    book: Mapping[int, "PdfSource"] = field(default_factory=dict, compare=False, repr=False)
    pages: Mapping[str, int] = field(default_factory=dict, compare=False)

    @property
    def volume(self) -> Volume | None:
        return self.sheet.volume if self.sheet else None

    @cached_property
    def parts(self) -> tuple[str, str]:
        """Split a built-in document into its layout code and the data that the code imports from `DATA_FILE`.

        Typst reuses a layout only if the code's file is unchanged, so this lets similar sheets share their work.
        """
        code, begins, rest = self.text.partition("\n// Data begins.\n")
        if self.origin or not begins:
            return self.text, ""
        data, _, closing = rest.partition("\n// Data ends.\n")
        return f'{code}\nimport "{DATA_FILE}": data\n{closing}', f"#{data}"


def render_sheets(
    program: Program,
    formats: Collection[str],
    paper: str | None,
    report: Report,
    isolate: Isolator = call,
    known: Known | None = None,
) -> dict[str, str | bytes | PdfSource]:
    """Return the sheets by file name, in those of `pdf`, `html` and `md` that `formats` holds.

    A pack's own templates are run through `isolate`. `known` shares odds and worked examples between packs.
    """
    return render_composed(composed(program, paper, report, known), formats, report, isolate) if formats else {}


def composed(program: Program, paper: str | None, report: Report, known: Known | None = None) -> list[Sheet]:
    with report.recovering():
        return compose(program, read_paper(paper) if paper else None, report, known)
    return []


def render_composed(
    sheets: Iterable[Sheet], formats: Collection[str], report: Report, isolate: Isolator
) -> dict[str, str | bytes | PdfSource]:
    files: dict[str, str | bytes | PdfSource] = {}
    for sheet, kind in product(sheets, [each for each in ("pdf", "html", "md") if each in formats]):
        with report.recovering():
            files |= files_of(sheet, kind, isolate)
            if kind == "md":
                # Markdown has no theme, and so no logo.
                pictures = replace(sheet, theme=Theme()).pictures
                files |= {f"{picture_folder(sheet)}/{name}": each.data for name, each in pictures.items()}
    return files


def files_of(sheet: Sheet, kind: str, isolate: Isolator) -> dict[str, str | PdfSource]:
    """A very long PDF comes in volumes, unless the pack's own template decides its pages."""
    plan, name = sheet.pack.sheets.get(sheet.name), f"{sheet.name}.{kind}"
    if kind != "pdf" or (plan and kind in plan.templates) or not (volumes := volumes_of(sheet)):
        return {name: _render(sheet, kind, isolate)}
    book: dict[int, PdfSource] = {}
    for number, each in enumerate(volumes, 1):
        assert each.volume
        text = _environment("typ").get_template("handout.typ.j2").render(sheet=each, paper=each.paper)
        book[number] = PdfSource(each.volume.file, text, tuple(_places(each)), each, book=book)
    return {name: _render(guide_to(sheet, volumes), kind, isolate), **{each.name: each for each in book.values()}}


def _render(sheet: Sheet, kind: str, isolate: Isolator) -> str | PdfSource:
    suffix, origin = "typ" if kind == "pdf" else kind, None
    web = _PAGES[kind](sheet, sheet.pack) if kind in _PAGES else None
    values = {"sheet": sheet, "paper": sheet.paper, "web": web}
    built_in = _environment(suffix).select_template([f"{layout}.{suffix}.j2" for layout in (sheet.layout, "handout")])
    plan = sheet.pack.sheets.get(sheet.name)
    if template := plan and plan.templates.get(kind):
        text, origin = _render_own(template, suffix, {**values, "built_in": built_in.name}, isolate)
    else:
        text = built_in.render(values)
        if kind == "html":
            text = with_fonts_trimmed(text, sheet.theme)
    if kind != "pdf":
        return text
    if origin:
        text = confined(text, for_typst(sheet.head.title), for_typst(sheet.theme.families), sheet.page_bleed)
    if sheet.has_markup:
        text = f"{SHOW_RULE};{text}"
    return PdfSource(f"{sheet.name}.pdf", text, tuple(_places(sheet)), sheet, origin)


def _render_own(template: Source, suffix: str, values: dict[str, object], isolate: Isolator) -> tuple[str, Origin]:
    from rulec.sheets.sandbox import Failed, fill, plain

    result = isolate(partial(fill, template.text, suffix, plain(values), _environment)) or Failed(STOPPED)
    if isinstance(result, Failed):
        raise Fault("template", result.message, line_of(template, result.line), result.hint)
    return result.text, Origin(template, (0, *result.lines))


@cache
def _environment(suffix: str) -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined

    return Environment(
        loader=PackageLoader(f"rulec.sheets.{_FOLDERS[suffix]}"),
        undefined=StrictUndefined,
        finalize=_QUOTING[suffix],
        comment_start_string="{##",  # `{#` is ordinary Typst.
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
        optimized=False,
    )


def _places(sheet: Sheet) -> Iterator[Place]:
    yield Place(" ".join(sheet.footer), "the credit or licence", sheet.head.span)
    shown_at = {entry.picture.file: entry.span for entry in sheet.entries if entry.picture}
    for name, picture in sheet.pictures.items():
        if picture.format == "svg":
            where = f"the text of the picture {quoted(picture.alt)}"
            yield Place(picture.data.decode(), where, shown_at.get(name, sheet.head.span))
    for section in filter(lambda section: section.entries, sheet.sections):
        yield Place(section.source, "this section's source", section.entries[0].span)
        yield Place(" ".join([section.title, *section.about]), "this heading", section.span or section.entries[0].span)
    for entry in (sheet.head, *sheet.entries):
        words = [entry.title, entry.kicker, *entry.about, *entry.notes, entry.source]
        words += [f"{line.label} {line.text}" for line in (*entry.inputs, *entry.steps, *entry.changes)]
        words += [f"{line.label} {line.text}" for line in entry.example]
        words += [entry.card.key, *(f"{line.label} {line.text}" for line in entry.card.stats)] if entry.card else []
        words += [entry.chart.subject, *(bar.label for bar in entry.chart.bars)] if entry.chart else []
        if table := entry.table:
            yield from table.places
            words += [table.across, *table.header, *(cell for row in table.rows if not table.places for cell in row)]
        yield Place(" ".join(words), quoted(entry.title), entry.span)

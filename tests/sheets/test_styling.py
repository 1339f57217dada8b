"""A theme's fonts, and a pack's own templates, through the command that builds them."""

import pickle
import re
import shutil
from importlib.resources import files
from pathlib import Path

import pdfplumber
import pytest
import typst

import rulec
from helpers import ROOT, run_cli
from rulec.diagnostics import Report
from rulec.project import isolation
from rulec.project.build import Settings
from rulec.project.watch import Watcher
from rulec.sheets.render import render_sheets

PACK = """\
format: 1
title: "Cliffs <b> import #1"
tables:
  falls:
    columns: {harm: text}
    rows: {low: bruise, high: break}
  plot:
    secret: yes
    columns: {who: text}
    rows: {villain: BUTLER}
sheets:
  aid:
    audience: players
    show: [falls]
"""


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(path, data):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(data.encode() if isinstance(data, str) else data)


def build(kind, more="", template=None):
    if template is not None:
        save("rules/cliffs/own.j2", template)
        more += f"    templates: {{{kind}: own.j2}}\n"
    save("rules/cliffs/pack.yaml", PACK + more)
    return run_cli("build", "--only", kind)


def built(kind, pack="cliffs"):
    path = Path(f"generated/sheets/{pack}/aid.{kind}")
    if kind != "pdf":
        return path.read_text(encoding="utf-8")
    with pdfplumber.open(path) as pdf:
        return "\n".join(page.extract_text() for page in pdf.pages)


def font_of(word):
    with pdfplumber.open("generated/sheets/cliffs/aid.pdf") as pdf:
        return pdf.pages[0].search(word)[0]["chars"][0]["fontname"]


def own_font():
    """Source Sans under another name of the same length."""
    path = min(
        each for each in Path(str(files("fontpkg_source_sans_3") / "files")).iterdir() if "Italic" not in each.name
    )
    data = path.read_bytes()
    for encoding in ("ascii", "utf-16-be"):
        data = data.replace("Source".encode(encoding), "Cliffy".encode(encoding))
    return data


def test_fonts_reach_the_pdf_and_the_page():
    save("rules/cliffs/type/deep/A.TTF", own_font())
    result = build("pdf,html", "theme: {fonts: type, font: cliffy  sans 3, heading_font: Libertinus Serif}\n")
    assert result.exit_code == 0, result.output
    assert "Cliffy" in font_of("bruise")
    assert "Libertinus" in font_of("Falls")
    assert '"Cliffy Sans 3"' in built("html")
    assert '--heading-font: "Libertinus Serif";' in built("html")
    assert "h1, h2, h3 { font-family: var(--heading-font)," in built("html")


def test_a_changed_font_file_is_drift_and_wakes_the_watcher():
    save("rules/cliffs/type/a.ttf", own_font())
    build("pdf", "theme: {fonts: type}\n")
    watcher = Watcher([Path("rules")], Settings(Path("generated")))
    assert (len(watcher.jobs()), len(watcher.jobs())) == (1, 0)
    assert run_cli("build", "--only", "pdf", "--check").exit_code == 0
    save("rules/cliffs/type/a.ttf", own_font() + b"\0\0\0\0")
    assert len(watcher.jobs()) == 1
    assert "aid.pdf` has changed" in run_cli("build", "--only", "pdf", "--check").output


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("theme: {font: Papyrus}", "The fonts are `Source Sans 3`, `Jost`, `Libre Baskerville`"),
        ("theme: {fonts: bad}", "cannot be read as a font"),
        ("theme: {fonts: bda}", "there is no folder `bda`"),
        ("theme: {fonts: ../../outside}", "not a path inside"),
        ("theme: {fonts: linked}", "out of the pack"),
        ("    templates: {md: HERE/outside/a.ttf}", "not a path inside"),
        ("    templates: {md: '..\\..\\outside\\a.ttf'}", "not a path inside"),
        ("    templates: {md: linked/a.ttf}", "out of the pack"),
    ],
)
def test_a_bad_name_is_an_error_at_its_line(line, said, tmp_path):
    save("outside/a.ttf", own_font())
    save("rules/cliffs/bad/a.ttf", "words")
    Path("rules/cliffs/linked").mkdir()
    Path("rules/cliffs/linked/a.ttf").symlink_to(tmp_path / "outside/a.ttf")
    output = build("md", line.replace("HERE", str(tmp_path)) + "\n").output
    assert said in output
    assert "pack.yaml:15:" in output


def test_values_are_quoted_once():
    build("html", template="\ufeff{% macro b(x) %}<b>{{ x }}</b>{% endmacro %}\r\n{{ b(sheet.head.title) }}")
    assert built("html") == "<b>Cliffs &lt;b&gt; import #1</b>"


@pytest.mark.parametrize(
    ("kind", "layout"), [("html", "screen"), ("md", "handout"), ("pdf", "handout"), ("pdf", "screen"), ("pdf", "cards")]
)
def test_extending_the_built_in_template_changes_nothing(kind, layout):
    build(kind, f"    layout: {layout}\n")
    usual = built(kind)
    result = build(kind, f"    layout: {layout}\n", "{% extends built_in %}")
    assert result.exit_code == 0, result.output
    assert built(kind) == usual


def test_no_secret_is_in_what_a_template_is_given():
    given = []

    def spy(work):
        given.append(pickle.dumps(work))
        return work()

    save("rules/cliffs/own.j2", "{{ [sheet, web.uses(sheet.entries[1])] | string }}")
    more = "    templates: {md: own.j2}\nrules:\n  drop: {formula: 'falls.low.harm'}\n"
    save("rules/cliffs/pack.yaml", PACK.replace("[falls]", "[falls, drop]") + more)
    page = render_sheets(rulec.load("rules/cliffs").program, {"md"}, None, Report(), spy)["aid.md"]
    assert "bruise" in page
    assert b"bruise" in given[0]
    assert b"BUTLER" not in given[0]


@pytest.mark.parametrize(
    ("kind", "line", "said"),
    [
        ("md", "{% if %}", "cannot be filled in"),
        ("md", "{{ sheet.titel }}", "titel"),
        ("md", "{{ sheet.head.span.source.text }}", "`span` is out of its reach"),
        ("md", "{{ sheet.__class__ }}", "out of its reach"),
        ("md", "{{ [].append(1) }}", "out of its reach"),
        ("md", "{% include '../view.py' %}", "no built-in template"),
        ("md", "{% macro a() %}{{ a() }}{% endmacro %}{{ a() }}", "without end"),
        ("md", "{{ 9 ** (9 ** 9) }}", "too large"),
        ("html", "{% for a in range(99) %}{{ 'a' * 1000000 }}{% endfor %}", "20,000,000 characters"),
        ("pdf", "#nonesuch()", "unknown variable"),
        ("pdf", '#json("../outside.json")', "cannot read files"),
    ],
)
def test_a_faulty_template_is_an_error_at_its_line(kind, line, said):
    output = build(kind, template="{% for a in range(3) %}\nfine\n{% endfor %}\n" + line + "\nfine\n").output
    assert said in output
    assert "own.j2:4:" in output


def test_an_endless_loop_is_stopped_at_its_line(monkeypatch):
    monkeypatch.setattr(isolation, "MOST_SECONDS", 1)
    output = build(
        "md", template="\n{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}"
    ).output
    assert "takes too long" in output
    assert "own.j2:2:" in output


@pytest.mark.parametrize(
    "line",
    [
        '#import "@local/kit:1.0.0"',
        '#{include "@lo" + "cal/kit:1.0.0"}',
        '#eval("imp" + "ort \\"@local/kit:1.0.0\\"")',
        '#dictionary(std).at("eval")("imp" + "ort \\"@local/kit:1.0.0\\"")',
    ],
)
def test_a_package_that_typst_alone_would_load_is_refused(line, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    save("typst/packages/local/kit/1.0.0/typst.toml", '[package]\nname="kit"\nversion="1.0.0"\nentrypoint="a.typ"')
    save("typst/packages/local/kit/1.0.0/a.typ", "kit")
    assert typst.compile(line.encode(), package_path="typst/packages", ignore_system_fonts=True)
    output = build("pdf", template=f"fine\n{line}\n").output
    assert re.search("cannot import|cannot use `eval`|found dictionary|does not contain key", output), output
    assert "own.j2:2:" in output


@pytest.mark.parametrize(("base", "is_used"), [("rules/cliffs", True), ("away/cliffs", False)])
def test_a_house_rule_has_the_look_of_a_base_beside_it(base, is_used):
    save(f"{base}/own.j2", "MINE")
    save(f"{base}/type/a.ttf", own_font())
    save(f"{base}/pack.yaml", PACK + "    templates: {md: own.j2}\ntheme: {fonts: type, font: Cliffy Sans 3}\n")
    save("rules/house.yaml", f"format: 1\ntitle: House\nextends: ../{base}\n")
    result = run_cli("build", "rules/house.yaml", "--only", "md,html")
    assert result.exit_code == 0, result.output
    assert (built("md", "house") == "MINE") == ("Cliffy" in built("html", "house")) == is_used
    assert result.output.count("warning[style]") == (0 if is_used else 2)


def test_a_house_rule_can_give_a_bases_sheet_its_own_template():
    build("md", template="BASE")
    save("rules/house/own.j2", "HOUSE")
    change = "change: {sheets: {aid: {templates: {md: own.j2}}}}"
    save("rules/house/pack.yaml", f"format: 1\ntitle: House\nextends: cliffs\n{change}\n")
    result = run_cli("build", "--only", "md")
    assert result.exit_code == 0, result.output
    assert (built("md"), built("md", "house")) == ("BASE", "HOUSE")


def test_the_manuals_templates_work():
    page = (ROOT / "docs/styling.md").read_text(encoding="utf-8")
    markdown, pdf = re.findall(r"^```jinja\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    build("md", template=markdown)
    assert "- low: bruise\n" in built("md")
    shutil.rmtree("generated")
    build("pdf", template=pdf)
    assert built("pdf").startswith("Cliffs <b> import #1\nFalls")

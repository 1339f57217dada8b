"""The presets and bleed, read back from what `build` writes."""

import base64
import re
from importlib.resources import files
from pathlib import Path

import pytest

from helpers import run_cli
from rulec.model.presets import FONT_PACKAGES, PRESETS
from rulec.syntax.paper import read_bleed
from sheets.reading_back import assert_legible, ink, opened

PACK = """\
format: 1
title: Cliffs
theme: {THEME}
tables:
  falls:
    title: Tumbles 11
    notes: [Ropes help.]
    source: The cliff book
    columns: {harm: text}
    rows: {low: bruise, middling: sprain, high: fracture, sheer: doom}
sheets:
  aid:
    show: [falls]
"""
FONTS = {
    "modern": ("SourceSans3", "SourceSans3"),
    "old-school": ("Jost", "LibreBaskerville"),
    "parchment": ("LibertinusSerif", "Cinzel"),
}


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("rules/cliffs").mkdir(parents=True)


def build(theme, *lines, kind="pdf", pack=PACK):
    text = pack.replace("THEME", theme) + "".join(f"    {line}\n" for line in lines)
    Path("rules/cliffs/pack.yaml").write_text(text, encoding="utf-8")
    return run_cli("build", "--only", kind)


def printed(theme, *lines, kind="pdf", pack=PACK):
    result = build(theme, *lines, kind=kind, pack=pack)
    assert result.exit_code == 0, result.output
    data = Path(f"generated/sheets/cliffs/aid.{kind}").read_bytes()
    return opened(data) if kind == "pdf" else data.decode()


def first_letter(page, word):
    return page.search(word)[0]["chars"][0]


def grey(page):
    return page.to_image(resolution=72).original.convert("L")


def whole_page(page):
    return page.to_image(resolution=72, force_mediabox=True).original.convert("RGB")


@pytest.mark.parametrize("layout", ["screen", "handout", "cards"])
@pytest.mark.parametrize("preset", PRESETS)
def test_each_look_prints_everything_in_its_own_fonts(preset, layout):
    pdf = printed(f"preset: {preset}", f"layout: {layout}")
    assert_legible(pdf)
    assert all(word in ink(*pdf.pages) for word in ("bruise", "sprain", "fracture", "doom"))
    text, heading = FONTS[preset]
    assert text in first_letter(pdf.pages[0], "bruise")["fontname"]
    assert any(heading in char["fontname"] for char in pdf.pages[0].chars)


@pytest.mark.parametrize("preset", PRESETS)
def test_a_pale_accent_can_be_read_in_greyscale(preset):
    page = printed(f'preset: {preset}, accent: "#ffee88"').pages[0]
    picture = page.to_image(resolution=288).original.convert("L")
    for word in ("Harm", "Tumbles", "sprain"):
        found = page.search(word)[0]
        box = [4 * found[side] for side in ("x0", "top", "x1", "bottom")]
        darkest, lightest = ((level / 255) ** 2.2 for level in picture.crop(box).getextrema())
        assert (lightest + 0.05) / (darkest + 0.05) > 4, word


@pytest.mark.parametrize("preset", PRESETS)
def test_ink_saving_leaves_the_paper_white(preset):
    def inked(theme):
        picture = grey(printed(theme, "layout: screen").pages[0])
        return sum(picture.histogram()[:250]) / (picture.width * picture.height)

    assert inked(f"preset: {preset}, ink_saving: yes") < min(0.05, inked(f"preset: {preset}"))


def test_what_the_pack_chose_wins_over_the_preset_of_a_sheet():
    page = printed('accent: "#000080", font: Jost', "theme: {preset: parchment}").pages[0]
    assert "Jost" in first_letter(page, "bruise")["fontname"]
    heading = first_letter(page, "Tumbles")
    assert "Cinzel" in heading["fontname"]
    assert heading["non_stroking_color"] == pytest.approx((0, 0, 128 / 255), abs=0.01)


def test_eleven_in_a_parchment_heading_is_not_a_roman_two():
    assert "Libertinus" in first_letter(printed("preset: parchment").pages[0], "11")["fontname"]


def test_a_greek_word_is_all_in_one_font():
    page = printed("preset: old-school", pack=PACK.replace("doom", "Ωμέγα")).pages[0]
    assert len({char["fontname"] for char in page.chars if ord(char["text"][0]) in range(0x370, 0x400)}) == 1


@pytest.mark.parametrize("preset", ["old-school", "parchment"])
def test_a_long_word_in_a_wide_heading_font_stays_on_the_page(preset):
    pack = PACK.replace("Tumbles 11", "Mammothwarhammerwoman").replace("Cliffs", "Mountaineering")
    pdf = printed(f"preset: {preset}", "paper: 2 x 6 in", pack=pack)
    assert_legible(pdf)
    assert "Mammothwarhammerwoman" in ink(*pdf.pages)


@pytest.mark.parametrize("layout", ["screen", "handout"])
@pytest.mark.parametrize("preset", ["modern", "parchment"])
def test_bleed_lies_outside_the_trim_box_and_moves_no_text(preset, layout):
    lines = (f"layout: {layout}", "paper: 7 x 5 in")
    plain = printed(f"preset: {preset}", *lines).pages[0]
    bled = printed(f"preset: {preset}", *lines, "bleed: 1/8 in").pages[0]
    assert plain.page_obj.attrs["MediaBox"] == [0, 0, 504, 360]
    assert bled.page_obj.attrs["MediaBox"] == [0, 0, 522, 378]
    assert bled.page_obj.attrs["TrimBox"] == [9, 9, 513, 369]
    for side in ("x0", "top"):
        assert [char[side] - 9 for char in bled.chars] == pytest.approx([char[side] for char in plain.chars], abs=0.01)
    picture = whole_page(bled)
    assert (255, 255, 255) not in [picture.getpixel((x, 0)) for x in (0, 261, 521)]


def test_a_template_of_the_pack_has_the_bleed_too():
    Path("rules/cliffs/own.j2").write_text("#set page(width: 200pt, height: 300pt)\nHello")
    page = printed("", "bleed: 9 pt", "templates: {pdf: own.j2}").pages[0]
    assert page.page_obj.attrs["TrimBox"] == [9, 9, 209, 309]


@pytest.mark.parametrize(
    ("text", "points"),
    [("3 mm", 8.5), ("3MM", 8.5), ("0.3 cm", 8.5), (".125in", 9), ("1/8 in", 9), ("9 pt", 9), ("0", 0), ("0 mm", 0)],
)
def test_ways_to_write_a_bleed(text, points):
    assert read_bleed(text) == points


@pytest.mark.parametrize("text", ["3", "yes", "-3 mm", "3 in", "1/0 in", "1 1/8 in", "3,5 mm", "0.125 mm", "3 px"])
def test_a_bleed_that_cannot_be_meant_is_an_error_at_its_line(text):
    result = build("", f"bleed: {text}", kind="md")
    assert result.exit_code == 1
    assert "cannot be the `bleed`" in result.output and "pack.yaml:14" in result.output


def test_a_misspelt_preset_is_an_error_that_names_the_right_one():
    result = build("preset: oldschool", kind="md")
    assert result.exit_code == 1 and "old-school" in result.output


def test_a_house_rule_keeps_the_look_and_bleed_of_its_base():
    build("preset: parchment", "bleed: 9 pt", kind="md")
    Path("rules/soft").mkdir()
    Path("rules/soft/pack.yaml").write_text("format: 1\ntitle: Soft\nextends: cliffs\n")
    assert run_cli("build", "--only", "pdf").exit_code == 0
    page = opened(Path("generated/sheets/soft/aid.pdf").read_bytes()).pages[0]
    assert "Cinzel" in first_letter(page, "Tumbles")["fontname"]
    assert page.page_obj.attrs["TrimBox"] == [9, 9, 621, 801]


@pytest.mark.parametrize(
    ("preset", "families"), [("modern", []), ("old-school", ["Jost", "Page Serif"]), ("parchment", ["Cinzel"])]
)
def test_a_page_embeds_the_fonts_of_its_look_and_may_load_them(preset, families):
    html = printed(f"preset: {preset}", kind="html")
    faces = dict(re.findall(r'@font-face \{ font-family: "(.+?)".*?base64,(.+?)\)', html))
    assert list(faces) == families
    assert all(base64.b64decode(data).startswith(b"\0\1\0\0") for data in faces.values())
    assert ("font-src data:" in html) == bool(families)


@pytest.mark.parametrize("package", FONT_PACKAGES.values())
def test_every_installed_font_is_under_the_open_font_license(package):
    assert "SIL Open Font License, Version 1.1" in (files(package) / "LICENSE").read_text("utf-8")

"""Pictures are read from a pack's folder, and printed in every format."""

import json
import re
from base64 import b64decode, b64encode
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from helpers import run_cli
from rulec.diagnostics import Report
from rulec.pipeline import compile_pack
from rulec.project.sources.bases import pack_from_memory, read_pack
from sheets.reading_back import assert_legible, ink, opened

HEAD = "format: 1\ntitle: Caves\n"
RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)
FOES = "tables:\n  foes:\n    columns: {art: image, hp: int}\n    rows: {Imp: [red.png, 3], Ogre: [blue.png, 9]}\n"


def bitmap(colour=RED, size=(40, 20), kind="PNG", mode="RGB", **settings):
    Image.new(mode, size, colour).save(data := BytesIO(), kind, **settings)
    return data.getvalue()


def svg(inside="", attributes='viewBox="0 0 30 10"'):
    return f'<svg xmlns="http://www.w3.org/2000/svg" {attributes}>{inside}</svg>'.encode()


ART = {"red.png": bitmap(RED), "green.png": bitmap(GREEN), "blue.png": bitmap(BLUE, (20, 40))}


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(yaml, files=ART, folder="rules/caves"):
    for name, data in {"pack.yaml": (HEAD + yaml).encode(), **files}.items():
        Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, name).write_bytes(data)


def build(*args):
    result = run_cli("build", *args)
    assert result.exit_code == 0, result.output
    return Path("generated/sheets")


def checked(yaml, files=ART):
    report = Report()
    everything = {f"caves/{name}": data for name, data in {"pack.yaml": (HEAD + yaml).encode(), **files}.items()}
    return compile_pack(pack_from_memory(everything, "caves"), report), report.in_order()


def shown(data, name="a.png"):
    program, messages = checked(f"sheets: {{s: {{show: [{{image: {name}}}]}}}}", {name: data})
    assert not messages
    return program.pack.sheets["s"].panels[0].items[0].picture


def colours(page):
    return {colour for _, colour in page.to_image(30).original.convert("RGB").getcolors(10**6)} & {RED, GREEN, BLUE}


def embedded(path):
    return [b64decode(each) for each in re.findall(r";base64,([\w+/=]+)", path.read_text())]


@pytest.mark.parametrize("layout", ["handout", "screen"])
def test_pictures_print_whole_and_in_proportion_in_every_format(layout):
    show = '[foes, {image: green.png, about: "The <b> pit"}]'
    save(f"{FOES}sheets: {{s: {{layout: {layout}, show: {show}}}}}")
    out = build() / "caves"
    with opened((out / "s.pdf").read_bytes()) as pdf:
        (page,) = pdf.pages
        assert_legible(pdf)
        assert colours(page) == {RED, GREEN, BLUE}
        assert sorted(round(each["width"] / each["height"], 2) for each in page.images) == [0.5, 2, 2]
        assert "The<b>pit" in ink(page) and "png" not in ink(page)
        for each in page.images:
            assert not page.crop((each["x0"] + 1, each["top"] + 1, each["x1"] - 1, each["bottom"] - 1)).chars
    assert sorted(embedded(out / "s.html")) == sorted(ART.values())
    assert 'alt="The &lt;b&gt; pit"' in (out / "s.html").read_text()
    links = re.findall(r"!\[.*?\]\((.*?)\)", (out / "s.md").read_text())
    assert [(out / link).read_bytes() for link in links] == [ART["red.png"], ART["blue.png"], ART["green.png"]]


def test_a_long_table_of_pictures_keeps_each_on_the_page():
    rows = json.dumps({f"Foe {number}": ["blue.png", number] for number in range(70)})
    save(f"tables: {{foes: {{columns: {{art: image, hp: int}}, rows: {rows}}}}}")
    out = build() / "caves"
    with opened((out / "reference.pdf").read_bytes()) as pdf:
        assert_legible(pdf)
        assert sum(each["bottom"] < page.height - 40 for page in pdf.pages for each in page.images) == 70
    assert embedded(out / "reference.html") == [ART["blue.png"]]


def test_a_logo_heads_each_panel_and_a_wide_back_runs_across_them():
    back = svg('<rect width="110" height="85" fill="#f00"/><rect x="110" width="110" height="85" fill="#00f"/>')
    files = {**ART, "back.svg": back.replace(b"30 10", b"220 85")}
    panels = "[{title: A, show: [{text: One}]}, {title: B, show: [{text: Two}]}]"
    sheets = f"{{s: {{layout: screen, back: back.svg, panels: {panels}}}, h: {{show: [{{text: One}}]}}}}"
    save(f"theme: {{logo: green.png}}\nsheets: {sheets}", files)
    out = build("--only", "pdf") / "caves"
    with opened((out / "s.pdf").read_bytes()) as pdf:
        assert [colours(page) for page in pdf.pages] == [{GREEN}, {GREEN}, {RED}, {BLUE}]
    with opened((out / "h.pdf").read_bytes()) as pdf:
        assert colours(pdf.pages[0]) == {GREEN}


def test_secret_pictures_never_reach_players():
    gm = "{panels: [{secret: yes, show: [foes, {image: green.png}]}]}"
    players = "{audience: players, show: [{table: foes, columns: [hp]}, {image: green.png, secret: yes}]}"
    save(f"{FOES}sheets: {{gm: {gm}, aid: {players}}}")
    out = build() / "caves"
    assert len(embedded(out / "gm.html")) == len(list(out.glob("gm.pictures/*"))) == 3
    assert not embedded(out / "aid.html") and not (out / "aid.pictures").exists()
    assert "png" not in (out / "aid.md").read_text()
    with opened((out / "aid.pdf").read_bytes()) as pdf:
        assert "Ogre" in ink(*pdf.pages) and not pdf.images


def test_a_secret_option_in_a_caption_is_not_read_out():
    option = "options: {gold: {type: int, default: 7341, secret: yes}}\n"
    save(option + "sheets: {aid: {audience: players, show: [{image: red.png, about: Holds $(gold)}]}}")
    assert 'alt="Holds [ask your GM]"' in (build("--only", "html") / "caves/aid.html").read_text()


def test_a_house_rule_has_its_own_pictures_and_its_bases():
    save(FOES)
    change = "change: {tables: {foes: {rows: {Imp: {art: green.png}}, add: {Orc: [red.png, 5]}}}}"
    save(f"extends: caves\n{change}", {"red.png": (own := bitmap((9, 9, 9)))}, "rules/house")
    report = Report()
    table = compile_pack(read_pack(Path("rules/house")), report).pack.tables["foes"]
    found = {table.rows[row].label: each.data for (row, _), each in table.pictures.items()}
    assert found == {"Imp": ART["green.png"], "Ogre": ART["blue.png"], "Orc": own}
    assert "| Imp | ◆ ![" in (build("--only", "md") / "house/reference.md").read_text()


def test_no_picture_is_read_from_a_base_elsewhere():
    save(FOES, folder="far/caves")
    save("extends: ../../far/caves", {}, "rules/house")
    report = Report()
    assert not compile_pack(read_pack(Path("rules/house")), report).pack.tables["foes"].pictures
    assert [each.code for each in report.in_order()] == ["style"]


def test_a_changed_picture_is_drift_and_its_old_copy_goes():
    save("sheets: {s: {show: [{image: red.png}]}}")
    out = build() / "caves"
    build("--only", "html")
    build("--check")
    before = read_pack(Path("rules/caves"))
    Path("rules/caves/red.png").write_bytes(ART["blue.png"])
    assert read_pack(Path("rules/caves")) != before
    assert run_cli("build", "--check", "--only", "pdf").exit_code == 1
    build()
    assert [each.read_bytes() for each in out.glob("s.pictures/*")] == [ART["blue.png"]]


def test_defaults_blanks_and_named_types():
    yaml = "types: {art: {type: image, default: red.png}}\n"
    yaml += "tables: {t: {columns: {a: art, b: image or none, c: text}, rows: {X: {b: none, c: gone.png}}}}"
    program, messages = checked(yaml)
    assert not messages
    assert {cell: each.data for cell, each in program.pack.tables["t"].pictures.items()} == {(0, "a"): ART["red.png"]}


def test_a_packs_own_type_called_image_holds():
    program, messages = checked("types: {image: 1..6}\ntables: {t: {columns: {a: image}, rows: {X: 3}}}")
    assert not messages and program.pack.tables["t"].rows[0].cells == (3,)


def test_files_as_they_are_really_saved():
    (turned := Image.Exif())[0x0112] = 6
    photo = shown(bitmap(kind="JPEG", exif=turned), "IMG_1.PNG")
    assert (photo.format, photo.width, photo.height) == ("jpg", 20, 40)
    assert checked("theme: {logo: 'art\\caf\u00e9.png'}", {"art/cafe\u0301.png": bitmap()})[0].pack.theme.logo
    for data in (b"\xef\xbb\xbf" + svg(), svg().decode().encode("utf-16"), b'<svg width="3in" height="72pt"/>'):
        picture = shown(data, "a.svg")
        assert picture.width == 3 * picture.height


def test_an_svg_keeps_only_its_drawing():
    inside = '<!-- trap --><title>trap</title><script>trap()</script><a href="trap.html"><g onclick="trap()"/></a>'
    inside += f'<image href="data:image/png;base64,{b64encode(bitmap()).decode()}"/><path fill="url(#a)"/>'
    data = shown(svg(inside), "a.svg").data
    assert b"trap" not in data and b"<image" in data and b"url(#a)" in data


def test_an_svgs_text_is_printed_or_its_missing_character_is_named():
    yaml = "sheets: {s: {show: [{image: a.svg, title: Map}]}}"
    save(yaml, {"a.svg": svg('<text y="8" font-size="5" font-family="Arial">Door</text>')})
    with opened((build("--only", "pdf") / "caves/s.pdf").read_bytes()) as pdf:
        assert "Door" in ink(*pdf.pages)
    save(yaml, {"a.svg": svg('<text y="8">龍</text>')})
    assert re.search(r"龍.*the picture `Map`\s+--> rules/caves/pack.yaml:3", run_cli("build").output)


COPIES = "".join(f'<g id="a{at}">' + f'<use href="#a{at + 1}"/>' * 10 + "</g>" for at in range(7))
BAD = [
    ("gone.png", bitmap(), "missing", "no picture"),
    ("A.png", bitmap(), "missing", "no picture"),
    ("../a.png", bitmap(), "pack", "not a path inside"),
    ("/a.png", bitmap(), "pack", "not a path inside"),
    ("a.gif", bitmap(), "picture", "not the name"),
    ("a.png", b"", "picture", "empty"),
    ("a.png", bitmap()[:-20], "picture", "damaged"),
    ("a.png", bitmap(kind="JPEG")[:-20], "picture", "damaged"),
    ("a.png", bitmap(kind="WEBP"), "picture", "WebP"),
    ("a.png", b"<html></html>", "picture", "web page"),
    ("a.png", bitmap(0, (7000, 6000), mode="1"), "limit", "7,000 × 6,000"),
    ("a.png", bytes(21 * 2**20), "limit", "20 MB"),
    ("a.png", svg("<g>"), "picture", "cannot be read"),
    ("a.png", svg(attributes=""), "picture", "what size"),
    ("a.png", svg('<image href="b.png"/>'), "picture", "`b.png`"),
    ("a.png", svg("<style>@import 'b.css';</style>"), "picture", "`b.css`"),
    ("a.png", svg(COPIES), "limit", "shapes"),
    ("a.png", svg('<g id="a"><use href="#a"/></g>'), "limit", "nests"),
]


@pytest.mark.parametrize(("name", "data", "code", "words"), BAD, ids=[each[3] for each in BAD])
def test_a_bad_picture_is_an_error_at_its_line(name, data, code, words):
    yaml = f"theme: {{logo: {name}}}\nsheets: {{s: {{show: [{{image: {name}}}]}}}}\n"
    _, messages = checked(yaml + f"tables: {{t: {{columns: {{a: image}}, rows: {{X: {name}}}}}}}", {"a.png": data})
    assert [(each.code, each.span.line, words in each.message) for each in messages] == [
        (code, line, True) for line in (3, 4, 5)
    ]


def test_a_link_out_of_the_pack_is_refused():
    save("theme: {logo: link.png}")
    Path("outside.png").write_bytes(bitmap())
    Path("rules/caves/link.png").symlink_to(Path("outside.png").resolve())
    assert "out of the pack" in run_cli("check").output


@pytest.mark.parametrize("column", ["list of image", "{type: image, formula: '\"red.png\"'}"])
def test_a_picture_is_named_in_its_own_cell(column):
    _, messages = checked(f"tables: {{t: {{columns: {{a: {column}}}, rows: [X]}}}}")
    assert "type" in [each.code for each in messages if "picture" in each.message]

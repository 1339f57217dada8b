"""Titles, stat lines, art, copies, backs, bleed and long texts on cards, and the parts worked out for each row."""

import json
from pathlib import Path

import pytest
from PIL import Image

from helpers import first_sheet, run_cli
from rulec.diagnostics import Report
from rulec.sheets.render import render_sheets
from sheets.reading_back import TRICKY, assert_legible, ink, opened, pack_of, squeezed
from sheets.test_cards import cut_out, cuts, printed

FOES = {
    "columns": {"hp": "int", "bite": "dice", "venom": "int or none", "habit": "text"},
    "rows": {"Imp | Elf": [4, "d6", "none", "Runs."], "Spider": [6, "d4", 11, "Drops."]},
}
ATTACK = {"inputs": {"damage": "dice", "armor": "int"}, "formula": "max(roll(damage) - armor, 0)"}
GRID = {"grid": "attack", "given": {"damage": "$(bite)"}, "down": {"armor": [0, 3]}, "cell": "chance(result > 0)"}


def parts_of(line, table=FOES, sheet=None, **more):
    deck = {"layout": "cards", "show": [{"table": "foes", **line}], **(sheet or {})}
    return {"tables": {"foes": table}, "rules": {"attack": ATTACK}, "sheets": {"deck": deck}} | more


def foes(*args, **more):
    return pack_of(**parts_of(*args, **more))


@pytest.fixture
def build(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*args, **packs):
        for name, parts in packs.items():
            Path("rules", name).mkdir(parents=True)
            lines = [f"{key}: {json.dumps(part)}" for key, part in {"format": 1, "title": name, **parts}.items()]
            Path("rules", name, "pack.yaml").write_text("\n".join(lines))
            for colour, size in (("red", (40, 30)), ("blue", (50, 70))):
                Image.new("RGB", size, colour).save(Path("rules", name, f"{colour}.png"))
        return run_cli("build", *args)

    return run


def made(name):
    return Path("generated/sheets", name).read_bytes()


def test_a_rolled_row_is_headed_by_its_first_short_text_and_keeps_its_roll():
    long = "It does a great many things, which take a long time to tell."
    table = {
        "roll": "d4",
        "columns": {"effect": "text", "spell": "text"},
        "rows": {"1": [long, "Zap"], "2-4": [long, "Fog"]},
    }
    program = foes({}, table)
    assert [(card.title, card.card.key) for card in first_sheet(program).deck] == [("Zap", "d4: 1"), ("Fog", "d4: 2–4")]
    assert "d4:2–4Fog" in list(cut_out(printed(program)))[1]


def test_title_and_stats_print_whatever_columns_says_and_only_once():
    program = foes({"card_title": "habit", "stats": ["venom", "hp"], "columns": ["bite"]})
    assert list(cut_out(printed(program))) == [
        "FOESImpRuns.HP4Bited6",
        "FOESElfRuns.HP4Bited6",
        "FOESSpiderDrops.VENOM11HP6Bited4",
    ]


def test_many_stats_wrap_and_stay_on_the_card():
    names = [f"strength_{letter}" for letter in "abcdefg"]
    table = {"columns": dict.fromkeys(names, "text"), "rows": {"Imp": ["W" * 40, *"123456"]}}
    pdf = printed(foes({"stats": names}, table))
    (face,) = cut_out(pdf)
    assert "W" * 40 in face and face.count("STRENGTH") == 7
    assert_legible(pdf)


def test_copies_are_all_printed_but_listed_once():
    program = foes({"copies": "hp - 4"})
    assert [face[:10] for face in cut_out(printed(program))] == ["FOESSpider"] * 2
    files = render_sheets(program, {"html", "md"}, None, Report())
    assert files["deck.md"].count("## Spider") == 1 and "*Foes* · 2 copies" in files["deck.md"]
    assert files["deck.html"].count("<article") == 2 and files["deck.html"].count(" data-repeat>") == 1


def test_each_row_has_its_own_text_grid_and_chart():
    each = [
        {"text": "$(name) has $(hp * 2) and bites for $(mean(roll(bite)))."},
        {"when": "venom != none", "text": "Venom $(chance(d20 < venom))."},
        GRID,
        {"chart": "attack", "given": {"damage": "$(bite)", "armor": 2}, "about": "no"},
    ]
    program = foes({"each": each, "stats": ["hp"], "columns": ["hp"]}, sheet={"card": "4 x 6 in"})
    imp, _, spider = first_sheet(program).deck
    assert imp.about == ("Imp has 8 and bites for 3.5.",)
    assert spider.about == ("Spider has 12 and bites for 2.5.", "Venom 50%.")
    assert (imp.table.rows, spider.table.rows) == ((("0", "100%"), ("3", "50%")), (("0", "100%"), ("3", "25%")))
    assert [bar.chance for bar in spider.chart.bars] == ["50%", "25%", "25%"]
    face = list(cut_out(printed(program)))[2]
    assert "Venom50%." in face and "0100%325%" in face and "050%125%225%" in face


def test_an_axis_may_come_from_the_row_and_a_second_grid_takes_another_card():
    cards = first_sheet(
        foes({"rows": ["Spider"], "each": [GRID, GRID | {"down": {"armor": "$([hp - 5, hp - 4])"}}]})
    ).deck
    assert [card.title for card in cards] == ["Spider", "Spider"]
    assert cards[1].table.rows == (("1", "75%"), ("2", "50%"))


def test_words_that_a_formula_chooses_keep_their_spaces():
    cards = first_sheet(foes({"each": [{"text": 'Bites$(if hp > 5 then " twice" else "").'}]})).deck
    assert [card.about for card in cards] == [("Bites.",), ("Bites.",), ("Bites twice.",)]


def test_cells_put_into_a_text_stay_text():
    table = {"columns": {"says": "text"}, "rows": {f"R{at}": [text] for at, text in enumerate(TRICKY)}}
    program = foes({"each": [{"text": "<$(says)>"}]}, table)
    for face, text in zip(cut_out(printed(program)), TRICKY, strict=True):
        assert f"<{squeezed(text)}>" in face


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ({"stats": ["hpp"]}, "Did you mean `hp`?"),
        ({"card_title": "hp", "stats": ["hp"]}, "`hp` is already on the card"),
        ({"copies": "habit"}, "error[type]"),
        ({"copies": "hp - 5"}, "on the card for `Imp`, there cannot be -1 copies"),
        ({"copies": "d6"}, "depends on the dice"),
        ({"copies": 1000}, "has 3,000 cards"),
        ({"each": [{"text": "$(d6)"}]}, "mean(d6)"),
        ({"each": [{"text": "$(hpp)"}]}, "Did you mean `hp`?"),
        ({"each": [{"text": "$(10 / (hp - 6))"}]}, "on the card for `Spider`"),
        ({"each": [{"when": "hp > 1"}]}, "error[shape]"),
        ({"each": [{"text": "a", "cell": "b"}]}, "`cell` does not go with `text`"),
        ({"each": [GRID | {"grid": "atack"}]}, "Did you mean `attack`?"),
        ({"each": [GRID | {"given": {"damage": "$(habit)"}}]}, "error[type]"),
        ({"each": [GRID | {"given": {"damage": "$(bite) + 1"}}]}, "nothing beside it"),
        ({"each": [GRID | {"down": {"armor": "$(list(n for n in [hp] if n > 5))"}}]}, "`armor` has no values"),
    ],
)
def test_a_mistake_is_named(build, line, words):
    result = build("--only", "md", cave=parts_of(line))
    assert result.exit_code == 1 and words in result.output and "pack.yaml:" in result.output


def test_the_keys_are_only_for_cards(build):
    result = build("--only", "md", cave=parts_of({"stats": ["hp"]}, sheet={"layout": "handout"}))
    assert "`stats` is only for `layout: cards`" in result.output


def test_players_learn_nothing_secret_from_a_card(build):
    each = [
        {"text": "Has $(hp), or $(hp + bonus)."},
        {"when": "hp > bonus", "text": "Tough."},
        {"text": "Hush.", "secret": "yes"},
        {"text": "Level $(level)."},
        GRID | {"given": {"damage": "d6"}, "down": {"armor": "$([level])"}},
    ]
    table = {"columns": {"hp": "int", "level": {"formula": "hp + bonus"}}, "rows": {"Imp": [7000]}}
    options = {"bonus": {"type": "int", "default": 1234, "secret": "yes"}}
    line = {"each": each, "stats": ["hp"], "card_title": "level", "copies": "level - 8232"}
    result = build("--only", "md,html", cave=parts_of(line, table, {"audience": "players"}, options=options))
    assert result.exit_code == 0, result.output
    for text in (made("cave/deck.md").decode(), made("cave/deck.html").decode()):
        assert "Has 7000, or" in text and text.count("ask your GM") == 2
        assert [word for word in ("8234", "8,234", "1234", "Tough", "Hush", "2 copies", "Armor") if word in text] == []


def test_a_house_rule_reaches_every_card_and_is_told_once(build):
    options = {"bonus": {"type": "int", "default": 1}}
    cave = parts_of({"each": [{"text": "Heals **$(hp + bonus)**."}]}, options=options, markup="markdown")
    result = build("--only", "md", cave=cave, friday={"extends": "cave", "change": {"options": {"bonus": 10}}})
    assert result.exit_code == 0, result.output
    text = made("friday/deck.md").decode()
    assert text.count("Heals **14**.") == 2 and "Heals **16**." in text and text.count("1 → 10") == 1
    assert "Heals **7**." in made("cave/deck.md").decode()


def notes(*counts, **table):
    rows = {f"R{at}": [" ".join(f"w{at}x{n}." for n in range(count))] for at, count in enumerate(counts)}
    return {"columns": {"effect": "text"}, "rows": rows, **table}


def sizes(pdf, letter):
    return {round(char["size"], 1) for page in pdf.pages for char in page.chars if char["text"] == letter}


def test_a_deck_has_one_type_size():
    (small,), (large,) = (sizes(printed(foes({}, notes(*counts))), "x") for counts in ((1, 70, 20), (1, 20)))
    assert 9 <= small < large


def test_a_long_text_runs_on_with_every_word_once_and_in_order():
    pdf = printed(foes({}, notes(2, 160, 2)))
    _, *faces, _ = cut_out(pdf)
    heads = [f"FOES{at}of{len(faces)}R1" for at in range(1, len(faces) + 1)]
    assert len(faces) > 1 and all(map(str.startswith, faces, heads))
    assert "".join(map(str.removeprefix, faces, heads)) == "Effect:" + "".join(f"w1x{n}." for n in range(160))
    assert sizes(pdf, "x") == {10}
    assert_legible(pdf)


def test_a_long_grid_runs_on_under_its_header():
    grid = GRID | {"down": {"armor": "100..129"}, "cell": {"Twice": "armor * 2"}}
    faces = list(cut_out(printed(foes({"rows": ["Spider"], "each": [grid]}))))
    assert len(faces) > 1 and all("ArmorTwice" in face for face in faces)
    assert all(f"{n}{2 * n}" in "".join(faces) for n in range(100, 130))


def test_a_shuffled_deck_warns_of_a_second_card_and_prints_it_once():
    report = Report()
    faces = list(cut_out(printed(foes({"copies": 3}, notes(130, deck="yes")), report)))
    assert [face[:8] for face in faces] == ["FOES1of3"] * 3 + ["FOES2of3", "FOES3of3"]
    assert [each.code for each in report.diagnostics] == ["overfull"] and not report.errors


ART = {"columns": {"art": "image", "hp": "int"}, "rows": {name: ["red.png", 3] for name in ("Imp", "Orc", "Elf")}}


def boxes(page):
    return [(each["x0"] + each["width"] / 2, each["top"] + each["height"] / 2) for each in page.images]


@pytest.mark.parametrize("orientation", ["portrait", "landscape"])
def test_each_back_lies_behind_a_card_when_the_paper_turns_on_its_long_edge(build, orientation):
    result = build(cave=parts_of({}, ART, {"back": "blue.png", "orientation": orientation}))
    assert result.exit_code == 0, result.output
    front, back = opened(made("cave/deck.pdf")).pages
    xs, ys = cuts(front)
    centres = [(x + 90, ys[0] + 126) for x in xs[:3]]
    turned = [(front.width - x, y) if orientation == "portrait" else (x, front.height - y) for x, y in centres]
    assert [pytest.approx(each, abs=0.1) for each in turned] == boxes(back)
    assert [x for x, _ in boxes(front)] == pytest.approx([x for x, _ in centres], abs=0.1)
    assert "red.png" not in ink(front) and made("cave/deck.md").decode().count("![Imp](") == 1
    assert 'alt="Orc"' in made("cave/deck.html").decode()


def test_with_bleed_each_side_is_a_page_whose_colour_passes_the_trim_box(build):
    result = build("--only", "pdf", cave=parts_of({}, ART, {"back": "blue.png", "bleed": "1/8 in"}))
    assert result.exit_code == 0, result.output
    pages = opened(made("cave/deck.pdf")).pages
    assert [bool(ink(page)) for page in pages] == [True, False] * 3
    for page in pages:
        assert (page.width, page.height, page.page_obj.attrs["TrimBox"]) == (198, 270, [9, 9, 189, 261])
        image = page.to_image(resolution=36).original.convert("RGB")
        assert (255, 255, 255) not in (image.getpixel((0, 0)), image.getpixel((image.width - 1, image.height - 1)))


def test_with_bleed_and_paper_each_card_has_its_own_crop_marks():
    (page,) = printed(foes({}, sheet={"bleed": "1/8 in", "paper": "letter", "orientation": "portrait"})).pages[:1]
    xs, ys = cuts(page)
    assert xs == [117, 297, 315, 495] and ys == [135, 387, 405, 657]

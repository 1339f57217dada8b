"""Moving a sheet's entries among its panels, checked on the text that comes of it."""

import random
from pathlib import Path

import pytest
import yaml

from rulec.diagnostics import Report
from rulec.editing.arranging.arrange import add_screen, arrange
from rulec.editing.arranging.board import board_of
from rulec.editing.arranging.requests import MovePanel, Put, Retitle, Step, TakeOff
from rulec.editing.arranging.sheet_text import SheetText
from rulec.editing.edits import Refused
from rulec.editing.previewing.pdf import preview_pdf
from rulec.editing.previewing.sheets import composed
from rulec.editing.snapshot import Snapshot

PATH = "rules/moor.yaml"
GAME = """\
format: 1
title: Moor
tables:
  birds: {rows: [Gull, Tern]}
  omens: {rows: [Doom, Luck]}
  traps: {rows: [Pit, Net]}
  winds: {rows: [Calm, Gale]}
"""
SCREEN = """\
sheets:
  screen:
    layout: screen
    panels:
      - title: Sky
        show:
          - birds   # seen first
          - &omens
            table: omens
            # No book has these.
            source: no
      - title: Ground
        show: [traps]
"""
REPOSITORY = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("rules").mkdir()


def pack(text, path=PATH):
    Path(path).write_bytes(text.encode())
    return Snapshot(path)


def key(snapshot, title):
    board = board_of(snapshot, "screen")
    lines = [*(line for panel in board.panels for line in panel.lines), *board.spare]
    return next(line.key for line in lines if line.title == title)


def done(snapshot, request, automatic=()):
    return snapshot.after(arrange(snapshot, "screen", request, automatic))


def titles(snapshot):
    return [[line.title for line in panel.lines] for panel in board_of(snapshot, "screen").panels]


def test_a_line_moves_with_its_comments_and_nothing_else_changes():
    before = pack(GAME + SCREEN)
    after = done(before, Step(key(before, "Omens"), "up"))
    birds = "          - birds   # seen first\n"
    assert after.text(PATH) == GAME + SCREEN.replace(birds, "").replace("source: no\n", f"source: no\n{birds}")


def test_a_line_enters_brackets_and_keeps_its_comment():
    before = pack(GAME + SCREEN)
    after = done(before, Put(key(before, "Birds"), 1, key(before, "Traps")))
    assert after.text(PATH).endswith("        show: [birds, traps]   # seen first\n")
    with pytest.raises(Refused, match="comments inside it"):
        done(before, Put(key(before, "Omens"), 1))


def test_panels_come_and_go_and_are_renamed_and_reordered():
    now = pack(GAME + SCREEN)
    now = done(now, Put(key(now, "Winds"), 2))
    now = done(now, Step(key(now, "Traps"), "right"))
    assert titles(now) == [["Birds", "Omens"], ["Winds", "Traps"]]
    now = done(done(now, Retitle(1, "Air: #2")), MovePanel(1, 0))
    now = done(now, TakeOff(key(now, "Omens")))
    panels = [{"title": "Air: #2", "show": ["winds", "traps"]}, {"title": "Sky", "show": ["birds"]}]
    assert yaml.safe_load(now.text(PATH))["sheets"]["screen"]["panels"] == panels


def test_another_sheet_keeps_a_line_that_it_shared():
    before = pack(f"{GAME}{SCREEN}  guide:\n    show: [*omens]\n")
    after = done(before, TakeOff(key(before, "Omens")))
    assert after.text(PATH).endswith("    show: [{table: omens, source: no}]\n")
    moved = done(before, Step(key(before, "Omens"), "up"))
    assert moved.text(PATH).endswith("    show: [*omens]\n")


def test_an_alias_may_pass_its_anchor():
    before = pack(GAME + SCREEN.replace("[traps]", "[traps, *omens]"))
    first, second = board_of(before, "screen").panels
    after = done(before, Put(second.lines[1].key, 0, first.lines[0].key))
    assert titles(after) == [["Omens", "Birds", "Omens"], ["Traps"]]
    assert "# No book has these." in after.text(PATH)


@pytest.mark.parametrize("sheet", ["{layout: screen, show: [birds, omens]}", "\n    show:\n    - birds\n    - omens"])
def test_a_lone_list_becomes_panels(sheet):
    before = pack(f"{GAME}sheets:\n  screen: {sheet}\n")
    assert titles(done(before, Step(key(before, "Birds"), "down"))) == [["Omens", "Birds"]]
    assert titles(done(before, Step(key(before, "Birds"), "right"))) == [["Omens"], ["Birds"]]


def test_the_last_entry_stays():
    before = pack(GAME + "sheets:\n  screen: {show: [birds]}\n")
    with pytest.raises(Refused, match="at least one entry"):
        done(before, TakeOff(key(before, "Birds")))


def test_arranging_gives_no_secret_away():
    before = pack(GAME + SCREEN.replace("- title: Ground\n", "- title: Ground\n        secret: yes\n"))
    assert "- {table: traps, secret: yes}\n" in done(before, Put(key(before, "Traps"), 0)).text(PATH)
    with pytest.raises(Refused, match="Players would then see `traps`"):
        done(before, TakeOff(key(before, "Traps")))
    for_players = pack(
        GAME.replace("traps: {", "traps: {secret: yes, ") + "sheets:\n  screen: {audience: players, show: [birds]}"
    )
    assert [line.title for line in board_of(for_players, "screen").spare] == ["Omens", "Winds"]


def test_an_automatic_screen_is_written_down_as_it_was_laid_out():
    before = pack(GAME)
    before = before.after(add_screen(before, "screen"))
    panels = board_of(before, "screen", [["birds", "omens"], ["traps", "winds"]]).panels
    assert arrange(before, "screen", Step(panels[0].lines[0].key, "up"), panels) == []
    after = done(before, Step(panels[0].lines[0].key, "right"), panels)
    assert titles(after) == [["Omens"], ["Traps", "Winds", "Birds"]]
    assert list(yaml.safe_load(after.text(PATH))["sheets"]) == ["reference", "screen"]


def test_a_table_that_ran_over_several_panels_still_fits():
    rows = "".join(f"      {number}: {'A long and winding rumour. ' * 5}\n" for number in range(1, 61))
    table = f"  talk:\n    roll: 1d60\n    rows:\n{rows}"
    before = pack(f"{GAME}{table}sheets:\n  screen: {{layout: screen, columns: 1}}\n")
    pdf = preview_pdf(before, "screen")
    panels = board_of(before, "screen", pdf.anchors).panels
    after = done(before, Step(panels[0].lines[0].key, "down"), panels)
    written = yaml.safe_load(after.text(PATH))["sheets"]["screen"]["panels"]
    runs = [line["rows"] for panel in written for line in panel["show"] if isinstance(line, dict)]
    assert len(runs) > 1
    assert [row for run in runs for row in run] == list(range(1, 61))
    assert len(written) == len(pdf.pages)
    assert not preview_pdf(after, "screen").problems


def test_a_bases_sheet_is_changed_by_a_house_rule():
    pack(GAME + SCREEN)
    house = pack("format: 1\ntitle: Friday\nextends: moor\n", "rules/friday.yaml")
    assert board_of(house, "screen").is_inherited
    for title in ("Birds", "Traps"):
        house = done(house, Step(key(house, title), "right"))
    assert list(house.texts) == ["rules/friday.yaml"]
    assert titles(house) == [["Omens"], ["Birds"], ["Traps"]]
    assert not house.compiled.diagnostics
    assert list(yaml.safe_load(house.text("rules/friday.yaml"))["change"]["sheets"]["screen"]) == ["panels"]


def house_over(words, markup, own):
    sheet = f"sheets:\n  screen:\n    show: [birds, traps, {{text: {words}}}]\n"
    pack(f"{GAME}markup: {markup}\noptions: {{a_b: {{type: int, default: 7}}}}\n{sheet}")
    return pack(f"format: 1\ntitle: Friday\n{own}extends: moor\n", "rules/friday.yaml")


def last_words(snapshot):
    return composed(snapshot.compiled.program, "screen", Report()).entries[-1].about


def test_a_plain_bases_words_are_escaped_for_a_pack_that_reads_markdown():
    house = house_over('"*Wind* $(a_b) _x_\\n- y\\n1. z"', "plain", "markup: markdown\n")
    after = done(house, Step(key(house, "Birds"), "down"))
    assert titles(after)[0][:2] == ["Traps", "Birds"]
    assert " ".join(last_words(after)).split() == ["*Wind*", "7", "_x_", "-", "y", "1.", "z"]


def test_a_pack_takes_up_its_bases_markdown_unless_its_own_words_would_change():
    house = house_over("Be **bold**.", "markdown", "")
    after = done(house, Step(key(house, "Birds"), "down"))
    assert after.text(house.place).startswith("format: 1\ntitle: Friday\nmarkup: markdown\nextends: moor\n")
    assert last_words(after) == ("Be bold.",)
    for own in ("markup: plain\n", "about: A *star* here.\n"):
        house = house_over("Be **bold**.", "markdown", own)
        with pytest.raises(Refused, match="same `markup`"):
            done(house, Step(key(house, "Birds"), "down"))


@pytest.mark.parametrize(
    ("game", "sheet"), [("prowlers-paragons", "screen"), ("prowlers-paragons", "players"), ("lantern-moor", "screen")]
)
def test_random_moves_read_back_as_meant_and_keep_every_comment(game, sheet):
    before = (REPOSITORY / "rules" / game / "sheets.yaml").read_text("utf-8")
    text, meant, dice = (
        SheetText(PATH, before, ("sheets", sheet)),
        yaml.load(before, yaml.CBaseLoader),
        random.Random(1),
    )
    panels = meant["sheets"][sheet]["panels"]
    for _ in range(6):
        origin, to = dice.sample(range(len(panels)), 2)
        if len(panels[origin]["show"]) > 1:
            taken, put = dice.randrange(len(panels[origin]["show"])), dice.randint(0, len(panels[to]["show"]))
            text.move((origin, taken), (to, put))
            panels[to]["show"].insert(put, panels[origin]["show"].pop(taken))
    assert text.text != before
    assert yaml.load(text.text, yaml.CBaseLoader) == meant
    assert text.text.count("# ") == before.count("# ")

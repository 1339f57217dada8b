import pytest
import yaml

from helpers import run_cli

SKY = {"1-3": "rain", "4-6": "sun"}
COIN = "| d2 | Coin |\n|-|-|\n| 1 | Heads |\n| 2 | Tails |\n"


@pytest.fixture
def bring(tmp_path):
    def run(text, name="notes.txt"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        result = run_cli("import", tmp_path / name)
        assert result.exit_code == 0, result.stderr
        pack = yaml.load(result.stdout, yaml.BaseLoader)
        return pack, [*pack["tables"].values()], result.stderr

    return run


@pytest.mark.parametrize("name", ["notes.txt", "notes.md", "notes.html"])
@pytest.mark.parametrize(
    "text",
    [
        "Roll a d6: 1-3 rain, 4-6 sun",
        "Weather (d6): 1–3 = rain; 4–6 = sun.",
        "At dawn, roll 1d6. On a 1-3 rain, on a 4-6 sun. Then march.",
        "Roll a d6: 1-3 rain,\n4-6 sun",
    ],
)
def test_a_sentence_may_be_a_table(bring, text, name):
    _, [table], _ = bring(text, name)
    assert (table["roll"], table["rows"]) == ("d6", SKY)


def test_a_sentence_keeps_its_dice_from_the_next_list_and_stays_text_in_a_row(bring):
    _, tables, _ = bring("Roll a d6: 1-3 rain, 4-6 sun\n\n1. Fog\n2. Roll a d6: 1-3 rain, 4-6 sun")
    assert [(each["roll"], len(each["rows"])) for each in tables] == [("d6", 2), ("d2", 2)]


@pytest.mark.parametrize(
    ("words", "keys", "roll"),
    [
        ("Roll 2d6 each watch:", ("2-6", "7-12"), "2d6"),
        ("Roll 1d6+2 for depth", ("3-5", "6-8"), "d6+2"),
        ("Roll 2d6 - 2:", ("0-5", "6-10"), "2d6-2"),
        ("Roll 1d6 + level:", ("1-6", "7+"), "d6"),
        ("Roll d20 with advantage", ("1-10", "11-20"), "2d20kh1"),
        ("Roll 2d6 and take the lowest:", ("1-3", "4-6"), "2d6kl1"),
        ("Roll 4d6, drop the lowest.", ("3-9", "10-18"), "4d6kh3"),
    ],
)
def test_an_instruction_gives_the_dice_and_no_column(bring, words, keys, roll):
    _, [table], _ = bring(f"{words}\n{keys[0]} Bad\n{keys[1]} Good")
    assert (table["roll"], table.get("columns")) == (roll, None)


def test_words_that_may_change_the_odds_are_mentioned(bring):
    assert "says `advantage`" in bring("Roll a d6, with advantage at night:\n1-3 rain\n4-6 sun", "notes.md")[2]


def test_steps_under_dice_are_no_table(bring):
    _, tables, said = bring(f"# Camp (d6)\n1. Choose a site.\n2. Roll for weather.\n3. Sleep.\n\n# Toss\n{COIN}")
    assert ([each["roll"] for each in tables], "numbered steps" in said) == (["d2"], True)


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_paragraph_in_small_letters_is_no_part_of_the_last_row(bring, gap):
    assert bring(f"1-3 rain\n4-6 sun{gap}if the party is asleep, nobody sees it.")[1][0]["rows"] == SKY


@pytest.mark.parametrize("mark", ["", "- "])
def test_the_last_item_of_a_list_is_no_title_of_the_next(bring, mark):
    _, tables, _ = bring(f"Names:\n{mark}Ada\n{mark}Bo\n{mark}Cy\n\nd6 Sky\n1-3 rain\n4-6 sun")
    assert [each["rows"] for each in tables] == [["Ada", "Bo", "Cy"], SKY]


@pytest.mark.parametrize("name", ["notes.txt", "notes.md", "notes.html"])
def test_a_wrapped_licence_is_whole(bring, name):
    text = (
        "Roll a d6: 1-3 rain, 4-6 sun.\n\nLicensed under the Creative Commons\nAttribution 4.0\nInternational License."
    )
    pack, _, _ = bring(text.replace("\n\n", "<p>") if name.endswith("html") else text, name)
    assert pack["license"] == "Creative Commons Attribution 4.0 International License"


def test_dice_roller_works_in_html_cells(bring):
    rows = "<tr><td>1<td>`dice: 2d6` gp<tr><td>2<td><code>dice: 1d66</code> gems"
    _, [table], _ = bring(f"<table><tr><th>`dice: 1d2`<th>Loot{rows}</table>", "notes.md")
    assert (table["roll"], table["rows"]) == ("d2", {"1": "$(2d6) gp", "2": "$(d(66)) gems"})


@pytest.mark.parametrize("struck", ["~~10~~", "<s>10</s>"])
def test_struck_words_say_so(bring, struck):
    assert bring(COIN.replace("Heads", f"{struck} 5"), "notes.md")[1][0]["rows"]["1"] == "(struck out: 10) 5"


def test_a_table_with_a_warning_is_not_clean(bring):
    said = bring(f"# Toss\n{COIN}\n# Priest\n| Level | XP |\n|-|-|\n| 1 | 0 |\n| 2 | 1.500 |", "notes.md")[2]
    assert "1 table passes every check. 1 needs a look:\n  priest: `1.500`" in said


def test_an_unreadable_table_is_set_aside(tmp_path):
    (tmp_path / "in.md").write_text(f"{COIN}\n# Sky\n| d6 | Sky |\n|-|-|\n| 3-Jan | Fog |\n| 4-6 | Sun |\n")
    result = run_cli("import", tmp_path / "in.md", "--out", tmp_path / "out.yaml", "--set-aside")
    assert (result.exit_code, "Set 1 unreadable part aside" in result.stderr) == (0, True)
    assert "#   | 3-Jan | Fog |\n#   | 4-6 | Sun |\n" in (tmp_path / "out.set-aside.txt").read_text()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("notes.md", "Roll **1d4+1d8**.\n\n| Roll | Depth |\n|-|-|\n| 2-6 | Low |\n| 7-12 | High |"),
        ("notes.html", "<p>Roll 1d4+1d8.<table><tr><th>Roll<th>Depth<tr><td>2-6<td>Low<tr><td>7-12<td>High</table>"),
    ],
)
def test_the_sentence_above_a_table_names_its_dice(bring, name, text):
    _, [table], said = bring(text, name)
    assert (table["roll"], "warning" in said) == ("d4+d8", False)
    assert "says `d4+d8`" in bring(text.replace("| Roll", "| 2d6").replace(">Roll<", ">2d6<"), name)[2]

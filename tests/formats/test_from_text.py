import pytest
import yaml

from helpers import run_cli
from rulec.diagnostics import Report, Source
from rulec.formats.leftovers import warn_of_leftovers
from rulec.formats.text.pasted import lines_of

SIX = {"1-3": "Fog", "4-5": "Rain, then hail", "6": "Sun"}
FOUR = {"1": "Fog", "2": "Rain", "3": "Hail", "4": "Sun"}


@pytest.fixture
def bring(tmp_path):
    def run(text, name="weather.txt"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return run_cli("import", tmp_path / name)

    return run


def tables_of(result):
    assert result.exit_code == 0, result.stderr
    tables = yaml.load(result.stdout, yaml.BaseLoader)["tables"]
    return {name: (table.get("roll"), table["rows"]) for name, table in tables.items()}


def only_table(result):
    [table] = tables_of(result).values()
    return table


@pytest.mark.parametrize("name", ["weather.txt", "weather.csv"])
@pytest.mark.parametrize("header", ["", "d6 Result\n", "Weather\n\n1d6   Sky\n---   ---\n", "Roll 1d6:\n"])
@pytest.mark.parametrize(
    "row",
    [
        "{} {}",
        "  {}    {}",
        "{}. {}",
        "{}) {}",
        "({}) {}",
        "[{}] {}",
        "{}: {}",
        "{} - {}",
        "{} – {}",
        "{} ..... {}",
        "• {} {}",
        "**{}** {}",
        "{}\n{}",
        "{}.\n\n{}\n",
    ],
)
def test_keys_may_be_set_off_in_any_way(bring, row, header, name):
    result = bring(header + "\n".join(row.format(*each) for each in SIX.items()), name)
    assert only_table(result) == ("d6", SIX)
    assert "warning" not in result.stderr


@pytest.mark.parametrize(
    "text",
    [
        "1 Fog     3 Hail\n2 Rain    4 Sun",
        "d4 Sky    d4 Sky\n1  Fog    3  Hail\n2  Rain   4  Sun",
        "1 Fog 3 Hail\n2 Rain 4 Sun",
        "1 Fog\t3 Hail\n2 Rain\t4 Sun",
        "1. Fog   2. Rain\n3. Hail   4. Sun",
        "1. Fog 2. Rain 3. Hail 4. Sun",
        "d4\tSky\n1\tFog\n2\tRain\n\n17\n\nd4\tSky\n3\tHail\n4\tSun",
        "1 Fog\n2 Rain\n17\n3 Hail\n4 Sun\n18",
        "1 Fog\n2 Rain\n\nPage 3 of 9\n\fTHE MOOR\n\n3 Hail\n4 Sun\n\n5\n",
        "1 Fog\n2 Rain\n\n3\n\n3 Hail\n4 Sun",
        "d4\nSky\n1\nFog\n2\nRain\n31\n3\nHail\n4\nSun\n32",
        "4 Sun\n3 Hail\n2 Rain\n1 Fog",
        "Sky (d4)\nFog\nRain\nHail\nSun",
        "Roll a d4.\n\n- Fog\n- Rain\n- Hail\n- Sun",
        "1\n2\n3\n4\nFog\nRain\nHail\nSun",
        "d4\n1\n2\n3\n4\nSky\nFog\nRain\nHail\nSun",
        "# Sky\n\n| d4 | Sky |\n|--|:-:|\n| 1 | Fog |\n| 2 | Rain |\n| 3 | Hail |\n| 4 | Sun |\n\nThat is all.",
    ],
)
def test_the_layout_of_the_page_is_undone(bring, text):
    assert only_table(bring(text)) == ("d4", FOUR)


@pytest.mark.parametrize(
    ("text", "roll", "rows"),
    [
        ("01 - 50  Calm\n51 - 95  A rat\n96 - 00  Ruin", "d100", {"1-50": "Calm", "51-95": "A rat", "96-100": "Ruin"}),
        ("1 - 3 wolves\n2 - A bear\n3 - 10 rats", "d3", {"1": "3 wolves", "2": "A bear", "3": "10 rats"}),
        ("2-6 Foe\n7-9 Wary\n10-12 Friend", "2d6", {"2-6": "Foe", "7-9": "Wary", "10-12": "Friend"}),
        ("2d6 Mood\n6 or less Foe\n7-9 Wary\n10+ Ally", "2d6", {"6 or less": "Foe", "7-9": "Wary", "10+": "Ally"}),
        ("1, 2 Fog\n3, 4 Sun", "d4", {"1, 2": "Fog", "3, 4": "Sun"}),
        ("1. A jug, car-\nried.\n2. A two-\nheaded ﬁsh.", "d2", {"1": "A jug, carried.", "2": "A two-headed fish."}),
        (
            "1. You find\n2 coins.\n2. A pit\n10 feet deep.",
            "d2",
            {"1": "You find 2 coins.", "2": "A pit 10 feet deep."},
        ),
        ("1 You find\n2 coins\n2 A pit\n3 Sun", "d3", {"1": "You find 2 coins", "2": "A pit", "3": "Sun"}),
        ("1 Met by 2 Orcs\n2 Met by 3 Elves", "d2", {"1": "Met by 2 Orcs", "2": "Met by 3 Elves"}),
        (
            "1 A long      3 A wet\n  road          dog\n2 Rain        4 Sun",
            "d4",
            {"1": "A long road", "2": "Rain", "3": "A wet dog", "4": "Sun"},
        ),
        (
            "d2  Item     Cost\n1   A long   3 gp\n    rope\n2   Axe      4 gp",
            "d2",
            {"1": ["A long rope", "3 gp"], "2": ["Axe", "4 gp"]},
        ),
        ("d2\nItem\nCost\n1\nRope\n5\n2\nAxe\n9", "d2", {"1": ["Rope", "5"], "2": ["Axe", "9"]}),
        ("Item   Cost\nRope   1 gp\nAxe    4 gp", None, {"Rope": "1 gp", "Axe": "4 gp"}),
        ("10 torches\n50 feet of rope\n3 rations", None, ["10 torches", "50 feet of rope", "3 rations"]),
        ("1 troll\n2 orcs\nA dragon\n5 rats", None, ["1 troll", "2 orcs", "A dragon", "5 rats"]),
    ],
)
def test_rows_are_read_as_their_author_meant(bring, text, roll, rows):
    assert only_table(bring(text)) == (roll, rows)


def test_each_heading_starts_a_table_and_the_prose_between_is_mentioned(bring):
    result = bring(
        "SKY\n1. Fog\n2. Rain\n3. Hail\n4. Sun\nWeather changes at dawn, or when the\nparty rests.\n\n"
        "Road\nRoll 1d6 each day.\n1-3 Fog\n4-5 Rain, then hail\n6 Sun\nd2 Coin\n1 Heads\n2 Tails\n\nNames:\nAda\nBo\n"
    )
    coin, names = ("d2", {"1": "Heads", "2": "Tails"}), (None, ["Ada", "Bo"])
    assert tables_of(result) == {"sky": ("d4", FOUR), "road": ("d6", SIX), "coin": coin, "names": names}
    assert "3 lines are in no table" in result.stderr
    assert "weather.txt:6:1" in result.stderr


def test_two_tables_may_stand_side_by_side(bring):
    tables = tables_of(bring("d2 Sky     d3 Road\n1  Fog     1  Mud\n2  Sun     2  Dust\n           3  Ice"))
    assert [*tables.values()] == [("d2", {"1": "Fog", "2": "Sun"}), ("d3", {"1": "Mud", "2": "Dust", "3": "Ice"})]


def test_a_spreadsheet_may_hold_pasted_lines_in_one_column(bring):
    assert only_table(bring('1-3 Fog,\n"4-5 Rain, then",\nhail,\n6 Sun,\n', "weather.csv")) == ("d6", SIX)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1 Fog\n2 Rain\n4 Sun", "error[gap]"),
        ("1. Fog\n2. Rain\n2. Hail\n3. Sun", "error[overlap]"),
        ("Roll a d8.\n1 Fog\n2 Rain\n3 Hail\n4 Sun", "error[gap]"),
        ("1. A chest\n    1. Gold\n    2. Gems\n2. Rain", "could be a key"),
        ("Roll a d6: 1-3 rain, 4-5 fog, 8 sun\n\n1 Fog\n2 Sun", "warning"),
        ("1\n2\n3\n4\nFog\nRain and\nwind\nHail\nSun", "warning"),
        ("Ada\nBo\nCy\n\nOak\nAsh\nElm", "part of the list above"),
    ],
)
def test_what_is_in_doubt_is_said(bring, text, words):
    assert words in bring(text).stderr


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("Words.\n\n- 1-3 Fog\n- 4-6 Sun", [3]),
        ("a | b\n1 | 2\n\nWords.\nMore.\n[table]", [1, 6]),
        ("Item    Cost\nRope    1 gp\nAxe     4 gp", [1]),
        ("Roll a d6: 1-3 rain, 4-5 fog, 6 sun.", [1]),
        ("To begin:\n1. Pick a name.\n2. Buy gear.\n3. Play.", []),
        ("See [[a|b]].\nSee [[c|d]].\n10 goblins deal 1d6 damage.", []),
    ],
)
def test_the_last_check_names_the_line_of_each_table_left_behind(text, lines):
    report = Report()
    warn_of_leftovers(lines_of(Source("notes.md", text)), report)
    assert [each.span.line for each in report.diagnostics] == lines

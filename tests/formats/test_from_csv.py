import pytest
import yaml

from helpers import run_cli

CLEAN = 'd6,Result,Load\n1-2,"Fog, thick",1.5\n3-5,Café; shut,2\n6,Sun,0.25\n'
ROWS = {"1-2": ["Fog, thick", "1.5"], "3-5": ["Café; shut", "2"], "6": ["Sun", "0.25"]}
SEMICOLONS = 'd6;Result;Load\n1-2;Fog, thick;1,5\n3-5;"Café; shut";2\n6;Sun;0,25\n'


@pytest.fixture
def bring(tmp_path):
    def run(data, *options):
        path = tmp_path / "weather.csv"
        path.write_bytes(data if isinstance(data, bytes) else data.encode())
        return run_cli("import", path, *options)

    return run


def rows_of(result):
    assert result.exit_code == 0, result.stderr
    [table] = yaml.load(result.stdout, yaml.BaseLoader)["tables"].values()
    rows = table["rows"]
    return {key.replace("–", "-"): cells for key, cells in rows.items()} if isinstance(rows, dict) else rows


@pytest.mark.parametrize(
    "data",
    [
        CLEAN,
        SEMICOLONS,
        "sep=;\r\n" + SEMICOLONS,
        "d6\tResult\tLoad\n1-2\tFog, thick\t1,5\n3-5\tCafé; shut\t2\n6\tSun\t0,25",
        CLEAN.replace("1.5", '"1,5"').replace("0.25", '"0,25"'),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "Weather\n\n" + CLEAN,
        "Weather;;\n" + SEMICOLONS + ";;\n",
        ' d6 , Result , Load \n 1-2 , "Fog, thick" , 1.5\n3-5, Café; shut, 2\n6, Sun, 0.25\n',
    ],
)
def test_every_way_of_saving_gives_the_same_pack(bring, data):
    result = bring(data)
    assert rows_of(result) == ROWS
    assert result.stdout == bring(CLEAN).stdout
    assert "warning" not in result.stderr


def test_a_title_may_hold_the_separator(bring):
    result = bring("Weather, by day\nd2,Result\n1,Fog\n2,Sun\n")
    assert rows_of(result) == {"1": "Fog", "2": "Sun"}
    assert "title: Weather, by day" in result.stdout


def test_quotes_and_line_breaks_stay_in_the_text(bring):
    result = bring('d3,Result\r\n1,"Two\r\nlines"\r\n2,"Halt!" he cries\r\n3,"A 6"" nail"\r\n')
    assert rows_of(result) == {"1": "Two\nlines", "2": '"Halt!" he cries', "3": 'A 6" nail'}


@pytest.mark.parametrize(
    "lines",
    [
        ["A goblin, asleep", "A rat", "A dog, a cat, and a bird"],
        ["A goblin", 'A rat, "big, bad" and grey', "A dog"],
        ["A sword", "1,000 coins", "A shield"],
        ["Rain; then fog", "Sun", "Hail, then snow"],
    ],
)
def test_a_list_keeps_its_punctuation(bring, lines):
    assert rows_of(bring("\n".join(lines))) == lines


def test_a_comma_in_every_line_of_a_list_is_mentioned(bring):
    assert "may be part of the text" in bring("A goblin, asleep\nA rat, dead\nA dog, lost\n").stderr


def test_a_comma_in_a_key_lists_rolls(bring):
    assert rows_of(bring("d4;Result\n1,3;Fog\n2,4;Sun\n")) == {"1, 3": "Fog", "2, 4": "Sun"}


def test_a_column_settles_what_its_commas_mean(bring):
    result = bring("d3;Cost\n1;1,125\n2;1.200,5\n3;2.000\n")
    assert rows_of(result) == {"1": "1.125", "2": "1200.5", "3": "2000"}


@pytest.mark.parametrize(
    ("data", "place", "words"),
    [
        ("d2;Cost\n1;5\n2;1,000\n", "3:3", "`1,000` could mean 1000 or 1"),
        ("d2;Cost\n1;1.250\n2;5\n", "2:3", "`1.250` could mean 1250 or 1.25"),
        ("d2;Cost\n1;1.5\n2;2,5\n", "3:3", "mixes decimal points"),
        ('d2,Result\n1,"Fog\n2,Sun\n', "2:3", "quote is never closed"),
        ('d3,Result\n1,"Fog\n2,Sun\n3,"Hail"\n', "2:3", "quote is never closed"),
        ('d3,Result\n1,"Two\nlines"\n2,Fog, thick\n3,Sun\n', "4:7", "only 2 headings"),
        ("d6,Result\n2-Jan,Fog\n3-6,Sun\n", "2:1", "into the date"),
        (CLEAN.encode("cp1252"), "3:8", "--encoding"),
        pytest.param('d2,Result\n1,"' + "x" * 200_000, "2:1", "longer than the limit", id="long"),
        (b"PK\x03\x04", "1:1", "is a workbook"),
    ],
)
def test_what_cannot_be_read_is_named_with_its_place(bring, data, place, words):
    result = bring(data)
    assert (result.exit_code, result.stdout) == (1, "")
    assert words in result.stderr
    assert f"weather.csv:{place}" in result.stderr


def test_a_legacy_encoding_can_be_named(bring):
    assert rows_of(bring(CLEAN.encode("cp1252"), "--encoding", "cp1252")) == ROWS


def test_numbered_lines_keep_their_commas(bring):
    assert rows_of(bring("1. Fog, thick\n2. Sun, hot\n")) == {"1": "Fog, thick", "2": "Sun, hot"}


def test_percentages_and_spaced_thousands_are_respelled(bring):
    result = bring("d2;Share;Cost\n1;12,5%;1 200\n2;50%;5\n")
    assert rows_of(result) == {"1": ["12.5%", "1200"], "2": ["50%", "5"]}


def test_a_spreadsheet_error_is_mentioned(bring):
    assert "spreadsheet error `#NAME?`" in bring("d2,Result\n1,#NAME?\n2,Sun\n").stderr


def test_the_dice_may_follow_a_column_of_figures(bring):
    assert rows_of(bring("Cost,Result,d6\n40,Fog,1-2\n5,Sun,3-6\n")) == {"1-2": ["40", "Fog"], "3-6": ["5", "Sun"]}

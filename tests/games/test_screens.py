"""The bundled games' sheets, built as a user builds them and read back from the PDFs."""

import re

import pdfplumber
import pytest

from helpers import ROOT, run_cli
from rulec import api
from rulec.diagnostics import Report
from rulec.model.pack import Table
from rulec.sheets.view.compose import compose
from rulec.sheets.view.tables import row_texts

PROWLERS = "prowlers-paragons"
GAMES = [PROWLERS, "marvel-multiverse", "gritty-heroes"]
PANELS = {PROWLERS: 5, "marvel-multiverse": 4, "gritty-heroes": 5}
LANDSCAPE_LETTER = (792, 612)


@pytest.fixture(scope="module")
def sheets(tmp_path_factory):
    """`--strict` fails on any warning, and type under 10 pt is one."""
    out = tmp_path_factory.mktemp("games")
    result = run_cli("build", ROOT / "rules", "--strict", "--only", "pdf", "--out", out)
    assert result.exit_code == 0, result.output
    return out / "sheets"


@pytest.fixture(scope="module")
def programs():
    return {game: api.load(ROOT / "rules" / game).program for game in GAMES}


def squeezed(text):
    """The same wherever lines break, and whichever way quotes curl."""
    return re.sub(r"[\s'’]", "", text).casefold()


def printed(path):
    with pdfplumber.open(path) as pdf:
        return squeezed("".join(char["text"] for page in pdf.pages for char in page.chars))


def names_in(program, table):
    return [row[0] for row in row_texts(program, program.pack.entries[table])]


@pytest.mark.parametrize("game", GAMES)
def test_a_screen_has_a_landscape_page_for_each_topic(sheets, game):
    with pdfplumber.open(sheets / game / "screen.pdf") as pdf:
        assert len(pdf.pages) == PANELS[game]
        assert {(page.width, page.height) for page in pdf.pages} == {LANDSCAPE_LETTER}


@pytest.mark.parametrize("game", GAMES)
def test_a_screen_shows_every_table_and_every_ruling(sheets, programs, game):
    program, text = programs[game], printed(sheets / game / "screen.pdf")
    entries = program.pack.entries
    tables = [name for name, each in entries.items() if isinstance(each, Table)]
    rulings = [note for each in entries.values() for note in each.info.notes if note.startswith("Ruling:")]
    assert tables and rulings
    shown = {getattr(item, "name", "") for panel in program.pack.sheets["screen"].panels for item in panel.items}
    assert set(tables) <= shown
    wanted = [words for name in tables for words in (entries[name].info.title, *names_in(program, name))]
    assert [words for words in wanted + rulings if squeezed(words) not in text] == []


def test_players_learn_of_no_disease_or_poison(sheets, programs):
    names = [name for table in ("diseases", "poisons") for name in names_in(programs[PROWLERS], table)]
    text = printed(sheets / PROWLERS / "players.pdf")
    assert squeezed("Rolling a Rank") in text
    assert [name for name in names if squeezed(name) in text] == []


def toxin_cards(program):
    deck = next(sheet for sheet in compose(program, None, Report()) if sheet.name == "toxins")
    return {(card.kicker, card.title): " ".join(card.about) for card in deck.entries if card.kicker}


def test_each_toxin_has_a_card_that_says_what_it_does(programs):
    cards = toxin_cards(programs[PROWLERS])
    assert len(cards) == 18 + 1 + 9
    assert cards["Poison", "Cyanide"].endswith("Each net success deals 2 damage.")
    assert "incapacitated. Pages: net successes ÷ 2, rounded up." in cards["Poison", "Anesthesia"]
    assert "takes −2d on every challenge" in cards["Further Effect", "Mustard gas"]
    assert "incapacitated" not in cards["Poison", "Tear gas"]
    assert cards["Disease", "Ebola"].endswith("deals 2 damage at the issue's end.")
    assert cards["Disease", "Influenza"].endswith("−2d on every challenge for the rest of the issue.")


def test_no_toxin_runs_on_to_a_second_card(sheets):
    assert squeezed("1 of 2") not in printed(sheets / PROWLERS / "toxins.pdf")

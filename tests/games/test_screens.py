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
def test_a_screen_is_at_most_four_landscape_pages(sheets, game):
    with pdfplumber.open(sheets / game / "screen.pdf") as pdf:
        assert len(pdf.pages) <= 4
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


def test_each_toxin_has_a_card_whose_words_agree_with_the_tables(programs):
    program = programs[PROWLERS]
    deck = next(sheet for sheet in compose(program, None, Report()) if sheet.name == "toxins")
    cards = {card.title.casefold(): " ".join(card.about) for section in deck.sections for card in section.entries}
    powers, variants = (
        {row[0]: row for row in row_texts(program, program.pack.entries[table])} for table in ("powers", "variants")
    )
    toxins = [row[:3] for row in row_texts(program, program.pack.entries["poisons"])]
    toxins += [row[:3] for row in row_texts(program, program.pack.entries["further_effects"])]
    toxins += [
        (name, variants[kind][1], kind) for name, kind, _ in row_texts(program, program.pack.entries["diseases"])
    ]
    for name, power, variant in toxins:
        words, (_, damage, pages, *_) = cards[name.casefold()], powers[power]
        _, _, _, penalty, whole_issue, *_ = variants.get(variant, ("", "", "", "0d", "no"))
        assert (f"{damage} damage" in words) or damage == "0", name
        assert (f"{penalty} on every challenge" in words) or penalty == "0d", name
        assert ("the issue" in words) == (whole_issue == "yes"), name
        if pages != "0" and whole_issue == "no":
            assert "{} page per {} net successes".format(*pages.split("/")) in words, name

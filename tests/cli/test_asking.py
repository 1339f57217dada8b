"""Bare formulas, comparisons, wanted values, plots and repeats. Expected figures are counted by hand from the dice."""

import json
from pathlib import Path
from random import Random

import pdfplumber
import pytest

from helpers import pack_text, run_cli

GAME = """
    tables:
      scars: {roll: d4, rows: {1-2: Bruise, 3-4: "#panic() $x$"}}
    rules:
      hit: {inputs: {damage: dice, bonus: {type: int, default: 0}}, formula: roll(damage) + bonus}
      check: {inputs: {target: int}, formula: d20 >= target}
      horde: {returns: {leader: d4, mass: 5000d1000}}
"""


@pytest.fixture(autouse=True)
def packs(project):
    Path("rules").mkdir()
    Path("rules/game.yaml").write_text(pack_text(GAME))
    Path("rules/other.yaml").write_text(pack_text(GAME.replace("d20", "2d10")))


def said(command):
    result = run_cli(*command.split())
    assert result.exit_code == 0, result.output
    return [" ".join(line.replace("━", "").replace("╸", "").split()) for line in result.stdout.splitlines()]


@pytest.mark.parametrize(
    ("command", "lines"),
    [
        ("odds 2d6+1", ["8 16.67% 58.33%", "Mean 8.00, median 8, standard deviation 2.42"]),
        ("odds 6/(d2+1)", ["3 50.00% 50.00%"]),
        ("odds d8 2d4 d6+1", ["5 12.50% 25.00% 16.67%", "8 12.50% 6.25% 0%", "Std dev 2.29 1.58 1.71"]),
        ("odds d6 d8 --of result>4", ["yes 33.33% 50.00%"]),
        ("odds game hit damage=d8 damage=2d4", ["Result Damage d8 Damage 2d4", "Mean 4.50 5.00"]),
        ("odds game check 20 --against other", ["Check: Target 20", "Result game other", "yes 5.00% 1.00%"]),
        ("odds game check 19..20 --against other", ["19 10.00% 3.00%"]),
        ("odds game check target=1..30 --want 66%", ["Nearest to 66%: Target 8", "7 70.00% +4.00", "8 65.00% −1.00"]),
        ("odds game check target=1..30 --want 62.5%", ["Nearest to 62.5%: Target 8 or Target 9"]),
        ("odds game hit d6 bonus=0..9 --want 7.4", ["Nearest to a mean of 7.40: Bonus 4"]),
        ("odds 2d6 --want 60%", ["Nearest to 60%: At least 7"]),
        ("run game hit d6 -2 --dice 5", ["3"]),
        ("run game scars 2", ["Bruise"]),
        ("run d6 d8 --times 2 --dice 1,2,3,4", ["d6: 1", "d8: 2", "d6: 3", "d8: 4"]),
    ],
)
def test_answers(command, lines):
    assert set(lines) <= set(said(command))


def test_times_goes_on_with_one_seed():
    random = Random(7).random
    assert said("run d20 --times 5 --seed 7") == [str(1 + int(20 * random())) for _ in range(5)]


def test_a_refusal_among_several_keeps_the_rest():
    result = run_cli("run", "6/(d2-1)", "--times", 2, "--dice", "1,2", "--json")
    first, second = json.loads(result.stdout)["results"]
    assert result.exit_code == 1 and "error" in first and second == {"result": 6, "dice": [2]}


def test_json_of_sides_and_wants():
    sides = json.loads(said("odds game check 1..20 --against other --want 1% --json")[0])["sides"]
    assert [side["nearest"] for side in sides] == [[{"inputs": {"target": 20}, "chance": c}] for c in ("1/20", "1/100")]
    coin = json.loads(said("odds d2 --json")[0])
    assert (coin["mean"], coin["deviation"]) == ("3/2", 0.5)


def test_a_pack_wins_over_dice():
    Path("rules/d6.yaml").write_text(pack_text(GAME))
    assert said("run d6 scars 1") == ["Bruise"] and run_cli("run", "d6").exit_code == 2


def test_only_what_is_too_large_is_estimated():
    shown = said("odds game horde")
    assert shown[0] == "Horde (estimated)" and "4 25.00% 25.00%" in shown
    mean = next(line for line in shown if line.startswith("Mean") and "±" in line).split()[1]
    assert float(mean) == pytest.approx(5000 * 500.5, rel=0.002)


@pytest.mark.parametrize(
    ("command", "told"),
    [
        ("odds gaem check", "Did you mean `game`?"),
        ("odds d20-modern", "no pack called"),
        ("odds game-2d20-cafe", "no pack called"),
        ("run d20 attack", "no pack called"),
        ("run Knave+ attack", "no pack called"),
        ("odds 4d6k3", "means nothing after dice"),
        ("odds 2d6 +1", "in quotes"),
        ("odds d6 x=1", "no formula here reads `x`"),
        ("odds d6 --against game", "compares two packs"),
        ("odds 5000d1000 --exact", "limit on work"),
        ("odds 5000d1000 --json", "limit on work"),
        ("odds game check 3 --want 65%", "as a range"),
        ("odds game check 1..9 --want 65", "not a chance"),
        ("odds d6 --plot a.gif", ".svg, .png or .pdf"),
        ("run game check 3 4", "left over"),
        ("run game check 3 target=4", "given twice"),
    ],
)
def test_refusals(command, told):
    result = run_cli(*command.split())
    assert result.exit_code and not result.stdout and told in result.stderr


def test_plots():
    said("odds game scars --plot a.pdf")
    with pdfplumber.open("a.pdf") as pdf:
        assert "#panic() $x$ 50.0%" in pdf.pages[0].extract_text()
    said("odds d8 2d4 --plot a.png")
    said("odds game check 1..20 --want 65% --plot a.svg")
    assert Path("a.png").read_bytes().startswith(b"\x89PNG") and (before := Path("a.svg").read_text())[:4] == "<svg"
    assert run_cli("odds", "d4", "--plot", "a.svg").exit_code == 1 and Path("a.svg").read_text() == before
    said("odds d4 --plot a.svg --force")
    assert Path("a.svg").read_text() != before

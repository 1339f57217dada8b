"""`rulec odds`. Expected figures are counted by hand from the dice."""

import json
from fractions import Fraction

import pytest

from helpers import pack_text, run_cli

PACK = """
types:
  length: {units: {ft: 1, yd: 3}}
  size: {one_of: [small, big, huge]}
rules:
  pool:
    inputs: {count: int, sides: {type: int, default: 6}}
    formula: (count)d(sides)
  burst: {formula: d6!}
  share: {formula: 6 / (d4 - 1)}
  reach:
    inputs: {span: length, size: {type: size, default: small}}
    formula: if size == huge then span * d4 else span
  swing:
    steps: {total: 2d6}
    returns: {total: total, hit: total >= 10, cry: '"[bold]Ha"'}
  horde:
    returns: {leader: d4, mass: 90000d1000}
"""


@pytest.fixture
def odds(tmp_path):
    path = tmp_path / "game.yaml"
    path.write_text(pack_text(PACK), encoding="utf-8")
    return lambda *args: run_cli("odds", path, *args)


def lines(result):
    assert result.exit_code == 0, result.output
    assert not result.stderr
    return [" ".join(line.rstrip(" ━╸").split()) for line in result.stdout.splitlines()]


def test_bars_give_chance_at_least_mean_and_median(odds):
    assert {"2 2.78% 100%", "7 16.67% 58.33%", "Mean 7.00, median 7, standard deviation 2.42"} <= set(
        lines(odds("pool", "count=2"))
    )


def test_json_has_the_fixed_shape(odds):
    outcomes = [{"value": False, "chance": "5/6"}, {"value": True, "chance": "1/6"}]
    answer = json.loads(odds("swing", "--of", "hit", "--json").stdout)
    assert answer == {"outcomes": outcomes, "exact": True}


def test_tails_are_gathered_but_json_keeps_them(odds):
    shown = lines(odds("pool", "count=50", "sides=20"))
    assert len(shown) < 50 and shown[3].startswith("50 to ") and " to 1000 " in shown[-2].replace(",", "")
    outcomes = json.loads(odds("pool", "count=50", "sides=20", "--json").stdout)["outcomes"]
    assert len(outcomes) == 951 and outcomes[0] == {"value": 50, "chance": f"1/{20**50}"}


def test_a_record_shows_each_field_and_json_the_whole(odds):
    assert {"yes 16.67%", "12 2.78% 2.78%", "Cry: always [bold]Ha"} <= set(lines(odds("swing")))
    first = json.loads(odds("swing", "--json").stdout)["outcomes"]
    assert {"value": {"total": 2, "hit": False, "cry": "[bold]Ha"}, "chance": "1/36"} in first


def test_a_field_too_large_leaves_the_rest(odds):
    shown = lines(odds("horde", "--exact"))
    assert "4 25.00% 25.00%" in shown and shown[-1].startswith("Mass: too large")


def test_refusals_have_their_chance(odds):
    shown = lines(odds("share"))
    assert "Mean 3.67, median 3, standard deviation 1.70, where there is a value" in shown and shown[-1].startswith(
        "Refused 25.00%"
    )
    assert [error["chance"] for error in json.loads(odds("share", "--json").stdout)["errors"]] == ["1/4"]


def test_cut_explosions_are_stated(odds):
    assert "cut off at depth 1" in odds("burst", "--depth", 1).stdout
    answer = json.loads(odds("burst", "--depth", 1, "--json").stdout)
    assert (answer["exact"], answer["depth"], answer["outcomes"][-1]) == (False, 1, {"value": 12, "chance": "1/36"})


@pytest.mark.parametrize(
    ("args", "rows"),
    [
        (["pool", "count=1..2"], ["1 3.50 1.71", "2 7.00 2.42"]),
        (["pool", "count=2..1", "sides=4..6 by 2", "--of", "result >= 6"], ["2 37.50% 72.22%", "1 0% 16.67%"]),
        (["reach", "span=1..2yd", "size=big..huge"], ["3 ft 3.00 ft 7.50 ft", "6 ft 6.00 ft 15.00 ft"]),
    ],
)
def test_ranges_give_a_table(odds, args, rows):
    assert lines(odds(*args))[-2:] == rows


def test_estimates_are_labelled_and_repeatable(odds):
    args = ("swing", "--sample", 2000, "--seed", 1)
    assert lines(odds(*args)) == lines(odds(*args)) and "estimates from 2,000 rolls" in odds(*args).stdout
    answer = json.loads(odds(*args, "--of", "hit", "--json").stdout)
    hit = answer["outcomes"][1]
    assert not answer["exact"] and answer["estimate"]["samples"] == 2000
    assert hit["margin"] == pytest.approx(0.017, abs=0.002)
    assert abs(Fraction(hit["chance"]) - Fraction(1, 6)) < 2 * hit["margin"]


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["pool", "count=90000", "sides=1000", "--exact"], "--sample"),
        (["pool", "count=1..99999999999"], "limit of 1,000"),
        (["pool", "count=1..40", "sides=1..40"], "1,600 cells"),
        (["pool", "count=1..40", "--sample", "100000"], "--sample 50000"),
        (["pool", "count=1.."], "two ends"),
        (["pool", "count=1..4 by 0"], "more than 0"),
        (["reach", "span=1", "size=small..hueg"], "huge"),
        (["swing", "--of", "totl"], "total"),
    ],
)
def test_bad_questions_are_refused(odds, args, words):
    result = odds(*args)
    assert (result.exit_code, result.stdout) == (1, "") and words in result.stderr

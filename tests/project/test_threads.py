"""Requests that run at the same time in one process."""

import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest

import rulec
from sample_packs import contents, put_pack

DEEP = "abs(" * 95 + "d6" + ")" * 95
GAME = f"""
    rules:
      hit:
        inputs: {{bonus: int}}
        steps: {{total: "{DEEP} + bonus", twice: total * 2}}
        returns: [total, twice]
    tables:
      weather: {{rows: [Fog, Sun]}}
    sheets:
      aid: {{show: [weather]}}
"""


@pytest.fixture
def switching_often():
    before = sys.getswitchinterval()
    sys.setswitchinterval(1e-4)
    yield
    sys.setswitchinterval(before)


def test_builds_and_odds_at_once_give_what_each_gives_alone(project, switching_often):
    path = put_pack(project / "rules/game.yaml", GAME)
    limit = sys.getrecursionlimit()
    rulec.build(path, "alone")
    with ThreadPoolExecutor(8) as threads:
        builds = [threads.submit(rulec.build, path, out) for out in ("one", "two", "two")]
        asked = threads.map(lambda bonus: rulec.load(path).odds("hit", {"bonus": bonus}, "total"), range(8))
        for bonus, odds in enumerate(asked):
            assert odds.outcomes == {face + bonus: Fraction(1, 6) for face in range(1, 7)}
        for build in builds:
            build.result()
    assert contents(project / "one") == contents(project / "two") == contents(project / "alone")
    assert sys.getrecursionlimit() == limit
    assert not [name for name in sys.modules if name.startswith("_rulec_")]

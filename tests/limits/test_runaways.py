"""Packs that would run for ever or fill the memory. Each ends in a short message, in a process that is capped."""

import subprocess
import sys
from pathlib import Path

import pytest

from helpers import run_cli
from rulec.execute import allowance
from runaway_packs import RECORDS, TABLES, TEXT, levels, rule, steps
from sample_packs import put_pack

resource = pytest.importorskip("resource")
pytestmark = pytest.mark.usefixtures("project")

START = """
from rulec.execute import allowance
{setup}
from rulec.cli import main
main()
"""
LITTLE_WORK = "allowance.CALL_WORK = allowance.ODDS_WORK = 200_000"
LITTLE_TIME = "allowance.SECONDS_PER_UNIT, allowance._FEWEST_SECONDS = 0, 0.2"


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (2 * 2**30,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (30, 30))


def refusal(command, yaml, setup=""):
    put_pack(Path("rules/game.yaml"), yaml)
    args = {
        "check": [],
        "build": ["--only", "python,md"],
        "run": ["game", "r", "--json"],
        "odds": ["game", "r", "--exact"],
    }[command]
    start = [sys.executable, "-c", START.format(setup=setup), command, *args]
    done = subprocess.run(start, capture_output=True, encoding="utf-8", preexec_fn=cap, check=False)
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    assert len(done.stderr) < 2500
    return done.stderr


ALIASES = "notes:\n  - &a0 [x]\n" + levels(20, f"  - &aHERE [{', '.join(['*aBELOW'] * 9)}]\n")
SQUARING = "rules:\n  r:\n    returns: w\n    steps:\n      w: {for: i in 1..99, start: {x: 2}, next: {x: x * x}}\n"
CALLS = rule("r90()") + "  r0: {formula: FIRST}\n" + levels(90, "  rHERE: {formula: rBELOW() + rBELOW()}\n")
LONG_NUMBER = "d2", "X" + " * 999997" * 50, 20
SLOW = "rules:\n  r:\n    inputs: {a: int}\n    formula: count(i > a for i in 1..900000) > 0\n"
GRID = SLOW + "sheets:\n  aid:\n    show: [{grid: r, down: {a: 1..LAST}}]\n"
COLUMN = "tables:\n  r:\n    columns: {a: int, b: {formula: sum(i + a for i in 1..900000)}}\n    rows:\n"

TOO_MUCH = {
    "nesting": ("check", f"rules: {'[' * 100_000}{']' * 100_000}", "error["),
    "aliases": ("check", ALIASES, "5,000,000 values"),
    "operators": ("check", rule("+".join("1" * 4000)), "100 levels"),
    "dice": ("odds", rule("1000000000d6"), "100,000 dice"),
    "explosions": ("build", rule("d1!"), "for ever"),
    "power": ("run", rule("9^(9^9)"), "1,000 digits"),
    "squaring": ("run", SQUARING, "1,000 digits"),
    "range": ("run", rule("sum(1..1000000000000)"), "1,000,000 loop passes"),
    "sides": ("odds", rule("d1000000000000"), "limit on work"),
    "calls": ("run", CALLS.replace("FIRST", "d2"), "100,000 dice"),
    "tables": ("run", TABLES, "100,000 dice"),
    "longer lists": ("run", steps("[1]", "X + X", 60), "1,000,000 loop passes"),
    "deeper lists": ("run", steps("[d2]", f"[{', '.join('X' * 30)}]", 8, "X == X"), "1,000,000 values"),
    "lists of lists": ("run", steps("list(1..50000)", "list(X for i in 1..50000)", 1), "1,000,000 values"),
    "records": ("run", RECORDS, "1,000,000 values"),
    "text": ("run", steps(*TEXT, 60), "1,000,000 characters"),
    "list of text": ("run", steps(*TEXT, 18, "list(X for i in 1..100000)"), "1,000,000 values"),
    "list in text": ("run", steps(*TEXT, 18, """{text: "$([X, X, X])"}"""), "1,000,000 characters"),
    "long result": ("run", steps(*LONG_NUMBER), "1,000 digits"),
    "long number in text": ("run", steps(*LONG_NUMBER, '{text: "$(X)"}'), "1,000 digits"),
    "grid": ("build", GRID.replace("LAST", "1000000000000"), "limit of 1,000"),
}
TOO_SLOW = {
    "calls": ("run", CALLS.replace("FIRST", "1")),
    "formula": ("odds", rule(f"count({' + '.join(['(i + 7)^150 mod 11'] * 30)} > 0 for i in 1..900000)")),
    "column": ("check", COLUMN + levels(500, "      nHERE: HERE\n")),
    "examples": ("build", SLOW + "    examples:\n" + levels(500, "      - {given: {a: HERE}, expect: yes}\n")),
    "claims": ("build", SLOW + "    examples:\n" + levels(500, "      - {given: {a: HERE}, of: result, chance: 1}\n")),
    "grid": ("build", GRID.replace("LAST", "1000")),
}


@pytest.mark.parametrize("kind", TOO_MUCH)
def test_too_much_is_refused(kind):
    command, yaml, words = TOO_MUCH[kind]
    assert words in refusal(command, yaml)


@pytest.mark.parametrize("kind", TOO_SLOW)
def test_many_calls_share_one_limit_on_work(kind):
    assert refusal(*TOO_SLOW[kind], setup=LITTLE_WORK).count("takes more than the limit of") == 1


def test_a_formula_that_is_slow_in_itself_is_stopped_by_the_clock_and_says_so():
    slow = rule(f"count({' + '.join(['i * i mod 11'] * 30)} > 0 for i in 1..900000)")
    assert "was stopped by the clock" in refusal("run", slow, setup=LITTLE_TIME)


def test_the_clock_ignores_what_a_process_did_outside_the_allowance(monkeypatch):
    now = [5000]
    monkeypatch.setattr(allowance, "thread_time", lambda: now[0])
    limit = allowance.Allowance("the work", 100)
    limit.check_clock()
    with limit:
        now[0] += 59
    now[0] += 5000
    limit.check_clock()
    with limit, pytest.raises(allowance.OverLimit, match="stopped by the clock"):
        now[0] += 2
        limit.check_clock()


def test_an_explanation_cuts_a_huge_value_short():
    put_pack(Path("rules/game.yaml"), steps("list(1..20000)", "X", 0, "length(X)"))
    lines = run_cli("run", "game", "r", "--explain").stdout.splitlines()
    assert lines[-1] == "20000"
    assert max(map(len, lines)) <= 2001

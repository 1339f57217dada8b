"""A page tells each call in the very words of `rulec run --explain`."""

from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

import rulec
from helpers import ROOT, load_text
from random_decks import deck_pack
from random_packs import formula_pack, seeds
from random_rules import Rules
from rulec.execute.program import Program
from sheets.in_worker import Worker, pages_of
from sheets.same_calls import actions_of, in_python, random_inputs

HERE = Path(__file__).parent
PACKS = [
    *(ROOT / "rules" / name for name in ("lantern-moor", "marvel-multiverse", "prowlers-paragons")),
    *sorted((ROOT / "tests/language/packs").iterdir()),
    *(ROOT / f"tests/conformance/packs/{name}.yaml" for name in ("creatures", "decks", "names", "shop", "tables")),
]


def worker_of(program):
    """The worker of a page that shows everything."""
    whole = replace(program.pack, sheets={}, lineage=None)
    return Worker(pages_of(Program(whole, program.names))["reference"])


def story(worker, *request, **more):
    answer = worker.ask(*request, **more)
    assert answer["kind"] in ("answered", "refused"), (request, answer)
    told = answer["told"] if answer["kind"] == "refused" else answer["results"][0]["told"]
    return ["  " * line["depth"] + line["text"] for line in told]


def check_stories(program, tries, skipped=()):
    """Return every line that was told."""
    worker, random, told = worker_of(program), Random(1), []
    for name, action in actions_of(worker.description):
        for seed in range(0 if name in skipped else tries if action["kind"] == "rule" else 1):
            inputs = random_inputs(action["inputs"], worker.description["types"], random)
            if expected := in_python(program, name, inputs, seed):
                assert story(worker, action["kind"], name, inputs, seed=seed) == expected.story, (name, inputs, seed)
                told += expected.story
    assert told
    return told


@pytest.fixture(scope="module")
def tales():
    return rulec.load(HERE / "story_pack.yaml").program


@pytest.mark.parametrize("path", PACKS, ids=lambda path: path.stem)
def test_whole_games(path):
    check_stories(rulec.load(path).program, len(seeds(1)))


def test_paths_that_games_seldom_take(tales):
    told = "\n".join(check_stories(tales, len(seeds(12)), skipped=["crowd"]))
    for words in ("roll again", "(since ", "(needs ", "stops after 1 round ", "stops at ", "drew Crow", "’s Weight"):
        assert words in told


@pytest.mark.parametrize("seed", seeds(2))
def test_random_rules(seed):
    check_stories(load_text(Rules(Random(seed)).pack(10)[0]), 2)


@pytest.mark.parametrize("seed", seeds(1))
def test_random_formulas(seed):
    check_stories(load_text(formula_pack(seed)[0]), 1)


@pytest.mark.parametrize("seed", seeds(1))
def test_random_decks(seed):
    check_stories(load_text(deck_pack(Random(seed), 8)[0]), 2)


def test_a_story_past_the_limit_is_cut_short(tales):
    told = story(worker_of(tales), "rule", "crowd", seed=1)
    assert told[-1] == "… The rest is left out: the limit is 10,000 dice, rows and steps."
    assert [line[:1000] for line in told] == [line[:1000] for line in in_python(tales, "crowd", {}, 1).story]


def test_yes_is_not_told_as_the_face_1(tales):
    faces = [1, -1, 2, 5]
    told = ["Lucky", "  Hit: yes (rolled 1 on a d2)", "  Fate: rolled −1 on a dF", "  Code: 25 (rolled 2, 5 on 2d6)"]
    assert in_python(tales, "lucky", {}, faces).story == told
    assert story(worker_of(tales), "rule", "lucky", faces=faces) == told

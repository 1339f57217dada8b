"""A page tells each call in the very words of `rulec run --explain`."""

import json
import subprocess
from pathlib import Path
from random import Random

import pytest

import rulec
from helpers import ROOT, first_sheet, load_text
from in_node import need_node
from random_decks import deck_pack
from random_packs import formula_pack, odd_pack, seeds
from random_rules import Rules
from rulec.sheets.html.playing import playable
from sheets.same_calls import actions_of, in_python, random_inputs

HERE = Path(__file__).parent
PACKS = [
    *sorted((ROOT / "rules").iterdir()),
    *sorted((ROOT / "tests/language/packs").iterdir()),
    *(ROOT / f"tests/conformance/packs/{name}.yaml" for name in ("creatures", "decks", "names", "shop", "tables")),
]


def page_of(program):
    """The description and worker of a page that shows everything."""
    description, worker = playable(first_sheet(program), program.pack.entries)
    return json.loads(json.dumps(description)), worker


def stories(description, worker, requests):
    need_node()
    sent = json.dumps({"worker": worker, "description": json.dumps(description), "requests": requests})
    done = subprocess.run(["node", HERE / "worker_in_node.js"], input=sent, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr[-2000:]
    return [_story(answer) for answer in json.loads(done.stdout)]


def _story(answer):
    if answer["kind"] not in ("answered", "refused"):
        return answer
    told = answer["told"] if answer["kind"] == "refused" else answer["results"][0]["told"]
    return ["  " * line["depth"] + line["text"] for line in told]


def check_stories(program, tries, skipped=()):
    """Return every line that was told."""
    description, worker = page_of(program)
    random, requests, expected = Random(1), [], []
    for name, action in actions_of(description):
        for seed in range(0 if name in skipped else tries if action["kind"] == "rule" else 1):
            inputs = random_inputs(action["inputs"], description["types"], random)
            if python := in_python(program, name, inputs, seed):
                requests.append({"action": action["kind"], "name": name, "inputs": inputs, "seed": seed})
                expected.append(python.story)
    assert requests
    for request, told, story in zip(requests, stories(description, worker, requests), expected, strict=True):
        assert told == story, request
    return [line.strip() for story in expected for line in story]


@pytest.fixture(scope="module")
def tales():
    return rulec.load(HERE / "story_pack.yaml").program


@pytest.mark.parametrize("path", PACKS, ids=lambda path: path.stem)
def test_whole_games(path):
    check_stories(rulec.load(path).program, len(seeds(3)))


def test_paths_that_games_seldom_take(tales):
    told = "\n".join(check_stories(tales, len(seeds(25)), skipped=["crowd"]))
    for words in ("roll again", "(since ", "(needs ", "stops after 1 round ", "stops at ", "drew Crow", "’s Weight"):
        assert words in told


@pytest.mark.parametrize("seed", seeds(2))
def test_random_rules(seed):
    check_stories(load_text(Rules(Random(seed)).pack(10)[0]), 2)


@pytest.mark.parametrize("seed", seeds(2))
def test_random_formulas(seed):
    check_stories(load_text(formula_pack(seed)[0]), 1)


@pytest.mark.parametrize("seed", seeds(1))
def test_random_decks(seed):
    check_stories(load_text(deck_pack(Random(seed), 8)[0]), 2)


def test_odd_formulas():
    check_stories(load_text(odd_pack()), 1)


def test_a_story_past_the_limit_is_cut_short(tales):
    (told,) = stories(*page_of(tales), [{"action": "rule", "name": "crowd", "seed": 1}])
    assert told[-1] == "… The rest is left out: the limit is 10,000 dice, rows and steps."
    assert told == in_python(tales, "crowd", {}, 1).story


def test_yes_is_not_told_as_the_face_1(tales):
    faces = [1, -1, 2, 5]
    story = ["Lucky", "  Hit: yes (rolled 1 on a d2)", "  Fate: rolled −1 on a dF", "  Code: 25 (rolled 2, 5 on 2d6)"]
    assert in_python(tales, "lucky", {}, faces).story == story
    assert stories(*page_of(tales), [{"action": "rule", "name": "lucky", "faces": faces}]) == [story]

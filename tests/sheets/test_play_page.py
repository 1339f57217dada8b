"""What a page holds in order to play, and that it answers as `rulec run` does."""

import json
import re
from dataclasses import replace
from random import Random

import pytest

from agreement.test_real_packs_agree import every_pack, some_value
from helpers import diagnostics_of, first_sheet, load_text
from rulec import load
from rulec.diagnostics import Report
from rulec.execute.call import attempt
from rulec.execute.program import Program
from rulec.model.spelling import show_value
from rulec.model.types import ListOf, Record, without_none
from rulec.pipeline import compile_pack
from rulec.project.sources.discovery import find_pack
from rulec.sheets.html.scripts import joined_script
from rulec.wording.results import result_lines
from sheets.in_worker import Scripts, Worker, lines, pages_of


def typed(value, type_, pack):
    """Return a value as a form would hold it."""
    type_ = without_none(type_)
    if value is None or isinstance(value, bool):
        return value
    if isinstance(type_, ListOf):
        return [typed(item, type_.item, pack) for item in value]
    if isinstance(type_, Record):
        return {field.name: typed(value[field.name], field.type, pack) for field in type_.fields}
    return show_value(value, type_, pack)


@every_pack
def test_every_action_is_worded_as_on_the_command_line(path):
    program = compile_pack(find_pack(path), Report())
    pack, random, answered = replace(program.pack, sheets={}), Random(0), 0
    page = pages_of(Program(pack, program.names))["reference"]
    if not pack.entries:
        assert Scripts(page).texts.keys() == {""}
        return
    worker = Worker(page)
    assert worker.entries.keys() == pack.entries.keys()
    for name, entry in worker.entries.items():
        for action, seed in ((action, seed) for action in entry["actions"] for seed in range(4)):
            names = [field["name"] for field in action["inputs"]]
            rule = program.subject(name, names)
            fields = [each for each in rule.inputs if each.name in names and (not each.default or seed % 2)]
            given = {each.name: some_value(each.type, pack, random) for each in fields}
            inputs = {each.name: typed(given[each.name], each.type, pack) for each in fields}
            if '""' in json.dumps(inputs):
                continue  # A form takes a blank as the default.
            answer = worker.ask(action["kind"], name, inputs, seed=seed)
            outcome = attempt(program.loaded, rule, given, seed)
            if answer["kind"] == "invalid":
                assert outcome.refusal, (name, inputs, answer)
            elif outcome.refusal is not None:
                assert answer["message"] == outcome.refusal, (name, inputs)
            else:
                assert answer["kind"] == "answered", (name, inputs, answer)
                expected = result_lines(outcome.value, rule.result_type, pack)
                assert lines(answer["results"][0]) == expected, (name, inputs)
                assert [die["face"] for die in answer["dice"]] == list(outcome.faces)[:10_000]
                answered += 1
    assert answered


SHEETS = """
tables:
  inner: {roll: d2, rows: {1: quill, 2: ink}}
  outer: {roll: d2, rows: {1-2: "a $(roll(inner))"}}
  apart: {roll: d2, rows: {1-2: marmalade}}
  plot: {secret: yes, roll: d2, rows: {1-2: zzbutler}}
rules:
  clue: {formula: roll(plot).result}
sheets:
  small: {show: [outer]}
  still: {play: no}
  players: {audience: players}
"""


def test_a_page_holds_what_its_entries_need_and_no_more():
    page = pages_of(load_text(SHEETS))["small"]
    assert "marmalade" not in page
    assert "zzbutler" not in page
    worker = Worker(page)
    assert list(worker.entries) == ["outer"]
    assert lines(worker.ask("roll", "outer", faces=[1, 2])["results"][0]) == ["a ink"]


def test_a_sheet_may_only_read():
    pages = pages_of(load_text(SHEETS))
    assert Scripts(pages["still"]).texts.keys() == {""}
    assert "worker-src" not in pages["still"]
    assert "default-src 'none'; worker-src blob:;" in pages["small"]
    assert [each.code for each in diagnostics_of(SHEETS.replace("play: no", "play: maybe"))] == ["type"]


def test_a_rule_that_needs_a_secret_says_to_ask_the_gm():
    page = pages_of(load_text(SHEETS))["players"]
    assert "zzbutler" not in page
    worker = Worker(page)
    assert worker.entries["clue"]["actions"] == []
    assert worker.ask("rule", "clue") == {"kind": "stopped", "message": "Ask your GM for the details."}


PARTS = """
tables:
  beasts: {columns: {look: text, flaw: text}, rows: {Wolf: [grey, zzfire], Bear: [brown, zzbees]}}
  wares: {columns: {cost: int}, rows: {Rope: 1, Zzrelic: 900}}
  sizes: {columns: {reach: int, bulk: int}, rows: {small: [1, 2], big: [2, 9]}}
rules:
  lift: {inputs: {size: sizes}, formula: sizes(size).bulk * 10}
sheets:
  aid:
    audience: %s
    show: [{table: beasts, columns: [look]}, {table: wares, rows: [Rope]}, {table: sizes, columns: [reach]}, lift]
"""


def test_players_are_not_shown_what_their_sheet_leaves_off_a_table():
    page = pages_of(load_text(PARTS % "players"))["aid"]
    assert not re.search("zzfire|zzrelic", page, re.IGNORECASE)
    worker = Worker(page)
    assert list(worker.entries) == ["beasts", "lift"]
    assert lines(worker.ask("lookup", "beasts", {"name": "Wolf"})["results"][0]) == ["Name: Wolf", "Look: grey"]
    assert lines(worker.ask("rule", "lift", {"size": "big"})["results"][0]) == ["90"]


def test_the_gm_gets_the_whole_row():
    answer = Worker.of(PARTS % "gm").ask("lookup", "beasts", {"name": "Wolf"})
    assert lines(answer["results"][0]) == ["Name: Wolf", "Look: grey", "Flaw: zzfire"]


AWKWARD = ["</script><b>", "<!--<script>", "*/ game */", "a\\", "`${x}`", "x\nexport const y", "// no", "]]> &amp;"]


def test_a_packs_text_stays_text():
    rows = {at: text for at, text in enumerate(AWKWARD, 1)}
    table = {"roll": "d8", "title": " ".join(AWKWARD[:5]), "about": "\n".join(AWKWARD), "rows": rows}
    rule = {"formula": "d6", "about": "\n".join(AWKWARD)}
    page = pages_of(load_text(f"tables: {json.dumps({'delete': table})}\nrules: {json.dumps({'compare': rule})}"))[
        "reference"
    ]
    worker = Worker(page)
    answer = worker.ask("roll", "delete", times=8, faces=list(rows))
    assert [lines(each)[0] for each in answer["results"]] == AWKWARD
    assert lines(worker.ask("rule", "compare", faces=[4])["results"][0]) == ["4"]
    assert page.count("</script") == 3


@pytest.mark.parametrize("main", ["main.js", "reading.js"])
def test_the_pages_own_script_can_stand_in_an_element(main):
    script = joined_script(main)
    assert not re.search(r"</script|<!--|^(import|export)\b", script.code, re.MULTILINE | re.IGNORECASE)
    assert not script.borrowed


LAYOUTS = """
tables:
  hair: {roll: d4, rows: {1-2: red, 3-4: grey}}
  eyes: {roll: d4, rows: {1: blue, 2-4: brown}}
  sizes: {columns: {reach: int}, rows: {"tiny | small": 1, big: 2, huge: 3}}
  clash:
    by: {mine: 1..2, yours: 1..2}
    columns: {gain: text}
    across: [1, 2]
    rows: {1: [aa, ab], 2: [ba, bb]}
sheets:
  one: {show: [%s], layout: %s}
"""


@pytest.mark.parametrize(
    ("shown", "layout", "name", "key", "printed"),
    [
        ("{together: [hair, eyes]}", "handout", "eyes", {"roll": "3"}, ["brown", "brown"]),
        ("{together: [hair, eyes]}", "handout", "hair", {"roll": "3"}, ["grey"]),
        ("sizes", "handout", "sizes", {"name": "big"}, ["big"]),
        ("sizes", "handout", "sizes", {"name": "small"}, ["tiny, small"]),
        ("{table: sizes, rows: [huge, big]}", "handout", "sizes", {"name": "huge"}, ["huge"]),
        ("{table: sizes, rows: [huge, big]}", "handout", "sizes", {"name": "tiny"}, []),
        ("sizes", "cards", "sizes", {"name": "small"}, ["small"]),
        ("clash", "handout", "clash", {"mine": "2", "yours": "1"}, ["ba"]),
    ],
)
def test_a_row_that_is_hit_is_found_where_the_sheet_prints_it(shown, layout, name, key, printed):
    program = load_text(LAYOUTS % (shown, layout))
    articles = {entry.anchor: entry for entry in first_sheet(program).entries}
    (hit,) = Worker(pages_of(program)["one"]).ask("lookup", name, key)["hits"]
    spots = [(articles[spot["anchor"]], spot) for spot in hit["spots"]]
    assert [
        each.table.rows[at["row"]][at.get("column", 0)] if "row" in at else each.title for each, at in spots
    ] == printed


PICTURED = """
format: 1
title: Barrow
types: {foe: {fields: {art: image, hp: int}}}
tables:
  foes:
    columns: {art: {type: image, default: vampire.svg}, hp: int}
    rows: {Count: {hp: 4}, Dog: [werewolf.svg, 2], Bat: [none, 1]}
  faces: {roll: d2, columns: {face: image}, rows: {1: vampire.svg, 2: werewolf.svg}}
rules:
  hit: {inputs: {foe: {type: foe, default: Count}}, formula: foe.hp - 1}
  meet: {formula: foes(Count)}
  hurt: {formula: "with(foes.Dog, hp = 1)"}
  bite: {inputs: {who: foes}, formula: hit(who)}
  %s
sheets: {aid: {audience: players}}
"""


def pictured_page(folder, rule=""):
    (folder / "pack.yaml").write_text(PICTURED % rule)
    for name in ("vampire", "werewolf"):
        (folder / f"{name}.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"/>')
    return pages_of(load(folder).program)["aid"]


def test_the_name_of_a_pictures_file_is_in_no_answer_and_no_script(tmp_path):
    page = pictured_page(tmp_path)
    assert not re.search("vampire|werewolf", page)
    worker = Worker(page)
    assert lines(worker.ask("lookup", "foes", {"name": "Dog"})["results"][0]) == ["Name: Dog", "HP: 2"]
    assert lines(worker.ask("lookup", "faces", {"roll": "2"})["results"][0]) == ["a picture"]
    assert lines(worker.ask("rule", "hit", {"foe": "foes.Count"})["results"][0]) == ["3"]
    assert lines(worker.ask("rule", "hurt")["results"][0]) == ["Name: Dog", "HP: 1"]
    assert lines(worker.ask("rule", "bite", {"who": "Dog"})["results"][0]) == ["1"]
    assert lines(worker.ask("rule", "hit")["results"][0]) == ["3"]
    met = worker.ask("rule", "meet")["results"][0]
    assert lines(met) == ["Count"]
    assert "HP 4" in str(met["told"]) and "Art" not in str(met["told"])


def test_a_formula_that_reads_a_picture_gets_its_path(tmp_path):
    worker = Worker(pictured_page(tmp_path, "token: {inputs: {who: foes}, formula: foes(who).art}"))
    assert lines(worker.ask("rule", "token", {"who": "Dog"})["results"][0]) == ["werewolf.svg"]
    assert "werewolf" not in json.dumps(worker.ask("lookup", "foes", {"name": "Dog"}))


def test_records_with_pictures_compare_as_in_python(tmp_path):
    worker = Worker(pictured_page(tmp_path, "same: {inputs: {a: foe, b: foe}, formula: a == b}"))
    answer = worker.ask("rule", "same", {"a": "foes.Dog", "b": {"art": "werewolf.svg", "hp": "2"}})
    assert lines(answer["results"][0]) == ["yes"]

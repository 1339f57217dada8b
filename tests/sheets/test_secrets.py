"""Every secret holds `zz` or 777, and no sheet for players may."""

import json
import re
from random import Random

import pdfplumber
import pytest

from helpers import run_cli
from sheets.in_worker import Worker
from sheets.reading_back import ink
from sheets.same_calls import random_inputs

BASE = """
format: 1
title: Keep
about: The toll is $(zz_fudge).
types:
  zz_kind: {one_of: [zzimp, zzorc], secret: yes, about: zz prose}
  zz_level: {type: 1..7770, default: 7770, label: Zz label, secret: yes}
  zz_pair: {fields: {zz_left: int}, secret: yes}
  party: {fields: {size: int, foe: zz_kind}, about: A band of $(zz_fudge).}
options:
  zz_fudge: {type: int, default: 7771, secret: yes}
  zz_switch: {type: bool, default: yes, secret: yes}
  boss: {type: zz_kind, default: zzorc, about: Leads $(zz_fudge).}
  toll: {type: int, default: 4}
tables:
  zz_ambush: {secret: yes, columns: {zz_power: int}, rows: {zzwolf: 7773, zzbear: 7774}}
  by_kind: {by: {kind: zz_kind}, rows: {zzimp: small, zzorc: big}}
  dens: {columns: {zz_keeper: zz_kind, gold: int}, rows: {barrow: [zzimp, 3], well: [zzorc, 5]}}
  road:
    roll: d4
    about: '$(if zz_switch then "zz on" else "zz off") and $(boss).'
    notes: [Add $(zz_fudge).]
    columns:
      sight: {type: text, about: Within $(zz_fudge).}
      zz_foe: {type: zz_kind, about: zz note}
      zz_cost: {formula: zz_fudge + 0}
      zz_more: {formula: zz_cost + 1}
    rows:
      1: [Meet $(roll(zz_ambush)), zzimp]
      2: [Pay $(zz_fudge), zzorc]
      3: ["Face $(zz_ambush(zzwolf).zz_power)", zzorc]
      4: [Open sky, zzorc]
rules:
  zz_plot: {secret: yes, formula: d6 + 7770}
  travel:
    inputs:
      days: {type: int, about: At most $(zz_fudge).}
      zz_who: {type: zz_kind, default: zzimp}
      depth: zz_level
    steps: {zz_met: roll(zz_ambush), harm: zz_met.zz_power + days + depth + position(zz_who)}
    returns: harm
  scheme: {formula: zz_plot() + 1}
  relay: {inputs: {days: int}, formula: scheme() + days}
  parley:
    inputs: {band: party, den: dens, bribe: {type: int, default: 2}}
    steps: {cost: band.size * den.gold + bribe, sight: roll(road).sight}
    returns: [cost, sight]
  loot: {inputs: {den: dens}, steps: {haul: den.gold + toll, share: haul + d6}, returns: share}
  rest:
    inputs: {days: int}
    steps: {gain: {formula: days + toll, about: Not $(zz_fudge).}}
    returns: gain
sheets:
  everything: {audience: players}
  gm: {}
  deck: {audience: players, layout: cards}
  screen: {audience: players, layout: screen, show: [road, travel, zz_ambush]}
  chosen:
    audience: players
    about: Mind $(zz_fudge).
    panels:
      - {title: Zz panel, secret: yes, show: [rest]}
      - {title: Zz emptied, show: [zz_ambush, zz_plot, zz_kind, zz_fudge, by_kind]}
      - title: Open
        about: Beware $(zz_fudge).
        show:
          - boss
          - party
          - {text: Pay $(zz_fudge).}
          - {text: zz words, secret: yes}
          - {table: zz_ambush, secret: no}
          - {table: road, columns: [zz_foe, sight], example: {dice: [1, zzwolf]}}
          - {rule: travel, steps: yes, example: {given: {days: 1}}}
          - {rule: relay, about: Or $(zz_fudge)., example: {given: {days: 0}}}
          - {rule: rest, example: {given: {days: 1}}}
          - {grid: relay, down: {days: 0..1}, cell: mean(result)}
          - {grid: rest, down: {days: 0..1}, cell: result + zz_fudge}
          - {chart: zz_plot}
          - {chart: scheme}
"""
HOUSE = """
format: 1
title: Friday
extends: keep
tables:
  zz_new: {secret: yes, rows: [zza, zzb]}
  lair: {columns: {zz_owner: zz_kind, gold: int}, rows: {cave: [zzimp, 3]}}
change:
  options: {zz_fudge: {default: 7772, why: zz reason}, boss: zzimp, toll: 5}
  types: {zz_kind: {about: zz new prose, why: zz reason}}
  tables:
    zz_ambush: {add: {zzbat: 7775}, why: zz reason}
    by_kind: {rows: {zzimp: tiny}}
    road: {rows: {4: {sight: Grey sky $(zz_fudge), zz_foe: zzimp}}}
  rules:
    travel: {steps: {harm: zz_met.zz_power * days + depth + position(zz_who)}}
    scheme: {formula: 3}
"""
FOR_PLAYERS = [
    "keep/everything",
    "keep/chosen",
    "friday/everything",
    "friday/chosen",
    "friday/changes",
    "friday/deck",
    "friday/screen",
]
SECRET = re.compile(r"zz\w*|7,?77\d", re.IGNORECASE)


def built(folder, formats, edit=str):
    (folder / "rules").mkdir(parents=True)
    (folder / "rules/keep.yaml").write_text(edit(BASE), encoding="utf-8")
    (folder / "rules/friday.yaml").write_text(edit(HOUSE), encoding="utf-8")
    result = run_cli("build", folder / "rules", "--out", folder / "out", "--only", formats)
    assert result.exit_code == 0, result.output
    return folder / "out/sheets"


@pytest.fixture(scope="module")
def sheets(tmp_path_factory):
    return built(tmp_path_factory.mktemp("secrets"), "pdf,html,md")


def words_of(path):
    if path.suffix != ".pdf":
        return path.read_text(encoding="utf-8")
    with pdfplumber.open(path) as pdf:
        return ink(*pdf.pages) + str([each[1] for each in pdf.doc.get_outlines()])


@pytest.mark.parametrize("suffix", ["pdf", "html", "md"])
@pytest.mark.parametrize("name", FOR_PLAYERS)
def test_players_are_told_no_secret(sheets, name, suffix):
    words = words_of(sheets / f"{name}.{suffix}")
    assert SECRET.findall(words) == []
    assert "sky" in words


def test_the_gm_is_told_everything(sheets):
    words = words_of(sheets / "friday/gm.md")
    for secret in ("zzbat", "7772", "zz on", "Zz foe", "zz reason", "Zz met", "zz new prose"):
        assert secret in words
    assert "ask your gm" not in words.lower()


def test_players_keep_what_is_not_secret(sheets):
    words = words_of(sheets / "keep/chosen.md").replace("\\", "")
    for said in ("Pay [ask your GM]", "Ask your GM for the details.", "Days + Toll (4)", "Days 1 + Toll 4"):
        assert said in words


def every_answer(path):
    """What a page answers to each of its buttons, on several seeds, and its estimates, by the entry's name."""
    worker, random = Worker(words_of(path)), Random(0)

    def answers(name, action):
        for seed in range(12):
            inputs = random_inputs(action["inputs"], worker.description["types"], random)
            yield worker.ask(action["kind"], name, inputs, job="ask" if seed else "estimate", seed=seed)

    return {
        name: json.dumps([list(answers(name, action)) for action in entry["actions"]], ensure_ascii=False)
        for name, entry in worker.entries.items()
    }


@pytest.mark.parametrize("name", ["keep/everything", "friday/chosen"])
def test_playing_a_players_page_tells_no_secret(sheets, name):
    answers = every_answer(sheets / f"{name}.html")
    assert SECRET.findall(str(answers)) == []
    assert "Meet [ask your GM]" in answers["road"]
    assert "+ Toll " in answers["rest"]
    assert answers["travel"] == "[]"
    # The house rule takes the secret out of the rule that `relay` calls.
    assert ("Ask your GM for the details." in answers["relay"]) == name.startswith("keep")


def test_playing_the_gms_page_tells_them(sheets):
    answers = every_answer(sheets / "keep/gm.html")
    assert "Pay 7771" in answers["road"]
    assert "rolled zzbear" in answers["travel"]


def test_a_players_page_is_the_same_to_the_byte_whatever_the_secrets_are(tmp_path):
    """This finds what no search can: a secret that is encoded, counted, summed, or betrayed by a font's letters."""

    def themed(text):
        return text.replace("title: Keep", "title: Keep\ntheme: {preset: parchment}")

    def with_other_secrets(text):
        text = themed(text).replace("zzwolf: 7773,", "zzelk: 12, zzwolf: 7773,").replace("7771", "-7771")
        text = text.replace("default: yes, secret", "default: no, secret").replace("d6 + 7770", "3d8 * 7770")
        text = text.replace("barrow: [zzimp", "barrow: [zzorc").replace("zz words", "zz Œuvre ½ Łódź")
        return text.replace("zz", "zþ").replace("777", "35")

    one, other = built(tmp_path / "one", "html", themed), built(tmp_path / "other", "html", with_other_secrets)
    for name in FOR_PLAYERS:
        is_same = words_of(one / f"{name}.html") == words_of(other / f"{name}.html")
        assert is_same, name
    assert words_of(one / "keep/gm.html") != words_of(other / "keep/gm.html")

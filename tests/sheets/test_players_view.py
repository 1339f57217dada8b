"""What is secret, and that nothing made for the players holds any of it."""

import os

import pytest

from helpers import pack_text, run_cli
from random_secrets import MARKER, random_stack
from rulec.diagnostics import Report
from rulec.execute.players import for_players
from rulec.formats.csv import writer as to_csv
from rulec.formats.foundry import writer as to_foundry
from rulec.formats.homebrewery import writer as to_homebrewery
from rulec.formats.obsidian import writer as to_obsidian
from rulec.formats.roll20 import writer as to_roll20
from rulec.model.players import players_view
from rulec.pipeline import compile_pack
from rulec.project.sources.discovery import find_pack
from rulec.sheets.render import render_sheets

WRITERS = (
    to_csv.write,
    to_foundry.write,
    to_foundry.write_v12,
    to_homebrewery.write,
    to_obsidian.write,
    to_roll20.write,
)
TRAPS = "tables: {traps: {%s rows: [zz pit, zz gas]}, weather: {rows: [Dry, Wet]}}\n"
SECRET_TRAPS, PLAIN_TRAPS = TRAPS % "secret: yes,", TRAPS % ""
PANEL = "sheets: {guide: {audience: players, panels: [{show: [weather]}, {secret: yes, show: [traps]}]}}"
REPLACE = "change: {tables: {traps: {replace: {rows: [zz acid, zz ice]}}}}"


def compiled(folder, **packs):
    """The last of the packs."""
    for name, text in packs.items():
        (folder / f"{name}.yaml").write_text(text if text.startswith("{") else pack_text(text), encoding="utf-8")
    report = Report()
    program = compile_pack(find_pack(str(folder / f"{name}.yaml")), report)
    report.raise_errors()
    return program


def printed(program):
    report = Report()
    files = render_sheets(program, ("pdf", "html", "md"), None, report)
    report.raise_errors()
    return {name: each if isinstance(each, str) else each.text for name, each in files.items()}


@pytest.mark.parametrize("seed", range(12 * int(os.environ.get("RULEC_CASES", "1"))))
def test_no_byte_for_the_players_holds_a_secret(tmp_path, seed):
    packs = {name: text.replace('"format": 1', "format: 1") for name, text in random_stack(seed).items()}
    program = compiled(tmp_path, **packs)
    view = for_players(program)
    outputs = printed(program) | {"module": view.source}
    for writer in WRITERS:
        outputs |= {f"{writer.__module__} {name}": data.decode() for name, data in writer(view, Report()).items()}
    assert {name: found for name, text in outputs.items() if (found := MARKER.findall(text))} == {}
    assert "changes.md" in outputs
    assert "Dry" in outputs["everything.md"]
    assert MARKER.search(program.source)
    for name, rule in view.pack.rules.items():
        try:
            played = getattr(view.module, name)(1, dice=view.module.Dice(seed))
        except view.module.RuleError as refusal:
            assert str(refusal) == "Ask your GM for the details."
        else:
            assert not rule.is_withheld
            assert played == getattr(program.module, name)(1, dice=program.module.Dice(seed))
    assert view.module.roll_road().met.size == 2


@pytest.mark.parametrize(
    ("packs", "is_secret"),
    [
        ({"base": SECRET_TRAPS, "top": f"extends: base\n{REPLACE}"}, True),
        ({"base": SECRET_TRAPS, "middle": f"extends: base\n{REPLACE}", "top": f"extends: middle\n{REPLACE}"}, True),
        ({"base": SECRET_TRAPS, "top": "extends: base\nchange: {tables: {traps: {secret: no}}}"}, False),
        (
            {
                "base": PLAIN_TRAPS,
                "one": f"extends: base\n{REPLACE}",
                "two": "extends: base\nchange: {tables: {traps: {secret: yes}}}",
                "top": f"extends: [one, two]\n{REPLACE}",
            },
            True,
        ),
        ({"base": PLAIN_TRAPS + PANEL}, True),
        ({"base": TRAPS % "secret: no," + PANEL}, False),
        ({"base": PLAIN_TRAPS + PANEL.replace("[weather]", "[weather, traps]")}, False),
        ({"base": PLAIN_TRAPS + PANEL, "top": "extends: base\nchange: {sheets: {guide: {show: [traps]}}}"}, True),
        ({"base": PLAIN_TRAPS + "sheets: {gm: {show: [{table: traps, secret: yes}]}, all: {audience: players}}"}, True),
        ({"base": PLAIN_TRAPS + "sheets: {gm: {secret: yes, show: [traps]}}"}, True),
        ({"base": PLAIN_TRAPS + "sheets: {gm: {secret: yes, show: [traps]}, all: {audience: players}}"}, False),
        ({"base": PLAIN_TRAPS + "sheets: {gm: {show: [{chart: traps, secret: yes}]}}"}, True),
        ({"base": PLAIN_TRAPS + "sheets: {gm: {show: [traps, {chart: traps, secret: yes}]}}"}, False),
    ],
)
def test_what_is_secret(tmp_path, packs, is_secret):
    tables = players_view(compiled(tmp_path, **packs).pack).tables
    assert list(tables) == (["weather"] if is_secret else ["traps", "weather"])


def test_changes_keeps_a_table_that_the_base_shows_in_a_secret_panel(tmp_path):
    top = "extends: base\nchange: {tables: {traps: {rows: {1: zz acid}}}}"
    assert not MARKER.search("".join(printed(compiled(tmp_path, base=PLAIN_TRAPS + PANEL, top=top)).values()))


def test_a_secret_that_is_revealed_keeps_its_old_rows_hidden(tmp_path):
    top = "extends: base\nchange: {tables: {traps: {replace: {secret: no, rows: [Acid, Ice]}}}}"
    changes = printed(compiled(tmp_path, base=SECRET_TRAPS, top=top))["changes.md"]
    assert "Acid" in changes
    assert not MARKER.search(changes)


def test_a_new_secret_hides_what_the_base_said_too(tmp_path):
    top = "extends: base\nchange: {tables: {traps: {secret: yes, rows: {1: zz acid}}}}"
    assert "no changes to tell you of" in printed(compiled(tmp_path, base=PLAIN_TRAPS, top=top))["changes.md"]


def test_a_table_weighted_by_a_secret_is_left_out(tmp_path):
    pack = "types: {odds: {type: int, secret: yes}}\ntables: {t: {weight: w, columns: {w: odds}, rows: {a: 1, b: 9}}}"
    assert not players_view(compiled(tmp_path, game=pack).pack).tables


def test_a_withheld_rule_is_marked_only_for_changes_that_are_not_secret(tmp_path):
    base = """
    options: {zz_fudge: {type: int, default: 7771, secret: yes}}
    rules: {edge: {formula: 1}, trap: {about: Spot it., formula: edge() + zz_fudge}}
    sheets: {guide: {audience: players, show: [trap]}}
    """
    for change, is_marked in [
        ("options: {zz_fudge: 7772}", False),
        ("rules: {trap: {formula: edge() - zz_fudge}}", True),
        ("rules: {edge: {formula: 2}}", True),
    ]:
        guide = printed(compiled(tmp_path, base=base, top=f"extends: base\nchange: {{{change}}}"))["guide.md"]
        assert ("◆" in guide, "Ask your GM" in guide) == (is_marked, is_marked), change


@pytest.mark.parametrize("target", ["foundry", "foundry-v12", "obsidian", "homebrewery", "roll20", "csv"])
def test_an_export_leaves_secrets_out_unless_asked(tmp_path, target):
    compiled(tmp_path, game="tables: {traps: {secret: yes, rows: [zzpit, zzgas]}, clue: {rows: [A $(roll(traps)), B]}}")
    for folder, flags in (("players", ()), ("gm", ("--secrets",))):
        result = run_cli("export", tmp_path / "game.yaml", "--to", target, "--out", tmp_path / folder, *flags)
        text = "".join(path.name + path.read_text(encoding="utf-8") for path in (tmp_path / folder).iterdir())
        assert ("zzpit" in text, "traps" in text.lower(), "ask your GM" in text) == (
            bool(flags),
            bool(flags),
            not flags,
        )
        assert ("what is secret is left out: `traps`" in result.stderr) == (not flags)

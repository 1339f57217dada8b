"""Each export is read back as its tool reads it, and set against odds counted die by die."""

import html
import json
import re
from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest
from markdown_it import MarkdownIt

from helpers import load_text, pack_text, run_cli
from rulec.odds.tables.row_chances import chances_by_row, roll_totals

AWKWARD = [
    "a | b \\| c \\",
    "`dice: 1d6` $' $& *bold* _x_ ==y== %%z%% #tag [[Note]] ^id",
    "{{wide }} \\page \\column :: $[x] [a]: b :fas_star: ^",
    "<script>alert(1)</script> &amp; <%%91%%> [TABLEEXPORT:ESCAPE]",
    "x --9 -- [[1d6]] @{a|b} %{a|b} ?{q} &{template:x} #macro [a](b) **c**",
    "-5 Ünï 龍",
]
# The pack's dice, the faces of each die, and the total that they make.
DICE = [
    ("d20", [range(1, 21)], sum),
    ("2d6", [range(1, 7)] * 2, sum),
    ("2d6-7", [range(1, 7)] * 2, lambda faces: sum(faces) - 7),
    ("4dF", [range(-1, 2)] * 4, sum),
    ("d66", [range(1, 7)] * 2, lambda faces: faces[0] * 10 + faces[1]),
    ("d666", [range(1, 7)] * 3, lambda faces: faces[0] * 100 + faces[1] * 10 + faces[2]),
    ("d(66)", [range(1, 67)], sum),
    ("3d6kh2", [range(1, 7)] * 3, lambda faces: sum(faces) - min(faces)),
    ("2d6r1", [range(2, 7)] * 2, sum),
    ("d6-d4", [range(1, 7), range(1, 5)], lambda faces: faces[0] - faces[1]),
    ("d%", [range(1, 101)], sum),
]


def export(tmp_path, yaml, target):
    (tmp_path / "game.yaml").write_text(pack_text(yaml), encoding="utf-8")
    result = run_cli("export", tmp_path / "game.yaml", "--to", target, "--out", tmp_path / "out")
    assert result.exit_code == 0, result.output
    name = "game.txt" if target == "roll20" else "game.md"
    return (tmp_path / "out" / name).read_text(encoding="utf-8"), " ".join(result.output.split())


def listed(texts):
    return f"tables:\n  t:\n    rows: {json.dumps(texts)}"


def seeded_table(seed):
    """A pack, and the chance of each text in it."""
    random = Random(seed)
    dice, faces, total = DICE[seed % len(DICE)]
    ways = Counter(map(total, product(*faces)))
    totals = sorted(ways)
    cuts = [0, *sorted(random.sample(range(1, len(totals)), random.randint(1, 5))), len(totals)]
    rows, odds = {}, {}
    for start, stop, text in zip(cuts, cuts[1:], random.sample(AWKWARD, 6), strict=False):
        low, high = totals[start], totals[stop - 1]
        rows[f"{low} or more" if stop == len(totals) else f"{low} to {high}"] = text
        odds[text] = Fraction(sum(ways[each] for each in totals[start:stop]), ways.total())
    return f"tables:\n  t:\n    roll: {dice}\n    rows: {json.dumps(rows)}", odds


def shown(markdown):
    """Fails on any markup but a line break."""
    tokens = MarkdownIt().enable("strikethrough").parseInline(markdown)[0].children
    assert all(token.type == "text" or token.content == "<br>" for token in tokens), markdown
    return "".join(token.content if token.type == "text" else "\n" for token in tokens)


def plugin_totals(formula):
    totals = Counter([0])
    for part in re.split(r"(?=[-+])", formula):
        sign, count, die, keep, times = re.fullmatch(r"([-+]?)(\d+)(?:d(\d+|F)(?:kh(\d))?)?(?:\*(\d+))?", part).groups()
        faces = range(-1, 2) if die == "F" else range(1, int(die or 1) + 1)
        pools = product(faces, repeat=int(count)) if die else [[int(count)]]
        values = [sum(sorted(pool)[-int(keep or 0) :]) * int(sign + (times or "1")) for pool in pools]
        totals = Counter(before + value for before in totals.elements() for value in values)
    return totals


def obsidian_odds(note, block):
    """Only the second cell that is not empty, and the first two unsigned numbers of the first."""
    blocks = note.rstrip().split("\n\n")
    lines = blocks[blocks.index(f"^{block}") - 1].split("\n")
    head, _, *rows = ([cell.strip() for cell in re.split(r"(?<!\\)\|", line) if cell.strip()] for line in lines)
    ranges = [([int(number) for number in re.findall(r"\d+", row[0])[:2]], row[1]) for row in rows]
    totals, odds = plugin_totals(head[0].removeprefix("dice: ")), Counter()
    for total, ways in totals.items():
        (text,) = (text for ends, text in ranges if ends[0] <= total <= ends[-1])
        odds[text] += Fraction(ways, totals.total())
    return odds


def roll20_tables(commands):
    tables = {}
    for line in filter(None, commands.splitlines()):
        assert not re.search(r"\[|\]|[{}]|\s#\S|\*\*", line), line
        command, name, *rest = re.split(r"\s+--", line)
        assert re.fullmatch(r"[A-Za-z0-9]+(-[A-Za-z0-9]+)*", name)
        if command == "!import-table":
            assert name not in tables and rest == ["hide"]
            tables[name] = []
        else:
            text, weight, picture = rest
            assert (command, picture) == ("!import-table-item", "")
            text = re.sub("<%%(91|93|-)%%>", lambda found: {"91": "[", "93": "]", "-": "--"}[found[1]], text)
            assert "<" not in text and "[[" not in text
            tables[name].append((html.unescape(text), int(weight)))
    return tables


@pytest.mark.parametrize("seed", range(22))
def test_obsidian_and_roll20_keep_odds_and_text(tmp_path, seed):
    yaml, odds = seeded_table(seed)
    note, _ = export(tmp_path, yaml, "obsidian")
    found = obsidian_odds(note, "t")
    assert {shown(text): chance for text, chance in found.items()} == odds
    assert not any(re.search("[`$]", text) for text in found)
    items = roll20_tables(export(tmp_path, yaml, "roll20")[0])["T"]
    assert {text: Fraction(weight, sum(each for _, each in items)) for text, weight in items} == odds


@pytest.mark.parametrize("target", ["obsidian", "homebrewery"])
@pytest.mark.parametrize("seed", range(11))
def test_round_trip(tmp_path, seed, target):
    yaml, odds = seeded_table(seed)
    export(tmp_path, yaml, target)
    result = run_cli("import", tmp_path / "out/game.md", "--out", tmp_path / "back.yaml")
    assert result.exit_code == 0, result.output
    program = load_text((tmp_path / "back.yaml").read_text(encoding="utf-8"))
    (table,) = program.pack.tables.values()
    assert [row.cells[0] for row in table.rows] == list(odds)
    assert list(chances_by_row(table, roll_totals(program, table, table.roll))) == list(odds.values())


@pytest.mark.parametrize("target", ["obsidian", "homebrewery"])
def test_a_long_table_comes_back_whole_with_its_credit(tmp_path, target):
    texts = [f"Row {number}" for number in range(1, 151)]
    export(tmp_path, "credit: Ann & Bo\nlicense: CC BY 4.0\n" + listed(texts), target)
    pack = load_text(run_cli("import", tmp_path / "out/game.md").stdout).pack
    assert [[row.cells[0] for row in table.rows] for table in pack.tables.values()] == [texts]
    assert (pack.credit, pack.license) == ("Ann & Bo", "CC BY 4.0")


def test_obsidian_says_when_it_changes_the_dice(tmp_path):
    yaml = "tables:\n  a: {roll: 4dF, rows: {under 0: x, 0+: y}}\n  b: {roll: d4r1, rows: {2: x, 3+: y}}"
    _, told = export(tmp_path, yaml, "obsidian")
    assert "`a` on 4dF+5 in place of 4dF" in told and "`b` on 1d3 in place of d4r1" in told


def test_obsidian_rolls_dice_and_other_tables_and_keeps_lookups(tmp_path):
    note, told = export(
        tmp_path,
        """
        tables:
          loot:
            roll: d4
            columns: {thing: text, worth: int}
            rows: {1: ["$(2d6) $(roll(old_gems))", 5], 2+: ["$(rolls(old_gems, 2, different = yes))", 0]}
          old_gems: {rows: [Jet, ""]}
          prices: {by: {size: 1..2}, rows: {1: low, 2: high}}
        """,
        "obsidian",
    )
    assert list(obsidian_odds(note, "loot")) == [
        "`dice: 2d6` `dice: [[game^old-gems]]`; Worth: 5",
        "2 rolls on Old gems, all different; Worth: 0",
    ]
    assert list(obsidian_odds(note, "old-gems")) == ["Jet", "—"]
    assert "| 2 | high |" in note and "formulas in 1 row of `loot`" in told


@pytest.mark.parametrize("target", ["obsidian", "roll20"])
def test_odds_too_fine_are_rounded_aloud(tmp_path, target):
    tables = {"t": {"roll": "60d6r1", "rows": {f"{low}-{low + 1}": "a" for low in range(120, 361, 2)}}}
    assert "are rounded" in export(tmp_path, f"tables: {json.dumps(tables)}", target)[1]


def followed(note, block):
    """The odds of each text through nested tables. A roll that starts again is left as its link."""
    odds = Counter()
    for text, chance in obsidian_odds(note, block).items():
        part = re.fullmatch(r"`dice: \[\[game\^(t--\d+)\]\]`", text)
        odds.update({end: chance * share for end, share in (followed(note, part[1]) if part else {text: 1}).items()})
    return odds


@pytest.mark.parametrize(
    ("table", "chance"),
    [
        # A d6 that rerolls a 1 once shows 1 in 1 of 36 rolls, and 6 in 7 of them.
        ("roll: 8d6ro1, rows: {8: a, 9-47: b, 48: c}", {"a": Fraction(1, 36**8), "c": Fraction(7**8, 36**8)}),
        ("roll: 12d6r1, rows: {24: a, 25+: b}", {"a": Fraction(1, 5**12)}),
        ("roll: d10007, rows: {1-7: a, 8+: b}", {"a": Fraction(7, 10007)}),
    ],
)
def test_obsidian_keeps_fine_odds_exact_on_small_dice(tmp_path, table, chance):
    note, told = export(tmp_path, f"tables:\n  t: {{{table}}}", "obsidian")
    assert max(map(int, re.findall(r"\dd(\d+)", note))) <= 10_000 and "rounded" not in told
    odds = followed(note, "t")
    again = odds.pop("`dice: [[game^t]]`", 0)
    assert {text: odds[text] / (1 - again) for text in chance} == chance


def test_obsidian_builds_a_large_die_in_a_cell_from_small_ones_or_says_so(tmp_path):
    note, told = export(tmp_path, listed(["$(1d30000) gp", "$(1d10007) sp"]), "obsidian")
    assert "`dice: 1d10000+1d3*10000-10000` gp" in note
    assert note.count("`dice:") == 2 and "formulas in 1 row" in told


def test_roll20_weights_names_and_line_breaks(tmp_path):
    yaml = r"""
        tables:
          a: {title: "Café -- [day]", roll: 2d6, rows: {2-6: "Dry\n/w gm hot", "7-9, 12": Wet, 10-11: ""}}
          b: {title: "cafe day", rows: [x]}
        """
    assert roll20_tables(export(tmp_path, yaml, "roll20")[0]) == {
        "Cafe-day": [("Dry / /w gm hot", 15), ("Wet", 16), ("—", 5)],
        "cafe-day-2": [("x", 1)],
    }


@pytest.mark.parametrize("target", ["obsidian", "homebrewery", "roll20"])
def test_credit_and_licence_are_carried(tmp_path, target):
    export(tmp_path, "credit: By Ann\nlicense: CC BY 4.0\ntables:\n  t: {source: p. 9, rows: [a, b]}", target)
    text = "".join(path.read_text(encoding="utf-8") for path in (tmp_path / "out").iterdir())
    assert all(words in text for words in ("By Ann", "CC BY 4.0", "p. 9"))


def test_homebrewery_text_stays_text(tmp_path):
    texts = [*AWKWARD, "one\n\\page\n}}"]
    rule = f"\nrules:\n  swing: {{about: {json.dumps(chr(10).join(AWKWARD))}, returns: 1d6}}"
    brew, _ = export(tmp_path, listed(texts) + rule, "homebrewery")
    own = [line for line in brew.splitlines() if line not in ("", "{{wide", "}}", "\\column", "\\page")]
    assert not re.search(r"[\\{}\[\]^$`]|::|<(?!br>)", "\n".join(own))
    assert [shown(line.split("|")[2].strip()) for line in own if re.match(r"\| \d", line)] == texts
    after = own.index("### Swing") + 1
    assert list(map(shown, own[after : after + len(AWKWARD)])) == AWKWARD


@pytest.mark.parametrize(("words", "most_rows"), [(1, 55), (20, 18)])
def test_homebrewery_splits_a_long_table_under_its_header(tmp_path, words, most_rows):
    """A column holds about 58 lines of 52 letters."""
    texts = [f"Row {number}" + " marsh" * words for number in range(1, 201)]
    brew, _ = export(tmp_path, listed(texts), "homebrewery")
    found = []
    for page in brew.split("\n\\page\n"):
        assert page.count("\\column") <= 1 and page.count("{{wide") == page.count("}}")
        for column in page.split("\n\\column\n"):
            head, _, *rows = (line.split(" | ") for line in column.splitlines() if line.startswith("|"))
            assert head[1] == "Result |" and 0 < len(rows) <= most_rows
            found += [row[1].removesuffix(" |") for row in rows]
    assert found == texts


def test_homebrewery_spans_a_broad_table_and_warns_of_a_tall_row(tmp_path):
    cells = json.dumps(["a long stretch of words"] * 4)
    yaml = f"tables:\n  t: {{columns: {{a: text, b: text, c: text, e: text}}, rows: {{x: {cells}}}}}"
    brew, told = export(tmp_path, yaml + f"\n  u: {{rows: [{'word ' * 2000}]}}", "homebrewery")
    assert re.search(r"\{\{wide\n\n##### T\n\n(\|.*\n){3}\n\}\}", brew)
    assert "`U` may run off the page" in told and "`T` may" not in told


def test_csv_warns_of_a_cell_that_excel_would_cut(tmp_path):
    (tmp_path / "game.yaml").write_text(pack_text(listed(["x" * 32_768])), encoding="utf-8")
    assert "32,767" in run_cli("export", tmp_path / "game.yaml", "--to", "csv", "--out", tmp_path / "out").output

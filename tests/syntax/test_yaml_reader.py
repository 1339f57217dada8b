import pytest

from rulec.diagnostics import Report
from rulec.syntax.decoding import decode
from rulec.syntax.yaml.nodes import written
from rulec.syntax.yaml.reader import read_yaml


def read(data):
    report, root = Report(), None
    with report.recovering():
        root = read_yaml(decode("game.yaml", data if isinstance(data, bytes) else data.encode()), report)
    return root, report.in_order()


@pytest.mark.parametrize("text", ["No", "010", "00", "1:30", "+1", "~", "2024-01-02", "C# minor"])
def test_every_scalar_is_text(text):
    root, diagnostics = read(f"a: {text} # a comment")
    assert (root.text("a"), diagnostics) == (text, [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(encoding, line_end):
    root, diagnostics = read(f"a: 🎲 Cafe\u0301{line_end}b:\u00a0[1–2, x]{line_end}".encode(encoding))
    assert (written(root), diagnostics) == ("{a: 🎲 Caf\u00e9, b: [1–2, x]}", [])
    assert str(root.items("b")[1].span) == "game.yaml:2:10"


def test_anchors_and_merges_keep_written_order():
    root, diagnostics = read("a: &base {x: &one 1, y: 2}\nb: {<<: *base, x: 3, z: *one}")
    assert (written(root.get("b")), diagnostics) == ("{x: 3, y: 2, z: 1}", [])


@pytest.mark.parametrize(
    ("text", "place"), [("a: 'it''s + oops'", "1:13"), ("a: >\n  one +\n  oops\n", "3:3"), ("a: one +\n  oops", "2:3")]
)
def test_a_place_is_found_through_quoting_and_folding(text, place):
    formula = read(text)[0].get("a")
    start = formula.text.index("oops")
    assert str(formula.part(start, start + 4)) == f"game.yaml:{place}"


@pytest.mark.parametrize(
    "text",
    ["Trap: a pit", "> 3", "- 1", "*Cursed* ring", "&c and so on", "!Boom", "@home", "%", "| x", "'Tis so", "[A] b"],
)
def test_the_cure_for_a_trap_gives_back_the_text(text):
    (diagnostic,) = read(f"a: {text}\n")[1]
    root, diagnostics = read(diagnostic.hint.split("`")[-2])
    assert (diagnostic.code, root.text("a"), diagnostics) == ("yaml", text, [])


def test_deep_nesting_is_refused():
    assert [each.code for each in read("[" * 100 + "]" * 100)[1]] == ["limit"]

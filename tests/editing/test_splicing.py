"""Each edit of a YAML file changes only its own text."""

import pytest

from rulec.editing.edits import Refused, apply_edits
from rulec.editing.splicing.document import Document
from rulec.editing.splicing.values import Braces

CASES = {
    "a value": ("a: 1  # one\nb: 2\n", lambda d: d.set(["a"], "x: y"), 'a: "x: y"  # one\nb: 2\n'),
    "its quotes": ("a: 'p'\n", lambda d: d.set(["a"], "q"), "a: 'q'\n"),
    "an empty value": ("a:\nb: 2\n", lambda d: d.set(["a"], "+2"), "a: +2\nb: 2\n"),
    "a block scalar": ("a: |\n  x\n  y\n\nb: 2\n", lambda d: d.set(["a"], "z"), "a: z\n\nb: 2\n"),
    "an alias": ("a: &n 1\nb: *n\n", lambda d: d.set(["b"], "2"), "a: &n 1\nb: 2\n"),
    "an anchor": ("a: &n 1\nb: *n\n", lambda d: d.set(["a"], "2"), "a: &n 2\nb: *n\n"),
    "in brackets": ("a: [1, 2]\n", lambda d: d.set(["a", 1], "x, y"), 'a: [1, "x, y"]\n'),
    "new keys": ("a: 1", lambda d: d.set(["b", "c"], Braces(d="2")), "a: 1\n\nb:\n  c: {d: 2}"),
    "onto lines": ("a: 1 # one\n", lambda d: d.set(["a"], {"b": "2"}), "a: # one\n  b: 2\n"),
    "off lines": ("a:\n  - 1\nb: 2\n", lambda d: d.set(["a"], "x"), "a: x\nb: 2\n"),
    "a new list": ("a:\n  b: 1\n", lambda d: d.insert(["a", "c"], Braces(d="2")), "a:\n  b: 1\n  c:\n    - {d: 2}\n"),
    "an item": ("a:\n- 1 # one\n- 3\n", lambda d: d.insert(["a"], "2", at=1), "a:\n- 1 # one\n- 2\n- 3\n"),
    "a first pair": ("- a: 1\n", lambda d: d.insert([0], "0", key="z", at=0), "- z: 0\n  a: 1\n"),
    "into braces": ("a: {b: 1}\n", lambda d: d.insert(["a"], "2", key="c"), "a: {b: 1, c: 2}\n"),
    "a line goes": ("a: 1\n# two\nb: 2 # b\nc: 3", lambda d: d.remove(["b"]), "a: 1\n# two\nc: 3"),
    "the first line goes": ("a: 1\nb: 2\n", lambda d: d.remove(["a"]), "b: 2\n"),
    "after a dash": ("- a: 1\n  b: 2\n", lambda d: d.remove([0, "a"]), "- b: 2\n"),
    "last in brackets": ("a: [1, 2]\n", lambda d: d.remove(["a", 1]), "a: [1]\n"),
    "empty parents": ("a: 1\nb:\n  c:\n    d: 2\n", lambda d: d.remove(["b", "c", "d"], keep=0), "a: 1\n"),
    "a move": ("a: 1 # one\nb: 2", lambda d: d.reorder([], [1, 0]), "b: 2\na: 1 # one"),
    "a key": ("a: {b: 1}\n", lambda d: d.rename(["a", "b"], "1, 2"), 'a: {"1, 2": 1}\n'),
    "within an alias": ("a: &n [1, 2]\nb: *n\n", lambda d: d.set(["b", 1], "3"), "a: &n [1, 2]\nb: [1, 3]\n"),
    "within a merge": (
        "a: &n {c: {d: 1, e: 2}}\nb: {<<: *n}\n",
        lambda d: d.set(["b", "c", "d"], "3"),
        "a: &n {c: {d: 1, e: 2}}\nb: {<<: *n, c: {d: 3, e: 2}}\n",
    ),
    "an anchor goes": ("a: {s: &n x}\nb: *n\nc: *n\n", lambda d: d.remove(["a"]), "b: &n x\nc: *n\n"),
    "an anchor is replaced": ("a: [&n x]\nb: *n\n", lambda d: d.set(["a"], "y"), "a: y\nb: x\n"),
    "an anchor stays": ("a: &n\n  - 1\nb: *n\n", lambda d: d.set(["a"], "x"), "a: &n x\nb: *n\n"),
    "several lines": ("a: 1\nb: 2\nc: 3\nd: 4", lambda d: d.remove_all([], [0, 1, 3]), "c: 3"),
    "several items": ("a: [1, 2, 3, 4]\n", lambda d: d.remove_all(["a"], [0, 2, 3]), "a: [2]\n"),
    "a comment in brackets": ("a: [1, # one\n  2]\n", lambda d: d.remove(["a", 1]), "a: [1, # one\n  ]\n"),
    "a line in brackets": ("a: [\n  1, # x\n  # y\n  2]\n", lambda d: d.remove(["a", 0]), "a: [\n  # y\n  2]\n"),
    "after a comment in brackets": (
        "a: [\n  1,\n  2 # two\n]\n",
        lambda d: d.insert(["a"], "3"),
        "a: [\n  1,\n  2, # two\n  3\n]\n",
    ),
    "loose accents": ("a: e\u0301\nb: 2\n", lambda d: d.set(["b"], "3"), "a: e\u0301\nb: 3\n"),
}


@pytest.mark.parametrize(("before", "change", "after"), CASES.values(), ids=CASES)
def test_an_edit_changes_only_its_own_text(before, change, after):
    assert apply_edits(change(Document("f", before)), lambda _: before) == {"f": after}


def test_a_file_that_is_not_yaml_is_left_alone():
    with pytest.raises(Refused, match="First mend"):
        Document("f", "a: [1")

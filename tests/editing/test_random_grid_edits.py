"""Random gestures on the bundled packs read back as they were meant, and leave every other byte alone.

A plain list of rows is changed alongside the file. The checker then reads the saved bytes, and must find those rows.
"""

import os
import re
from pathlib import Path
from random import Random
from unittest.mock import ANY

import pytest

from rulec.bundled import RULES
from rulec.editing.edits import apply_edits
from rulec.editing.house_rules.requests import AddColumn, AddRows, NewRow, RemoveColumn
from rulec.editing.snapshot import Snapshot
from rulec.editing.tables.changes import table_edits
from rulec.editing.tables.columns import MoveColumn
from rulec.editing.tables.gestures import Gesture, request_for
from rulec.editing.tables.model import columns_of, grid_of
from rulec.editing.tables.written import WrittenTable
from rulec.editing.typed_values import text_of
from rulec.model.types import ListOf, Record, without_none
from rulec.project.documents.encoding import editor_text, saved_bytes

ROUNDS = int(os.environ.get("RULEC_GRID_ROUNDS", "2"))
COOKBOOK = Path(__file__).parents[2] / "docs" / "cookbook"
PACKS = [RULES / name for name in ("prowlers-paragons", "marvel-multiverse", "lantern-moor")]
PACKS += [COOKBOOK / f"{name}.yaml" for name in ("hoard", "tavern", "treasure")]
AWKWARD = [
    *("+2", "007", "1,000", "yes", "null", "~", "-", "- a", "a: b", "a #b", "#c", "[x", "x]", "{y}", "*z", "&w", "!t"),
    *(
        "| bar",
        "> 9",
        "'tis",
        'say "hi"',
        "both ' and \"",
        "back\\slash",
        "two\nlines",
        "é ½ 🎲",
        "why?",
        "f(a, b",
        "<<",
    ),
]
LAYOUTS = """\
format: 1
title: Layouts é 🎲
tables:
  under_keys:
    columns: {a: text, b: {type: int, default: 7}, c: {type: int or none, default: 1}}
    rows:
      one:
        - x
        # A comment between cells.
        - 2
      two:
        a: >-
          folded
          text
        c: 3
      three: bare
      four: [short]
  in_braces:
    roll: d4
    rows: {
      1: a,
      # A comment in braces.
      2: 'b', 3: "c",
      4: d
    }
  listed:
    by: {size: 1..3, armed: bool}
    columns: {toll: int, word: {type: text, default: none}}
    rows:
    - [1, yes, 5, a]
    - [1, no, {toll: 2}]
    - [2, any, [4, b]]
    - - 3
      - yes
      - 6
    - [otherwise, 0, c]
  with_parts:
    columns: {tags: list of text}
    rows: {x: [a, b], y: [], z: {tags: [c]}}
  listed_parts:
    by: {size: 1..3}
    columns: {tags: list of text}
    rows: [[1, [a, b]], [2, []], [3, [c]]]
  plain:
    rows:
      - an oar
      # A comment between rows.
      - |
        two
        lines
      -   a cask
  grid:
    roll: d4
    by: {size: 1..3}
    columns: {hurt: int}
    across:
      - 1
      - 2
      - 3
    rows:
      1-2:
        [0, 1, 2]
      3: [2, 3,
          4]
      4: [5, 6, 7,]"""
COMMENT = re.compile(r"^\s*#.*", re.MULTILINE)


def rows_of(table):
    """Return each row's keys, and its cells by column. A plain list's numbers follow from the order."""
    return [
        (
            [] if table.is_plain_list else list(row.key_texts),
            dict(zip(table.columns, map(text_of, row.values), strict=True)),
        )
        for row in table.rows
    ]


def random_wish(random, table, rows):
    """Return a gesture, and change `rows` as it should. The second result is the one row that it may touch, if so."""
    at, word = random.randrange(len(rows)), random.choice(AWKWARD)
    single = [
        name
        for name, field in zip(table.columns, table.fields, strict=True)
        if not isinstance(without_none(field.type), ListOf | Record)
    ]
    names = [column.name if column.kind == "cell" else None for column in columns_of(table)]
    kind = random.choice(["cell", "cell", "cell", "key", "copy", "remove", "move", "add", "drop", "shift"])
    # A row's name is also a value that other tables' headings may use, so only keys of other kinds are changed.
    if kind == "key" and not (table.is_plain_list or table.head.choice or "labels" in table.parts):
        rows[at][0][0] = key = f"{random.randrange(1000, 9999)}, 99999"
        return Gesture("put", at, lines=[[key]]), at
    if kind == "copy":
        keys = [] if table.is_plain_list else [f"k{random.randrange(10**6)}", *rows[at][0][1:]]
        to = min(at + 1, len(rows) - table.rows[-1].is_fallback)
        cells = dict(zip(table.columns, table.rows[at].values, strict=True))
        rows.insert(to, (keys, dict(rows[at][1])))
        return AddRows(table.name, (NewRow(tuple(keys), cells),), to), None
    if kind == "remove" and len(rows) > 2 and not table.head.choice:
        del rows[at : at + 2]
        return Gesture("remove", at, height=2), None
    if kind == "move":
        rows.insert(to := random.randrange(len(rows)), rows.pop(at))
        return Gesture("move", at, to=to), None
    if kind == "drop" and len(table.columns) > 1:
        name = random.choice(table.columns)
        for _, cells in rows:
            del cells[name]
        return RemoveColumn(table.name, name), None
    if kind == "shift" and len(table.columns) > 1:
        return MoveColumn(table.name, random.choice(table.columns), random.choice([-1, 1])), None
    if (kind == "add" or not single) and not table.across:
        name = f"c{random.randrange(10**6)}"
        for _, cells in rows:
            cells[name] = word
        return AddColumn(table.name, name, "text", word), None
    rows[at][1][name := random.choice(single)] = word
    return Gesture("put", at, names.index(name), lines=[[word]]), at


def with_defaults(table, rows):
    """A cell that is left out may have its default written in, once a later one is filled."""
    defaults = {
        name: field.default.text for name, field in zip(table.columns, table.fields, strict=True) if field.default
    }
    return [(keys, {name: text or defaults.get(name, "") for name, text in cells.items()}) for keys, cells in rows]


@pytest.mark.parametrize("place", PACKS, ids=lambda place: place.stem)
def test_random_gestures_read_back_as_meant(place):
    random, snapshot = Random(place.stem), Snapshot(str(place))
    names = [key.text for file in snapshot.files.files for key, _ in snapshot.root(file.path).entries("tables")]
    for _ in range(ROUNDS):
        table = WrittenTable(snapshot, random.choice(names))
        for _ in range(2):
            table = check_one_gesture(random, table, random.choice(["\n", "\r\n"]))


def test_random_gestures_on_every_layout(tmp_path):
    (place := tmp_path / "layouts.yaml").write_text(LAYOUTS, encoding="utf-8")
    random, snapshot = Random(1), Snapshot(str(place))
    assert not snapshot.compiled.diagnostics
    for name in [*snapshot.compiled.program.pack.tables] * ROUNDS:
        table = WrittenTable(snapshot, name)
        for _ in range(5):
            table = check_one_gesture(random, table, random.choice(["\n", "\r\n"]))


def test_no_table_of_a_sound_pack_shows_a_fault():
    snapshot = Snapshot(str(RULES / "lantern-moor"))
    grid = grid_of(snapshot, "omens")
    assert not any(row.remarks for row in grid.rows)
    assert grid.rows[0].cells == ["The Hare", "Ace", "2", "fair", ANY, "art/omen-hare.svg", "11.1%"]  # 2 cards of 18.


def check_one_gesture(random, table, line_end):
    path, old, rows = table.path, table.snapshot.text(table.path), rows_of(table)
    wish, touched = random_wish(random, table, rows)
    texts = apply_edits(table_edits(table, request_for(table, wish)), table.snapshot.text)
    assert set(texts) <= {path}
    original = old.replace("\n", line_end).encode()
    saved = saved_bytes(original, texts.get(path, old))
    new = editor_text(path, saved)
    after = WrittenTable(Snapshot(table.snapshot.place, {**table.snapshot.texts, path: new}), table.name)
    assert with_defaults(after, rows_of(after)) == with_defaults(after, rows), wish

    definition = table.head.definition
    first, last = definition.key, definition.node
    if touched is not None:
        row = table.rows[touched]
        first, last = min(row.keys[0], row.holder, key=lambda node: node.start), row.holder
    line_stop = f"{old}\n".find("\n", last.end - 1) if touched is None else last.end
    head, tail = (text.replace("\n", line_end).encode() for text in (old[: first.start], old[line_stop:]))
    assert saved.startswith(head), wish
    assert saved.endswith(tail), wish
    assert saved.count(b"\n") == saved.count(line_end.encode())
    assert COMMENT.findall(new) == COMMENT.findall(old), wish
    return after

"""What makes a page play: the description of its entries, and the worker's script, which holds the compiled rules."""

import json
from collections.abc import Collection
from typing import NamedTuple
from weakref import WeakKeyDictionary

from rulec.codegen.js.module import generate
from rulec.codegen.python.names import Names
from rulec.diagnostics import Report
from rulec.execute.program import Program
from rulec.explain.script import story_script
from rulec.model.pack import Pack
from rulec.sheets.html.described_types import DescribedTypes, Json
from rulec.sheets.html.description import describe
from rulec.sheets.html.picture_names import without_picture_names
from rulec.sheets.html.played_part import played_part
from rulec.sheets.html.scripts import as_expression, joined_script
from rulec.sheets.view.parts import Sheet
from rulec.wording.quoting import Quoted


class _Compiled(NamedTuple):
    """The part of a pack that a page holds: its module as an expression, its story's words, and the types in those."""

    module: str
    story: Json
    types: DescribedTypes


# Sheets of one pack that need the same rules and tables share their code.
_compiled: WeakKeyDictionary[Pack, dict[object, _Compiled]] = WeakKeyDictionary()


def play_elements(sheet: Sheet) -> Quoted:
    """Return the two elements that `play/engine.js` reads, or nothing if the sheet does not play."""
    names, part = played_part(sheet) if sheet.plays else (set(), sheet.pack)
    if not names:
        return Quoted("")
    description, worker = _playable(sheet, names, without_picture_names(part))
    return Quoted(f"{_stored('play-description', description)}\n{_stored('play-worker', worker)}")


def page_script(plays: bool) -> Quoted:
    """Return the page's own script, which holds nothing of the pack's."""
    return Quoted(
        f"{joined_script('main.js').code};" if plays else f"{joined_script('reading.js').code}.startReading();"
    )


def _playable(sheet: Sheet, names: Collection[str], part: Pack) -> tuple[Json, str]:
    """Return the description and the worker's script. On a players' sheet, both come from the players' view."""
    worker = joined_script("worker.js")
    shared, key = (
        _compiled.setdefault(sheet.pack, {}),
        (*part.rules, *((name, *each.column_names) for name, each in part.tables.items())),
    )
    if key not in shared:
        types = DescribedTypes(part)
        story = story_script(Program(part, Names(part, Report())), part, types.place)
        shared[key] = _Compiled(as_expression(generate(part, traced=True, lending=worker.borrowed)), story, types)
    module, story, types = shared[key]
    description = describe(sheet, names, part, types.copy()) | {"story": story}
    return description, f"const game = {module};\n{worker.code}.serve(self, game);"


def _stored(name: str, value: object) -> str:
    """Store a value as JSON. With every `<` escaped, no text in it can end the element or start a comment."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return f'<script type="application/json" id="{name}">{text}</script>'

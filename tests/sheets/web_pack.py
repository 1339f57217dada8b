"""A small pack with one of everything that a web page shows."""

import json
from textwrap import indent

from helpers import load_text
from rulec.diagnostics import Report
from rulec.sheets.render import render_sheets

HOSTILE = [
    '#panic("x")',
    "a // b",
    "$5 and $6",
    "<script>alert(1)</script>",
    "{{7*7}}",
    "a|b",
    "</style><b>x",
    "==loud== %%quiet%% #tag [[Note]]",
]
_PARTS = {
    "tables": {
        "weather": {"rows": ["Dry", "Éclair storm", "Hail"]},
        "omens": {"secret": True, "rows": ["Doom in $(roll(weather))", "Calm"]},
        "wild_events": {"rows": ["Look out! $(roll(weather)) ahead", "Weather permitting, a fair", "$(roll(omens))"]},
        "falling": {"by": {"height": "int"}, "columns": {"hurt": "int"}, "rows": {"up to 10": -1, "11+": 4}},
        "loot": {"rows": [f"Trinket {n}" for n in range(60)]},
        "armoury": {"columns": {f"measurement_{c}": "int" for c in "abcdefgh"}, "rows": {"axe": [1] * 8}},
        "sayings": {"notes": ["W" * 90], "rows": HOSTILE},
    },
    "rules": {
        "hurt_by": {"inputs": {"height": "int"}, "formula": "falling(height).hurt"},
        "fall": {"about": "Mind the edge.", "inputs": {"height": "int"}, "formula": "hurt_by(height) + 1d4"},
        "climb": {"inputs": {"height": "int"}, "formula": "falling(height).hurt + 2"},
    },
}
_PANELS = [
    {"title": "Outdoors", "show": ["wild_events", "weather", "omens", {"text": "No title here."}]},
    {
        "title": "Danger",
        "show": [
            "falling",
            {"rule": "fall", "example": {"given": {"height": 20}, "dice": [3]}},
            "climb",
            {"chart": "fall", "title": "Bruises", "given": {"height": 20}, "of": "min(result, 6)"},
        ],
    },
    {"title": "Stores", "show": ["loot", "armoury", "sayings"]},
]


def sheet_text(suffix, layout="screen", theme=None, **sheet):
    parts = {**_PARTS, "sheets": {"play": {"layout": layout, "audience": "players", "panels": _PANELS, **sheet}}}
    parts |= {"theme": theme} if theme else {}
    program = load_text("".join(f"{name}:\n{indent(json.dumps(part), '  ')}\n" for name, part in parts.items()))
    report = Report()
    files = render_sheets(program, {suffix}, None, report)
    report.raise_errors()
    return files[f"play.{suffix}"]

"""Random packs and stacks of house rules in which every secret, and nothing else, holds `zz` or 777."""

import json
import re
from random import Random

MARKER = re.compile(r"zz\w*|7,?77\d", re.IGNORECASE)
_PIECES = (
    "$(zz_fudge)",
    "$(zz_fudge + d6)",
    "$(roll(zz_traps))",
    "$(rolls(zz_foes, 2))",
    "$(zz_foes(zzwolf).zz_power)",
    "$(zz_plot())",
    "$(zz_kind.zzimp)",
    "$(if zz_mode == zzgrim then 7771 else 7772)",
    "$(roll(stash))",
    "$(roll(lair).zz_owner)",
    "$(lair(cave).zz_depth)",
    "$(roll(zz_panelled))",
    "$(toll)",
    "$(2d6)",
    "$(roll(weather))",
    "$$(as typed)",
)
_PROSE = ("Plain words.", "Pay $(toll).", "Mind $(zz_fudge).", '$(if zz_mode == zzgrim then "zz on" else "zz off").')
_FORMULAS = (
    "days + toll",
    "days + d6",
    "days + zz_fudge + 7773",
    "days * zz_plot()",
    "days + roll(zz_foes).zz_power",
    "days + lair(cave).zz_depth",
    "days + lair(cave).gold",
    "days + length(list(each for each in zz_kind))",
    "days + band.size",
    "days + position(band.zz_foe)",
)


def random_stack(seed):
    """Return the text of each pack by its name. The last one builds on all the others."""
    random = Random(seed)
    packs = {"game": _game(random)}
    for name in ("first", "second", "third")[: random.randint(1, 3)]:
        packs[name] = _house(random, name, list(packs)[-1])
    return {name: json.dumps({"format": 1, "title": name, **pack}, indent=1) for name, pack in packs.items()}


def _text(random, *more):
    return " and ".join(["Sky", *random.choices([*_PIECES, *more], k=random.randint(0, 2))])


def _road_row(random):
    text = _text(random, "$(zz_level)", "$(zz_level + 1)")
    return [text, random.randint(7770, 7779), [_text(random), "Mud"], {"size": 2, "zz_foe": "zzorc"}]


def _rule(random, callable_rules):
    formula = " + ".join(
        [random.choice(_FORMULAS), *(f"{name}(1)" for name in callable_rules if random.random() < 0.4)]
    )
    step = "zz_step" if "zz" in formula else "total"
    rule = {"inputs": {"days": {"type": "int", "about": random.choice(_PROSE)}}, "steps": {step: formula}}
    rule["returns"] = step
    if random.random() < 0.3:
        rule["inputs"]["zz_deep"] = "zz_alias"
        rule["returns"] += " + zz_deep"
    if random.random() < 0.5:
        rule["about"] = random.choice(_PROSE)
    return rule


def _game(random):
    secret, names = {"secret": "yes"}, ["rest", "march", "hunt"]
    columns = {"sight": "text", "zz_level": "zz_rank", "more": "list of text", "met": "party"}
    columns |= {"zz_cost": {"formula": "zz_level + zz_fudge"}, "zz_sum": {"formula": "zz_cost + 1"}}
    lines = ["road", "lair", "stash", "by_kind", "party", "band", "zz_traps", "zz_plot", "zz_boss", *names]
    lines += [{"rule": name, "steps": "yes", "example": {"given": {"days": 1}}} for name in names]
    lines += [{"chart": name, "given": {"days": 1}} for name in names]
    lines += [{"grid": name, "down": {"days": "1..2"}, "cell": "mean(result)"} for name in names]
    lines += [{"table": "road", "example": {}}, {"text": "zz aside", **secret}, {"text": random.choice(_PROSE)}]
    return {
        "about": random.choice(_PROSE),
        "types": {
            "zz_kind": {"one_of": ["zzimp", "zzorc"], **secret},
            "zz_rank": {"type": "1..7779", "default": 7774, **secret},
            "zz_alias": "zz_rank",
            "party": {"fields": {"size": "int", "zz_foe": "zz_kind"}, "about": random.choice(_PROSE)},
        },
        "options": {
            "zz_fudge": {"type": "int", "default": 7775, **secret},
            "zz_mode": {"one_of": ["zzgrim", "zzmild"], "default": "zzgrim", **secret},
            "zz_boss": {"type": "zz_kind", "default": "zzorc"},
            "toll": {"type": "int", "default": 4},
            "band": {"type": "party", "default": {"size": 3, "zz_foe": "zzimp"}},
        },
        "tables": {
            "zz_traps": {"rows": ["zz pit", "zz gas"], **secret},
            "zz_foes": {"columns": {"zz_power": "int"}, "rows": {"zzwolf": 7776, "zzbear": 7777}, **secret},
            "zz_panelled": {"rows": ["zz key", "zz map"]},
            "by_kind": {"by": {"kind": "zz_kind"}, "rows": {"zzimp": "zz small", "zzorc": "zz big"}},
            "weather": {"rows": ["Dry", "Wet"]},
            "stash": {"roll": "d2", "columns": {"zz_who": "zz_kind", "coins": "int"}, "rows": {"1-2": ["zzimp", 1]}},
            "lair": {
                "columns": {"zz_owner": "zz_kind", "zz_depth": "zz_alias", "gold": "int"},
                "rows": {"cave": ["zzimp", 7778, 3]},
            },
            "road": {"roll": "d3", "columns": columns, "rows": {str(n): _road_row(random) for n in (1, 2, 3)}},
            "omen": {
                "roll": "d2",
                "columns": {"mood": "int", "sign": {"type": "text", "default": _text(random)}},
                "rows": {"1": {"mood": 1}, "2": [2, _text(random)]},
            },
        },
        "rules": {
            "zz_plot": {"formula": "7779", **secret},
            **{name: _rule(random, names[:place]) for place, name in enumerate(names)},
        },
        "sheets": {
            "everything": {"audience": "players"},
            "deck": {"audience": "players", "layout": "cards"},
            "guide": {
                "audience": "players",
                "layout": random.choice(["screen", "handout"]),
                "panels": [
                    {"title": "Open", "show": ["weather", *random.sample(lines, 12)]},
                    {"title": "Zz panel", "show": ["zz_panelled"], **secret},
                ],
            },
        },
    }


def _house(random, name, base):
    why = {"why": "zz reason"}
    changes = [
        ("options", "zz_fudge", {"default": random.randint(7770, 7779), **why}),
        ("options", "toll", random.randint(1, 9)),
        ("options", "band", {"default": {"size": random.randint(1, 3), "zz_foe": "zzorc"}}),
        ("types", "zz_kind", {"replace": {"one_of": ["zzorc", "zzimp"]}, **why}),
        ("types", "zz_rank", {"replace": {"type": "0..7779", "default": 7772}, **why}),
        ("tables", "zz_traps", {"replace": {"rows": ["zz acid", f"zz {name}"]}, **why}),
        ("tables", "zz_panelled", {"replace": {"rows": ["zz orb", f"zz {name}"]}, **why}),
        ("tables", "zz_foes", {"add": {f"zz{name}": 7770}, **why}),
        ("tables", "lair", {"rows": {"cave": {"zz_depth": 7770}}, **why}),
        ("tables", "road", {"rows": {"2": _road_row(random)}}),
        ("tables", "weather", {"add": [f"Fog {name}"]}),
        ("rules", "zz_plot", {"replace": {"formula": "7770"}, **why}),
        ("rules", "rest", {"replace": _rule(random, [])}),
        ("rules", "hunt", {"replace": _rule(random, ["march"])}),
        ("sheets", "guide", {"show": ["weather", "zz_panelled", "zz_traps", "road", "hunt"]}),
        ("sheets", "everything", {"replace": {"title": "All"}}),
    ]
    change = {}
    for section, key, value in random.sample(changes, 7):
        change.setdefault(section, {})[key] = value
    tables = {
        f"zz_{name}": {"secret": "yes", "rows": ["zza", "zzb"]},
        f"{name}_finds": {"rows": [_text(random), "Dust"]},
    }
    return {"extends": base, "tables": tables, "change": change}

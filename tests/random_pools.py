"""Random rules that count, reroll and rank small pools, in the ways that designers write them."""

import re

from random_packs import as_yaml

_FORMS = {
    "pool": """faces(2d2); faces(1d3); faces(2d3); faces((a)d2); faces((a - 1)d2); faces(2d2kh1); [d2, d3]; [d3, 2]
        faces((d2)d2); faces(1dF); thrown(a); thrown(2); if d2 == 1 then faces(2d2) else faces((a)d3)""",
    "list": """{pool}; {named}; {named} + {named}; {named} + {pool}; list({face} for x in {named})
        list({face} for x in {named}); list({face} for x in {named} if {test}); if {flag} then {pool} else {named}
        if {flag} then list({face} for x in {named}) else {named}; list({face} for x in {named} + {named})
        unique({named}); unique({face} for x in {named})""",
    "face": """x; x + a; x - 2; d2; if {test} then d2 else x; if {flag} and {test} then d2 else x; max(x, d2)
        if {flag} then d2 else x; if {flag} then 0 else x; x + {number}; 2 mod (x - 1); x * 1000""",
    "test": "x == 1; x != 2; x > a; x in [1, 3]; not x < 2; x == 1 or x > 2; d2 == 1; x >= {number}",
    "number": """count({test} for x in {named}); count({test} for x in {named} + {named}); sum({named})
        length({named}); sum({face} for x in {named}); sum({named} + {pool}); d2; a; 2 mod a; 2 mod (d2 - 1)
        if {flag} then sum({named}) else 0; sum({named}) - sum({named}); count({test} for x in {pool})
        count({test} for x in {named}) + count({test} for x in {named})
        length({named}) + length({named}) + {number}""",
    "flag": """{number} > 1; {number} == 0; any({test} for x in {named}); all({test} for x in {named}); a == 1
        count(x == 2 for x in {named}) == 0; {flag} and a > 0; not {flag}; 2 in {named}; max({named}) < 2
        max({named}) == 2; min({named} + {named}) >= 2; min({named}) == a; max({named}) > a; min({named}) <= 1""",
    "die": "d2; d3; d4; d3 + a; dF; 2; 2d2; d2 * 100; 2 mod (d2 - a); d(a); roll(die)",
    "dice": """[{die}, {die}, {die}]; [{die}, {die}, {die}, {die}]; faces(2d3) + [{die}]; faces(3d3); [{die}] + {pool}
        faces(2d2) + faces(2d3); list({die} for y in 1..3)""",
    "ranked": "sort({dice}); lowest({dice}, a); highest({dice}, 2); lowest({dice}, 2); highest({dice}, 3)",
    "best": """sum({ranked}); sum({ranked}); sum(highest({dice}, a - 1)); sum(lowest({dice}, 5))
        {ranked}[2]; {ranked}[1]
        {ranked}[2] + {ranked}[3]; {ranked}[1] + a + {ranked}[2]; {ranked}[3] - {ranked}[2]; {ranked}[3] + {ranked}[4]
        {ranked}[3] + {ranked}[3] + {ranked}[2]; if a > 0 then sum({ranked}) else {die}""",
}
_SHAPES = (
    ["list", "flag", "list", "number", "number"],
    ["pool", "number", "flag", "list", "list", "number"],
    ["flag", "list", "flag", "list", "number", "flag"],
    ["number", "number"],
    ["die", "die", "die", "ranked", "best"],
    ["dice", "number", "ranked", "best", "best"],
    ["ranked", "best"],
    ["best"],
)


def _rule(random):
    known = {}

    def formula(kind, is_step=False):
        names = known.get(kind, [])
        if kind == "named":
            return random.choice(known["pool"] + known.get("list", [])[-2:] * 2)
        if names and not is_step and kind != "pool" and random.random() < (0.95 if kind == "ranked" else 0.75):
            return random.choice(names)
        form = random.choice(re.split(r"; |\n +", _FORMS[kind]))
        if kind in ("number", "flag"):  # These may stand inside another loop over `x`.
            item = f"x{random.randrange(10**6)}"
            return "(" + re.sub(r"\bx\b", item, filled(form)) + ")"
        return f"({filled(form)})"

    def filled(form):
        return re.sub(r"\{(\w+)\}", lambda part: formula(part[1]), form)

    steps, shape = {}, random.choice(_SHAPES)
    for at, kind in enumerate(["pool", *shape]):
        steps[f"s{at}"] = formula(kind, is_step=True)
        known.setdefault(kind, []).append(f"s{at}")
    if "best" in shape and not any("s0" in each for each in steps.values()):
        del steps["s0"]
    return {"inputs": {"a": "int"}, "steps": steps, "returns": list(steps)[-2:] if shape[-1] != "best" else f"s{at}"}


def pool_pack(random, count):
    rules = {f"rule{at}": _rule(random) for at in range(count)}
    thrown = {"inputs": {"n": "1..2"}, "formula": "list(2 mod (x - n + 1) + x for x in faces((n)d2))"}
    options = {"die": {"type": "dice", "default": "d2 + 1"}}
    return as_yaml({"options": options, "rules": rules | {"thrown": thrown}}), rules

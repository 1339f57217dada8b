"""Random rules whose dice are few and small enough for every sequence of them to be tried."""

import re

from random_packs import as_yaml

TABLES = {
    "band": {"by": {"key": "int"}, "columns": {"n": "int"}, "rows": {"0 to 1": "2", "2": "0", "3 to 5": "1"}},
    "omen": {"roll": "d4", "columns": {"n": "int"}, "rows": {"1": "3", "2 to 3": "1", "4": "3"}},
    "luck": {"roll": "2d2", "outside": "clamp", "columns": {"n": "int"}, "rows": {"2": "0", "3": "2", "4": "1"}},
    "coin": {"columns": {"n": "int"}, "rows": {"heads": "1", "tails": "2"}},
    "loot": {
        "columns": {"n": "int", "share": "int"},
        "weight": "share",
        "rows": {"gem": ["2", "1"], "dust": ["5", "0"], "rag": ["0", "3"], "key": ["1", "2"]},
    },
    # The text in these rolls: on dice, on other tables, and at times to a refusal.
    "rare": {"rows": ["Dragon", "Troll"]},
    "meet": {
        "roll": "d3",
        "columns": {"foe": "text", "n": "int", "dread": {"formula": 'foe == "Dragon"'}},
        "rows": {"1": ["Troll", "1"], "2": ["$(roll(rare))", "1"], "3": ["$(d2) Troll", "2"]},
    },
    "lair": {
        "columns": {"guard": "text", "gold": "text"},
        "rows": {"cave": ["$(roll(meet))", "$(2 / (d2 - 1))"], "ruin": ["Dra$(roll(tail))", "1"]},
    },
    "tail": {"rows": ["gon", "ke", "$(rolls(tail, 1))"]},
    "named": {
        "by": {"key": "text"},
        "columns": {"n": "int"},
        "rows": {"Dragon": "3", "1 Troll": "2", "otherwise": "0"},
    },
    "signs": {"roll": "d2", "match": "all", "rows": [["1 to 2", "$(d2)"], ["2", "Troll"]]},
}
# Rules to be called, and the kinds of their inputs.
CALLED = {"pair": ["int"], "scored": ["ints"], "handful": ["int"], "told": ["text"]}

# `{kind}` is a formula of that kind. After a `*` it may read the item of the loop, `@`.
_FORMS = {
    "int": """d2; d3; dF; 2d2; 3d2kh2; 2d3kl1; 3d2dl1dh1; d3ro1; ({few})d2; d({few}); ({few})d2kh1; roll(die)
        {int} + {int}; {int} + {int}; {int} - {int}; {int} * {int}; {int} mod ({int} - d2); abs({int})
        min({int}, {int}); max({int}, {int}, {int}); sum({int}, {int}, {int}); count({bool}, {bool}); -{int}
        clamp({int}, {int}, {int}); sum({ints}); sum({ints}); length({ints}); min({ints}); max({ints}); {ints}[{few}]
        default(first({ints}), {int}); sum({*int} for @ in {ints}); count({*bool} for @ in {ints}); band({int}).n
        max({*int} for @ in {ints} if {*bool}); sum(band(@).n for @ in {ints}); length(list({*int} for @ in {ints}))
        most({*int} for @ in {ints}); least({*int} for @ in {ints} if {*bool}); with({record}, one = {int}).one
        with({row}, share = {int}).n; ({row})[if {bool} then n else share]; least(@.n for @ in rolls(loot, 2)).share
        default(first({*int} for @ in {ints} if {*bool}), 0); floor(sum(@ / 2 for @ in {ints})); {row}.n
        roll(omen, modifier = {int}).n; roll(luck, modifier = {int}).n; roll(coin).n; position(roll(loot))
        if {bool} then {int} else {int}; if {bool} then {int} else {int}; {record}.one; scored({ints})
        default({maybe}, {int}); {ints}[{int}]; floor({int} / (d2 - {int})); {met}.n; named({text}).n""",
    "bool": """{int} < {int}; {int} >= {int}; {int} == {int}; {int} != {int}; {int} > 1; {bool} and {bool}
        {bool} or {bool}; not {bool}; {int} in {ints}; {int} in {int}..{int}; any({*bool} for @ in {ints})
        all({*bool} for @ in {ints}); any({bool}, {bool}); all({bool}, {bool}, {bool}); {ints} == {ints}
        {record}.flag; {row} == {row}; {text} == "Dragon"; {text} == {text}; {text} in ["Troll", "2 Troll", "1"]
        {met} == {met}; {met}.dread; {text} != "Troll, Dragon"; {text} in {texts}""",
    "text": """{met}.foe; {met}.foe; roll(lair).guard; lair.cave.gold; lair(ruin).guard; join({texts}); "Troll"
        if {bool} then {text} else {text}; default(first({texts}), "Dragon"); told({text})""",
    "texts": """[{text}, {text}]; sort({texts}); list(@.foe for @ in rolls(meet, 2, different = {bool}))
        list(@.result for @ in roll(signs)); list(@.foe for @ in meet); [join(rolls(meet, {few}))]""",
    "met": "roll(meet); meet({few} + 1); if {bool} then {met} else {met}",
    "ints": """faces(2d2); faces(2d3); faces(3d2kh2); faces(3d2dh1); faces(({few})d2); faces(2dFkl1); [{int}, {int}]
        {ints} + {ints}; list({*int} for @ in {ints}); list({*int} for @ in {ints} if {*bool}); sort({ints})
        highest({ints}, {few}); lowest({ints}, {few}); 1..{few}; if {bool} then {ints} else {ints}; handful({int})
        list(@.n for @ in rolls(omen, {few}, different = {bool})); list(@.n for @ in rolls(loot, 2, different = yes))
        list(@.n for @ in rolls(luck, 2)); {record}.many""",
    "maybe": "first({ints}); if {bool} then {int} else none",
    "row": "roll(loot); if {bool} then roll(loot) else {row}",
    "record": "pair({int}); pair({int}); if {bool} then {record} else {record}",
}
_LEAVES = {
    "int": ["1", "2", "0", "d2", "d3"],
    "bool": ["d2 == 1"],
    "ints": ["faces(2d2)", "[2, 1]"],
    "row": ["roll(loot)"],
    "text": ["roll(meet).foe", '"Troll"'],
    "texts": ["[roll(meet).foe]"],
    "met": ["roll(meet)"],
}
_LEAVES |= {"maybe": ["(if d2 == 1 then 2 else none)"]}
_LEAVES |= {"record": ["pair(1)"], "few": ["1", "2", "2", "d2", "d2 - 1", "d3 - 2"]}
_PART = re.compile(r"\{(\*?)(\w+)\}")


class Rules:
    def __init__(self, random):
        self.random, self._named, self._callable = random, 0, False

    def pack(self, count):
        """The pack's text, and the rules to be tried. Each takes `a`, a number, and perhaps has `one` and `many`."""
        rules = {
            "pair": self._rule({"a": "int"}, {"one": "int", "flag": "bool", "many": "ints"}, 1),
            "scored": self._rule({"a": "ints"}, {"one": "int"}, 1),
            "handful": self._rule({"a": "int"}, {"many": "ints"}, 1),
            "told": self._rule({"a": "text"}, {"said": "text"}, 1),
        }
        self._callable = True
        shapes = [{"one": "int"}, {"one": "int"}, {"many": "ints"}, {"one": "int", "many": "ints"}]
        shapes += [{"flag": "bool"}, {"flag": "bool", "said": "text"}]
        tried = {f"rule{at}": self._rule({"a": "int"}, self.random.choice(shapes), 1 + at % 4) for at in range(count)}
        options = {"die": {"type": "dice", "default": "d2 × 2 - 1"}}
        return as_yaml({"options": options, "tables": TABLES, "rules": rules | tried}), tried

    def _name(self):
        self._named += 1
        return f"v{self._named}"

    def _rule(self, inputs, results, length):
        known = dict(inputs)
        steps = self._steps(known, length, walks=2 * self._callable)
        rule = {"inputs": {name: kind.replace("ints", "list of int") for name, kind in inputs.items()}}
        if self.random.random() < 0.25:
            rule["require"] = {f"{self._leaf('int', known)} != {self._leaf('int', known)}": "Not $(a)."}
        steps |= {
            name: self.formula(kind, known, self.random.randint(1, 1 + self._callable))
            for name, kind in results.items()
        }
        return rule | {"steps": steps, "returns": list(results) if len(results) > 1 else next(iter(results))}

    def _steps(self, known, length, walks):
        steps = {}
        for _ in range(length):
            name, chance = self._name(), self.random.random()
            kind = self.random.choice(
                ["int", "int", "ints", "ints", "bool", "maybe", "text", "met", *["record", "row"] * self._callable]
            )
            if walks and chance < 0.25:
                steps[name] = self._walk(name, known, walks - 1)
                continue
            steps[name] = self.formula(kind, known, self.random.randint(0, 1 + self._callable))
            if chance > 0.85:
                tests = {self.formula("bool", known, 1): self.formula(kind, known, 1) for _ in range(2)}
                steps[name] = {"when": tests | {"otherwise": steps[name]}}
            elif kind == "text" and chance > 0.5:
                steps[name] = {"text": f"$({self._leaf('few', known)}) $({steps[name]})"}
            known[name] = kind
        return steps

    def _walk(self, name, known, walks):
        item, pick = self._name(), self.random.choice
        carried = {self._name(): kind for kind in ("int", pick(["int", "bool", "ints"]))}
        source = pick(["1..2", f"1..({self._leaf('few', known)})", self._leaf("ints", known)])
        walk = {"for": f"{item} in {source}", "start": {each: self._leaf(carried[each], known) for each in carried}}
        inner = known | carried | {item: "int"}
        if pick([True, False]):
            walk["while"] = self.formula("bool", inner, 1)
        if pick([True, False]):
            walk["steps"] = self._steps(inner, 1, walks * 2 and 1)
        walk["next"] = {each: self.formula(carried[each], inner, 1) for each in list(carried)[: pick([1, 2, 2])]}
        if self.random.random() < 0.3:
            # Without `for`, the item becomes a tally that counts the passes, so that the walk ends.
            del walk["for"]
            walk["start"][item], walk["next"][item] = "1", f"{item} + 1"
            walk["while"] = f"{item} < 3 and ({walk.get('while', 'yes')})"
        known.update({f"{name}.{each}": kind for each, kind in carried.items()})
        return walk

    def _leaf(self, kind, known):
        names = [name for name in known if known[name] == kind]
        if kind == "few" and self.random.random() < 0.3:
            return f"{self._leaf('int', known)} mod 3"
        return self.random.choice(names + names[-2:] if names and self.random.random() < 0.8 else _LEAVES[kind])

    def formula(self, kind, known, depth):
        if kind == "few" or depth <= 0:
            return self._leaf(kind, known)
        forms = re.split(r"; |\n +", _FORMS[kind])
        forms = [form for form in forms if self._callable or not re.search("|".join([*CALLED, "record"]), form)]
        item = self._name()

        def part(match):
            inner = known | {item: "int"} if match[1] else known
            return f"({self.formula(match[2], inner, depth - self.random.randint(1, 2))})"

        return _PART.sub(part, self.random.choice(forms).replace("@", item))

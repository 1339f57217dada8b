"""Random rules that deal from a deck small enough for every order of its cards to be tried."""

import re

from random_packs import as_yaml

TABLES = {
    "deck": {
        "columns": {"n": "int", "suit": "suit", "copies": "int", "half": {"formula": "n / 2"}, "tip": "int or none"},
        "weight": "copies",
        "rows": {
            "ant": ["1", "red", "2", "none"],
            "bee": ["1", "black", "1", "2"],
            "cat": ["-2", "red", "1", "2"],
            "dog": ["3", "red", "1", "none"],
            "elk": ["3", "black", "0", "1"],
        },
    }
}
RULES = {
    "worth": {"inputs": {"cards": "list of deck"}, "formula": "sum(card.n for card in cards)"},
    "another": {"inputs": {"cards": "list of deck"}, "formula": "draw(deck, without = cards)"},
}
# `#` stands for a list of cards, and `@` for one card.
_QUESTIONS = """sum(c.n for c in #); sum(c.half for c in #); count(c.suit == red for c in #); length(#); worth(#)
    max(c.n for c in #); min(c.n for c in # if c.suit == black); sum(highest(list(c.n for c in #), 2)); #[1].n; @.n
    count(any(c == ant for c in #), all(c.n > 0 for c in #)); count(c.n > a for c in #); count(ant in #); @.half
    max(count(c.n == d.n for c in #) for d in #); count(c.n == length(#) for c in #); count(@ in #); count(@ == @)
    max(count(c.suit == s for c in #) for s in suit); sum(c.tip for c in # if c.tip != none); another(#).n
    sum(6 mod (c.n - 1) + 6 mod (c.n - 3) for c in #); sum(c.n * d2 for c in # if c.suit == black); position(@)
    sort(list(c.n for c in #))[1]; default(first(c.n for c in # if c.suit == red), 0); count(@.suit == @.suit)
    sum(count(c.n == d.n and c != d for c in #) for d in #); sum(count(c == d for c in # if c.n > 0) for d in #)
    length(unique(c.suit for c in #)); length(unique(c.n * d2 for c in #)); length(unique(c.name for c in #))
    length(unique(c for c in # if c.n > 0)); length(unique(#)); unique(c.n for c in #)[1]"""


def deck_rule(random):
    """A rule that takes `a`, a number, and returns the numbers `one` and `other`."""
    pick, steps, lists, cards = random.choice, {}, [], []

    def some_list():
        return " + ".join(random.sample(lists, random.randint(1, len(lists))))

    gone = pick([[], [], [], ["[deck(cat)]"]])
    for name in ["hand", "more", "last"][: pick([1, 2, 2, 3])]:
        kept = f"list(c for c in {lists[0]} if c.n > 0)" if lists else "[]"
        out = pick([" + ".join(gone)] * 5 + ["", kept, some_list() if lists else ""])
        without = f", without = {out}" if out else ""
        # The size of the last hand is left open, or the checker would see that some are overdrawn.
        sizes = ["a", "a - 1"] if name == "last" else ["1", "2", "2", "2", "a", "a * 2", "d2"]
        if name != "last" and random.random() < 0.3:
            steps[name] = f"draw(deck{without})"
            cards.append(name)
            lists.append(f"[{name}]")
        else:
            steps[name] = f"draw(deck, {pick(sizes)}{without})"
            lists.append(name)
        gone.append(lists[-1])
        if random.random() < 0.15:
            steps[f"{name}_risk"] = "1 mod (d2 - 1)"
    if random.random() < 0.2:
        walk = {"for": "turn in 1..2", "start": {"seen": pick([" + ".join(gone), some_list()])}}
        steps["turns"] = walk | {"steps": {"top": "draw(deck, without = seen)"}, "next": {"seen": "seen + [top]"}}
        lists = ["turns.seen"]
    if random.random() < 0.3:
        steps["joined"] = pick(
            [some_list(), f"list(c for c in {some_list()} if c.suit == red)", f"unique({some_list()})"]
        )
        lists.append("joined")
    for name in ("one", "other"):
        question = pick(re.split(r"; |\n +", _QUESTIONS))
        question = re.sub("#", lambda _: f"({some_list()})", question)
        steps[name] = re.sub("@", lambda _: pick(cards or [f"{lists[0]}[1]"]), question)
    return {"inputs": {"a": "int"}, "steps": steps, "returns": ["one", "other"]}


def deck_pack(random, count):
    """The pack's text, and the rules to be tried."""
    tried = {f"rule{at}": deck_rule(random) for at in range(count)}
    # Half of the decks have one copy of each card.
    deck = {key: value for key, value in TABLES["deck"].items() if key != "weight" or random.random() < 0.5}
    types = {"suit": {"one_of": ["red", "black"]}}
    return as_yaml({"types": types, "tables": {"deck": deck}, "rules": RULES | tried}), tried

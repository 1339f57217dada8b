"""The JavaScript runtime, with Python's as its oracle."""

import json
import operator
import re
import subprocess
import unicodedata
from fractions import Fraction
from hashlib import sha512
from itertools import product
from pathlib import Path
from random import Random

import pytest

from in_node import need_node
from rulec.codegen.js import support
from rulec.codegen.js.support import runtime, support_code
from rulec.codegen.python.support import runtime as python_runtime
from rulec.codegen.python.support import runtime_object
from rulec.runtime import Dice, RuleError, lexicon, metered

FILES = sorted(Path(support.__file__).with_name("runtime").glob("*.js"))
DRIVER = """
const revive = (_, value) => value?.$over ? new Fraction(...value.$over) : value?.$map ? new Map(value.$map) : value;
const keepSign = (_, value) => (Object.is(value, -0) ? "-0" : value);
const attempt = (given) => {
  try {
    return work(...given);
  } catch (error) {
    if (error instanceof RuleError) return { refusal: error.message };
    throw error;
  }
};
console.log(JSON.stringify(JSON.parse(%s, revive).map(attempt), keepSign));
"""


def in_javascript(work, cases):
    """Call a JavaScript function on each case, with only the definitions that it needs."""
    need_node()
    given = json.dumps(cases, default=lambda value: {"$over": [str(value.numerator), str(value.denominator)]})
    code = support_code(["Fraction", "RuleError", *re.findall(r"\w+", work)])
    script = f"{code}\nconst work = {work};\n{DRIVER % json.dumps(given)}"
    done = subprocess.run(
        ["node", "--input-type=module"], input=script, capture_output=True, encoding="utf-8", check=False
    )
    assert done.returncode == 0, done.stderr[-2000:]
    return json.loads(done.stdout)


def in_python(work, case):
    try:
        result = work(*case)
    except RuleError as error:
        return {"refusal": str(error)}
    return json.loads(json.dumps(result, default=lambda value: int(value) if value.denominator == 1 else str(value)))


def agree(javascript, python, cases):
    cases = list(cases)
    assert cases
    answers = zip(cases, in_javascript(javascript, cases), strict=True)
    assert [(case, got, wanted) for case, got in answers if got != (wanted := in_python(python, case))][:5] == []


def twin(name):
    """Return the Python definition of a name in camelCase."""
    return runtime_object("_" + re.sub("[A-Z]", lambda capital: "_" + capital[0].lower(), name))


def agree_by_name(names, cases):
    work = f"(name, ...given) => ({{ {', '.join(names)} }})[name](...given)"
    agree(work, lambda name, *given: twin(name)(*given), [(name, *case) for case in cases for name in names])


def phrases(parts, count, most=5):
    chance = Random(1)
    return ["".join(chance.choices(parts, k=chance.randint(1, most))) for _ in range(count)]


def test_a_seed_gives_the_faces_that_it_gives_in_python():
    texts = ["", "42", "\0a", "Ærø 🎲", *("x" * length for length in (111, 112, 127, 128, 3000))]
    seeds = [*range(-5, 200), 2**32 - 1, 2**32, -(2**40), 2**53 - 1, *texts]

    def faces(seed):
        dice = Dice(seed, log=True)
        return [dice.faces(320, 10**12), dice.total(9, 6), dice.fudge(), dice.pick("abc", [1, 1, 5]), dice.log[-11:]]

    work = """(seed) => {
      const dice = new Dice(seed, { log: true });
      const drawn = [dice.faces(320, 1e12), dice.total(9, 6), dice.fudge(), dice.pick([..."abc"], [1, 1, 5])];
      return [...drawn, dice.log.slice(-11)];
    }"""
    agree(work, faces, [(seed,) for seed in seeds])
    large = [(str(seed),) for seed in (2**64, -(3**200), 7**900)]
    agree("(seed) => new Dice(BigInt(seed)).faces(9, 100)", lambda seed: Dice(int(seed)).faces(9, 100), large)


def test_a_seed_that_may_have_been_rounded_is_refused():
    answers = in_javascript("(seed) => new Dice(seed).face(6)", [[0.5], [2**53], [[1]], [True]])
    assert all(answer["refusal"].startswith("a seed must be") for answer in answers)


def test_the_hash_is_sha512():
    work = "(text) => sha512(new TextEncoder().encode(text)).toString(16).padStart(128, '0')"
    agree(work, lambda text: sha512(text.encode()).hexdigest(), [("é" + "a" * length,) for length in range(0, 300, 3)])


def test_faces_thrown_by_hand_are_read_alike():
    shown = [0, 1, 6, 7, 100, -1, 2.5, "00", "0", "-0", "+1", "−1", " 3 ", "1_0", "٣", "", "1e1", "0x2", "ICE-CAP", "b"]
    names, ceilings = ["ice cap", "b", *"cdefghijklmn"], [1, 1, *range(2, 14)]
    throws = [("face", 6), ("face", 100), ("fudge",), ("pick", names, ceilings), ("faces", 2, 6)]
    agree(
        "(face, how, ...given) => Dice.fixed([face])[how](...given)",
        lambda face, how, *given: getattr(Dice.fixed([face]), how)(*given),
        [(face, *throw) for face in shown for throw in throws],
    )


def test_every_character_is_folded_and_classed_as_in_python():
    characters = [chr(code) for code in range(0x110000) if unicodedata.category(chr(code)) not in ("Cn", "Co", "Cs")]
    runs = [("".join(characters[start : start + 64]),) for start in range(0, len(characters), 64)]
    agree("casefold", str.casefold, [*runs, ("ΟΔΟΣ ΟΔΟΣ.",)])
    work = "(run) => [[...run].filter((each) => !stripped(each)), [...run].filter(isDigits), textLength(run)]"
    agree(work, lambda run: [list(filter(str.isspace, run)), list(filter(str.isdigit, run)), len(run)], runs)
    agree("plainDigits", lambda digit: str(int(digit)), [(each,) for each in characters if each.isdecimal()])


def test_text_is_ordered_quoted_and_matched_alike():
    texts = phrases(
        ["a", "B", "ß", "e\u0301", "\uffee", "🎲", " ", "_", "-", "−", "'", '"', "\\", "\n", "\x1c", "\ufeff"], 600
    )
    pairs = list(zip(texts, texts[1:] + texts[:1], strict=True))
    agree("(a, b) => Math.sign(compareText(a, b))", lambda a, b: (a > b) - (a < b), [*pairs, ("a", "a")])
    agree("(text) => [inQuotes(text), foldName(text)]", lambda text: [repr(text), twin("foldName")(text)], zip(texts))
    names = ["Silk rope", "Rope (25ft)", "Rope", "Ropewalk", "Épée", "Old rope ladder", "Rope"]
    agree_by_name(["suggestion"], [(typed, names) for typed in ("rope", "ro", "rop", "ÉPÉ", "rope 25", "", "r", "zz")])


NUMBERS = [0, 1, -1, 2, -3, 6, -7, 10**6, *map(Fraction, ("1/2", "-5/2", "7/2", "1/3", "-22/7", "3/1000", "-1/8"))]


@pytest.mark.parametrize(
    ("work", "oracle"),
    [
        ("(a, b) => [add(a, b), sub(a, b), mul(a, b), neg(a)]", lambda a, b: [a + b, a - b, a * b, -a]),
        ("div", lambda a, b: twin("divide")(a, b)),
        ("floorDiv", lambda a, b: a // twin("nonzero")(b)),
        ("mod", lambda a, b: a % twin("nonzero")(b)),
        ("(a, b) => Math.sign(compare(a, b))", lambda a, b: (a > b) - (a < b)),
        ("(a, b) => equal([{ a }], [{ a: b }])", operator.eq),
        ("(a, b) => clamped(1, a, b)", lambda a, b: twin("clamped")(1, a, b)),
    ],
)
def test_arithmetic_is_exact(work, oracle):
    agree(work, oracle, product(NUMBERS, repeat=2))


def test_numbers_are_rounded_raised_and_shown_alike():
    agree_by_name(["roundAway", "magnitude", "showNumber", "showSigned", "showPercent"], zip(NUMBERS))
    small = [number for number in NUMBERS if number != 10**6]
    agree_by_name(["exactPower"], [*product(small, range(-3, 5)), *product(small, [10**9 + 1]), (Fraction(1, 2), 3322)])
    agree_by_name(["wholePower"], [*product(range(-3, 4), [-1, 0, 1, 2, 33, 4000, 10**12]), (2, 52)])


def test_a_whole_number_is_never_rounded():
    most = 2**53 - 1
    work = "(name, ...given) => ({ add, sub, mul, div, wholePower, floorDiv, mod })[name](...given)"
    held = [("add", most - 1, 1), ("floorDiv", most, 2), ("floorDiv", -most, most - 1), ("mod", -1, most)]
    assert in_javascript(work, held) == [most, 2**52 - 1, -2, most - 1]
    lost = [
        ("add", most, 1),
        ("sub", -most, 2),
        ("mul", 2**27, 2**26),
        ("div", most, Fraction(1, 2)),
        ("wholePower", 3, 34),
    ]
    assert all("9,007,199,254,740,991" in answer["refusal"] for answer in in_javascript(work, lost))


def test_dice_notation_is_read_and_rolled_alike():
    parts = [
        "2d6",
        "d%",
        "4dF",
        "d66",
        "D(66)",
        "30d4",
        "d1",
        "d0",
        "kh2",
        "dl",
        "kl9",
        "dh1",
        "!",
        "r1",
        "ro2",
        "+",
        " − ",
    ]
    parts += ["3", "٣", " × 10", "1,000", "(", ")", "x"]
    texts = ["(2d6+1)*3", "2*(d4)", "", *phrases(parts, 2500, 4)]
    # A d1 that explodes or is rerolled runs to the limit, which takes Python a while.
    texts = [text for text in texts if not re.search(r"d1(?!\d).*[!r]", text)] + ["d1!"]
    work = "(seed, text) => rollNotation(metered(new Dice(seed)), text)"
    agree(work, lambda seed, text: twin("rollNotation")(metered(Dice(seed)), text), enumerate(texts))


def test_pools_keep_the_same_faces_in_the_same_order():
    keeps = [[], [["kh", 2]], [["dl", 1], ["kl", 3]], [["dh", 40]], [["kl", -1]]]
    cases = product([-1, 0, 1, 5, 30], [3, "F", "66"], keeps, [False, True], [[], [1]], [[], [2]])
    work = "(...given) => rollPool(new Dice(5), ...given)"
    agree(work, lambda *given: twin("rollPool")(Dice(5), *given), cases)


def test_cards_are_dealt_and_items_shuffled_alike():
    cases = [("deck", ["a", "b", "c"], [2, 1, 3], *each) for each in product(range(-1, 8), [[], ["a"], ["b", "b"]])]
    work = "(...given) => [...deal(metered(new Dice(3)), ...given)]"
    agree(work, lambda *given: list(twin("deal")(metered(Dice(3)), *given)), cases)
    work = "(items) => [shuffledItems(new Dice(3), items), uniqueItems(items)]"
    lists = [([],), ([1],), ([*NUMBERS, *NUMBERS],), (["a,b", "a", "a"],)]
    agree(work, lambda items: [twin("shuffledItems")(Dice(3), items), twin("uniqueItems")(items)], lists)


def test_english_is_inflected_alike():
    lists = [words for name, words in vars(lexicon).items() if name.isupper()]
    known = sorted({word for words in lists for word in (*words, *(words.values() if isinstance(words, dict) else ()))})
    odd = ["NPC", "NPCs", "ORC", "8", "11,000", "+1", "x3", "ft", "Œuf", "E\u0301pe\u0301e", "𐐀𐐀", "²", "ruby", "boxes"]
    odd += ["orc's", "cursed", "holding", "passer", "by", "o", "war", "analyses", "ΟΔΟΣ", "İ", "of", "the", "a", "3"]
    chance, names = Random(2), [*known, *odd, *(word.title() + "s" for word in known)]
    for _ in range(1500):
        words = [chance.choice(chance.choice([known, odd])) for _ in range(chance.randint(2, 4))]
        gaps = chance.choices([" ", " ", " ", "-", ", ", " (", " – ", "\xa0", ""], k=len(words))
        names.append(
            "".join(
                chance.choice([str, str.title, str.upper])(word) + gap for word, gap in zip(words, gaps, strict=True)
            )
        )
    agree_by_name(["withArticle", "pluralOf", "withCapital", "inLowerCase", "inUpperCase"], zip(names))
    agree_by_name(["withCount"], [(count, name) for name in names for count in (1, Fraction(5, 2))])
    agree_by_name(["withArticle", "pluralOf"], product(["", "orc"], [None, "—", "none", "l’", " the "]))


def test_measures_and_baskets_are_read_alike():
    units = {"gp": 10, "sp": 1, "cp": Fraction(1, 10), "M": 1000, "m": 3, "sq ft": 7}
    parts = [
        "1",
        "2 ",
        "1,000",
        ".5",
        "1.25 ",
        "½",
        " ⅒",
        "3/4",
        "/0",
        "-",
        "−",
        " gp",
        "GP ",
        " sp",
        "cp",
        " m",
        " and ",
        ", ",
    ]
    work = "(text, units) => asMeasure(text, 'price', units)"
    cases = [(text, {"$map": list(units.items())}) for text in phrases([*parts, " sq ft"], 3000)]
    agree(work, lambda text, _: twin("asMeasure")(text, "price", units), cases)
    shown = [(10, " gp", " gp"), (1, " penny", " pence"), (Fraction(1, 4), " bit", " bits")]
    agree_by_name(["showMixed"], product(NUMBERS, [shown, shown[:1]], ["", "+"]))
    members = ["Ale", "Knife", "Ruby of fire", "10 ft pole"]
    texts = phrases(["3 ", "2x ", "10,001 ", " ×2", "ale", "ALES", "knives", "rubies of fire", "10 ft pole"], 400, 3)
    work = "(text, members) => asBasket([text], 'cart', positions(members))"
    agree(work, lambda text, _: twin("asBasket")([text], "cart", members), [(text, members) for text in texts])


def test_wrong_inputs_are_refused_in_the_same_words():
    values = [
        None,
        True,
        3,
        -2,
        0.1,
        2.5,
        Fraction(7, 2),
        "it's",
        "d6",
        "🎲" * 70,
        [1, "a", None],
        {"a": [True]},
        [0] * 99,
    ]
    agree_by_name(["asWhole", "asNumber", "asBool", "asText", "asDice", "asItems"], [(each, "x") for each in values])
    agree_by_name(["asWhole", "asNumber"], product([-1, 3, 9], "x", [None, 0], [None, 5]))
    members = ["Rope (25ft)", "3", *map(str, range(100, 130))]
    work = "(value, members) => asMember(value, 'x', positions(members))"
    cases = [(value, members) for value in [*values, "rope", "ROPE (25FT)"]]
    agree(work, lambda value, _: twin("asMember")(value, "x", members), cases)


def test_a_number_may_be_given_by_its_spelling():
    answers = in_javascript("(value) => asNumber(value, 'x')", [["7/2"], ["-4/2"], ["0.10"], [1e-7], [-0.0], ["1/0"]])
    assert answers == ["7/2", -2, "1/10", "1/10000000", 0, {"refusal": "`x` must be a number, not '1/0'"}]


def test_the_limits_are_the_same_and_count_characters():
    names = [name for name in runtime() if name.startswith("MOST_") and f"_{name}" in python_runtime().definitions]
    assert len(names) >= 8
    assert in_javascript(f"() => [{', '.join(names)}]", [[]]) == [[runtime_object(f"_{name}") for name in names]]
    work = "(count) => textLength(sizedText('🎲'.repeat(count)))"
    agree(work, lambda count: len(twin("sizedText")("🎲" * count)), [(10**6,), (10**6 + 1,)])


def test_every_line_of_the_runtime_belongs_to_a_definition_with_a_name_of_its_own():
    sources = [path.read_text(encoding="utf-8") for path in FILES]
    declared = [
        name
        for source in sources
        for name in re.findall(r"^(?:export )?(?:function\*?|class|const|let) (\w+)", source, re.MULTILINE)
    ]
    assert sorted(declared) == sorted(runtime().keys() - {name[1:] for name in vars(lexicon) if name.isupper()})
    copied = set(support_code(runtime()).splitlines())
    for source in sources:
        code = re.sub(r"(?ms)^import .*?;$|^/\*\*.*?\*/$|^//.*?$|^export ", "", source)
        assert set(code.splitlines()) <= copied


def test_only_what_is_used_is_copied():
    code = support_code(["checkPick", "something_else"])
    assert re.findall(r"^(?:function|class|const) (\w+)", code, re.MULTILINE) == ["RuleError", "checkPick"]

"""Packs on packs: stacks, diamonds, conflicts, and where bases are found."""

import inspect
from pathlib import Path

import pytest

from helpers import ROOT, pack_text, run_cli
from house.stacking import BASE, CLIFFS, built, change, house, messages_of, module_of, pack
from rulec.project.sources.discovery import find_pack

SOFTER = change("options: {soft_landing: 3}")


def sides(left, right):
    return house(left, name="left"), house(right, name="right")


def test_the_top_of_a_stack_wins():
    first = house("{options: {soft_landing: 1}, tables: {falling: {add: {up to 30 ft: 3}}}}", name="first")
    assert module_of("tables: {falling: {rows: {up to 30 ft: 6}}}", first).fall(30, "water").pool == 5


def test_a_shared_base_applies_once():
    shared = house("tables: {names: {add: [Ed]}}", name="shared")
    left = house("tables: {stuff: {rows: {Wood: {hard: 5}}}}", shared, name="left")
    right = house("tables: {stuff: {rows: {Wood: {cost: 3}}}}", shared, name="right")
    program = built(pack("both", "", left, right, shared))
    assert (program.module.stuff("Wood").worth, len(program.pack.tables["names"].rows)) == (15, 5)


def test_two_bases_may_agree():
    same = "tables: {falling: {remove: [over 50 ft], add: {over 50 ft: 9}, rows: {up to 10 ft: 0}}}"
    assert built(pack("both", "", *sides(same, same))).module.falling(60).hurt == 9


def test_two_bases_add_to_one_list():
    both = pack("both", "", *sides("tables: {names: {add: [Ed]}}", "tables: {names: {add: [Flo]}}"))
    assert [built(both).module.names(roll).result for roll in (5, 6)] == ["Ed", "Flo"]


def test_a_number_in_a_list_that_another_base_closed_up_is_refused():
    left = "tables: {names: {remove: [1]}}"
    [message] = messages_of(pack("both", "", *sides(left, "tables: {names: {rows: {2: Rob}}}")))
    assert (message.code, message.hint) == ("conflict", "In `right`, name the row by its text.")
    both = pack("both", "", *sides(left, "tables: {names: {rows: {Bob: Rob}}}"))
    assert [built(both).module.names(roll).result for roll in (1, 2, 3)] == ["Rob", "Cy", "Di"]


BOB = "tables: {names: {rows: {Bob: %s}}}"
NO_STEP = "rules: {fall: {remove: [damage]}}"
WOOD = "tables: {stuff: {rows: {Wood: {hard: %d}}}}"
DOUBLE = "rules: {double: {formula: n * %d}}"
WHOLE = "rules: {double: {replace: {inputs: {n: int}, formula: n * %d}}}"
ICE = "tables: {stuff: {rows: {Ice: {hard: %d}}}}"
NO_ICE = "tables: {stuff: {remove: [Ice]}}"
SOFT = "options: {soft_landing: %d}"


@pytest.mark.parametrize(
    ("left", "right", "ruling", "ask", "answer"),
    [
        (SOFT % 1, SOFT % 3, SOFT % 4, lambda game: game.fall(30, "water").pool, 0),
        (WOOD % 1, WOOD % 3, WOOD % 5, lambda game: game.dent(5), 5),
        (DOUBLE % 3, DOUBLE % 4, DOUBLE % 5, lambda game: game.double(1), 5),
        (DOUBLE % 3, WHOLE % 4, WHOLE % 5, lambda game: game.double(1), 5),
        (WHOLE % 3, DOUBLE % 4, DOUBLE % 5, lambda game: game.double(1), 5),
        (BOB % "Rob", BOB % "Bo", BOB % "Bert", lambda game: game.names(2).result, "Bert"),
        (NO_STEP, "rules: {fall: {steps: {damage: 1}}}", NO_STEP, lambda game: game.fall(5).pool, 1),
        (ICE % 1, NO_ICE, ICE % 7, lambda game: game.stuff("Ice").hard, 7),
        (NO_ICE, ICE % 1, ICE % 7, lambda game: game.stuff("Ice").hard, 7),
        (NO_ICE, ICE % 1, NO_ICE, lambda game: game.stuff("Glass").hard, 2),
    ],
)
def test_a_conflict_names_both_files_until_it_is_settled(left, right, ruling, ask, answer):
    bases = sides(left, right)
    [message] = messages_of(pack("both", "", *bases))
    assert (message.code, message.span.source.path) == ("conflict", "both.yaml")
    assert "left.yaml:2 and right.yaml:2" in message.message
    assert ask(module_of(ruling, *bases)) == answer


def test_changing_something_else_settles_nothing():
    files = house("tables: {stuff: {rows: {Wood: {cost: 1}}}}", *sides(WOOD % 1, WOOD % 3))
    assert [each.code for each in messages_of(files)] == ["conflict"]


def test_two_bases_define_one_name():
    bases = [pack(name, "rules: {luck: {formula: d6}}", CLIFFS) for name in ("left", "right")]
    [message] = messages_of(pack("both", "", *bases))
    assert (message.code, message.span.source.path) == ("duplicate", "both.yaml")
    assert "left.yaml:1" in message.message
    assert "right.yaml:1" in message.message


def save(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("mine", ["rules/mine.yaml", "rules/mine/pack.yaml"])
@pytest.mark.parametrize(
    ("base", "name"),
    [
        ("rules/cliffs.yaml", "cliffs"),
        ("rules/cliffs.yml", "cliffs.yml"),
        ("rules/cliffs/pack.yaml", "cliffs"),
        ("rules/cliffs/pack.yaml", "cliffs/pack.yaml"),
        ("games/cliffs/pack.yaml", "{up}games/cliffs/"),
        ("games/cliffs.yaml", "{up}games\\cliffs.yaml"),
        ("rules/prowlers-paragons.yaml", "prowlers-paragons"),
    ],
)
def test_where_a_base_is_found(mine, base, name):
    name = name.format(up="../" * mine.count("/"))
    save({base: pack_text(BASE), mine: pack_text(f"extends: {name}\n{SOFTER}")})
    assert built(find_pack("mine")).module.fall(30, "water").pool == 1


def test_change_in_a_second_file():
    save({"cliffs.yaml": pack_text(BASE), "mine/pack.yaml": pack_text("extends: cliffs"), "mine/more.yaml": SOFTER})
    assert built(find_pack("mine")).module.fall(30, "water").pool == 1


def test_only_the_yaml_of_a_base_elsewhere_is_read(monkeypatch):
    save({"games/cliffs/pack.yaml": pack_text(BASE), "games/cliffs/notes.txt": "[", "games/other.yaml": "["})
    save({"rules/mine.yaml": pack_text("extends: ../games/cliffs")})
    read, read_bytes = set(), Path.read_bytes
    monkeypatch.setattr(Path, "read_bytes", lambda path: read.add(path.as_posix()) or read_bytes(path))
    assert run_cli("check", "rules/mine.yaml").exit_code == 0
    assert {path for path in read if not Path(path).is_absolute()} == {"rules/mine.yaml", "games/cliffs/pack.yaml"}


@pytest.mark.parametrize(
    ("extends", "words"),
    [
        ({"a": "b", "b": "c", "c": "a"}, "a → b → c → a"),
        ({"a": "a"}, "a → a"),
        ({"a": "prowlers-paragon"}, "Did you mean `prowlers-paragons`?"),
    ],
)
def test_a_base_that_cannot_be_had(extends, words):
    save({f"rules/{name}.yaml": pack_text(f"extends: {base}") for name, base in extends.items()})
    result = run_cli("check", "rules/a.yaml")
    assert (result.exit_code, result.output.count("error[")) == (1, 1)
    assert words in result.output


def test_a_bases_warnings_are_its_own():
    base = BASE.replace("10+: Storm", "10-12: Storm, 13: Never").replace(
        "options:", "options:\n  idle: {type: int, default: 1}"
    )
    mine = "extends: cliffs\n" + change("tables: {weather: {rows: {7-9: Fog}}}")
    save({"rules/cliffs.yaml": pack_text(base), "rules/mine.yaml": pack_text(mine)})
    assert run_cli("check", "--strict", "rules/cliffs.yaml").exit_code == 1
    assert run_cli("check", "--strict", "rules/mine.yaml").exit_code == 0


def test_a_faulty_base_answers_for_itself():
    base = pack("cliffs", BASE.replace("7-9: Rain", "8-9: Rain"))
    [message] = messages_of(house(SOFT % 1, base))
    assert (message.code, message.span.source.path) == ("gap", "cliffs.yaml")


def interface(module):
    parts = {name: getattr(module, name) for name in module.__all__}
    ours = {name for name, part in parts.items() if inspect.isfunction(part) or hasattr(part, "__dataclass_fields__")}
    return {name: name in ours and str(inspect.signature(parts[name])).replace(module.__name__, "") for name in parts}


def test_gritty_heroes_is_a_drop_in_for_its_base():
    save({"mine.yaml": pack_text("extends: gritty-heroes")})
    base = built(find_pack(ROOT / "rules/prowlers-paragons")).module
    gritty = built(find_pack("mine.yaml")).module
    assert interface(gritty) == interface(base)
    seen = [(game.fall(100, 6).attack, game.fall(100, 6).defense, game.condition(6, 12)) for game in (base, gritty)]
    assert seen == [(10, 3, "defeated"), (12, 2, "dead")]


def test_part_of_a_table_does_not_settle_its_replacement():
    whole = "tables: {weather: {replace: {roll: d2, rows: {1: Sun, 2: Hail}}}}"
    part = "tables: {weather: {rows: {7-9: Fog}}}"
    for bases in (sides(part, whole), sides(whole, part)):
        [message] = messages_of(house("tables: {weather: {title: Sky}}", *bases))
        assert message.code == "conflict"
        assert module_of(whole, *bases).weather(2).result == "Hail"


def test_a_conflict_over_a_row_is_settled_by_adding_it_again():
    assert module_of("tables: {stuff: {add: {Ice: [7, 1]}}}", *sides(NO_ICE, ICE % 1)).stuff("Ice").hard == 7

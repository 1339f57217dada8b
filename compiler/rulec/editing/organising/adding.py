"""New tables, rules, options and sheets, each of which is valid as it stands."""

from collections.abc import Callable, Collection, Iterable, Mapping
from itertools import count
from unicodedata import normalize

from rulec.check.definitions import rival_sections
from rulec.diagnostics import quoted
from rulec.diagnostics.wording import capital
from rulec.editing.edits import Edit, Refused
from rulec.editing.homes import file_for
from rulec.editing.organising.rewriting import Rewriting, new_errors
from rulec.editing.outline import Item, outline_of
from rulec.editing.snapshot import Snapshot
from rulec.editing.splicing.values import Braces, Value
from rulec.immutable import immutable
from rulec.model.types import in_words
from rulec.syntax.names import name_from

NOUNS = {"tables": "table", "rules": "rule", "options": "option", "sheets": "sheet", "types": "type"}
# The shapes that each section offers, with the words that describe them.
SHAPES = {
    "tables": {
        "rolled": "Rolled with dice",
        "list": "A list, with every line as likely",
        "named": "Named rows with columns, such as weapons",
        "lookup": "Looked up by a number, such as a level",
    },
    "rules": {"check": "A roll against a target", "formula": "A formula"},
    "options": {"number": "A number", "switch": "On or off"},
    "sheets": {
        "screen": "A GM's screen",
        "handout": "A handout for the GM",
        "players": "A handout for players, without secrets",
        "cards": "Cards",
    },
}
USUAL_DICE = "d6"
DICE: Mapping[str, list[str]] = {
    **{f"d{sides}": [str(face) for face in range(1, sides + 1)] for sides in (4, 6, 8, 10, 12, 20)},
    "2d6": [str(total) for total in range(2, 13)],
    "d66": [f"{tens}{ones}" for tens in range(1, 7) for ones in range(1, 7)],
    "d100": [f"{low}-{low + 9}" for low in range(1, 100, 10)],
}


@immutable
class New:
    section: str
    title: str
    shape: str
    dice: str = USUAL_DICE

    @property
    def name(self) -> str:
        return name_for(self.section, self.title)


def name_for(section: str, words: str) -> str:
    return name_from(normalize("NFC", words).replace("'", "").replace("’", ""), NOUNS[section])


def title_for(name: str, words: str) -> str:
    """Return the title that keeps the designer's words, which is blank if the name prints as those anyway."""
    words = " ".join(words.split())
    return "" if words == name or capital(words) == in_words(name) else words


def check_free(items: Iterable[Item], section: str, name: str) -> None:
    for item in items:
        if item.name == name and item.section in rival_sections(section):
            owner = "This pack" if item.is_own else "The game that this pack extends"
            raise Refused(f"{owner} already has the {NOUNS[item.section]} {quoted(name)}. Choose another name.")


def add_definition(snapshot: Snapshot, new: New, in_editor: str | None = None) -> list[Edit]:
    title, items = title_for(new.name, new.title), outline_of(snapshot)
    check_free(items, new.section, new.name)
    body: dict[str, Value] = {"title": title} if title else {}
    body |= _body(new, _namer({new.name, *(item.name for item in items)}))
    entries: list[tuple[str | None, Value]] = [(new.name, Braces(body) if new.section == "options" else body)]
    # A pack with no sheets gets `reference` unasked, and its first sheet should not take that away.
    is_first_sheet = new.section == "sheets" and not any(item.section == "sheets" for item in items)
    if is_first_sheet and new.name != "reference":
        entries.insert(0, ("reference", {"layout": "handout"}))
    rewriting = Rewriting(snapshot)
    rewriting.change(file_for(snapshot, new.section, in_editor), lambda file: file.insert_all([new.section], entries))
    for error in new_errors(snapshot, rewriting.after):
        raise Refused(f"{quoted(new.name)} will not do: {error.message}. Choose another name.")
    return rewriting.edits()


def sample_rows(dice: str) -> dict[str, Value]:
    """Return the rows that a new table has until the designer writes their own."""
    return {key: f"Result {key}" for key in DICE[dice]}


def _namer(taken: Collection[str]) -> Callable[[str], str]:
    """An input or step should not hide one of the pack's own names."""
    return lambda wish: next(
        name for number in count(1) if (name := wish if number == 1 else f"{wish}_{number}") not in taken
    )


def _body(new: New, free: Callable[[str], str]) -> Mapping[str, Value]:
    bonus, target, total, success, level = map(free, ("bonus", "target", "total", "success", "level"))
    bodies: Mapping[str, Mapping[str, Value]] = {
        "rolled": {"roll": new.dice, "rows": sample_rows(new.dice)},
        "list": {"rows": ["First", "Second", "Third", "Fourth"]},
        "named": {
            "columns": Braces(value="int", description="text"),
            "rows": {"First": ("1", "Describe it"), "Second": ("2", "Describe it")},
        },
        "lookup": {
            "by": Braces({level: "int"}),
            "columns": Braces(value="int"),
            "rows": {"up to 4": "1", "5-9": "2", "10+": "3"},
        },
        "check": {
            "inputs": {bonus: Braces(type="int", default="0"), target: Braces(type="int", default="10")},
            "steps": {total: f"d20 + {bonus}", success: f"{total} >= {target}"},
            "returns": (total, success),
        },
        "formula": {"inputs": {bonus: Braces(type="int", default="0")}, "formula": f"2d6 + {bonus}"},
        "number": {"type": "int", "default": "1"},
        "switch": {"type": "bool", "default": "no"},
        "handout": {"layout": "handout"},
        "players": {"layout": "handout", "audience": "players"},
        "screen": {"layout": "screen"},
        "cards": {"layout": "cards"},
    }
    return bodies[new.shape]

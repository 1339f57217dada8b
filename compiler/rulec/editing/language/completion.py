"""The keys and names that may be typed at the cursor."""

import re
from collections.abc import Iterator
from contextlib import suppress

from rulec.check.definitions import KINDS
from rulec.check.namespace import KIND_OF_SECTION
from rulec.diagnostics import CompileError
from rulec.editing.language.built_ins import built_ins
from rulec.editing.language.choices import choices_at
from rulec.editing.language.spots import MARKER, Spot, closers, spot_at
from rulec.editing.snapshot import Snapshot
from rulec.formats.pack.scalars import scalar
from rulec.immutable import immutable
from rulec.syntax.names import KEYWORDS, is_name
from rulec.syntax.yaml.nodes import Map, Node, Scalar

_LOCALS = {"inputs": "input", "steps": "step", "start": "step", "by": "key", "columns": "column"}
_TAKES_TABLE = re.compile(r"(?<!\w)(?:roll|rolls|draw)\(\s*$")
# A new name is about to be made up here.
_LOOP_ITEM = re.compile(r"(?<!\w)for\s+$")
_Definitions = dict[tuple[str, str], list[Node]]


@immutable
class Completion:
    """`text` takes the place of the word at the cursor. `kind` is a word for the designer, such as "input"."""

    label: str
    text: str
    kind: str = ""
    about: str = ""


def completions_at(snapshot: Snapshot, path: str, offset: int) -> list[Completion]:
    """Return all that fits, the most likely first. The editor narrows them down to the letters typed."""
    spot = spot_at(snapshot, path, offset, is_head=snapshot.is_head(path))
    if spot is None or spot.word[:1].isdigit():
        return []
    found: dict[str, Completion] = {}
    for each in _in_formula(snapshot, spot) if spot.is_formula else _outside_formula(snapshot, spot):
        found.setdefault(each.label, each)
    return list(found.values())


def _outside_formula(snapshot: Snapshot, spot: Spot) -> Iterator[Completion]:
    shape, is_alone = spot.shape, spot.scalar.text.strip() == MARKER
    has_colon = snapshot.text(spot.place.path)[spot.place.end :].lstrip(" ").startswith(":")
    colon = ": " if spot.is_key and not has_colon else ""
    holder = spot.trail[-1]
    taken = [key.text for key, _ in holder] if isinstance(holder, Map) else []
    if spot.is_key and shape.keys:
        free = [key for key in shape.keys if key not in taken and is_alone]
        yield from (Completion(key, key + colon, "key", shape.child(key).description) for key in free)
    elif shape.words and not spot.is_key:
        yield from (Completion(word, word, "", shape.description) for word in shape.words)
    elif not spot.is_prose and (is_alone or "rows" not in spot.route):
        definitions, is_bare = _definitions(snapshot, spot), is_alone and spot.scalar.span.text == MARKER
        for name in choices_at(snapshot, spot):
            if name not in taken:
                text = scalar(name, in_brackets=True) if is_bare else name
                yield Completion(name, text + colon, *_what_is(name, definitions))


def _in_formula(snapshot: Snapshot, spot: Spot) -> Iterator[Completion]:
    if _LOOP_ITEM.search(spot.before) or spot.route[-1] == "for" and not spot.before.strip():
        return
    definitions, names = _definitions(snapshot, spot), choices_at(snapshot, spot)
    if spot.before.endswith(".") and not spot.before.endswith(".."):
        yield from (Completion(name, name) for name in names if is_name(name))
        return
    is_printed = spot.is_prose and not {"about", "notes"}.isdisjoint(spot.route[-2:])
    if is_printed or _TAKES_TABLE.search(spot.before):
        yield from (Completion(name, name, *_what_is(name, definitions)) for name in names)
        return
    local = {each.label: each for each in _locals(spot, definitions)}
    # If a fault kept the checker from the spot, the text still says what the definition has.
    names = names or [*local, *(name for section, name in definitions if section == "options")]
    own_step = spot.route[len(spot.route) - spot.route[::-1].index("steps") :][:1] if "steps" in spot.route else ()
    for name in filter(is_name, names):
        if (name,) != own_step:
            yield local.get(name) or Completion(name, name, *_what_is(name, definitions))
    yield from _arguments(spot, definitions)
    for (section, name), nodes in definitions.items():
        if section in ("rules", "tables", "types") and (section, name) != ("rules", spot.owner[1]):
            yield Completion(name, name, KIND_OF_SECTION[section], _about(nodes[0]))
    for name, (call, about) in built_ins().items():
        yield Completion(name, name, "built-in", f"`{call}`: {about}")
    yield from (Completion(word, word) for word in sorted(KEYWORDS - {"true", "false"}))


def _arguments(spot: Spot, definitions: _Definitions) -> Iterator[Completion]:
    """Yield the inputs of the rule or table whose brackets the spot is in, to give one by name."""
    if not spot.before.rstrip().endswith(("(", ",")):
        return
    depth = len(closers(spot.before))
    calls = [each for each in re.finditer(r"(\w+)\(", spot.before) if len(closers(spot.before[: each.end()])) == depth]
    for section, part in (("rules", "inputs"), ("tables", "by"), ("types", "fields")) if calls else ():
        for node in definitions.get((section, calls[-1][1]), ()):
            for key, field in node.entries(part) if isinstance(node, Map) else ():
                yield Completion(f"{key.text} =", f"{key.text} = ", f"for {calls[-1][1]}", _about(field))


def _locals(spot: Spot, definitions: _Definitions) -> Iterator[Completion]:
    holders = [*definitions.get(spot.owner, ()), *spot.trail[2:]]
    holders += filter(None, [each.get("add") for each in holders if isinstance(each, Map)])
    for holder in holders:
        for part, kind in _LOCALS.items() if isinstance(holder, Map) else ():
            assert isinstance(holder, Map)
            for key, node in holder.entries(part):
                if MARKER not in key.text:
                    yield Completion(key.text, key.text, kind, _about(node))


def _definitions(snapshot: Snapshot, spot: Spot) -> _Definitions:
    """Read the definitions from the YAML, so that faulty ones are offered too."""
    roots = [spot.trail[0]]
    with suppress(CompileError):
        paths = (file.path for pack in snapshot.packs for file in pack.files)
        roots += filter(None, (snapshot.root(path) for path in paths if path != spot.place.path))
    found: _Definitions = {}
    for root in roots:
        for section in KINDS:
            for key, node in root.entries(section) if isinstance(root, Map) else ():
                if is_name(key.text) and MARKER not in key.text:
                    found.setdefault((section, key.text), []).append(node)
    return found


def _what_is(name: str, definitions: _Definitions) -> tuple[str, str]:
    for section in ("options", "tables", "rules", "types", "sheets"):
        if nodes := definitions.get((section, name)):
            return KIND_OF_SECTION[section], _about(nodes[0])
    return "", ""


def _about(node: Node) -> str:
    if isinstance(node, Map):
        return (node.text("about") or node.text("title") or node.text("label")).replace(MARKER, "")
    return f"`{node.text.strip()}`" if isinstance(node, Scalar) and MARKER not in node.text and node.text else ""

"""Decides which definitions are secret, and writes `secret: yes` into them before they are checked.

A definition is secret if it says so, or if the sheets show it only to the GM's eyes. Across house rules, what one pack
decides holds until a pack that builds on it says otherwise.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from rulec.check.definitions import Definitions
from rulec.check.house_rules.ledger import Layer, as_parts, with_part
from rulec.check.types.literals import flag_from
from rulec.immutable import immutable
from rulec.syntax.yaml.nodes import Map, Node, Scalar

# A section and a name.
_Name = tuple[str, str]
_SECTIONS = {"table": "tables", "rule": "rules", "option": "options", "type": "types"}


@immutable
class _Statement:
    layer: Layer
    value: Scalar
    conceals: bool


class Secrecy:
    """Collects what each pack of a stack says about `secret` and `audience`."""

    def __init__(self, definitions: Definitions) -> None:
        self._definitions = definitions
        self._said: defaultdict[tuple[str, str, str], list[_Statement]] = defaultdict(list)
        self._columns: set[tuple[str, str]] = set()

    def hear(self, layer: Layer, section: str, name: str, node: Node) -> None:
        """Take note of a definition, or of a change to one."""
        if not isinstance(node, Map):
            return
        if (whole := node.get("replace")) is not None:
            self.hear(layer, section, name, whole)
        if value := node.scalar("secret"):
            self._add((section, name, "secret"), _Statement(layer, value, flag_from(value.text.strip()) is not False))
        if section == "sheets" and (value := node.scalar("audience")):
            self._add((section, name, "audience"), _Statement(layer, value, value.text.strip() == "players"))

    def hear_sheets(self, layer: Layer, sheets: Iterable[Map], written: Iterable[Map] = ()) -> None:
        """Take note of what the sheets that this pack knows keep from the players.

        `written` holds its own sheets and changes to sheets, whose secret lines count even if a change is set aside.
        """
        sheets = list(sheets)
        self._columns |= _concealed_columns(sheets, self._definitions)
        for section, name in _concealed(sheets, written, self._definitions):
            if not self._said[section, name, "secret"]:
                key = self._definitions.sections[section][name].key
                self._add((section, name, "secret"), _Statement(layer, key.saying("yes"), True))

    def settle(self) -> None:
        """Write what has been decided so far into the definitions. Where bases disagree, the secret is kept."""
        said = {name: statements for (section, name, _), statements in self._said.items() if section == "tables"}
        revealed = {name for name in said if said[name] and not any(each.conceals for each in said[name])}
        self._definitions.secret_columns = {each for each in self._columns if each[0] not in revealed}
        for (section, name, part), statements in self._said.items():
            definition = self._definitions.sections[section].get(name)
            if statements and definition and not definition.broken:
                value = max(statements, key=lambda each: each.conceals).value
                if definition.parts.get(part) is not value:
                    node = with_part(as_parts(definition.node, "type"), value.saying(part), value)
                    self._definitions.sections[section][name] = replace(definition, node=node)

    def _add(self, about: tuple[str, str, str], statement: _Statement) -> None:
        standing = [each for each in self._said[about] if each.layer not in statement.layer.beneath]
        self._said[about] = [*standing, statement]


def settle_secrets(definitions: Definitions) -> None:
    """Decide the secrets of a pack that extends no other."""
    secrecy, layer = Secrecy(definitions), Layer(definitions.name, definitions.name, frozenset())
    for section, found in definitions.sections.items():
        for name, definition in found.items():
            secrecy.hear(layer, section, name, definition.node)
    secrecy.hear_sheets(layer, (each.parts for each in definitions.sections["sheets"].values() if not each.broken))
    secrecy.settle()


def _concealed(sheets: Iterable[Map], written: Iterable[Map], definitions: Definitions) -> set[_Name]:
    """Return what the sheets keep from the players.

    A secret panel or line hides what it lists, unless a sheet for players lists that openly. A secret sheet, and a
    secret grid or chart, say less about their subject: they hide only what is in the open on no other sheet.
    """
    hidden, doubtful, told, open_anywhere = (set[_Name]() for _ in range(4))
    tells_everything = False
    for sheet in sheets:
        for_players = sheet.text("audience") == "players" and not _is_secret(sheet)
        tells_everything |= for_players and "panels" not in sheet and "show" not in sheet
        for name, is_listed, is_secret, line in _lines(sheet, definitions):
            if is_secret and is_listed:
                hidden.add(name)
            elif is_secret or _is_secret(sheet):
                doubtful.add(name)
            elif not _has_some_rows(line):
                open_anywhere.add(name)
                if for_players and is_listed:
                    told.add(name)
    for sheet in written:
        hidden |= {name for name, is_listed, is_secret, _ in _lines(sheet, definitions) if is_secret and is_listed}
    return hidden - told if tells_everything else (hidden - told) | (doubtful - open_anywhere)


def _concealed_columns(sheets: Iterable[Map], definitions: Definitions) -> set[tuple[str, str]]:
    """Return each table and column that is printed only in secret, by the same rules as for a whole table."""
    hidden, doubtful, told, open_anywhere = (set[tuple[str, str]]() for _ in range(4))
    for sheet in sheets:
        for (section, name), is_listed, is_secret, line in _lines(sheet, definitions):
            if section != "tables" or not is_listed:
                continue
            chosen = (
                [each for each in line.items("columns") if isinstance(each, Scalar)] if isinstance(line, Map) else []
            )
            if chosen and isinstance(line, Map):
                chosen += [each for each in (line.get("card_title"), *line.items("stats")) if isinstance(each, Scalar)]
            every = [key for key, _ in definitions.sections[section][name].parts.entries("columns")]
            columns = {(name, each.text.strip()) for each in chosen or every}
            if is_secret or _is_secret(sheet):
                (hidden if is_secret else doubtful).update(columns)
            elif not _has_some_rows(line):
                open_anywhere |= columns
                told |= columns if sheet.text("audience") == "players" else set()
    partly_open = {name for name, _ in open_anywhere}
    return {each for each in (hidden - told) | (doubtful - open_anywhere) if each[0] in partly_open}


def _lines(sheet: Map, definitions: Definitions) -> Iterator[tuple[_Name, bool, bool, Node]]:
    """Yield what each line of `show` names, whether it prints that very thing, whether it is secret, and the line."""
    lines = [(line, False) for line in sheet.items("show")]
    for panel in sheet.items("panels"):
        if isinstance(panel, Map):
            lines += [(line, _is_secret(panel)) for line in panel.items("show")]
    lines += [
        (member, is_secret or _is_secret(line))
        for line, is_secret in lines
        if isinstance(line, Map)
        for member in (*line.items("together"), *line.items("each"))
    ]
    for line, in_secret_panel in lines:
        if isinstance(line, Scalar):
            kind, name, is_secret = "", line.text, in_secret_panel
        elif isinstance(line, Map):
            kind = next((each for each in (*_SECTIONS, "grid", "chart") if each in line), "")
            name, is_secret = line.text(kind), in_secret_panel or _is_secret(line)
        else:
            continue
        sections = [_SECTIONS[kind]] if kind in _SECTIONS else _SECTIONS.values()
        if section := next((each for each in sections if name in definitions.sections[each]), None):
            yield (section, name), kind not in ("grid", "chart"), is_secret, line


def _has_some_rows(line: Node) -> bool:
    """Such a line never opens a secret table to the players, who would get its other rows too."""
    return isinstance(line, Map) and "rows" in line


def _is_secret(node: Map) -> bool:
    return bool(flag_from(node.text("secret")))

"""Lays each pack over its bases. After this pass there is one set of definitions, as if one author had written it."""

from dataclasses import replace

from rulec.check.catalog import Catalog
from rulec.check.definitions import KINDS, Definition, Definitions, PackFiles, gather, rival_of
from rulec.check.house_rules.ledger import Editor, Layer, Ledger, as_parts, changed_field, with_part, without
from rulec.check.house_rules.rule_changes import changed_rule
from rulec.check.house_rules.table_changes import changed_table
from rulec.check.namespace import KIND_OF_SECTION
from rulec.check.secrecy import Secrecy
from rulec.diagnostics import AlreadyReported, Fault, Mark, Report, did_you_mean, quoted
from rulec.syntax.markup import read_markup
from rulec.syntax.yaml.nodes import Map, Node, Scalar

_TEXTS = ("title", "label", "about", "source", "notes", "secret")


def merge(pack: PackFiles, own: Definitions, report: Report) -> Definitions:
    stack = _Stack(own, report)
    stack.lay(pack, own)
    # A change that is at fault may be the very one that would settle a conflict.
    if not (pack.is_only_bases or report.errors):
        stack.ledger.report_conflicts(own.head.key("extends").span, report)
    stack.merged.record = tuple(stack.ledger.changes)
    return stack.merged


def short_of_change(pack: PackFiles, section: str, name: str) -> tuple[Editor, Catalog]:
    """Merge all but the pack's own change to one definition, for a tool that is about to write that change."""
    own = gather(pack, Report())
    own.changes = [(kind, each) for kind, each in own.changes if (kind, each.name) != (section, name)]
    stack = _Stack(own, Report())
    layer = stack.lay(pack, own)
    return Editor(stack.ledger, layer, Report(), section, name, ""), Catalog(stack.merged, Report())


class _Stack:
    def __init__(self, own: Definitions, report: Report) -> None:
        self.own, self.report = own, report
        self.merged = Definitions(own.name, own.head, undecided_files=own.undecided_files)
        self.ledger = Ledger(self.merged.uses)
        self.secrecy = Secrecy(self.merged)
        self.sheet_editors: dict[str, Layer] = {}
        self.layers: dict[int, Layer] = {}
        self.authors: dict[tuple[str, str], Layer] = {}

    def lay(self, pack: PackFiles, found: Definitions | None = None) -> Layer:
        """Apply a pack's bases and then the pack itself. A base that is met twice is applied once."""
        if id(pack) not in self.layers:
            bases = [self.lay(base) for base in pack.bases]
            found = found or gather(pack, self.report)
            beneath = frozenset(bases).union(*(base.beneath for base in bases))
            layer = self.layers[id(pack)] = Layer(pack.name, found.head.text("title", pack.name), beneath)
            self.merged.incomplete |= found.incomplete
            self.merged.faulty |= found.faulty
            self.merged.markdown_files |= found.markdown_files
            if found is self.own:
                self._set_examples_aside()
            else:
                self.merged.base_heads.append(found.head)
            for section, definitions in found.sections.items():
                for name, definition in definitions.items():
                    self._define(layer, section, name, definition)
            for section, change in sorted(found.changes, key=lambda each: list(KINDS).index(each[0])):
                self._apply(layer, section, change)
            self._decide_secrets(layer, found)
        return self.layers[id(pack)]

    def _decide_secrets(self, layer: Layer, found: Definitions) -> None:
        """What a pack says about secrets counts even where a conflict with another base sets its change aside."""
        own = [(section, each) for section, named in found.sections.items() for each in named.values()]
        written: list[Map] = []
        for section, each in (*own, *found.changes):
            if not each.broken:
                self.secrecy.hear(layer, section, each.name, each.node)
            if section == "sheets" and not each.broken:
                self.sheet_editors[each.name] = layer
                whole = each.parts.get("replace")
                written.append(whole if isinstance(whole, Map) else each.parts)
        self.secrecy.settle()
        known = [
            each.parts
            for name, each in self.merged.sections["sheets"].items()
            if not each.broken and self.sheet_editors.get(name) in (layer, *layer.beneath)
        ]
        self.secrecy.hear_sheets(layer, known, written)
        self.secrecy.settle()

    def _set_examples_aside(self) -> None:
        """A base's examples describe the base, so they cannot fail a house rule."""
        for section in ("tables", "rules"):
            for name, definition in self.merged.sections[section].items():
                self._keep_examples(name, definition.parts)
                self.merged.sections[section][name] = replace(definition, node=without(definition.parts, "examples"))

    def _keep_examples(self, name: str, parts: Map) -> None:
        self.merged.base_examples.setdefault(name, []).extend(parts.items("examples"))

    def _define(self, layer: Layer, section: str, name: str, definition: Definition) -> None:
        if earlier := rival_of(self.merged, section, name):
            key, first = definition.key, earlier.key.span
            message = f"{quoted(name)} is defined here, and already at {first.source.path}:{first.line}"
            hint = f"To alter the base's, write it under `change:`, `{section}:`, `{name}:`. Otherwise rename it."
            if not any(self.authors.get((each, name)) in layer.beneath for each in KINDS):
                places = " and ".join(f"{each.source.path}:{each.line}" for each in (first, key.span))
                message = f"two bases both define {quoted(name)}: {places}"
                hint = "Rename it in one of them, or move it to a pack that both extend."
            self.report.error("duplicate", message, key.span, hint, marks=[Mark(first, "first defined here")])
            return
        self.merged.sections[section][name] = definition
        self.authors[section, name] = layer
        if layer.beneath:
            Editor(self.ledger, layer, self.report, section, name, "").note(
                "whole", definition.key, "", None, definition.key
            )

    def _apply(self, layer: Layer, section: str, change: Definition) -> None:
        definitions, name, errors = self.merged.sections[section], change.name, self.report.errors
        with self.report.recovering():
            if self.authors.get((section, name)) not in layer.beneath:
                raise self._unknown(layer, section, change.key)
            self.merged.uses.redefine(change.key, KIND_OF_SECTION[section], definitions[name].key)
            if not (change.broken or definitions[name].broken):
                editor = Editor(self.ledger, layer, self.report, section, name, self._why(change))
                definitions[name] = self._changed(editor, definitions[name], change)
        # What is half changed would only give further messages.
        if name in definitions and (change.broken or self.report.errors > errors):
            definitions[name] = replace(definitions[name], broken=True)

    def _why(self, change: Definition) -> str:
        """A reason is prose, so it follows its own pack's `markup`."""
        why = change.parts.text("why")
        return read_markup(why.strip()) if change.key.source in self.merged.markdown_files else why

    def _unknown(self, layer: Layer, section: str, key: Scalar) -> Exception:
        inherited = [pair for pair, author in self.authors.items() if author in layer.beneath]
        hint = did_you_mean(key.text, [name for each, name in inherited if each == section], " ").strip()
        if other := next((each for each, name in inherited if name == key.text), None):
            hint = f"It is {KINDS[other]}: put it under `{other}`."
        hint = hint or f"To bring in a new one, define it under `{section}`, outside `change`."
        message = f"the base has no {KINDS[section].split()[1]} {quoted(key.text)} to change"
        return AlreadyReported() if self.merged.incomplete else Fault("unknown-name", message, key.span, hint)

    def _changed(self, editor: Editor, old: Definition, change: Definition) -> Definition:
        parts = without(change.parts, "why")
        if (whole := parts.get("replace")) is not None:
            for stray, _ in without(parts, "replace"):
                hint = "`replace` gives a whole new one, so move this inside it."
                raise Fault("shape", f"`{stray.text}` does not go with `replace`", stray.span, hint)
            if not editor.may((), "", change.key, whole):
                return old
            self._keep_examples(old.name, old.parts)
            editor.note("whole", change.key, "", old.node, whole)
            return Definition(change.key, whole)
        node: Node
        if editor.section == "options":
            return replace(old, node=_changed_option(editor, old, change))
        if editor.section == "tables":
            node = changed_table(editor, parts, Catalog(self.merged, Report()))
        elif editor.section == "rules":
            node = changed_rule(editor, old.parts, parts)
        elif editor.section == "sheets":
            # Each of the two takes the other's place.
            node = without(old.parts, *(b for a, b in (("show", "panels"), ("panels", "show")) if a in parts))
        else:
            node = as_parts(old.node, "type")
        if "examples" in parts:
            node = with_part(node, parts.key("examples"), parts.get("examples") or node)
        if node.get("examples") is not old.parts.get("examples"):
            self._keep_examples(old.name, old.parts)
        settings = _TEXTS if editor.section in ("tables", "rules") else [key.text for key, _ in parts]
        return replace(old, node=editor.settings(node, parts, settings))


def is_spelled_out(change: Node | None) -> bool:
    """Return whether a change to an option has parts, and is not just the new value."""
    return isinstance(change, Map) and any(each in change for each in ("default", "why", *_TEXTS))


def _changed_option(editor: Editor, old: Definition, change: Definition) -> Node:
    """Apply a change to an option, which is its new value or `{default: …, why: …}`."""
    parts = without(change.parts, "why")
    parts = parts if is_spelled_out(change.node) else parts.holding([(change.key.saying("default"), change.node)])
    for key, _ in without(parts, "default", "type", "one_of", "min", "max", "signed", *_TEXTS):
        raise Fault("unknown-key", f"an option has no {quoted(key.text)}", key.span, "Its new value goes in `default`.")
    if not parts.pairs:
        raise Fault("shape", f"`{change.name}` is given no new value", change.key.span, "Add `default:` and the value.")
    node = as_parts(old.node, "type")
    if (value := parts.get("default")) is not None and editor.may(("default",), "", change.key, value):
        editor.note("value", change.key, "", node.get("default") or change.key.saying("none"), value)
        node = with_part(node, parts.key("default"), value)
    rest = without(parts, "default")
    retyped = changed_field(node, rest.holding([pair for pair in rest if pair[0].text in ("type", "one_of")]))
    editor.settings(node, rest, ("type", "one_of"))
    return editor.settings(retyped, rest, [key.text for key, _ in without(rest, "type", "one_of")])

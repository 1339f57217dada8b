"""A pack's options as a form, and the edit that gives one a new value."""

from rulec.check.catalog import Catalog
from rulec.check.types.literals import read_value
from rulec.check.types.row_names import RowNames
from rulec.diagnostics import AlreadyReported, CompileError, Report, quoted
from rulec.editing.catalogs import catalog_of
from rulec.editing.edits import Edit, Refused, in_sentences
from rulec.editing.snapshot import Snapshot
from rulec.editing.splicing.document import Document
from rulec.editing.splicing.values import Braces, Value, node_of, value_of
from rulec.editing.typed_values import text_of, value_from
from rulec.immutable import immutable
from rulec.model.types import BOOL, Choice, Field, Maybe, describe, in_words, without_none
from rulec.syntax.yaml.nodes import Scalar


@immutable
class OptionField:
    """`was` is the base's value, if a house rule differs from it. A faulty option is not `is_sound`."""

    name: str
    label: str
    value: str
    is_own: bool
    is_sound: bool = False
    about: str = ""
    holds: str = ""
    choices: tuple[str, ...] = ()
    is_flag: bool = False
    was: str | None = None


def option_fields(snapshot: Snapshot) -> list[OptionField]:
    catalog = catalog_of(snapshot.files)
    base = catalog_of(snapshot.files.base()) if snapshot.files.bases else None
    own = {file.path for file in snapshot.files.files}
    fields = []
    for name, definition in catalog.options.items():
        parts, is_own = definition.parts, definition.key.source.path in own
        label = parts.text("title") or parts.text("label") or in_words(name)
        if (field := _field(catalog, name)) is None:
            fields.append(OptionField(name, label, parts.text("default"), is_own))
            continue
        value, inner = _shown(catalog, field), without_none(field.type)
        old = _field(base, name) if base and name in base.options else None
        was = _shown(base, old) if base and old else None
        choices = inner.members if isinstance(inner, Choice) else ()
        choices += ("none",) if choices and isinstance(field.type, Maybe) else ()
        about, holds, is_flag = _about(snapshot, name) or parts.text("about"), describe(field.type), field.type == BOOL
        fields.append(
            OptionField(name, label, value, is_own, True, about, holds, choices, is_flag, None if was == value else was)
        )
    return fields


def option_value(snapshot: Snapshot, name: str, typed: str) -> Value:
    """Return what was typed for an option as a value. Raises Refused if the option cannot hold it."""
    catalog = catalog_of(snapshot.files)
    field = _field(catalog, name) if name in catalog.options else None
    if field is None:
        raise Refused(f"First mend the option {quoted(name)} in the text.")
    value = value_from(typed, field.type)
    try:
        read_value(node_of(value, field.span), field.type, name, RowNames(catalog))
    except CompileError as error:
        raise Refused(in_sentences(error.diagnostics[0])) from None
    except AlreadyReported:
        raise Refused(f"First mend the type of {quoted(name)} in the text.") from None
    return value


def set_option(snapshot: Snapshot, name: str, value: Value) -> list[Edit]:
    """Return the edits that give one of the pack's own options a new default."""
    for file in snapshot.files.files:
        root = snapshot.root(file.path)
        for key, node in root.entries("options") if root else ():
            if key.text == name:
                document = Document(file.path, snapshot.text(file.path))
                if isinstance(node, Scalar):
                    return document.set(["options", name], Braces(type=node.text, default=value))
                return document.set(["options", name, "default"], value)
    raise Refused(f"The option {quoted(name)} is no longer in the pack.")


def _field(catalog: Catalog, name: str) -> Field | None:
    with Report().recovering():
        return catalog.option(name, catalog.options[name].key.span)[2]
    return None


def _shown(catalog: Catalog, field: Field) -> str:
    """A choice or a flag is spelled as its control spells it, and anything else as it is written."""
    value = field.default.value if field.default else None
    if value is None:
        return "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(without_none(field.type), Choice):
        return str(value)
    node = catalog.options[field.name].parts.get("default")
    return text_of(value_of(node)) if node else field.default.text if field.default else ""


def _about(snapshot: Snapshot, name: str) -> str:
    option = snapshot.compiled.program.pack.options.get(name)
    return str(option.info.about) if option else ""

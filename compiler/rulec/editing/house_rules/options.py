"""A new value for a base's option."""

from collections.abc import Mapping
from copy import copy

from rulec.check.house_rules.merge import is_spelled_out, short_of_change
from rulec.check.types.literals import read_field_value
from rulec.diagnostics import AlreadyReported, CompileError
from rulec.editing.edits import Refused
from rulec.editing.house_rules.draft import Draft, refuse_new_faults, trimmed
from rulec.editing.splicing.values import Value, node_of


def change_option(draft: Draft, value: Value) -> Draft:
    value, before, has_parts = trimmed(value), draft.snapshot, is_spelled_out(draft.get())
    if _is_the_bases(draft, value):
        trial = copy(draft)
        trial.remove(["default"] if has_parts else [])
        try:
            refuse_new_faults(before, trial.snapshot)
        except Refused:
            pass  # Two bases disagree, so the value stays written to settle it.
        else:
            return trial
    if has_parts:
        draft.set(["default"], value)
    else:
        # A record's fields could be taken for the parts of the change.
        draft.set([], {"default": value} if isinstance(value, Mapping) else value)
    return draft


def _is_the_bases(draft: Draft, value: Value) -> bool:
    _, catalog = short_of_change(draft.snapshot.files, "options", draft.name)
    if draft.name not in catalog.options:
        raise Refused(f"The base has no option `{draft.name}`.")
    key = catalog.options[draft.name].key
    try:
        _, default, field = catalog.option(draft.name, key.span)
        return value == default.text or read_field_value(node_of(value, key.span), field) == default.value
    except (CompileError, AlreadyReported):
        return False

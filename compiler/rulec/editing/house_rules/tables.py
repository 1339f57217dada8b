"""Changes to a base's table. Each is merged again before it is accepted, to prove that it gives the rows asked for."""

from collections.abc import Sequence
from copy import copy

from rulec.check.house_rules.ledger import as_parts
from rulec.editing.edits import Refused
from rulec.editing.house_rules.draft import UNSAYABLE, Draft, refuse_new_faults, trimmed
from rulec.editing.house_rules.formulas import is_same_formula
from rulec.editing.house_rules.requests import AddColumn, RemoveColumn, Request, SetColumnFormula, SetSetting, Several
from rulec.editing.house_rules.row_parts import RowParts
from rulec.editing.house_rules.table_state import TableState
from rulec.editing.house_rules.wanted_rows import WantedRows
from rulec.editing.splicing.values import Braces, value_of
from rulec.syntax.names import is_name, name_from
from rulec.syntax.yaml.nodes import Map

_NOUGHTS = {"text": "", "int": "0", "number": "0", "bool": "no"}


def change_table(draft: Draft, request: Request) -> Draft:
    requests = request.requests if isinstance(request, Several) else (request,)
    before, state = draft.snapshot, TableState(draft)
    settings = [each for each in requests if isinstance(each, (AddColumn, SetColumnFormula, SetSetting))]
    for each in settings:
        if isinstance(each, AddColumn):
            _add_column(draft, state, each)
        elif isinstance(each, SetColumnFormula):
            _set_column_formula(draft, state, each)
        else:
            _set_setting(draft, state, each)
    if settings:
        refuse_new_faults(before, draft.snapshot)
        rows, state = state.rows, TableState(draft)
        if any(isinstance(each, AddColumn) for each in settings) and state.summary(rows) != state.summary(state.rows):
            raise Refused(UNSAYABLE)
    if len(settings) == len(requests):
        return draft
    columns = [each.column for each in requests if isinstance(each, RemoveColumn)]
    return _with_rows(draft, state, WantedRows(state, requests), columns)


def _with_rows(draft: Draft, state: TableState, wanted: WantedRows, lost_columns: Sequence[str]) -> Draft:
    """Try the smallest way to write the rows first. If no way will do, the first refusal says why."""
    before, refusals = draft.snapshot, []
    for column in lost_columns:
        is_ours = state.is_replaced or column not in state.head.column_names
        if not is_ours or draft.get(*_home(state), "columns", column) is None:
            raise Refused(f"A house rule cannot take away the base's column `{column}`.")
    for pin, afresh in ((False, False), (True, False), (False, True), (True, True)):
        trial = copy(draft)
        try:
            RowParts(trial, state, pin=pin, afresh=afresh).write(wanted.paired(reunite=not pin))
            for column in lost_columns:
                trial.remove([*_home(state), "columns", column])
            refuse_new_faults(before, trial.snapshot)
            after = TableState(trial)
            if after.summary(after.rows) != after.summary(wanted.rows):
                raise Refused(UNSAYABLE)
        except Refused as refusal:
            refusals.append(refusal)
        else:
            return trial
    raise refusals[0]


def _home(state: TableState) -> tuple[str, ...]:
    return ("replace",) if state.is_replaced else ()


def _add_column(draft: Draft, state: TableState, request: AddColumn) -> None:
    name = request.column.strip()
    name, home = name if is_name(name) else name_from(name), (*_home(state), "columns")
    if name in state.head.column_names or draft.get(*home, name) is not None:
        raise Refused(f"`{state.name}` has a column `{name}` already.")
    if request.formula:
        column = Braces(formula=request.formula)
    elif request.default or request.type in _NOUGHTS:
        column = Braces(type=request.type, default=request.default or _NOUGHTS[request.type])
    else:
        column = Braces(type=request.type if request.type.endswith(" or none") else f"{request.type} or none")
    if state.is_replaced and draft.get(*home) is None:
        draft.set([*home, "result"], "text")
    draft.set([*home, name], column)


def _set_column_formula(draft: Draft, state: TableState, request: SetColumnFormula) -> None:
    route, columns = (*_home(state), "columns", request.column), state.head.definition.parts.get("columns")
    old = columns.get(request.column) if isinstance(columns, Map) else None
    base = as_parts(old, "type") if old is not None and not state.is_replaced else None
    is_base = base is not None and is_same_formula(base.text("formula"), request.formula)
    if base is not None and "formula" not in base or base is None and draft.get(*route, "formula") is None:
        raise Refused(f"`{request.column}` is not a column that is worked out.")
    # A new formula drops the base's type, so that is written again.
    kept = Braces({key.text: value_of(node) for key, node in base or () if key.text in ("type", "one_of")})
    ours = draft.get(*route)
    if is_base and (ours is None or value_of(ours) == {**kept, "formula": as_parts(ours, "type").text("formula")}):
        draft.remove(route)
    elif ours is None:
        draft.set(route, Braces(kept, formula=request.formula))
    else:
        draft.set([*route, "formula"], request.formula)


def _set_setting(draft: Draft, state: TableState, request: SetSetting) -> None:
    value, old = trimmed(request.value), state.head.definition.parts.get(request.setting)
    if not state.is_replaced and value == (value_of(old) if old else ""):
        draft.remove([request.setting])
    elif value == "" and (state.is_replaced or old is None):
        draft.remove([*_home(state), request.setting])
    else:
        draft.set([*_home(state), request.setting], value)

"""The edits that make, explain and take back a house rule. They touch only the pack's own files."""

from rulec.check.house_rules.ledger import without
from rulec.check.house_rules.merge import is_spelled_out
from rulec.editing.edits import Edit, Refused
from rulec.editing.house_rules.draft import Draft
from rulec.editing.house_rules.options import change_option
from rulec.editing.house_rules.requests import DropTablePart, Request, SetFormula, SetOption
from rulec.editing.house_rules.rules import change_rule
from rulec.editing.house_rules.tables import change_table
from rulec.editing.snapshot import Snapshot
from rulec.editing.splicing.values import value_of
from rulec.syntax.yaml.nodes import Map, Node, written


def house_rule(snapshot: Snapshot, request: Request, why: str = "") -> list[Edit]:
    """Return the edits for a request. A reason that the change has already is kept unless `why` gives another."""
    draft = _requested(snapshot, request)
    if why.strip() and draft.get() is not None:
        _give_reason(draft, why.strip())
    return draft.edits()


def starts_a_change(snapshot: Snapshot, request: Request) -> bool:
    """Return whether a request would be the first change to its definition. Raises Refused if it cannot be made."""
    return Draft(snapshot, request.section, request.name).get() is None and bool(house_rule(snapshot, request))


def set_why(snapshot: Snapshot, section: str, name: str, why: str) -> list[Edit]:
    draft = _existing(snapshot, section, name)
    change = draft.get()
    if why.strip():
        _give_reason(draft, why.strip())
    elif isinstance(change, Map) and "why" in change:
        draft.splice(draft.document.remove((*draft.route, "why")))
    return draft.edits()


def take_back(snapshot: Snapshot, section: str, name: str) -> list[Edit]:
    draft = _existing(snapshot, section, name)
    draft.remove([])
    return draft.edits()


def take_back_part(snapshot: Snapshot, request: Request, said: str) -> list[Edit]:
    """Rows are named by position, so a request that was made for an older change could hit the wrong one."""
    if said_by(_existing(snapshot, request.section, request.name).get()) != said:
        raise Refused("That house rule has changed since this list was made, so nothing was taken back.")
    return house_rule(snapshot, request)


def said_by(change: Node | None) -> str:
    return written(without(change, "why") if isinstance(change, Map) else change) if change else ""


def _requested(snapshot: Snapshot, request: Request) -> Draft:
    if not snapshot.files.bases:
        raise Refused("This pack extends no game, so it has no base to change.")
    draft = Draft(snapshot, request.section, request.name)
    if isinstance(request, DropTablePart):
        draft.remove(request.route)
        return draft
    if isinstance(request, SetOption):
        return change_option(draft, request.value)
    if isinstance(request, SetFormula):
        return change_rule(draft, request)
    return change_table(draft, request)


def _existing(snapshot: Snapshot, section: str, name: str) -> Draft:
    draft = Draft(snapshot, section, name)
    if draft.get() is None:
        raise Refused(f"This pack no longer changes `{name}`.")
    return draft


def _give_reason(draft: Draft, why: str) -> None:
    change = draft.get()
    assert change is not None
    if draft.section == "options" and not is_spelled_out(change):
        draft.set([], {"why": why, "default": value_of(change)})
    elif isinstance(change, Map) and "why" not in change:
        draft.splice(draft.document.insert(draft.route, why, key="why", at=0))
    else:
        draft.set(["why"], why)

"""Reports each walk without `for` that plainly cannot end."""

from rulec.diagnostics import Report, listing
from rulec.model.effects import Effects
from rulec.model.endless import cannot_end, changing_tallies
from rulec.model.expressions import Walk, reads, statements_in
from rulec.model.pack import Pack


def check_walks_end(pack: Pack, report: Report) -> set[str]:
    """Report the walks that can never end once they have begun, and return the rules that hold them."""
    if report.errors:
        return set()  # A faulty line under `next` has been left out, and would seem to be missing.
    effects, faulty = Effects(pack), set()
    for rule in pack.rules.values():
        for walk in statements_in(rule.body):
            if isinstance(walk, Walk) and walk.is_open and cannot_end(walk, effects):
                reason, hint = _reason_and_cure(walk)
                report.error("cycle", f"the walk `{walk.name}` can never end: {reason}", walk.source.span, hint)
                faulty.add(rule.name)
    return faulty


def _reason_and_cure(walk: Walk) -> tuple[str, str]:
    assert walk.condition
    read = [var for var in reads(walk.condition) if var in walk.carried]
    if moving := [var.name for var in read if var in changing_tallies(walk)]:
        reason = f"`next` only takes {listing(moving)} further from making its `while` false"
        return reason, "Look for a `+` that should be `-`, or a `>` that should be `<`, or the other way round."
    if read:
        cure = f"Give {listing([var.name for var in read], 'or')} a new value under `next`."
    else:
        cure = f"Make `while` read what `next` changes, such as `{walk.updates[0].var.name}`."
    return "nothing that its `while` reads can change", cure

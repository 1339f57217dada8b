"""Lists whose items have amounts, and choices among the rows of several tables."""

import re
from collections.abc import Sequence

from rulec.diagnostics import Fault, Span, did_you_mean, quoted
from rulec.model.types import Choice
from rulec.runtime import MOST_IN_BASKET, fold_name, split_amount
from rulec.syntax.yaml.nodes import Scalar


def repeated(text: str, choice: Choice, so_far: int, span: Span) -> list[str] | None:
    """Return the members that an item such as `3 Ale` stands for, in a list that has `so_far` items already."""
    if not (found := split_amount(text, choice.find)):
        return None
    count, member = found
    if count > 1 and so_far + count > MOST_IN_BASKET:
        message = f"the amounts in this list come to more than the limit of {MOST_IN_BASKET:,} items"
        raise Fault("limit", message, span, "For large amounts, use a list of records that each have a number.")
    return [member] * count


def refuse_amount(node: Scalar, choice: Choice) -> None:
    """Say what is wrong with an item that has an amount, so that the hint is about the right half of it."""
    text = " ".join(node.text.split())[:400]
    found = re.fullmatch(r"(?:[-−]?[\d.,/½¼¾]+|\d*d\d+) ?[x×]? (.+)|(.+) [x×] ?[-−]?[\d.,/½¼¾]+", text)
    if found and split_amount(f"1 {(name := found[1] or found[2])}", choice.find):
        message = f"the amount in {quoted(text)} must be a whole number, 0 or more"
        raise Fault("value", message, node.span, f"Write it like {quoted(f'3 {name}')}.")
    if found:
        hint = did_you_mean(name, choice.members)
        raise Fault("unknown-name", f"`{choice.name}` has no member {quoted(name)}", node.span, hint)


def joined_choice(choices: Sequence[Choice], span: Span) -> Choice:
    """Return the choice among the rows of all these tables."""
    tables = {table.name: table for choice in choices for table in choice.tables or (choice,)}
    owners: dict[str, str] = {}
    for table in tables.values():
        for member in table.members:
            if (owner := owners.setdefault(fold_name(member), table.name)) != table.name:
                message = f"{quoted(member)} is a row of both `{owner}` and `{table.name}`"
                raise Fault("duplicate", message, span, "Rename one of them, so that a name says which is meant.")
    if len(tables) == 1:
        return choices[0]
    members = tuple(member for table in tables.values() for member in table.members)
    return Choice(" or ".join(tables), members, tables=tuple(tables.values()))

"""Chooses which rows Foundry may draw from another table by itself."""

from collections.abc import Mapping, Sequence

# Foundry stops with an error when a draw goes through more tables than this below the first.
DEEPEST = 5


def safe_draws(wanted: Mapping[str, Sequence[str]]) -> set[tuple[str, str]]:
    """Given each table's targets, return the (table, target) pairs that form no loop and no chain that is too long."""
    safe: set[tuple[str, str]] = set()
    heights: dict[str, int] = {}
    entered: set[str] = set()
    waiting = [(name, False) for name in reversed(list(wanted))]
    while waiting:
        name, is_leaving = waiting.pop()
        if is_leaving:
            # A target with no height yet is still being explored, so it leads back here.
            targets = [target for target in wanted[name] if heights.get(target, DEEPEST) < DEEPEST]
            heights[name] = max((heights[target] + 1 for target in targets), default=0)
            safe.update((name, target) for target in targets)
        elif name not in entered:
            entered.add(name)
            waiting += [(name, True), *((target, False) for target in wanted[name])]
    return safe

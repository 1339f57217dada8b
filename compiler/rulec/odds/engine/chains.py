"""Solves an absorbing Markov chain exactly: from the odds of each state's next state, finds the odds of each ending.

The states are split into strongly connected components, which are groups whose members can all lead to each other.
Chance only flows one way between components, so each is handled once, after all those that feed it. Within one, states
are eliminated in turn: whatever led to a state is made to lead straight to where that state leads.

For example, a state leads to itself, to a win and to a loss with the weights 5, 2 and 1. Coming back changes nothing,
so the 5 is dropped, and the chance of a win is 2/3.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from heapq import heapify, heappop, heappush
from math import gcd, lcm
from typing import Any

from rulec.odds.budget import Budget, cost_of_reducing, cost_of_weights
from rulec.odds.distribution import Distribution
from rulec.odds.engine.lifting import leaving

# The weight of each thing that can come next. A tuple is a state, and anything else is an ending.
Row = dict[Any, int]
State = tuple[Any, ...]
# Each link of a chain is kept in memory, where it takes about as much room as this many bits of a weight.
_BITS_FOR_A_LINK = 800
# Lifting is quicker than elimination for a component of more states than this, with more links among them for each.
_FEW_STATES, _FEW_LINKS = 60, 5


@dataclass
class Chain:
    """`levels` holds the components. Each leads only to those in earlier levels. `doomed` states reach no ending."""

    rows: dict[State, Row] = field(default_factory=dict)
    levels: list[list[list[State]]] = field(default_factory=list)
    doomed: set[State] = field(default_factory=set)


def explore(starts: Iterable[Any], row_of: Callable[[State], Row], deepest: int, budget: Budget) -> Chain | None:
    """Find every state that can be reached, by Tarjan's algorithm. Give up on a path of over `deepest` states."""
    chain, links = Chain(), 0
    rows, levels = chain.rows, dict[State, int]()
    # A state waits in `unplaced` until its component is complete. `lowest` is the first place there that it leads to.
    unplaced: list[State] = []
    lowest: dict[State, int] = {}
    path: list[tuple[State, int, Iterator[Any]]] = []
    onward = first = iter(starts)
    while True:
        for state in onward:
            if type(state) is tuple and state not in rows:
                if len(path) >= deepest:
                    return None
                row = rows[state] = row_of(state)
                links += len(row)
                budget.spend(10 + len(row))
                budget.hold(len(rows), links * _BITS_FOR_A_LINK // len(rows))
                lowest[state], onward = len(unplaced), iter(row)
                path.append((state, len(unplaced), onward))
                unplaced.append(state)
                break
        else:
            if not path:
                return chain
            state, place, _ = path.pop()
            lowest[state] = min([place, *map(lowest.__getitem__, rows[state].keys() & lowest.keys())])
            if lowest[state] == place:
                _place(chain, unplaced[place:], levels)
                while len(unplaced) > place:
                    del lowest[unplaced.pop()]
            onward = path[-1][2] if path else first


def _place(chain: Chain, component: list[State], levels: dict[State, int]) -> None:
    """Put a component one level above the highest that it leads to."""
    exits = set[Any]().union(*map(chain.rows.__getitem__, component)).difference(component)
    level = 1 + max(filter(None, map(levels.get, exits)), default=0)
    if level > len(chain.levels):
        chain.levels.append([])
    chain.levels[level - 1].append(component)
    levels.update(dict.fromkeys(component, level))
    if exits <= chain.doomed:
        chain.doomed.update(component)


def endings(chain: Chain, start: Distribution, never: object, budget: Budget) -> Distribution:
    """Return the odds of each ending, with `never` as the outcome of going on for ever."""
    held, total = dict(start.weights), start.total
    for level in reversed(chain.levels):
        # Each flow gives every item of its row the share `factor * weight / divisor` of the total.
        flows = [_flow(chain, {state: held.pop(state, 0) for state in each}, never, budget) for each in level]
        scale = lcm(*{divisor for _, _, divisor in flows})
        total *= scale
        bits = total.bit_length()
        budget.spend((len(held) + sum(len(row) for row, _, _ in flows)) * cost_of_weights(bits) / 2)
        if scale > 1:
            held = {each: weight * scale for each, weight in held.items()}
        for row, factor, divisor in flows:
            share = factor * (scale // divisor)
            for each, weight in row.items():
                held[each] = held.get(each, 0) + share * weight
        budget.hold(len(held), bits)
    return Distribution({each: weight for each, weight in held.items() if weight}, total)


def _flow(chain: Chain, entering: Mapping[State, int], never: object, budget: Budget) -> tuple[Row, int, int]:
    """Return where the weight that enters a component leaves it, as a row, a factor and a divisor."""
    weight, state = sum(entering.values()), next(iter(entering))
    if not weight or state in chain.doomed:
        return {never: 1}, weight, 1
    if len(entering) == 1:
        row = chain.rows[state].copy()
        row.pop(state, None)
    else:
        is_tangled = sum(len(chain.rows[each].keys() & entering.keys()) for each in entering) > _FEW_LINKS * len(
            entering
        )
        lifted = leaving(chain.rows, entering, budget) if is_tangled and len(entering) > _FEW_STATES else None
        row = lifted or _eliminated(chain, entering, budget)
    divisor = sum(row.values())
    shared = gcd(weight, divisor)
    return row, weight // shared, divisor // shared


def _eliminated(chain: Chain, entering: Mapping[State, int], budget: Budget) -> Row:
    """Eliminate every state of a component, cheapest first. Return the row of one more state, which leads into it."""
    states = list(entering)
    rows = [{each: weight for each, weight in chain.rows[state].items() if each != state} for state in states]
    rows.append({state: weight for state, weight in entering.items() if weight})
    feeders: dict[State, set[int]] = {state: set() for state in states}
    for place, row in enumerate(rows):
        for state in row.keys() & feeders.keys():
            feeders[state].add(place)

    def cost(place: int) -> int:
        return len(feeders[states[place]]) * len(rows[place])

    waiting = [(cost(place), place) for place in range(len(states))]
    heapify(waiting)
    while waiting:
        known_cost, place = heappop(waiting)
        if cost(place) > known_cost:
            heappush(waiting, (cost(place), place))
            continue
        state, row, rows[place] = states[place], rows[place], {}
        before, after = feeders.pop(state), row.keys() & feeders.keys()
        for each in after:
            feeders[each] |= before
            feeders[each].discard(place)
        for feeder in sorted(before):
            rows[feeder] = _bypassing(rows[feeder], state, row, budget)
            if feeder < len(states):
                rows[feeder].pop(states[feeder], None)
                feeders[states[feeder]].discard(feeder)
    return rows[-1]


def _bypassing(row: Row, state: State, onward: Row, budget: Budget) -> Row:
    """Return the row with the weight of `state` shared out as `onward` says, in lowest terms."""
    weight, total = row.pop(state), sum(onward.values())
    bits = weight.bit_length() + total.bit_length()
    budget.spend(10 + (len(row) + len(onward)) * (cost_of_weights(bits) + cost_of_reducing(bits) / 2))
    shared = gcd(weight, total)
    weight, total = weight // shared, total // shared
    row = {each: old * total for each, old in row.items()}
    for each, share in onward.items():
        row[each] = row.get(each, 0) + weight * share
    shared = gcd(*row.values())
    return {each: old // shared for each, old in row.items()} if shared > 1 else row

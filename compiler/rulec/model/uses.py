"""Every place where a pack uses a name, with the definition that it means. An editor navigates and renames by it."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import field, replace
from functools import cached_property
from typing import Literal

from rulec.diagnostics import Source, Span
from rulec.immutable import immutable

Kind = Literal["input", "step", "item", "option", "column", "field", "member", "type", "table", "rule", "sheet"]


@immutable(slots=True)
class Symbol:
    """Something that has a name. `span` is where it is defined."""

    kind: Kind
    name: str
    span: Span

    @property
    def is_implicit(self) -> bool:
        """Whether the language names it, as with a table's `roll`. It cannot be renamed, and `span` is its owner's."""
        return self.kind != "member" and self.span.text != self.name


@immutable(slots=True)
class Use:
    span: Span
    symbol: Symbol


@immutable(eq=False)
class UseIndex:
    """The checker only lists the uses. They are sorted when first asked for, which a build never does.

    When a house rule changes a step, the checker takes the house rule's line for the definition. `redefined` leads from
    that line back to the one that it replaced, so that all uses meet at the first definition.
    """

    listed: Sequence[tuple[Source, int, int, Symbol]] = field(default=(), repr=False)
    redefined: Mapping[Span, Span] = field(default_factory=dict, repr=False)

    @cached_property
    def all(self) -> tuple[Use, ...]:
        """Each use once, by file and place. Text that a YAML alias repeats may use several symbols."""
        uses = dict.fromkeys(Use(Span(*each[:3]), self._first(each[3])) for each in self.listed)
        return tuple(sorted(uses, key=_place))

    def at(self, path: str, offset: int) -> Symbol | None:
        """Return the symbol that is used, or else a used one that is defined, at an offset in a file as saved."""
        for uses in (self.all, self._definitions):
            place = bisect_right(uses, (path, offset), key=_saved_place) - 1
            if place >= 0 and uses[place].span.source.path == path and offset <= uses[place].span.saved.end:
                return uses[place].symbol
        return None

    def of(self, symbol: Symbol) -> list[Span]:
        """Return the places where a symbol is used."""
        return [use.span for use in self.all if use.symbol == symbol]

    @cached_property
    def _definitions(self) -> list[Use]:
        symbols = dict.fromkeys(use.symbol for use in self.all)
        return sorted((Use(each.span, each) for each in symbols if not each.is_implicit), key=_place)

    def _first(self, symbol: Symbol) -> Symbol:
        span = symbol.span
        while span in self.redefined:
            span = self.redefined[span]
        return symbol if span is symbol.span else replace(symbol, span=span)


def _place(use: Use) -> tuple[str, int]:
    return use.span.source.path, use.span.start


def _saved_place(use: Use) -> tuple[str, int]:
    return use.span.source.path, use.span.saved.start

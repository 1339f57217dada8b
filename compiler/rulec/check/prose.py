"""Fills options into `about` and `notes`, so that printed numbers and rulings cannot drift from the code."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from rulec.check.types.literals import read_written
from rulec.diagnostics import Fault, closest, quoted
from rulec.model.multiples import with_multiples
from rulec.model.prose import Filled, prose_of
from rulec.model.types import BOOL, Type, Written
from rulec.syntax.formula import tree
from rulec.syntax.formula.parser import parse_text
from rulec.syntax.yaml.nodes import Scalar

if TYPE_CHECKING:
    from rulec.check.catalog import Catalog

_FORMS = 'Prose may hold `$(option)` or `$(if option then "…" else "…")`. For the characters, write `$$(`.'


def read_prose(node: Scalar, catalog: "Catalog") -> str:
    pieces: list[str | Filled] = []
    with catalog.report.recovering():
        for part in parse_text(node).parts:
            with catalog.report.recovering():
                pieces.append(part if isinstance(part, str) else _filled(part, catalog))
    return prose_of(*catalog.markup.around(with_multiples(pieces), node.span))


def _filled(term: tree.Term, catalog: "Catalog") -> Filled:
    return Filled(_words(term, catalog), " ".join(term.text.split()), frozenset(_options_read(term)))


def _options_read(term: tree.Term) -> Iterator[str]:
    if isinstance(term, tree.Name):
        yield term.name
    # What an option is compared with is a value, even if it looks like a name.
    for child in [term.left] if isinstance(term, tree.Binary) else term.children():
        yield from _options_read(child)


def _words(term: tree.Term, catalog: "Catalog") -> str:
    """Every branch is read, so that a fault does not wait for a house rule to uncover it."""
    if isinstance(term, tree.Quote):
        return term.words
    if isinstance(term, tree.Cases):
        holds = [_holds(condition, catalog) for condition in term.conditions]
        return [_words(result, catalog) for result in term.results][[*holds, True].index(True)]
    return _option(term, catalog)[1].text


def _holds(term: tree.Term, catalog: "Catalog") -> bool:
    if isinstance(term, tree.Unary) and term.operator == "not":
        return not _holds(term.operand, catalog)
    if isinstance(term, tree.Binary) and term.operator in ("==", "!="):
        type_, value = _option(term.left, catalog)
        text = term.right.words if isinstance(term.right, tree.Quote) else term.right.text
        span = term.right.span
        other = read_written(Scalar(span.source, span.start, span.end, text), type_, term.left.text)
        is_quoted = isinstance(term.right, tree.Quote)
        inside = term.scalar.part(term.right.start + 1, term.right.end - 1) if is_quoted else span
        catalog.uses.value(Scalar(inside.source, inside.start, inside.end, text), type_)
        return (value.value == other.value) == (term.operator == "==")
    type_, value = _option(term, catalog)
    if type_ != BOOL:
        hint = f"Compare it with a value, as in `{term.text} == {value.text}`."
        raise Fault("type", f"the option `{term.text}` is not yes or no", term.span, hint)
    return bool(value.value)


def _option(term: tree.Term, catalog: "Catalog") -> tuple[Type, Written]:
    if not isinstance(term, tree.Name):
        raise Fault("syntax", "prose cannot work this out", term.span, _FORMS)
    if term.name not in catalog.options:
        meant = closest(term.name, catalog.options)
        hint = f"Did you mean `{meant}`?" if meant else _FORMS
        raise catalog.unknown(f"there is no option {quoted(term.name)}", term.span, hint)
    catalog.used_options.add(term.name)
    catalog.uses.add(term.span, catalog.symbol(term.name, "options"))
    var, value, _ = catalog.option(term.name, term.span)
    return var.type, value

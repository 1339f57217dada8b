"""Steps that are parsed but not yet typed, and the order in which they run."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from rulec.check.definitions import Definition
from rulec.check.formulas.references import mentions
from rulec.check.namespace import Namespace
from rulec.check.types.declarations import check_one_of, declared_field
from rulec.check.types.literals import says_none
from rulec.diagnostics import Fault
from rulec.model.types import TEXT, UNKNOWN, Choice, Type, in_words, innermost, without_none
from rulec.syntax.formula import tree
from rulec.syntax.formula.parser import parse_formula, parse_loop, parse_text
from rulec.syntax.formula.tree import Term
from rulec.syntax.names import check_name, is_name, name_from
from rulec.syntax.yaml.nodes import Map, Node, Scalar, Seq, written

if TYPE_CHECKING:
    from rulec.check.catalog import Catalog

MOST_CONDITIONS = 100
MOST_NESTED_WALKS = 6
WALK_PARTS = ("start", "while", "steps", "next")


@dataclass(eq=False)
class Draft:
    """A step that is parsed but has no type yet. For a walk, `term` is its list, or else marks its `while`."""

    key: Scalar
    term: Term
    label: str
    declared: Type | None = None
    about: str = ""
    written: tuple[str, ...] = ()
    walk: "WalkDraft | None" = None
    type_names: tuple[str, ...] = ()  # The named types behind `declared`.
    needs: dict[str, tree.Name] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.key.text


@dataclass(eq=False)
class WalkDraft:
    item: tree.Name | None  # A walk without `for` has no item.
    start: list[Draft]
    condition: Term | None
    steps: list[Draft]
    updates: list[Draft]


def read_term(node: Node, type_: Type | None, catalog: Namespace, as_text: bool = False) -> Term:
    if not isinstance(node, Scalar):
        whole = Scalar(node.source, node.start, node.end, node.source.text[node.start : node.end])
        if isinstance(node, Seq):
            return tree.Items(whole, 0, len(whole.text), [read_term(item, type_, catalog) for item in node.items])
        hint = "Put a formula that holds a colon in quotes. To build a record, write `its_type(a = 1, b = 2)`."
        catalog.report.error("shape", "a formula is needed here, not `name: value`", node.span, hint)
        return tree.Unreadable(whole, 0, 0)
    with catalog.report.recovering():
        choice, text = type_ and innermost(type_), node.text.strip()
        if isinstance(choice, Choice) and not text.isidentifier() and choice.find(text):
            return tree.Quote(node, 0, len(node.text), text)
        if says_none(node) and (type_ and type_ != without_none(type_) or text == "~" and not as_text):
            return tree.Keyword(node, 0, len(node.text), None)
        return parse_text(node.saying(node.text.rstrip())) if as_text else parse_formula(node)
    return tree.Unreadable(node, 0, 0)


def read_drafts(pairs: Sequence[tuple[Scalar, Node]], catalog: "Catalog", depth: int = 0) -> list[Draft]:
    drafts = []
    for key, node in pairs:
        with catalog.report.recovering():
            check_name(key.text, key.span, "a step")
        key = key if is_name(key.text) else key.saying(name_from(key.text, "step"))
        drafts.append(read_draft(key, node, catalog, depth))
    return drafts


def read_draft(key: Scalar, node: Node, catalog: "Catalog", depth: int = 0) -> Draft:
    parts = Definition(key, node).parts
    label = parts.text("label") or in_words(key.text)
    draft = Draft(key, tree.Unreadable(key, 0, 0), label, UNKNOWN, catalog.prose(parts.scalar("about")))
    with catalog.report.recovering():
        declared = declared_field(key, parts, catalog)
        if declared and declared.picture_home and "formula" in parts:
            hint = "Name each row's file in a column of its own, or make this `text`."
            catalog.report.error("type", "a picture cannot be worked out by a formula", key.span, hint)
        draft.declared = declared.type if declared else None
        draft.type_names = declared.declared if declared else ()
    with catalog.report.recovering():
        if isinstance(node, Map):
            _read_parts(draft, node, catalog, depth)
        else:
            draft.term, draft.written = read_term(node, None, catalog), (written(node),)
    draft.needs = {name.name: name for name in _outside_names(draft, catalog) if name.name != draft.name}
    return draft


def _read_parts(draft: Draft, node: Map, catalog: "Catalog", depth: int) -> None:
    kind = check_one_of(node, ("formula", "when", "text", "for"), draft.key)
    stray = next((name for name in WALK_PARTS if name in node), None)
    if kind is None and (condition := node.scalar("while")):
        draft.written = ("",)
        _read_walk(draft, node, None, catalog, depth)
        draft.term = tree.Keyword(condition, 0, len(condition.text), None)
        return
    if kind is None and stray:
        hint = "`for` goes through a list. `while` alone goes on for as long as it holds."
        raise Fault("shape", f"`{stray}` needs a `for` or a `while` beside it", draft.key.span, hint)
    if kind is None or stray and kind != "for":
        message = f"`{stray}` cannot stand beside `{kind}`" if stray else f"the step `{draft.name}` has no formula"
        hint = "A step has one of `formula`, `when` or `text`, or is a walk, with `for` or `while`."
        raise Fault("shape", message, draft.key.span, hint)
    body = node.get(kind)
    assert body is not None
    if kind == "when" and isinstance(body, Map):
        draft.written = tuple(f"{condition.text}: {written(result)}" for condition, result in body)
        if draft.declared != UNKNOWN:
            draft.term = _read_cases(draft, body, catalog)
    elif kind == "for" and isinstance(body, Scalar):
        draft.written = (written(body),)
        _read_walk(draft, node, body, catalog, depth)
    else:
        draft.term, draft.written = read_term(body, draft.declared, catalog, kind == "text"), (written(body),)


def _read_cases(draft: Draft, cases: Map, catalog: "Catalog") -> Term:
    last = cases.pairs[-1][0]
    if len(cases.pairs) > MOST_CONDITIONS:
        message = f"this `when` has more than the limit of {MOST_CONDITIONS} conditions"
        raise Fault("limit", message, draft.key.span, "Use a table.")
    for condition, _ in cases.pairs[:-1]:
        if condition.text.lower() == "otherwise":
            raise Fault(
                "unreachable", "nothing after `otherwise` can be reached", condition.span, "Move it to the end."
            )
    if last.text.lower() != "otherwise":
        hint = "End it with an `otherwise:` line."
        hint = "Write `otherwise` for the last case." if last.text.lower() in ("else", "default") else hint
        raise Fault("gap", f"`{draft.name}` has no value when none of its conditions holds", last.span, hint)
    as_text = draft.declared is not None and without_none(draft.declared) == TEXT
    conditions = [read_term(condition, None, catalog) for condition, _ in cases.pairs[:-1]]
    results = [read_term(result, draft.declared, catalog, as_text) for _, result in cases]
    return tree.Cases(draft.key, 0, len(draft.name), conditions, results, cases.span) if conditions else results[0]


def _read_walk(draft: Draft, node: Map, head: Scalar | None, catalog: "Catalog", depth: int) -> None:
    if depth >= MOST_NESTED_WALKS:
        message = f"walks are nested deeper than the limit of {MOST_NESTED_WALKS}"
        raise Fault("limit", message, draft.key.span, "Move the inner ones into a rule of their own.")
    if not node.entries("start") or not node.entries("next") or draft.declared:
        hint = (
            "`start` names what the walk keeps track of, each with its `type` if need be; `next` says how it changes."
        )
        raise Fault("shape", f"the walk `{draft.name}` needs `start` and `next`, and no `type`", draft.key.span, hint)
    item, source = parse_loop(head) if head else (None, draft.term)
    start, steps, updates = (read_drafts(node.entries(part), catalog, depth + 1) for part in ("start", "steps", "next"))
    for inner in (*start, *updates):
        refuse_walk(inner)
    condition = node.scalar("while")
    draft.term = source
    draft.walk = WalkDraft(item, start, read_term(condition, None, catalog) if condition else None, steps, updates)


def refuse_walk(draft: Draft) -> None:
    if draft.walk:
        raise Fault(
            "shape", "a walk cannot stand here", draft.key.span, "Move it under `steps`, and use its name here."
        )


def _outside_names(draft: Draft, catalog: "Catalog") -> Iterator[tree.Name]:
    yield from mentions(draft.term, catalog)
    if not (walk := draft.walk):
        return
    carried, local = {each.name for each in walk.start}, {each.name for each in walk.steps}
    for each in walk.start:
        yield from (name for name in _outside_names(each, catalog) if name.name not in carried - {each.name})
    seen = carried | {walk.item.name} if walk.item else carried
    yield from mentions(walk.condition, catalog, frozenset(seen)) if walk.condition else ()
    for each in (*walk.steps, *walk.updates):
        inner = seen | (local - {each.name} if each in walk.steps else local)
        yield from (name for name in _outside_names(each, catalog) if name.name not in inner)


def in_running_order(drafts: Sequence[Draft], catalog: Namespace) -> list[Draft]:
    """Keep the written order, except that a step which is needed earlier runs just before its first user."""
    places = {draft.name: place for place, draft in enumerate(drafts)}
    done: dict[Draft, None] = {}
    for first in drafts:
        chain = [first]
        while chain:
            draft = chain[-1]
            needed = (drafts[place] for place in sorted(places[name] for name in draft.needs if name in places))
            waiting = next((each for each in needed if each not in done), None)
            if waiting is None:
                done[chain.pop()] = None
            elif waiting in chain:
                loop = " → ".join(each.name for each in [*chain[chain.index(waiting) :], waiting])
                hint = "One of them must be worked out without the others."
                catalog.report.error(
                    "cycle", f"these steps need each other: {loop}", draft.needs[waiting.name].span, hint
                )
                draft.term, draft.needs, draft.walk = tree.Unreadable(draft.key, 0, 0), {}, None
            else:
                chain.append(waiting)
    return list(done)

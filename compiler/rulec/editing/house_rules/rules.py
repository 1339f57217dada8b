"""Changes one formula of a rule: in place if the pack wrote it, and otherwise through `change`."""

from collections.abc import Iterator
from copy import copy

from rulec.check.house_rules.ledger import as_parts
from rulec.check.house_rules.merge import short_of_change
from rulec.editing.edits import Edit, Refused
from rulec.editing.house_rules.draft import UNSAYABLE, Draft, merged, refuse_new_faults
from rulec.editing.house_rules.formulas import Formula, FormulaRoute, formulas_in
from rulec.editing.house_rules.requests import SetFormula
from rulec.editing.snapshot import Snapshot
from rulec.editing.splicing.document import Document, Route
from rulec.editing.splicing.values import Braces, Value, value_of
from rulec.syntax.markup import read_markup
from rulec.syntax.yaml.nodes import Map, Node, Seq, written


def set_own_formula(snapshot: Snapshot, request: SetFormula) -> list[Edit]:
    """Change a formula of one of the pack's own rules."""
    _, formula, node = _find(snapshot, request)
    document = Document(formula.place.path, snapshot.text(formula.place.path))
    return _in_place(document, ("rules", request.name), formula, node, request.formula.strip())


def change_rule(draft: Draft, request: SetFormula) -> Draft:
    before, text = draft.snapshot, request.formula.strip()
    rule, formula, node = _find(before, request)
    if formula.says(text):
        return draft
    catalog = short_of_change(before.files, "rules", draft.name)[1]
    base, markdown = catalog.rules[draft.name].parts, {each.path for each in catalog.definitions.markdown_files}
    # The form shows a base's Markdown with its marks, which a pack without Markdown would print as they are.
    if formula.route == ("about",) and formula.place.path in markdown and draft.path not in markdown:
        text = text if "$(" in text else "".join(read_markup(text))
    unit = _unit(formula.route)
    if formula.place.path == draft.path:
        draft.splice(_in_place(draft.document, draft.route, formula, node, text))
    elif formula.route == ("formula",):
        draft.set(["formula" if "formula" in base else "returns"], text)
    else:
        _spell_out(draft, unit)
        is_bare = unit[-1] == "formula" and unit[0] == "steps" and draft.get(*unit[:-1]) is None
        draft.set(unit[:-1] if is_bare else unit, _cases(rule, formula.route, text) if unit != formula.route else text)
    refuse_new_faults(before, draft.snapshot)
    wanted = _formulas(draft.snapshot, draft.name)
    asked = {each.route: text if each.route == formula.route else each.text for each, _ in formulas_in(rule)}
    if not _agree(wanted, asked):
        raise Refused(UNSAYABLE)
    # What is the base's own again need not be written, unless it settles a conflict or belongs to a whole new step.
    olds = [each for each, _ in formulas_in(base) if _unit(each.route) == unit]
    if olds and _agree(olds, {route: each for route, each in asked.items() if _unit(route) == unit}):
        trial = _without(draft, unit)
        try:
            refuse_new_faults(before, trial.snapshot)
        except Refused:
            return draft
        return trial if _agree(_formulas(trial.snapshot, draft.name), asked) else draft
    return draft


def _find(snapshot: Snapshot, request: SetFormula) -> tuple[Map, Formula, Node]:
    rule = merged(snapshot)[0].sections["rules"].get(request.name)
    for formula, node in formulas_in(rule.parts) if rule else ():
        if rule and formula.route in (request.route, (*request.route, "formula")):
            if not request.formula.strip() and not formula.is_words:
                raise Refused("A formula cannot be empty.")
            return rule.parts, formula, node
    raise Refused(f"That formula is no longer in `{request.name}`.")


def _formulas(snapshot: Snapshot, name: str) -> list[Formula]:
    return [each for each, _ in formulas_in(merged(snapshot)[0].sections["rules"][name].parts)]


def _agree(formulas: list[Formula], texts: dict[FormulaRoute, str]) -> bool:
    return len(formulas) == len(texts) and all(
        each.route in texts and each.says(texts[each.route]) for each in formulas
    )


def _is_case(route: FormulaRoute) -> bool:
    return len(route) > 4 and route[-3] == "when" and route[-2].isdecimal()


def _unit(route: FormulaRoute) -> FormulaRoute:
    """Return the least that a change can state to set this formula. The cases of a `when` go together."""
    return route[:-2] if _is_case(route) else route


def _cases(rule: Map, route: FormulaRoute, text: str) -> Value:
    node: Node | None = rule
    for step in route[:-2]:
        node = node.get(step) if isinstance(node, Map) else None
    assert isinstance(node, Map)
    cases = [(condition.text, value_of(result)) for condition, result in node]
    condition, result = cases[position := int(route[-2])]
    cases[position] = (text, result) if route[-1] == "if" else (condition, text)
    if len(dict(cases)) < len(cases):
        raise Refused("That condition is there already.")
    return dict(cases)


def _spell_out(draft: Draft, unit: FormulaRoute) -> None:
    """`height: distance` under `inputs` needs braces before it can hold a default too."""
    if unit[0] == "inputs" and not isinstance(short := draft.get(*unit[:2]), Map):
        draft.set(unit[:2], Braces(type=value_of(short)) if short else Braces(default=""))


def _without(draft: Draft, unit: FormulaRoute) -> Draft:
    trial = copy(draft)
    if unit == ("formula",):
        trial.remove(["formula" if draft.get("formula") else "returns"])
    elif (step := draft.get(*unit[:-1])) is not None:
        is_bare = unit[0] == "steps" and len(as_parts(step, "formula").pairs) == 1
        trial.remove(unit[:-1] if is_bare else unit)
    return trial


def _in_place(document: Document, home: Route, formula: Formula, node: Node, text: str) -> list[Edit]:
    is_key = _is_case(formula.route) and formula.route[-1] == "if"
    routes = (route for route, each in _within(document.get(home), home, is_key) if each.start == node.start)
    route = min(routes, key=lambda each: not isinstance(document.get(each), type(node)), default=None)
    if route is None:
        raise Refused("This formula is a copy of another, made with `*` or `<<`. Change it in the text.")
    parent = document.get(route[:-1])
    if is_key:
        if isinstance(parent, Map) and text in parent and text != formula.text:
            raise Refused("That condition is there already.")
        return document.rename(route, text)
    if formula.route[0] == "returns" and isinstance(parent, Seq):
        fields = Braces({written(item): written(item) for item in parent.items})
        return [] if formula.says(text) else document.set(route[:-1], Braces({**fields, formula.route[1]: text}))
    return document.set(route, text)


def _within(node: Node | None, route: Route, keys: bool) -> Iterator[tuple[Route, Node]]:
    """Yield each value beneath a node, or with `keys` each key, and the route of its entry."""
    if isinstance(node, Map):
        for key, value in node:
            yield (*route, key.text), key if keys else value
            yield from _within(value, (*route, key.text), keys)
    elif isinstance(node, Seq) and not keys:
        for position, item in enumerate(node.items):
            yield (*route, position), item
            yield from _within(item, (*route, position), keys)

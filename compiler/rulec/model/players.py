"""A pack as its players may see it. Every output that is meant for players is made from this view."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from rulec.model.cards import CardPart, CardPlan
from rulec.model.changes import Change
from rulec.model.pack import Lineage, NamedType, Option, Pack, Question, Rule
from rulec.model.redaction import VEIL, Redactor
from rulec.model.secrets import Secrets
from rulec.model.sheets import Axis, Chart, Figure, Grid, Item, Panel, SheetPlan, Shown, Words
from rulec.model.types import Written
from rulec.model.uses import UseIndex


def players_view(pack: Pack) -> Pack:
    """Return a whole pack with every secret taken out of it and of its bases, or the same pack if it has none."""
    secrets = Secrets(pack)
    view = _without(secrets)
    if not (lineage := pack.lineage):
        return view
    bases = {each: _without(Secrets(each, secrets)) for each in {lineage.base, lineage.game} if each}
    if view is pack and all(each is seen for each, seen in bases.items()):
        return pack
    base, game = (each and replace(bases[each], lineage=None) for each in (lineage.base, lineage.game))
    return replace(view, lineage=Lineage(base, game, lineage.title, lineage.heads))


def _without(secrets: Secrets) -> Pack:
    pack, redactor = secrets.pack, Redactor(secrets)
    if not (secrets or any(map(_has_secret_part, pack.sheets.values()))):
        return pack
    types = {
        name: NamedType(redactor.info(each.info), redactor.field(each.field))
        for name, each in pack.types.items()
        if name not in secrets.names
    }
    options = {
        name: Option(
            redactor.info(each.info),
            redactor.variable(each.var),
            redactor.written(each.value, each.var.type),
            redactor.field(each.field),
        )
        for name, each in pack.options.items()
        if name not in secrets.options
    }
    return replace(
        pack,
        info=redactor.info(pack.info),
        types=types,
        options=options,
        tables={name: redactor.table(each) for name, each in pack.tables.items() if name not in secrets.names},
        rules={name: redactor.rule(each) for name, each in pack.rules.items() if name not in secrets.names},
        changes=tuple(_changes(secrets)),
        uses=UseIndex(),
        base_examples={},
        omitted=frozenset(each for each in pack.omitted if not secrets.hides(*each)),
        sheets={name: _sheet(each, redactor) for name, each in pack.sheets.items() if not each.info.secret},
    )


def _changes(secrets: Secrets) -> Iterator[Change]:
    """A record quotes the pack's files, so only what it is about and its reason are kept."""
    for each in secrets.pack.changes:
        part = each.key if each.part == "input" else each.column
        if not (secrets.hides(each.section, each.name) or (each.name, part) in secrets.parts):
            yield replace(each, key="", column="", old="", new="")


def _has_secret_part(sheet: SheetPlan) -> bool:
    items = [item for panel in sheet.panels for item in panel.items]
    items += [part.item for item in items if isinstance(item, Shown) for part in item.cards.parts]
    return (
        sheet.info.secret or any(each.info.secret for each in sheet.panels) or any(item.info.secret for item in items)
    )


def _sheet(sheet: SheetPlan, redactor: Redactor) -> SheetPlan:
    panels = []
    for panel in sheet.panels:
        items = tuple(filter(None, (_item(item, redactor) for item in panel.items)))
        if items and not panel.info.secret:
            panels.append(Panel(redactor.info(panel.info), items, panel.columns))
    if sheet.panels and not panels:
        # A sheet with no panels at all would show everything.
        panels.append(Panel(replace(sheet.panels[0].info, title="", about="", notes=(), source="", secret=False), ()))
    return replace(sheet, info=redactor.info(sheet.info), panels=tuple(panels))


def _item(item: Item, redactor: Redactor) -> Item | None:
    secrets, info = redactor.secrets, redactor.info(item.info)
    if info.secret:
        return None
    if isinstance(item, Words):
        return replace(item, info=info)
    if isinstance(item, Shown):
        return _shown(replace(item, info=info), redactor)
    questions = item.questions
    if not _is_open(questions[0].rule, secrets) or secrets.behind(*(each.formula for each in questions)):
        return None
    axes = [axis for axis in (item.down, item.across) if axis] if isinstance(item, Grid) else []
    stated = [(axis.input, each) for axis in axes for each in axis.values]
    if _names_secret_row(questions[0].rule, item.given, secrets) or any(
        secrets.in_value(each.value, field.type) for field, each in stated
    ):
        return None
    rule = redactor.rule(questions[0].rule)
    given = _given(questions[0].rule, item.given, redactor)
    asked = [Question(rule, redactor.formula(each.formula), each.text) for each in questions]
    if isinstance(item, Chart):
        return Chart(info, given, asked[0], item.has_caption)
    figures = tuple(replace(each, question=question) for each, question in zip(item.figures, asked, strict=True))
    across = item.across and _axis(item.across, redactor)
    return Grid(info, given, _axis(item.down, redactor), across, figures, item.has_caption)


def _shown(item: Shown, redactor: Redactor) -> Shown | None:
    secrets = redactor.secrets
    columns = tuple(name for name in item.columns if (item.name, name) not in secrets.parts)
    if secrets.hides(item.section, item.name) or item.columns and not columns:
        return None
    example = None
    if (
        (worked := item.example)
        and _is_open(worked.rule, secrets)
        and not _names_secret_row(worked.rule, worked.given, secrets)
    ):
        example = replace(worked, rule=redactor.rule(worked.rule), given=_given(worked.rule, worked.given, redactor))
    together = item.together and redactor.info(item.together)
    return replace(item, columns=columns, example=example, together=together, cards=_cards(item, redactor))


def _cards(item: Shown, redactor: Redactor) -> CardPlan:
    plan, hidden = item.cards, redactor.secrets.parts
    return CardPlan(
        "" if (item.name, plan.title) in hidden else plan.title,
        tuple(name for name in plan.stats if (item.name, name) not in hidden),
        plan.copies and _row_question(plan.copies, redactor),
        tuple(filter(None, (_card_part(part, redactor) for part in plan.parts))),
    )


def _card_part(part: CardPart, redactor: Redactor) -> CardPart | None:
    """A part whose `when` reads a secret is left off every card, since the cards that had it would tell the secret."""
    item, when = _item(part.item, redactor), part.when and _row_question(part.when, redactor)
    inputs = {name: seen for name, each in part.inputs.items() if (seen := _row_question(each, redactor))}
    if not isinstance(item, (Words, Grid, Chart)) or part.when and not when or len(inputs) < len(part.inputs):
        return None
    pieces = tuple(piece if isinstance(piece, str) else _piece(piece, redactor) for piece in part.pieces)
    return CardPart(item, when, pieces, part.form, inputs)


def _piece(figure: Figure, redactor: Redactor) -> Figure | str:
    question = _row_question(figure.question, redactor)
    return replace(figure, question=question) if question else VEIL


def _row_question(question: Question, redactor: Redactor) -> Question | None:
    if not _is_open(question.rule, redactor.secrets) or redactor.secrets.behind(question.formula):
        return None
    return Question(redactor.rule(question.rule), redactor.formula(question.formula), question.text)


def _is_open(rule: Rule, secrets: Secrets) -> bool:
    """Return whether the rule can be run for the players with nothing hidden among its inputs or behind its result."""
    is_hidden = rule.name in secrets.names or rule.name in secrets.withheld
    has_hidden_input = any(secrets.has_field(rule.name, field) for field in rule.inputs)
    return not (is_hidden or has_hidden_input or secrets.behind(*rule.formulas()))


def _names_secret_row(rule: Rule, given: Mapping[str, Written], secrets: Secrets) -> bool:
    return any(secrets.in_value(given[each.name].value, each.type) for each in rule.inputs if each.name in given)


def _given(rule: Rule, given: Mapping[str, Written], redactor: Redactor) -> dict[str, Written]:
    return {each.name: redactor.written(given[each.name], each.type) for each in rule.inputs if each.name in given}


def _axis(axis: Axis, redactor: Redactor) -> Axis:
    return Axis(redactor.field(axis.input), tuple(redactor.written(each, axis.input.type) for each in axis.values))

"""The selected rule's formulas, as a form."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from itertools import groupby

from nicegui import ui

from rulec.diagnostics import CompileError
from rulec.editing.house_rules.formulas import Formula, FormulaRoute, formulas_of
from rulec.editing.house_rules.requests import Request, SetFormula
from rulec.editing.house_rules.rules import set_own_formula
from rulec.editing.outline import Item
from rulec.editing.problems import Problem
from rulec.studio import widgets
from rulec.studio.session import Session
from rulec.studio.views.text_box import TextBox


class FormulaForm:
    """Its boxes are kept while the rule has the same formulas, so that an edit does not take the focus away."""

    def __init__(self, session: Session, change_base: Callable[[Session, Request], Awaitable[bool]]) -> None:
        self._session, self._change_base = session, change_base
        self._lines: dict[FormulaRoute, _Line] = {}
        self._built_for: object = None
        with ui.element("div").classes("formulas") as self._whole:
            with ui.element("div").classes("toolbar"):
                self._title = ui.label().classes("formulas-title").props("role=heading aria-level=2")
                ui.space()
                widgets.button("Show in text", self._reveal, icon="code")
            self._banner = ui.label("This rule is the base game's. A change here becomes a house rule.").classes(
                "banner"
            )
            self._body = ui.element("div").classes("scrolls")
        for event in ("pack", "analysis", "selection"):
            session.on(event, self._show_head)
        session.follow(self._fill, "grid")
        self._show_head()

    @property
    def _rule(self) -> Item | None:
        item = self._session.selection
        return item if item and item.section == "rules" else None

    def _reveal(self) -> None:
        if rule := self._rule:
            self._session.reveal(rule.change or rule.place)

    def _show_head(self) -> None:
        rule = self._rule
        self._whole.set_visibility(rule is not None)
        if rule:
            self._title.text = rule.title or rule.name
            self._banner.set_visibility(not rule.is_own)

    async def _fill(self) -> None:
        if (rule := self._rule) is None:
            return
        try:
            formulas = await self._session.run(formulas_of, self._session.snapshot(), rule.name)
        except CompileError:
            formulas = []
        shape = self._session.pack, rule.name, rule.is_own, [(each.route, each.label) for each in formulas]
        if shape != self._built_for:
            self._built_for = shape
            self._build(rule, formulas)
        for formula in formulas:
            self._lines[formula.route].show(formula, self._session.analysis.problems)

    def _build(self, rule: Item, formulas: Sequence[Formula]) -> None:
        self._lines = {}
        with self._body.clear():
            if not formulas:
                ui.label("No formula of this rule can be read. Mend it in the Text tab.").classes("empty")
            for group, members in groupby(formulas, lambda each: each.group):
                ui.label(group).classes("house-heading").props("role=heading aria-level=3")
                for formula in members:
                    self._lines[formula.route] = _Line(formula, partial(self._write, rule, formula.route))

    async def _write(self, rule: Item, route: FormulaRoute, text: str) -> bool:
        request = SetFormula(rule.name, route, text)
        if rule.is_own:
            return await self._session.edit(f"Formula of {rule.name}", set_own_formula, request)
        return await self._change_base(self._session, request)


class _Line:
    def __init__(self, formula: Formula, write: Callable[[str], Awaitable[bool]]) -> None:
        self._write, self._label = write, formula.label
        self._noted: tuple[str | None, list[str]] = None, []
        with ui.element("div").classes("formula-line") as self._whole:
            ui.label(formula.label).classes("formula-name")
            self._box = TextBox(f"{formula.group}: {formula.label}", formula.text, write)
            self._box.input.props("spellcheck=true" if formula.is_words else "spellcheck=false")
            if formula.route[-1] in ("about", "text"):
                self._box.input.classes("is-words")
            self._notes = ui.element("div").classes("formula-notes")

    def show(self, formula: Formula, problems: Sequence[Problem]) -> None:
        self._box.show(formula.text)
        here = formula.place
        faults = [
            f"{each.message[:1].upper()}{each.message[1:]}. {each.hint}"
            for each in problems
            if each.severity == "error" and each.place and each.place.path == here.path
            if here.start <= each.place.start <= here.end
        ]
        if self._noted == (formula.base, faults):
            return
        self._noted = formula.base, faults
        self._whole.classes(
            replace="formula-line" + " is-changed" * (formula.base is not None) + " is-faulty" * bool(faults)
        )
        with self._notes.clear():
            for fault in faults:
                widgets.message(fault).classes("formula-fault").props("role=alert")
            if formula.base is not None:
                with ui.element("div").classes("formula-was"):
                    ui.label("Base:")
                    ui.label(formula.base).classes("house-value")
                    back = partial(self._write, formula.base)
                    widgets.icon_button(f"Go back to the base's {self._label}", back, icon="undo")

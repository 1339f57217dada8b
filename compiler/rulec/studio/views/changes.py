"""The Changes tab: each house rule with its reason, what differs from the base, and what that does in play."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from nicegui import ui

from rulec.diagnostics import CompileError, plural
from rulec.editing.house_rules.review import Case, Effect, Figure, HouseRule, Name, Review, effects, review
from rulec.editing.house_rules.writing import set_why, take_back, take_back_part
from rulec.studio import widgets
from rulec.studio.session import Session
from rulec.studio.views.organising.packs import ask_house_rules
from rulec.studio.views.text_box import TextBox

_T = TypeVar("_T")
_MOST_EDITS = 8
_MOST_EFFECTS = 2
_MOST_FIGURES = 4
_MOST_DRAWN = 200
_LONGEST_PAIR = 34


def mount(session: Session) -> None:
    _Changes(session)


class _Changes:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._cards: dict[Name, _Card] = {}
        self._noted: object = None
        with ui.element("div").classes("banner changes-undo").props("role=status") as self._undo:
            self._undo_words = ui.label()
            widgets.button("Undo", session.undo)
        self._faulty = ui.label("Mend the faults in the text to see what your changes do.").classes("banner is-warning")
        with ui.element("div").classes("scrolls changes"):
            self._head = ui.label().classes("muted")
            self._list = ui.element("div").classes("changes-list")
            self._notes = ui.element("div").classes("changes-notes")
        session.on("pack", self._forget)
        session.on("text", self._withdraw_undo)
        session.on("selection", self._mark_selected)
        session.follow(self._fill, "changes", events=("analysis",))
        self._forget()

    def _forget(self) -> None:
        self._cards, self._noted = {}, None
        self._list.clear()
        self._notes.clear()
        for each in (self._undo, self._faulty, self._head):
            each.set_visibility(False)

    def _withdraw_undo(self) -> None:
        """Undo takes back the last step, so it is offered only while that step is the one that it names."""
        self._undo.set_visibility(False)

    def _mark_selected(self) -> None:
        item = self._session.selection
        for name, card in self._cards.items():
            card.mark(is_selected=item is not None and name == (item.section, item.name))

    async def _fill(self) -> None:
        session, snapshot = self._session, self._session.snapshot()
        try:
            found = await session.run(review, snapshot)
        except CompileError:
            self._faulty.set_visibility(True)
            return
        self._faulty.set_visibility(found.extends and not found.is_compared)
        self._show(found)
        if found.is_compared and found.rules:
            try:
                in_play, fault = await session.run(effects, snapshot), ""
            except CompileError as error:
                in_play, fault = [], f"The effect on play could not be worked out: {error.diagnostics[0].message}."
            for name, card in self._cards.items():
                card.show_play([each for each in in_play if name in each.causes], fault)

    def _show(self, found: Review) -> None:
        names = [(rule.section, rule.name) for rule in found.rules]
        for name in self._cards.keys() - set(names):
            self._cards.pop(name).whole.delete()
        for place, (name, rule) in enumerate(zip(names, found.rules, strict=True)):
            if name not in self._cards:
                with self._list:
                    self._cards[name] = _Card(self._session, rule, self._offer_undo)
            card = self._cards[name]
            if self._list.default_slot.children[place] is not card.whole:
                card.whole.move(target_index=place)
            card.show(rule, is_compared=found.is_compared)
        self._head.text = f"{plural(len(names), 'change')} to {found.base_title or 'the base game'}"
        self._head.set_visibility(bool(names))
        self._mark_selected()
        if self._noted != (noted := (found.extends, bool(names), found.added)):
            self._noted = noted
            with self._notes.clear():
                self._note(found)

    def _note(self, found: Review) -> None:
        if not found.extends:
            with ui.element("div").classes("empty"):
                ui.label("This pack is a game of its own. House rules change it for one table, and leave it as it is.")
                widgets.button("Start house rules for it", partial(ask_house_rules, self._session), main=True)
        elif not found.rules and not found.added:
            with ui.element("div").classes("empty"):
                ui.label(
                    "Nothing is changed yet. Choose a table, option or rule on the left, and change it in the Grid."
                )
                widgets.button("Open the Grid", lambda: self._session.show("middle", "grid"), main=True)
        if found.added:
            ui.label("New in these house rules").classes("house-heading").props("role=heading aria-level=3")
            with ui.element("div").classes("changes-added"):
                for section, name in found.added:
                    widgets.button(name, partial(_go_to, self._session, section, name))

    def _offer_undo(self, words: str) -> None:
        self._undo_words.text = words
        self._undo.set_visibility(True)


class _Card:
    def __init__(self, session: Session, rule: HouseRule, offer_undo: Callable[[str], None]) -> None:
        self._session, self._rule, self._offer_undo = session, rule, offer_undo
        self._drawn: object = None
        self._played: object = None
        self._is_selected, self._said = False, ""
        with ui.element("article").classes("change") as self.whole:
            self.whole.props["data-change"] = f"{rule.section}/{rule.name}"
            self.whole.props["aria-label"] = f"Change to {rule.name}"
            with ui.element("div").classes("change-head"):
                widgets.button(rule.name, partial(_go_to, session, rule.section, rule.name)).classes("change-name")
                ui.label(rule.section.removesuffix("s")).classes("muted")
                ui.space()
                widgets.icon_button("Show in text", lambda: session.reveal(self._rule.place), icon="code")
                widgets.button("Take back", self._take_back, icon="undo")
            self._why = TextBox(f"Why {rule.name} is changed", rule.why, self._write_why)
            self._why.input.props('placeholder="Say why. It is printed beside the change." spellcheck=true')
            self._edits = ui.element("div")
            self._play = ui.element("div").classes("change-play")

    def mark(self, *, is_selected: bool) -> None:
        if is_selected != self._is_selected:
            self._is_selected = is_selected
            self.whole.classes(replace="change is-selected" if is_selected else "change")
            if is_selected:
                ui.run_javascript(f"getHtmlElement({self.whole.id})?.scrollIntoView({{block: 'nearest'}})")

    def show(self, rule: HouseRule, *, is_compared: bool) -> None:
        """While the pack is faulty, the last figures stay, dimmed."""
        self._rule = rule
        self._why.show(rule.why)
        self._edits.classes(replace="" if is_compared else "is-old")
        self._play.classes(add="is-old")
        self._said = rule.said if is_compared else self._said
        if not is_compared or self._drawn == (rule.figures, rule.parts):
            return
        self._drawn = rule.figures, rule.parts
        with self._edits.clear():
            _some(rule.figures, _MOST_EDITS, self._edit)
            if not rule.figures:
                ui.label(_without_differences(rule)).classes("muted")
        if self._played is None and rule.figures:
            with self._play.clear():
                ui.label("Working out the odds…").classes("muted")

    def show_play(self, found: Sequence[Effect], fault: str) -> None:
        self._play.classes(remove="is-old")
        if self._played == (played := (found, fault, bool(self._rule.figures))):
            return
        self._played = played
        with self._play.clear():
            if found:
                ui.label("In play").classes("house-heading").props("role=heading aria-level=3")
                own_first = sorted(found, key=lambda each: each.name != self._rule.name)
                _some(own_first, _MOST_EFFECTS, self._effect, "more that this reaches")
            elif self._rule.figures:
                widgets.message(fault or "Nothing in play moves on the inputs that were tried.").classes("muted")

    def _edit(self, figure: Figure) -> None:
        with _figure(figure):
            if figure.undoing and len(self._rule.figures) > 1:
                widgets.icon_button(f"Take back {figure.what}", partial(self._undo_one, figure), icon="undo")

    def _effect(self, effect: Effect) -> None:
        others = [name for section, name in effect.causes if (section, name) != (self._rule.section, self._rule.name)]
        with ui.element("div").classes("effect-head"):
            ui.label(effect.title).classes("effect-title")
            if others:
                ui.label(f"together with {', '.join(others)}").classes("muted")
        _some(effect.cases, 1, _case, "more on other inputs")

    async def _write_why(self, why: str) -> bool:
        rule = self._rule
        return await self._session.edit(f"Reason for {rule.name}", set_why, rule.section, rule.name, why)

    async def _take_back(self) -> None:
        rule = self._rule
        if await self._session.edit(f"Take back {rule.name}", take_back, rule.section, rule.name):
            self._offer_undo(f"Your change to {rule.name} was taken back.")

    async def _undo_one(self, figure: Figure) -> None:
        if await self._session.edit(f"Take back part of {self._rule.name}", take_back_part, figure.undoing, self._said):
            self._offer_undo(f"Your change to {figure.what} was taken back.")


def _go_to(session: Session, section: str, name: str) -> None:
    session.select(section, name)
    if item := session.selection:
        session.reveal(item.change or item.place, to_front=section not in ("options", "tables", "rules"))


def _without_differences(rule: HouseRule) -> str:
    if rule.section == "sheets":
        return f"Changes the sheet's {', '.join(rule.parts)}. The Page tab shows it."
    return "Gives examples of your own." if rule.parts == ("examples",) else "This means the same as the base."


def _some(items: Sequence[_T], most: int, draw: Callable[[_T], object], words: str = "more") -> None:
    """Draw the first few, and a button that draws more in its own place."""
    for item in items[:most]:
        draw(item)
    if rest := items[most:]:

        def draw_more() -> None:
            with more.clear():
                _some(rest, _MOST_DRAWN, draw, words)

        with ui.element("div") as more:
            widgets.button(f"{len(rest):,} {words}", draw_more, icon="expand_more").classes("changes-more")


def _case(case: Case) -> None:
    ui.label(case.heading).classes("muted effect-case")
    _some(case.figures, _MOST_FIGURES, _figure)
    if case.note:
        widgets.message(case.note[:1].upper() + case.note[1:]).classes("muted effect-note")


def _figure(figure: Figure) -> ui.element:
    is_long = len(figure.old or "") + len(figure.new or "") > _LONGEST_PAIR
    with ui.element("div").classes("figure" + " is-long" * is_long + " is-prose" * figure.is_prose) as line:
        what = "added " if figure.old is None else "removed " if figure.new is None else ""
        ui.label(what + figure.what).classes("figure-what")
        if figure.bars:
            with ui.element("div").classes("figure-bars").props("aria-hidden=true"):
                for share in figure.bars:
                    ui.element("div").style(f"width: {share:.1%}")
        with ui.element("div").classes("figure-values"):
            if figure.old is not None:
                ui.label(figure.old or "(blank)").classes("house-value is-before" + " is-gone" * (figure.new is None))
            if figure.new is not None:
                with ui.element("div").classes("figure-after"):
                    if figure.old is not None:
                        ui.label("→").classes("muted")
                    ui.label(figure.new or "(blank)").classes("house-value is-after")
    return line

"""The odds of the trial: what is asked, over which inputs, and the chart or its figures."""

from dataclasses import replace
from functools import partial

from nicegui import ui

from rulec.editing.trials.charts import Chart, Charted, Question, chart_odds
from rulec.editing.trials.form import Input, Setup
from rulec.studio import widgets
from rulec.studio.session import Session
from rulec.studio.views.trial.drawing import height_of, options_of
from rulec.studio.views.trial.parts import chooser, section, show_messages

_PAUSE = 0.12
_AXES = ("Vary", "And vary")


class Odds:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._questions: dict[str, Question] = {}
        self._setup = Setup("")
        self._inputs: dict[str, str] | None = None  # The label of each input that can vary.
        self._ranges: list[ui.input] = []
        self._asked_for: object = None
        self._shown = Charted()
        self._drawn: ui.echart | None = None
        self._follower = session.follow(self._work_out, "trial", events=(), pause=_PAUSE)
        with section("Odds", "odds"):
            self._parts = ui.element("div").classes("trial-parts").props('role=group aria-label="Odds of"')
            with ui.element("div").classes("trial-asking"):
                self._of = widgets.field("Question").classes("trial-question")
                self._of.props("stack-label autocomplete=off spellcheck=false")
                self._of.on_value_change(lambda event: self._change(of=event.value or ""))
                self._axes = ui.element("div").classes("trial-axes")
            self._fault = ui.element("div").classes("trial-fault").props("role=alert")
            with ui.element("div").classes("trial-figure") as self._figure:
                with ui.element("div").classes("trial-caption"):
                    self._summary = ui.label()
                    ui.spinner(size="16px").classes("trial-busy").props("aria-hidden=true")
                    self._switch = widgets.button("Figures", self._switch_form, icon="table_rows")
                self._picture = ui.element("div").classes("trial-chart").props("aria-hidden=true")
                self._table = ui.table(rows=[], row_key="place").classes("trial-table").props("dense flat hide-bottom")
                self._notes = ui.element("div").classes("trial-notes")
        self._draw(Charted())
        session.on("text", self.stop)
        session.on("pack", self._questions.clear)

    @property
    def _question(self) -> Question:
        return self._questions.get(self._setup.name, Question())

    def follow(self, setup: Setup, inputs: tuple[Input, ...]) -> None:
        """Show the odds of this trial. Other dice change nothing, so they do not start the work again."""
        is_other = setup.name != self._setup.name
        self._setup = Setup(setup.name, dict(setup.typed))
        varying = {each.name: each.label for each in inputs if each.can_vary}
        if is_other or varying != self._inputs:
            self._inputs = varying
            self._questions[setup.name] = replace(
                self._question, over=tuple(axis for axis in self._question.over if axis[0] in varying)
            )
            self._build_axes()
        if is_other:
            self._draw(Charted())
        self._of.value = self._question.of
        self._again()

    def ask(self, name: str, of: str) -> None:
        """Have the next trial of this rule or table ask about a formula."""
        self._questions[name] = Question(of)
        self._inputs = None

    def stop(self) -> None:
        """Stop any work, and mark what is shown as old."""
        self._follower.stop()
        self._asked_for = None
        self._figure.classes(add="is-old").props(remove="aria-busy")

    def _again(self) -> None:
        if (self._setup, self._question) != self._asked_for:
            self._asked_for = self._setup, self._question
            self._figure.classes(add="is-old").props("aria-busy=true")
            self._follower.again()

    async def _work_out(self) -> None:
        session = self._session
        if charted := await session.run(chart_odds, session.snapshot(), self._setup, self._question):
            self._draw(charted)
            self._figure.classes(remove="is-old")
        self._figure.props(remove="aria-busy")

    def _change(self, *, of: str | None = None, over: tuple[tuple[str, str], ...] | None = None) -> None:
        before = self._question
        self._questions[self._setup.name] = Question(
            before.of if of is None else of, before.over if over is None else over
        )
        if self._question != before:
            self._again()

    def _build_axes(self) -> None:
        over, inputs = self._question.over, self._inputs or {}
        self._ranges = []
        with self._axes.clear():
            for place, label in enumerate(_AXES[: min(len(over) + 1, len(inputs))]):
                name, text = over[place] if place < len(over) else ("", "")
                free = {key: words for key, words in inputs.items() if key not in dict(over[:place])}
                chooser(label, {"": "(nothing)"} | free, name, partial(self._choose_axis, place))
                if name:
                    field = widgets.field(f"Range of {inputs[name]}", text).props("stack-label autocomplete=off")
                    field.on_value_change(partial(self._type_range, place, field))
                    self._ranges.append(field)

    def _choose_axis(self, place: int, name: str) -> None:
        over = self._question.over
        later = tuple(axis for axis in over[place + 1 :] if axis[0] != name)
        self._change(over=(*over[:place], *([(name, "")] if name else []), *later))
        self._build_axes()
        choosers = [each for each in self._axes if isinstance(each, ui.select)]
        choosers[min(place, len(choosers) - 1)].props("autofocus")

    def _type_range(self, place: int, field: ui.input) -> None:
        over = self._question.over
        self._change(
            over=tuple((name, field.value or "" if at == place else text) for at, (name, text) in enumerate(over))
        )

    def _switch_form(self) -> None:
        to_figures = "shows-figures" not in self._figure.classes
        self._figure.classes(toggle="shows-figures")
        self._switch.set_text("Chart" if to_figures else "Figures")
        self._switch.set_icon("bar_chart" if to_figures else "table_rows")

    def _draw(self, charted: Charted) -> None:
        before, self._shown = self._shown, charted
        self._show_parts(charted, is_new=charted.parts != before.parts)
        for field, spelling in zip(self._ranges, charted.ranges, strict=False):
            field.props["placeholder"] = spelling
            field.set_visibility(bool(spelling))
        self._of.props["placeholder"] = f"Such as {charted.sample}" if charted.sample else "Any formula"
        show_messages(self._fault, [charted.fault] if charted.fault else [])
        show_messages(self._notes, charted.notes)
        self._summary.set_text(charted.summary)
        for element in (self._switch, self._picture, self._table):
            element.set_visibility(charted.chart is not None)
        if charted.chart and charted.chart != before.chart:
            self._show_chart(charted.chart, before.chart)
            self._show_table(charted.chart)

    def _show_parts(self, charted: Charted, *, is_new: bool) -> None:
        if is_new:
            with self._parts.clear():
                for formula, label in charted.parts:
                    widgets.button(label, partial(self._of.set_value, formula))
        self._parts.set_visibility(len(charted.parts) > 1)
        for button, (formula, _) in zip(self._parts.default_slot.children, charted.parts, strict=True):
            button.props["aria-pressed"] = "true" if formula == charted.asked else "false"

    def _show_chart(self, chart: Chart, before: Chart | None) -> None:
        """ECharts lays new options over the old, so a chart of another kind starts afresh."""
        if self._drawn and before and before.kind == chart.kind:
            self._drawn.options.update(options_of(chart))
            self._drawn.update()
        else:
            with self._picture.clear():
                self._drawn = ui.echart(options_of(chart), renderer="svg")
        self._drawn.style(f"height: {height_of(chart)}px")

    def _show_table(self, chart: Chart) -> None:
        columns = (*chart.columns, *chart.extras)
        titles = [chart.axis, *(f"{chart.across} {column.name}".strip() for column in columns)]
        self._table.columns = [
            {"name": f"c{at}", "field": f"c{at}", "label": title, "align": "right" if at else "left"}
            for at, title in enumerate(titles)
        ]
        lines = zip(chart.labels, *(column.words for column in columns), strict=True)
        self._table.rows = [
            {"place": place} | {f"c{at}": words for at, words in enumerate(line)} for place, line in enumerate(lines)
        ]
        self._table.props["aria-label"] = chart.title
        self._table.props("role=group")

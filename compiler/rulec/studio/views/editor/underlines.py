"""Sends the editor the problems of the file that it shows, and makes the fix that is chosen there."""

from collections.abc import Iterator, Sequence

from rulec.editing.problems import Problem, mend
from rulec.editing.text_changes import to_units
from rulec.studio.session import Session
from rulec.studio.views.editor.link import Channel, Copy

_MOST_UNDERLINED = 300


class Underlines:
    """Faults and failing examples are found at different times, so each has a layer of its own."""

    def __init__(self, session: Session, channel: Channel) -> None:
        self._session, self._channel = session, channel
        self._faults: Sequence[Problem] = ()
        channel.handlers["fix"] = self._fix

    def show_faults(self, path: str, copy: Copy) -> None:
        if self._session.is_checked:
            self._faults = self._session.analysis.problems
            self._send("faults", self._faults, path, copy)

    def show_examples(self, path: str, copy: Copy) -> None:
        if self._session.is_checked or not self._session.failing:
            self._send("examples", self._session.failing, path, copy)

    def _send(self, layer: str, problems: Sequence[Problem], path: str, copy: Copy) -> None:
        marks = [mark for each in problems[:_MOST_UNDERLINED] for mark in _marks(each, path, copy.text)]
        self._channel.send("problems", path=path, layer=layer, marks=marks)

    async def _fix(self, message: str, line: int, text: str) -> None:
        alike = [each for each in self._faults if each.message == message]
        if chosen := min(alike, key=lambda each: abs(each.line - line), default=None):
            await self._session.edit(f"Write {text}", mend, chosen, text)


def _marks(problem: Problem, path: str, text: str) -> Iterator[dict[str, object]]:
    for number, (place, label) in enumerate([(problem.place, problem.label), *problem.related]):
        if place and place.path == path:
            is_fault = not number or label.startswith("and here")
            yield {
                "from": to_units(text, place.start),
                "to": to_units(text, place.end),
                "severity": problem.severity if is_fault else "related",
                "message": problem.message,
                "line": problem.line,
                "label": "" if number and is_fault else label,
                "hint": problem.hint,
                "fixes": [fix.text for fix in problem.fixes],
            }

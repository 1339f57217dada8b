"""Sets the answers to one question side by side. A lone answer is a comparison with one side."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from rulec.diagnostics import Fault, listing
from rulec.immutable import immutable
from rulec.odds.inquiry import Inquiry, Method, Request
from rulec.odds.questions import Progress
from rulec.odds.statistics import Figures
from rulec.wording.results import given_words
from rulec.wording.values import with_label

MOST_SIDES = 12


@immutable
class Answer:
    """One side's odds. `side` is its place in the comparison."""

    side: int
    label: str
    inquiry: Inquiry
    figures: Figures


@immutable
class Part:
    """The whole result, or one field, for each side that has it. `too_large` labels those that were too much work."""

    label: str
    answers: list[Answer]
    too_large: list[str]

    @property
    def is_certain(self) -> bool:
        """Tell whether no side leaves this part to chance."""
        every = [answer.figures.odds for answer in self.answers]
        return bool(every) and all(odds.exact and list(odds.outcomes.values()) == [1] for odds in every)


class Comparison:
    """`heading` says what the sides share, and `labels` what sets each apart."""

    def __init__(
        self, requests: Sequence[Request], of: str | None, method: Method, progress: Progress | None = None
    ) -> None:
        check_sides(len(requests))
        self.sides = [Inquiry(request, of, method, progress) for request in requests]
        inputs = [_inputs_in_words(request) for request in requests]
        shared = [words for words in inputs[0] if all(words in others for others in inputs)]
        titles = list(dict.fromkeys(request.title for request in requests))
        title = listing(titles, quote=False) if requests[0].formula else titles[0]
        self.heading = f"{title}: {', '.join(shared)}" if shared else title
        self.labels = [
            ", ".join(filter(None, [origin, *(words for words in own if words not in shared)]))
            for origin, own in zip(_origins(requests), inputs, strict=True)
        ]

    @cached_property
    def parts(self) -> list[Part]:
        found = [inquiry.parts() for inquiry in self.sides]
        parts = [Part(label, [], []) for label in merged(found)]
        for part in parts:
            for side, (label, inquiry, own) in enumerate(zip(self.labels, self.sides, found, strict=True)):
                if figures := own.get(part.label):
                    part.answers.append(Answer(side, label, inquiry, figures))
                elif part.label in own:
                    part.too_large.append(label)
        return parts


def check_sides(count: int) -> None:
    if count > MOST_SIDES:
        message = f"this would set {count:,} answers side by side, past the limit of {MOST_SIDES}"
        raise Fault("limit", message, None, "Compare fewer at a time, or give an input as a range, such as `1..20`.")


def merged(lists: Iterable[Iterable[str]]) -> list[str]:
    """Merge lists and keep their order: a new item goes just before the next one of its list that is known."""
    order: list[str] = []
    for items in lists:
        known, before, waiting = set(order), dict[str, list[str]](), list[str]()
        for item in dict.fromkeys(items):
            if item in known:
                before[item], waiting = waiting, []
            else:
                waiting.append(item)
        order = [each for item in order for each in (*before.get(item, ()), item)] + waiting
    return order


def _inputs_in_words(request: Request) -> list[str]:
    fields = (field for field in request.rule.inputs if field.name in request.given)
    pack = request.program.pack
    return [with_label(each, given_words(request.given[each.name], each.type, pack, is_brief=True)) for each in fields]


def _origins(requests: Sequence[Request]) -> list[str]:
    """Name each side's formula or pack, unless all have the same one. Packs of one name go by their files."""
    count = len({id(request.program) for request in requests})
    names = [request.formula or request.program.pack.name for request in requests]
    if len(set(names)) < count and not requests[0].formula:
        return [request.program.pack.info.span.source.path for request in requests]
    return names if count > 1 else [""] * len(requests)

"""How the results of one call differ between two packs."""

from collections.abc import Iterator, Mapping

from rulec.diff.meaning import of_value
from rulec.diff.play.effects import Shift
from rulec.examples.expectations import shown
from rulec.execute.call import Outcome
from rulec.execute.program import Program
from rulec.model.types import ListOf, Record, RowOf, Type, Value, without_none

_Result = tuple[Program, Value, Type]


def outcome_shifts(old: tuple[Program, Outcome, Type], new: tuple[Program, Outcome, Type]) -> list[Shift]:
    was, now = old[1], new[1]
    if was.refusal is None and now.refusal is None:
        return list(_shifts("", (old[0], was.value, old[2]), (new[0], now.value, new[2])))
    texts = [
        f"refused ({outcome.refusal})" if outcome.refusal else shown(program, outcome.value, type_)
        for program, outcome, type_ in (old, new)
    ]
    return [Shift("result", *texts)] if was.refusal != now.refusal else []


def _shifts(path: str, old: _Result, new: _Result) -> Iterator[Shift]:
    olds, news = _pieces(*old), _pieces(*new)
    if olds and news and (isinstance(old[1], Mapping) or olds.keys() == news.keys()):
        for name in (name for name in news if name in olds):
            yield from _shifts(f"{path} {name}".strip(), olds[name], news[name])
    elif of_value(*old[1:]) != of_value(*new[1:]):
        yield Shift(path or "result", shown(*old), shown(*new))


def _pieces(program: Program, value: Value, type_: Type) -> dict[str, _Result]:
    """The fields of a record, or the records in a list."""
    type_ = without_none(type_)
    if isinstance(value, Mapping) and isinstance(type_, (Record, RowOf)):
        fields = (field for field in program.pack.fields_of(type_) if field.name in value)
        return {field.name: (program, value[field.name], field.type) for field in fields}
    if isinstance(value, tuple) and isinstance(type_, ListOf) and isinstance(type_.item, (Record, RowOf)):
        return {f"#{place}": (program, item, type_.item) for place, item in enumerate(value, 1)}
    return {}

"""A pack's options, as exported constants."""

from rulec.codegen.js.literals import is_too_large, literal
from rulec.codegen.js.source import comment, docstring
from rulec.codegen.js.unit import Unit
from rulec.model.types import ListOf, Record, RowOf, without_none


def option_lines(unit: Unit) -> list[str]:
    lines = []
    for name, option in unit.pack.options.items():
        if is_too_large(option.value.value):
            lines.append(comment(f"The option `{name}` is too large for JavaScript, so a rule that reads it refuses."))
            continue
        spelled, value = unit.names.option(name), literal(unit.top, option.value.value, option.var.type)
        if isinstance(without_none(option.var.type), (ListOf, Record, RowOf)):
            value = unit.top.run("frozen", value)
        lines += [*docstring(option.info.about), f"{unit.names.export(spelled)}const {spelled} = {value};"]
    return lines

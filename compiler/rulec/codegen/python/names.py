"""What a pack's names become in Python. After this pass no two public names collide."""

import re
import sys
from collections.abc import Collection, Iterable
from keyword import iskeyword
from unicodedata import normalize

from rulec.diagnostics import Mark, Report, Span
from rulec.model.expressions import is_op
from rulec.model.operators import Op
from rulec.model.pack import Pack
from rulec.model.types import Field, Record, innermost
from rulec.syntax.names import DEVICES

FIXED = ("Dice", "RuleError")
# A module outlives the Python that built it, so the names of other versions' libraries are taken too.
_OTHER_LIBRARIES = """aifc annotationlib asynchat asyncore audioop binhex cgi cgitb chunk compression crypt distutils
    imghdr imp lib2to3 mailcap msilib nis nntplib ossaudiodev pipes rulec smtpd sndhdr spwd sunau telnetlib uu xdrlib"""


def attribute(name: str) -> str:
    """Return the Python name of an input, field, rule or table."""
    plain = name if name.isascii() else normalize("NFKC", name)
    return f"{plain}_" if iskeyword(plain) else plain


def unused(name: str, taken: Collection[str]) -> str:
    while name in taken:
        name += "_"
    return name


def module_name(pack_name: str) -> str:
    return attribute(re.sub(r"[-–.\s]", "_", normalize("NFC", pack_name)))


def _camel(name: str) -> str:
    return attribute("".join(word[:1].upper() + word[1:] for word in name.split("_")))


class Names:
    def __init__(self, pack: Pack, report: Report) -> None:
        self.module = module_name(pack.name)
        self.public: dict[str, tuple[str, Span | None]] = dict.fromkeys(FIXED, ("something every module has", None))
        self._report = report
        for name, entry in pack.entries.items():
            self._claim(self.function(name), f"`{name}`", entry.info.span)
        for name, table in pack.tables.items():
            if table.rollable:
                self._claim(self.roller(name), f"rolling on `{name}`", table.info.span)
        self._row_classes = {
            name: self._claim_class(f"{name}_row", f"a row of `{name}`", table.info.span)
            for name, table in pack.tables.items()
        }
        self.records = {
            record: self._claim_class(record.name, f"the record `{record.name}`", record.span)
            for record in _public_records(pack)
        }
        self._options = {name: self._quietly(attribute(name.upper())) for name in pack.options}
        for rule in pack.rules.values():
            for expr in rule.expressions:
                record = expr.type if is_op(expr, Op.RECORD) else None
                if isinstance(record, Record) and record not in self.records and record.origin != "row":
                    self.records[record] = self._quietly(_camel(f"{rule.name}_{record.name}"))
        for record in _row_copies(pack):
            self.records[record] = self._quietly(_camel(f"{record.name}_copy"))
        self._rows: dict[str, str] = {}
        self._live_rows: dict[str, str] = {}
        self.private: set[str] = set()
        for name in pack.tables:
            self._rows[name] = unused(f"_{attribute(name.upper())}_ROWS", self.private)
            self._live_rows[name] = unused(f"_{attribute(name.upper())}_LIVE", self.private)
            self.private.update((self._rows[name], self._live_rows[name]))

    def function(self, name: str) -> str:
        return attribute(name)

    def roller(self, table: str) -> str:
        return attribute(f"roll_{table}")

    def option(self, name: str) -> str:
        return self._options[name]

    def record_class(self, record: Record) -> str:
        return self.records[record]

    def row_class(self, table: str) -> str:
        return self._row_classes[table]

    def rows(self, table: str) -> str:
        """Return the name of the module's tuple of the table's rows."""
        return self._rows[table]

    def live_rows(self, table: str) -> str:
        """Return the name of the module's functions that make the rows whose text holds formulas."""
        return self._live_rows[table]

    def _claim(self, name: str, owner: str, span: Span) -> str:
        if name in self.public:
            _report_collision(name, (owner, span), self.public[name], self._report)
        self.public.setdefault(name, (owner, span))
        return name

    def _claim_class(self, name: str, owner: str, span: Span) -> str:
        plain = _camel(name)
        return self._claim(f"{plain}Result" if plain in self.public else plain, owner, span)

    def _quietly(self, name: str) -> str:
        name = unused(name, self.public)
        self.public[name] = ("", None)
        return name


def _public_records(pack: Pack) -> Iterable[Record]:
    types = [*(each.type for each in pack.types.values()), *(rule.result_type for rule in pack.rules.values())]
    return dict.fromkeys(each for each in types if isinstance(each, Record) and each.origin in ("type", "rule"))


def _row_copies(pack: Pack) -> Iterable[Record]:
    """Return the records that `with` makes of rows."""
    types = [expr.type for entry in pack.entries.values() for expr in entry.expressions]
    types += [field.type for record in _public_records(pack) for field in record.fields]
    types += [field.type for rule in pack.rules.values() for field in rule.inputs]
    return dict.fromkeys(each for each in map(innermost, types) if isinstance(each, Record) and each.origin == "row")


def _report_collision(name: str, later: tuple[str, Span], earlier: tuple[str, Span | None], report: Report) -> None:
    message = f"{later[0]} and {earlier[0]} would both be called `{name}` in the generated code"
    marks = [Mark(earlier[1], "the other one")] if earlier[1] else []
    hint = f"Rename one of them, for example to `my_{name.lower().rstrip('_')}`."
    report.error("name", message, later[1], hint, marks=marks)


def _check_fields(fields: Iterable[Field], report: Report, are_inputs: bool = False) -> None:
    seen: dict[str, Field] = {}
    for field in fields:
        if are_inputs and attribute(field.name) == "dice":
            hint = "Call it `pool` or `dice_count`. `label: Dice` keeps the wording in print."
            report.error("name", "an input cannot be called `dice`: that is how rolls are handed in", field.span, hint)
        if (first := seen.setdefault(attribute(field.name), field)) is not field:
            owners = (f"`{field.name}`", field.span), (f"`{first.name}`", first.span)
            _report_collision(attribute(field.name), *owners, report)


def _check_module(pack: Pack, module: str, report: Report) -> None:
    if not module.isidentifier() or module.startswith("_"):
        reason = "a name must start with a letter, and hold only letters, digits, `-` and `_`"
    elif module in sys.stdlib_module_names or module in _OTHER_LIBRARIES.split():
        reason = f"`{module}` is the name of a standard library"
    elif pack.name.partition(".")[0].casefold() in DEVICES:
        reason = "Windows allows no file of that name"
    else:
        return
    words = "-".join(re.findall(r"[^\W_]+", pack.name))
    better = f"{words}-rules" if words[:1].isalpha() else f"game-{words}".rstrip("-")
    message = f"programs could not import a pack called `{pack.name}`: {reason}"
    report.error("name", message, pack.info.span, f"Rename its file or folder, for example to `{better}`.")


def name_pack(pack: Pack, report: Report) -> Names:
    names = Names(pack, report)
    _check_module(pack, names.module, report)
    for rule in pack.rules.values():
        _check_fields(rule.inputs, report, are_inputs=True)
    for table in pack.tables.values():
        _check_fields(table.keys, report, are_inputs=True)
        _check_fields(table.fields, report)
    for record in names.records:
        _check_fields(record.fields, report)
    return names

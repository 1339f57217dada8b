"""Says which imported tables are clean, and what the others need."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from rulec.diagnostics import Diagnostic, listing, plural
from rulec.formats.grid.keys import ends, runs_of
from rulec.formats.pack.found import FoundTable
from rulec.immutable import immutable

_MOST_LISTED = 20
_USUAL_DICE = (4, 6, 8, 10, 12, 20, 100)


@immutable
class Finding:
    """A table that needs a look. If it `is_faulty`, a pack that holds it does not build."""

    table: str
    problem: str
    cure: str
    is_faulty: bool


@immutable
class Summary:
    """`clean` names the tables that pass every check. `doubts` are the readers' messages about the files given."""

    clean: Sequence[str]
    findings: Sequence[Finding]
    doubts: Sequence[Diagnostic]

    def lines(self) -> Iterator[str]:
        """Yield the summary in words, or nothing if there is nothing to look at."""
        if not self.findings and not self.doubts:
            return
        clean = f"{plural(len(self.clean), 'table passes', 'tables pass')} every check."
        yield f"{clean} {plural(len(self.findings), 'needs', 'need')} a look:" if self.findings else clean
        for each in sorted(self.findings, key=lambda each: not each.is_faulty)[:_MOST_LISTED]:
            yield f"  {each.table}: {each.problem}. {each.cure}"
        if rest := self.findings[_MOST_LISTED:]:
            yield f"  and {len(rest):,} more."
        places: defaultdict[str, dict[int, None]] = defaultdict(dict)
        for span in (doubt.span for doubt in self.doubts if doubt.span):
            places[span.source.path].update({span.line: None} if span.source.text else {})
        if places:
            yield "Compare the pack with these places, where something was in doubt or left out:"
        for path, lines in list(places.items())[:_MOST_LISTED]:
            numbers = listing(map(str, sorted(lines)), quote=False)
            yield f"  {path}, line{'s' * (len(lines) > 1)} {numbers}" if lines else f"  {path}"
        if len(places) > _MOST_LISTED:
            yield f"  and {plural(len(places) - _MOST_LISTED, 'more file')}."


def finding_of(name: str, table: FoundTable, messages: Sequence[Diagnostic]) -> Finding:
    """Sum up the checker's messages about one table by the gravest of them."""
    first = min(messages, key=lambda each: each.severity != "error")
    problem = first.message.replace(f" of `{name}`", "")
    problem += f" (and {len(messages) - 1:,} more)" if messages[1:] else ""
    cure = _other_die(table) if first.code in ("gap", "unreachable") else ""
    return Finding(name, problem, cure or first.hint, first.severity == "error")


def dependent_finding(name: str, text: str, faulty: Collection[str]) -> Finding:
    """Describe a table, whose YAML is `text`, that is at fault only through the tables that it rolls on."""
    used = [each for each in dict.fromkeys(re.findall(r"\brolls?\((\w+)", text)) if each in faulty and each != name]
    return Finding(name, f"it rolls on {listing(used) or 'a faulty table'}", "Mend that first.", True)


def _other_die(table: FoundTable) -> str:
    """Return the cure for rows that run from 1 without a gap, but end before or after their one die does."""
    die = re.fullmatch(r"1?d\(?(\d{1,9})\)?", table.roll)
    if not die or table.by or table.roll.endswith(("d66", "d666")):
        return ""
    top = 0
    for row in table.rows:
        values = ends([runs_of(row.keys[0])]) if row.keys and re.fullmatch(r"\d+(-\d+)?", row.keys[0]) else []
        if not values or min(values) != top + 1:
            return ""
        top = max(values)
    roll = f"write `roll: {f'd({top})' if top in (66, 666) else f'd{top}'}`"
    if top < int(die[1]) and top not in _USUAL_DICE:
        return f"Its rows end at {top}: add those that are missing, or {roll}."
    return f"Its rows end at {top}: if they are all there, {roll}."

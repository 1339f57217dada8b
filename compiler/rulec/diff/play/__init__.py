"""The report of `rulec diff`: how two packs differ, and what that does in play."""

from rulec.diff.definitions import compare_definitions
from rulec.diff.play.effects import Difference
from rulec.diff.play.examples import effects_on_play
from rulec.diff.reach import affected_by
from rulec.execute.allowance import ODDS_WORK, Allowance
from rulec.execute.program import Program

__all__ = ["Difference", "compare"]


def compare(old: Program, new: Program) -> Difference:
    changed = compare_definitions(old, new)
    affected = affected_by(changed, old.pack, new.pack)
    touched = [each.name for each in changed if each.section in ("tables", "rules") and each.alters_play]
    allowance = Allowance("trying the changes in play", ODDS_WORK)
    with allowance.spending(new.pack.info.span):
        play = effects_on_play(old, new, list(dict.fromkeys([*touched, *(each.name for each in affected)])), allowance)
    titles = [pack.info.title for pack in (old.pack, new.pack)]
    if titles[0] == titles[1]:
        titles = [f"{pack.info.title} ({pack.info.span.source.path})" for pack in (old.pack, new.pack)]
    return Difference(titles[0], titles[1], changed, affected, play)

"""What house rules changed in a pack, and which of those changes bear on each thing that a sheet prints."""

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property

from rulec.diff.definitions import compare_definitions
from rulec.diff.findings import Changed
from rulec.diff.reach import Name, Uses, roots_of
from rulec.execute.players import program_for
from rulec.execute.program import Program
from rulec.model.pack import Info
from rulec.model.prose import options_in
from rulec.sheets.view.house_rules.changes import Account, account_of

NEW, REPLACED, CHANGED = "New", "Replaced", "House rule"


class HouseRules:
    """Compares a pack with the game at the bottom of its stack, which is the one that players know.

    For the players' view of a pack, `whole` is the same comparison of the whole pack.
    """

    def __init__(self, program: Program, whole: "HouseRules | None" = None) -> None:
        self.program, self.pack, self._whole = program, program.pack, whole
        game = self.pack.lineage.game if self.pack.lineage else None
        self.original = program_for(game or self.pack, program)
        self.before = self.original.pack
        self.uses = Uses(self.pack)
        found = compare_definitions(self.original, program) if game else list(self._recorded())
        self.changes: dict[Name, Changed] = {(each.section, each.name): each for each in found if each.after}
        self._roots = set(roots_of(found, self.before, self.pack))
        self._accounts: dict[Name, Account] = {}
        for name in self._changed_in_secret:
            rule, whys = self.pack.rules[name], self._whys(("rules", name))
            self.changes.setdefault(
                ("rules", name), Changed("rules", name, rule.info.title, "changed", whys, [], rule, rule)
            )
            self._roots.add(("rules", name))

    def kind(self, name: Name) -> str:
        if self.changes[name].action == "added":
            return NEW
        is_whole = any((each.section, each.name, each.part) == (*name, "whole") for each in self.pack.changes)
        return REPLACED if is_whole else CHANGED

    def is_added(self, name: Name) -> bool:
        return name in self.changes and self.changes[name].action == "added"

    def account(self, name: Name) -> Account:
        """Return a change in words."""
        if name not in self._accounts:
            is_secret = name[0] == "rules" and name[1] in self._changed_in_secret
            self._accounts[name] = account_of(self.changes[name], self.original, self.program, is_secret)
        return self._accounts[name]

    def info(self, name: Name) -> Info:
        info: Info = getattr(self.pack, name[0])[name[1]].info
        return info

    def reached(self, used: Iterable[Name], printed: Collection[Name] = ()) -> list[Name]:
        """Return the changes among the things used and all that they use.

        A table or rule that is `printed` tells the changes behind it itself, so it stands for them here.
        """
        waiting, found = list(dict.fromkeys(used)), dict[Name, None]()
        seen = set(waiting)
        for name in waiting:
            defined = ("tables", name[1]) if name[0] == "members" else name
            if name in self._roots and defined in self.changes:
                found[defined] = None
            if defined not in printed:
                further = [each for each in self.uses.of(name) if each not in seen]
                seen.update(further)
                waiting += further
            elif name[0] in ("tables", "rules") and self.reached([name]):
                found[name] = None
        return list(found)

    def mentioned(self, *prose: str) -> list[Name]:
        """Return the options that the prose reads, as `reached` takes them."""
        return [("options", name) for name in options_in(*prose)]

    def affected(self, name: Name) -> list[str]:
        """Return the titles of the tables and rules whose behaviour or words follow a change."""
        return [self.info(user).title for user, reached in self._reach.items() if name in reached and user != name]

    @cached_property
    def _reach(self) -> dict[Name, set[Name]]:
        found = {}
        for entry in self.pack.entries.values():
            name = self.uses.name_of(entry.name)
            if not self.is_added(name):
                used = [*self.uses.of(name), *self.mentioned(entry.info.about, *entry.info.notes)]
                found[name] = set(self.reached(used))
        return found

    def _whys(self, name: Name) -> list[str]:
        return list(
            dict.fromkeys(each.why for each in self.pack.changes if each.why and (each.section, each.name) == name)
        )

    def _recorded(self) -> Iterator[Changed]:
        """Yield the definitions that house rules touched, for when the game is faulty and cannot be compared."""
        added = {
            (each.section, each.name) for each in self.pack.changes if (each.part, each.action) == ("whole", "added")
        }
        for section, name in dict.fromkeys((each.section, each.name) for each in self.pack.changes):
            if section != "sheets" and (defined := getattr(self.pack, section).get(name)):
                title, whys = defined.info.title, self._whys((section, name))
                yield Changed(
                    section, name, title, "added" if (section, name) in added else "changed", whys, [], None, defined
                )

    @cached_property
    def _changed_in_secret(self) -> list[str]:
        """List the rules with a change that the players' view cannot show, because their working is withheld."""
        if not (whole := self._whole):
            return []
        found = []
        for name, rule in self.pack.rules.items():
            was, key = self.before.rules.get(name), ("rules", name)
            if was and (was.is_withheld or rule.is_withheld):
                is_edited = _edits_to_play(whole.changes.get(key)) > _edits_to_play(self.changes.get(key))
                follows = rule.is_withheld and not self._roots.isdisjoint(whole.reached(whole.uses.of(key)))
                if is_edited or follows:
                    found.append(name)
        return found


def _edits_to_play(changed: Changed | None) -> int:
    return sum(edit.part != "prose" for edit in changed.edits) if changed else 0

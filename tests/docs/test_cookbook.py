"""The cookbook's packs are sound, and its page draws on each of them."""

import pytest

from helpers import ROOT, run_cli

NAMES = [
    "blades",
    "cards",
    "columns",
    "duel",
    "encumbrance",
    "hoard",
    "pbta",
    "push",
    "savage",
    "supplies",
    "tavern",
    "treasure",
]


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("command", ["check --strict", "test"])
def test_the_pack_passes(command, name):
    result = run_cli(*command.split(), ROOT / f"docs/cookbook/{name}.yaml")
    assert result.exit_code == 0, result.output


def test_every_pack_has_a_recipe():
    page = (ROOT / "docs/cookbook.md").read_text(encoding="utf-8")
    packs = sorted((ROOT / "docs/cookbook").glob("*.yaml"))
    assert [pack.stem for pack in packs if f"# from docs/cookbook/{pack.name}\n" in page] == NAMES

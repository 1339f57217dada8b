import pytest

from helpers import diagnostics_of, load_text

PACK = """
options:
  ties: {type: bool, default: no}
  arm: {one_of: [melee, agility], default: melee}
  reach: {type: int, default: +2}
rules:
  hit:
    about: >
      %s
    formula: if ties and arm == melee then reach else 0
"""


@pytest.mark.parametrize(
    ("written", "printed"),
    [
        ("Add $(reach), for $$(5).", "Add +2, for $(5)."),
        ('A tie $(if ties then "wins" else "loses").', "A tie loses."),
        ('$(if not ties then reach else "nothing")', "+2"),
        ('$(if arm == agility then "Aim" else if reach != 3 then "Swing" else "Poke")', "Swing"),
    ],
)
def test_prose_follows_the_options(written, printed):
    assert load_text(PACK % written).pack.rules["hit"].info.about == printed


@pytest.mark.parametrize(
    ("written", "code"),
    [('$(if ties then raech else "")', "unknown-name"), ('$(if reach then "a" else "b")', "type"), ("$(d6)", "syntax")],
)
def test_a_fault_is_found_in_any_branch(written, code):
    assert [each.code for each in diagnostics_of(PACK % written)] == [code]

"""One small case of each kind of bug that fuzzing has found."""

import pytest

from helpers import load_text, run_cli
from rulec.diagnostics import Fault, Source, Span, render
from rulec.formats.foundry.text import plain_html
from rulec.odds import budget
from rulec.odds.caller import question_about
from rulec.odds.questions import Asker


def test_a_message_about_a_long_line_handles_only_the_part_that_it_shows(monkeypatch):
    handled = []
    monkeypatch.setattr(render, "_printable", lambda text: handled.append(len(text)) or text)
    span = Span(Source("game.yaml", "a" * 50_000 + "here" + "z" * 50_000), 50_000, 50_004)
    text = render.render_text(Fault("yaml", "wrong", span, "").diagnostics[0])
    assert f"…{'a' * 40}here{'z' * 95}…" in text
    assert max(handled) < 200


def test_reducing_huge_chances_counts_as_work():
    # Adding the dice up takes about 60,000 units, and reducing the 6,001 chances about 320,000.
    program = load_text("rules: {fate: {formula: 3000dF}}")
    with pytest.raises(budget.TooLarge):
        Asker(program, most_work=200_000).odds(question_about(program, program.subject("fate", ()), None), {})


@pytest.mark.parametrize("title", [r'"\U99999999"', r'"\U00110000"'])
def test_front_matter_that_escapes_no_character_is_left_out_with_a_warning(tmp_path, title):
    notes = tmp_path / "notes.md"
    notes.write_text(f"---\ntitle: {title}\n---\n\n| d2 | Find |\n|---|---|\n| 1 | Rope |\n| 2 | Key |\n")
    result = run_cli("import", notes)
    assert result.exit_code == 0
    assert "these settings cannot be read" in result.stderr
    assert "Rope" in result.stdout


def test_an_html_entity_of_any_length_is_read():
    assert plain_html(f"a&#{'9' * 5000};b&#65;") == "a\ufffdbA"

"""Markdown, as GitHub and Obsidian read it."""

import re

import pytest
from markdown_it import MarkdownIt

from rulec.wording.quoting import for_markdown
from sheets.reading_back import Page
from sheets.web_pack import HOSTILE, sheet_text


@pytest.fixture(scope="module")
def text():
    return sheet_text("md")


def test_hostile_text_comes_out_as_typed(text):
    page = Page(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(text))
    assert set(HOSTILE) <= set(page.texts)
    assert not {"script", "b", "img"} & set(page.tags)


def test_each_sign_that_obsidian_reads_is_escaped():
    assert for_markdown("==a== %%b%% #c [[d]] $e$ ^f 5% x=1") == r"\=\=a\=\= \%\%b\%\% \#c \[\[d\]\] \$e\$ \^f 5% x=1"


def test_a_link_gives_the_headings_words_and_the_heading_has_them_as_an_id(text):
    assert "- [Wild events](#wild%20events)\n" in text
    assert '\n\n<a id="wild events"></a>\n\n### Wild events\n' in text


def test_cells_and_steps_link_to_what_they_use(text):
    assert re.search(r"\| Look out! .*\[Weather\]\(#weather\).* ahead \|", text)
    assert "| Weather permitting, a fair |" in text
    assert re.search(r"^- \*\*The result\*\* is .*\[Falling\]\(#falling\) ", text, re.MULTILINE)
    assert "#omens" not in text and "#hurt" not in text


def test_a_chart_is_a_table_of_bars(text):
    # 4 + 1d4 is 5 once in four, and otherwise 6 or more. A third of twenty blocks is six and five eighths.
    assert f"| 5 | 25% | {'█' * 6}▋ |\n| 6 | 75% | {'█' * 20} |\n" in text


def test_an_example_is_quoted_and_untitled_prose_has_no_heading(text):
    assert re.search(r"^> .*Example", text, re.MULTILINE)
    assert "\n---\n\nNo title here.\n" in text and "[]" not in text

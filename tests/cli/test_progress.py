"""A slow build says what it is doing; a quick one does not."""

import io
import sys
from threading import Event

import pytest

from helpers import pack_text, run_cli
from rulec.cli.progress import showing_progress
from rulec.diagnostics.progress import announce, listening


class Screen(io.StringIO):
    def __init__(self, is_terminal):
        super().__init__()
        self.is_terminal, self.saw_stage = is_terminal, Event()

    def isatty(self):
        return self.is_terminal

    def write(self, text):
        count = super().write(text)
        if "checking" in text:
            self.saw_stage.set()
        return count


def shown(monkeypatch, *, is_terminal=False, style="text", quiet=0, patience=30):
    screen = Screen(is_terminal)
    monkeypatch.setattr(sys, "stderr", screen)
    monkeypatch.setattr("rulec.cli.progress.QUIET_SECONDS", quiet)
    monkeypatch.setattr("rulec.cli.progress._SECONDS_BETWEEN_LOG_LINES", 0.01)
    with showing_progress(style):
        announce("odd\x07name: checking")
        screen.saw_stage.wait(patience)
    return screen.getvalue()


def test_a_log_gets_plain_lines(monkeypatch):
    text = shown(monkeypatch)
    assert "odd�name: checking (" in text
    assert text.endswith(" s)\n") and "\r" not in text and "\x1b" not in text


def test_a_terminal_gets_one_line_that_is_erased(monkeypatch):
    text = shown(monkeypatch, is_terminal=True)
    assert "odd�name: checking" in text
    assert "\n" not in text and text.endswith("\r\x1b[K")


@pytest.mark.parametrize("case", [{"style": "json"}, {"quiet": 60}])
def test_json_and_quick_builds_show_nothing(monkeypatch, case):
    assert shown(monkeypatch, patience=0.05, **case) == ""


def test_a_build_names_each_pack_and_stage(tmp_path, monkeypatch):
    stages = []
    monkeypatch.setattr("rulec.cli.commands.build.showing_progress", lambda _: listening(stages.append))
    (tmp_path / "game.yaml").write_text(pack_text("tables: {coin: {roll: d2, rows: [heads, tails]}}"))
    assert run_cli("build", tmp_path / "game.yaml", "--only", "python", "--out", tmp_path / "out").exit_code == 0
    assert stages == ["game: reading", "game: checking", "game: making the Python module", "Writing the outputs"]

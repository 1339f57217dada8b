"""Runs the samples of docs/javascript.md. Each fenced block names its file on its first line."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

import rulec
from helpers import ROOT
from in_node import need_node
from sample_packs import put

HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    need_node()
    folder = tmp_path_factory.mktemp("samples")
    page = (ROOT / "docs/javascript.md").read_text(encoding="utf-8")
    for name, text in re.findall(r"^```\w+\n(?:#|//) (\S+)\n(.*?)^```", page, re.MULTILINE | re.DOTALL):
        put(folder / name, text)
    rulec.build(folder / "rules", folder / "generated", only=["js"])
    return folder


def printed(folder, *args):
    done = subprocess.run(["node", *args], cwd=folder, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


def test_each_call_gives_what_its_comment_says(samples):
    call = re.compile(r"^(.+); // (.+)$", re.MULTILINE)
    text = (samples / "calls.mjs").read_text(encoding="utf-8")
    shown = r"try { console.log(JSON.stringify(\1)); } catch (error) { console.log(String(error)); }"
    put(samples / "shown.mjs", call.sub(shown, text))
    wanted = [comment for _, comment in call.findall(text)]
    assert wanted and printed(samples, "shown.mjs") == wanted


def test_the_discord_bot_answers_and_refuses(samples):
    put(samples / "node_modules/discord.js/package.json", '{"type": "module", "main": "index.js"}')
    shutil.copy(HERE / "discord_mock.js", samples / "node_modules/discord.js/index.js")
    hurt, spared = map(json.loads, printed(samples, "bot.mjs", "25 ft", "3 yd"))
    assert hurt in [{"content": f"You take {damage} damage."} for damage in range(2, 13)]
    assert spared == {"content": "A fall of under 10 ft does no harm.", "flags": 64}


def test_the_foundry_macro_posts_a_roll(samples):
    put(samples / "worlds/ours/ridge.mjs", (samples / "generated/ridge.mjs").read_text(encoding="utf-8"))
    foundry = """
        const game = { world: { id: "ours" } };
        const foundry = { utils: { getRoute: (path) => `./${path}` } };
        const Handlebars = { escapeExpression: (text) => text };
        const ChatMessage = { getSpeaker: () => ({}), create: async ({ content }) => console.log(content) };
    """
    put(samples / "foundry.mjs", foundry + (samples / "macro.js").read_text(encoding="utf-8"))
    (message,) = printed(samples, "foundry.mjs")
    assert re.fullmatch(r"(Dry|Storm) \(rolled \d, \d\)|Rain for (\d) hours \(rolled \d, \d, \2\)", message)

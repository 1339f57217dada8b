"""Calls generated JavaScript from a test. All the tests of one pytest process share one Node process."""

import atexit
import json
import os
import shutil
import subprocess
from fractions import Fraction
from functools import cache
from itertools import count
from pathlib import Path
from typing import NamedTuple

import pytest

from rulec.codegen.js.module import generate

_numbers = count()


class Answer(NamedTuple):
    """`result` is as JSON gives it. `refusal` is the message of a RuleError, or None."""

    result: object
    refusal: str | None
    faces: list


def _stop(reason):
    (pytest.fail if os.environ.get("RULEC_REQUIRE_NODE") == "1" else pytest.skip)(reason)


def need_node():
    """Skip the test where there is no Node, or fail it if RULEC_REQUIRE_NODE is 1."""
    if not shutil.which("node"):
        _stop("this test needs `node` on the PATH")


@cache
def _process():
    need_node()
    command = ["node", Path(__file__).with_suffix(".js")]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")
    atexit.register(process.communicate)
    return process


def _marked(value):
    """Mark the numbers that JavaScript cannot read exactly from JSON."""
    if isinstance(value, dict):
        return {key: _marked(item) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return list(map(_marked, value))
    if isinstance(value, Fraction):
        if value.denominator == 1:
            return _marked(value.numerator)
        return {"$fraction": [str(value.numerator), str(value.denominator)]}
    if isinstance(value, int) and abs(value) >= 2**53:
        return {"$bigint": str(value)}
    return value


def _ask(**request):
    process = _process()
    print(json.dumps(_marked(request)), file=process.stdin, flush=True)
    line = process.stdout.readline()
    if not line:
        _process.cache_clear()
        pytest.fail("Node stopped without an answer")
    reply = json.loads(line)
    assert "crash" not in reply, reply["crash"]
    return reply


class SourceInNode:
    """An ES module, loaded in Node."""

    def __init__(self, source):
        need_node()
        self._number = next(_numbers)
        _ask(module=self._number, source=source)

    def run(self, script):
        """Return what a JavaScript function, such as `(game) => game.fall({distance: 3})`, makes of the module."""
        return _ask(module=self._number, script=script).get("result")


class NodeModule(SourceInNode):
    """A pack's JavaScript module, loaded in Node."""

    def __init__(self, program, traced=False):
        need_node()
        super().__init__(generate(program.pack, traced))
        self.program = program

    def call(self, name, given, dice=(), log=True):
        """Call a rule or table. `dice` is a seed, or a list of faces. A table without its first key is rolled."""
        function, given = self.program.names.function(name), dict(given)
        if table := self.program.pack.tables.get(name):
            if table.rollable and table.keys[0].name not in given:
                function = self.program.names.roller(name)
            elif table.roll and "modifier" in given:
                given["roll"] += given.pop("modifier")
        source = {"seed": dice} if isinstance(dice, (int, str)) else {"faces": dice}
        reply = _ask(module=self._number, name=function, given=given, log=log, **source)
        return Answer(reply.get("result"), reply.get("refusal"), reply["faces"])


def run_tool(script, *args, cwd):
    """Run a program of package.json, such as `eslint/bin/eslint.js`. Fail with its output if it fails."""
    need_node()
    path = Path(__file__).parent.parent / "node_modules" / script
    if not path.exists():
        _stop("this test needs the tools that `npm install` fetches")
    done = subprocess.run(["node", path, *args], cwd=cwd, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stdout[:8000] + done.stderr

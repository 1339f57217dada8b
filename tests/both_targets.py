"""Calls a pack in Python and in JavaScript, and asserts that the two agree."""

import json

from in_node import NodeModule
from rulec.execute.call import attempt
from rulec.pipeline import recursion_limit


def as_json(value):
    """Values are compared as JSON text, because in Python True equals 1."""
    return json.dumps(value, default=str, ensure_ascii=False, sort_keys=True)


class Both:
    """`in_javascript` is the program to generate JavaScript from, if that is not `program`."""

    def __init__(self, program, in_javascript=None):
        self.program = program
        with recursion_limit():
            self.node = NodeModule(in_javascript or program)

    def agree(self, name, given, dice=0):
        """Compare the result, the refusal word for word, and every face. Return Python's outcome.

        A seed is also run without a log, which takes shorter paths, and its faces are then replayed as real dice.
        """
        with recursion_limit():
            outcome = attempt(self.program.loaded, self.program.subject(name, given), given, dice)
        wanted, faces = (outcome.refusal, as_json(outcome.value)), list(outcome.faces)
        ways = [(dice, True), (dice, False), (faces, True)] if isinstance(dice, int) and faces else [(dice, True)]
        for source, log in ways:
            answer = self.node.call(name, given, source, log)
            call = f"{name}({given}) with the dice {source}, log={log}"
            assert (answer.refusal, as_json(answer.result)) == wanted, call
            assert not log or answer.faces == faces, call
        return outcome

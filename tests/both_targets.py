"""Calls a pack in Python and in JavaScript, and asserts that the two agree."""

import json

from in_node import NodeModule
from rulec.execute.call import attempt
from rulec.execute.depth import recursion_limit


def as_json(value):
    """Values are compared as JSON text, because in Python True equals 1."""
    return json.dumps(value, default=str, ensure_ascii=False, sort_keys=True)


TOO_LARGE = "9,007,199,254,740,991"


class Both:
    """`in_javascript` is the program to generate JavaScript from, if that is not `program`."""

    def __init__(self, program, in_javascript=None):
        self.program = program
        with recursion_limit():
            self.node = NodeModule(in_javascript or program)

    def agree(self, name, given, dice=0, spells_values_alike=True):
        """Compare the result, the refusal word for word, and every face. Return Python's outcome.

        A seed is also run without a log, which takes shorter paths, and its faces are then replayed as real dice.
        Each language has its own spelling for some wrong inputs, such as lists, so that part may be passed over.
        """
        with recursion_limit():
            outcome = attempt(self.program.loaded, self.program.subject(name, given), given, dice)

        def compared(refusal, value):
            return refusal if spells_values_alike else refusal and refusal.split(", not ")[0], as_json(value)

        wanted, faces = compared(outcome.refusal, outcome.value), list(outcome.faces)
        ways = [(dice, True), (dice, False), (faces, True)] if isinstance(dice, int) and faces else [(dice, True)]
        for source, log in ways:
            answer = self.node.call(name, given, source, log)
            call = f"{name}({given}) with the dice {source}, log={log}"
            assert compared(answer.refusal, answer.result) == wanted, call
            assert not log or answer.faces == faces, call
        return outcome

    def agree_unless_too_large(self, name, given, dice=0):
        """JavaScript may refuse a whole number that it cannot hold. Say whether it gave Python's answer instead."""
        if TOO_LARGE in (self.node.call(name, given, dice).refusal or ""):
            return False
        self.agree(name, given, dice)
        return True

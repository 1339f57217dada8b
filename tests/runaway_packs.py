"""Ways to write packs whose work doubles at every step."""


def rule(formula):
    return f"rules:\n  r:\n    formula: {formula}\n"


def steps(first, again, times, last="X"):
    """`X` is the step before."""
    formulas = [first, *[again] * times, last]
    lines = (f"      s{at}: {each.replace('X', f's{at - 1}')}\n" for at, each in enumerate(formulas))
    return f"rules:\n  r:\n    returns: s{times + 1}\n    steps:\n{''.join(lines)}"


def levels(count, line):
    return "".join(line.replace("HERE", str(at + 1)).replace("BELOW", str(at)) for at in range(count))


TABLES = rule("roll(t40)") + "tables:\n  t0: {rows: [a, b]}\n"
TABLES += levels(40, "  tHERE: {rows: [$(roll(tBELOW))$(roll(tBELOW)), $(roll(tBELOW)) $(roll(tBELOW))]}\n")
RECORDS = "types:\n  t0: {fields: {a: text}}\n" + levels(60, "  tHERE: {fields: {a: tBELOW, b: tBELOW}}\n")
RECORDS += f'rules:\n  r:\n    returns: s60\n    steps:\n      s0: t0("{"a" * 900}")\n'
RECORDS += levels(60, "      sHERE: tHERE(sBELOW, sBELOW)\n")
TEXT = "{text: ab}", '{text: "$(X)$(X)"}'

"""Shows how to write the dice of other rollers, such as `4d6k3` or `2d6ro<2`."""

import re

_DICE = re.compile(r"(?<![\w)])(\d{0,6}|\([^()]{1,60}\))[dD](\d{1,6}|%|[fF]|\([^()]{1,60}\))")
_MODIFIER = re.compile(
    r"(?:(?P<word>!!|!p|!|-[lh](?![a-z_])|adv(?:antage)?|dis(?:adv(?:antage)?)?|min|max|mi|ma|[kdp][hl]|r[or]|c[sf]|s[ad]"
    r"|[kdbwrxetfs])|(?=[<>]))(?:(?P<sign>[<>]=?|=)?(?P<number>\d{1,6}))?",
    re.IGNORECASE,
)
_KEEPING = {
    **dict.fromkeys(["k", "kh", "b"], "kh"),
    **dict.fromkeys(["kl", "w"], "kl"),
    **dict.fromkeys(["d", "dl", "pl", "-l"], "dl"),
    **dict.fromkeys(["dh", "ph", "-h"], "dh"),
}
_MOST_REROLLED = 12
_WALK = (
    "For any other explosion, use a step with `for: throw in 1..100`, `start: {{total: 0, again: yes}}`, "
    "`while: again`, `steps: {{face: d{sides}}}` and `next: {{total: total + {face}, again: face {test}}}`."
)


def other_roller_hint(text: str, at: int | None = None) -> str:
    """Return how to write the first dice in another roller's notation, or those that start `at` a place, or ""."""
    for dice in _DICE.finditer(text[:10_000]) if at is None else filter(None, [_DICE.match(text, at)]):
        modifiers: list[tuple[str, str, str]] = []
        end = dice.end()
        while len(modifiers) < _MOST_REROLLED and (found := _MODIFIER.match(text, end)) and found[0]:
            modifiers.append(((found["word"] or "").lower(), found["sign"] or "", found["number"] or ""))
            end = found.end()
        if modifiers and not text[end : end + 1].isalnum():
            hint = _hint(dice[1], dice[2], modifiers, text[dice.start() : end])
            if hint:
                return hint
    return ""


def hint_around(text: str, place: int) -> str:
    """Return the hint for dice that run through this place with no space, or ""."""
    before = (dice for dice in _DICE.finditer(text, max(place - 100, 0), place + 20) if dice.start() <= place)
    touching = [dice for dice in before if not re.search(r"[\s,+*]", text[dice.end() : place])]
    return other_roller_hint(text, touching[-1].start()) if touching else ""


def _hint(count: str, sides: str, modifiers: list[tuple[str, str, str]], typed: str) -> str:
    """Some rollers read `<2` as "2 or less", and others as "under 2", so both readings are shown if they differ."""
    top = int(sides) if sides.isdigit() else 100 if sides == "%" else 0
    for word, sign, number in modifiers:
        is_top = not number or int(number) == top and sign in ("", "=", ">", ">=")
        if word == "!p" or word in ("!", "!!", "x", "e") and not is_top and (sign or word != "x"):
            test = f"{'==' if sign in ('', '=') else sign[0] + '='} {number or top}"
            face = "face - (if throw > 1 then 1 else 0)" if word == "!p" else "face"
            return f"`{count}d{sides}!` explodes on the top face only. " + _WALK.format(
                sides=sides, face=face, test=test
            )
    wide, strict = (_spelling(count, sides, top, modifiers, is_inclusive) for is_inclusive in (True, False))
    if not wide or wide == typed:
        return ""
    if not strict or strict == wide:
        return f"Write `{wide}`."
    number = next(number for _, sign, number in modifiers if sign in ("<", ">"))
    return f"Write `{wide}` if the {number} itself is included, or `{strict}` if it is not."


def _spelling(count: str, sides: str, top: int, modifiers: list[tuple[str, str, str]], is_inclusive: bool) -> str:
    suffixes, face, after, is_sorted = "", "face", "", False
    tests: list[tuple[bool, str]] = []  # Each test of a face, and whether it takes a success away.
    for word, typed_sign, number in modifiers:
        sign = f"{typed_sign}=" if is_inclusive and typed_sign in ("<", ">") else typed_sign
        if word in _KEEPING and not sign:
            suffixes += _KEEPING[word] + (number or "1")
        elif word in ("r", "ro", "rr"):
            faces = _faces(sign, int(number or 1), top)
            if not 0 < len(faces) <= _MOST_REROLLED:
                return ""
            suffixes += "".join(f"{'ro' if word == 'ro' else 'r'}{each}" for each in faces)
        elif word == "x" and number and not sign and int(number) != top:
            after = f" * {number}"
        elif word in ("!", "!!", "x", "e"):
            suffixes += "!"
        elif word.startswith(("adv", "dis")) and count in ("", "1", "2"):
            count, suffixes = "2", suffixes + ("kh1" if word[0] == "a" else "kl1")
        elif word in ("min", "mi", "max", "ma") and number:
            face = f"{'max' if word[1] == 'i' else 'min'}({face}, {number})"
        elif word in ("s", "sa", "sd") and not number:
            is_sorted = True
        elif word in ("", "cs", "cf", "t", "f") and number:
            test = ">=" if word == "t" and not sign else "==" if sign in ("", "=") else sign
            tests.append((word == "f" or word == "cf" and bool(tests), f"face {test} {number}"))
        else:
            return ""
    dice = f"{count}d{sides}{suffixes}"
    if len(tests) == 2 and tests[1][0]:
        return f"sum(if {tests[0][1]} then 1 else if {tests[1][1]} then -1 else 0 for face in faces({dice}))"
    if tests:
        return f"count({tests[0][1]} for face in faces({dice}))" if len(tests) == 1 else ""
    if face != "face":
        return f"sum({face} for face in faces({dice}))"
    return f"sort(faces({dice}))" if is_sorted else dice + after


def _faces(sign: str, number: int, top: int) -> range:
    if sign.startswith("<"):
        return range(1, number + (sign == "<="))
    return range(number + (sign == ">"), top + 1) if sign.startswith(">") else range(number, number + 1)

"""Keeps text from acting as a command to the CI runner that reads the log.

GitHub Actions obeys a line that starts with `::` once it is trimmed. It, Azure Pipelines and TeamCity also obey
`##[`, `##vso[` and `##teamcity[` anywhere in a line. A visible backslash breaks each of these. An invisible character
would not, because the runners' comparisons of text pass over such characters.
"""

import re
import sys

# These characters are invisible. Colour codes count too, since they are dropped on the way to a log.
_UNSEEN = (
    r"(?:\x1b\[[0-9;?]*[a-zA-Z]|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u034f\u061c\u17b4\u17b5\u180b-\u180f"
    r"\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufe00-\ufe0f\ufeff\U000e0000-\U000e0fff])"
)
_GAP = f"{_UNSEEN}*+"
# These are slow to compile, so each is used only on a text that has two of its first character.
_AT_LINE_START = rf"(?:^|(?<=[\r\n]))(?:{_UNSEEN}|[^\S\r\n])*+(?=:{_GAP}:)"
_ANYWHERE = rf"(?i)#({_GAP}#{_GAP}(?:{_GAP.join('vso')}|{_GAP.join('teamcity')})?{_GAP})(?=\[)"


def defused(text: str) -> str:
    return defused_within_lines(re.sub(_AT_LINE_START, r"\g<0>\\", text) if text.count(":") > 1 else text)


def defused_within_lines(text: str) -> str:
    """Break only the commands that work mid-line. This is for rulec's own annotations, which must keep their `::`."""
    return _replaced_anywhere(text, r"\g<0>\\")


def defused_json(document: str) -> str:
    """Break commands in JSON without changing its data. A `#` occurs only in strings, and no line starts with `::`."""
    return _replaced_anywhere(document, r"\\u0023\1")


def _replaced_anywhere(text: str, replacement: str) -> str:
    return re.sub(_ANYWHERE, replacement, text) if text.count("#") > 1 else text


def defused_yaml(document: str) -> str:
    """Break commands in YAML without changing its data, by double-quoting and escaping each text that holds one."""
    if defused(document) == document:
        return document
    import yaml

    pieces, done = [], 0
    for token in yaml.scan(document, yaml.SafeLoader):
        if isinstance(token, yaml.ScalarToken) and defused(token.value) != token.value:
            assert token.start_mark and token.end_mark  # The scanner marks every token.
            in_quotes = yaml.safe_dump(token.value, default_style='"', allow_unicode=True, width=sys.maxsize)
            pieces += [document[done : token.start_mark.index], defused_json(in_quotes.strip())]
            done = token.end_mark.index
    return "".join([*pieces, document[done:]])

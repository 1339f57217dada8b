"""The ways in which YAML misreads ordinary writing, each with its cure."""

import json
import re

import yaml

from rulec.diagnostics import Fault, Report, Source, Span, quoted
from rulec.syntax.decoding import tidy
from rulec.syntax.yaml.nodes import Node, Scalar

_LINE = re.compile(r"(\s*(?:- +)*)(?:(.+?): +(?=\S))?(.*)")


def in_quotes(text: str) -> str:
    return f"'{text}'" if '"' in text and "'" not in text else json.dumps(text, ensure_ascii=False)


def explain(error: yaml.YAMLError, source: Source) -> Fault:
    if not isinstance(error, yaml.MarkedYAMLError) or error.problem_mark is None:
        bad = re.search("[^\t\n -~\xa0-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]", source.text)
        place = Span(source, *bad.span()) if bad else Span(source)
        return Fault("yaml", "this file holds an invisible control character", place, "Delete it, or retype the line.")
    problem, context = error.problem or "", error.context or ""
    at = min(error.problem_mark.index, len(source.text))
    opened = min(error.context_mark.index, len(source.text)) if error.context_mark else at
    here, opening = Span(source, at, at + 1), Span(source, opened, opened + 1)
    line = here.line_text
    before = line[: here.offset_in_line]
    if "\t" in line[: len(line) - len(line.lstrip())] or source.text[at : at + 1] == "\t":
        tab = source.text.index("\t", at - len(before)) if "\t" in line else at
        hint = "Replace each tab with spaces: two for each level."
        return Fault("yaml", "this line is indented with a tab", Span(source, tab, tab + 1), hint)
    if line.lstrip().startswith("```"):
        hint = "Remove this line, and its partner at the other end."
        return Fault("yaml", "these backticks belong to the page that the rules were copied from", here, hint)
    if "escape" in problem or "hexdecimal" in problem:
        return Fault("yaml", "a backslash in double quotes starts a code", here, "Use single quotes, or write `\\\\`.")
    if "quoted scalar" in context:
        return _never_closed(opening)
    if re.search("block scalar|alias|anchor|tag|directive", context) or "tag" in problem:
        return leading_symbol(source, opened)
    if "cannot start" in problem or "are not allowed" in problem and "mapping values" not in problem:
        return leading_symbol(source, at)
    if "mapping values" in problem:
        return _stray_colon(here)
    if "simple key" in context:
        return _missing_colon(opening)
    if "flow" in context:
        return _broken_brackets(here, opening)
    if before.endswith(("'", '"')) and line.count(before[-1]) == 1:
        # The mark on this line closed a quotation that was opened, perhaps by an apostrophe, further up.
        start = source.text.rfind(before[-1], 0, at - 1)
        return _never_closed(Span(source, start, start + 1))
    if before.strip(" -"):
        hint = f"Put the whole text in quotes: `{_with_value_quoted(line)}`"
        return Fault("yaml", "text goes on after a closing quote or bracket", here, hint)
    return _bad_indent(here, opening)


def _never_closed(mark: Span) -> Fault:
    hint = f"Add the closing `{mark.source.text[mark.start]}`, or if it is part of the text, quote all of it: "
    return Fault("yaml", "this quotation mark is never closed", mark, f"{hint}`{_with_value_quoted(mark.line_text)}`")


def leading_symbol(source: Source, at: int) -> Fault:
    place = Span(source, at, at + 1)
    before, rest = place.line_text[: place.offset_in_line], place.line_text[place.offset_in_line :]
    in_flow = before.count("[") + before.count("{") > before.count("]") + before.count("}")
    is_key = not before.strip(" -") or before.rstrip().endswith(("{", ","))
    end = re.search(r": |:$|[,\]}]" if in_flow else ": |:$" if is_key else "$", rest)
    text, after = (rest[: end.start()], rest[end.start() :]) if end else (rest, "")
    cure = f"{before}{in_quotes(text.strip())}{after}".strip()
    message = f"YAML gives a leading `{rest[:1]}` a meaning of its own"
    return Fault("yaml", message, place, f"Put the text in quotes: `{cure}`")


def warn_of_anchor(source: Source, at: int, report: Report) -> None:
    """In `&c and so on`, YAML drops the first word."""
    (fault,) = leading_symbol(source, at).diagnostics
    hint = f"If it is an anchor, nothing uses it, so delete it. Otherwise p{fault.hint[1:]}"
    report.warn("yaml", "YAML leaves out a first word that starts with `&`", fault.span, hint)


def _with_value_quoted(line: str) -> str:
    parts = _LINE.match(line)
    assert parts
    text = re.sub(r"^[“‘]([^“”]*)[”’]$", r"\1", parts[3].strip())
    return f"{parts[1]}{f'{parts[2]}: ' if parts[2] else ''}{in_quotes(text)}".strip()


def _previous_line(place: Span) -> Span:
    source = place.source
    for number in range(source.text.count("\n", 0, place.start) - 1, -1, -1):
        text = source.lines[number]
        if text.strip() and not text.lstrip().startswith("#"):
            start = source.line_starts[number]
            return Span(source, start + len(text) - len(text.lstrip()), start + len(text))
    return place


def _stray_colon(colon: Span) -> Fault:
    line = colon.line_text
    if ": " in line[: colon.offset_in_line]:
        quotes = "straight quotes" if re.search(": +[“‘]", line) else "quotes"
        hint = f"Put the text in {quotes}: `{_with_value_quoted(line)}`"
        if re.search(r": +if (?!.* then )", line):
            hint = "In a formula, write `if … then … else …`, with no colon. If this is text, put it in quotes."
        return Fault("yaml", "YAML reads a second `: ` on a line as another key", colon, hint)
    above = _previous_line(colon)
    if not re.search(r":( |$)|^\s*- ", above.line_text):
        return _missing_colon(above)
    start = colon.start - colon.offset_in_line + len(line) - len(line.lstrip())
    hint = f"Line it up with line {above.line}, in column {above.column}. If it continues that text, quote the text."
    return Fault("yaml", "this line is indented further than the one above", Span(colon.source, start, colon.end), hint)


def _missing_colon(place: Span) -> Fault:
    line = place.line_text.strip()
    whole = Span(place.source, place.start, place.start + len(line))
    if ":" in line:
        return Fault("yaml", "a colon needs a space after it", whole, f"Write `{line.replace(':', ': ', 1)}`.")
    key, _, value = re.sub(r"\s*[=\t]\s*", " ", line, count=1).partition(" ")
    hint = (
        f"Put a colon after the name, as in `{f'{key}: {value}'.strip()}`. If it continues the line above, indent it."
    )
    return Fault("yaml", "this line has no colon", whole, hint)


def _broken_brackets(here: Span, opening: Span) -> Fault:
    bracket = opening.source.text[opening.start : opening.end]
    found = here.source.text[here.start : here.end]
    if here.line == opening.line and found.strip():
        if found == "," and here.line_text[: here.offset_in_line].rstrip().endswith((",", "[")):
            hint = 'Remove the comma, or write `""` for an empty cell.'
            return Fault("yaml", "there is nothing before this comma", here, hint)
        if opening.start == here.start and found not in ",]}":
            return leading_symbol(here.source, here.start)
        hint = "Inside `[]` and `{}`, text that holds a comma, colon, bracket or `?` goes in quotes."
        return Fault("yaml", f"this `{found}` is out of place inside the brackets", here, hint)
    closing = {"[": "]", "{": "}"}.get(bracket)
    hint = f"Add the closing `{closing}`." if closing else "Add the closing bracket."
    return Fault("yaml", "this bracket is never closed", opening, hint)


def _bad_indent(here: Span, opening: Span) -> Fault:
    above = _previous_line(here)
    if not re.search(r":( |$)|^\s*- ", above.line_text) and above is not here:
        return _missing_colon(above)
    if here.column == opening.column and here.line != opening.line:
        hint = "Start every one of these lines with `- `, or none of them."
        return Fault("yaml", "lines with and without a leading `- ` are mixed here", here, hint)
    hint = f"Line it up with the lines that it belongs with. Line {above.line} starts in column {above.column}, "
    hint += f"and this one in column {here.column}."
    return Fault("yaml", "this line does not line up with those above it", here, hint)


def check_scalar(scalar: Scalar, style: str, in_flow: bool, report: Report) -> None:
    """Catch what YAML accepts, but not as the writer meant it."""
    text = scalar.source.text
    if style in ("|", ">") and not scalar.text.strip():
        report.add(leading_symbol(scalar.source, scalar.start).diagnostics)
        scalar.text = text[scalar.start : scalar.end].strip()
    elif style == '"':
        scalar.text = tidy(scalar.text)
    elif not style:
        stop = text.find("\n", scalar.end)
        whole = text[scalar.start : stop if stop >= 0 else len(text)].strip()
        place = Span(scalar.source, scalar.end + 1, scalar.end + 3)
        hint = f"Put the text in quotes, `{in_quotes(whole)}`, or put a space after the `#` if it is a comment."
        tell = report.error if text[scalar.end + 2].isdigit() or in_flow else report.warn
        left = f"only {quoted(scalar.text)}" if scalar.text else "nothing"
        tell("yaml", f"YAML reads this `#` as a comment, which leaves {left}", place, hint)


def _is_plain(node: Node) -> bool:
    return isinstance(node, Scalar) and node.end - node.start == len(node.text)


def _rejoined(head: Node, tail: Node) -> Scalar:
    return Scalar(head.source, head.start, tail.end, head.source.text[head.start : tail.end])


def _report_split(whole: Node, report: Report) -> None:
    assert isinstance(whole, Scalar)
    hint = f"Put it in quotes: `{in_quotes(whole.text)}`."
    if re.search(r"\d,\d{3}", whole.text):
        hint += " Or leave the comma out; or put a space after it if these are two values."
    report.error("yaml", f"inside brackets, YAML splits {quoted(whole.text)} at the comma", whole.span, hint)


def _is_cut(head: Scalar, tail: Node) -> bool:
    if not (isinstance(tail, Scalar) and _is_plain(head) and _is_plain(tail) and head.end < tail.start):
        return False
    if tail.start == head.end + 1 and re.match(r"\d{3}(?!\d)", tail.text):
        return bool(re.search(r"(?<![\d.])[1-9]\d{0,2}(,\d{3})*$", head.text))
    return head.text.count("(") > head.text.count(")")


def mend_items(items: list[Node], report: Report) -> list[Node]:
    """Report `[1,000]` and `[max(a, b)]`, and put them back together so that nothing else complains."""
    mended, joined = items[:1], set()
    for place, item in enumerate(items[1:], 1):
        head = mended[-1]
        closes = any(isinstance(later, Scalar) and ")" in later.text for later in items[place : place + 20])
        if isinstance(head, Scalar) and _is_cut(head, item) and (closes or "(" not in head.text):
            mended[-1] = _rejoined(head, item)
            joined.add(len(mended) - 1)
        else:
            mended.append(item)
    for place in joined:
        _report_split(mended[place], report)
    return mended


def mend_pairs(pairs: list[tuple[Node, Node]], report: Report) -> list[tuple[Node, Node]]:
    """Likewise for `{about: Slow, but sure}`, where the rest of the text becomes a key with no colon."""
    mended: list[tuple[Node, Node]] = []
    joined = set()
    cut_key: Node | None = None
    for key, value in pairs:
        has_colon = value.start < value.end or ":" in key.source.text[key.end : value.end]
        if cut_key is not None:
            key, cut_key = _rejoined(cut_key, key), None
            if has_colon:
                _report_split(key, report)
        if has_colon or not isinstance(key, Scalar):
            mended.append((key, value))
        elif name := re.fullmatch(r"([^\W\d]\w*):(\S.*)", key.text):
            report.error("yaml", "a colon needs a space after it", key.span, f"Write `{name[1]}: {name[2]}`.")
            mended.append((key.saying(name[1]), Scalar(key.source, key.start + name.start(2), key.end, name[2])))
        elif mended and _is_plain(mended[-1][1]) and key.text:
            mended[-1] = (mended[-1][0], _rejoined(mended[-1][1], key))
            joined.add(len(mended) - 1)
        else:
            cut_key = key
    if cut_key is not None:
        if (before := cut_key.source.text[: cut_key.start].rstrip()).endswith("?"):
            raise leading_symbol(cut_key.source, len(before) - 1)
        hint = "Curly brackets hold `name: value` pairs. Use `[]` for a list, or quotes for text."
        raise Fault("yaml", "this has no colon after it", cut_key.span, hint)
    for place in joined:
        _report_split(mended[place][1], report)
    return mended

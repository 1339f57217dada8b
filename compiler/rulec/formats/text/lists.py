"""Finds the lists in plain lines of text, and hands each to the grid reader."""

import re
from collections.abc import Sequence
from itertools import groupby

from rulec.diagnostics import Report, plural, quoted
from rulec.formats.grid.decimal_commas import respell_numbers
from rulec.formats.grid.dice import dice_in, is_only_dice
from rulec.formats.grid.tables import read_grid
from rulec.formats.pack.found import FoundTable, Options
from rulec.formats.text.headings import BULLET, Heading, heading_above, is_blank, is_title, plain
from rulec.formats.text.instructions import ROLL, are_steps
from rulec.formats.text.introduced import warn_of_other_dice
from rulec.formats.text.keys import Keyed, cells_of, piece, readings
from rulec.formats.text.one_line import table_in
from rulec.formats.text.runs import Row, RunFinder, is_a_list, is_header
from rulec.formats.text.sides import one_row_to_a_line
from rulec.formats.text.wrapping import hyphenated_words, is_ended, is_page_number, joined
from rulec.syntax.yaml.nodes import Scalar

_MOST_LINES_IN_A_SENTENCE = 8
_RESULT_WORDS = ("result", "results", "effect", "outcome")
_CHANCE = re.compile(r"\s*(\d+(?:\.\d+)? ?%|\d+ in \d+)[\s:–—-]+(?=\S)")


def tables_in(
    lines: Sequence[Scalar], title: str, options: Options, report: Report, *, is_prose: bool = False
) -> tuple[list[FoundTable], list[Scalar]]:
    """Return the tables in some lines, and the lines left over. Blank lines should be among those given.

    `title` is for a list that has none. In a document that `is_prose`, a list must name its dice or have a range among
    its keys, since other numbered lists are steps.
    """
    finder = _ListFinder(one_row_to_a_line(lines), title, options, report, is_prose)
    finder.find_keyed()
    finder.find_one_line()
    finder.find_unkeyed()
    # A ruled line that touches a table belongs to it.
    rules = {at for at, line in enumerate(finder.lines) if is_blank(line.text) and {at - 1, at + 1} & finder.used}
    left = [line for at, line in enumerate(finder.lines) if at not in finder.used and at not in rules]
    return [table for _, tables in sorted(finder.tables.items()) for table in tables], left


class _ListFinder:
    def __init__(self, lines: Sequence[Scalar], title: str, options: Options, report: Report, is_prose: bool) -> None:
        self.lines, self.title, self.options, self.report, self.is_prose = lines, title, options, report, is_prose
        self.hyphenated = hyphenated_words(lines)
        self.tables: dict[int, list[FoundTable]] = {}
        self.used: set[int] = set()

    def find_keyed(self) -> None:
        runs, at, floor = RunFinder(self.lines), 0, 0
        found: list[tuple[Heading, list[Row]]] = []
        while at < len(self.lines):
            run = [] if _CHANCE.match(self.lines[at].text) else runs.run_from(at)
            if run:
                rows = [row for _, row in run]
                heading = heading_above(self.lines, floor, at, not rows[0].text.text)
                names_dice = heading.names_dice or any(dice_in(self.title))
                is_meant = not self.is_prose or names_dice or any(row.is_range for row in rows)
                if not heading.header and are_steps(rows, heading.named or [*dice_in(self.title)]):
                    message = "these lines do not fit the dice above them, and are left out as numbered steps"
                    hint = "If they are a table, give it a header that names its die, as in `d6 Result`."
                    self.report.warn("import", message, rows[0].key.span, hint)
                    self.used.update(index for index, _ in run)
                    at, floor = run[-1][0], run[-1][0] + 1
                elif is_meant and is_a_list(rows, names_dice) and self._has_results(run):
                    found.append((heading, run))
                    at, floor = run[-1][0], run[-1][0] + (1 if rows[-1].text.text else 2)
                elif len(run) > 3:
                    at = run[-2][0]
            at += 1
        starts = [min([*heading.used, run[0][0]]) for heading, run in found]
        for (heading, run), end in zip(found, [*starts[1:], len(self.lines)], strict=False):
            self._read_keyed(heading, run, end)

    def _has_results(self, run: Sequence[Row]) -> bool:
        return sum(bool(row.text.text) for _, row in run) > 1 or run[-1][0] - run[0][0] >= len(run) or len(run) == 1

    def _read_keyed(self, heading: Heading, run: Sequence[Row], end: int) -> None:
        ends = [*(at for at, _ in run[1:]), end]
        bodies = [self._body(row, at, stop, heading) for (at, row), stop in zip(run[:-1], ends, strict=False)]
        bodies.append(self._last_body(run[-1], end, bodies))
        self.used.update(at for at, _ in run)
        keys = [row.key for _, row in run]
        cells = self._cells(bodies, len(heading.header) - 1, not run[0][1].text.text)
        for key, row in zip(keys, cells, strict=True):
            if not any(cell.text for cell in row):
                self.report.warn("import", "this key has no text", key.span, "Put its result after it.")
        if not heading.header and heading.asked_for:
            # Alone in its line, `d6 + level` would be taken for a title.
            words = [heading.asked_for] if is_only_dice(heading.asked_for) else [heading.asked_for, "Result"]
            heading.header = [*map(keys[0].saying, words)]
        wrapped = sum(len(body) > 1 for body in bodies)
        tables = self._read(heading, [[key, *row] for key, row in zip(keys, cells, strict=True)], run[0][0], wrapped)
        if tables and not heading.header and not tables[0].roll:
            message = "these keys fit no usual dice, so the list is looked up and not rolled"
            hint = "Check for missing rows, or name the dice in a line above it, as in `2d6 Result`."
            self.report.warn("import", message, keys[0].span, hint)

    def _body(self, row: Keyed, start: int, end: int, heading: Heading) -> list[Scalar]:
        """Return the lines of a row that another row follows, without what belongs to the page."""
        between = [at for at in range(start + 1, end) if not is_blank(self.lines[at].text)]
        texts = {at: self.lines[at].text for at in between}
        results = between[: 0 if row.text.text else max(len(heading.header) - 1, 1)]
        pages = {at for at in between if at not in results and (is_page_number(texts[at]) or "\f" in texts[at])}
        repeated = {plain(" ".join(cell.text for cell in heading.header)), heading.title}
        repeated.update(cell.text for cell in heading.header)
        body = [row.text] if row.text.text else []
        for at in between:
            line, text = self.lines[at], texts[at]
            is_apart = is_blank(self.lines[at - 1].text) or "\f" in text
            is_running = is_title(text) and (text.isupper() or is_apart or at - 1 in pages) and not is_ended(text)
            is_numbered = bool(readings(line)) and is_apart and is_title(text) and text.isupper()
            is_unfinished = body and not is_apart and text.strip().isdecimal() and body[-1].text[-1:].isalpha()
            is_unfinished = is_unfinished and at + 1 in texts and texts[at + 1].lstrip()[0].islower()
            if at not in results and (pages and is_running and not is_page_number(text) or is_numbered):
                continue
            self.used.add(at)
            if at in results or is_unfinished or not (is_page_number(text) or plain(text) in repeated):
                self._warn_if_keyed(line, row, at in results)
                body.append(line)
        return body or [row.text]

    def _warn_if_keyed(self, line: Scalar, above: Keyed, is_result: bool) -> None:
        for row in () if is_result else readings(line)[:1]:
            if row.mark or row.is_range or row.follows(above) or row.text.text[:1].isupper():
                message = f"this line is joined to the row above, though {quoted(row.key.text)} could be a key"
                self.report.warn("import", message, row.key.span, "If it starts a row, check the keys around it.")

    def _last_body(self, last: Row, end: int, others: Sequence[Sequence[Scalar]]) -> list[Scalar]:
        """Return the lines of the last row, which end where the prose after the list begins."""
        start, row = last
        body = [row.text] if row.text.text else []
        fewest = 1 if body else min(map(len, others), default=1)
        are_sentences = 2 * sum(is_ended(other[-1].text) for other in others) > len(others)
        is_apart = False
        for at in range(start + 1, end):
            line = self.lines[at]
            if at in self.used:
                break
            if is_blank(line.text) or len(body) >= fewest and is_page_number(line.text):
                is_apart = True
                continue
            if len(body) >= fewest:
                is_open, is_small = not is_ended(body[-1].text), line.text.lstrip()[0].islower()
                is_indented = len(line.text) - len(line.text.lstrip()) > self.lines[start].text.find(row.key.text) + 1
                is_cut = re.search(r"(?:[-,:]|\b(?:a|an|the|of|and|or|to|by|with|in))$", body[-1].text.rstrip()[-9:])
                # A line wraps only when it is full, so a much longer line after it starts a paragraph.
                is_full = 2 * (len(self.lines[at - 1].text) + len(line.text.split()[0])) >= len(line.text)
                is_wrapped = is_small and not is_apart and (is_full or self.is_prose)
                goes_on = is_wrapped or is_indented or is_cut or is_open and are_sentences
                if not goes_on or is_header(line.text) or is_apart and not (is_open and is_small):
                    break
            self._warn_if_keyed(line, row, len(body) < fewest)
            body.append(line)
            self.used.add(at)
            is_apart = False
        return body or [row.text]

    def _cells(self, bodies: Sequence[Sequence[Scalar]], width: int, has_lone_keys: bool) -> list[list[Scalar]]:
        """Cut each row into columns if the rows agree on them. `width` is how many the header has after the key."""
        if has_lone_keys and width > 1 and all(len(body) == width for body in bodies):
            return [[joined([line], ()) for line in body] for body in bodies]
        firsts = [cells_of(body[0]) for body in bodies]
        counts = set(map(len, firsts))
        is_spaced_prose = any(is_ended(cell.text) for cells in firsts for cell in cells[:-1])
        if width > 1 and max(counts) == width or len(counts) == 1 and min(counts) > 1 and not is_spaced_prose:
            model = max(firsts, key=len)
            return [self._in_columns(body, first, model) for body, first in zip(bodies, firsts, strict=True)]
        return [[joined(body, self.hyphenated)] for body in bodies]

    def _in_columns(self, body: Sequence[Scalar], first: Sequence[Scalar], model: Sequence[Scalar]) -> list[Scalar]:
        """Put the cells of a short or wrapped line in the columns of the full row `model` that they stand under."""
        model = first if len(first) == len(model) else model
        columns: list[list[Scalar]] = [[] for _ in model]
        for cells in [first, *map(cells_of, body[1:])]:
            for number, cell in enumerate(cells):
                if len(cells) != len(model):
                    offsets = [abs(each.span.offset_in_line - cell.span.offset_in_line) for each in model]
                    is_flush = not cell.span.offset_in_line
                    longest = max(range(len(model)), key=lambda at: len(model[at].text))
                    columns[longest if is_flush else offsets.index(min(offsets))].append(cell)
                else:
                    columns[number].append(cell)
        return [joined(parts, self.hyphenated) if parts else body[0].saying("") for parts in columns]

    def _read(self, heading: Heading, rows: list[list[Scalar]], start: int, wrapped: int = 0) -> list[FoundTable]:
        header, width = heading.header, max(map(len, rows))
        if len(header) > width:
            rest = " ".join(cell.text for cell in header[width - 1 :])
            header = [*header[: width - 1], header[width - 1].saying(rest)]
        is_titled = len(header) == 2 and is_header(header[0].text) and header[1].text.lower() not in _RESULT_WORDS
        title = heading.title or (header[1].text if is_titled and self.tables else self.title)
        grid = [[*header, *(header[-1].saying("") for _ in range(width - len(header)))], *rows] if header else rows
        errors, hint = self.report.errors, f"{heading.prose} / {self.title}"
        respell_numbers(grid, ",", self.report)
        is_sound = self.report.errors == errors
        tables = read_grid(grid, title, hint, self.options, self.report, bool(header)) if is_sound else []
        for table in tables:
            table.about = table.about or heading.about
            table.name = ""  # A list is named after its own title, even where that stands in place of a header.
        for table in tables if wrapped else ():
            table.guesses.append(f"{plural(wrapped, 'row')} joined from several lines")
        warn_of_other_dice(heading.prose, tables, self.report)
        self.tables[start] = tables
        self.used.update(heading.used)
        return tables

    def find_one_line(self) -> None:
        """Read the tables that are written as a sentence, which may be wrapped."""
        floor = 0
        for at, line in enumerate(self.lines):
            if at in self.used:
                floor = at + 1
            elif any(dice_in(line.text[:200])):
                end = at + 1
                while end < min(at + _MOST_LINES_IN_A_SENTENCE, len(self.lines)) and self._goes_on(end):
                    end += 1
                if found := table_in(joined(self.lines[at:end], self.hyphenated)):
                    words = plain(found.before)
                    is_named = is_title(words) and not ROLL.search(words) and not is_only_dice(words)
                    above = Heading(words) if is_named else heading_above(self.lines, floor, at)
                    heading = Heading(above.title, [line.saying(found.dice)], found.before)
                    heading.used = [*range(at, end), *above.used[-1 : None if above.title else 0]]
                    heading.about = "" if is_named or ROLL.fullmatch(words) or is_only_dice(words) else words
                    for table in self._read(heading, found.rows, at):
                        table.notes = [*table.notes, *filter(None, [found.after])]
                    floor = end

    def _goes_on(self, at: int) -> bool:
        above, text = self.lines[at - 1].text.rstrip(), self.lines[at].text.lstrip()
        is_cut = above.endswith((",", ";")) or above[-1:].isdigit() or text[:1].islower() and not is_header(text)
        return self._is_free(at) and not is_ended(above) and is_cut and not table_in(self.lines[at])

    def find_unkeyed(self) -> None:
        """Read the paragraphs that are lists without keys: of chances, in columns, or under a heading."""
        floor = 0
        for is_free, group in groupby(range(len(self.lines)), self._is_free):
            block = list(group)
            if is_free and len(block) > 1 and self._read_unkeyed(block, floor) or block[-1] in self.used:
                floor = block[-1] + 1

    def _is_free(self, at: int) -> bool:
        return at not in self.used and bool(self.lines[at].text.strip())

    def _read_unkeyed(self, block: Sequence[int], floor: int) -> bool:
        block = [at for at in block if not is_blank(self.lines[at].text)]
        lines = [self.lines[at] for at in block]
        for skipped in range(min(3, len(lines) - 1)):
            rest, start = lines[skipped:], block[skipped]
            heading = heading_above(self.lines, floor, start)
            if len(set(block[:skipped]) - set(heading.used)) > 1 or skipped and not heading.used:
                continue
            chances = [_CHANCE.match(line.text) for line in rest]
            cells = [cells_of(line) for line in rest]
            if all(chances):
                pairs = zip(rest, filter(None, chances), strict=True)
                rows = [[piece(line, found.end()), piece(line, *found.span(1))] for line, found in pairs]
                heading.header = [rest[0].saying("Result"), rest[0].saying("Chance")]
            elif not self.is_prose and len(rest) > 2 and len({*map(len, cells)}) == 1 and len(cells[0]) > 1:
                has_header = not any(re.search(r"\d", cell.text) for cell in cells[0])
                heading.header, rows = (cells[0], cells[1:]) if has_header else ([], cells)
            elif not (rows := self._items(heading, rest)):
                continue
            self._read(heading, rows, start)
            self.used.update(block[skipped:])
            return True
        return False

    def _items(self, heading: Heading, lines: Sequence[Scalar]) -> list[list[Scalar]]:
        """Return the rows of a plain list, if its bullets or its heading show that it is one."""
        has_bullets = bool(BULLET.match(lines[0].text))
        items: list[list[Scalar]] = []
        for line in lines:
            bullet = BULLET.match(line.text)
            is_wrapped = line.text.lstrip()[0].islower() and lines[0].text.lstrip()[0].isupper()
            if items and (not bullet if has_bullets else is_wrapped):
                items[-1].append(line)
            else:
                items.append([piece(line, bullet.end() if bullet else 0)])
        named = heading.named
        if not has_bullets and any(dice.faces(len(lines)) for dice in named):
            items = [[line] for line in lines]
        fits = any(dice.faces(len(items)) for dice in named)
        title = self.lines[heading.used[-1]].text.strip() if heading.title else ""
        is_headed = named or title.endswith(":") or title.startswith("#") or title.isupper()
        is_listed = is_headed and len(items) == len(lines) and not any(is_ended(line.text) for line in lines)
        is_keyed = 2 * sum(bool(row.mark or row.is_range) for line in lines for row in readings(line)[:1]) > len(items)
        if is_header(lines[0].text) or is_keyed or not (fits or not self.is_prose and (has_bullets or is_listed)):
            return []
        if heading.asked_for and not heading.header:
            heading.header = [lines[0].saying(heading.asked_for)]
        return [[joined(item, self.hyphenated)] for item in items] if len(items) > 1 else []

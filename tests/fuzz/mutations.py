"""Small random changes to text, JSON and workbooks."""

import io
import json
import re
import zipfile

ODD = [
    *" \t\n\r,;:|-–−+*/×÷^%!?#&@`'\"\\.=<>≤≥≠~_$()[]{}",
    *"\0\x1b\x7f\x85\xa0\u200b\u202e\u2028\ufeff\uffff\u0301½²①٣İßﬁſé字🎲",
    *(": ", "- ", "? ", "$(", "..", '"""', "---\n", "&a ", "*a", "<<: ", "!!int ", "|\n", ">-\n", "%YAML 1.1\n"),
    *(r'"\ud800"', r'"\0"', r'"\U99999999"', r'"\n"', "[]", "{}", '""', "&#0;", "<br>", "[[", "]]"),
]
NUMBERS = ["0", "00", "-1", "1", "2", "66", "100", "1000", "1,000", "0.5", "1/0", "1/3", "2½", "1e999", "٣", "²", "-0"]
NUMBERS += ["9" * length for length in (5, 7, 12, 20, 99, 400, 5000)]
_WORDS = """none yes no any otherwise not in if for and or mod int number bool text dice name result roll rolls modifier
    class self None __class__ Dice d6 d% dF d66 d0 2d6! 4d6kh3 d6r1 d1! nan inf min max sum all default clamp"""
WORDS = _WORDS.split()
_VALUES = [None, True, False, 0, -1, 1.5, 1e308, 10**30, float("nan"), "", "\ud800", [], {}, [[]], [None], [3, 1]]
_TOKEN = re.compile(r"\w+|\s+|.", re.DOTALL)


def mutate_text(rng, text, donor=None):
    """One to four changes. `donor` is where new words and lines come from."""
    for _ in range(rng.choice([1, 1, 1, 2, 2, 4])):
        text = rng.choice([_token, _token, _word, _word, _number, _line, _value])(
            rng, text or " ", donor or text or " "
        )
    return text


def _token(rng, text, donor):
    tokens = _TOKEN.findall(text)
    at = rng.randrange(len(tokens))
    run = tokens[at : at + rng.randint(1, 4)]
    others = _TOKEN.findall(donor)
    start = rng.randrange(len(others))
    new = rng.choice([[], [rng.choice(ODD)], [rng.choice(ODD)], others[start : start + rng.randint(1, 8)]])
    if rng.random() < 0.05:
        new = rng.choice([run, new]) * rng.choice([2, 40, 300, 3000])
    tokens[at : at + rng.choice([0, 1, len(run)])] = new
    return "".join(tokens)[:200_000]


def _swap(rng, pattern, text, choices):
    if not (found := list(re.finditer(pattern, text))):
        return text + rng.choice(choices)
    old = rng.choice(found)
    return text[: old.start()] + rng.choice(choices) + text[old.end() :]


def _word(rng, text, donor):
    return _swap(rng, r"\w+", text, rng.choice([WORDS, re.findall(r"\w+", donor) or WORDS]))


def _number(rng, text, donor):
    return _swap(rng, r"\d+", text, NUMBERS)


def _value(rng, text, donor):
    pattern = rng.choice([r"(?<=: ).+", r"(?<=: )[^,{}\[\]\n]+", r"[^\s:][^:\n]*(?=:)"])
    return _swap(rng, pattern, text, rng.choice([WORDS, ODD, re.findall(pattern, donor) or WORDS]))


def _line(rng, text, donor):
    lines = text.splitlines(keepends=True)
    at = rng.randrange(len(lines))
    line, other = lines[at], rng.choice(donor.splitlines(keepends=True))
    indent = line[: len(line) - len(line.lstrip(" "))]
    new = rng.choice(["", "", line * 2, "  " + line, line[2:], other, indent + other.lstrip(" ") + line])
    lines[at : at + rng.choice([1, 1, 1, 3, 10])] = [new]
    return "".join(lines)


def saved(rng, text):
    """As bytes: mostly in UTF-8, now and then in another encoding or cut short."""
    if rng.random() < 0.96:
        return text.encode(errors="replace")
    data = text.encode(rng.choice(["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"]), "replace")
    return data[: rng.choice([None, rng.randint(0, len(data))])]


def mutate_json(rng, text):
    root = json.loads(text)
    for _ in range(rng.randint(1, 3)):
        if places := list(_places(root)):
            holder, key = rng.choice(places)
            other, other_key = rng.choice(places)
            if isinstance(holder[key], str) and rng.random() < 0.6:
                holder[key] = mutate_text(rng, holder[key], text)
            elif rng.random() < 0.2:
                del holder[key]
            else:
                holder[key] = json.loads(json.dumps(rng.choice([rng.choice(_VALUES), other[other_key]])))
    return json.dumps(root)


def _places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from _places(value[key])


def workbook(rng, text):
    """The cells of a CSV text as an xlsx file, with odd formats and merges, and sometimes with a damaged part."""
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    book = Workbook()
    for line in ILLEGAL_CHARACTERS_RE.sub("", text.replace("\uffff", "")).split("\n")[:200]:
        book.active.append([float(c) if re.fullmatch(r"-?[0-9]{1,30}", c) else c for c in line.split(",")[:50]])
    for _ in range(rng.randrange(4)):
        shape = rng.choice(["0%", "0.00", "d-mmm", "h:mm", "[h]", "00", "# ?/?", '#,##0 "gp"', "+0;-0;0", "0E+00"])
        shape = rng.choice([shape, re.sub(r"[^ -~]", "", mutate_text(rng, shape))])
        book.active.cell(rng.randint(1, 8), rng.randint(1, 3)).number_format = shape or "0"
    if rng.random() < 0.2:
        book.active.merge_cells(rng.choice(["A1:C1", "B2:B4", "A2:A3", "A1:D9"]))
    whole, changed = io.BytesIO(), io.BytesIO()
    book.save(whole)
    with zipfile.ZipFile(whole) as old, zipfile.ZipFile(changed, "w", zipfile.ZIP_DEFLATED) as new:
        damaged = rng.choice([None, None, "xl/worksheets/sheet1.xml", rng.choice(old.namelist())])
        for name in old.namelist():
            part = old.read(name)
            new.writestr(name, saved(rng, mutate_text(rng, part.decode())) if name == damaged else part)
    data = bytearray(changed.getvalue())
    if rng.random() < 0.1:
        data[rng.randrange(len(data))] = rng.randrange(256)
    return bytes(data)


def xls_workbook(rng, text):
    """The cells of a CSV text as an xls file, often with some damaged bytes."""
    import xlwt

    book, whole = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Finds")
    for row, line in enumerate(text.encode(errors="replace").decode().split("\n")[:200]):
        for column, cell in enumerate(line.split(",")[:50]):
            style = xlwt.easyxf(num_format_str=rng.choice(["General"] * 20 + ["0%", "d-mmm", "h:mm", "00"]))
            sheet.write(row, column, float(cell) if re.fullmatch(r"-?[0-9]{1,30}", cell) else cell[:999], style)
    sheet.merged_ranges.extend(rng.sample([(0, 0, 0, 2), (1, 3, 1, 1), (0, 65535, 0, 255)], rng.randrange(2)))
    book.save(whole)
    data = bytearray(whole.getvalue())
    for _ in range(rng.choice([0, 1, 5])):
        data[rng.randrange(len(data))] = rng.choice([0, 1, 255, rng.randrange(256)])
    return bytes(data)


def ods_workbook(rng, content):
    whole = io.BytesIO()
    with zipfile.ZipFile(whole, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(zipfile.ZipInfo("content.xml"), saved(rng, content))
    return whole.getvalue()

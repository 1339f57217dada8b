"""Writes a Foundry VTT RollTable, for version 13 or 12, for each rollable table, and a macro that creates them all."""

import hashlib
import json
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace
from importlib.resources import files as package_files

from rulec.diagnostics import Report, listing
from rulec.execute.program import Program
from rulec.formats.export.flat import FlatRow, FlatTable, cell_beside_pictures, flatten, one_cell, without_overlaps
from rulec.formats.export.losses import report_losses
from rulec.formats.export.picture_files import PictureFiles
from rulec.formats.export.pieces import Cell, Piece, PlainDice, TableRoll, joined
from rulec.formats.export.plain import plain_name
from rulec.formats.foundry.dice import to_foundry_dice
from rulec.formats.foundry.draws import DEEPEST, safe_draws
from rulec.formats.foundry.text import CREDIT_START, write_html, write_paragraph
from rulec.model.pack import Pack
from rulec.syntax.names import DEVICES, name_from

_LARGEST_DIE = 1_000_000
_ICON = "icons/svg/d20-black.svg"
# Foundry refuses a table from a later build than its own, and takes one with no version for a very old one.
_EARLY_BUILDS = {12: "12.324", 13: "13.341"}
_Document = dict[str, object]


def write(program: Program, report: Report) -> dict[str, bytes]:
    return _Exporter(program, 13, report).files()


def write_v12(program: Program, report: Report) -> dict[str, bytes]:
    return _Exporter(program, 12, report).files()


class _Exporter:
    def __init__(self, program: Program, version: int, report: Report) -> None:
        self.pack, self.version, self.report = program.pack, version, report
        self.flats = flatten(program, report)
        self.pictures = PictureFiles(self.pack)
        self.titles = {flat.name: flat.title for flat in self.flats}
        self.stats = {"_stats": {"coreVersion": _EARLY_BUILDS[version]}}
        self.draws = safe_draws(
            {
                flat.name: [target for row in flat.rows if (target := self._lone_roll(one_cell(flat, row)))]
                for flat in self.flats
            }
        )

    def files(self) -> dict[str, bytes]:
        report_losses(self.pack, self.flats, "Foundry", self.report, rolls=self._is_live)
        files: dict[str, bytes] = {}
        tables = []
        for flat in self.flats:
            self._report_links(flat)
            stem = name_from(flat.name)
            if f"{stem}.json" in files or stem in DEVICES:
                stem += f"-{self._id(flat.name)}"
            tables.append(self._table(flat))
            files[f"{stem}.json"] = f"{json.dumps(tables[-1], ensure_ascii=False, indent=2)}\n".encode()
        if tables:
            files[f"{plain_name(self.pack.name, 'tables')}-macro.js"] = self._macro(tables).encode()
        return files | self.pictures.files

    def _macro(self, tables: Sequence[_Document]) -> str:
        title = " ".join(self.pack.info.title.split()) or self.pack.name
        folder = json.dumps({"_id": self._id(), "name": title, "type": "RollTable"})
        lines = ",\n".join(map(json.dumps, tables))
        script = package_files("rulec.formats.foundry").joinpath("macro.js").read_text(encoding="utf-8")
        return script.replace("PACK", f'{{"folder": {folder}, "tables": [\n{lines}\n]}}', 1)

    def _id(self, *names: str | int) -> str:
        return hashlib.sha256(json.dumps([self.pack.name, *names]).encode()).hexdigest()[:16]

    def _table(self, flat: FlatTable) -> _Document:
        # Foundry rolls again where no row fits, so under `match: all` a total that gives nothing needs a blank.
        blanks = [row for row in without_overlaps(flat).rows if row.index < 0]
        rows = sorted([*flat.rows, *blanks], key=lambda row: row.low)
        formula = to_foundry_dice(flat.terms)
        if not formula:
            formula, rows = self._on_one_die(flat, rows)
        kept = {"pack": self.pack.info.title, "credit": self.pack.credit, "license": self.pack.license}
        kept |= {"source": flat.table.info.source, "match": "all" if flat.overlapping else ""}
        return {
            "_id": self._id(flat.name),
            "name": flat.title,
            "img": "icons/svg/d20-grey.svg",
            "description": _description(flat, self.pack),
            "formula": formula,
            "replacement": True,
            "displayRoll": True,
            "results": [self._result(flat, row, place) for place, row in enumerate(rows)],
            "flags": {"rulec": {name: text for name, text in kept.items() if text}},
            **self.stats,
        }

    def _on_one_die(self, flat: FlatTable, rows: Sequence[FlatRow]) -> tuple[str, list[FlatRow]]:
        """Renumber the rows for a single die, giving each as many faces as there are ways to roll it."""
        values, below, ways = flat.totals.values, flat.totals.below, flat.total_weight
        spans = [(below[bisect_left(values, row.low)], below[bisect_right(values, row.high)]) for row in rows]
        cuts = sorted({cut for span in spans for cut in span})
        sides = min(ways, _LARGEST_DIE)
        spare = sides - (len(cuts) - 1)  # However rare, a row keeps one face.
        faces = {cut: cut if sides == ways else place + cut * spare // ways for place, cut in enumerate(cuts)}
        message = f"Foundry has no dice like those of `{flat.table.name}`, so it is rolled with 1d{sides}"
        hint = "Its ranges are new, and " + ("its odds are the same." if sides == ways else "its odds are rounded.")
        self.report.warn("lost", message, flat.table.info.span, hint)
        moved = zip(rows, spans, strict=True)
        return f"1d{sides}", [replace(row, low=faces[start] + 1, high=faces[stop]) for row, (start, stop) in moved]

    def _result(self, flat: FlatTable, row: FlatRow, place: int) -> _Document:
        cell = cell_beside_pictures(flat, row)
        target = self._drawn(flat, cell)
        title, id_ = (self.titles[target], self._id(target)) if target else ("", None)
        words = "" if target else self._html(cell)
        icon, *further = [self.pictures.add(each) for each in row.pictures] or [_ICON]
        if not target:
            words += "".join(f'<img src="{path}">' for path in further)
        elif further:
            message = f"a row of `{flat.table.name}` that draws from another table shows only its first picture"
            self.report.warn("lost", message, flat.table.rows[row.index].span, "Move the others to that table.")
        wording: _Document
        if self.version == 12:
            wording = {"text": title or words, "documentCollection": "RollTable" if target else "", "documentId": id_}
        else:
            wording = {"name": title, "description": words} | ({"documentUuid": f"RollTable.{id_}"} if id_ else {})
        return {
            "_id": self._id(flat.name, place),
            "type": "document" if target else "text",
            **wording,
            "img": icon,
            "range": [row.low, row.high],
            "weight": row.high - row.low + 1,
            "drawn": False,
            "flags": {"rulec": {"filler": True}} if row.index < 0 else {},
            **({} if self.version == 12 else self.stats),
        }

    def _drawn(self, flat: FlatTable, cell: Cell) -> str:
        """Return the other table's name if the cell is just one roll on it, which Foundry draws, or else ""."""
        target = self._lone_roll(cell)
        return target if (flat.name, target) in self.draws else ""

    def _lone_roll(self, cell: Cell) -> str:
        match cell:
            case (TableRoll(target=target, times=1, rerolls=False),) if target in self.titles:
                return target
        return ""

    def _is_live(self, piece: Piece) -> bool:
        if isinstance(piece, PlainDice):
            return bool(to_foundry_dice(piece.terms))
        return isinstance(piece, TableRoll) and piece.target in self.titles

    def _html(self, cell: Cell) -> str:
        pieces = [piece if isinstance(piece, str) or self._is_live(piece) else piece.words for piece in cell]
        parts = []
        for piece in joined([tuple(pieces)], ""):
            if isinstance(piece, PlainDice):
                parts.append(f"[[{to_foundry_dice(piece.terms)}]]")
            elif isinstance(piece, TableRoll):
                # Foundry cannot escape brackets or braces in a link's label.
                label = write_html(self.titles[piece.target].translate(str.maketrans("{}[]", "()()")))
                parts.append(", ".join([f"@UUID[RollTable.{self._id(piece.target)}]{{{label}}}"] * piece.times))
            else:
                parts.append(write_html(piece if isinstance(piece, str) else piece.words))
        return "".join(parts)

    def _report_links(self, flat: FlatTable) -> None:
        linking: dict[int, bool] = {}
        for row in flat.rows:
            cell = one_cell(flat, row)
            links = [piece for piece in cell if isinstance(piece, TableRoll) and self._is_live(piece)]
            if links and not self._drawn(flat, cell):
                linking[row.index] = any(link.rerolls for link in links)
        if linking:
            rows = [flat.table.rows[index] for index in linking]
            labels = listing(row.label for row in rows)
            message = f"Foundry does not roll on a table from within text, so `{flat.table.name}` has links in {labels}"
            hint = "Follow each link and roll there."
            if any(self._lone_roll(one_cell(flat, row)) for row in flat.rows if row.index in linking):
                hint += f" A whole row is a link too if it could lead through more than {DEEPEST} tables."
            if any(linking.values()):
                hint += " Roll again by hand where a result may not repeat."
            self.report.warn("lost", message, rows[0].span, hint)


def _description(flat: FlatTable, pack: Pack) -> str:
    info = flat.table.info
    prose = "".join(write_paragraph(text) for text in (info.about, *info.notes) if text)
    credit = "\n".join(filter(None, [info.source, pack.credits]))
    return f"{prose}{CREDIT_START}{write_html(credit)}</p>" if credit else prose

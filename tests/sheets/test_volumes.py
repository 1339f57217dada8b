"""A handout too long for one PDF. The limits are lowered, so that a few pages are enough."""

import re
from pathlib import Path

import pytest

from helpers import run_cli
from rulec.project.pdf import pool
from sample_packs import contents, put
from sheets.reading_back import assert_legible, ink, opened

OUT = Path("generated/sheets/book")


@pytest.fixture(autouse=True)
def small_volumes(project, monkeypatch):
    monkeypatch.setattr("rulec.sheets.view.volumes.MOST_IN_ONE_FILE", 300)
    monkeypatch.setattr("rulec.sheets.view.volumes.MOST_IN_A_VOLUME", 250)
    monkeypatch.setattr("rulec.sheets.view.volumes.PAGE_NUMBER_FACTOR", 1)


def write(count=21, rows=10, rolls=None, about="", order=None):
    """`rolls` says which table the last row of a table rolls on."""
    text = "format: 1\ntitle: Book\ntables:\n"
    for number in order or range(count):
        cells = [f"find{number}x{row}." for row in range(rows)]
        if number in (rolls or {}):
            cells[-1] = f"$(roll(hoard_{rolls[number]}))"
        text += f"  hoard_{number}:\n    rows:\n" + "".join(f"      - {cell}\n" for cell in cells)
        text += f"    about: {about}\n" if about and number == count - 2 else ""
    put(Path("rules/book.yaml"), text)


def built(*options):
    result = run_cli("build", "--only", "pdf", "--paper", "a5", *options)
    assert result.exit_code == 0, result.stderr
    return [opened(path.read_bytes()) for path in sorted(OUT.glob("reference.vol-*.pdf"))]


def homes(volumes):
    """Each table's volume and page, found from its first row."""
    return {
        int(table): (number, page.page_number)
        for number, pdf in enumerate(volumes, 1)
        for page in pdf.pages
        for table in re.findall(r"find(\d+)x0\.", ink(page))
    }


def references(volumes):
    text = "".join(ink(*pdf.pages) for pdf in volumes)
    found = re.findall(r"onHoard(\d+)[,(]vol\.(\d+),p\.(\d+)", text)
    return {int(table): (int(volume), int(page)) for table, volume, page in found}


def test_volumes_hold_every_row_once_and_their_contents_give_true_pages():
    write()
    volumes = built()
    assert len(volumes) == 3
    printed = re.findall(r"find(\d+)x(\d+)\.", "".join(ink(*pdf.pages) for pdf in volumes))
    assert printed == [(str(table), str(row)) for table in range(21) for row in range(10)]
    guide, listed = ink(*opened((OUT / "reference.pdf").read_bytes()).pages), {}
    for number, pdf in enumerate(volumes, 1):
        assert_legible(pdf)
        assert f"VOLUME{number}OF3" in ink(pdf.pages[0])
        assert all(f"Vol.{number},p.{page.page_number}" in ink(page) for page in pdf.pages)
        own = {
            int(table): (number, int(page)) for table, page in re.findall(r"Hoard(\d+)\.{3,}(\d+)", ink(pdf.pages[0]))
        }
        assert f"{number}Hoard{min(own)}Hoard{max(own)}reference.vol-0{number}.pdf" in guide
        listed |= own
    assert listed == homes(volumes)


def test_a_cell_names_the_true_page_in_another_volume_even_when_volumes_name_each_other():
    write(rolls={0: 20, 19: 5, 9: 18, 1: 11})
    volumes = built()
    assert references(volumes) == {table: homes(volumes)[table] for table in (20, 5, 18, 11)}
    for pdf in volumes:
        assert_legible(pdf)


def test_a_rebuild_follows_a_table_that_moved_and_keeps_the_other_volumes(monkeypatch):
    write(rolls={0: 20})
    before = references(built())
    run, names = pool.run_typst, []
    monkeypatch.setattr(pool, "run_typst", lambda sources: names.extend(each.name for each in sources) or run(sources))
    write(rolls={0: 20}, order=[*range(15), 20, *range(15, 20)])
    volumes = built()
    assert references(volumes) == {20: homes(volumes)[20]} != before
    assert sorted(names) == ["reference.pdf", "reference.vol-01.pdf", "reference.vol-03.pdf"]
    kept = contents(OUT)
    (OUT / "reference.vol-01.pdf").unlink()
    names.clear()
    built()
    assert names == ["reference.vol-03.pdf", "reference.vol-01.pdf"]
    assert contents(OUT) == kept
    built("--check")


def test_a_handout_whose_cells_give_pages_is_divided_sooner(monkeypatch):
    monkeypatch.setattr("rulec.sheets.view.volumes.PAGE_NUMBER_FACTOR", 2)
    write(count=7)
    assert built() == []
    write(count=7, rolls={0: 6})
    assert len(built()) > 1


def test_one_long_table_runs_on_through_volumes():
    write(count=1, rows=300)
    volumes = built()
    assert len(volumes) > 1
    printed = re.findall(r"find0x(\d+)\.", "".join(ink(*pdf.pages) for pdf in volumes))
    assert sorted(map(int, printed)) == list(range(300))
    assert "Hoard0(continued)" in ink(volumes[1].pages[0])


def test_volumes_go_when_the_handout_is_short_again():
    write()
    assert built()
    write(count=2)
    assert built() == []
    assert "find1x9." in ink(*opened((OUT / "reference.pdf").read_bytes()).pages)


def test_a_volume_that_fails_stops_those_that_name_its_pages():
    write(rolls={0: 20}, about="龍")
    result = run_cli("build", "--only", "pdf")
    assert result.exit_code == 1
    assert result.stderr.count("error[font]") == 1
    assert "`reference.vol-03.pdf`" in result.stderr
    assert not OUT.exists()

import pytest
import yaml

from helpers import run_cli
from rulec.diagnostics import Report, Source
from rulec.formats.html.fragment import tables_in_html
from rulec.formats.pack.found import Options

SKY = "<table><tr><th>d6<th>Sky<tr><td>1&ndash;4<td>Clear<tr><td>5&ndash;6<td>Rain</table>"
ROWS = {"1-4": "Clear", "5-6": "Rain"}


@pytest.fixture
def bring(tmp_path):
    def run(page, *flags):
        path = tmp_path / "page.html"
        path.write_bytes(page if isinstance(page, bytes) else page.encode())
        return run_cli("import", path, *flags)

    return run


def tables_of(result):
    assert result.exit_code == 0, result.stderr
    return yaml.load(result.stdout.replace("–", "-"), yaml.BaseLoader)["tables"]


@pytest.mark.parametrize(
    "page",
    [
        f"<h2>Weather</h2>{SKY}",
        f"<H2>Weather<span class=mw-editsection>[edit]</span></H2>\r\n{SKY.replace('<t', '<T')}",
        f"<title>Weather</title><script>document.write('{SKY}')</script><!-- {SKY} -->{SKY}",
        f"<h1>Moor</h1>{SKY.replace('<table>', '<table><caption>Weather</caption>')}",
        f"<h1>Moor</h1><figure>{SKY}<figcaption>Weather</figcaption></figure>",
        f"<h1>Moor</h1><p><strong>Weather:</strong></p><div>{SKY}</div>",
        f"<table><tr><td colspan=2>Banner<tr><td><a href=a>Home</a><td><h2>Weather</h2>{SKY}</table>",
        "<h2>Weather</h2><table><tr><td><p><b>d6</b></p><td>Sky<tr><td>1-4<br>5-6<td>Clear<br>Rain</table>",
        "<h2>Weather</h2><table><tfoot><tr><td>5-6<td>Rain<tbody><tr><td>1-4<td>Clear<thead><tr><td>d6<td>Sky</table>",
        "<h2>Weather</h2>" + SKY.replace("<td>", "<td colspan=2>").replace("<th>", "<th colspan=2>"),
        "<h2>Weather</h2>" + SKY.replace("<table>", "<table><tr><th colspan=99>Weather"),
        (
            "<h2>Weather</h2><table class=waffle><tr><th class=row-header><th class=column-headers-background>A"
            "<tr><th class=row-headers-background>1<td>d6<td>Sky<tr><th class=row-headers-background>2<td>1-4<td>Clear"
            "<tr><th class=row-headers-background>3<td>5-6<td>Rain</table>"
        ),
        (
            "<h2>Weather</h2><div role=table><div role=row><i role=cell>1-4</i><i role=cell>Clear</i></div>"
            "<div role=row><i role=cell>5-6</i><i role=cell>Rain</i></div></div>"
        ),
        "<h2>Weather (d6)</h2><p>1-4 Clear<br>\n5-6 Rain</p><p>The moor is wide.</p>",
        "<h2>Weather (d6)</h2><p><b>1-4</b>&nbsp;Clear<p><b>5-6</b>&nbsp;Rain",
        "<h2>Weather (d6)</h2><span><div>1-4: Clear</div><div>5-6: Rain</div></span>",
        "<h2>Weather (d6)</h2><ul><li>1-4 Clear<li>5-6 Rain</ul>",
        "<h2>Weather (d6)</h2><dl><dt>1-4<dd>Clear<dt>5-6<dd>Rain</dl>",
        "<h2>Weather</h2><pre>d6   Sky\n1-4  Clear\n5-6  Rain</pre>",
    ],
)
def test_a_table_is_the_same_however_the_page_marks_it(bring, page):
    result = bring(page)
    assert {name: (each["roll"], each["rows"]) for name, each in tables_of(result).items()} == {"weather": ("d6", ROWS)}
    assert "warning" not in result.stderr


def test_a_numbered_list_keeps_the_numbers_that_a_browser_shows(bring):
    page = "<h2>Foes (2d2)</h2><ol start=2><li>1 rat<li><p>2 wolves</p></ol><ol><li value=4>3 bears</ol><p>then flee"
    assert tables_of(bring(page))["foes"]["rows"] == {"2": "1 rat", "3": "2 wolves", "4": "3 bears"}


def test_items_that_start_with_numbers_keep_them(bring):
    page = "<h2>Foes (d3)</h2><ol><li>1 rat<li>2 wolves<li>5 bats</ol><p>and so on, until dawn"
    assert tables_of(bring(page))["foes"]["rows"] == {"1": "1 rat", "2": "2 wolves", "3": "5 bats"}


def test_a_list_that_may_be_a_table_is_reported_and_steps_are_not(bring):
    steps, omens = "<ol><li>Sit<li>Play</ol>", "<ol><li>Owl<li>Cat<li>Bat<li>Rat<li>Elk<li>Eel"
    result = bring(f"<h2>Weather</h2>{SKY}\n<h2>Setup</h2>{steps}\n<h2>Omens</h2>{omens}</ol>")
    assert [*tables_of(result)] == ["weather"]
    assert result.stderr.count("was not imported") == 1
    assert "page.html:3:" in result.stderr


def test_a_spanning_cell_counts_in_each_row(bring):
    page = "<table><tr><th>d3<th>Wind<th>Sky<tr><td>1<td rowspan=2>Calm<td>Fog<tr><td>2<td>Sun<tr><td>3<td>Gale<td>Ice"
    assert tables_of(bring(page))["page"]["rows"] == {"1": ["Calm", "Fog"], "2": ["Calm", "Sun"], "3": ["Gale", "Ice"]}


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("10<sup>2</sup> ft", "10² ft"),
        ("1<sup>1</sup>/<sub>2</sub> days", "1 1/2 days"),
        ("<del>5</del>10 gp", "(struck out: 5) 10 gp"),
        ("<span style='display: none'>007</span>7 gp<sup class=reference>[1]</sup>", "7 gp"),
        ("<img src=sun.png alt=Sun> all\n   <i>d</i>ay", "Sun all *d*ay"),
        ("&lt;script&gt; &amp;amp;<script>run()</script>", "<script> &amp;"),
    ],
)
def test_a_cell_gives_the_words_that_it_shows(bring, cell, text):
    assert tables_of(bring(SKY.replace("Clear", cell)))["page"]["rows"]["1-4"] == text


def test_a_table_inside_a_row_is_kept_and_mentioned(bring):
    result = bring(f"<table><tr><th>d2<th>Day<tr><td>1<td>Night<tr><td>2<td>{SKY}</table>")
    outer, inner = tables_of(result).values()
    assert (outer["roll"], inner["rows"]) == ("d2", ROWS)
    assert "does not roll on it" in result.stderr


def test_tables_with_one_title_are_told_apart(bring):
    assert [*tables_of(bring(f"<h2>Moor</h2><h3>Sky</h3>{SKY}<h2>Fen</h2><h3>Sky</h3>{SKY}"))] == [
        "moor_sky",
        "fen_sky",
    ]


def test_an_encoding_is_declared_or_named_but_never_guessed(bring):
    page = SKY.replace("&ndash;", "–").replace("Rain", "Grêle")
    declared = f"<meta http-equiv=Content-Type content='text/html; charset=ISO-8859-1'>{page}"
    for result in (
        bring(declared.encode("cp1252")),
        bring(declared.encode("utf-16")),
        bring(declared, "--encoding", "utf-8"),
        bring(page.encode("cp1252"), "--encoding", "cp1252"),
    ):
        assert tables_of(result)["page"]["rows"]["5-6"] == "Grêle"
    assert "--encoding cp1252" in bring(page.encode("cp1252")).stderr
    assert "could as well be in UTF-8" in bring(declared).stderr


@pytest.mark.parametrize(
    ("page", "words"),
    [
        ("<div>" * 5000, "200 levels"),
        ("<br>" * 2_000_001, "2,000,000 tags"),
        ("".join(f"<p><b id={at}>x</p>" for at in range(5000)), "30 styles"),
        ("<table><tr><td colspan=99999999999 rowspan=0>x" + "<tr>" * 3000, "2,000,000 cells"),
        ("<table>" + "<tr><td>x" * 3000 + "<tr><td colspan=1000>x", "2,000,000 cells"),
        ("<p>Nothing here.", "no table"),
    ],
    ids=lambda value: value[:20],
)
def test_a_page_that_cannot_be_read_is_refused(bring, page, words):
    result = bring(page)
    assert (result.exit_code, result.stdout) == (1, "")
    assert words in result.stderr


def test_a_fragment_is_placed_in_its_file():
    html, report = SKY.replace("</table>", "\n<tr><td><td>and wind</table>"), Report()
    (table,) = tables_in_html(html, Source("notes.md", f"# Weather\n\n{html}"), 2, ["Weather"], Options(), report)
    assert (table.title, table.roll) == ("Weather", "d6")
    assert [(each.span.line, each.span.text) for each in report.diagnostics] == [(4, "and wind")]

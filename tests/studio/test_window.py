"""The window as a whole, its Build and Export buttons, and the server behind it."""

import http.client
import os
import signal
import sys
from urllib.parse import urlsplit
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from helpers import run_cli
from studio.running import PATIENCE, Studio, choose, replace_text, show_tab

TRAIL = "format: 1\ntitle: Trail\ntables:\n  weather:\n    roll: 1d6\n    rows:\n      1-3: Dry\n      4-6: Wet\n"
MARKUP = "</title><b id=bold>Moor</b>"
SOCKET = "/_nicegui_ws/socket.io/?EIO=4&transport=websocket"
UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}


@pytest.fixture(scope="module")
def studio(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    (folder / "rules").mkdir()
    (folder / "rules/trail.yaml").write_text(TRAIL)
    (folder / "rules/moor.yaml").write_text(TRAIL.replace("Trail", f'"{MARKUP}"'))
    # Importing any of these would put a traceback in the log, which fails the tests.
    for module in ("click", "yaml", "nicegui", "jinja2", "multiprocessing", "typst", "zipfile"):
        (folder / f"{module}.py").write_text("raise SystemError('imported from the project')")
    started = Studio(folder, browser)
    yield started
    started.close()


def ask(studio, path, method="GET", **headers):
    connection = http.client.HTTPConnection(urlsplit(studio.address).netloc, timeout=PATIENCE)
    connection.request(method, path, headers={name.replace("_", "-"): value for name, value in headers.items()})
    response = connection.getresponse()
    connection.close()
    return response


def test_only_its_own_page_with_the_token_is_answered(studio):
    address = urlsplit(studio.address)
    here, other_port = f"http://{address.netloc}", f"http://127.0.0.1:{address.port + 1}"
    welcome = ask(studio, f"/?{address.query}&pack=a")
    assert (welcome.status, welcome.headers["location"]) == (303, "/?pack=a")
    cookie, *flags = welcome.headers["set-cookie"].split("; ")
    assert cookie.startswith(f"rulec-studio-{address.port}=")
    assert {"HttpOnly", "SameSite=strict"} <= set(flags)

    sheet = ask(studio, "/static/base.css", Cookie=cookie)
    assert sheet.status == 200
    assert "default-src 'none'" in sheet.headers["content-security-policy"]
    assert ask(studio, SOCKET, Cookie=cookie, Origin=here, **UPGRADE).status == 101

    refused = [
        *(ask(studio, path) for path in ("/", "/?token=", "/?token=%C3%A9", "/static/base.css", "/favicon.ico")),
        ask(studio, "/", Cookie=cookie[:-1]),
        ask(studio, f"/?{address.query}", Host="game.example"),
        ask(studio, "/", Cookie=cookie, Host=f"game.example:{address.port}"),
        *(ask(studio, "/", Cookie=cookie, Origin=origin) for origin in (other_port, "null")),
        ask(studio, "/static/base.css", Cookie=cookie, Sec_Fetch_Site="same-site"),
        ask(studio, "/", "POST", Cookie=cookie),
        ask(studio, SOCKET, Origin=here, **UPGRADE),
        ask(studio, SOCKET, Cookie=cookie, **UPGRADE),
        ask(studio, SOCKET, Cookie=cookie, Origin=other_port, **UPGRADE),
    ]
    assert [response.status for response in refused] == [403] * len(refused)


def test_a_designer_edits_undoes_reloads_builds_and_exports(studio, monkeypatch):
    page = studio.open()
    assert "token" not in page.url
    expect(page).to_have_title(f"{MARKUP} · rulec studio")
    page.goto(page.url.replace("moor", "trail"))
    expect(page).to_have_title("Trail · rulec studio")
    replace_text(page, "weather", "skies")
    assert studio.saved("rules/trail.yaml", "skies") == TRAIL.replace("weather", "skies")

    switch = page.get_by_role("button", name="Switch between light and dark")
    switch.click()
    expect(page.locator("body.body--dark")).to_be_attached()
    switch.press("Control+z")
    assert studio.saved("rules/trail.yaml", "weather") == TRAIL
    switch.press("Control+Shift+z")
    choose(page, "tables", "skies")
    show_tab(page, "Changes")
    page.wait_for_function("() => location.search.includes('skies') && location.search.includes('changes')")
    page.reload()
    expect(page).to_have_title("Trail · rulec studio")
    expect(page.locator("body.body--dark")).to_be_attached()
    expect(page.get_by_role("tab", name="Changes")).to_have_attribute("aria-selected", "true")
    assert "item=tables%2Fskies" in page.url

    dialog = page.get_by_role("dialog")

    def press(*labels):
        for label in labels:
            dialog.get_by_role("button", name=label, exact=True).click()

    def start(label):
        expect(dialog).to_have_count(0)
        page.get_by_role("banner").get_by_role("button", name=label, exact=True).click()

    replace_text(page, "4-6", "5-6")
    start("Build")
    dialog.get_by_role("checkbox", name="PDF sheets").click()
    press("Build")
    expect(dialog).to_contain_text("Nothing was written")
    expect(dialog).to_contain_text("rules/trail.yaml, line")
    assert not (studio.folder / "generated").exists()
    press("Show")

    replace_text(page, "5-6: Wet", "4-6: Sleet")
    start("Build")
    press("Build")
    with page.expect_download() as download:
        press("Download trail.py")
    assert "Sleet" in download.value.path().read_text()
    monkeypatch.chdir(studio.folder)
    assert run_cli("build", "rules/trail.yaml", "--check", "--only", "python,js,html,md").exit_code == 0
    with page.expect_download() as download:
        press("Download all")
    with ZipFile(download.value.path()) as archive:
        assert archive.read("trail.mjs") == (studio.folder / "generated/trail.mjs").read_bytes()
    press("Close")

    notes = studio.folder / "exports/trail/obsidian/trail.md"
    notes.parent.mkdir(parents=True)
    notes.write_text("My own notes")
    start("Export")
    dialog.get_by_role("radio", name="Obsidian").click()
    press("Export")
    expect(dialog).to_contain_text("exists already")
    assert notes.read_text() == "My own notes"
    press("Replace")
    expect(dialog).to_contain_text("1 file written")
    assert "Sleet" in notes.read_text()
    page.close()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_saves_and_closes_it_quietly(studio):
    page = studio.open()
    replace_text(page, MARKUP, "Last words")
    expect(page).to_have_title("Last words · rulec studio")
    os.kill(studio.process.pid, signal.SIGINT)
    # Every process that it started shares this pipe, which ends only when the last of them does.
    studio.process.communicate(timeout=PATIENCE)
    assert studio.process.returncode == 0
    assert "Last words" in (studio.folder / "rules/moor.yaml").read_text()
    assert studio.log().endswith("The studio is closed.\n")

"""Starts the real `rulec studio` in a folder, and drives it in Chromium."""

import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from threading import Timer

from playwright.sync_api import expect

PATIENCE = 30  # Seconds. It is long, because only a failing test waits it out.


class Studio:
    """One server. Any traceback of its own, error in a page or request to another address fails the test."""

    def __init__(self, folder, browser, *arguments):
        self.folder, self.faults = Path(folder), []
        self.context = browser.new_context(viewport={"width": 1280, "height": 720})
        self.context.set_default_timeout(PATIENCE * 1000)
        self.context.on("weberror", lambda error: self.faults.append(error.error.message))
        self.context.on("request", self._check_request)
        expect.set_options(timeout=PATIENCE * 1000)
        self._log = tempfile.TemporaryFile("w+", encoding="utf-8")  # noqa: SIM115
        self.start(*arguments)

    def start(self, *arguments):
        command = [sys.executable, "-m", "rulec", "studio", "--no-browser", *(arguments or ("--port", "0"))]
        self.process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE, stderr=self._log, text=True)
        giving_up = Timer(PATIENCE, self.process.kill)
        giving_up.start()
        found = re.search(r"http://\S+", self.process.stdout.readline())
        giving_up.cancel()
        assert found, self.log()
        self.address = found[0]

    def open(self):
        """Open a tab, and wait until it is connected."""
        page = self.context.new_page()
        page.goto(self.address)
        page.wait_for_function("() => window.did_handshake")
        return page

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def close(self):
        self.context.close()
        if self.process.returncode is None:
            self.kill()
        log = self.log()
        self._log.close()
        assert "Traceback" not in log, log
        assert not self.faults

    def log(self):
        self._log.seek(0)
        return self._log.read()

    def saved(self, path, holding):
        """Wait until a file on the disk holds this text, or passes this test, and return all of its text."""
        file, deadline = self.folder / path, time.monotonic() + PATIENCE
        while True:
            text = file.read_bytes().decode() if file.exists() else ""
            if holding(text) if callable(holding) else holding in text:
                return text
            assert time.monotonic() < deadline, f"{path} holds:\n{text}\n{self.log()}"
            time.sleep(0.03)

    def _check_request(self, request):
        if request.url.startswith("http") and not request.url.startswith("http://127.0.0.1:"):
            self.faults.append(f"asked for {request.url}")


def show_tab(page, label):
    page.get_by_role("tab", name=label, exact=True).click()


def choose(page, section, name):
    """Click a definition in the outline."""
    page.locator(f'[data-item="{section}/{name}"]').click()


def replace_text(page, old, new):
    """Change the text in the editor, as pasting over a selection does."""
    page.locator(".view-text .cm-content").wait_for(state="attached")
    page.wait_for_function(
        """([old, text]) => {
            const content = document.querySelector(".view-text .cm-content");
            const view = (content.cmTile?.root ?? content.cmView).view;
            const from = view.state.doc.toString().indexOf(old);
            if (from < 0) return false;
            view.dispatch({ changes: { from, to: from + old.length, insert: text }, userEvent: "input.paste" });
            return true;
        }""",
        arg=[old, new],
    )

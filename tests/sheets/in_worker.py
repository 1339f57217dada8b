"""Runs a page's own worker in Node, and asks it what the page would."""

import json
from html.parser import HTMLParser

from helpers import load_text
from in_node import SourceInNode
from rulec.diagnostics import Report
from rulec.sheets.render import render_sheets


class Scripts(HTMLParser):
    """The text of each script of a page, by its id."""

    def __init__(self, page):
        super().__init__()
        self.texts, self._id = {}, None
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        self._id = dict(attrs).get("id", "") if tag == "script" else None

    def handle_endtag(self, tag):
        self._id = None

    def handle_data(self, data):
        if self._id is not None:
            self.texts[self._id] = self.texts.get(self._id, "") + data


def pages_of(program):
    report = Report()
    pages = render_sheets(program, ["html"], None, report)
    report.raise_errors()
    return {name.removesuffix(".html"): page for name, page in pages.items()}


class Worker:
    def __init__(self, page):
        texts = Scripts(page).texts
        self.description = json.loads(texts["play-description"])
        self.entries = {entry["name"]: entry for entry in self.description["entries"]}
        self._node = SourceInNode(f"""
            let reply;
            const self = {{ postMessage: (message) => (reply = structuredClone(message)) }};
            {json.loads(texts["play-worker"])}
            self.onmessage({{ data: {{ description: {json.dumps(texts["play-description"])} }} }});
            export const send = (json) => (self.onmessage({{ data: JSON.parse(json) }}), reply);
        """)

    @classmethod
    def of(cls, yaml):
        return cls(next(iter(pages_of(load_text(yaml)).values())))

    def ask(self, action, name, inputs=None, job="ask", **more):
        message = {"job": job, "request": {"action": action, "name": name, "inputs": inputs or {}, **more}}
        return self._node.run(f"(worker) => worker.send({json.dumps(json.dumps(message))})")


def lines(result):
    """Return a result's lines as `rulec run` prints them."""
    return [f"{line['label']}: {line['text']}" if line["label"] else line["text"] for line in result["lines"]]

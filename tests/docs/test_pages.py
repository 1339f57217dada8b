"""Runs the examples of README.md and of every page in docs/.

Each page gets a scratch project, which holds a copy of docs/cookbook/. Its fenced blocks are taken in order:

| Block | Test |
|---|---|
| `yaml`, first line `# rules/name.yaml` | Is saved there, and must pass `test`. |
| `yaml`, first line `# rules/name.yaml, continued` | The same, but is added to the end of that file. |
| `yaml`, first line `# from path/name.yaml` | Must occur in that file of the repository, at any indentation. |
| any other `yaml` | Fails. |
| `console` | Each `$ rulec …` is run, and must print what follows it. `…` stands for any text. |
| `text`, after a paragraph with "Type `new` for `old`" | Is what `check` says of the last file saved, so mistyped. |
| any with `>>>` | Is a doctest, run after a build of the project. A page's doctests share their names. |

By the end of the page its packs must pass `check --strict`. A command must fail exactly when it prints an error.
Every relative link, and its `#heading`, must lead somewhere.
"""

import doctest
import re
import shlex
import shutil
import sys
from pathlib import Path
from textwrap import dedent, indent

import pytest
from markdown_it import MarkdownIt

from helpers import ROOT, run_cli

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def tokens_of(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def tidy(text):
    return "\n".join(line.rstrip() for line in text.strip("\n").splitlines())


def must_pass(*args):
    result = run_cli(*args)
    assert result.exit_code == 0, result.output


def check_excerpt(path, excerpt):
    whole = "\n" + (ROOT / path).read_text(encoding="utf-8")
    shifted = (indent(dedent(excerpt), " " * depth) for depth in range(0, 20, 2))
    assert any("\n" + lines in whole for lines in shifted), f"not in {path}:\n{excerpt}"


def check_console(block):
    before, *sessions = re.split(r"^\$ ", block, flags=re.MULTILINE)
    assert not before, "a console block starts with `$ rulec`"
    for session in sessions:
        command, _, shown = session.partition("\n")
        program, *args = shlex.split(command, comments=True)
        assert program == "rulec", "put other commands in an `sh` block"
        result = run_cli(*args)
        pattern = ".*".join(re.escape(piece) for piece in tidy(shown).split("…"))
        assert re.fullmatch(pattern, tidy(result.output), re.DOTALL), f"$ {command}\n{result.output}"
        assert bool(result.exit_code) == bool(re.search(r"^error\b", result.output, re.MULTILINE | re.IGNORECASE))


class Reader:
    """Does what a page says, in the current folder."""

    def __init__(self):
        self.saved = None
        self.names = {}

    def follow(self, block, paragraph):
        mistake = re.search(r"Type\s+`([^`]+)`\s+for\s+`([^`]+)`", paragraph)
        if block.info == "yaml":
            self.save(block.content)
        elif block.info == "console":
            check_console(block.content)
        elif block.info == "text" and mistake:
            self.mistype(*mistake.groups(), block.content)
        elif re.search(r"^>>> ", block.content, re.MULTILINE):
            self.run_doctest(block.content)

    def save(self, text):
        first, _, rest = text.partition("\n")
        if first.startswith("# from "):
            check_excerpt(first.removeprefix("# from "), rest)
            return
        named = re.fullmatch(r"# (rules/\S+\.yaml)(, continued)?", first)
        assert named, f"a yaml block starts with `# rules/name.yaml` or `# from path`:\n{text}"
        self.saved = Path(named[1])
        self.saved.parent.mkdir(parents=True, exist_ok=True)
        self.saved.write_text(self.saved.read_text(encoding="utf-8") + rest if named[2] else text, encoding="utf-8")
        must_pass("test", self.saved)

    def mistype(self, wrong, right, shown):
        sound = self.saved.read_text(encoding="utf-8")
        assert sound.count(right) == 1, f"`{right}` must occur once in {self.saved}"
        self.saved.write_text(sound.replace(right, wrong), encoding="utf-8")
        output = tidy(run_cli("check", self.saved).output)
        self.saved.write_text(sound, encoding="utf-8")
        assert output.split("\n\n")[0] == tidy(shown), output

    def run_doctest(self, text):
        if self.saved:
            must_pass("build", "--only", "python")
        test = doctest.DocTestParser().get_doctest(text.replace("…", "..."), self.names, "page", None, 0)
        report = []
        results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test, out=report.append, clear_globs=False)
        assert not results.failed, "".join(report)
        self.names = test.globs


@pytest.fixture
def project(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "docs/cookbook", tmp_path / "docs/cookbook")
    generated = tmp_path / "generated"
    generated.mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(generated)
    yield
    # Two pages may give their packs the same name.
    for module in generated.glob("*.py"):
        sys.modules.pop(module.stem, None)


@every_page
@pytest.mark.usefixtures("project")
def test_the_examples_hold(page):
    reader, paragraph = Reader(), ""
    for token in tokens_of(page):
        if token.type == "inline":
            paragraph = token.content
        elif token.type == "fence":
            reader.follow(token, paragraph)
            paragraph = ""
    if reader.saved:
        must_pass("check", "--strict")


def anchors_of(page):
    tokens = tokens_of(page)
    headings = [tokens[at + 1].content for at, token in enumerate(tokens) if token.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links_of(page):
    html = MarkdownIt().enable("table").render(page.read_text(encoding="utf-8"))
    return [link for link in re.findall(r'<(?:a href|img src)="([^"]+)"', html) if ":" not in link]


@every_page
def test_the_links_lead_somewhere(page):
    for link in links_of(page):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors_of(target), link


PACK = "```yaml\n# rules/a.yaml\nformat: 1\ntitle: A\ntables:\n  t:\n    roll: d4\n    rows: {1-2: x, 3-4: y}\n```\n"


@pytest.mark.parametrize(
    "text",
    [
        PACK.replace("3-4", "4"),
        PACK.replace("# rules/a.yaml\n", ""),
        PACK + "```yaml\n# rules/a.yaml, continued\n    examples: [{dice: [1], expect: {result: y}}]\n```",
        PACK + "```console\n$ rulec run a t --dice 1\nsomething else…\n```",
        PACK + "Type `4` for `3-4`:\n```text\nerror[gap]: other words\n```",
        "```yaml\n# from docs/cookbook/pbta.yaml\nroll: 3d6\n```",
        "```python\n>>> 1 + 1\n3\n```",
    ],
    ids=["gap", "unnamed", "example", "console", "message", "excerpt", "doctest"],
)
@pytest.mark.usefixtures("project")
def test_a_wrong_page_fails(text):
    page = Path("page.md")
    page.write_text(text, encoding="utf-8")
    with pytest.raises(AssertionError):
        test_the_examples_hold(page)

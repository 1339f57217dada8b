"""The program that runs Typst. It is started as a script and imports nothing of rulec, so that it starts quickly.

Typst caches all that it lays out, in one cache for the whole process. A worker typesets a few documents and then
ends, which frees that memory and keeps one build's cache apart from another's.
"""

import gzip
import pickle
import signal
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

MAIN = "sheet.typ"
HEADINGS_FILE = "headings.json"
_HEADINGS = """query(heading).filter(each => each.has("label") or each.level > 1).map(each => {
  let (page, x, y) = each.location().position()
  (str(each.at("label", default: "")), page, x.pt(), y.pt())
})"""
# A document's source files and pictures by name, and the folders that hold its fonts.
Document = tuple[Mapping[str, str | bytes], tuple[str, ...]]
# The PDF, or Typst's error message and its full report.
Result = bytes | tuple[str, str]


def compile_all(documents: Sequence[Document], root: str, pictures: str | None = None) -> list[Result]:
    """Typeset each document in turn, in the empty folder `root`. Each set of fonts is loaded once.

    The folder `pictures` is for a lone document. It gets each page as `1.svgz` and so on, and where headings are.
    """
    import typst

    needed: Iterable[tuple[str, ...]] = {folders for _, folders in documents}
    fonts = {folders: typst.Fonts(include_system_fonts=False, font_paths=list(folders)) for folders in needed}
    results: list[Result] = []
    for files, folders in documents:
        for name, text in files.items():
            Path(root, name).write_bytes(text.encode() if isinstance(text, str) else text)
        try:
            # Under PDF/UA a character that no font has is an error, and not a box.
            pdf = typst.compile(Path(root, MAIN), root=Path(root), font_paths=fonts[folders], pdf_standards=["ua-1"])
            if pictures:
                # The layout is in Typst's cache by now, so this takes little time.
                compiler = typst.Compiler(Path(root, MAIN), root=Path(root), font_paths=fonts[folders])
                pages = compiler.compile(format="svg") or []
                for number, page in enumerate([pages] if isinstance(pages, bytes) else pages, 1):
                    Path(pictures, f"{number}.svgz").write_bytes(gzip.compress(page, 1, mtime=0))
                Path(pictures, HEADINGS_FILE).write_bytes(compiler.eval(_HEADINGS).encode())
            results.append(pdf)
        except typst.TypstError as error:
            results.append((error.message, error.diagnostic))
    return results


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C must not wait for Typst to finish.
    sys.path[:] = sys.argv[1:]
    # Under PYTHONUNBUFFERED, `sys.stdout` may write only part of the bytes when the process is paused.
    with open(sys.stdout.fileno(), "wb") as output:
        pickle.dump(compile_all(*pickle.load(sys.stdin.buffer)), output)

"""Adds a dropped pack to the project as it is, where any other file would be imported."""

from collections.abc import Collection, Mapping
from pathlib import Path

from rulec.diagnostics import quoted
from rulec.editing.edits import Refused, apply_edits
from rulec.editing.organising.packs import NewPack, free_name, tidy_title
from rulec.editing.splicing.document import Document
from rulec.model.pictures import PICTURE_ENDINGS
from rulec.project.documents.encoding import editor_text
from rulec.project.sources.pack_files import is_head, is_yaml
from rulec.syntax.yaml.nodes import written


def has_pack(files: Mapping[str, bytes]) -> bool:
    return any(is_yaml(Path(name)) for name in files)


def dropped_title(files: Mapping[str, bytes]) -> str:
    """Raises Refused if the files are not one pack, and CompileError if its main file is not text."""
    head = _head_among(files)
    document = Document(head, editor_text(head, files[head]))
    if document.get(["format"]) is None:
        raise Refused(f"{quoted(head)} is not a whole pack: it has no line `format: 1`. Drop its `pack.yaml` with it.")
    return " ".join(written(title).split()) if (title := document.get(["title"])) else Path(head).stem


def dropped_pack(files: Mapping[str, bytes], rules: Path, places: Collection[str], title: str) -> NewPack:
    """A lone file keeps its name where that is free, since other packs may extend it by that name."""
    head, title = _head_among(files), tidy_title(title)
    data = files[head]
    if title != dropped_title(files):
        text = editor_text(head, data)
        data = apply_edits(Document(head, text).set(["title"], title), lambda _: text)[head].encode(errors="replace")
    folder = rules / free_name(rules, places, title if is_head(Path(head)) else Path(head).stem)
    if len(files) == 1:
        return NewPack(folder.with_suffix(".yaml").as_posix(), {folder.with_suffix(".yaml"): data})
    others = {folder / Path(name).name: each for name, each in files.items() if name != head}
    return NewPack(folder.as_posix(), {**others, folder / "pack.yaml": data})


def _head_among(files: Mapping[str, bytes]) -> str:
    names = [name for name in files if not name.lower().endswith(PICTURE_ENDINGS)]
    if others := [name for name in names if not is_yaml(Path(name))]:
        raise Refused(f"A pack is added by itself. Take {quoted(others[0])} away, and import it afterwards.")
    heads = [name for name in names if is_head(Path(name))] or names
    if len(heads) > 1:
        raise Refused("Add one pack at a time: a lone `.yaml` file, or a `pack.yaml` with its other files.")
    return heads[0]

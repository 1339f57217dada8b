"""Reads the fonts and templates that a pack's YAML names. Nothing outside the pack's folder is opened."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path, PureWindowsPath

from rulec.check.definitions import Attachment, File, PackFiles
from rulec.diagnostics import CompileError, Fault, Report, did_you_mean, quoted
from rulec.model.sheets import FontFile
from rulec.project.file_errors import named, reading
from rulec.project.sources.file_system import FileSystem
from rulec.project.sources.pack_files import children_of
from rulec.syntax.decoding import decode
from rulec.syntax.yaml.nodes import Map, Node, Scalar
from rulec.syntax.yaml.reader import read_yaml

_FONT_ENDINGS = (".ttf", ".otf", ".ttc", ".otc")
_MOST_FONT_MB, _MOST_TEMPLATE_MB = 200, 1


def with_attachments(pack: PackFiles, place: Path, fs: FileSystem, *, may_read: bool) -> PackFiles:
    """Add the pack's fonts and templates. One that cannot be read is kept as a fault, and reported if it is used."""
    attachments = {}
    for file in pack.files:
        for kind, name in _names_in(file):
            try:
                found = _attachment(kind, name, place, fs) if may_read else Attachment(is_withheld=True)
            except CompileError as error:
                found = failed(error)
            attachments[kind, file.path, name] = found
    return replace(pack, attachments=attachments)


def failed(error: CompileError) -> Attachment:
    return Attachment(fault=next((each.code, each.message, each.hint) for each in error.diagnostics))


def _names_in(file: File) -> Iterator[tuple[str, str]]:
    root, plain = None, file.data.replace(b"\0", b"")
    if b"fonts" in plain or b"templates" in plain:
        with Report().recovering():
            root = read_yaml(decode(file.path, file.data), Report())
    sheets: list[Node | None] = [*_inside(_at(root, "sheets")), *_inside(_at(root, "change", "sheets"))]
    sheets += [_at(sheet, "replace") for sheet in sheets]
    nodes = [("fonts", _at(owner, "theme", "fonts")) for owner in (root, *sheets)]
    nodes += [("template", node) for sheet in sheets for node in _inside(_at(sheet, "templates"))]
    yield from dict.fromkeys((kind, node.text.strip()) for kind, node in nodes if isinstance(node, Scalar))


def _at(node: Node | None, *keys: str) -> Node | None:
    for key in keys:
        node = node.get(key) if isinstance(node, Map) else None
    return node


def _inside(node: Node | None) -> list[Node]:
    return [value for _, value in node] if isinstance(node, Map) else []


def path_in(pack: Path, name: str, fs: FileSystem, things: str) -> Path:
    """Return where a name leads from the pack's folder. `things` is what a message calls such files."""
    if not fs.is_dir(pack):
        hint = f"Move this file to {named(pack.with_suffix('') / 'pack.yaml')}, and put {quoted(name)} beside it."
        raise Fault("pack", f"only a pack with a folder of its own can have {things}", None, hint)
    written = PureWindowsPath(name)  # It reads both kinds of slash.
    if written.anchor or ".." in written.parts or not name.isprintable():
        hint = "Copy it into the pack's folder, and write its path from there."
        raise Fault("pack", f"{quoted(name)} is not a path inside the pack's folder", None, hint)
    return pack.joinpath(*written.parts)


def _attachment(kind: str, name: str, pack: Path, fs: FileSystem) -> Attachment:
    path = path_in(pack, name, fs, "fonts or templates")
    with reading(path):
        check_inside(path, pack, fs)
        if not (fs.is_dir(path) if kind == "fonts" else fs.is_file(path)):
            check_inside(path.parent, pack, fs)
            near = (
                [each.relative_to(pack).as_posix() for each in children_of(path.parent, fs)]
                if fs.is_dir(path.parent)
                else []
            )
            hint = did_you_mean(name, set(near) - {name}, "Write its path from the pack's folder.")
            noun = "folder" if kind == "fonts" else "file"
            raise Fault("missing", f"there is no {noun} {quoted(name)} in the pack's folder", None, hint)
        if kind == "fonts":
            return Attachment(fonts=_fonts(path, pack, fs))
        check_size([path], _MOST_TEMPLATE_MB, path, fs)
        return Attachment(template=File(path.as_posix(), fs.read(path)))


def _fonts(folder: Path, pack: Path, fs: FileSystem) -> tuple[FontFile, ...]:
    paths = sorted(
        path
        for path in fs.files_under(folder)
        if path.name.lower().endswith(_FONT_ENDINGS) and not path.name.startswith(".")
    )
    if not paths:
        hint = "Put `.ttf`, `.otf` or `.ttc` files in it. Web fonts (`.woff`) and `.zip` files cannot be used."
        raise Fault("font", f"there are no fonts in {named(folder)}", None, hint)
    for path in paths:
        check_inside(path, pack, fs)
    check_size(paths, _MOST_FONT_MB, folder, fs)
    fonts = []
    for path in paths:
        from rulec.project.pdf.fonts import families_in

        data = fs.read(path) if fs.is_file(path) else b""
        if not (families := families_in(data)):
            raise Fault("font", f"{named(path)} cannot be read as a font", None, "Remove it, or get a fresh copy.")
        fonts.append(FontFile(data, families))
    return tuple(fonts)


def check_inside(path: Path, pack: Path, fs: FileSystem) -> None:
    if not fs.real(path).is_relative_to(fs.real(pack)):
        hint = "Copy what it points at into the pack's folder."
        raise Fault("pack", f"a link leads {named(path)} out of the pack", None, hint)


def check_size(paths: list[Path], megabytes: int, whole: Path, fs: FileSystem) -> None:
    if sum(fs.size(path) for path in paths) > megabytes * 2**20:
        raise Fault("limit", f"{named(whole)} is larger than the limit of {megabytes} MB", None, "Make it smaller.")

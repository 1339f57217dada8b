"""The files of a new project."""

import json
import os
import re
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path
from unicodedata import normalize

from jinja2 import Environment, PackageLoader, StrictUndefined

from rulec import bundled
from rulec.check.definitions import File, PackFiles
from rulec.diagnostics import CompileError, Fault, Report
from rulec.immutable import immutable
from rulec.model.expressions import Assign
from rulec.model.pack import Pack
from rulec.model.types import TEXT, Field
from rulec.pipeline import compile_pack
from rulec.project.file_errors import named, reading
from rulec.project.outputs.staging import write_files
from rulec.project.sources.discovery import RULES, find_pack
from rulec.syntax.markup import write_markup

_WORKFLOW = Path(".github/workflows/rules.yml")
_LONGEST_NAME = 60
_MOST_TRIED = 5
_WHY = "why: Say why, and it is printed on the sheet."
_PLAIN = re.compile(r"(?!(?i:null)$)\w[\w .+*/()<>=–-]*(?<! )")
_TEMPLATES = Environment(
    loader=PackageLoader("rulec.project"),
    # Workflows have their own use for braces.
    variable_start_string="[[",
    variable_end_string="]]",
    block_start_string="[%",
    block_end_string="%]",
    trim_blocks=True,
    keep_trailing_newline=True,
    undefined=StrictUndefined,
)


@immutable
class Started:
    """`outside_base` is a base that will not travel with the project."""

    files: list[Path]
    pack: Path
    outside_base: Path | None


def start_project(folder: Path, extends: str | None = None) -> Started:
    """Write all of the project's files, or none."""
    real = Path(os.path.realpath(folder))
    base = find_pack(extends) if extends is not None else None
    name = pack_name_from(real.name, base)
    values: dict[str, object] = {"name": name, "title": _scalar(title_from(real.name)), "extends": None}
    outside = None
    if base:
        place = _place_of(base)
        is_bundled = place.parent == bundled.RULES.resolve()
        values["extends"] = _scalar(base.name if is_bundled else Path(os.path.relpath(place, real / RULES)).as_posix())
        values["samples"] = _samples(base, name)
        outside = None if is_bundled or place.is_relative_to(real) else place
    pack = folder / RULES / f"{name}.yaml"
    files = {
        pack: _render("house.yaml" if base else "game.yaml", {**values, "has_schemas": True, "for_terminal": True}),
        **_project_files(folder, name, is_house_rule=base is not None),
    }
    _check_free([*files, pack.with_suffix(""), pack.with_suffix(".yml")])
    _write_all(files)
    return Started(list(files), pack, outside)


def _project_files(folder: Path, name: str, *, is_house_rule: bool) -> dict[Path, bytes]:
    """Return what a project has besides its first pack: help for editors, and a workflow."""
    values = {"name": name, "extends": is_house_rule, "workflow": _WORKFLOW.as_posix()}
    return {
        **{folder / "schemas" / each.name: each.read_bytes() for each in sorted(bundled.SCHEMAS.glob("*.json"))},
        folder / _WORKFLOW: _render("workflow.yml", values),
    }


def add_project_files(folder: Path, name: str, *, is_house_rule: bool) -> None:
    """Write the rest of what `start_project` would, leaving out whatever has something in its way."""
    files = _project_files(folder, name, is_house_rule=is_house_rule)
    if free := {path: data for path, data in files.items() if not path.exists() and _is_direct(path, folder)}:
        _write_all(free)


def rename_in_workflow(folder: Path, old: str, new: str) -> None:
    """The workflow of a house rule's project names that pack."""
    path = folder / _WORKFLOW
    if path.is_file() and _is_direct(path, folder):
        with reading(path):
            data, changes = re.subn(
                rb"(?<=rulec diff )%b(?!\S)" % re.escape(old.encode()), new.encode(), path.read_bytes()
            )
        if changes:
            _write_all({path: data})


def _is_direct(path: Path, folder: Path) -> bool:
    """Return whether only folders lie on the way to a path, and no link."""
    is_linked = Path(os.path.realpath(path)) != Path(os.path.realpath(folder)) / path.relative_to(folder)
    return not is_linked and not any(each.is_file() for each in path.parents)


def starter_pack(title: str, extends: str | None, *, has_schemas: bool) -> bytes:
    """Return the same first pack as `start_project` writes, without its advice on commands."""
    values = {"title": _scalar(title), "extends": extends and _scalar(extends), "has_schemas": has_schemas}
    return _render("house.yaml" if extends else "game.yaml", {**values, "for_terminal": False})


def title_from(folder: str) -> str:
    words = " ".join(re.findall(r"[^\W_]+(?:['’]\w+)?", normalize("NFC", folder))) or "My game"
    return words[0].upper() + words[1:]


def _render(template: str, values: Mapping[str, object]) -> bytes:
    return _TEMPLATES.get_template(f"{template}.jinja").render(values).encode(errors="replace")


def _scalar(text: str) -> str:
    return text if _PLAIN.fullmatch(text) else json.dumps(text, ensure_ascii=not text.isprintable())


def pack_name_from(words: str, base: PackFiles | None = None) -> str:
    """Name a pack after its folder or title, in plain letters that are safe to type in any shell."""
    letters = normalize("NFKD", words).encode("ascii", "ignore").decode().lower().replace("'", "")
    name = "-".join(re.findall(r"[a-z0-9]+", letters[:_LONGEST_NAME])) or "my-game"
    if base and name == base.name.lower().replace("_", "-"):
        return f"house-{name}"
    # A `pack.yaml` would make one pack of all of `rules`.
    return name if name != "pack" and _compiles(name, "") else f"game-{name}"


def _place_of(pack: PackFiles) -> Path:
    head = Path(pack.files[0].path)
    return (head.parent if head.stem.lower() == "pack" else head).resolve()


def _compiles(name: str, body: str, *bases: PackFiles) -> bool:
    file = File(f"{name}.yaml", f"format: 1\ntitle: Trial\n{body}".encode())
    attachments = {key: found for base in bases for key, found in base.attachments.items()}
    return compile_pack(PackFiles(name, [file], bases, attachments=attachments), Report()) is not None


def _samples(base: PackFiles, name: str) -> list[list[str]]:
    """Return a change to an option, a row and a step of the base, each of which is known to compile."""
    report = Report()
    program = compile_pack(base, report)
    if program is None:
        raise CompileError(report.in_order())

    def works(lines: list[str]) -> bool:
        return _compiles(name, "\n  ".join(["extends: base\nchange:", *lines]), base)

    kinds = (kind(program.pack) for kind in (_option_changes, _row_changes, _step_changes))
    return [found for kind in kinds if (found := next(filter(works, islice(kind, _MOST_TRIED)), None))]


def _option_changes(pack: Pack) -> Iterator[list[str]]:
    for name, option in pack.options.items():
        yield ["options:", f"  {name}:", f"    default: {_scalar(option.value.text)}", f"    {_WHY}"]


def _as_markdown(text: str, column: Field) -> str:
    """The new pack reads Markdown, so a base's own stars are escaped."""
    return write_markup(text) if column.type == TEXT and not column.picture_home and "$(" not in text else text


def _row_changes(pack: Pack) -> Iterator[list[str]]:
    for name, table in pack.tables.items():
        for row in table.rows[:1]:
            cells = [
                f"{column.name}: {_scalar(_as_markdown(text, column))}"
                for column, text in zip(table.stored, row.texts, strict=True)
                if isinstance(text, str) and text
            ]
            if cells and len(row.keys) == 1:
                key = _scalar(row.label)
                yield ["tables:", f"  {name}:", f"    {_WHY}", "    rows:", f"      {key}: {{{cells[0]}}}"]


def _step_changes(pack: Pack) -> Iterator[list[str]]:
    for name, rule in pack.rules.items():
        for step in [each for each in rule.body if isinstance(each, Assign) and len(each.written) == 1][:1]:
            formula = _scalar(step.written[0])
            yield ["rules:", f"  {name}:", f"    {_WHY}", "    steps:", f"      {step.var.name}: {formula}"]


def _check_free(paths: list[Path]) -> None:
    report = Report()
    hint = "Nothing was written. Choose another folder, or move this out of the way."
    for path in paths:
        if os.path.lexists(path):
            report.error("exists", f"{named(path)} is already there", None, hint)
        for parent in path.parents:
            if os.path.lexists(parent) and not os.path.isdir(parent):
                report.error("exists", f"{named(parent)} is already there, and is not a folder", None, hint)
    report.raise_errors()


def _write_all(files: Mapping[Path, bytes]) -> None:
    try:
        write_files(list(files.items()))
    except OSError as error:
        hint = "Nothing was written. Choose a folder that you may write to, on a disk with room."
        folder = Path(os.path.commonpath(list(files)))
        raise Fault("write", f"cannot write to {named(folder)}: {error.strerror}", None, hint) from None

"""How an output folder differs from what a build has made."""

import os
from collections.abc import Collection, Mapping
from pathlib import Path, PurePosixPath
from typing import Literal

from rulec.diagnostics import Fault, Report
from rulec.immutable import immutable
from rulec.model.pictures import PICTURE_ENDINGS
from rulec.pipeline import FORMATS, Output
from rulec.project.file_errors import named
from rulec.project.outputs.manifest import Entry, digest, digest_on_disk
from rulec.project.sources.discovery import is_pack

_FORCE_HINTS = {
    "editor": "Make the change in the rules instead. `rulec build --force` discards the edit.",
    "stranger": "Move it, or choose another folder with `--out`. `rulec build --force` replaces it.",
}


@immutable
class Target:
    """What a build answers for: `formats` of `packs` (by name, with their places), and of packs gone from `paths`."""

    out: Path
    formats: Collection[str]
    packs: Mapping[str, Path]
    paths: Collection[Path]

    def seen_from_out(self, place: Path) -> str:
        here, there = Path(os.path.realpath(self.out)), Path(os.path.realpath(place.parent), place.name)
        return Path(os.path.relpath(there, here) if there.drive == here.drive else there).as_posix()

    def answers_for(self, path: str, entry: Entry) -> bool:
        ending = PurePosixPath(path).suffix
        # Copies of pictures belong to the Markdown.
        if not any((".md" if ending in PICTURE_ENDINGS else ending) in FORMATS[name] for name in self.formats):
            return False
        source = Path(os.path.normpath(Path(os.path.realpath(self.out), entry.source)))
        searched = any(source.is_relative_to(os.path.realpath(folder)) for folder in self.paths)
        return entry.pack in self.packs or (searched and not is_pack(source))


@immutable
class Difference:
    """`found` is the hash of what is there now. `owner` says who put it there."""

    path: str
    kind: Literal["missing", "changed", "stale"]
    found: str = ""
    owner: Literal["rulec", "editor", "stranger"] = "rulec"


def compare(outputs: Mapping[str, Output], manifest: Mapping[str, Entry], target: Target) -> list[Difference]:
    differences = []
    stale = [path for path, entry in manifest.items() if path not in outputs and target.answers_for(path, entry)]
    for path in [*outputs, *stale]:
        _check_inside(target.out, path)
        found, entry, output = digest_on_disk(target.out, path), manifest.get(path), outputs.get(path)
        if found is None:
            differences += [Difference(path, "missing")] if output else []
        elif not (output and _matches(path, output, entry, found)):
            differences.append(Difference(path, "changed" if output else "stale", found, _owner(entry, found)))
    return differences


def is_current(entry: Entry | None, found: str | None, made_from: str) -> bool:
    """Say whether the PDF on disk is the one recorded, and was made from the same source."""
    return bool(entry and made_from and (entry.made_from, entry.sha256) == (made_from, found))


def report_drift(differences: Collection[Difference], out: Path, report: Report) -> None:
    for each in differences:
        state = {
            "missing": "is missing",
            "changed": "has changed: it is not what the rules give now",
            "stale": "is stale: the rules no longer give it",
        }[each.kind]
        hint = "Run `rulec build`." if each.owner == "rulec" else _FORCE_HINTS[each.owner]
        report.error(each.kind, f"{named(out / each.path)} {state}", None, hint)


def report_losses(differences: Collection[Difference], out: Path, report: Report, *, force: bool) -> None:
    """Report each file that a build would destroy and could not make again."""
    for each in differences:
        file = out / each.path
        if file.is_dir() and not file.is_symlink():
            report.error("overwrite", f"{named(file)} is a folder, where a file belongs", None, "Move it away.")
        elif each.owner != "rulec" and not force:
            state = "has been edited since rulec wrote it" if each.owner == "editor" else "was not written by rulec"
            fate = "remove" if each.kind == "stale" else "replace"
            message = f"{named(file)} {state}, and this build would {fate} it"
            report.error("overwrite", message, None, _FORCE_HINTS[each.owner])


def _matches(path: str, output: Output, entry: Entry | None, found: str) -> bool:
    """A PDF that is only being checked has no bytes."""
    return is_current(entry, found, output.made_from) or (bool(output.data) and found == digest(path, output.data))


def _owner(entry: Entry | None, found: str) -> Literal["rulec", "editor", "stranger"]:
    return "stranger" if entry is None else "rulec" if found in (entry.sha256, entry.earlier) else "editor"


def _check_inside(out: Path, path: str) -> None:
    folder = (out / path).parent
    if not Path(os.path.realpath(folder)).is_relative_to(os.path.realpath(out)):
        hint = "Replace the link with a folder, or choose another place with `--out`."
        raise Fault("write", f"a link leads {named(folder)} out of {named(out)}", None, hint)

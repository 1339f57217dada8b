"""Brings an output folder up to date, so that a build stopped at any point loses nothing and the next one heals it.

Everything that needs disk space is staged first. Then an interim manifest owns up to both the old and the new
files, each file is renamed into place, and the final manifest follows.
"""

import os
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from rulec.diagnostics import Report
from rulec.pipeline import Output
from rulec.project.file_errors import writing
from rulec.project.outputs.drift import Difference, Target, compare, report_losses
from rulec.project.outputs.lock import locked
from rulec.project.outputs.manifest import MANIFEST, Entry, digest, digest_on_disk, manifest_bytes, read_manifest
from rulec.project.outputs.staging import remove_if_empty, staged

STAGING = ".rulec-staging"


def write_outputs(outputs: Mapping[str, Output], target: Target, *, force: bool) -> list[Difference]:
    """Write what is missing or changed, remove what is stale, and return those differences."""
    out = target.out
    with writing(out):
        out.mkdir(parents=True, exist_ok=True)
        with locked(out):
            before = read_manifest(out, force=force)
            differences = compare(outputs, before, target)
            report = Report()
            report_losses(differences, out, report, force=force)
            report.raise_errors()
            after = {path: entry for path, entry in before.items() if not target.answers_for(path, entry)}
            after.update(_entries(outputs, differences, target))
            shutil.rmtree(out / STAGING, ignore_errors=True)
            if differences or after != before:
                _commit(out, outputs, differences, before, after)
    return differences


def _entries(outputs: Mapping[str, Output], differences: Sequence[Difference], target: Target) -> dict[str, Entry]:
    rewritten = {each.path for each in differences}
    entries = {}
    for path, output in outputs.items():
        # A PDF that is kept may have been typeset on another platform, to other bytes.
        kept = digest_on_disk(target.out, path) if output.made_from and path not in rewritten else None
        source = target.seen_from_out(target.packs[output.pack])
        entries[path] = Entry(output.pack, source, kept or digest(path, output.data), output.made_from)
    return entries


def _commit(
    out: Path,
    outputs: Mapping[str, Output],
    differences: Sequence[Difference],
    before: Mapping[str, Entry],
    after: Mapping[str, Entry],
) -> None:
    fresh = [each for each in differences if each.kind != "stale"]
    interim = {**before, **after}
    interim.update({each.path: replace(after[each.path], earlier=each.found) for each in fresh})
    files = [
        (out / MANIFEST, manifest_bytes(interim)),
        *((out / each.path, outputs[each.path].data) for each in fresh),
        (out / MANIFEST, manifest_bytes(after)),
    ]
    with staged(files, out / STAGING) as (*temporaries, final):
        for temporary, (path, _) in zip(temporaries, files, strict=False):
            os.replace(temporary, path)
        for each in differences:
            if each.kind == "stale":
                os.unlink(out / each.path)
        for gone in before.keys() - after.keys():
            for folder in PurePosixPath(gone).parents[:-1]:
                remove_if_empty(out / folder)
        os.replace(final, out / MANIFEST)

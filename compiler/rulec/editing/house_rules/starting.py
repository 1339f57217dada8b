"""The first file of house rules for one of the project's own packs."""

from itertools import count
from pathlib import Path

from rulec.editing.snapshot import Snapshot
from rulec.formats.pack.scalars import scalar
from rulec.project.sources.pack_files import YAML_ENDINGS


def house_pack_for(snapshot: Snapshot) -> tuple[Path, bytes]:
    """Return a path beside the pack that is free, and the text of a pack that extends it and changes nothing yet."""
    base, beside = snapshot.files, Path(snapshot.place).parent
    head = snapshot.root(base.files[0].path)
    taken = {each.name.casefold().replace("_", "-") for each in beside.iterdir()}
    endings = ("" if number == 1 else f"-{number}" for number in count(1))
    stem = f"{base.name}-house".replace("_", "-")
    ending = next(
        each for each in endings if not taken & {f"{stem}{each}{end}".casefold() for end in ("", *YAML_ENDINGS)}
    )
    title = f"{head.text('title', base.name) if head else base.name}: house rules{ending.replace('-', ' ')}"
    markup = [f"markup: {scalar(head.text('markup'))}"] if head and "markup" in head else []
    lines = ["format: 1", f"title: {scalar(title)}", *markup, f"extends: {scalar(base.name)}", ""]
    return beside / f"{stem}{ending}.yaml", "\n".join(lines).encode()

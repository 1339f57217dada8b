"""The folder that the studio has open."""

import os
from dataclasses import dataclass
from pathlib import Path

from rulec.diagnostics import Report
from rulec.project.sources.discovery import RULES
from rulec.project.sources.pack_files import pack_name, packs_in


@dataclass(frozen=True)
class Project:
    """The studio runs in the project's folder, so paths within it are relative, just as they are for the commands."""

    root: Path
    rules: Path = RULES
    out: Path = Path("generated")

    def packs(self) -> dict[str, str]:
        """Return the name of each pack, by its folder or lone file."""
        places = packs_in(self.rules, set(), Report()) if self.rules.is_dir() else ()
        return {place.as_posix(): pack_name(place) for place in places}

    def holds(self, path: str) -> bool:
        return Path(os.path.realpath(path)).is_relative_to(self.root)


def open_project(path: Path) -> Project:
    os.chdir(path)
    return Project(Path.cwd())

"""Rebuilds the packs that a save affects. Each is built by itself, so a broken one holds no other back."""

import gc
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from watchfiles import watch

from rulec.check.definitions import PackFiles
from rulec.codegen.python.names import module_name
from rulec.diagnostics import Report
from rulec.project.build import Built, Settings, check_packs, deliver
from rulec.project.sources.discovery import find_packs

Job = Callable[[Report], Built | None]
_QUIET_MS = 30  # An editor saves in several steps.


class Watcher:
    def __init__(self, paths: Sequence[Path], settings: Settings) -> None:
        self._paths, self._settings = paths, settings
        self._tried: dict[Path, PackFiles] = {}
        self._faults: list[str] = []
        self._folders = {_folder_of(path) for path in paths}

    def check_paths(self) -> None:
        """Raise CompileError if a path does not exist, since it could not be watched."""
        report = Report()
        find_packs([path for path in self._paths if not path.exists()], report)
        report.raise_errors()

    def saves(self) -> Iterator[list[Job]]:
        """Yield the jobs to run, once at the start and again after each save that changes a pack."""
        while folders := sorted(filter(os.path.isdir, self._folders)):
            known, is_new = set(self._folders), True
            # The first look waits for the first time-out, by when no save can slip past.
            for changes in watch(
                *folders, watch_filter=self._matters, step=_QUIET_MS, rust_timeout=200, yield_on_timeout=True
            ):
                if (changes or is_new) and (jobs := self.jobs()):
                    yield jobs
                    gc.collect()  # Free what the last build held, while no one is waiting.
                is_new = False
                if self._folders != known:
                    break

    def jobs(self) -> list[Job]:
        found = Report()
        packs = find_packs(self._paths, found)
        faults = list(map(str, found.diagnostics))
        jobs: list[Job] = [lambda report: report.add(found.diagnostics)] if faults and faults != self._faults else []
        # Packs that would share a module go together, so that the clash is reported.
        groups: dict[str, dict[Path, PackFiles]] = {}
        for place, files in packs.items():
            groups.setdefault(module_name(files.name).casefold(), {})[place] = files
            for folder in _base_folders(files):
                if not any(Path(folder).is_relative_to(each) for each in self._folders):
                    self._folders.add(folder)
        gone = {module_name(files.name).casefold() for place, files in self._tried.items() if place not in packs}
        due = [
            group
            for module, group in groups.items()
            if module in gone or any(self._tried.get(place) != files for place, files in group.items())
        ]
        if gone and not due:
            due = [{}]  # A build of no packs still removes the outputs of those that are gone.
        jobs += [partial(self._build, group) for group in due]
        self._tried, self._faults = packs, faults
        return jobs

    def _build(self, packs: Mapping[Path, PackFiles], report: Report) -> Built:
        """Build the packs. Typesetting takes longest, so everything else is written first."""
        checked = check_packs(packs, self._settings, report)
        formats = set(self._settings.formats)
        stages = [each for each in (formats - {"pdf"}, formats & {"pdf"}) if each]
        done = [deliver(checked, self._paths, replace(self._settings, formats=each), report) for each in stages]
        return Built(
            written=tuple(path for each in done for path in each.written),
            unchanged=tuple(path for each in done for path in each.unchanged),
            removed=tuple(path for each in done for path in each.removed),
            examples_passed=checked.examples_passed,
        )

    def _matters(self, change: object, path: str) -> bool:
        """Say whether a change may affect a pack. A moved folder is reported by name alone, so only outputs cannot."""
        out = Path(os.path.realpath(self._settings.out))
        return path.lower().endswith((".yaml", ".yml")) or not Path(os.path.realpath(path)).is_relative_to(out)


def _folder_of(path: Path) -> str:
    """Return the folder to watch for a path. Editors save by replacing a file, so the file itself will not do."""
    return os.path.realpath(path if path.is_dir() else path.parent)


def _base_folders(pack: PackFiles) -> Iterator[str]:
    waiting = {id(pack): pack}
    while waiting:
        yield from (_folder_of(Path(each.files[0].path)) for each in waiting.values())
        waiting = {id(base): base for each in waiting.values() for base in each.bases}

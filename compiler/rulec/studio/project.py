"""The folder that the studio has open."""

import os
from pathlib import Path

from rulec.diagnostics import Fault, Report
from rulec.immutable import immutable
from rulec.project.file_errors import named, reading
from rulec.project.sources.discovery import RULES, pack_at
from rulec.project.sources.file_system import FileSystem
from rulec.project.sources.pack_files import children_of, heads_in, is_yaml, pack_name, packs_in, stands_alone


@immutable
class Project:
    """The studio runs in the project's folder, so paths within it are relative, just as they are for the commands.

    `first` is the pack that was asked for. With `has_loose_packs`, those that lie beside `rules` count too.
    """

    root: Path
    rules: Path = RULES
    out: Path = Path("generated")
    exports: Path = Path("exports")
    first: str | None = None
    has_loose_packs: bool = False

    def packs(self) -> dict[str, str]:
        """Return the name of each pack, by its folder or lone file."""
        return {place.as_posix(): pack_name(place) for place in self._places(_Fenced(self))}

    def links_out(self) -> list[Path]:
        """Return the links to files and folders elsewhere that were passed over in the search for packs."""
        fenced = _Fenced(self)
        self._places(fenced)
        return sorted(path for path in fenced.passed_over if is_yaml(path) or os.path.isdir(path))

    def holds(self, path: str) -> bool:
        """Return whether a path is inside the project, once every link is followed."""
        return "\0" not in path and Path(os.path.realpath(self.root / path)).is_relative_to(self.root)

    def _places(self, fenced: "_Fenced") -> list[Path]:
        has_rules = fenced.is_dir(self.rules)
        places = list(packs_in(self.rules, set(), Report(), fenced, headless_too=True)) if has_rules else []
        if self.has_loose_packs:
            places += [path for path in _packs_directly_in(Path(), fenced) if path != self.rules]
            if self.first and Path(self.first) not in places and os.path.isfile(self.first) and self.holds(self.first):
                places.append(Path(self.first))
        return places


class _Fenced(FileSystem):
    """The disk, without what lies outside the project or cannot be read."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self.passed_over: set[Path] = set()

    def is_dir(self, path: Path) -> bool:
        return os.path.isdir(path)

    def names_in(self, folder: Path) -> list[str]:
        if not (self._is_inside(folder) and self.may_list(folder)):
            return []
        return [
            name for name in super().names_in(folder) if not name.startswith(".") and self._is_inside(folder / name)
        ]

    def _is_inside(self, path: Path) -> bool:
        if os.path.islink(path) and not self._project.holds(str(path)):
            self.passed_over.add(path)
            return False
        return True


def find_project(path: Path) -> Project:
    """`path` is a project, its `rules` folder, a pack, a pack's file or name, or a folder that is yet to be made."""
    with reading(path):
        if not path.exists():
            path = _pack_called(path) or _new_folder(path)
        path = path.resolve()
        pack = pack_at(path)
        if pack is None and not path.is_dir():
            hint = "Name a project's folder, or a pack. To bring in a file of tables, open the studio and import it."
            raise Fault("pack", f"{named(path)} is not a folder or a `.yaml` file", None, hint)
        if pack is None and (path / RULES).is_dir():
            return _checked(Project(path))
        if pack is None and path.name == RULES.name:
            return Project(path.parent)
        has_packs = pack is not None or bool(_packs_directly_in(path, _Fenced(Project(path))))
        rules = next((folder for folder in (pack or path).parents if folder.name == RULES.name), None)
        if pack and pack.name == RULES.name and not rules:
            rules = pack
        root = rules.parent if rules and has_packs else pack.parent if pack else path
        first = pack.relative_to(root).as_posix() if pack else None
        return _checked(Project(root, first=first, has_loose_packs=has_packs and not rules))


def _packs_directly_in(folder: Path, fs: FileSystem) -> list[Path]:
    return [
        path
        for path in children_of(folder, fs)
        if (heads_in(path, fs) if fs.is_dir(path) else is_yaml(path) and stands_alone(path, fs))
    ]


def _pack_called(name: Path) -> Path | None:
    return next((Path(place) for place, each in Project(Path.cwd()).packs().items() if each == str(name)), None)


def _new_folder(path: Path) -> Path:
    if is_yaml(path):
        raise Fault("missing", f"there is no file {named(path)}", None, "To start a new game, name a folder.")
    try:
        path.mkdir(parents=True)
    except OSError as error:
        hint = "Choose a place that you may write to, on a disk with room."
        raise Fault("write", f"cannot make the folder {named(path)}: {error.strerror}", None, hint) from None
    return path


def _checked(project: Project) -> Project:
    if not project.has_loose_packs and not project.holds(str(project.rules)):
        message = f"{named(project.root / project.rules)} is a link that leads out of the project"
        raise Fault("pack", message, None, "Open the folder that it points at, or copy that folder here.")
    return project

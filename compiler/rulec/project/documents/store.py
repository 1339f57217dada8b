"""The files that one editor holds, kept in step with the disk so that no version of any is lost."""

import os
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from rulec.project.documents.disk import DiskError, attempt, check_inside, read_if_there, replace_file
from rulec.project.documents.document import Document
from rulec.project.documents.encoding import legacy_readings, saved_bytes, shown_text
from rulec.project.documents.history import Draft, History, fingerprint
from rulec.project.documents.lines import differences, merged
from rulec.project.documents.trash import Trash
from rulec.project.outputs.staging import write_files
from rulec.project.sources.pack_files import is_yaml

Choice = Literal["mine", "theirs", "both"]
ELSEWHERE, EARLIER, NOT_SAVED, RECOVERED = "Changed elsewhere", "As it was", "Your unsaved edits", "Recovered edits"
_RUN_SECONDS = 60  # Typing within this time makes one version.
_LARGE_CUT = 40  # When more characters than this go at once, the text before is kept as a version of its own.


class Store:
    """Paths count from `root`, and `owner` names this editor's drafts. Methods raise DiskError, apart from `save`."""

    def __init__(self, root: Path, owner: str) -> None:
        self._root, self._owner = root, owner
        self.history, self.trash = History(root), Trash(root)
        self.documents: dict[str, Document] = {}
        self.history_failure = ""
        self._runs: dict[str, tuple[int, float]] = {}  # The version that typing is adding to, and when it began.

    def open(self, path: str) -> Document:
        if path not in self.documents:
            document = Document(path)
            with attempt(path, "read"):
                document.see(read_if_there(self._root / path))
            self.documents[path] = document
        return self.documents[path]

    def put(self, texts: Mapping[str, str], label: str, *, is_typing: bool = False) -> None:
        """Hold new texts. Edits that are waiting are saved first, unless these only carry on the same typing."""
        for path in texts:
            # Keys that have been typed are never turned away. Saving them says what is wrong.
            if not (is_typing and path in self.documents):
                with attempt(path, "changed"):
                    check_inside(self._root, Path(path))
            self.open(path)
        for path, text in texts.items():
            document = self.documents[path]
            if not (is_typing and document.is_typing) or _is_large_cut(document.text or "", text):
                self._save(document)
                self._runs.pop(path, None)
            document.edit(text, label, is_typing=is_typing)

    def save(self) -> bool:
        """Save all that can be saved, keep a draft of the rest, and return whether all is saved."""
        for document in self.documents.values():
            self._save(document)
        return not any(document.is_unsaved for document in self.documents.values())

    def end_versions(self) -> None:
        """Let further typing start a new version."""
        self._runs.clear()

    def refresh(self) -> None:
        """Catch up with the disk."""
        gone: defaultdict[Path, dict[Path, bytes]] = defaultdict(dict)
        for document in self.documents.values():
            path, before = Path(document.path), document.data
            try:
                self._see(document, read_if_there(self._root / path))
                if before is not None and document.data is None:
                    check_inside(self._root, path)
                    missing = [each for each in (path, *path.parents) if not (self._root / each).exists()]
                    gone[missing[-1] if missing else path][path] = before
            except OSError:
                continue  # The next check of the pack reports a file that cannot be read.
        for place, files in gone.items():
            with self._if_possible():
                self.trash.keep(place, files)

    def settle(self, path: str, choice: Choice) -> None:
        """End a conflict. The version that is not chosen is in History, or else nothing is changed."""
        document = self.documents[path]
        mine = document.text or ""
        both = self.both(path)
        if not document.is_in_conflict or (choice == "both" and both is None):
            return
        with attempt(path, "kept in History"):
            if document.data is not None:
                self._keep(path, document.data, ELSEWHERE)
            if choice != "mine":
                self._keep(path, saved_bytes(document.style, mine), NOT_SAVED)
        document.drop_edits()
        if choice == "mine":
            document.edit(mine, "Kept your edits")
        elif choice == "both" and both is not None:
            document.edit(both, "Kept both")
        self._save(document)

    def both(self, path: str) -> str | None:
        """Return the text with both sides of a conflict, if they change different lines."""
        document = self.documents[path]
        if document.base is None or document.text is None or document.saved is None:
            return None
        return merged(document.base, document.text, document.saved)

    def convert(self, path: str, encoding: str) -> None:
        """Save as UTF-8 a file that is in this legacy encoding. Edits made meanwhile are carried over."""
        document = self.documents[path]
        if document.data is None or not document.is_legacy:
            return
        if (data := legacy_readings(document.data).get(encoding)) is None:
            raise DiskError(f"`{path}` has changed since, so it is left as it is.")
        edited, was_in_conflict = document.text or "", document.is_in_conflict
        mended = _mended(document.saved or "", shown_text(data), edited)
        with attempt(path, "saved"):
            check_inside(self._root, Path(path))
            self._keep(path, document.data, EARLIER)
            document.is_typing = False
            if not self._write(document, data, "Saved as UTF-8"):
                raise DiskError(f"`{path}` has changed since, so it is left as it is.")
        if not was_in_conflict:
            document.base = document.saved
        document.edit(mended, document.label)
        self._save(document)

    def recover(self, draft: Draft) -> bool:
        """Take up what a closed tab left unsaved, and return whether it held anything new."""
        with attempt(draft.path, "recovered"):
            check_inside(self._root, Path(draft.path))
            if not is_yaml(Path(draft.path)):
                raise OSError("it is not a file of a pack")
        document = self.open(draft.path)
        self.refresh()
        is_new = draft.text not in (document.text, document.saved) and not self._was_saved(draft)
        if is_new:
            self._save(document)
            if document.is_unsaved and fingerprint(document.text or "") not in draft.trail:
                with attempt(draft.path, "recovered"):
                    self._keep(draft.path, saved_bytes(document.style, document.text or ""), NOT_SAVED)
            is_on_trail = document.saved is not None and fingerprint(document.saved) in draft.trail
            document.base = document.saved if is_on_trail else draft.base
            document.edit(draft.text, RECOVERED)
            self._save(document)
        if not document.is_unsaved or document.has_draft:
            with self._if_possible():
                self.history.drop_draft(draft.owner, draft.path)
        return is_new

    def create(self, files: Mapping[Path, bytes]) -> None:
        for path in files:
            with attempt(path, "made"):
                self._check_free(path)
        if files:
            with attempt(next(iter(files)), "made"):
                write_files([(self._root / path, data) for path, data in files.items()])
        self.refresh()

    def move(self, place: Path, to: Path) -> None:
        self.save()
        with attempt(place, "renamed"):
            check_inside(self._root, place)
        with attempt(to, "made"):
            # Where capitals make no difference to names, a file is not in its own way.
            if not (str(place).lower() == str(to).lower() and _is_same(self._root / place, self._root / to)):
                self._check_free(to)
        with attempt(place, "renamed"):
            (self._root / to).parent.mkdir(parents=True, exist_ok=True)
            os.rename(self._root / place, self._root / to)
        for document in self._release(place):
            document.path = (to / Path(document.path).relative_to(place)).as_posix()
            self.documents[document.path] = document
        with self._if_possible():
            self.history.move(place.as_posix(), to.as_posix())

    def delete(self, place: Path) -> None:
        self.save()
        with attempt(place, "deleted"):
            check_inside(self._root, place)
            for document in self.documents.values():
                if document.is_unsaved and Path(document.path).is_relative_to(place):
                    self._keep(document.path, saved_bytes(document.style, document.text or ""), NOT_SAVED)
            self.trash.take(place)
        for document in self._release(place):
            document.drop_edits()
            self._update_draft(document)

    def _save(self, document: Document) -> None:
        if document.is_unsaved and not document.is_in_conflict and not document.is_legacy:
            try:
                with attempt(document.path, "saved"):
                    check_inside(self._root, Path(document.path))
                    self._save_text(document)
            except DiskError as error:
                document.failure = str(error)
        self._update_draft(document)

    def _save_text(self, document: Document) -> None:
        if document.data is not None:
            with self._if_possible():
                self._keep(document.path, document.data, EARLIER)
        if self._write(document, saved_bytes(document.style, document.text or ""), document.label):
            document.drop_edits()
        else:
            self._see(document, read_if_there(self._root / document.path))

    def _write(self, document: Document, data: bytes, label: str) -> bool:
        path, now = document.path, time.monotonic()
        if not replace_file(self._root / path, document.data, data):
            return False
        document.see(data)
        last, began = self._runs.pop(path, (None, now))
        if not document.is_typing or now - began > _RUN_SECONDS:
            last, began = None, now
        with self._if_possible():
            version = self.history.add(path, data, label, replacing=last)
            self.history_failure = ""
            if document.is_typing:
                self._runs[path] = version, began
        return True

    def _see(self, document: Document, data: bytes | None) -> None:
        if data == document.data:
            return
        path, before = document.path, document.data
        document.see(data)
        self._runs.pop(path, None)
        if before is not None and data is not None and not Path(path).is_absolute():
            with self._if_possible():
                # Another tab keeps the versions that it saves.
                if not self.history.holds(path, data, as_newest=True):
                    self._keep(path, before, EARLIER)
                    self.history.add(path, data, ELSEWHERE)
        self._update_draft(document)

    def _keep(self, path: str, data: bytes, label: str) -> None:
        if label == NOT_SAVED or not self.history.holds(path, data):
            self.history.add(path, data, label)

    def _update_draft(self, document: Document) -> None:
        with self._if_possible():
            if document.is_unsaved and not document.has_draft:
                draft = Draft(self._owner, document.path, time.time(), document.base, document.text or "")
                self.history.keep_draft(draft)
                document.has_draft = document.had_draft = True
            elif not document.is_unsaved:
                if document.had_draft:
                    self.history.drop_draft(self._owner, document.path)
                document.has_draft = document.had_draft = False

    def _was_saved(self, draft: Draft) -> bool:
        """A tab can close just before it hears that its text was saved."""
        with self._if_possible():
            since = [version for version in self.history.versions(draft.path) if version.at >= draft.at]
            return any(self.history.text(version) == draft.text for version in since)
        return False

    def _check_free(self, path: Path) -> None:
        check_inside(self._root, path)
        if os.path.lexists(self._root / path):
            raise OSError("something of that name is there already")

    def _release(self, place: Path) -> list[Document]:
        self._runs.clear()
        return [self.documents.pop(path) for path in list(self.documents) if Path(path).is_relative_to(place)]

    @contextmanager
    def _if_possible(self) -> Iterator[None]:
        """A file is still saved when History cannot be."""
        try:
            with attempt(".rulec", "used for History"):
                yield
        except DiskError as error:
            self.history_failure = str(error)


def _is_same(one: Path, other: Path) -> bool:
    return one.exists() and other.exists() and one.samefile(other)


def _is_large_cut(before: str, after: str) -> bool:
    old = before.split("\n")
    cut = 0
    for change in differences(old, after.split("\n")):
        was, now = "\n".join(old[change.start : change.end]), "\n".join(change.lines)
        cut += len(was) - len(os.path.commonprefix([was, now])) - len(os.path.commonprefix([was[::-1], now[::-1]]))
    return cut > _LARGE_CUT


def _mended(shown: str, right: str, edited: str) -> str:
    """Put the right letters into a text that was edited while some of them were shown as marks."""
    old, lines, done = right.split("\n"), list[str](), 0
    doubtful = shown.split("\n")
    for change in differences(doubtful, edited.split("\n")):
        lines += old[done : change.start]
        replaced = slice(change.start, change.end)
        words = dict(zip(" ".join(doubtful[replaced]).split(" "), " ".join(old[replaced]).split(" "), strict=False))
        lines += [" ".join(words.get(word, word) for word in line.split(" ")) for line in change.lines]
        done = change.end
    return "\n".join([*lines, *old[done:]])

"""What one tab has open, and the only way by which the parts of its window speak to each other."""

import asyncio
import os
import re
from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection, Iterable, Mapping
from pathlib import Path
from typing import Literal

from nicegui import ui

from rulec.diagnostics import CompileError
from rulec.editing.analysis import Analysis, analyse
from rulec.editing.edits import Consequence, Edit, Refused, apply_edits
from rulec.editing.outline import Item, Place
from rulec.editing.problems import Problem
from rulec.editing.snapshot import Snapshot
from rulec.project.sources.file_system import DISK
from rulec.project.sources.pack_files import heads_in
from rulec.studio.following import Follower
from rulec.studio.open_files import OpenFiles
from rulec.studio.project import Project
from rulec.studio.undo import TYPING, Step, UndoStack
from rulec.studio.workers import WorkerLost, Workers

Event = Literal[
    "pack",  # Another pack is open, or none.
    "text",  # A text has changed, so `analysis` is out of date.
    "analysis",  # The texts have been checked.
    "selection",  # Another definition is chosen.
    "written",  # The selection has just been added or renamed, and should be revealed once it is checked.
    "reveal",  # The editor should show `revealed`.
    "shown",  # A tab has come to the front.
    "sheet",  # Another sheet is chosen for the previews.
    "examples",  # `failing` has changed.
    "trial",  # `matched_rows` has changed.
]
Side = Literal["middle", "right"]
TOO_MUCH = "That needed too much memory, and was stopped."
OWN_FAULT = "rulec has met a fault of its own. Your text is as it was, and the terminal has the details."


class Session:
    def __init__(self, project: Project, workers: Workers) -> None:
        self.project, self.run, self.client = project, workers.run, ui.context.client
        self.wait_for_others = workers.wait_for_others
        self.files = OpenFiles(project, self.texts_changed)
        self.pack: str | None = None  # The open pack's folder or lone file.
        self.revealed: Place | None = None  # Its `path` is the file in the editor.
        self.analysis = Analysis()
        self.is_checked = False
        self.failing: tuple[Problem, ...] = ()  # The examples that fail.
        self.matched_rows: tuple[Place, ...] = ()  # The rows that the last trial used.
        self.sheet = ""  # The sheet that the previews show. If the pack has none of this name, they show its first.
        self.shown: dict[Side, str] = {"middle": "text", "right": "page"}
        self._selected: tuple[str, str] | None = None
        self._undo = UndoStack()
        self._editing = asyncio.Lock()
        self._listeners: defaultdict[Event, list[Callable[[], object]]] = defaultdict(list)
        self._checking = self.follow(self._check, events=("pack", "text"))

    def on(self, event: Event, listener: Callable[[], object]) -> None:
        self._listeners[event].append(listener)

    def emit(self, event: Event) -> None:
        with self.client:
            for listener in list(self._listeners[event]):
                listener()

    def follow(
        self,
        work: Callable[[], Awaitable[object]],
        view: str | None = None,
        events: Iterable[Event] = ("analysis", "selection"),
        pause: float = 0,
    ) -> Follower:
        """Run `work` after each of the events, while a pack is open and `view` is in front. The next edit stops it."""

        async def guarded() -> None:
            with self.client:
                try:
                    await work()
                except WorkerLost:
                    self.tell(TOO_MUCH)
                except RuntimeError:
                    self.tell(OWN_FAULT)
                    raise

        follower = Follower(guarded, lambda: bool(self.pack) and view in (None, *self.shown.values()), pause)
        self.on("pack", follower.stop)
        self.on("text", follower.stop)
        self.on("shown", follower.catch_up)
        for event in events:
            self.on(event, follower.again)
        self.client.on_delete(follower.stop)
        return follower

    def tell(self, message: str) -> None:
        """Show a passing notice. It holds only plain text, so backticks become quotation marks."""
        words = re.sub(r"`([^`]*)`", r"“\1”", message)
        with self.client:
            timeout = max(5000, 60 * len(message))
            ui.notify(words, position="bottom-right", multi_line=True, classes="notice", timeout=timeout)

    def snapshot(self) -> Snapshot:
        assert self.pack
        return Snapshot(self.pack, dict(self.files.texts))

    def is_current(self, snapshot: Snapshot) -> bool:
        """Return whether what a worker made of this snapshot still fits the open pack."""
        try:
            held = self.files.texts.items()
            return snapshot.place == self.pack and all(snapshot.text(path) == text for path, text in held)
        except (OSError, CompileError):
            return False

    def open_pack(self, place: str | None) -> None:
        self.pack, self.analysis, self.is_checked, self._selected = place, Analysis(), False, None
        self.failing, self.matched_rows, self.revealed, self._undo = (), (), None, UndoStack()
        if place:
            head = next(iter(heads_in(Path(place))), None) if DISK.may_list(Path(place)) else Path(place)
            self.revealed = Place(head.as_posix(), 0, 0) if head and self.project.holds(str(head)) else None
        self.emit("pack")
        self.emit("reveal")

    @property
    def selection(self) -> Item | None:
        return next((item for item in self.analysis.outline if (item.section, item.name) == self._selected), None)

    def select(self, section: str, name: str) -> None:
        """Choose a definition, which need not have been checked yet. The editor is not moved."""
        if self._selected != (section, name):
            self._selected = section, name
            self.emit("selection")

    def reveal(self, place: Place, *, to_front: bool = True) -> None:
        self.revealed = place
        if to_front:
            self.show("middle", "text")
        self.emit("reveal")

    def show(self, side: Side, view: str) -> None:
        if self.shown[side] != view:
            self.shown[side] = view
            self.emit("shown")

    def choose_sheet(self, name: str) -> None:
        if self.sheet != name:
            self.sheet = name
            self.emit("sheet")

    def may_edit(self, path: str) -> bool:
        """Return whether a file is the open pack's own. A base is changed only through house rules."""
        if self.pack is None or not (Path(path).is_relative_to(self.pack) and self.project.holds(path)):
            return False
        return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(self.pack))

    def put(self, texts: Mapping[str, str], label: str = TYPING, *, also: Collection[str] = ()) -> None:
        """Replace the texts of some of the pack's files, as one step that can be undone. Raises Refused.

        `also` names files of the project's other packs that may change with them.
        """
        others = {path for path in also if self.project.holds(path)}
        if foreign := [path for path in texts if not self.may_edit(path) and path not in others]:
            raise Refused(f"`{foreign[0]}` is not part of this pack, so it is left as it is.")
        if texts := {path: text for path, text in texts.items() if text != self.files.text(path)}:
            self._undo.record(Step(label, {path: self.files.text(path) for path in texts}, texts))
            self.files.put(texts, label)
            self.texts_changed()

    async def edit(self, label: str, work: Callable[..., list[Edit]], *args: object) -> bool:
        """Make the edits that `work(snapshot, *args)` gives, or tell why not. Return whether they were made.

        Calls take turns, in order. If a text changes while a worker is at it, the edits are worked out again.
        """
        async with self._editing:
            pack = self.pack
            try:
                while pack and pack == self.pack:
                    before = self.snapshot()
                    edits = await self.run(work, before, *args)
                    if self.is_current(before):
                        also = [edit.path for edit in edits if isinstance(edit, Consequence)]
                        self.put(apply_edits(edits, before.text), label, also=also)
                        return True
            except Refused as refusal:
                self.tell(str(refusal))
            except CompileError as error:
                self.tell(error.diagnostics[0].message)
            except WorkerLost:
                self.tell(TOO_MUCH)
            except RuntimeError:
                self.tell(OWN_FAULT)
                raise
        return False

    def next_step(self, *, redo: bool = False) -> Step | None:
        """Return what `undo` would take back, or make again."""
        return next(reversed(self._undo.undone if redo else self._undo.done), None)

    async def undo(self, *, redo: bool = False) -> None:
        async with self._editing:
            steps, other = (self._undo.undone, self._undo.done) if redo else (self._undo.done, self._undo.undone)
            if not steps:
                return
            now, wanted = (steps[-1].before, steps[-1].after) if redo else (steps[-1].after, steps[-1].before)
            if any(self.files.text(path) != text for path, text in now.items()):
                self.tell("The file has been changed elsewhere since then. History has its earlier versions.")
                return
            try:
                self.files.put(wanted, f"{'Redo' if redo else 'Undo'}: {steps[-1].label}")
            except Refused as refusal:
                self.tell(str(refusal))
                return
            other.append(steps.pop())
            self.texts_changed()

    def texts_changed(self) -> None:
        self.is_checked = False
        self.emit("text")

    async def _check(self) -> None:
        analysis = await self.run(analyse, self.snapshot())
        had_selection = self.selection is not None
        self.analysis, self.is_checked = analysis, True
        self.emit("analysis")
        # A definition that was chosen before its first check becomes the selection only now.
        if self.selection and not had_selection:
            self.emit("selection")

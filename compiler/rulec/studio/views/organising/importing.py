"""The import dialog, which shows how the tables are read before anything is written."""

from collections.abc import Mapping
from functools import partial

from nicegui import ui

from rulec.diagnostics import CompileError, plural
from rulec.diagnostics.wording import capital
from rulec.editing.edits import Refused, apply_edits
from rulec.editing.organising.importing import Given, Preview, Remark, import_as_pack, import_into, preview_import
from rulec.formats.pack.found import Options
from rulec.studio import widgets
from rulec.studio.following import Follower
from rulec.studio.session import Session
from rulec.studio.views.organising.asking import Asking, asking
from rulec.studio.views.organising.definitions import file_in_editor, go_to
from rulec.studio.views.organising.dropping import DropZone, add_file
from rulec.studio.views.organising.packs import open_new
from rulec.studio.workers import WorkerLost

_ENCODINGS = {
    "": "Unicode (usual)",
    "cp1252": "Western Windows",
    "mac_roman": "Western Mac",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp932": "Japanese",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "cp949": "Korean",
    "utf-8": "UTF-8, whatever it says",
}
_PAUSE = 0.2
_MOST_SHOWN = 50


def ask_import(session: Session, files: Mapping[str, bytes] | None = None, *, into_open: bool = False) -> None:
    with asking("Import tables", wide=True) as ask:
        form = _ImportForm(session, ask, into_open)
    form.add_files(files or {})


class _ImportForm:
    def __init__(self, session: Session, ask: Asking, into_open: bool) -> None:
        self._session, self._ask, self._pack = session, ask, session.pack
        self._files: dict[str, bytes] = {}
        self._suggested = "My tables"
        self._reading = Follower(self._read, lambda: not ask.dialog.is_deleted, _PAUSE)
        self._zone = DropZone(session, ui.context.slot.parent, self.add_files)
        with ui.element("div").classes("import-halves"):
            with ui.element("div").classes("import-given"):
                self._build_sources()
            self._found = ui.element("div").classes("import-found")
            self._found.props('role=region aria-label="What was found" aria-live=polite tabindex=0')
        with ui.element("div").classes("import-row"):
            homes = {"open": "Add to the open pack", "new": "Make a new pack"}
            self._home = ask.choice("Where the tables go", homes, "open" if into_open else "new").props("inline")
            self._home.set_visibility(session.pack is not None)
            self._title = ask.field("Title of the new pack", self._suggested)
        self._button = ask.finish("Import", self._import)
        for control in (self._pasted, self._dice, self._encoding, self._set_aside, self._home):
            control.on_value_change(self._changed)
        ask.dialog.on("hide", self._reading.stop)

    def _build_sources(self) -> None:
        with ui.element("div").classes("import-drop"):
            ui.label("Drop files here").classes("muted")
            self._zone.opens_from(widgets.button("Choose files…", icon="upload_file"))
        self._chips = ui.element("div").classes("import-files")
        self._pasted = ui.textarea("Or paste tables").props("outlined autofocus spellcheck=false stack-label")
        self._pasted.classes("import-pasted").props["placeholder"] = "d6 Weather\n1-3 Dry\n4-5 Rain\n6 Storm"
        self._zone.takes_long_pastes(self._pasted)
        with ui.element("div").classes("import-row"):
            self._dice = widgets.field("Dice").props('stack-label placeholder="Guess them"')
            self._encoding = ui.select(_ENCODINGS, label="Text encoding", value="").props(
                "outlined dense options-dense"
            )
        self._set_aside = ui.checkbox("Set aside what is faulty, and import the rest").props("dense")
        self._set_aside.set_visibility(False)

    def add_files(self, files: Mapping[str, bytes]) -> None:
        for name, data in files.items():
            add_file(self._files, name, data)
        with self._chips.clear():
            for name in self._files:
                with ui.element("div").classes("import-file"):
                    ui.label(name)
                    widgets.icon_button(f"Remove {name}", partial(self._remove, name), icon="close")
        self._changed()

    def _remove(self, name: str) -> None:
        self._files.pop(name, None)
        self.add_files({})

    @property
    def _given(self) -> Given:
        options = Options(self._encoding.value or None, self._dice.value.strip() or None)
        return Given(dict(self._files), self._pasted.value, options, bool(self._set_aside.value))

    @property
    def _is_for_open(self) -> bool:
        return bool(self._home.value == "open")

    def _changed(self) -> None:
        self._title.set_visibility(not self._is_for_open)
        self._button.disable()
        self._ask.refuse("")
        if self._files or self._pasted.value.strip():
            self._found.classes("is-old")
            self._reading.again()
            return
        self._reading.stop()
        with self._found.clear().classes(remove="is-old"):
            ui.label(
                "Paste tables from a book, a page or a spreadsheet, or drop files: spreadsheets, text, Markdown, web "
                "pages, Foundry or Datasworn. You see here how they are read, before anything is saved."
            ).classes("empty")

    async def _read(self) -> None:
        session = self._session
        try:
            into = session.snapshot() if self._is_for_open and session.pack else None
            preview = await session.run(preview_import, self._given, into)
        except CompileError as error:
            preview = Preview("", [], [Remark(f"First mend the open pack: {error.diagnostics[0].message}.", True)])
        except WorkerLost:
            preview = Preview("", [], [Remark("That is too much to read at once. Import it in parts.", True)])
        if preview.title and self._title.value == self._suggested:
            self._title.value = self._suggested = preview.title
        self._set_aside.set_visibility(preview.has_faults or bool(self._set_aside.value))
        self._button.set_enabled(bool(preview.tables) or preview.is_pack)
        with self._found.clear().classes(remove="is-old"):
            _show(preview)

    async def _import(self) -> bool:
        session, project = self._session, self._session.project
        if not self._is_for_open:
            places = list(project.packs())
            open_new(session, await session.run(import_as_pack, self._given, project.rules, places, self._title.value))
            return True
        if session.pack != self._pack:
            raise Refused("That pack has been moved or deleted elsewhere.")
        before = session.snapshot()
        addition = await session.run(import_into, before, self._given, file_in_editor(session))
        if not session.is_current(before):
            raise Refused("The pack was changed elsewhere just now. Import again.")
        if addition.files:
            session.files.create(addition.files)
        session.put(apply_edits(addition.edits, before.text), "Import tables")
        go_to(session, "tables", addition.first_table, "grid")
        return True


def _show(preview: Preview) -> None:
    count = len(preview.tables)
    found = "a pack" if preview.is_pack else plural(count, "table")
    ui.label(f"Found {found}" if count or preview.is_pack else "This cannot be imported yet").classes("import-count")
    for remark in preview.remarks[:_MOST_SHOWN]:
        _show_remark(remark)
    if more := preview.remarks[_MOST_SHOWN:]:
        ui.label(f"And {plural(len(more), 'more remark')}.").classes("muted")
    tables = sorted(preview.tables, key=lambda table: table.remark is None)
    for table in tables[:_MOST_SHOWN]:
        with ui.element("div").classes("import-table"):
            ui.label(table.title).classes("import-name")
            widgets.message(f"{capital(table.guesses)}.").classes("muted")
            ui.label("\n".join(table.first_rows)).classes("import-rows")
            if table.remark:
                _show_remark(table.remark)
    if count > _MOST_SHOWN:
        ui.label(f"And {plural(count - _MOST_SHOWN, 'more table')}.").classes("muted")


def _show_remark(remark: Remark) -> None:
    widgets.message(remark.text).classes("import-remark is-error" if remark.is_fault else "import-remark")

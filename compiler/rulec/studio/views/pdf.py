"""The PDF tab: pictures of the real PDF's pages, and the file itself to print or download."""

from pathlib import Path

from nicegui import ui

from rulec.editing.previewing.pdf import Page, PdfPreview
from rulec.studio import widgets
from rulec.studio.session import Session
from rulec.studio.views.previews.shelf import Shelf
from rulec.studio.views.previews.surround import Surround, browser_part, listen, send
from rulec.studio.views.previews.typesetting import Typesetting

# Typesetting is dear, so it waits for a pause in the typing.
_PAUSE = 0.1


def mount(session: Session) -> None:
    _PdfView(session)


class _PdfView:
    def __init__(self, session: Session) -> None:
        self._session, self._shelf, self._typesetting = session, Shelf(session.client), Typesetting.of(session)
        self._state: dict[str, object] = {}
        self._volume, self._is_whole = 0, False
        self._surround = surround = Surround(session, "pdf", "PDF")
        with surround.body:
            self._volumes = ui.select({}, on_change=lambda event: self._choose_volume(event.value))
            self._volumes.props('dense options-dense outlined aria-label="Volume"').classes("sheet-chooser volumes")
            self._pages = browser_part("pdf-pages").props('tabindex=0 role=region aria-label="Pages"')
        with surround.tools:
            self._zoom = [
                self._command(widgets.icon_button("Zoom out", icon="zoom_out"), "zoom(-1)"),
                self._command(widgets.icon_button("Zoom in", icon="zoom_in"), "zoom(1)"),
            ]
            self._deliver = [
                self._command(widgets.icon_button("Download", icon="download"), "download()"),
                self._command(
                    widgets.button("Print", icon="print").tooltip("Open it in a new tab, to print"), "print()"
                ),
            ]
        surround.on_state = self._enable
        self._again = surround.follow(self._make, _PAUSE)
        session.on("selection", self._send)
        session.on("pack", self._start_over)
        session.on("sheet", self._start_over)
        listen(self._pages, "entry", surround.open)

    @staticmethod
    def _command(button: ui.button, call: str) -> ui.button:
        """A browser opens a tab only straight after a click, so the server is not asked first."""
        return button.on("click", js_handler=f"() => document.querySelector('rulec-pdf-pages').{call}")

    async def _make(self) -> None:
        preview = await self._typesetting.result(self._volume)
        if preview.pages:
            self._shelf.renew()
            self._volume, name = preview.volume, preview.files[preview.volume]
            self._is_whole = all(each.severity != "error" for each in preview.problems)
            self._state = {
                "document": f"{self._session.pack}/{name}",
                "address": self._shelf.put(name, preview.pdf),
                "name": f"{Path(self._session.pack or '').name.removesuffix('.yaml').removesuffix('.yml')}-{name}",
                "pages": [self._page(page, preview) for page in preview.pages],
            }
            volumes = {at: f"Volume {at}" if at else "List of volumes" for at in range(len(preview.files))}
            self._volumes.set_options(volumes, value=preview.volume)
            self._volumes.set_visibility(len(volumes) > 1)
        self._surround.show(preview, is_made=bool(preview.pages))
        self._send()

    def _page(self, page: Page, preview: PdfPreview) -> dict[str, object]:
        titles = {each.anchor: each.title for each in preview.origins}
        headings = [
            {"anchor": each.anchor, "title": titles[each.anchor], "x": each.x, "y": each.y}
            for each in page.headings
            if each.anchor in titles
        ]
        address = self._shelf.put("page.svg", page.picture)
        return {"address": address, "width": page.width, "height": page.height, "headings": headings}

    def _send(self) -> None:
        if self._state:
            send(self._pages, {**self._state, "selected": self._surround.selected_anchor()})

    def _choose_volume(self, volume: object) -> None:
        if isinstance(volume, int) and volume != self._volume:
            self._volume = volume
            self._surround.fall_behind()
            self._again()

    def _start_over(self) -> None:
        self._volume = 0

    def _enable(self) -> None:
        """What is printed must be what the rules now say, with no panel left blank."""
        for button in self._zoom:
            button.set_enabled(self._surround.shown is not None)
        for button in self._deliver:
            button.set_enabled(self._surround.state == "current" and self._is_whole)

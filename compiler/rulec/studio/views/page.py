"""The Page tab: the chosen sheet's playable page, in a frame that cannot reach the studio."""

from functools import cache
from importlib.resources import files

from rulec.editing.previewing.page import preview_page
from rulec.studio.session import Session
from rulec.studio.views.previews.shelf import Shelf
from rulec.studio.views.previews.surround import Surround, browser_part, listen, send


def mount(session: Session) -> None:
    surround, shelf, address = Surround(session, "page", "page"), Shelf(session.client), ""
    with surround.body:
        frame = browser_part("page-frame")

    def update_frame() -> None:
        shown = surround.shown
        state = {
            "address": address if shown else "",
            "sheet": f"{session.pack}/{shown.sheet}" if shown else "",
            "anchors": [each.anchor for each in shown.origins] if shown else [],
            "selected": surround.selected_anchor(),
        }
        send(frame, state)

    async def make() -> None:
        nonlocal address
        preview = await session.run(preview_page, session.snapshot(), session.sheet)
        if preview.html is not None:
            shelf.renew()
            address = shelf.put("page.html", (preview.html + _bridge()).encode(errors="replace"))
        surround.show(preview, is_made=preview.html is not None)
        update_frame()

    surround.follow(make)
    session.on("selection", update_frame)
    session.on("pack", update_frame)
    listen(frame, "entry", surround.open)


@cache
def _bridge() -> str:
    """The only thing that a preview has and the built page has not."""
    script = (files("rulec.studio") / "static/preview/bridge.js").read_text("utf-8")
    return f'<script type="module">\n{script}</script>\n'

"""Takes files that are dropped on a part of the window, or chosen from the computer."""

from collections.abc import Callable

from nicegui import events, ui

from rulec.studio.session import Session
from rulec.syntax.decoding import MOST_BYTES

# The socket takes no more than a megabyte at once, so longer text is sent as a file.
_LONGEST_PASTE = 150_000


class DropZone:
    def __init__(self, session: Session, area: ui.element, on_files: Callable[[dict[str, bytes]], object]) -> None:
        self._on_files = on_files
        self._upload = ui.upload(
            multiple=True,
            auto_upload=True,
            max_file_size=MOST_BYTES,
            on_multi_upload=self._received,
            on_rejected=lambda: session.tell(
                "A file larger than 32 MB cannot be imported. Split it into smaller ones."
            ),
        ).classes("drop-upload")
        self._upload.on("failed", self._failed(session), args=[])
        area.on("dragover.prevent", js_handler="(event) => event.currentTarget.toggleAttribute('data-over', true)")
        area.on("dragleave", js_handler="(event) => event.currentTarget.removeAttribute('data-over')")
        dropped = f"event.currentTarget.removeAttribute('data-over'); {self._adding('event.dataTransfer.files')}"
        area.on("drop.prevent", js_handler=f"(event) => {{ {dropped} }}")

    def opens_from(self, button: ui.element) -> None:
        """A browser opens its file chooser only from within the click itself."""
        button.on("click", js_handler=f"() => runMethod({self._upload.id}, 'pickFiles', [])")

    def takes_long_pastes(self, field: ui.element) -> None:
        adding = self._adding("[new File([text], 'long paste.txt')]")
        field.on(
            "paste",
            js_handler=f"""(event) => {{
                const text = event.clipboardData.getData("text/plain");
                if (text.length > {_LONGEST_PASTE}) {{ event.preventDefault(); {adding} }}
            }}""",
        )

    def _adding(self, files: str) -> str:
        return f"runMethod({self._upload.id}, 'addFiles', [{files}]);"

    def _failed(self, session: Session) -> Callable[[], None]:
        def tell() -> None:
            self._upload.reset()
            session.tell("That could not be read. If it is a folder, drop the files that are in it.")

        return tell

    async def _received(self, event: events.MultiUploadEventArguments) -> None:
        files: dict[str, bytes] = {}
        for file in event.files:
            add_file(files, file.name, await file.read())
        self._upload.reset()
        self._on_files(files)


def add_file(files: dict[str, bytes], name: str, data: bytes) -> None:
    """Two different files of one name are both kept."""
    stem, dot, ending = name.rpartition(".")
    number = 1
    while files.setdefault(name, data) != data:
        number += 1
        name = f"{stem} {number}{dot}{ending}"

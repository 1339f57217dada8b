from nicegui import ui

from rulec.studio.session import Session


def mount(session: Session) -> None:
    editor = ui.codemirror(language="YAML").classes("fill")

    def follow() -> None:
        editor.value = session.files.text(session.revealed.path) if session.revealed else ""

    def typed() -> None:
        if session.revealed and session.may_edit(session.revealed.path):
            session.put({session.revealed.path: editor.value})

    editor.on_value_change(typed)
    session.on("text", follow)
    session.on("reveal", follow)

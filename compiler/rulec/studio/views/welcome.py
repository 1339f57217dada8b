from rulec.studio.session import Session


def mount(session: Session) -> None:
    pass

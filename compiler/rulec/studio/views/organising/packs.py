"""Starts, renames and deletes packs."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rulec.diagnostics import CompileError, listing
from rulec.diagnostics.wording import capital
from rulec.editing.edits import Refused
from rulec.editing.organising.packs import NewPack, games_on_offer, packs_extending, rename_pack, start_pack, titles_of
from rulec.project.scaffold import add_project_files, rename_in_workflow, title_from
from rulec.project.sources.discovery import RULES
from rulec.project.sources.pack_files import pack_name
from rulec.studio import widgets
from rulec.studio.session import Session
from rulec.studio.views.organising.asking import asking, note


def ask_new_game(session: Session) -> None:
    async def start() -> bool:
        return await _start(session, title.value, None)

    with asking("New game") as ask:
        note("It starts with one table, one rule and one option, for you to make your own.")
        first = "My game" if session.project.packs() else title_from(session.project.root.name)
        title = ask.field("Title", first, is_first=True)
        ask.finish("Create", start)


async def ask_house_rules(session: Session) -> None:
    async def start() -> bool:
        return await _start(session, title.value, base.value)

    games = await session.run(games_on_offer, list(session.project.packs()), dict(session.files.texts))
    with asking("New house rules") as ask:
        title = ask.field("Title", "Our house rules", is_first=True)
        note("Choose the game. You write only what differs at your table, and the game itself is never changed.")
        base = ask.choice("Game", games, session.pack if session.pack in games else None)
        ask.finish("Create", start)


async def _start(session: Session, title: str, base: str | None) -> bool:
    project = session.project
    new = await session.run(start_pack, project.rules, list(project.packs()), title, base)
    open_new(session, new, is_house_rule=base is not None)
    return True


def open_new(session: Session, new: NewPack, *, is_house_rule: bool = False) -> None:
    """A project's first pack brings all that `rulec init` would write."""
    is_first = session.project.rules == RULES and not session.project.packs()
    session.files.create(new.files)
    session.open_pack(new.place)
    if is_first:
        with _telling(session):
            add_project_files(Path(), pack_name(Path(new.place)), is_house_rule=is_house_rule)


@contextmanager
def _telling(session: Session) -> Iterator[None]:
    """The pack itself is safe by now, so a failure here is told and stops nothing."""
    try:
        yield
    except CompileError as error:
        session.tell(f"{capital(error.diagnostics[0].message)}.")


async def ask_rename(session: Session) -> None:
    async def rename() -> bool:
        _check_still_open(session, place)
        if not session.files.save_now():
            raise Refused("Some changes are not saved yet. Settle that first.")
        before = session.snapshot()
        renaming = await session.run(rename_pack, before, list(session.project.packs()), name.value, title.value)
        if not session.is_current(before):
            raise Refused("The pack was changed elsewhere just now. Rename it again.")
        if renaming.place == place:
            session.put(renaming.texts, "Change the title")
            return True
        old_name = pack_name(Path(place))
        session.files.move(Path(place), Path(renaming.place))
        with _telling(session):
            rename_in_workflow(Path(), old_name, pack_name(Path(renaming.place)))
        try:
            session.files.put(renaming.texts, "Rename a pack")
        finally:
            session.open_pack(renaming.place)
        return True

    place = session.snapshot().place
    titles = await session.run(titles_of, [place], dict(session.files.texts))
    with asking("Rename this pack") as ask:
        title = ask.field("Title", titles[place], is_first=True)
        name = ask.field("File name", pack_name(Path(place)))
        note("The title is printed. Built files take the file name, and house rules for this pack follow it.")
        ask.finish("Rename", rename)


async def ask_delete(session: Session) -> None:
    async def delete() -> bool:
        _check_still_open(session, place)
        session.files.delete(Path(place))
        session.open_pack(next(iter(session.project.packs()), None))
        session.tell(f"Deleted “{titles[place]}”. History can bring it back.")
        return True

    place = session.snapshot().place
    extending = await session.run(packs_extending, session.snapshot(), list(session.project.packs()))
    titles = await session.run(titles_of, [place, *extending], dict(session.files.texts))
    with asking(f"Delete “{titles[place]}”?") as ask:
        note(f"This deletes `{place}`. History can bring it back.")
        if extending:
            names = listing((f"“{titles[each]}”" for each in extending), quote=False)
            widgets.message(f"It is the base of {names}, which will not work without it.").classes("asking-warning")
        ask.finish("Delete", delete, destroys=True)


def _check_still_open(session: Session, place: str) -> None:
    if session.pack != place:
        raise Refused("That pack has been moved or deleted elsewhere.")

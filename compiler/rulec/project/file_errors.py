"""Messages about a whole file or folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rulec.diagnostics import Fault, Source, Span


def place_of(path: Path) -> Span:
    return Span(Source(path.as_posix(), ""))


def named(path: Path) -> str:
    """Quote a path for a message. Unlike a designer's text, it is never cut short."""
    return f"`{path.as_posix()}`"


@contextmanager
def reading(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        where = Path(error.filename or path)
        hint = "Check that it is there and that you are allowed to read it."
        raise Fault("file", f"cannot read {named(where)}: {error.strerror}", None, hint) from None


@contextmanager
def writing(folder: Path) -> Iterator[None]:
    try:
        yield
    except UnicodeEncodeError as error:
        message = f"this system's file names cannot hold the letters of `{error.object}`"
        raise Fault("write", message, None, "Use a UTF-8 locale, or set `PYTHONUTF8=1`.") from None
    except OSError as error:
        where = Path(error.filename2 or folder)
        hint = (
            "Earlier outputs are whole. Check that this is a folder you may write to, that its disk has room "
            "and that no other program has its files open; or choose another with `--out`."
        )
        raise Fault("write", f"cannot write to {named(where)}: {error.strerror}", None, hint) from None

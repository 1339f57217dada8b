"""What a designer can ask of a sheet's panels. Lines are named by `Line.key`, and panels by their position."""

from typing import Literal

from rulec.immutable import immutable

Direction = Literal["up", "down", "left", "right"]


@immutable
class Put:
    """Move a line, or add a spare one. It goes last unless it is `before` another. Past the last panel is a new one."""

    line: str
    panel: int
    before: str | None = None


@immutable
class Step:
    """Move a line one place up or down, or to the end of the panel before or after its own."""

    line: str
    direction: Direction


@immutable
class TakeOff:
    line: str


@immutable
class Retitle:
    panel: int
    title: str


@immutable
class MovePanel:
    panel: int
    to: int


Request = Put | Step | TakeOff | Retitle | MovePanel

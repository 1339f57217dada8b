"""What a designer can ask of a sheet's panels. Lines are named by `Line.key`, and panels by their position."""

from dataclasses import dataclass
from typing import Literal

Direction = Literal["up", "down", "left", "right"]


@dataclass(frozen=True)
class Put:
    """Move a line, or add a spare one. It goes last unless it is `before` another. Past the last panel is a new one."""

    line: str
    panel: int
    before: str | None = None


@dataclass(frozen=True)
class Step:
    """Move a line one place up or down, or to the end of the panel before or after its own."""

    line: str
    direction: Direction


@dataclass(frozen=True)
class TakeOff:
    line: str


@dataclass(frozen=True)
class Retitle:
    panel: int
    title: str


@dataclass(frozen=True)
class MovePanel:
    panel: int
    to: int


Request = Put | Step | TakeOff | Retitle | MovePanel

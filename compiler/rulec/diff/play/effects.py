"""What a change does in play. The names of these fields are those of `rulec diff --format json`."""

from dataclasses import field
from fractions import Fraction
from typing import Literal

from rulec.diff.findings import Affected, Changed
from rulec.immutable import immutable
from rulec.model.types import Type


@immutable
class Shift:
    """A part of an example's result."""

    of: str
    old: str
    new: str


@immutable
class ExampleEffect:
    """Has either `shifts`, or a `misfit` that says why it can no longer be played as written."""

    name: str
    given: dict[str, str]
    dice: list[str]
    shifts: list[Shift]
    misfit: str = ""


@immutable
class ResultEffect:
    """How the result differs on inputs that were chosen for it, where no dice are rolled."""

    given: dict[str, str]
    shifts: list[Shift]


@immutable
class Move:
    """A figure that moves. A `spread` is a variance, and is given only where the mean stays."""

    measure: Literal["mean", "chance", "spread"]
    of: str
    old: Fraction
    new: Fraction
    unit: str = ""
    type: Type | None = None  # That of a mean, which may print in several units.


@immutable
class OddsEffect:
    """`exact` is false where explosions were cut off."""

    given: dict[str, str]
    moves: list[Move]
    exact: bool = True
    too_large: bool = False


@immutable
class Play:
    name: str
    title: str
    tried: int
    examples: list[ExampleEffect] = field(default_factory=list)
    odds: list[OddsEffect] = field(default_factory=list)
    results: list[ResultEffect] = field(default_factory=list)


@immutable
class Difference:
    old: str
    new: str
    changes: list[Changed]
    affected: list[Affected]
    play: list[Play]

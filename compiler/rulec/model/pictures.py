"""A picture from a pack's folder."""

from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from typing import Literal

PictureFormat = Literal["png", "jpg", "svg"]
PICTURE_ENDINGS = (".png", ".jpg", ".jpeg", ".svg")


@dataclass(frozen=True)
class Picture:
    """`width` and `height` are in pixels, the right way up. `alt` is what a screen reader says."""

    data: bytes = field(repr=False)
    format: PictureFormat
    width: float
    height: float
    alt: str = ""

    @cached_property
    def file(self) -> str:
        """The name of its copy. It follows from the contents, so it changes with them and gives nothing away."""
        return f"{sha256(self.data).hexdigest()[:16]}.{self.format}"

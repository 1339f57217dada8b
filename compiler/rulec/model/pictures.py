"""A picture from a pack's folder."""

from dataclasses import field
from hashlib import sha256
from typing import Literal

from rulec.immutable import immutable

PictureFormat = Literal["png", "jpg", "svg"]
PICTURE_ENDINGS = (".png", ".jpg", ".jpeg", ".svg")
# A cell of an `image` column that holds one of these has no picture.
BLANK_CELLS = ("", "none", "-", "–", "—")


@immutable
class Picture:
    """`width` and `height` are in pixels, the right way up. `alt` is what a screen reader says."""

    data: bytes = field(repr=False)
    format: PictureFormat
    width: float
    height: float
    alt: str = ""
    # The name of its copy. It follows from the contents, so it changes with them and gives nothing away.
    file: str = ""

    def __post_init__(self) -> None:
        if not self.file:
            object.__setattr__(self, "file", f"{sha256(self.data).hexdigest()[:16]}.{self.format}")

"""Checks a PNG or JPEG file by decoding it, so that a damaged one is found before anything is printed."""

import re
import warnings
from io import BytesIO

from rulec.diagnostics import Fault
from rulec.model.pictures import Picture

MOST_PIXELS, MOST_SIDE = 40_000_000, 30_000
SAVE_AGAIN = "Open it in a picture editor, and export it as PNG or JPEG."
_PNG, _JPEG = b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff"
_OTHER_FORMATS = {
    rb"RIFF....WEBP": "a WebP picture",
    rb"GIF8": "a GIF picture",
    rb"....ftyp": "a HEIC or AVIF picture",
    rb"II\*\0|MM\0\*": "a TIFF picture",
    rb"BM": "a BMP picture",
    rb"8BPS": "a Photoshop file",
    rb"%PDF": "a PDF",
    rb"\x1f\x8b": "a compressed file",
}
_ORIENTATION, _ON_ITS_SIDE = 0x0112, (5, 6, 7, 8)  # The Exif tag, and its values for a quarter turn.


def is_bitmap(data: bytes) -> bool:
    return data.startswith((_PNG, _JPEG))


def refuse_other_formats(data: bytes, name: str) -> None:
    """Name what a file really is, since pictures saved from the web often have the wrong ending."""
    for start, kind in _OTHER_FORMATS.items():
        if re.match(start, data, re.DOTALL):
            raise Fault("picture", f"{name} is really {kind}, and not a PNG, JPEG or SVG", None, SAVE_AGAIN)
    if data.startswith(b"version https://git-lfs"):
        raise Fault("picture", f"{name} is a Git LFS pointer, and not the picture", None, "Run `git lfs pull`.")


def read_bitmap(data: bytes, name: str) -> Picture:
    from PIL.JpegImagePlugin import JpegImageFile
    from PIL.PngImagePlugin import PngImageFile

    is_png = data.startswith(_PNG)
    opened = PngImageFile if is_png else JpegImageFile
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow warns of odd Exif data, which does no harm.
            image = opened(BytesIO(data))
            width, height = image.size
            _check_pixels(width, height, name)
            opened(BytesIO(data)).verify()
            image.draft(None, (1, 1))  # A JPEG is then read to its end at an eighth of its size.
            image.load()
            if image.getexif().get(_ORIENTATION) in _ON_ITS_SIDE:
                width, height = height, width
    except (OSError, SyntaxError, ValueError, EOFError, IndexError):
        raise Fault("picture", f"{name} is damaged or cut short", None, f"Get a fresh copy. {SAVE_AGAIN}") from None
    return Picture(data, "png" if is_png else "jpg", width, height)


def _check_pixels(width: int, height: int, name: str) -> None:
    if width * height > MOST_PIXELS or max(width, height) > MOST_SIDE:
        message = f"{name} is {width:,} × {height:,} pixels, past the limit of {MOST_PIXELS:,} or {MOST_SIDE:,} a side"
        raise Fault("limit", message, None, "Scale it down. Print needs 300 pixels to the inch.")

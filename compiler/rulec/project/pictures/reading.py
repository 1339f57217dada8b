"""Turns a file's bytes into a picture. The contents decide its format, whatever its name ends in."""

from rulec.diagnostics import Fault
from rulec.model.pictures import Picture
from rulec.project.pictures.bitmaps import is_bitmap, read_bitmap, refuse_other_formats
from rulec.project.pictures.svg import read_svg


def read_picture(data: bytes, name: str) -> Picture:
    """`name` is how messages speak of the file."""
    if not data:
        raise Fault("picture", f"{name} is empty", None, "Get a fresh copy.")
    refuse_other_formats(data, name)
    return read_bitmap(data, name) if is_bitmap(data) else read_svg(data, name)

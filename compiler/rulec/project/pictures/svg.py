"""Reads an SVG file, and writes it afresh with only its drawing: no script, link, comment or editor's data."""

import math
import re
from base64 import b64decode
from urllib.parse import unquote
from xml.etree.ElementTree import Element, ParseError, fromstring, tostring

from rulec.diagnostics import Fault, quoted
from rulec.model.pictures import Picture
from rulec.project.pictures.bitmaps import MOST_SIDE, is_bitmap, read_bitmap

MOST_SHAPES, MOST_LEVELS = 200_000, 100
_SVG = "http://www.w3.org/2000/svg"
_XLINK_HREF, _XML_SPACE = "{http://www.w3.org/1999/xlink}href", "{http://www.w3.org/XML/1998/namespace}space"
# These run, move or describe. None of them draws anything in print.
_DROPPED = re.compile(r"script|handler|foreignObject|metadata|title|desc|set|animate\w*")
_OUTSIDE_IN_CSS = re.compile(r"""(?:url\(|@import|image-set\()[\s"']*+(?!#|data:)([^)"';]*)""", re.IGNORECASE)
_LENGTH = re.compile(r"\s*(\d*\.?\d+(?:e[-+]?\d+)?)\s*([a-z]*)\s*")
_PIXELS = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "em": 16}
_EXPORT_AGAIN = "Export it again as plain SVG, or as PNG."


def read_svg(data: bytes, name: str) -> Picture:
    try:
        root = fromstring(data.lstrip())
    except (ParseError, ValueError, LookupError) as error:
        raise Fault("picture", f"{name} cannot be read as a picture: {error}", None, _EXPORT_AGAIN) from None
    if _tag(root) != "svg":
        raise Fault("picture", f"{name} is a web page or other text, and not a picture", None, "Get a fresh copy.")
    _clean(root, name, 0)
    _count_shapes(root, {each.attrib["id"]: each for each in root.iter() if "id" in each.attrib}, {}, name, 0)
    width, height = _size(root, name)
    # With all three stated, Typst and browsers scale the drawing alike.
    root.attrib.setdefault("viewBox", f"0 0 {width:g} {height:g}")
    root.attrib.update(xmlns=_SVG, width=f"{width:g}", height=f"{height:g}")
    return Picture(tostring(root, encoding="unicode").encode(), "svg", width, height)


def _tag(element: Element) -> str:
    return element.tag.removeprefix(f"{{{_SVG}}}")


def _clean(element: Element, name: str, level: int) -> None:
    _check_level(level, name)
    element.tag = _tag(element)
    if element.tag == "flowRoot" and "".join(element.itertext()).strip():
        raise Fault("picture", f"{name} has flowed text, which would not print", None, "Convert the text to paths.")
    target = element.attrib.pop("href", element.get(_XLINK_HREF, "")).strip()
    element.attrib = {
        key: value
        for key, value in element.items()
        if key == _XML_SPACE or not key.lower().startswith(("{", "on", "data-"))
    }
    if target and element.tag != "a":
        _check_target(target, name)
        element.set("href", target)
    for style in (*element.attrib.values(), "".join(element.itertext()) if element.tag == "style" else ""):
        if found := _OUTSIDE_IN_CSS.search(_unescaped(style)):
            raise _loads(found[1].removeprefix("url(") or "a style sheet", name)
    element[:] = [each for each in element if not (_tag(each).startswith("{") or _DROPPED.fullmatch(_tag(each)))]
    for child in element:
        _clean(child, name, level + 1)


def _unescaped(css: str) -> str:
    return re.sub(r"\\(?:0{0,4}([2-7][0-9a-fA-F])\s?)?", lambda found: chr(int(found[1], 16)) if found[1] else "", css)


def _check_target(target: str, name: str) -> None:
    """A drawing may refer to its own parts, and hold PNG and JPEG pictures."""
    if target.startswith("#"):
        return
    if not target.startswith("data:"):
        raise _loads(target, name)
    try:
        inner = b64decode(unquote(target.partition(",")[2]) + "==")
    except ValueError:
        inner = b""
    if not is_bitmap(inner):
        raise Fault("picture", f"{name} holds a picture that is not a PNG or JPEG", None, "Export the whole as PNG.")
    read_bitmap(inner, f"a picture inside {name}")


def _loads(target: str, name: str) -> Fault:
    hint = "Export it with its pictures embedded and its text as paths, or as PNG."
    return Fault("picture", f"{name} needs {quoted(target)}, but an SVG may load nothing", None, hint)


def _count_shapes(element: Element, by_id: dict[str, Element], known: dict[Element, int], name: str, level: int) -> int:
    """Count what is drawn, with each copy that a `use` makes."""
    if element not in known:
        _check_level(level, name)
        used = by_id.get(element.get("href", "")[1:]) if element.tag == "use" else None
        parts = list(element) if used is None else [used]
        known[element] = 1 + sum(_count_shapes(each, by_id, known, name, level + 1) for each in parts)
        if known[element] > MOST_SHAPES:
            raise Fault("limit", f"{name} passes the limit of {MOST_SHAPES:,} shapes", None, "Export it as PNG.")
    return known[element]


def _check_level(level: int, name: str) -> None:
    if level > MOST_LEVELS:
        raise Fault("limit", f"{name} nests deeper than the limit of {MOST_LEVELS} levels", None, "Export it as PNG.")


def _size(root: Element, name: str) -> tuple[float, float]:
    """Return the stated size in pixels. A side that is missing, or is a percentage, follows from the `viewBox`."""
    width, height = _length(root.get("width", "")), _length(root.get("height", ""))
    box = [_length(each) for each in root.get("viewBox", "").replace(",", " ").split()[2:]]
    if width is None or height is None:
        across, down = box if len(box) == 2 else (None, None)
        scale = width / across if width and across else height / down if height and down else 1
        width, height = (across or 0) * scale, (down or 0) * scale
    if not (0 < width < math.inf and 0 < height < math.inf and 1 / MOST_SIDE <= width / height <= MOST_SIDE):
        raise Fault("picture", f"{name} does not say what size it is", None, "Give its `<svg>` tag a `viewBox`.")
    return width, height


def _length(text: str) -> float | None:
    found = _LENGTH.fullmatch(text[:50].lower())
    return float(found[1]) * _PIXELS[found[2]] if found and found[2] in _PIXELS else None

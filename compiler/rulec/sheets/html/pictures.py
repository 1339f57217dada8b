"""Embeds a sheet's pictures in its HTML. Each is an `<img>`, in which an SVG can run no script and load nothing."""

from base64 import b64encode
from collections import Counter

from rulec.model.pictures import Picture
from rulec.sheets.view.parts import Sheet
from rulec.wording.quoting import Quoted, for_html

_MEDIA_TYPES = {"png": "image/png", "jpg": "image/jpeg", "svg": "image/svg+xml"}
_BLANK = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg'/%3E"


class EmbeddedPictures:
    """A picture that is shown several times, as on the copies of a card, is stored once in the style sheet."""

    def __init__(self, sheet: Sheet) -> None:
        uses = Counter(picture.file for picture in sheet.picture_uses)
        self._shared = {name: picture for name, picture in sheet.pictures.items() if uses[name] > 1}

    def tag(self, picture: Picture) -> Quoted:
        source = f'src="{_BLANK}" data-picture="{picture.file}"'
        if picture.file not in self._shared:
            source = f'src="{_address(picture)}"'
        ratio = f"{picture.width / picture.height:.5f}"
        return Quoted(f'<img {source} alt="{for_html(picture.alt)}" style="--ratio: {ratio}" loading="lazy">')

    def styles(self) -> Quoted:
        rules = (
            f'[data-picture="{name}"] {{ content: url({_address(each)}); }}' for name, each in self._shared.items()
        )
        return Quoted("\n".join(rules))


def _address(picture: Picture) -> str:
    return f"data:{_MEDIA_TYPES[picture.format]};base64,{b64encode(picture.data).decode()}"

"""The picture files that are written beside an export."""

from rulec.formats.export.plain import plain_name
from rulec.model.pack import Pack
from rulec.model.pictures import Picture


class PictureFiles:
    """Collects the pictures that an export refers to. A file is named for its contents, so it gives nothing away."""

    def __init__(self, pack: Pack) -> None:
        self.folder = f"{plain_name(pack.name, 'tables')}.pictures"
        self.files: dict[str, bytes] = {}

    def add(self, picture: Picture) -> str:
        """Return the picture's path from the export's folder."""
        path = f"{self.folder}/{picture.file}"
        self.files[path] = picture.data
        return path

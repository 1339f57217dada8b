"""Serves previews from memory. An address is made from the content, so what has not changed is not reloaded."""

from hashlib import sha256
from secrets import token_hex
from urllib.parse import quote

from nicegui import Client, app
from starlette.responses import PlainTextResponse, Response

from rulec.immutable import immutable

# A pack's own template can write any page. It gets an origin of its own, even in a tab by itself, and no network.
_CONFINED = (
    "sandbox allow-scripts allow-forms; default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; "
    "img-src data:; font-src data:; worker-src blob:; form-action 'none'"
)
_HEADERS = {
    "html": {"content-type": "text/html; charset=utf-8", "content-security-policy": _CONFINED},
    "svg": {"content-type": "image/svg+xml", "content-encoding": "gzip", "content-security-policy": _CONFINED},
    "pdf": {"content-type": "application/pdf"},
}


@immutable
class _File:
    kind: str
    data: bytes


_shelves: dict[str, "Shelf"] = {}


class Shelf:
    """Holds one view's latest files, and those before them, which a browser may still be loading."""

    def __init__(self, client: Client) -> None:
        self._name = token_hex(8)
        self._latest: dict[str, _File] = {}
        self._earlier: dict[str, _File] = {}
        _shelves[self._name] = self
        client.on_delete(lambda: _shelves.pop(self._name, None))

    def renew(self) -> None:
        self._earlier, self._latest = self._latest, {}

    def put(self, name: str, data: bytes) -> str:
        """Return the file's address. Its name ends in `.html`, `.pdf`, or `.svg` for one that is gzipped."""
        digest = sha256(data).hexdigest()[:24]
        self._latest[digest] = _File(name.rpartition(".")[2], data)
        return f"/preview/{self._name}/{digest}/{quote(name, safe='')}"

    def response(self, digest: str) -> Response | None:
        file = self._latest.get(digest) or self._earlier.get(digest)
        return Response(file.data, headers={**_HEADERS[file.kind], "cache-control": "no-store"}) if file else None


@app.get("/preview/{shelf}/{digest}/{name}")
async def _serve(shelf: str, digest: str) -> Response:
    found = _shelves[shelf].response(digest) if shelf in _shelves else None
    return found or PlainTextResponse("This preview has been replaced by a newer one.", 404)

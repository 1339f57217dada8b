"""Lets a request or socket through only if it comes from the studio's own page, in a browser that had the token."""

from secrets import compare_digest, token_urlsafe
from urllib.parse import urlencode

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

HOST = "127.0.0.1"
_REFUSAL = (
    "This tab is not connected to the studio that is running now.\n\n"
    "Open the whole address that `rulec studio` printed when it last started. Each start gives a new one.\n"
)
# A preview's frame inherits this policy, so it allows what the playable page and the PDF need as well.
_POLICY = (
    "default-src 'none'",
    "script-src 'self' 'unsafe-inline' 'unsafe-eval'",  # Vue compiles its templates in the page.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data: blob:",
    "font-src 'self' data:",
    "connect-src 'self' ws://{host} blob: data:",
    "worker-src blob:",
    "frame-src 'self' blob:",
    "object-src 'self' blob:",
    "frame-ancestors 'self'",
    "base-uri 'none'",
    "form-action 'none'",
)


class Guard:
    """ASGI middleware. The token in `address` is traded for a cookie, which scripts cannot read."""

    def __init__(self, app: ASGIApp, port: int) -> None:
        self.app, self._token = app, token_urlsafe(24)
        self._host = HOST if port == 80 else f"{HOST}:{port}"
        # Browsers share cookies among a host's ports, so two studios need two names.
        self._cookie = f"rulec-studio-{port}"
        self.address = f"http://{self._host}/?token={self._token}"
        self._headers = {
            "content-security-policy": "; ".join(_POLICY).format(host=self._host),
            "cross-origin-resource-policy": "same-origin",
            "referrer-policy": "same-origin",
            "x-content-type-options": "nosniff",
            "x-dns-prefetch-control": "off",
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in self._headers.items():
                    headers.append(name, value)
            await send(message)

        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
            return
        request = HTTPConnection(scope)
        is_addressed_here = request.headers.getlist("host") == [self._host]
        if is_addressed_here and self._brings_token(request):
            await self._welcome(request)(scope, receive, send_guarded)
        elif is_addressed_here and self._is_from_here(request) and self._is_token(request.cookies.get(self._cookie)):
            await self.app(scope, receive, send_guarded)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await PlainTextResponse(_REFUSAL, 403, {"cache-control": "no-store"})(scope, receive, send_guarded)

    def _is_token(self, given: str | None) -> bool:
        return compare_digest((given or "").encode(errors="replace"), self._token.encode())

    def _brings_token(self, request: HTTPConnection) -> bool:
        is_visit = request.scope.get("method") == "GET" and request.scope["path"] == "/"
        return is_visit and "origin" not in request.headers and self._is_token(request.query_params.get("token"))

    def _is_from_here(self, request: HTTPConnection) -> bool:
        """A page on another port of this computer counts as the same site, so the cookie alone proves too little."""
        origin = request.headers.get("origin")
        if origin is None:
            site = request.headers.get("sec-fetch-site", "none")
            return request.scope.get("method") in ("GET", "HEAD") and site in ("none", "same-origin")
        return origin == f"http://{self._host}"

    def _welcome(self, request: HTTPConnection) -> Response:
        rest = urlencode([pair for pair in request.query_params.multi_items() if pair[0] != "token"])
        target = f"/?{rest}" if rest else "/"
        response: Response = RedirectResponse(target, 303)
        if not self._is_from_here(request):
            # After a link on another site, a redirect would still count as that site's request.
            response = PlainTextResponse("Opening the studio…", headers={"refresh": f"0; url={target}"})
        response.headers["cache-control"] = "no-store"
        response.set_cookie(self._cookie, self._token, httponly=True, samesite="strict")
        return response

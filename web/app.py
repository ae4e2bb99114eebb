"""The live table's routes: the page's files, and its socket."""

from urllib.parse import urlsplit

from aiohttp.web import Application, HTTPForbidden, Request, StreamResponse, get

from web import page_files, visit
from web.page_socket import PageSocket
from web.visit import Services

_TELEGRAMS_SCRIPT = "https://telegram.org/js/telegram-web-app.js"
_TELEGRAMS_WEB_CLIENTS = "https://web.telegram.org"
_THE_PLAYGROUND = "http://127.0.0.1:* http://localhost:*"


def create_app(services: Services, public_url: str, *, playground: bool = False) -> Application:
    public = urlsplit(public_url)
    origin = f"{public.scheme}://{public.netloc}"
    policy = (
        "default-src 'none'",
        f"script-src 'self' {_TELEGRAMS_SCRIPT}",
        "style-src 'self'",
        "img-src 'self'",
        f"connect-src 'self' {origin.replace('http', 'ws', 1)}",  # An old Safari's 'self' has no sockets.
        f"frame-ancestors {_THE_PLAYGROUND if playground else _TELEGRAMS_WEB_CLIENTS}",
        "base-uri 'none'",
        "form-action 'none'",
    )
    headers = {
        "Content-Security-Policy": "; ".join(policy),
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
    }

    async def add_headers(_: Request, response: StreamResponse) -> None:
        response.headers.update(headers)

    async def open_socket(request: Request) -> StreamResponse:
        # The playground's token is no secret, so any site could sign a launch for it.
        if request.headers.get("Origin", origin) != origin:
            raise HTTPForbidden
        socket = PageSocket(request)
        await socket.response.prepare(request)
        await visit.serve(socket, services)
        return socket.response

    app = Application(client_max_size=1)
    app.add_routes(
        [get("/socket", open_socket), *(get(path, file.serve) for path, file in page_files.by_path().items())]
    )
    app.on_response_prepare.append(add_headers)
    return app

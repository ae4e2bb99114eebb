"""The page's files and its wording in each language, compressed once and served from memory."""

import gzip
import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from aiohttp.web import Request, Response

from shared import locales

_FOLDER = Path(__file__).parent / "page"
_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".json": "application/json",
}
_ONLY_FOR_THE_CHAT = {
    "practice",
    "rules",
    "intro",
    "privacy",
    "settings",
    "setting",
    "preset",
    "desk",
    "typing",
    "solo",
}
"""The longest sections of the wording that the page has no use for."""


@dataclass(frozen=True, slots=True)
class PageFile:
    content_type: str
    content: bytes
    compressed: bytes
    etag: str

    @classmethod
    def of(cls, name: str, content: bytes) -> "PageFile":
        etag = hashlib.sha256(content).hexdigest()[:16]
        return cls(_TYPES[PurePosixPath(name).suffix], content, gzip.compress(content), etag)

    async def serve(self, request: Request) -> Response:
        """A browser asks again each time, so that no page mixes the files of two releases."""
        headers = {"ETag": f'W/"{self.etag}"', "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
        if any(each.value == self.etag for each in request.if_none_match or ()):
            return Response(status=304, headers=headers)
        takes_gzip = "gzip" in request.headers.get("Accept-Encoding", "")
        headers |= {"Content-Encoding": "gzip"} if takes_gzip else {}
        body = self.compressed if takes_gzip else self.content
        return Response(body=body, content_type=self.content_type, charset="utf-8", headers=headers)


def by_path() -> dict[str, PageFile]:
    """As routes. The last gives English for a language that has no translation."""
    files = {
        f"/{name}".removesuffix("index.html"): PageFile.of(name, content) for name, content in _contents()
    }
    return files | {"/wording/{language}.json": files[f"/wording/{locales.DEFAULT_LANGUAGE}.json"]}


def _contents() -> Iterator[tuple[str, bytes]]:
    files = {
        path.relative_to(_FOLDER).as_posix(): path.read_bytes()
        for path in sorted(_FOLDER.rglob("*"))
        if path.suffix in _TYPES
    }
    # Or a phone would learn of each module only from the one before, a round trip at a time.
    preloads = "".join(f'<link rel="modulepreload" href="{name}">' for name in files if name.endswith(".js"))
    files["index.html"] = files["index.html"].replace(b"</head>", f"{preloads}</head>".encode())
    yield from files.items()
    for language in locales.languages():
        messages = locales.wording(language).messages
        wanted = {name: entry for name, entry in messages.items() if name not in _ONLY_FOR_THE_CHAT}
        yield f"wording/{language}.json", json.dumps({**wanted, "tag": language}, ensure_ascii=False).encode()

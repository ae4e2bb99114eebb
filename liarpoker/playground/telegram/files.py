"""Photos and documents. A file's id is a digest of it, so that identical runs give identical ids."""

import hashlib
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path

from PIL import Image

from liarpoker.playground.telegram.errors import BadRequest
from liarpoker.playground.telegram.model import Media, MediaKind

MAX_PHOTO_BYTES = 10 * 2**20
MAX_DOCUMENT_BYTES = 50 * 2**20
KEPT_BYTES = 128 * 2**20
KEPT_FILES = 1000


@dataclass(frozen=True, slots=True)
class Upload:
    name: str
    content: bytes = field(repr=False)


class FileStore:
    """The newest uploads, in `folder` if there is one and otherwise in memory."""

    def __init__(self, known: dict[str, Media], folder: Path | None) -> None:
        self._known = known
        self._folder = folder
        self._contents: dict[str, bytes] = {}

    def accept(self, kind: MediaKind, file: Upload | str) -> Media:
        """Takes an upload, or the id of an earlier one."""
        if isinstance(file, Upload):
            return self._store(_described(kind, file), file.content)
        media = self._known.get(file)
        if media is None or media.kind != kind:
            raise BadRequest("wrong file identifier/HTTP URL specified")
        return media

    def read(self, media: Media) -> bytes:
        return (self._folder / media.file_id).read_bytes() if self._folder else self._contents[media.file_id]

    def _store(self, media: Media, content: bytes) -> Media:
        if self._folder:
            self._folder.mkdir(mode=0o700, exist_ok=True)
            (self._folder / media.file_id).write_bytes(content)
        else:
            self._contents[media.file_id] = content
        self._known[media.file_id] = media
        while len(self._known) > KEPT_FILES or sum(kept.size for kept in self._known.values()) > KEPT_BYTES:
            self._forget(next(iter(self._known)))
        return media

    def _forget(self, file_id: str) -> None:
        del self._known[file_id]
        self._contents.pop(file_id, None)
        if self._folder:
            (self._folder / file_id).unlink(missing_ok=True)


def _described(kind: MediaKind, upload: Upload) -> Media:
    size = len(upload.content)
    if size == 0:
        raise BadRequest("file must be non-empty")
    if size > (MAX_PHOTO_BYTES if kind == "photo" else MAX_DOCUMENT_BYTES):
        raise BadRequest(f"file of size {size} bytes is too big for a {kind}")
    digest = hashlib.sha256(upload.name.encode() + upload.content).hexdigest()[:32]
    width, height = _dimensions(upload.content) if kind == "photo" else (0, 0)
    return Media(kind, f"{kind}-{digest}", upload.name, size, width, height)


def _dimensions(image: bytes) -> tuple[int, int]:
    try:
        return Image.open(BytesIO(image), formats=("PNG", "JPEG")).size
    except (OSError, ValueError, Image.DecompressionBombError):
        raise BadRequest("IMAGE_PROCESS_FAILED") from None

"""Telling what a source is by its content, whatever its name: an image, a game's own file or a text puzzle."""

from __future__ import annotations

import os
import re
from importlib import import_module
from typing import TYPE_CHECKING, Any, BinaryIO, TextIO

from solve_shot import files, limits
from solve_shot.games import GAMES
from solve_shot.images import formats
from solve_shot.puzzle import Puzzle
from solve_shot.shot import Shot
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.notice import Notice

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from PIL.Image import Image

    Source = files.FilePath | files.File | bytes | BinaryIO | TextIO | NDArray[Any] | Image | Puzzle | Shot

_OTHER_KINDS = {
    "a PDF": rb"%PDF-",
    "a video": rb"\0\0..ftyp(?:qt  |mp4|iso|M4V|3gp)|\x1a\x45\xdf\xa3",
    "a JPEG XL image": rb"\xff\x0a|\0\0\0\x0cJXL",
    "an office document or an archive": rb"PK\x03\x04|\xd0\xcf\x11\xe0|\x1f\x8b",
    "rich text": rb"\{\\rtf",
    "a web page or a drawing": rb"(?i)\s{0,9}<(?:!doctype|html|svg|\?xml)",
}
_CONTROL = re.compile(rb"[\0-\x08]")
_NEITHER = "This is not an image, nor text in UTF-8. Send an image as a PNG or a JPEG."
_REMEDY = "Send a screenshot as a PNG or a JPEG, or the puzzle as plain text."


def load(source: Source) -> tuple[Puzzle | Shot | Image | bytes, list[Notice]]:
    """A puzzle if the source is a typed one, and otherwise its image; and notices of what was passed over."""
    if is_text(source):
        return typed(str(source))
    if isinstance(source, str | os.PathLike | files.File):
        return _by_content(files.read(source))
    if isinstance(source, bytes | bytearray | memoryview):
        return _by_content(files.File("", files.checked(bytes(source))))
    if hasattr(source, "read"):
        return _by_content(files.File("", _contents(source)))
    if hasattr(source, "__array__"):
        return _image_of(source), []
    return source, []


def typed(text: str) -> tuple[Puzzle, list[Notice]]:
    from solve_shot.text_puzzle import read_puzzle  # an image does without it

    return read_puzzle(text)


def _contents(stream: Any) -> bytes:
    """From where it stands. It is left open."""
    try:
        data = stream.read(limits.MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read the open file: {error}. Open it in binary mode, and rewind it.") from None
    return files.checked(data.encode(errors="replace") if isinstance(data, str) else data)


def _image_of(source: Any) -> Image:
    import numpy as np
    from PIL.Image import fromarray

    pixels = np.asarray(source)
    if pixels.dtype != np.uint8 or pixels.ndim < 2 or pixels.shape[2:] not in ((), (3,), (4,)) or not pixels.size:
        raise InputError(
            f"An array of {pixels.dtype} with the shape {pixels.shape} is no image. "
            "Give uint8 pixels by row and column: grey, RGB or RGBA."
        )
    return fromarray(pixels)


def name_of(source: Source) -> str | None:
    if isinstance(source, files.File):
        return source.name
    if hasattr(source, "read"):
        return name if isinstance(name := getattr(source, "name", None), str) else None
    return os.fspath(source) if isinstance(source, str | os.PathLike) and not is_text(source) else None


def is_text(source: object) -> bool:
    """A string of several lines is a puzzle, and any other is a path."""
    return isinstance(source, str) and "\n" in source and not os.path.exists(source)  # noqa: PTH110 (it never raises)


def is_named_as_image(name: str) -> bool:
    return name.lower().endswith(formats.SUFFIXES)


def _by_content(file: files.File) -> tuple[Puzzle | bytes, list[Notice]]:
    if not file.data:
        raise InputError(f"The file is empty. {_REMEDY}")
    for game in GAMES.values():
        for file_format in game.formats:
            if re.match(file_format.signature, file.data, re.DOTALL):
                return Puzzle.of(game, import_module(file_format.module).parse(file.data)), []
    for kind, signature in _OTHER_KINDS.items():
        if re.match(signature, file.data, re.DOTALL):
            raise InputError(f"This is {kind}, not an image that can be read. {_REMEDY}")
    if formats.format_of(file.data):
        return file.data, []
    if is_named_as_image(file.name):
        raise InputError(
            "This is not an image, though it is named like one. Save the screenshot again; "
            "if it is a text puzzle, give it a name that ends in .txt."
        )
    if 10 * len(_CONTROL.findall(head := file.data[:1024])) > len(head):
        raise InputError(f"{_NEITHER} Save text with the UTF-8 encoding.")
    return typed(files.decode(file.data, _NEITHER))


def pixels_to_decode(data: bytes) -> int:
    """What an image's header says; 0 for text, and for what will be refused undecoded."""
    from solve_shot.images.decode import pixel_count

    return pixels if (pixels := pixel_count(data)) <= limits.MAX_PIXELS else 0

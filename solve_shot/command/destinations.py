"""Where each input's overlay goes. No picture is destroyed that the same input did not make, unless -o names it."""

import os
import struct
import zlib
from contextlib import suppress
from itertools import count
from pathlib import Path

from solve_shot.games import GAMES
from solve_shot.png_chunks import AFTER_HEADER, chunk, with_chunk
from solve_shot.result import Result
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.whole_files import written_whole

SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", *(f.suffix for game in GAMES.values() for f in game.formats if f.written))
_STAMP_CHUNK = b"ssIN"  # by its letters' cases: private, and dropped by any editor that changes the picture


class Destinations:
    def __init__(self, inputs: list[str], output: str | None, also_read: list[str]) -> None:
        """No file that is read is written."""
        self._taken = {_identity(Path("/dev/stdin" if name == "-" else name)) for name in (*inputs, *also_read)}
        self._target, self._is_file = Path(output or ""), False
        if output == "-":
            raise InputError("An overlay cannot go to standard output, which holds the answer. Give -o a file's name.")
        if output and self._target.suffix and not output.endswith(("/", os.sep)) and not os.path.isdir(output):  # noqa: PTH112
            self._is_file = self._target.suffix.lower() in SUFFIXES
            if self._is_file and len(inputs) > 1:
                raise InputError(f"-o {output} is one file, and there are {len(inputs)} inputs. Name a folder.")
            if not self._is_file and len(inputs) == 1:
                raise InputError(f"-o {output} should end in one of {', '.join(SUFFIXES)}, or in / for a folder.")
            if _identity(self._target) in self._taken:
                raise InputError(f"-o {output} would overwrite an input. Choose another name.")

    def choose(self, name: str, stamp: bytes) -> Path:
        """No two calls give the same file."""
        if self._is_file:
            return self._target
        stem = "stdin" if name == "-" else Path(name).stem
        paths = (self._target / f"{stem}{f'-{n}' if n > 1 else ''}.solved.png" for n in count(1))
        path = next(path for path in paths if _identity(path) not in self._taken and _is_free(path, stamp))
        self._taken.add(_identity(path))
        return path


def stamp_of(data: bytes) -> bytes:
    """A PNG chunk with an input's checksum, by which a later run knows that input's overlay."""
    return chunk(_STAMP_CHUNK, struct.pack(">II", zlib.crc32(data), len(data)))


def encode(result: Result, path: Path, solution: int | None, stamp: bytes) -> bytes:
    data = result.encoded(suffix := path.suffix.lower(), solution)
    return with_chunk(data, stamp) if suffix == ".png" else data


def write(path: Path, data: bytes) -> None:
    with suppress(FileExistsError):  # the write then names the cause
        path.parent.mkdir(parents=True, exist_ok=True)
    with written_whole(path) as file:
        file.write(data)


def _is_free(path: Path, stamp: bytes) -> bool:
    if not os.path.isfile(path):  # noqa: PTH113 (it never raises)
        return not os.path.lexists(path)
    try:
        with path.open("rb") as file:
            return file.read(AFTER_HEADER + len(stamp)).endswith(stamp)
    except OSError:
        return False


def _identity(path: Path) -> str:
    return os.path.realpath(path).casefold()  # many file systems ignore case

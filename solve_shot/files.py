"""Reading the user's files, within the limits."""

import os
from pathlib import Path
from typing import BinaryIO, NamedTuple

from solve_shot import limits
from solve_shot.solvers.errors import InputError, TooLargeError

FilePath = str | os.PathLike[str]


class File(NamedTuple):
    """A file that has been read. A batch shares one, since a pipe can be read only once."""

    name: str
    data: bytes

    @property
    def text(self) -> str:
        return decode(self.data, f"{self.name!r} is not UTF-8 text.")


def read(file: FilePath | File) -> File:
    if isinstance(file, File):
        return file
    name = os.fspath(file)
    try:
        with Path(name).open("rb") as stream:
            return File(name, read_stream(stream))
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"Cannot read {name[:200]!r}: {cause}. Check the file's name.") from None


def read_stream(stream: BinaryIO) -> bytes:
    return checked(stream.read(limits.MAX_BYTES + 1))


def checked(data: bytes) -> bytes:
    if len(data) > limits.MAX_BYTES:
        raise TooLargeError(f"The file is over the limit of {limits.MAX_BYTES // 2**20} MB. Send a smaller one.")
    return data


def decode(data: bytes, cause: str) -> str:
    """No other encoding is guessed at: on a few letters a guess is often wrong, and a wrong letter is a wrong board."""
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(f"{cause} Save text with the UTF-8 encoding (in Excel, as CSV UTF-8).") from None

"""Reading the user's files, within the limits."""

import os
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO, NamedTuple

from solve_shot import limits
from solve_shot.solvers.errors import InputError, TooLargeError
from solve_shot.solvers.language import Language
from solve_shot.solvers.lexicon import Lexicon, built_in, custom, read_word_list
from solve_shot.solvers.notice import Notice

FilePath = str | os.PathLike[str]

SKIPPED = Notice("skipped", "Entries of {file!r} that cannot be words, and were skipped: {count:,}.", once=True)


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


def load_lexicon(language: Language, dictionary: File | None, added: File | None) -> tuple[Lexicon, list[Notice]]:
    """The words to solve with, and notices about the user's lists."""
    return _custom_lexicon(language, dictionary, added) if dictionary or added else (built_in(language), [])


@lru_cache(maxsize=1)  # a batch shares its dictionary
def _custom_lexicon(language: Language, dictionary: File | None, added: File | None) -> tuple[Lexicon, list[Notice]]:
    lexicon, notices = None if dictionary else built_in(language), []
    for file in filter(None, (dictionary, added)):
        _check_entries(file, max(map(file.data.count, b"\n\r")))
        listed = read_word_list(file.text, language)
        _check_entries(file, len(listed.words))
        if not listed.words:
            raise InputError(f"{file.name!r} holds no words. Write one word on each line, or WORD;SCORE.")
        if listed.skipped:
            notices.append(SKIPPED.about(file=file.name, count=listed.skipped))
        lexicon = custom(listed, language, lexicon)
    assert lexicon is not None
    return lexicon, notices


def _check_entries(file: File, count: int) -> None:
    if count > limits.MAX_DICTIONARY_WORDS:
        raise TooLargeError(f"{file.name!r} is over the limit of {limits.MAX_DICTIONARY_WORDS:,} words. Shorten it.")

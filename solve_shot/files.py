"""Reading the user's files, within the limits."""

import os
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO

from solve_shot import limits
from solvers.errors import InputError, TooLargeError
from solvers.language import Language
from solvers.lexicon import Lexicon, built_in, custom, read_word_list

FilePath = str | os.PathLike[str]


def read_stream(stream: BinaryIO) -> bytes:
    return checked(stream.read(limits.MAX_BYTES + 1))


def checked(data: bytes) -> bytes:
    if len(data) > limits.MAX_BYTES:
        raise TooLargeError(f"The file is over the limit of {limits.MAX_BYTES // 2**20} MB. Send a smaller one.")
    return data


def read_bytes(path: FilePath) -> bytes:
    try:
        with Path(path).open("rb") as file:
            return read_stream(file)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"Cannot read {os.fspath(path)!r}: {cause}. Check the file's name.") from None


def decode(data: bytes, name: str) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(f"{name} is not UTF-8 text. Save it again with the UTF-8 encoding.") from None


def read_text(path: FilePath) -> str:
    return decode(read_bytes(path), repr(os.fspath(path)))


def load_lexicon(language: Language, dictionary: FilePath | None, added: FilePath | None) -> tuple[Lexicon, list[str]]:
    """The words to solve with, and notices about the user's lists."""
    if not dictionary and not added:
        return built_in(language), []
    lists = tuple((os.fspath(path), read_bytes(path)) for path in (added, dictionary) if path)
    return _custom_lexicon(language, lists, extends=not dictionary)


@lru_cache(maxsize=1)  # a batch shares its dictionary
def _custom_lexicon(
    language: Language, lists: tuple[tuple[str, bytes], ...], *, extends: bool
) -> tuple[Lexicon, list[str]]:
    lexicon, notices = built_in(language) if extends else None, []
    for name, data in reversed(lists):
        if data.count(b"\n") > limits.MAX_DICTIONARY_WORDS:
            raise TooLargeError(f"{name!r} is over the limit of {limits.MAX_DICTIONARY_WORDS:,} words.")
        listed = read_word_list(decode(data, repr(name)), language)
        if not listed.words:
            raise InputError(f"{name!r} holds no words. Write one word on each line, or WORD;SCORE.")
        if listed.skipped:
            notices.append(f"Entries of {name!r} that cannot be words, and were skipped: {listed.skipped:,}.")
        lexicon = custom(listed, language, lexicon)
    assert lexicon is not None
    return lexicon, notices

"""The words to solve with: the built-in ones, a list given for one run, or a game's own list that was installed."""

import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

import numpy as np
import platformdirs

from solve_shot import files
from solve_shot.clues import shorten
from solve_shot.files import File, FilePath
from solve_shot.games import GAMES
from solve_shot.language_choice import strange_letters
from solve_shot.puzzle import Puzzle
from solve_shot.solvers.cache import Arrays, cached_arrays, forget, log
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.language import ENGLISH, LANGUAGES, Language, find_language
from solve_shot.solvers.lexicon import Lexicon, WordList, built_in, custom, read_word_list
from solve_shot.solvers.lexicon.built_in import edition, source_of
from solve_shot.solvers.notice import Notice
from solve_shot.solvers.whole_files import sweep_drafts, written_whole

WORTH_CACHING = 200_000  # bytes of a dictionary
CACHED_DICTIONARIES = 4

SKIPPED = Notice("skipped", "Entries of {file!r} that cannot be words, and were skipped: {count:,}.", once=True)
UNEXPANDED = Notice(
    "unexpanded",
    "Affixes were not applied to {count:,} words of {file!r}, so their plurals and other forms are missing.",
    "Hunspell's `unmunch` makes a whole list from the .dic and .aff files.",
    once=True,
)
FOLDED = Notice(
    "folded-letters",
    "{file!r} has letters that {language} lacks, and they match as plain ones: {letters}.",
    "If they are letters of their own, use --lang.",
    once=True,
)
INSTALLED = Notice(
    "installed-words", "The word list installed for {name} was used.", "--remove-words {name} removes it.", once=True
)


def install_words(name: str, file: FilePath | File, lang: str = ENGLISH.code) -> int:
    """Keeps a copy of a word list, which the game or app of this name uses from now on. Gives its number of words."""
    language, source = find_language(lang), files.read(file)
    path = _path(_checked(name), language)
    listed = _listed(source, language)
    for notice in _losses(source, language, listed.skipped, listed.unexpanded):
        log.warning("%s", notice)
    with _reported(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        _forget_installed(path, language)
        with written_whole(path) as copy:
            copy.write(source.data)
    return int((~_installed(source.data, language).written_out).sum())


def remove_words(name: str, lang: str = ENGLISH.code) -> None:
    """Goes back to the built-in words."""
    language = find_language(lang)
    if not (path := _path(_checked(name), language)).is_file():
        raise InputError(f"No word list is installed for {name}, so there is none to remove.")
    with _reported(path):
        _forget_installed(path, language)
        path.unlink()


def _forget_installed(path: Path, language: Language) -> None:
    """Removes what was made of this list, under any edition of the built-in words."""
    sweep_drafts(path.parent)
    if path.is_file():
        forget(f"words-{language.code}-*-{_checksum(path.read_bytes())}")
        _installed.cache_clear()


def installed_languages() -> list[Language]:
    """Those that have a dictionary here, or a list that was installed for some game."""
    lists = {language: _path("*", language) for language in LANGUAGES.values()}
    return [language for language, path in lists.items() if source_of(language) or any(path.parent.glob(path.name))]


def list_name(puzzle: Puzzle) -> str | None:
    """Whose installed list this puzzle uses: its app's, or else its game's unless that is another app's name too."""
    if not (game := GAMES.get(str(puzzle.game))):
        return None
    app = game.app_field and getattr(puzzle, game.app_field.name)
    names = [app, *[game.name] * (game.name not in game.apps)] if app else [game.name]
    return next((name for name in names if _path(name, puzzle.language).is_file()), None)


@lru_cache(maxsize=1)  # a batch shares its dictionary
def _own_lexicon(language: Language, base: Lexicon | None, *lists: File) -> tuple[Lexicon, list[Notice]]:
    lexicon, notices = base, []
    for file in lists:
        listed = _listed(file, language)
        notices += _losses(file, language, listed.skipped, listed.unexpanded)
        lexicon = custom(listed, language, lexicon)
    assert lexicon is not None
    return lexicon, notices


def load_lexicon(
    language: Language, dictionary: File | None, added: File | None, installed: str | None = None
) -> tuple[Lexicon, list[Notice]]:
    """The words, and notices about the user's lists. A dictionary for this run overrides an installed one."""
    if dictionary and not added and len(dictionary.data) >= WORTH_CACHING:
        return _cached_dictionary(dictionary, language)
    if dictionary:
        return _own_lexicon(language, None, *filter(None, (dictionary, added)))
    base = _installed(files.read(_path(installed, language)).data, language) if installed else built_in(language)
    lexicon, notices = _own_lexicon(language, base, added) if added else (base, [])
    return lexicon, [INSTALLED.about(name=installed)] * bool(installed) + notices


@lru_cache(maxsize=1)
def _cached_dictionary(file: File, language: Language) -> tuple[Lexicon, list[Notice]]:
    """A setter fills from the same long list again and again, and reading it takes longer than a fill."""

    def build() -> Arrays:
        forget("dictionary-", but=CACHED_DICTIONARIES - 1)
        listed = _listed(file, language)
        return {**custom(listed, language).columns, "losses": np.array([listed.skipped, listed.unexpanded])}

    arrays = cached_arrays(f"dictionary-{_signature(file.data, language)}", build)
    return Lexicon(language, arrays), _losses(file, language, *arrays["losses"].tolist())


def _signature(data: bytes, language: Language) -> str:
    return f"{edition(language)}-{_checksum(data)}"


def _checksum(data: bytes) -> str:
    return f"{len(data)}-{zlib.crc32(data):08x}"


@lru_cache(maxsize=4)
def _installed(data: bytes, language: Language) -> Lexicon:
    """Mapped from the cache, like the built-in words from which it learns how common each of its own is."""

    def build() -> Arrays:
        lexicon = custom(_listed(File("the installed list", data), language), language)
        return {**lexicon.columns, **lexicon.trie._asdict()}

    return Lexicon(language, cached_arrays(f"words-{_signature(data, language)}", build))


def _listed(file: File, language: Language) -> WordList:
    if not (listed := read_word_list(file.text, language)).words:
        raise InputError(f"{file.name!r} holds no words. Write one word on each line, or WORD;SCORE.")
    return listed


def _losses(file: File, language: Language, skipped: int, unexpanded: int) -> list[Notice]:
    counts = ((SKIPPED, skipped), (UNEXPANDED, unexpanded))
    notices = [notice.about(file=file.name, count=count) for notice, count in counts if count]
    if letters := " ".join(strange_letters(file, language)):
        notices.append(FOLDED.about(file=file.name, letters=letters, language=language.name))
    return notices


def _checked(name: str) -> str:
    names = list(dict.fromkeys(each for game in GAMES.values() for each in (game.name, *game.apps)))
    if (folded := ENGLISH.fold(name).lower()) not in names:
        raise InputError(f"No game or app is called {shorten(name)}: choose from {', '.join(names)}.")
    return folded


def _path(name: str, language: Language) -> Path:
    folder = os.environ.get("SOLVE_SHOT_WORDS") or Path(platformdirs.user_data_dir("solve-shot"), "words")
    return Path(folder, f"{name}.{language.code}.txt")


@contextmanager
def _reported(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot change {path}: {error.strerror}. Set SOLVE_SHOT_WORDS to another folder.") from None

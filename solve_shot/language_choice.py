"""Noticing that a puzzle or a word list is in another language than the one in use."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from solve_shot.files import File
from solve_shot.puzzle import Puzzle
from solve_shot.result import Result
from solve_shot.solvers.board import HOLE
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.language import ENGLISH, LANGUAGES, Language, find_language, is_mere_accent, languages_with
from solve_shot.solvers.notice import Notice

if TYPE_CHECKING:
    from solve_shot.solvers.lexicon import Lexicon

LoadLexicon = Callable[[Language], "Lexicon"]

SHORTEST = 3  # letters; a shorter word is one in every language
KNOWN = 0.6  # the share of a board's words that its language's dictionary has, at least
PLAIN = 7  # log-odds for another language, over the one in use
CLOSE = 5  # log-odds within which only their dictionaries can tell two languages apart
USUAL = 0.01  # the share of a list's words in which a letter of its language is, at least
FEWEST_WORDS = 20  # with such a letter, for a list to be more than English with a few loans
SAMPLE = 500  # of a list's words

SWITCHED = Notice(
    "language-found", "The words are {name}, so it was solved in {name}.", "To choose, use --lang {code}."
)
BY_LIST = Notice(
    "list-language",
    "The word list has {letters}, so it was taken for {name}. If it is not, choose the language.",
    "Use --lang.",
    once=True,
)
LOOKS_FOREIGN = Notice(
    "looks-foreign", "The words look {name}. If they are, choose that language.", "Use --lang {code}.", doubt="lang"
)
OWN_LETTER = Notice(
    "own-letter",
    "{letter} was matched as {plain}. If it is a letter of its own, choose the language: {names}.",
    "Use --lang.",
    doubt="lang",
)


def in_its_language(result: Result, lexicon: LoadLexicon, read_again: Callable[[Language], Result] | None) -> Result:
    """An image's reading; or, if its words are plainly of another language, the reading in that one or a notice."""
    words = _sure_words(result)
    known = _known(words, result.puzzle.language, lexicon) if words else None
    if known is None or known >= KNOWN or (1 - known) * len(words) < 2:  # one strange word may be a name
        return result
    from solve_shot.solvers.lexicon.built_in import source_of
    from solve_shot.solvers.lexicon.likeness import likeness

    odds = likeness(words)
    least = max(odds[result.puzzle.language] + PLAIN, max(odds.values()) - CLOSE)
    if not (rivals := [language for language in odds if odds[language] > least][:2]):
        return result
    readings = []
    for other in map(read_again, filter(source_of, rivals)) if read_again else ():
        readings.append((_known(_sure_words(other), other.puzzle.language, lexicon) or 0, other))
        if readings[-1][0] == 1:
            break
    share, best = max(readings, key=lambda reading: reading[0], default=(0, result))
    if share >= KNOWN:
        return _told(best, SWITCHED, best.puzzle.language)
    return _told(result, LOOKS_FOREIGN, rivals[0])


def _told(result: Result, notice: Notice, language: Language) -> Result:
    """The notice is the shot's too, so that it stays when that is solved again."""
    notice, shot = notice.about(name=language.name, code=language.code), result.shot
    return replace(result, shot=shot and replace(shot, notices=(*shot.notices, notice))).with_remarks(notice)


def is_outdated(notice: Notice, lang: str | None) -> bool:
    """Whether choosing this language has answered it, or made it untrue."""
    if not lang or notice.code not in (SWITCHED.code, LOOKS_FOREIGN.code):
        return False
    return bool(notice.data["code"] == find_language(lang).code) == (notice.code == LOOKS_FOREIGN.code)


def _sure_words(result: Result) -> list[str]:
    """An accent that the language lacks makes a cell doubtful, so a word may have one such cell."""
    if not result.game:
        return []
    tiles, doubtful = result.puzzle.board.tiles, set(result.doubtful)
    paths = (path for path in result.puzzle.as_own_type().word_paths() if len(doubtful.intersection(path)) < 2)
    words = ("".join(tiles.get(cell, HOLE) for cell in path) for path in paths)
    return sorted({word for word in words if len(word) >= SHORTEST and word.isalpha()})


def _known(words: list[str], language: Language, load: LoadLexicon) -> float | None:
    from solve_shot.solvers.lexicon import NO_WORD, Trait

    try:
        lexicon = load(language)
    except InputError:
        return None
    numbers = [number for word in words if (number := lexicon.find(language.fold(word))) != NO_WORD]
    return sum(not lexicon.traits[number] & Trait.UNLISTED for number in numbers) / max(len(words), 1)


def strange_letters(file: File, language: Language) -> dict[str, int]:
    """How often a list has each usual letter that this language would match as another. É is only ever an accent."""
    if file.data.isascii():
        return {}
    text = unicodedata.normalize("NFC", file.text.upper())
    letters = {each for each in set(text) - set(language.accented) if each.isalpha() and not is_mere_accent(each)}
    counts = {letter: text.count(letter) for letter in sorted(letters) if language.fold(letter).isascii()}
    least = USUAL * max(text.count("\n"), text.count("\r"), text.count(","))
    return {letter: count for letter, count in counts.items() if not letter.isascii() and count >= least}


def language_of_list(file: File, puzzle: Puzzle) -> tuple[Language, Notice] | None:
    """If it has a language's own letters: many of them, or one that is among the puzzle's tiles too."""
    counts, shown = strange_letters(file, ENGLISH), _shown(puzzle)
    letters = {letter for letter, count in counts.items() if count >= FEWEST_WORDS or letter in shown}
    if not (letters := {letter for letter in letters if languages_with(letter)}):
        return None
    if len(words := file.text.split()) >= FEWEST_WORDS:
        from solve_shot.solvers.lexicon.likeness import likeness

        likeliest = list(likeness(words[:: len(words) // SAMPLE + 1]))
    else:
        likeliest = languages_with(letters) or list(LANGUAGES.values())
    language = max(likeliest, key=lambda language: len(letters.intersection(language.accented)))
    return language, BY_LIST.about(letters=" and ".join(sorted(letters)), name=language.name)


def own_letters(puzzle: Puzzle) -> list[Notice]:
    """Of a tile that is a letter of its own elsewhere, and is here matched as a plain one."""
    if puzzle.words:  # the puzzle's own list is spelt as its board is
        return []
    strange = sorted(letter for letter in _shown(puzzle) - set(puzzle.language.accented) if languages_with(letter))
    return [
        OWN_LETTER.about(
            letter=letter,
            plain=puzzle.language.fold(letter),
            names=" or ".join(language.name for language in languages_with(letter)),
        )
        for letter in strange[:1]
    ]


def _shown(puzzle: Puzzle) -> set[str]:
    """The letters of its tiles, on the board or beside it."""
    clues = (clue if isinstance(clue, tuple) else (clue,) for name, clue in puzzle.given.items() if name != "theme")
    texts = (text for clue in clues for text in clue if isinstance(text, str) and text.isupper())
    return set("".join([*puzzle.board.tiles.values(), *texts]))

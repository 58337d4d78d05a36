"""A word search's list, from the writing around it.

The grid settles a misread entry, and the list a doubtful cell. But an entry is never changed to fit the grid against
what is plainly written, and what stands in the list and cannot be read is reported.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from solve_shot.games.wordsearch.candidates import Candidate, at, find_candidates
from solve_shot.games.wordsearch.membership import chances_of_being_listed
from solve_shot.games.wordsearch.sightlines import LETTER_EVIDENCE, Sightlines, plain
from solve_shot.solvers.board import BLANK, STEPS, Board, Cell
from solve_shot.solvers.language import ENGLISH
from solve_shot.solvers.lexicon import NO_WORD, Lexicon
from solve_shot.solvers.straight import Lines
from solve_shot.vision.grid import Grid, Letter
from solve_shot.vision.writing.box import Box
from solve_shot.vision.writing.phrases import Phrase
from solve_shot.vision.writing.proofreading import Proofreader

LISTED = 0.5  # chances of being an entry
MAYBE_LISTED = 0.25
WORTH_PROOFREADING = 0.08
MOST_PROOFREAD = 24
# Costs, as in `vision.writing.spelling`.
SETTLED = 2.0  # up to this, the grid has the last word
MISPRINT = 9.5  # of a listed word not being in the grid
SECOND_READER = 5.0  # of going against Tesseract
AGREEMENT = 3.0  # what it saves if both readers read the same
NO_SUCH_WORD = 3.5
RINGS = "OQ"  # what a round check box is read as
CLOSE = 1.0  # two readings whose costs differ by less leave doubt
SURE_LENGTH = 4  # a shorter word lies in a grid by chance too often to say anything of its cells


class Entry(NamedTuple):
    text: str
    box: Box
    place: slice | None = None  # in the sightlines
    struck: bool = False
    doubtful: bool = False


class WordList(NamedTuple):
    words: tuple[str, ...]
    struck: tuple[str, ...]
    missing: tuple[str, ...]  # from the grid
    unsure: tuple[Entry, ...]  # what stands in the list and was badly read, or not at all
    grid: Grid  # corrected
    evidence: float  # the log of the odds that the words do not lie in the grid by chance


def read_word_list(
    phrases: Sequence[Phrase], proofread: Proofreader, lines: Sightlines, lexicon: Callable[[], Lexicon]
) -> WordList:
    grid, candidates = lines.grid, find_candidates(phrases, lines)
    if sum(max(candidate.evidence, 0) for candidate in candidates) < 2:
        return WordList((), (), (), (), grid, 0)
    candidates, seconds = _with_second_readings(candidates, proofread, lines)
    chances = chances_of_being_listed(candidates)
    judge = _Judge(lines, lexicon, [c for c, chance in zip(candidates, chances, strict=True) if chance > LISTED])

    entries: dict[str, Entry] = {}
    unsure, evidence = [], 0.0
    for number, (candidate, chance) in enumerate(zip(candidates, chances, strict=True)):
        if chance > LISTED:
            entry = judge.entry(candidate, seconds.get(number, ""))
            if entry.text and entries.setdefault(plain(entry.text), entry) is entry:
                evidence += max(candidate.evidence, 0)
            unsure += [entry] * entry.doubtful
        elif chance > MAYBE_LISTED:
            unsure.append(Entry(candidate.text, candidate.box, doubtful=True))
    for letters in list(entries):  # apps show the letters that the player has selected so far
        if any(other.startswith(letters) for other in entries.keys() - {letters}) and not judge.is_word(letters):
            del entries[letters]
    for entry in entries.values():
        if entry.place:
            grid = _borne_out(grid, plain(entry.text), lines.path(entry.place))
    words = tuple(entry.text for entry in entries.values())
    struck = tuple(entry.text for entry in entries.values() if entry.struck)
    missing = tuple(entry.text for entry in entries.values() if not entry.place)
    return WordList(words, struck, missing, tuple(unsure), grid, evidence)


def _with_second_readings(
    candidates: list[Candidate], proofread: Proofreader, lines: Sightlines
) -> tuple[list[Candidate], dict[int, str]]:
    """Tesseract reads those that may be entries and that the grid does not settle. It may find one its place."""
    chances = chances_of_being_listed(candidates)
    open_to_doubt = [n for n, c in enumerate(candidates) if chances[n] > WORTH_PROOFREADING and not _is_settled(c)]
    numbers = sorted(open_to_doubt, key=lambda number: -chances[number])[:MOST_PROOFREAD]
    texts = proofread([Phrase(candidates[number].words, candidates[number].box) for number in numbers])
    seconds, candidates = dict(zip(numbers, map(plain, texts), strict=True)), list(candidates)
    for number, letters in seconds.items():
        candidate = candidates[number]
        longer = not candidate.place or len(letters) > len(lines.text[candidate.place])
        if len(letters) >= SURE_LENGTH and longer and (place := lines.place_of(letters)):
            candidates[number] = at(candidate, place, min(candidate.spelling.cost_of(letters), SECOND_READER), lines)
    return candidates, seconds


def _is_settled(candidate: Candidate) -> bool:
    """A short word lies in the grid by chance, so it must be the more plainly written."""
    least = 0.6 if candidate.evidence > 2 else 0.97
    return bool(candidate.place) and candidate.cost <= SETTLED and (candidate.confidence > least or candidate.struck)


class _Judge:
    """Says what each entry is, where the two readers and the grid differ."""

    def __init__(self, lines: Sightlines, lexicon: Callable[[], Lexicon], listed: Sequence[Candidate]) -> None:
        self.lines, self.lexicon = lines, lexicon
        plainly = (c.place for c in listed if c.place and not c.cost and len(c.text) >= SURE_LENGTH)
        self.confirmed = {cell for place in plainly for cell in lines.path(place)}

    def entry(self, candidate: Candidate, second: str) -> Entry:
        """`second` is Tesseract's reading, if it was asked."""
        read, place = plain(candidate.text), candidate.place
        agreed = second == read and candidate.confidence > 0.5
        legible = len(read) > 2 and (agreed or candidate.confidence > 0.8 or self.is_word(read))
        as_written = Entry(self._unbroken(candidate.text), candidate.box, place, candidate.struck)
        misprinted = as_written._replace(text=candidate.text * legible, place=None, doubtful=not (agreed and place))
        if not place:
            return misprinted
        spelt = self.lines.text[place]
        if spelt == read and candidate.confidence > 0.9 and self.is_word(read):
            return as_written
        spelling = candidate.spelling
        bears_on_it = not candidate.struck and second in (
            read,
            *(self.lines.text[where] for where in self._variants(place)),
        )

        def cost_of(letters: str) -> float:
            if read[0] in RINGS and letters == read[1:] and self.is_word(letters) and not self.is_word(read):
                return 0
            overruled = second != letters and bears_on_it
            return spelling.cost_of(letters) + SECOND_READER * overruled

        def oddness(letters: str) -> float:
            return NO_SUCH_WORD * (not self.is_word(letters)) + LETTER_EVIDENCE * (len(spelt) - len(letters))

        own = cost_of(read) - AGREEMENT * agreed
        options = [(own + MISPRINT, misprinted)]
        changed = (cell for cell, old, new in zip(self.lines.path(place), spelt, read, strict=False) if old != new)
        if self.confirmed.isdisjoint(changed):
            options.append((own + oddness(read) + self.lines.cost_of(read, place), as_written))
        for where in self._variants(place):
            if (letters := self.lines.text[where]) != read:
                options.append((cost_of(letters) + oddness(letters), self._as_in_grid(as_written, where)))
            else:
                options.append((own + oddness(letters), as_written._replace(place=where)))
        least, best = min(options, key=lambda option: option[0])
        close = any(cost < least + CLOSE and other.text != best.text for cost, other in options)
        return best._replace(doubtful=True) if close or self._is_flimsy(best, candidate) else best

    def _unbroken(self, text: str) -> str:
        """Without the spaces that were seen in a word because its letters stand wide apart."""
        whole = text.replace(" ", "")
        broken = (
            whole != text
            and self.is_word(plain(whole))
            and not all(len(part) > 2 and self.is_word(plain(part)) for part in text.split())
        )
        return whole if broken else text

    def _variants(self, place: slice) -> Iterator[slice]:
        """The place, and those with a letter more or less: a word's ends are what is most often misread."""
        for start, stop in ((0, 0), (-1, 0), (0, 1), (1, 0), (0, -1)):
            letters = self.lines.text[where := slice(place.start + start, place.stop + stop)]
            if letters.isalpha() and len(letters) > 1:
                yield where

    def _is_flimsy(self, entry: Entry, candidate: Candidate) -> bool:
        """A short or faint reading is in the grid by chance; and one that is no word may be only a part of one."""
        letters = plain(entry.text)
        if len(letters) < 3:
            return candidate.confidence < 0.97 or not self.is_word(letters)
        if not entry.place or self.is_word(letters):
            return False
        longer = (self.lines.text[where] for where in self._variants(entry.place))
        part = self.lexicon().find(letters) == NO_WORD and any(
            len(w) > len(letters) and self.is_word(w) for w in longer
        )
        return part or (candidate.evidence < 2 and candidate.confidence < 0.8)

    def _as_in_grid(self, entry: Entry, place: slice) -> Entry:
        shown = "".join(self.lines.grid.letters[cell].text for cell in dict.fromkeys(self.lines.path(place)))
        return entry._replace(text=_spaced_like(entry.text, shown), place=place)

    def is_word(self, letters: str) -> bool:
        words = self.lexicon()
        number = words.find(letters)
        return number != NO_WORD and bool(words.zipf[number] > 2.3 or words.level[number] <= 60)


def _spaced_like(written: str, letters: str) -> str:
    """The letters, with the spaces and hyphens of a misreading that has as many."""
    if sum(map(str.isalpha, written)) != len(letters):
        return letters
    rest = iter(letters)
    return "".join(next(rest) if character.isalpha() else character for character in written)


def corrected_by(words: Iterable[str], grid: Grid) -> Grid:
    """The grid with each doubtful cell mended that alone keeps a word of the user's from fitting."""
    open_cells = dict.fromkeys(grid.doubtful, BLANK)
    lines = Lines(Board.of(grid.rows).changed(open_cells), ENGLISH, STEPS)
    for word in map(plain, words):
        for path in list(lines.places(word))[:1] if open_cells and len(word) >= SURE_LENGTH else ():
            if len(path) == len(word) and len(_differences(grid, word, path)) < 2:
                grid = _borne_out(grid, word, path)
    return grid


def _borne_out(grid: Grid, word: str, path: Sequence[Cell]) -> Grid:
    """The grid with this word on these cells. Doubt is left only of accents, and where a sure cell was overruled."""
    if len(set(path)) != len(word):
        return grid
    letters = {}
    for cell in path if len(word) >= SURE_LENGTH else ():
        letter = grid.letters[cell]
        if "".join((letter.text, *letter.runners_up)).isascii():
            letters[cell] = letter._replace(doubtful=False)
    for cell, text in (differences := _differences(grid, word, path)).items():
        old = grid.letters[cell]
        settled = old.doubtful and len(word) - 2 * len(differences) >= SURE_LENGTH - 2 and old.text != BLANK
        letters[cell] = Letter(text, 0.5, (old.text,), doubtful=not settled)
    return grid.changed(letters)


def _differences(grid: Grid, word: str, path: Sequence[Cell]) -> dict[Cell, str]:
    return {cell: letter for cell, letter in zip(path, word, strict=True) if plain(grid.letters[cell].text) != letter}

"""What each entry of a list is, where the two readers and the grid differ. The reading that costs least stands."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from solve_shot.games.wordsearch.candidates import Candidate
from solve_shot.games.wordsearch.sightlines import LETTER_EVIDENCE, Sightlines, plain
from solve_shot.solvers.lexicon import NO_WORD, Lexicon
from solve_shot.vision.writing.box import Box

# Costs, as in `vision.writing.spelling`.
MISPRINT = 9.5  # of a listed word not being in the grid
SECOND_READER = 5.0  # of going against Tesseract
AGREEMENT = 3.0  # what it saves if both readers read the same
NO_SUCH_WORD = 3.5
RINGS = "OQ"  # what a round check box is read as
LOST = range(4)  # letters, from one end of a word that something lies over
CLOSE = 1.0  # two readings whose costs differ by less leave doubt
SURE_LENGTH = 4  # a shorter word lies in a grid by chance too often to say anything of its cells


class Entry(NamedTuple):
    text: str
    box: Box
    place: slice | None = None  # in the sightlines
    struck: bool = False
    doubtful: bool = False


class Judge:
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
        if not read:  # only Tesseract saw it
            return self._as_in_grid(as_written, place)._replace(doubtful=True)
        spelt = self.lines.text[place]
        if spelt == read and candidate.confidence > 0.9 and self.is_word(read):
            return as_written
        spelling = candidate.spelling
        variants = {self.lines.text[where]: where for where in self._variants(place)}
        bears_on_it = not candidate.struck and second in (read, *variants)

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
        for letters, where in variants.items():
            if letters != read:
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
        """A short or faint reading is in the grid by chance; one that is no word may be a part of one, or too long."""
        letters = plain(entry.text)
        if len(letters) < 3:
            return candidate.confidence < 0.97 or not self.is_word(letters)
        if not entry.place or self.is_word(letters):
            return False
        stutters = letters[-1] == letters[-2] and self.lexicon().find(letters[:-1]) != NO_WORD
        return self.is_part_of_a_word(entry) or stutters or (candidate.evidence < 2 and candidate.confidence < 0.8)

    def is_part_of_a_word(self, entry: Entry) -> bool:
        """Whether the grid goes on, at either end of it, to spell one."""
        if not (place := entry.place):
            return False
        longer = (self.lines.text[max(place.start - a, 0) : place.stop + b] for a in LOST for b in LOST)
        return any(len(word) > len(plain(entry.text)) and word.isalpha() and self.is_word(word) for word in longer)

    def _as_in_grid(self, entry: Entry, place: slice) -> Entry:
        shown = "".join(self.lines.grid.cells[cell].text for cell in dict.fromkeys(self.lines.path(place)))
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

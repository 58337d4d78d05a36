"""The ways to spell a word in every slot with the board's own tiles, and the colours that each would give."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import permutations
from typing import NamedTuple

import numpy as np

from solve_shot.solvers.board import Cell, Path
from solve_shot.solvers.colours import GREEN, GREY, MARKS, colours
from solve_shot.solvers.lexicon import Lexicon, Trait

Tiles = Mapping[Cell, str]
Words = dict[str, float]  # with their merits, as logarithms of chances

UNKNOWN_WORD = -16.0  # the merit of letters that are no word of ours
NO_GAME_WORD = -5.0  # what it costs to be a name, a phrase, or in no dictionary
WRONG_COLOUR = -9.0
MOST_WRONG_COLOURS = 3
MOST_WORK = 400_000  # words looked at; a published board takes a few thousand


class Fill(NamedTuple):
    merit: float
    letters: Tiles
    unknown: Path = ()  # the slot that has the letters left over, and no word
    miscoloured: tuple[Cell, ...] = ()


def marks_of(tiles: Tiles, goal: Tiles, slots: Sequence[Path]) -> dict[Cell, str]:
    """A tile is yellow if it would be so in a guess at either of its words."""
    best = dict.fromkeys(tiles, GREY)
    for slot in slots:
        guess, answer = (np.array([[ord(each[cell]) for cell in slot]], np.uint8) for each in (tiles, goal))
        for cell, colour in zip(slot, colours(guess, answer).ravel().tolist(), strict=True):
            best[cell] = max(best[cell], colour)
    return {cell: MARKS[colour] for cell, colour in best.items()}


class Filler:
    def __init__(
        self, tiles: Tiles, marks: Tiles, slots: Sequence[Path], lexicon: Lexicon, banned: Collection[str] = ()
    ) -> None:
        self._tiles, self._marks, self._slots, self._lexicon, self._banned = tiles, marks, slots, lexicon, banned
        self._greens = {cell: tile for cell, tile in tiles.items() if marks[cell] == MARKS[GREEN]}
        self._loose = Counter(tile for cell, tile in tiles.items() if cell not in self._greens)
        self._by_length = {length: _of_length(lexicon, length) for length in set(map(len, slots))}
        self._work = 0

    @property
    def finished(self) -> bool:
        return self._work <= MOST_WORK

    def exact(self) -> list[Fill]:
        """Those of known words that get the very colours."""
        words = {slot: self._words(slot, coloured=True) for slot in self._slots}
        return [fill for fill in self._fills(words) if not fill.miscoloured]

    def near(self) -> list[Fill]:
        """Those that take some yellow or grey tiles to be the other, or that have one word which we lack."""
        fills = list(self._fills({slot: self._words(slot, coloured=False) for slot in self._slots}))
        words = {slot: self._words(slot, coloured=True) for slot in self._slots}
        for slot in self._slots:
            others = {other: words[other] for other in words if other != slot}
            fills += (fill for fill in self._fills(others, slot) if not fill.miscoloured)
        return [fill for fill in fills if len(fill.miscoloured) <= MOST_WRONG_COLOURS]

    def _words(self, slot: Path, *, coloured: bool) -> Words:
        lexicon, place_of = self._lexicon, self._lexicon.language.alphabet.index
        numbers, letters = self._by_length[len(slot)]
        guess = np.array([place_of(self._tiles[cell]) for cell in slot], np.uint8)
        stock = np.array([self._loose[letter] for letter in lexicon.language.alphabet])
        for place in sorted(range(len(slot)), key=lambda place: slot[place] not in self._greens):
            column = letters[:, place]
            kept = column == guess[place]
            kept = kept if slot[place] in self._greens else ~kept & (stock[column] > 0)
            numbers, letters = numbers[kept], letters[kept]
        if coloured:
            kept = np.ones(len(numbers), bool)
            for cell, got in zip(slot, colours(guess[None], letters)[:, 0], strict=True):
                mark, is_crossing = MARKS.index(self._marks[cell]), sum(cell in other for other in self._slots) > 1
                kept &= got <= mark if is_crossing else got == mark
            numbers = numbers[kept]
        merits = 8 * (lexicon.familiarity(numbers) - 1) + NO_GAME_WORD * ~lexicon.playable[numbers]
        words = zip(map(lexicon.word, numbers.tolist()), merits.tolist(), strict=True)
        return {word: merit for word, merit in sorted(words, key=lambda pair: -pair[1]) if word not in self._banned}

    def _fills(self, words: Mapping[Path, Words], unknown: Path = ()) -> Iterator[Fill]:
        for merit, placed in self._placings(words, self._greens, self._loose):
            free = [cell for cell in self._tiles if cell not in placed]
            for rest in sorted(
                set(permutations((Counter(self._tiles.values()) - Counter(placed.values())).elements()))
            ):
                letters = {**placed, **dict(zip(free, rest, strict=True))}
                self._work += 200
                marks = marks_of(self._tiles, letters, self._slots)
                wrong = tuple(cell for cell in marks if marks[cell] != self._marks[cell])
                if "".join(map(letters.__getitem__, unknown)) not in self._banned:
                    total = merit + WRONG_COLOUR * len(wrong) + UNKNOWN_WORD * bool(unknown)
                    yield Fill(total, letters, unknown, wrong)

    def _placings(
        self, words: Mapping[Path, Words], placed: Tiles, loose: Counter[str]
    ) -> Iterator[tuple[float, Tiles]]:
        """The slot with the fewest words goes first."""
        if not words:
            yield 0.0, placed
            return
        slot = min(words, key=lambda slot: len(words[slot]))
        for word, merit in words[slot].items():
            new = {cell: letter for cell, letter in zip(slot, word, strict=True) if cell not in placed}
            self._work += 10
            if not self.finished or not (used := Counter(new.values())) <= loose:
                continue
            others = {other: words[other] for other in words if other != slot}
            for other, own in others.items():
                for cell in new.keys() & other:
                    place, self._work = other.index(cell), self._work + len(own)
                    others[other] = {each: own[each] for each in own if each[place] == new[cell]}
            for further, whole in self._placings(others, {**placed, **new}, loose - used):
                yield merit + further, whole


def _of_length(lexicon: Lexicon, length: int) -> tuple[np.typing.NDArray[np.intp], np.typing.NDArray[np.uint8]]:
    numbers = np.flatnonzero(lexicon.lengths == length)
    numbers = numbers[lexicon.traits[numbers] & np.uint16(Trait.ABBREVIATION) == 0]
    return numbers, lexicon.letters_of(numbers)[:, :length]

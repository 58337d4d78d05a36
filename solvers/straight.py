"""Finding a given word in a board's straight lines.

A set of cells is the bits of one integer, so a word is tried in every place at once, however many blanks there are.
"""

from collections import defaultdict
from collections.abc import Iterator

from solve_shot.solvers.board import BLANK, Board, Path
from solve_shot.solvers.language import Language
from solve_shot.solvers.trace import Face, Step, face


class Lines:
    def __init__(self, board: Board, language: Language, steps: tuple[Step, ...]) -> None:
        self.stride = board.width + 1  # the spare column keeps a word from wrapping round
        self.shifts = [down * self.stride + across for down, across in steps]
        self.cells = [divmod(bit, self.stride) for bit in range(board.height * self.stride)]
        showing: defaultdict[str, int] = defaultdict(int)
        for (row, column), tile in board.tiles.items():
            showing[tile] |= 1 << (row * self.stride + column)
        self.blanks = showing.pop(BLANK, 0)
        self.offers: defaultdict[str, list[tuple[str, Face, int]]] = defaultdict(list)  # by first letter
        for tile, cells in showing.items():
            for choice in (tile_face := face(tile, language)).choices:
                self.offers[choice[0]].append((choice, tile_face, cells))

    def places(self, word: str) -> Iterator[Path]:
        """Where a folded word lies, leaning on as few blanks as it can. A palindrome counts once."""
        runs = [(blanks, shift, *run) for shift in self.shifts for blanks, *run in self._runs(word, shift)]
        fewest, seen = min((run[0] for run in runs), default=0), set()
        for blanks, shift, tiles, ends in runs:
            while ends and blanks == fewest:
                ends ^= (lowest := ends & -ends)
                last = lowest.bit_length() - 1
                first = last - (tiles - 1) * shift
                if (span := frozenset((first, last))) not in seen:
                    seen.add(span)
                    yield tuple(self.cells[first + place * shift] for place in range(tiles))

    def _runs(self, word: str, shift: int) -> list[tuple[int, int, int]]:
        """In one direction: how many blanks and tiles spell the word, and the cells where it then ends."""
        spelling: list[defaultdict[tuple[int, int], int]] = [defaultdict(int) for _ in range(len(word) + 1)]
        spelling[0][0, 0] = -1  # every cell
        for spelt, letter in enumerate(word):
            for (blanks, tiles), ends in spelling[spelt].items():
                following = ends if not tiles else ends << shift if shift > 0 else ends >> -shift
                if reached := following & self.blanks:
                    spelling[spelt + 1][blanks + 1, tiles + 1] |= reached
                for choice, tile, cells in self.offers.get(letter, ()):
                    matches = word.startswith(choice, spelt) and tile.fits(word, spelt, len(choice))
                    if matches and (reached := following & cells):
                        spelling[spelt + len(choice)][blanks, tiles + 1] |= reached
        return [(blanks, tiles, ends) for (blanks, tiles), ends in spelling[-1].items()]

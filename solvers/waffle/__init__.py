"""Waffle: the words that a board's tiles spell once they are all green, and the fewest swaps that get there."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from solve_shot.solvers.answer import Answer, Entry, Solution
from solve_shot.solvers.board import HOLE, Cell, Path
from solve_shot.solvers.colours import MARKS
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.lexicon import Lexicon
from solve_shot.solvers.notice import CUT_SHORT, Notice
from solve_shot.solvers.position import Position
from solve_shot.solvers.search import Search
from solve_shot.solvers.slots import slot_paths
from solve_shot.solvers.waffle.fills import Fill, Filler
from solve_shot.solvers.waffle.swaps import Swap, fewest_swaps

SIDES = (5, 7)
PAR = {21: 10, 40: 20}  # by the number of tiles: the swaps in which a published board can be done
OVER_PAR = -4.0  # the merit of each swap more
MOST_RANKED = 30
CLOSE = 1.5  # a fill whose merit is within this of the best may well be the answer

NO_FILL = Notice("no-fill", "No words fit these tiles and colours. Check the letters and colours.", doubt="marks")
MISCOLOURED = Notice(
    "miscoloured", "No words fit these colours, so check them. The answer takes {count} to be wrong.", doubt="marks"
)
UNKNOWN_WORD = Notice(
    "unknown-word",
    "The letters left over make {word}, which we do not know. Check the letters and colours.",
    spoils=True,
    doubt="marks",
)
RIVAL = Notice("rival-fill", "Other words fit too. If a swap turns no tile green, try the next solution.")
DONE = Notice("done", "Every tile is green already.")


@dataclass(frozen=True, kw_only=True)
class Waffle(Position):
    marks: tuple[str, ...] = ()  # a string for each row, with . at the holes

    @property
    def tiles(self) -> dict[Cell, str]:
        return {cell: self.language.fold(tile) for cell, tile in self.board.tiles.items()}

    @property
    def colours(self) -> dict[Cell, str]:
        marks = {(r, c): mark for r, row in enumerate(self.marks) for c, mark in enumerate(row)}
        return {cell: marks[cell] for cell in self.board.tiles if cell in marks}

    @property
    def slots(self) -> list[Path]:
        """Across, and then down."""
        return [path for _, _, path in sorted(slot_paths(self.board), key=lambda slot: slot[1])]

    def implied(self) -> dict[str, Any]:
        """A row's colours may leave out its holes, or have any sign there."""
        if len(self.marks) != self.board.height:
            return {}
        return {"marks": tuple(map(_with_holes, self.marks, self.board.grid))}

    def check(self) -> None:
        board = self.board
        lattice = {(r, c) for r in range(board.height) for c in range(board.width) if not (r % 2 and c % 2)}
        if board.height not in SIDES or board.width not in SIDES or board.tiles.keys() != lattice:
            raise InputError("A Waffle is 5x5 or 7x7. Write . for each hole: every other cell of every other row.")
        for (row, _), tile in self.tiles.items():
            if len(tile) != 1 or tile not in self.language.alphabet:
                raise InputError(f"Each tile of a Waffle is one letter. Check row {row + 1}.")
        colours = self.colours
        if list(map(len, self.marks)) != [board.width] * board.height or set(colours.values()) - set(MARKS):
            raise InputError(
                f"A Waffle needs the colours of its {board.height} rows, G green, Y yellow or - grey, "
                "with . at the holes, as in `marks: G-Y-G, -.Y.-, ...`."
            )
        if odd := [word for word in self.locked if len(word) not in (board.height, board.width)]:
            raise InputError(f"The taken word {min(odd)} fits no row or column. Take it back.")

    def filler(self, lexicon: Lexicon) -> Filler:
        return Filler(self.tiles, self.colours, self.slots, lexicon, self.banned)


@dataclass(frozen=True)
class WaffleWord(Entry):
    doubtful: bool = False  # it is no word that we know


@dataclass(frozen=True)
class Finish(Answer):
    swaps: tuple[tuple[Swap, ...], ...] = ()  # for each solution
    suspects: tuple[Cell, ...] = ()  # the tiles whose letter or colour is likeliest to be wrong


def solve(puzzle: Waffle, search: Search) -> Finish:
    puzzle.check()
    filler, tiles, slots = puzzle.filler(search.lexicon), puzzle.tiles, puzzle.slots

    def with_locks(fills: Sequence[Fill]) -> list[Fill]:
        return [fill for fill in fills if puzzle.locked <= {_word(fill, slot) for slot in slots}]

    fills = sorted(with_locks(filler.exact()) or with_locks(filler.near()), key=lambda fill: -fill.merit)
    if not fills:
        return Finish("unsolved", reasons=(NO_FILL,), exhaustive=filler.finished)
    ranked: dict[tuple[str, ...], tuple[Fill, tuple[Swap, ...]]] = {}
    for fill in fills[: max(MOST_RANKED, search.top)]:
        if (words := tuple(_word(fill, slot) for slot in slots)) not in ranked and not (ranked and search.expired()):
            swaps = fewest_swaps(tiles, fill.letters)
            over_par = max(len(swaps) - PAR.get(len(tiles), len(swaps)), 0)
            ranked[words] = fill._replace(merit=fill.merit + OVER_PAR * over_par), swaps
    fills, plans = map(list, zip(*sorted(ranked.values(), key=lambda pair: -pair[0].merit), strict=True))
    best, reasons, suspects = fills[0], list[Notice](), fills[0].miscoloured
    if best.miscoloured:
        reasons.append(MISCOLOURED.about(count=f"{len(suspects)} tile{'s' * (len(suspects) > 1)}"))
    if best.unknown and (word := _word(best, best.unknown)) not in puzzle.locked:
        reasons.append(UNKNOWN_WORD.about(word=word))
        suspects = tuple(c for c in tiles if tiles[c] in word and (c in best.unknown or puzzle.colours[c] != "G"))
    notices = [RIVAL] * any(fill.merit > best.merit - CLOSE for fill in fills[1:2])
    notices += [DONE] * (not plans[0]) + [CUT_SHORT._replace(for_command="")] * (not filler.finished)
    return Finish(
        "partial" if reasons else "solved",
        tuple(_solution(puzzle, fill) for fill in fills[: search.top]),
        tuple(reasons),
        tuple(notices),
        exhaustive=filler.finished,
        swaps=tuple(plans[: search.top]),
        suspects=suspects,
    )


def _word(fill: Fill, slot: Path) -> str:
    return "".join(map(fill.letters.__getitem__, slot))


def _solution(puzzle: Waffle, fill: Fill) -> Solution:
    colours = puzzle.colours
    return tuple(
        WaffleWord(
            word := _word(fill, slot),
            slot,
            played=all(colours[cell] == "G" for cell in slot),
            doubtful=slot == fill.unknown and word not in puzzle.locked,
        )
        for slot in puzzle.slots
    )


def _with_holes(marks: str, row: Sequence[str]) -> str:
    own = [mark for mark, tile in zip(marks, row, strict=False) if tile != HOLE] if len(marks) == len(row) else [*marks]
    if len(own) != len(row) - row.count(HOLE):
        return marks
    return "".join(HOLE if tile == HOLE else own.pop(0).replace(HOLE, "-") for tile in row)

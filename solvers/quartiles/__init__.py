"""Quartiles: the words that one to four tiles spell, each tile at most once.

quartile   a word of four tiles; the puzzle's five use every tile once
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path as File

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.answer import Answer, Entry
from solve_shot.solvers.board import Cell, Path
from solve_shot.solvers.errors import InputError, TooLargeError
from solve_shot.solvers.lexicon import Lexicon, Trait, appeal
from solve_shot.solvers.lexicon.lexicon import KEY_TYPE, keys_of
from solve_shot.solvers.linear import load_weights, weighed
from solve_shot.solvers.notice import Notice
from solve_shot.solvers.position import Position
from solve_shot.solvers.search import Search

WEIGHTS = File(__file__).with_name("weights.json")
POINTS = (1, 2, 4, 8)  # by the number of tiles
QUARTILE = len(POINTS)
USUAL_TILES, MOST_TILES = 20, 32
LIKELY = 0.4  # a wrong try costs nothing
MOST_WORK = 1_000_000  # paths compared; a published board takes a few hundred

NO_WORDS = Notice("no-words", "These tiles spell no word. Check them.")
LEFT_OVER = Notice("left-over", "No word that we know is made of {tiles}. Check those tiles.", spoils=True)
ODD_COUNT = Notice("odd-count", "There are {count} tiles, and 20 is usual. Check that none is missing.", doubt="edges")

Spelt = dict[int, list[Path]]  # by word's number: each way to spell it, the longest first


@dataclass(frozen=True, kw_only=True)
class Quartiles(Position):
    """The taken words are those already found."""

    @property
    def tiles(self) -> dict[Cell, str]:
        return {cell: self.language.fold(tile) for cell, tile in self.board.tiles.items()}


@dataclass(frozen=True)
class TiledWord(Entry):
    quartile: bool = False


def solve(puzzle: Quartiles, search: Search) -> Answer:
    _check(puzzle)
    tiles, lexicon = puzzle.tiles, search.lexicon
    spelt = spellings(tiles, lexicon)
    numbers = np.fromiter(spelt, np.intp)
    odds = weighed(features(lexicon, numbers), load_weights(WEIGHTS)["chosen"]) if spelt else np.zeros(0)
    chances = np.where(lexicon.having(Trait.CUSTOM)[numbers], 1, 1 / (1 + np.exp(-odds.astype(np.float64))))
    words = list(map(lexicon.word, spelt))
    paths = {word: ways for word, ways in zip(words, spelt.values(), strict=True) if word not in puzzle.banned}
    chance = dict(zip(words, chances.tolist(), strict=True))
    merit = dict(zip(words, (chances + lexicon.familiarity(numbers)).tolist(), strict=True))
    for word in puzzle.locked:
        if not (ways := sorted(_ways(word, tiles), key=len, reverse=True)):
            raise InputError(f"The taken word {word} is not made of these tiles. Check them, or take it back.")
        paths[word], chance[word], merit[word] = ways, 1, 3
    if not paths:
        return Answer("unsolved", reasons=(NO_WORDS,), exhaustive=True)

    def entry(word: str, path: Path, *, quartile: bool = False) -> TiledWord:
        bonus, played = chance[word] < LIKELY and not quartile, word in puzzle.locked
        return TiledWord(word, path, played, bonus, POINTS[len(path) - 1], quartile)

    merits = {path: merit[word] for word, ways in paths.items() for path in ways}
    cover = {"".join(map(tiles.__getitem__, path)): path for path in best_cover(merits)}
    rest = [entry(word, ways[0]) for word, ways in paths.items() if word not in cover]
    is_playable = dict(zip(words, lexicon.playable[numbers].tolist(), strict=True))
    rest = [each for each in rest if not each.bonus or is_playable[each.word]]
    rest.sort(key=lambda each: (each.bonus, -chance[each.word] if each.bonus else -len(each.path), each.word))
    solution = (*(entry(word, path, quartile=True) for word, path in sorted(cover.items())), *rest)
    left = [tile for cell, tile in puzzle.board.tiles.items() if all(cell not in path for path in cover.values())]
    reasons = (LEFT_OVER.about(tiles=", ".join(left)),) * bool(left)
    notices = (ODD_COUNT.about(count=len(tiles)),) * (len(tiles) != USUAL_TILES)
    return Answer("partial" if left else "solved", (solution,), reasons, notices, exhaustive=True)


def spellings(tiles: Mapping[Cell, str], lexicon: Lexicon) -> Spelt:
    """A run of tiles grows for as long as some word starts with it."""
    cells, faces, found = list(tiles), keys_of(list(tiles.values())), Spelt()
    paths, starts = np.zeros((1, 0), np.intp), np.zeros(1, KEY_TYPE)
    for _ in range(QUARTILE if len(lexicon) else 0):
        runs, added = np.nonzero((paths[:, :, None] != np.arange(len(cells))).all(axis=1))
        starts = np.strings.add(starts[runs], faces[added]).astype(KEY_TYPE)
        nearest = np.searchsorted(lexicon.keys, starts).clip(max=len(lexicon) - 1)
        alive = np.strings.startswith(lexicon.keys[nearest], starts)
        paths, starts, nearest = np.column_stack([paths[runs], added])[alive], starts[alive], nearest[alive]
        whole = (lexicon.keys[nearest] == starts) & (lexicon.traits[nearest] & np.uint16(Trait.PHRASE) == 0)
        for number, path in zip(nearest[whole].tolist(), paths[whole].tolist(), strict=True):
            found.setdefault(number, []).insert(0, tuple(cells[place] for place in path))
    return found


def features(lexicon: Lexicon, numbers: NDArray[np.intp]) -> dict[str, NDArray[np.float64] | NDArray[np.bool_]]:
    """Those of any edited list, and more for a game that takes most of a dictionary, short words too."""
    found, lengths = appeal.features(lexicon, numbers), lexicon.lengths[numbers]
    found |= {"two letters": lengths == 2, "three letters": lengths == 3, "playable": lexicon.playable[numbers]}
    return found | {"taken by tile games": lexicon.chance_taken(numbers)}


def best_cover(merits: Mapping[Path, float]) -> list[Path]:
    """The most paths of four tiles that share none; of as many, those with the most merit."""
    work = 0

    def best(paths: Sequence[Path]) -> tuple[int, float, list[Path]]:
        nonlocal work
        found: tuple[int, float, list[Path]] = (0, 0.0, [])
        for place, path in enumerate(paths):
            work += len(paths)
            if found[0] and (work > MOST_WORK or len(paths) - place < found[0]):
                break
            count, merit, chosen = best([other for other in paths[place + 1 :] if set(path).isdisjoint(other)])
            found = max(found, (count + 1, merit + merits[path], [path, *chosen]))
        return found

    return best(sorted((path for path in merits if len(path) == QUARTILE), key=lambda path: -merits[path]))[2]


def _ways(word: str, tiles: Mapping[Cell, str], used: Path = ()) -> Iterator[Path]:
    if not word:
        yield used
    for cell, tile in tiles.items() if word and len(used) < QUARTILE else ():
        if cell not in used and word.startswith(tile):
            yield from _ways(word[len(tile) :], tiles, (*used, cell))


def _check(puzzle: Quartiles) -> None:
    if len(puzzle.board.tiles) > MOST_TILES:
        raise TooLargeError(
            f"Quartiles may have {MOST_TILES} tiles at most, and has 20. Put spaces only between tiles."
        )
    for (row, _), tile in puzzle.board.tiles.items():
        if not tile.isalpha() or not set(puzzle.language.fold(tile) or "?") <= set(puzzle.language.alphabet):
            raise InputError(
                f"Each tile of Quartiles is a few letters, and {tile} in row {row + 1} is not. Correct it."
            )

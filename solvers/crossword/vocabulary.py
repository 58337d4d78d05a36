"""Turning runs and words into the engine's gaps and banks."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from solve_shot.solvers.crossword.bank import Bank, spelled_out
from solve_shot.solvers.crossword.filler import Wanted
from solve_shot.solvers.crossword.grid import Run
from solve_shot.solvers.crossword.house_rules import HouseRules
from solve_shot.solvers.crossword.merit import FAIR, Merits
from solve_shot.solvers.crossword.network import Fill, Gap
from solve_shot.solvers.crossword.puzzle import Crossword
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.lexicon import Lexicon
from solve_shot.solvers.position import Position


class Task(NamedTuple):
    """The runs that are still to be filled, and a gap for each."""

    runs: list[Run]
    gaps: list[Gap]
    wanted: Wanted

    @property
    def hopeless(self) -> list[Run]:
        """The runs that no word fits, whatever crosses them."""
        return [run for run, gap in zip(self.runs, self.gaps, strict=True) if not gap.options]

    def poor_words(self, fill: Fill) -> list[str]:
        banks = {gap: self.gaps[gap].bank for gap in fill}
        return sorted(banks[gap].word(word) for gap, word in fill.items() if banks[gap].merit[word] < FAIR)

    def words(self, fill: Fill) -> dict[Run, str]:
        return {self.runs[gap]: self.gaps[gap].bank.word(word) for gap, word in fill.items()}


def from_list(puzzle: Position, runs: Sequence[Run], words: Sequence[str], merits: Mapping[str, float]) -> Task:
    """Each word may be used as often as it is listed. The list sets the alphabet, so any script will do."""
    stock = Counter(word for word in words if word not in puzzle.banned) | Counter(puzzle.locked)
    stock -= Counter(run.pattern for run in runs if run.filled)
    alphabet, listed = "".join(sorted(set().union(*stock))) or "A", sorted(stock.elements())

    def bank(length: int) -> Bank:
        fitting = [word for word in listed if len(word) == length]
        merit = np.array([merits.get(word, 1.0) for word in fitting])
        return Bank(alphabet, spelled_out(fitting, length, alphabet), merit)

    return _task(puzzle, runs, bank)


def from_lexicon(puzzle: Crossword, runs: Sequence[Run], lexicon: Lexicon) -> Task:
    """Each word may be used once. A locked word need not be in the lexicon, and has the top score."""
    played = {run.pattern for run in runs if run.filled}
    locked = sorted(puzzle.locked - played)
    alphabet = "".join(dict.fromkeys(lexicon.language.alphabet + "".join(locked)))
    withheld = [number for word in puzzle.banned | puzzle.locked | played if (number := lexicon.find(word)) >= 0]
    merits, rules = Merits(lexicon), HouseRules(puzzle.language, played, locked)
    lengths = lexicon.lengths * merits.usable
    lengths[withheld] = 0

    def bank(length: int) -> Bank:
        numbers, extra = np.flatnonzero(lengths == length), [word for word in locked if len(word) == length]
        merit = merits.of(numbers)
        scores = np.where(np.isfinite(lexicon.score[numbers]), lexicon.score[numbers], np.rint(100 * merit))
        kept = slice(None) if puzzle.min_score is None else scores >= np.float32(puzzle.min_score)
        known = lexicon.letters.take(numbers[kept], axis=0)[:, :length].reshape(-1, length)
        letters = np.concatenate([known.astype(np.int16), spelled_out(extra, length, alphabet)])
        merit, scores = np.append(merit[kept], [1] * len(extra)), np.append(scores[kept], [100] * len(extra))
        return Bank(alphabet, letters, merit, scores, rules)

    return _task(puzzle, runs, bank)


def check_words(puzzle: Position, runs: Sequence[Run]) -> None:
    """Refuses a ban or a lock that the board rules out."""
    played = {run.pattern for run in runs if run.filled}
    if banned := played & puzzle.banned:
        raise InputError(f"The refused word {min(banned)} is filled in already. Empty its cells, or take it back.")
    for word in sorted(puzzle.locked - played):
        if not any(run.fits(word) for run in runs):
            raise InputError(f"The taken word {word} fits no slot. Check the letters, or take it back.")


def _task(puzzle: Position, runs: Sequence[Run], bank: Callable[[int], Bank]) -> Task:
    check_words(puzzle, runs)
    open_runs = [run for run in runs if not run.filled]
    banks = {length: bank(length) for length in {len(run.shown) for run in open_runs}}
    gaps = [Gap(run.squares, banks[len(run.shown)], banks[len(run.shown)].matching(run.shown)) for run in open_runs]
    locked = sorted(puzzle.locked - {run.pattern for run in runs if run.filled})
    return Task(open_runs, gaps, [(banks[len(word)], banks[len(word)].matching(word)) for word in locked])

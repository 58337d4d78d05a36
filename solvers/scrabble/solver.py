"""The Scrabble family: the moves that score most, or that are best once the tiles that they keep are weighed."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.answer import Answer, Solution
from solve_shot.solvers.board import BLANK
from solve_shot.solvers.errors import InputError, TooLargeError
from solve_shot.solvers.language import ENGLISH
from solve_shot.solvers.lexicon import AMERICAN, LIKELY, NO_WORD, Lexicon, Trait, custom, read_word_list
from solve_shot.solvers.notice import Notice
from solve_shot.solvers.scrabble.moves import Moves
from solve_shot.solvers.scrabble.puzzle import Formed, Scrabble, runs
from solve_shot.solvers.scrabble.rules import RACK_SIZE, RULES
from solve_shot.solvers.scrabble.tile_checks import check_tiles, tile_notices
from solve_shot.solvers.search import Search

LARGEST_SIDE = 21
MOST_BLANKS = 3
LONG_SHOT = 0.15  # a move that the game is less likely to take is not worth a try
TRIES = 0.4  # the most of the moves given that may be tries, as a share

NO_MOVE = Notice("no-move", "The rack makes no word on this board. Swap tiles or pass, or check the rack.")
NO_SUCH_MOVE = Notice("no-such-move", "No move makes {words}. Check the rack and the board, or take the word back.")
NO_PREMIUMS = Notice(
    "no-premiums",
    "{game} has no usual board of {height}x{width}, so the scores count no premium squares. "
    "Write 2L, 3L, 2W or 3W in each.",
)
OTHER_LAYOUT = Notice(
    "other-layout", "The premium squares are those of {other}, not of {game}. Clear them all to get the usual ones."
)
UNREAD_TILES = Notice(
    "unread-tiles", "Moves that touch a ? on the board are left out. Write its letter, as in E or E*."
)
COLLINS_GAME = Notice(
    "collins-game",
    "{word} is on the board, and only Collins-style games take it. Set the lexicon to collins for more moves.",
    "Use --lexicon collins.",
)


def solve(puzzle: Scrabble, search: Search) -> Answer:
    _check(puzzle)
    lexicon = _with_locked_words(puzzle, search.lexicon)
    taken = lexicon.playable_in(puzzle.lexicon or AMERICAN)
    for words, is_taken in ((puzzle.locked, True), (puzzle.banned, False)):
        taken[[number for word in words if (number := lexicon.find(word)) != NO_WORD]] = is_taken

    notices = tuple(_notices(puzzle, lexicon))
    best = _Ranking(Moves(puzzle, lexicon, taken), search.min_length or 0).best(search.top)
    if best:
        return Answer("solved", tuple(best), notices=notices, exhaustive=True)
    reason = NO_SUCH_MOVE.about(words=" and ".join(sorted(puzzle.locked))) if puzzle.lock else NO_MOVE
    return Answer("unsolved", reasons=(reason,), notices=notices, exhaustive=True)


def _check(puzzle: Scrabble) -> None:
    board = puzzle.board
    if max(board.height, board.width) > LARGEST_SIDE:
        raise TooLargeError(
            f"The board is {board.height}x{board.width}, and the limit is {LARGEST_SIDE} squares a side."
        )
    if not puzzle.rack:
        raise InputError("The rack is missing. Give its letters, with ? for a blank.", "Use --rack AEINRS?.")
    if len(puzzle.held) > RACK_SIZE or puzzle.rack.count(BLANK) > MOST_BLANKS:
        raise TooLargeError(f"A rack holds at most {RACK_SIZE} tiles, of which {MOST_BLANKS} may be blanks. Check it.")
    check_tiles(puzzle)


def _with_locked_words(puzzle: Scrabble, lexicon: Lexicon) -> Lexicon:
    if unknown := sorted(word for word in puzzle.locked if lexicon.find(word) == NO_WORD):
        return custom(read_word_list("\n".join(unknown), puzzle.language), puzzle.language, lexicon)
    return lexicon


def _notices(puzzle: Scrabble, lexicon: Lexicon) -> Iterator[Notice]:
    board, game = puzzle.board, puzzle.game
    yield from tile_notices(puzzle)
    if not puzzle.premiums and not (board.height == board.width and board.height in game.layouts):
        yield NO_PREMIUMS.about(game=game.title, height=board.height, width=board.width)
    if board.bonuses and not puzzle.pictured and puzzle.premiums != puzzle.usual_premiums(game):
        others = (rules for rules in RULES.values() if puzzle.premiums == puzzle.usual_premiums(rules))
        yield from (OTHER_LAYOUT.about(game=game.title, other=other.title) for other in others if puzzle.premiums)
    if BLANK in puzzle.letters.values():
        yield UNREAD_TILES
    if not puzzle.lexicon:
        words = ("".join(map(puzzle.letters.__getitem__, run)) for run in runs(puzzle.letters))
        numbers = [number for word in words if (number := lexicon.find(word)) != NO_WORD]
        only = [
            number for number in numbers if lexicon.traits[number] & (Trait.COLLINS | Trait.CUSTOM) == Trait.COLLINS
        ]
        yield from (COLLINS_GAME.about(word=lexicon.word(number)) for number in only[:1])


class _Ranking:
    """The moves that make the locked words: those that the game is likely to take, and then the rest."""

    def __init__(self, moves: Moves, min_length: int) -> None:
        self.moves, self.family = moves, moves.puzzle.lexicon or AMERICAN
        self.locked = [moves.lexicon.find(word) for word in moves.puzzle.locked]
        formed, worth = moves.formed(), moves.leave_worths[moves.leave]
        self.chances = self._word_chances(formed).prod(axis=1)
        self.points = moves.score + worth if moves.puzzle.order == "leave" else moves.score
        self.wanted = moves.lexicon.lengths[moves.word] >= min_length
        for number in self.locked:
            self.wanted &= (formed == number).any(axis=1)
        is_risky = self.chances < LIKELY
        ranked = np.lexsort(
            (-worth, -self.chances.round(1), -self.points * np.where(is_risky, self.chances, 1), is_risky)
        )
        self.ranked = ranked[self.wanted[ranked]]

    def best(self, count: int) -> list[Solution]:
        """The last few give way to riskier moves that would beat the first."""
        found = dict(islice(self._solutions(self.ranked), count))
        if not found or self.chances[first := next(iter(found))] < LIKELY:
            return list(found.values())
        tries = dict(islice(self._tries(first), round(TRIES * count)))
        others = [move for number, move in found.items() if number not in tries][: count - len(tries)]
        return sorted([*others, *tries.values()], key=lambda move: (move[0].doubtful, not move[0].gain))

    def _tries(self, first: int) -> Iterator[tuple[int, Solution]]:
        """By what a try is expected to gain. Each has another word in doubt, since one refusal settles that word."""
        gains, scores = self.points - self.points[first], self.moves.score
        numbers = np.flatnonzero(self.wanted & (gains > 0) & (scores > scores[first]) & (self.chances >= LONG_SHOT))
        numbers, tried = numbers[np.argsort(-(gains * self.chances)[numbers], kind="stable")], set[str]()
        for number, (main, *crossed) in self._solutions(numbers):
            if main.risks and tried.isdisjoint(main.risks):
                tried.update(main.risks)
                yield number, (replace(main, gain=int(scores[number] - scores[first])), *crossed)

    def _word_chances(self, words: NDArray[np.intp]) -> NDArray[np.float64]:
        chances, is_open = np.ones(words.shape), ~np.isin(words, [NO_WORD, *self.locked])
        chances[is_open] = self.moves.lexicon.chance_taken(words[is_open], self.family)
        return chances

    def _solutions(self, numbers: NDArray[np.intp]) -> Iterator[tuple[int, tuple[Formed, ...]]]:
        """A lock that has its squares is a word that the player has played."""
        moves, puzzle = self.moves, self.moves.puzzle
        played = {(puzzle.language.fold(word), path) for word, path in puzzle.lock if path}
        for number in numbers.tolist():
            words, paths = zip(*moves.words(number), strict=True)
            spelt = list(map(moves.lexicon.word, words))
            if played <= set(zip(spelt, paths, strict=True)):
                chances = dict(zip(spelt, self._word_chances(np.array(words)).tolist(), strict=True))
                risks = _risks(chances) if self.chances[number] < LIKELY else ()
                main, *crossed = (
                    Formed(word, path, (word, path) in played, doubtful=word in risks)
                    for word, path in zip(spelt, paths, strict=True)
                )
                yield number, (self._whole_move(main, number, risks), *crossed)

    def _whole_move(self, main: Formed, number: int, risks: tuple[str, ...]) -> Formed:
        moves, chance = self.moves, float(self.chances[number])
        return replace(
            main,
            score=int(moves.score[number]),
            doubtful=bool(risks),
            risks=risks,
            chance=round(chance, 2) if risks and moves.puzzle.language == ENGLISH else 0.0,
            blanks=moves.blanks(number),
            leave=moves.rack.tiles(moves.leave[number]),
            leave_worth=round(float(moves.leave_worths[moves.leave[number]]), 1),
        )


def _risks(chances: dict[str, float]) -> tuple[str, ...]:
    """The words that put a move in doubt. If it takes several together to do so, it is the weakest."""
    return tuple(word for word, chance in chances.items() if chance < LIKELY) or (
        min(chances, key=chances.__getitem__),
    )

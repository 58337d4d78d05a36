"""The Scrabble family: the moves that score most, or that are best once the tiles that they keep are weighed."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.answer import Answer, Solution
from solve_shot.solvers.board import BLANK
from solve_shot.solvers.errors import InputError, TooLargeError
from solve_shot.solvers.lexicon import NO_WORD, Lexicon, custom, read_word_list
from solve_shot.solvers.notice import Notice
from solve_shot.solvers.scrabble.moves import Moves
from solve_shot.solvers.scrabble.puzzle import Formed, Scrabble
from solve_shot.solvers.scrabble.rules import RACK_SIZE, RULES
from solve_shot.solvers.scrabble.tile_checks import check_tiles, tile_notices
from solve_shot.solvers.search import Search

LARGEST_SIDE = 21
MOST_BLANKS = 3
LIKELY = 0.8  # a word that the game is less likely to take is marked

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


def solve(puzzle: Scrabble, search: Search) -> Answer:
    _check(puzzle)
    lexicon = _with_locked_words(puzzle, search.lexicon)
    taken = lexicon.playable.copy()
    for words, is_taken in ((puzzle.locked, True), (puzzle.banned, False)):
        taken[[number for word in words if (number := lexicon.find(word)) != NO_WORD]] = is_taken

    moves, notices = Moves(puzzle, lexicon, taken), tuple(_notices(puzzle))
    ranked, is_safe = _ranked(moves, search.min_length or 0)
    best = list(islice(_solutions(moves, ranked), search.top))
    if len(best) == search.top > 1 and not puzzle.lock and not is_safe[: search.top].any():
        best[-1] = next(_solutions(moves, ranked[is_safe]), best[-1])  # in case the game refuses them all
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


def _notices(puzzle: Scrabble) -> Iterator[Notice]:
    board, game = puzzle.board, puzzle.game
    yield from tile_notices(puzzle)
    if not puzzle.premiums and not (board.height == board.width and board.height in game.layouts):
        yield NO_PREMIUMS.about(game=game.title, height=board.height, width=board.width)
    if board.bonuses and not puzzle.pictured and puzzle.premiums != puzzle.usual_premiums(game):
        others = (rules for rules in RULES.values() if puzzle.premiums == puzzle.usual_premiums(rules))
        yield from (OTHER_LAYOUT.about(game=game.title, other=other.title) for other in others if puzzle.premiums)
    if BLANK in puzzle.letters.values():
        yield UNREAD_TILES


def _ranked(moves: Moves, min_length: int) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
    """The moves that make the locked words, best first, and whether the game is likely to take each."""
    lexicon, formed = moves.lexicon, moves.formed()
    wanted = lexicon.lengths[moves.word] >= min_length
    for word in moves.puzzle.locked:
        wanted &= (formed == lexicon.find(word)).any(axis=1)
    chances = np.ones(formed.shape)
    chances[formed != NO_WORD] = lexicon.chance_taken(formed[formed != NO_WORD])
    is_safe, worth = chances.min(axis=1) >= LIKELY, moves.leave_worths[moves.leave]
    points = moves.score + worth if moves.puzzle.order == "leave" else moves.score
    ranked = np.lexsort((-chances[:, 0], -worth, ~is_safe, -points))
    return ranked[wanted[ranked]], is_safe[ranked[wanted[ranked]]]


def _solutions(moves: Moves, numbers: NDArray[np.intp]) -> Iterator[Solution]:
    """A lock that has its squares is a word that the player has played."""
    puzzle, lexicon = moves.puzzle, moves.lexicon
    played = {(puzzle.language.fold(word), path) for word, path in puzzle.lock if path}
    for number in numbers:
        words, paths = zip(*moves.words(number), strict=True)
        spelt = list(map(lexicon.word, words))
        if played <= set(zip(spelt, paths, strict=True)):
            main, *crossed = (
                Formed(word, path, (word, path) in played, doubtful=chance < LIKELY and word not in puzzle.locked)
                for word, path, chance in zip(spelt, paths, lexicon.chance_taken(words).tolist(), strict=True)
            )
            leave, worth = moves.rack.tiles(moves.leave[number]), float(moves.leave_worths[moves.leave[number]])
            score, blanks = int(moves.score[number]), moves.blanks(number)
            yield replace(main, score=score, blanks=blanks, leave=leave, leave_worth=round(worth, 1)), *crossed

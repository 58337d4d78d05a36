"""The Scrabble family: the moves that are likeliest to win the game, or that score most."""

from collections.abc import Iterator

from solve_shot.solvers.board import BLANK
from solve_shot.solvers.errors import InputError, TooLargeError
from solve_shot.solvers.lexicon import NO_WORD, Lexicon, Trait, custom, read_word_list
from solve_shot.solvers.notice import Notice
from solve_shot.solvers.scrabble.advice import Advice
from solve_shot.solvers.scrabble.kit import Kit
from solve_shot.solvers.scrabble.moves import Moves
from solve_shot.solvers.scrabble.puzzle import Scrabble, runs
from solve_shot.solvers.scrabble.rack import Racks
from solve_shot.solvers.scrabble.ranking import Ranking
from solve_shot.solvers.scrabble.review import read_move
from solve_shot.solvers.scrabble.rules import LARGEST_RACK, RULES
from solve_shot.solvers.scrabble.tile_checks import check_tiles, tile_notices
from solve_shot.solvers.scrabble.tracking import Tracker
from solve_shot.solvers.scrabble.valuation import Valuation
from solve_shot.solvers.search import Search

LARGEST_SIDE = 27
MOST_BLANKS = 4

NO_MOVE = Notice("no-move", "The rack makes no word on this board. Swap tiles or pass, or check the rack.")
NO_SUCH_MOVE = Notice("no-such-move", "No move makes {words}. Check the rack and the board, or take the word back.")
NOT_A_MOVE = Notice(
    "not-a-move",
    "Your move, {move}, was not reviewed: the rules, the rack or the dictionary do not allow it. "
    "Check it, and give the board as it was before the move.",
)
NOT_SIMULATED = Notice(
    "not-simulated",
    "There was no time to simulate enough games, so no chance of winning is given.",
    "Raise --time-limit.",
)
NEARLY_OVER = Notice(
    "nearly-over", "With so few tiles in the bag, a longer search often finds a better move.", "Use --improve."
)
NO_PREMIUMS = Notice(
    "no-premiums",
    "{game} has no usual board of {height}x{width}, so the scores count no premium squares. Write each as in 2L or 3W.",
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


def solve(puzzle: Scrabble, search: Search) -> Advice:
    _check(puzzle)
    lexicon = _with_locked_words(puzzle, search.lexicon)
    taken = lexicon.playable_in(puzzle.family)
    for words, is_taken in ((puzzle.locked, True), (puzzle.banned, False)):
        taken[[number for word in words if (number := lexicon.find(word)) != NO_WORD]] = is_taken

    kit, tracker, own = Kit(puzzle, lexicon, taken), Tracker(puzzle), read_move(puzzle.move) if puzzle.move else None
    racks = Racks(kit.counts(puzzle.held))
    moves = Moves(
        kit, kit.board, racks, racks.whole, tracker.swappable, every_blank=tracker.is_endgame and puzzle.plays_to_win
    )
    valuation = Valuation(puzzle, lexicon, moves, tracker)
    ranking = Ranking(valuation, search, own)
    best = ranking.best()
    reason = NO_SUCH_MOVE.about(words=" and ".join(sorted(puzzle.locked))) if puzzle.lock else NO_MOVE
    unplayable = [NOT_A_MOVE.about(move=puzzle.move)] if own and not ranking.own else []
    may_simulate = bool(valuation.opens) and valuation.is_trusted and not (search.improve and valuation.wins)
    is_hasty = valuation.is_nearly_over and not valuation.wins
    advised = [NOT_SIMULATED if search.improve else NEARLY_OVER] * (may_simulate and (search.improve or is_hasty))
    return Advice(
        "solved" if best else "unsolved",
        tuple(best),
        () if best else (reason,),
        (
            *_notices(puzzle, lexicon),
            *tracker.notices(),
            *unplayable,
            *advised,
        ),
        exhaustive=not valuation.endgame or valuation.endgame.is_exact,
        unseen=tracker.unseen,
        in_bag=tracker.in_bag if tracker.is_exact else puzzle.bag,
        highest=ranking.compared(ranking.highest),
        may_simulate=may_simulate,
        own_move=ranking.compared(ranking.own),
    )


def _check(puzzle: Scrabble) -> None:
    board = puzzle.board
    if max(board.height, board.width) > LARGEST_SIDE:
        raise TooLargeError(
            f"The board is {board.height}x{board.width}, and the limit is {LARGEST_SIDE} squares a side."
        )
    if not puzzle.rack:
        raise InputError("The rack is missing. Give its letters, with ? for a blank.", "Use --rack AEINRS?.")
    if len(puzzle.held) > LARGEST_RACK or puzzle.rack.count(BLANK) > MOST_BLANKS:
        raise TooLargeError(
            f"A rack holds at most {LARGEST_RACK} tiles, of which {MOST_BLANKS} may be blanks. Check it."
        )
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

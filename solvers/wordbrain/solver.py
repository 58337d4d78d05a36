"""From a puzzle to an answer, with advice where there is no good one."""

from solve_shot.solvers.answer import Answer
from solve_shot.solvers.notice import CUT_SHORT, Notice
from solve_shot.solvers.search import Search
from solve_shot.solvers.wordbrain.game import Game
from solve_shot.solvers.wordbrain.level import level_of
from solve_shot.solvers.wordbrain.lines import IMPLAUSIBLE, UNKNOWN, Line, oddness, solution_of
from solve_shot.solvers.wordbrain.puzzle import WordBrain
from solve_shot.solvers.wordbrain.ranking import chance_of_first, ranked, ranked_openings
from solve_shot.solvers.wordbrain.stages import Stages
from solve_shot.solvers.wordbrain.weights import fitted

SURE_ENOUGH = 0.9  # a first solution that is less likely than this comes with a notice

RESTART = Notice("restart", "Restart the level: a right word on the wrong tiles seems to have stranded the rest.")
ODD_ENDING = Notice("odd-ending", "Only unusual words use up these tiles, so the game is unlikely to take them.")
ODD_WORDS = Notice("odd-words", "The best solution has unusual words. Check the letters and lengths.")
CLOSE_CALL = Notice("close-call", "Another solution may be the game's. If the game refuses a word, try the next.")
NO_SOLUTION = Notice("no-solution", "{verdict}. Check {suspects}; if you have played words already, restart the level.")
NO_ENDING = Notice("no-ending", "{verdict}; if you have played nothing yet, check {suspects}.")
OPENINGS = Notice("openings", "These are the likeliest words to play next.")
LAST_LETTERS = Notice(
    "last-letters", "These words leave {letters}, which may spell a word that the dictionary lacks.", spoils=True
)
UNKNOWN_WORD = Notice(
    "unknown-word",
    "If the dictionary lacks one answer, the level may be {words}, where {unknown} is made of the letters {letters}.",
    "Give that word with --lock to go on.",
    spoils=True,
)


def solve(puzzle: WordBrain, search: Search) -> Answer:
    level = level_of(puzzle)
    if not level.slots:
        return Answer("solved", (level.played,), exhaustive=True)
    found = Stages(Game(level, search.lexicon, puzzle.banned, fitted(), puzzle.theme), search).run()
    cut_short = search.expired() and not found.exhaustive
    return (_whole if found.solutions else _unfinished)(puzzle, found, search, cut_short)


def _whole(puzzle: WordBrain, found: Stages, search: Search, cut_short: bool) -> Answer:
    game = found.game
    lines = ranked(found.solutions)
    solutions = tuple(solution_of(line, game) for line in lines[: search.top])
    odd = all(oddness(line, game) > IMPLAUSIBLE for line in lines)
    if odd and game.level.mid_game and not cut_short:
        return Answer("partial", solutions, (RESTART, ODD_ENDING), exhaustive=found.exhaustive)
    notices = [ODD_WORDS] * odd + [CUT_SHORT] * (cut_short and not search.improve)
    notices += [CLOSE_CALL] * (not odd and chance_of_first(lines, game) < SURE_ENOUGH)
    notices += [_gap_advice(puzzle, found.gapped, game)] if found.gapped else []
    return Answer("solved", solutions, notices=tuple(notices), exhaustive=found.exhaustive)


def _unfinished(puzzle: WordBrain, found: Stages, search: Search, cut_short: bool) -> Answer:
    game, advice = found.game, _cause(puzzle, found, cut_short)
    lines = ranked_openings(found.openings, found.gapped, game)[: search.top]
    solutions = tuple(solution_of(line, game) for line in lines)
    leftover = puzzle.board.leftover(entry.path for entry in solutions[0]) if solutions else None
    if lines and len(lines[0].moves) == len(game.slots) - 1:
        advice += [LAST_LETTERS.about(letters=leftover)]
    else:
        advice += [OPENINGS] * bool(lines)
        advice += [_gap_advice(puzzle, found.gapped, game)] if found.gapped and len(game.slots) > 1 else []
    return Answer(
        "partial" if lines else "unsolved", solutions, tuple(advice), leftover=leftover, exhaustive=found.exhaustive
    )


def _gap_advice(puzzle: WordBrain, line: Line, game: Game) -> Notice:
    entries = solution_of(line, game)
    letters = puzzle.board.leftover(entry.path for entry in entries if entry.word != UNKNOWN)
    return UNKNOWN_WORD.about(words=", ".join(entry.word for entry in entries), unknown=UNKNOWN, letters=letters)


def _cause(puzzle: WordBrain, found: Stages, cut_short: bool) -> list[Notice]:
    if cut_short:
        return [CUT_SHORT]
    verdict = "The dictionary allows no solution" if found.exhaustive else "No solution was found"
    suspects = ["letters", "lengths", *["hints"] * bool(puzzle.hints), *["words taken"] * bool(puzzle.lock)]
    *others, last = suspects + ["words refused"] * bool(puzzle.ban)
    check = f"the {', '.join(others)} and {last}"
    if found.game.level.mid_game:
        return [RESTART, NO_ENDING.about(verdict=verdict, suspects=check)]
    return [NO_SOLUTION.about(verdict=verdict, suspects=check)]

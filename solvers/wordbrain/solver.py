"""From a puzzle to an answer, with advice where there is no good one."""

from solve_shot.solvers.answer import Answer
from solve_shot.solvers.puzzle import Puzzle
from solve_shot.solvers.search import Search
from solve_shot.solvers.wordbrain.game import Game
from solve_shot.solvers.wordbrain.level import level_of
from solve_shot.solvers.wordbrain.lines import IMPLAUSIBLE, UNKNOWN, Line, oddness, solution_of
from solve_shot.solvers.wordbrain.ranking import ranked, ranked_openings
from solve_shot.solvers.wordbrain.stages import Stages
from solve_shot.solvers.wordbrain.weights import fitted

RESTART = "Restart the level: a right word on the wrong tiles seems to have stranded the rest."
CUT_SHORT = "The search was cut short, so there may be a likelier solution. Allow it more time (--time-limit)."
ODD_WORDS = "The best solution has unusual words. If the game refuses one, ban it, and check the letters and lengths."


def solve(puzzle: Puzzle, search: Search) -> Answer:
    level = level_of(puzzle)
    if not level.slots:
        return Answer("solved", (level.played,), exhaustive=True)
    found = Stages(Game(level, search.lexicon, puzzle.banned, fitted()), search).run()
    cut_short = search.expired() and not found.exhaustive
    return (_whole if found.solutions else _unfinished)(puzzle, found, search, cut_short)


def _whole(puzzle: Puzzle, found: Stages, search: Search, cut_short: bool) -> Answer:
    game = found.game
    lines = ranked(found.solutions, game, puzzle.theme)
    solutions = tuple(solution_of(line, game) for line in lines[: search.top])
    odd = all(oddness(line, game) > IMPLAUSIBLE for line in lines)
    if odd and game.level.mid_game and not cut_short:
        message = f"{RESTART} Only unusual words use up these tiles, so the game is unlikely to take them."
        return Answer("partial", solutions, message, exhaustive=found.exhaustive)
    notices = [ODD_WORDS] * odd + [CUT_SHORT] * (cut_short and not search.improve)
    notices += [_gap_advice(puzzle, found.gapped, game)] if found.gapped else []
    return Answer("solved", solutions, notices=tuple(notices), exhaustive=found.exhaustive)


def _unfinished(puzzle: Puzzle, found: Stages, search: Search, cut_short: bool) -> Answer:
    game, advice = found.game, _cause(puzzle, found, cut_short)
    lines = ranked_openings(found.openings, found.gapped, game)[: search.top]
    solutions = tuple(solution_of(line, game) for line in lines)
    leftover = puzzle.board.leftover(entry.path for entry in solutions[0]) if solutions else None
    if lines and len(lines[0].moves) == len(game.slots) - 1:
        advice += f" These words leave {leftover}: if that spells a word that the dictionary lacks, lock it."
    else:
        advice += " These are the likeliest words to play next." * bool(lines)
        advice += f" {_gap_advice(puzzle, found.gapped, game)}" if found.gapped and len(game.slots) > 1 else ""
    return Answer("partial" if lines else "unsolved", solutions, advice, leftover=leftover, exhaustive=found.exhaustive)


def _gap_advice(puzzle: Puzzle, line: Line, game: Game) -> str:
    entries = solution_of(line, game)
    letters = puzzle.board.leftover(entry.path for entry in entries if entry.word != UNKNOWN)
    return (
        f"If the dictionary lacks one answer, the level may be {', '.join(entry.word for entry in entries)}, "
        f"where {UNKNOWN} is made of the letters {letters}: lock that word to go on."
    )


def _cause(puzzle: Puzzle, found: Stages, cut_short: bool) -> str:
    if cut_short:
        return "The search was cut short before it found a solution. Allow it more time (--time-limit)."
    verdict = "The dictionary allows no solution" if found.exhaustive else "No solution was found"
    suspects = ["letters", "lengths", *["hints"] * bool(puzzle.hints), *["locks"] * bool(puzzle.lock)]
    *others, last = suspects + ["bans"] * bool(puzzle.ban)
    check = f"the {', '.join(others)} and {last}"
    if found.game.level.mid_game:
        return f"{RESTART} {verdict}; if you have played nothing yet, check {check}."
    return f"{verdict}. Check {check}; if you have played words already, restart the level."

"""From a source to a result: load, read, settle the game, solve."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from solve_shot import files, loading
from solve_shot.clues import check_count
from solve_shot.games import GAMES
from solve_shot.hints import hint
from solve_shot.options import Options
from solve_shot.result import Result
from solve_shot.shot import Shot
from solve_shot.solvers.answer import Answer
from solve_shot.solvers.board import EMPTY
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.language import Language
from solve_shot.solvers.lexicon import Lexicon
from solve_shot.solvers.puzzle import Lock, Puzzle
from solve_shot.solvers.search import Search, Solver
from solve_shot.text_puzzle import check_size
from solve_shot.typed_game import infer_game

if TYPE_CHECKING:
    from PIL.Image import Image

    from solve_shot.loading import Source

NO_BOARD = (
    "No word game was found in this image. Send a sharp screenshot that shows the whole board, "
    "mark the board's corners, or type its letters."
)


def solve(source: Source, **options: Any) -> Result:
    """Solves an image or a text puzzle, given as a path or as bytes; or a Pillow image, a Puzzle or a result's Shot.

    A string of several lines is the text puzzle itself.
    The options are the fields of `Options`. Bad input raises nothing: it gives a result with the status `error`.
    """
    settings = Options(**options)
    result = Result(loading.name_of(source), "read")
    try:
        settings.check()
        _run(source, settings, result)
    except InputError as error:
        result.status, result.message, result.error = "error", str(error), error
    return result


def warm_up() -> None:
    """Builds every cache and loads every model, so that no later call waits for one."""
    from solve_shot import samples

    for sample in samples.paths():
        solve(sample).png()


def _run(source: Source, options: Options, result: Result) -> None:
    """Fills in the result stage by stage, so that an error keeps what was read before it."""
    loaded = loading.load(source, result.notices)
    board = _correction(options, loaded, result.notices)
    given = options.applied(board or (loaded if isinstance(loaded, Puzzle) else _no_clues(loaded)))
    lexicon = _lexicon_loader(given.language, options, result.notices)
    puzzle = given
    if not isinstance(loaded, Puzzle):
        from solve_shot import looking  # typed puzzles do without OpenCV

        shot = looking.look(loaded, given, options, lexicon)
        result.shot = shot = looking.corrected(shot, board) if board else shot
        result.notices += shot.notices
        if not shot.puzzle:
            result.status, result.message = "no-board", NO_BOARD
            return
        puzzle = options.applied(shot.puzzle)
        result.doubtful = shot.grid.doubtful if shot.grid and not board else []

    result.puzzle = _trimmed(puzzle)
    result.puzzle = puzzle = _with_game(result.puzzle, result.notices)
    _check(puzzle)
    if not options.read:
        result.answer = answer = _answer(puzzle, options, lexicon)
        result.status, result.message, result.hinted = answer.status, answer.message, options.hint
        result.notices += answer.notices


def _correction(options: Options, loaded: object, notices: list[str]) -> Puzzle | None:
    if options.board is None:
        return None
    if isinstance(loaded, Puzzle):
        raise InputError("`board` corrects the reading of an image, and this input is no image. Give only one of them.")
    if isinstance(options.board, Puzzle):
        return options.board
    text = str(options.board) if loading.is_text(options.board) else files.read(options.board).text
    return loading.parse(text, notices)


def _lexicon_loader(language: Language, options: Options, notices: list[str]) -> Callable[[], Lexicon]:
    """A wrong name is refused at once, but the words are loaded only if the puzzle needs them."""
    dictionary, added = (files.read(file) if file else None for file in (options.dictionary, options.add_words))

    @cache
    def lexicon() -> Lexicon:
        words, skipped = files.load_lexicon(language, dictionary, added)
        notices.extend(skipped)
        return words

    return lexicon


def _with_game(puzzle: Puzzle, notices: list[str]) -> Puzzle:
    if puzzle.game:
        return puzzle
    game, sure = infer_game(puzzle)
    notices += [] if sure else [GAMES[game].assumed]
    return replace(puzzle, game=game)


def _answer(puzzle: Puzzle, options: Options, lexicon: Callable[[], Lexicon]) -> Answer:
    search = Search(
        lexicon,
        top=options.top,
        min_length=options.min_length,
        diagonals=options.directions == "all",
        seed=options.seed,
        time_limit=options.time_limit,
        improve=options.improve,
        stop=options.stop,
    )
    solver: Solver = resolve_name(GAMES[str(puzzle.game)].solver)
    answer = solver(puzzle, search)
    return hint(puzzle, answer, options.reveal) if options.hint else answer


def _no_clues(image: Shot | Image | bytes) -> Puzzle:
    return Puzzle(language=image.puzzle.language) if isinstance(image, Shot) and image.puzzle else Puzzle()


def _trimmed(puzzle: Puzzle) -> Puzzle:
    """The tiles of a lock are places in the rows of a result, so they stay as they are."""
    check_size(puzzle.board.height, puzzle.board.width)
    check_count(max(len(puzzle.words), len(puzzle.lock), len(puzzle.ban)))
    if len({len(row) for row in puzzle.board.grid}) > 1:
        raise InputError("The rows are of unequal length. Make them equal, with . for a hole.")
    locks = tuple(Lock(word.upper(), tuple(path)) for word, path in puzzle.lock)
    return replace(puzzle, board=puzzle.board.trimmed()[0], lock=locks)


def _check(puzzle: Puzzle) -> None:
    game = GAMES.get(str(puzzle.game))
    if not game:
        raise InputError(f"Unknown game {puzzle.game!r}: choose from {', '.join(sorted(GAMES))}.")
    if not puzzle.board.tiles and "wheel" not in game.clues:
        raise InputError("The board has no tiles. Write one line of letters for each row.")
    if EMPTY in puzzle.board.tiles.values() and not game.fills_cells:
        raise InputError(f"{game.title} has no empty cells. Write ? for a blank tile, or . where there is none.")
    if both := puzzle.locked & puzzle.banned:
        raise InputError(f"{min(both)} is both locked and banned. Take one of the two back.")

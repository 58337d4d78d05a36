"""From a source to a result: load, read, settle the game, solve."""

from __future__ import annotations

import os
from dataclasses import replace
from functools import cache
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from solve_shot import files
from solve_shot.games import GAMES
from solve_shot.hints import hint
from solve_shot.options import Options
from solve_shot.result import Result
from solve_shot.shot import Shot
from solve_shot.text_puzzle import check_size, read_puzzle
from solve_shot.typed_game import infer_game
from solvers.board import EMPTY
from solvers.errors import InputError
from solvers.lexicon import Lexicon
from solvers.puzzle import Lock, Puzzle
from solvers.search import Search, Solver

if TYPE_CHECKING:
    from PIL.Image import Image

    Source = files.FilePath | bytes | Image | Puzzle | Shot

NO_BOARD = (
    "No word game was found in this image. Send a sharp screenshot that shows the whole board, "
    "mark the board's corners, or type its letters."
)
_PUZ_MAGIC = b"ACROSS&DOWN\0"


def solve(source: Source, **options: Any) -> Result:
    """Solves an image or a text puzzle, given as a path or as bytes; or a Pillow image, a Puzzle or a result's Shot.

    The options are the fields of `Options`. Bad input raises nothing: it gives a result with the status `error`.
    """
    settings = Options(**options)
    result = Result(os.fspath(source) if isinstance(source, str | os.PathLike) else None, "read")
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
    loaded = _load(source, result.notices)
    board = options.board
    if board is not None and not isinstance(board, Puzzle):
        board = _parse(files.read_text(board), result.notices)
    given = options.applied(board or (loaded if isinstance(loaded, Puzzle) else _no_clues(loaded)))

    @cache
    def lexicon() -> Lexicon:
        words, notices = files.load_lexicon(given.language, options.dictionary, options.add_words)
        result.notices += notices
        return words

    if isinstance(loaded, Puzzle):
        puzzle = given
    else:
        from solve_shot import looking  # typed puzzles do without OpenCV

        result.shot = shot = looking.look(loaded, given, options, lexicon)
        if board:
            result.shot = shot = looking.corrected(shot, board)
        result.notices += shot.notices
        if not shot.puzzle:
            result.status, result.message = "no-board", NO_BOARD
            return
        puzzle = options.applied(shot.puzzle)
        result.doubtful = shot.grid.doubtful if shot.grid and not board else []

    result.puzzle = puzzle = _trimmed(puzzle)
    if not puzzle.game:
        game, sure = infer_game(puzzle)
        result.puzzle = puzzle = replace(puzzle, game=game)
        if not sure:
            result.notices.append(GAMES[game].assumed)
    _check(puzzle)
    if options.read:
        return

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
    result.answer = answer = hint(puzzle, answer, options.reveal) if options.hint else answer
    result.status, result.message, result.hinted = answer.status, answer.message, options.hint
    result.notices += answer.notices


def _load(source: Source, notices: list[str]) -> Puzzle | Shot | Image | bytes:
    """A puzzle if the source is a typed one, and otherwise its image."""
    data = files.read_bytes(source) if isinstance(source, str | os.PathLike) else source
    if not isinstance(data, bytes | bytearray | memoryview):
        return data
    if not (data := files.checked(bytes(data))):
        raise InputError("The file is empty. Send a screenshot or a text puzzle.")
    if _PUZ_MAGIC in data[:64]:
        from solve_shot import puz_file

        return puz_file.parse(data)
    if b"\0" in data[:1024] or data.startswith((b"\xff\xd8", b"\x89PNG")):
        return data
    return _parse(files.decode(data, "This is no image, and it"), notices)


def _parse(text: str, notices: list[str]) -> Puzzle:
    puzzle, passed_over = read_puzzle(text)
    notices += passed_over
    return puzzle


def _no_clues(image: Shot | Image | bytes) -> Puzzle:
    return Puzzle(language=image.puzzle.language) if isinstance(image, Shot) and image.puzzle else Puzzle()


def _trimmed(puzzle: Puzzle) -> Puzzle:
    """The tiles of a lock are places in the rows of a result, so they stay as they are."""
    check_size(puzzle.board.height, puzzle.board.width)
    locks = tuple(Lock(word.upper(), tuple(path)) for word, path in puzzle.lock)
    return replace(puzzle, board=puzzle.board.trimmed()[0], lock=locks)


def _check(puzzle: Puzzle) -> None:
    game = GAMES.get(str(puzzle.game))
    if not game:
        raise InputError(f"Unknown game {puzzle.game!r}: choose from {', '.join(sorted(GAMES))}.")
    if len({len(row) for row in puzzle.board.grid}) > 1:
        raise InputError("The rows are of unequal length. Make them equal, with . for a hole.")
    if not puzzle.board.tiles and "wheel" not in game.clues:
        raise InputError("The board has no tiles. Write one line of letters for each row.")
    if EMPTY in puzzle.board.tiles.values() and not game.fills_cells:
        raise InputError(f"{game.title} has no empty cells. Write ? for a blank tile, or . where there is none.")
    if both := puzzle.locked & puzzle.banned:
        raise InputError(f"{min(both)} is both locked and banned. Take one of the two back.")

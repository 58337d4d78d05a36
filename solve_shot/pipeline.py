"""The steps from a source to a result, which read the puzzle and solve it. Each makes a new result from the last.

Nothing here imports numpy until it must, so that an image can be decoded while that loads.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cache, partial
from typing import TYPE_CHECKING, Any

from solve_shot import files, loading
from solve_shot.clues import check_count, check_size, inert
from solve_shot.games import GAMES, KEYS
from solve_shot.language_choice import in_its_language, is_outdated, language_of_list, own_letters
from solve_shot.options import Options
from solve_shot.puzzle import Puzzle
from solve_shot.result import Result
from solve_shot.shot import Shot
from solve_shot.solvers.board import EMPTY
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.language import ENGLISH, Language
from solve_shot.solvers.lock import Lock
from solve_shot.solvers.notice import Notice
from solve_shot.solvers.search import Search

if TYPE_CHECKING:
    from PIL.Image import Image

    from solve_shot.loading import Source
    from solve_shot.solvers.lexicon import Lexicon

Step = Callable[[Result], Result]

UNUSED = Notice("unused-clue", "{game} has no use for `{key}`, so it was passed over.")
STOPPED = Notice("stopped", "The reading was stopped before it was done. Send the image again to read it.")
NO_BOARD = Notice(
    "no-board",
    "No word game was found in this image. Send a sharp screenshot that shows the whole board, "
    "mark the board's corners, or type its letters.",
)


def read(source: Source, **options: Any) -> Result:
    """Reads an image or a text puzzle, given as a path or as bytes; or a Pillow image, a Puzzle or a result's Shot.

    A string of several lines is the text puzzle itself.
    The options are the fields of `Options`. Bad input raises nothing: it gives a result with the status `error`.
    """
    return solve(source, **options | {"read": True})


def solve(source: Source | Result | None = None, **options: Any) -> Result:
    """Solves the result of `read`; or reads any other source first. With none, the options are the whole puzzle."""
    source = Puzzle() if source is None else source
    settings = Options(**options)
    result = Result(source.input if isinstance(source, Result) else loading.name_of(source), "read")
    of_lexicon = list[Notice]()  # it is loaded by whichever step first needs it
    try:
        settings.check()
        if settings.dictionary:  # it is read once, since it may be a pipe
            settings = replace(settings, dictionary=files.read(settings.dictionary))
        lexicon = _lexicon_loader(settings, of_lexicon.extend)
        steps: list[Step] = [partial(_read, source, settings, lexicon), _with_game, _with_implied, _checked]
        if not settings.read:
            steps.append(partial(_solved, settings, lexicon))
        for step in steps:
            if result.status == "read":
                result = step(result)
    except InputError as error:  # what the steps before it gave is kept
        result = replace(result, status="error", reasons=(error.notice,), error=error)
    result = result.with_remarks(*of_lexicon)
    answered = result.status == result.answer.status
    if settings.hint and answered:
        return result.as_hint(settings.reveal) if settings.reveal else result.as_meaning_hint()
    return result


def warm_up() -> None:
    """Builds every cache and loads every model, so that no later call waits for one."""
    from solve_shot import samples
    from solve_shot.vision.writing.tesseract_process import keep_ready

    keep_ready()
    for sample in samples.paths():
        solve(sample).png()


def _read(source: Source | Result, options: Options, lexicon: Callable[[Language], Lexicon], result: Result) -> Result:
    if isinstance(source, Result):
        if source.error:
            raise source.error
        if source.status == "read" and not source.shot:
            result = result.with_remarks(*source.remarks)
        source = source.shot or source.puzzle
    loaded, passed_over = loading.load(source)
    if isinstance(loaded, Puzzle):
        if options.board is not None:
            raise InputError(
                "`board` corrects the reading of an image, and this input is no image. Give only one of them."
            )
        options, told = _with_list_language(options, loaded)
        return replace(result, puzzle=_well_formed(options.applied(loaded))).with_remarks(*passed_over, *told)
    if isinstance(loaded, Shot) and loaded.puzzle:
        return _read_image(loaded, options, lexicon, result)

    options, told = _with_list_language(options, Puzzle())
    read = _read_image(loaded, options, lexicon, result.with_remarks(*told))

    def read_again(language: Language) -> Result:
        assert read.shot
        return _read_image(
            Shot(read.shot.image, read.shot.reduction), replace(options, lang=language.code), lexicon, result
        )

    if options.dictionary or options.board:
        return read
    return in_its_language(read, lexicon, None if options.lang else read_again)


def _with_list_language(options: Options, puzzle: Puzzle) -> tuple[Options, list[Notice]]:
    """Where no language is chosen, the user's dictionary keeps its own letters."""
    if not options.dictionary or options.lang or puzzle.language != ENGLISH:
        return options, []
    if found := language_of_list(files.read(options.dictionary), options.applied(puzzle)):
        return replace(options, lang=found[0].code), [found[1]]
    return options, []


def _read_image(
    loaded: Shot | Image | bytes, options: Options, lexicon: Callable[[Language], Lexicon], result: Result
) -> Result:
    board, passed_over = _correction(options)
    shot = _seen(loaded, board, options, lexicon)
    notices = tuple(
        notice for notice in shot.notices if notice.doubt not in options.given and not is_outdated(notice, options.lang)
    )
    result = result.with_remarks(*passed_over, *notices)
    if not shot.puzzle:
        return replace(result, status="no-board", reasons=(STOPPED if options.stop.is_set() else NO_BOARD,), shot=shot)
    puzzle = _well_formed(options.applied(shot.puzzle))
    doubtful = shot.grid.doubtful if shot.grid else []
    return replace(result, puzzle=puzzle, shot=replace(shot, puzzle=puzzle, notices=notices), doubtful=doubtful)


def _seen(
    source: Shot | Image | bytes, board: Puzzle | None, options: Options, lexicon: Callable[[Language], Lexicon]
) -> Shot:
    from solve_shot.head_start import decoded, opened  # typed puzzles do without Pillow and OpenCV

    earlier = source.puzzle if isinstance(source, Shot) else None
    given = options.applied(board or Puzzle(language=(earlier or Puzzle()).language))
    if isinstance(source, Shot):
        shot, picture = source, None
    elif options.corners:  # only a straightened copy is searched, so work on the image itself would be lost
        shot, picture = decoded(source), None
    else:
        shot, picture = opened(source)
    from solve_shot.interpretation import corrected, shot_of

    shot = shot_of(shot, given, options, partial(lexicon, given.language), picture)
    return corrected(shot, board) if board else shot


def _with_game(result: Result) -> Result:
    if result.game:
        return replace(result, puzzle=result.puzzle.changed(game=KEYS["game"].parse(str(result.game))))
    game, sure = _trimmed(result.puzzle).claimed_by()
    result = replace(result, puzzle=result.puzzle.changed(game=game.name))
    return result if sure else result.with_remarks(game.assumed)


def _with_implied(result: Result) -> Result:
    """The board is trimmed only now, since a game may take its holes for empty squares."""
    return replace(result, puzzle=_trimmed(result.puzzle.changed(**result.puzzle.as_own_type().implied())))


def _checked(result: Result) -> Result:
    _check(result.puzzle)
    return result.with_remarks(*_unused(result.puzzle))


def _solved(options: Options, lexicon: Callable[..., Lexicon], result: Result) -> Result:
    search = Search(
        partial(_game_lexicon, lexicon, result.puzzle),
        top=options.top,
        min_length=options.min_length,
        seed=options.seed,
        time_limit=options.time_limit,
        improve=options.improve,
        stop=options.stop,
    )
    answer = GAMES[str(result.game)].solve(result.puzzle.as_own_type(), search)
    result = result.with_remarks(*own_letters(result.puzzle))
    result = replace(result, answer=answer, status=answer.status, reasons=answer.reasons)
    result = replace(result, doubtful=sorted({*result.doubtful, *result.view.suspects}))
    return result.with_remarks(*answer.notices, *(result.view.check() if result.puzzle.pictured else ()))


def _correction(options: Options) -> tuple[Puzzle | None, list[Notice]]:
    if options.board is None or isinstance(options.board, Puzzle):
        return options.board, []
    return loading.typed(str(options.board) if loading.is_text(options.board) else files.read(options.board).text)


def lexicon_for(puzzle: Puzzle, options: Options) -> Lexicon:
    """The words that this puzzle would be solved with."""
    return _game_lexicon(_lexicon_loader(options, lambda notices: None), puzzle)


def _game_lexicon(lexicon: Callable[..., Lexicon], puzzle: Puzzle) -> Lexicon:
    from solve_shot.word_lists import list_name

    return lexicon(puzzle.language, list_name(puzzle))


def _lexicon_loader(options: Options, tell: Callable[[Iterable[Notice]], None]) -> Callable[..., Lexicon]:
    """A wrong name is refused at once, but the words are loaded only if the puzzle needs them."""
    dictionary, added = (files.read(file) if file else None for file in (options.dictionary, options.add_words))

    @cache
    def lexicon(language: Language, installed: str | None = None) -> Lexicon:
        from solve_shot.word_lists import load_lexicon

        words, notices = load_lexicon(language, dictionary, added, installed)
        tell(notices)
        return words

    return lexicon


def _trimmed(puzzle: Puzzle) -> Puzzle:
    """The tiles of a lock are places in the rows of a result, so they stay as they are."""
    return replace(puzzle, board=puzzle.board.trimmed()[0])


def _well_formed(puzzle: Puzzle) -> Puzzle:
    check_size(puzzle.board.height, puzzle.board.width)
    check_count(max(len(puzzle.words), len(puzzle.lock), len(puzzle.ban)))
    if len({len(row) for row in puzzle.board.grid}) > 1:
        raise InputError("The rows are of unequal length. Make them equal, with . for a hole.")
    texts = {field.name: _inert(puzzle.given[field.name]) for field in puzzle.clue_fields}
    locks = tuple(Lock(inert(word).upper(), tuple(path)) for word, path in puzzle.lock)
    board = replace(puzzle.board, grid=_inert(puzzle.board.grid))
    return puzzle.changed(board=board, lock=locks, ban=_inert(puzzle.ban), **texts)


def _inert(value: Any) -> Any:
    """Every puzzle passes here, whether it was typed, pictured, in a file or made in Python."""
    if isinstance(value, Mapping):
        return {_inert(key): _inert(entry) for key, entry in value.items()}
    return inert(value) if type(value) is str else tuple(map(_inert, value)) if type(value) is tuple else value


def _unused(puzzle: Puzzle) -> list[Notice]:
    game = GAMES[str(puzzle.game)]
    return [UNUSED.about(game=game.title, key=field.name) for field in puzzle.clue_fields if field not in game.fields]


def _check(puzzle: Puzzle) -> None:
    game, board = GAMES[str(puzzle.game)], puzzle.board
    if not board.tiles and game.needs_board:
        raise InputError("The board has no tiles. Write one line of letters for each row.")
    if (board.values or board.bonuses or board.blanks) and not game.scored_tiles:
        raise InputError(f"{game.title} has no values, bonuses or played blanks. Write only each cell's letters.")
    if board.has_empty_cells and game.empty_cell != EMPTY:
        raise InputError(f"{game.title} has no empty cells. Write ? for a blank tile, or . where there is none.")
    may_have_digits = puzzle.given.keys() & {"origin", "clues"} or any(map(str.isdigit, "".join(puzzle.words)))
    if (digits := sorted(filter(str.isdigit, board.tiles.values()))) and not may_have_digits:
        raise InputError(
            f"The board has the digit {digits[0]}, and no list of numbers. Write a letter or {EMPTY} there."
        )
    if both := puzzle.locked & puzzle.banned:
        raise InputError(f"{min(both)} is both taken and refused. Take one of the two back.")

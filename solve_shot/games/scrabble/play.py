"""A move's tiles go from the rack to the board. Then the opponent moves, and the player has a new rack."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from solve_shot import actions
from solve_shot.actions import Action, Took
from solve_shot.solvers.answer import Entry
from solve_shot.solvers.board import BLANK, Cell, Path
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.letter_values import join_tiles
from solve_shot.solvers.scrabble.kit import Pieces
from solve_shot.solvers.scrabble.lines import score_of
from solve_shot.solvers.scrabble.puzzle import Scrabble, laid, runs


@dataclass(frozen=True)
class Moved(Took):
    blanks: tuple[Cell, ...] = ()


@dataclass(frozen=True)
class Swapped(Action):
    tiles: str = ""  # none, for a pass


@dataclass(frozen=True)
class NextTurn(Action):
    """The path is of the opponent's word, and is empty if they laid none."""

    their_word: str = ""
    blanks: tuple[Cell, ...] = ()
    rack: str = ""

    heading = "Then"


def play(puzzle: Scrabble, action: Action) -> Scrabble:
    """There is no rack between the player's move and their next turn."""
    match action:
        case Took():
            letters = _new_letters(puzzle, action.word, action.path)
            blanks = _blanks(puzzle, letters, action.blanks if isinstance(action, Moved) else ())
            spent = [BLANK if cell in blanks else letter for cell, letter in letters.items()]
            return _without(_with_tiles(puzzle, action.path, letters, blanks, side=0), spent)
        case Swapped():
            if not puzzle.rack:
                raise InputError("You have moved already. Give your new rack first.")
            return _without(puzzle, replace(puzzle, rack=action.tiles).held)
        case NextTurn():
            if puzzle.rack:
                raise InputError("It is still your turn. Say what you played first.")
            if action.path:
                letters = _new_letters(puzzle, action.their_word, action.path)
                puzzle = _with_tiles(puzzle, action.path, letters, letters.keys() & action.blanks, side=1)
            return replace(puzzle, rack=action.rack, kept=None)
    return actions.play(puzzle, action)


def _blanks(puzzle: Scrabble, letters: Mapping[Cell, str], blanks: Collection[Cell]) -> list[Cell]:
    """Where the move plays blanks, which stand too for the letters that the rack lacks."""
    kept, played = list(puzzle.held), []
    for cell, letter in sorted(letters.items(), key=lambda tile: tile[0] not in blanks):
        tile = letter if letter in kept and cell not in blanks else BLANK
        if tile not in kept:
            raise InputError(f"The rack has no {letter} for this move. Check the word, its place and the rack.")
        kept.remove(tile)
        played += [cell] * (tile == BLANK)
    return played


def _new_letters(puzzle: Scrabble, word: str, path: Path) -> dict[Cell, str]:
    tiles, shown = puzzle.tiles_of(puzzle.language.fold(word)), puzzle.letters
    if len(tiles) != len(path) or not puzzle.board.tiles.keys() >= {*path}:
        raise InputError(f"{word} does not fit on the board there. Check its row, column and direction.")
    if any(shown.get(cell, tile) not in (tile, BLANK) for cell, tile in zip(path, tiles, strict=True)):
        raise InputError(f"Other tiles lie where {word} would go. Check its row, column and direction.")
    letters = laid(puzzle, Entry("".join(tiles), path))
    made = [run for run in runs(shown | letters) if not letters.keys().isdisjoint(run)]
    if path not in made:
        raise InputError(f"{word} is not a whole new word there. Give it with the tiles that were on the board.")
    if shown and shown.keys().isdisjoint(cell for run in made for cell in run):
        raise InputError(f"{word} touches no tile there. Check its row, column and direction.")
    return letters


def _with_tiles(
    puzzle: Scrabble, path: Path, letters: Mapping[Cell, str], blanks: Collection[Cell], side: int
) -> Scrabble:
    """The scores and the bag's count keep up, where they are known."""
    values = {cell: 0 if cell in blanks else puzzle.values.get(letter, 0) for cell, letter in letters.items()}
    score = score_of(Pieces(puzzle), path, values)
    board = puzzle.board.changed(letters)
    bonuses = {cell: bonus for cell, bonus in board.bonuses.items() if cell not in letters}
    return replace(
        puzzle,
        board=replace(board, bonuses=bonuses, blanks=board.blanks.union(blanks)),
        scores=tuple(total + score * (place == side) for place, total in enumerate(puzzle.scores)),
        bag=puzzle.bag and max(0, puzzle.bag - len(letters)),
    )


def _without(puzzle: Scrabble, spent: list[str]) -> Scrabble:
    """The player's turn is over."""
    if lacking := Counter(spent) - Counter(puzzle.held):
        raise InputError(f"The rack has too few of {min(lacking)} for that. Check the tiles and the rack.")
    kept, pictured = join_tiles((Counter(puzzle.held) - Counter(spent)).elements()), puzzle.pictured_clues - {"rack"}
    return replace(puzzle, rack="", kept=kept, move=None, lock=(), pictured_clues=pictured)

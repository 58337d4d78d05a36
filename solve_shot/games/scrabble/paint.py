"""Scrabble: the move's tiles on the board itself with its score, and the next few moves on small boards."""

from collections.abc import Collection, Mapping
from functools import cache, partial

import numpy as np

from solve_shot.games.scrabble import wording
from solve_shot.games.scrabble.view import ScrabbleView
from solve_shot.overlay.canvas import Canvas
from solve_shot.overlay.figure import TILE, Figure, board_figure
from solve_shot.overlay.palette import BLACK, LIGHT, WHITE, Colour, Theme, mix, word_colour
from solve_shot.overlay.panel import Card, Tag
from solve_shot.overlay.pen import Pen, Pixels, blank
from solve_shot.overlay.stage import drawn_stage
from solve_shot.overlay.subject import Subject
from solve_shot.solvers.answer import Entry, Solution
from solve_shot.solvers.board import BLANK, EMPTY, Cell
from solve_shot.solvers.letter_values import split_tiles
from solve_shot.solvers.scrabble.advice import Formed
from solve_shot.solvers.scrabble.puzzle import Scrabble, laid
from solve_shot.vision.scene import Grid

_NEW_TILE: Colour = (120, 240, 200)  # no app has tiles or squares of this colour
_OLD_TILE: Colour = (243, 214, 160)
_PREMIUMS: Mapping[str, Colour] = {
    "2L": (184, 220, 240),
    "3L": (112, 164, 224),
    "4L": (150, 130, 220),
    "2W": (246, 196, 196),
    "3W": (232, 120, 108),
    "4W": (236, 160, 60),
}
_RACK_TILE = 36  # points
_SMALL_BOARDS = 4
_ROOM = 420  # points


def paint(subject: Subject[ScrabbleView]) -> Canvas[ScrabbleView]:
    view = subject.view
    canvas = Canvas(subject, partial(drawn_stage, draw_board=partial(_draw_board, view.puzzle, LIGHT)))
    if subject.grid:
        _draw_newer_tiles(canvas.board, view.puzzle, subject.grid)
    if not canvas.words:
        return canvas
    move, word = canvas.solution, canvas.alone or canvas.words[0]
    _lay(canvas.board, view.puzzle, move[0], _NEW_TILE)
    if word.number > 1:
        canvas.board.frame(word.entry.path, word.colour, 0.14)
    elif move[0].score is not None and move[0].path:
        _score(canvas.board, move[0], {*view.puzzle.letters, *move[0].path})
    if view.hinted and not word.entry.played:
        canvas.panel.title(
            Tag(None, f"Hint: {' '.join(word.entry.word) if move[0].path else word.entry.word}", _NEW_TILE)
        )
    elif not view.hinted:
        name = ", ".join([word.entry.word, *view.marks(word.entry)[: bool(word.entry.path)]])
        canvas.panel.title(Tag(None, name, word.colour if word.number > 1 else _NEW_TILE))
        crossed = [f"also makes {', '.join(entry.word for entry in move[1:])}"] * (len(move) > 1)
        prospects = wording.prospects(move[0], view.puzzle) if isinstance(move[0], Formed) else ()
        details = "; ".join(filter(None, [view.whereabouts(move[0]), *crossed, *prospects, *view.details(move)]))
        canvas.panel.note(details[0].upper() + details[1:])
        _draw_rack(canvas, move[0])
        if not canvas.alone:
            for line in view.comparisons():
                canvas.panel.note(line)
            _next_moves(canvas, (subject.solution or 0) + 1)
            standing = " You have {}, and they have {}.".format(*view.puzzle.scores) if view.puzzle.scores else ""
            canvas.panel.note(f"Scored as {view.puzzle.game.title}.{standing}")
    return canvas


def _draw_board(puzzle: Scrabble, theme: Theme, board: Figure[Cell], *, labelled: bool = True) -> None:
    for cell, point in board.points.items():
        bonus = puzzle.premiums.get(cell, "")
        colour = (
            _PREMIUMS.get(bonus, theme.tile) if labelled else mix(theme.tile, _PREMIUMS.get(bonus, theme.tile), 0.5)
        )
        board.pen.fill(point + TILE, colour)
        if bonus and labelled:
            board.pen.text(point, bonus, 0.34, mix(colour, BLACK, 0.7))
    for cell in puzzle.letters:
        _draw_tile(board, puzzle, cell)


def _draw_newer_tiles(board: Figure[Cell], puzzle: Scrabble, pictured: Grid) -> None:
    """Those that were played since the picture was taken."""
    for cell, seen in pictured.cells.items():
        if seen.text == EMPTY and cell in puzzle.letters:
            _draw_tile(board, puzzle, cell)


def _draw_tile(board: Figure[Cell], puzzle: Scrabble, cell: Cell) -> None:
    board.pen.fill(board.points[cell] + TILE, _OLD_TILE)
    if cell in puzzle.board.blanks:
        board.pen.disc(board.points[cell], 0.4, WHITE)
    board.pen.text(board.points[cell], puzzle.letters[cell], 0.66, BLACK, room=0.76)


def _lay(board: Figure[Cell], puzzle: Scrabble, move: Entry, colour: Colour) -> None:
    """A blank is a letter in a disc. A hint leaves its tiles bare."""
    if move.path:
        board.frame(move.path, BLACK if board.theme == LIGHT else WHITE, 0.07)
    for cell, letter in laid(puzzle, move).items():
        point = board.points[cell]
        board.pen.fill(point + 1.12 * TILE, BLACK)
        board.pen.fill(point + TILE, colour)
        is_blank = isinstance(move, Formed) and cell in move.blanks
        if is_blank:
            board.pen.disc(point, 0.42, BLACK)
        if letter != EMPTY:
            board.pen.text(point, letter, 0.62 if is_blank else 0.74, colour if is_blank else BLACK, room=0.7)


def _draw_rack(canvas: Canvas[ScrabbleView], move: Entry) -> None:
    """The screenshot's own may be cut off, or out of date. The tiles that the move gives up have its colour."""
    puzzle = canvas.view.puzzle
    pen, played = canvas.panel.drawing(_RACK_TILE + 8).zoomed(0, _RACK_TILE), laid(puzzle, move)
    waiting = [BLANK if cell in move.blanks else letter for cell, letter in played.items()]
    waiting += split_tiles(move.swap or "")
    for place, tile in enumerate(puzzle.held):
        point = place - (len(puzzle.held) - 1) / 2
        pen.fill(point + TILE, _NEW_TILE if tile in waiting else _OLD_TILE)
        pen.text(point, tile, 0.66, BLACK, room=0.76)
        if tile in waiting:
            waiting.remove(tile)


def _score(board: Figure[Cell], move: Entry, filled: Collection[Cell]) -> None:
    """On a free square beside the word, as near to its end as there is one."""
    beside = ((r + dr, c + dc) for r, c in reversed(move.path) for dr, dc in ((0, 1), (1, 0), (-1, 0), (0, -1)))
    if free := next((cell for cell in beside if cell in board.points and cell not in filled), None):
        board.pen.disc(board.points[free], 0.52, WHITE)
        board.pen.disc(board.points[free], 0.47, BLACK)
        board.pen.text(board.points[free], str(move.score), 0.52, _NEW_TILE, room=0.78)


def _next_moves(canvas: Canvas[ScrabbleView], first: int) -> None:
    puzzle, theme = canvas.view.puzzle, canvas.stage.theme

    @cache
    def small_board(unit: float) -> Pixels:
        """It is the same under every move, and slow to draw."""
        pixels = blank(round(size.real * unit), round(size.imag * unit), theme.paper)
        pen = Pen(pixels, np.diag([unit, unit, 1])).zoomed(0.5 + 0.5j, 1)
        _draw_board(puzzle, theme, board_figure(pen, puzzle.board, theme), labelled=False)
        return pixels

    def draw(move: Solution, colour: Colour, pen: Pen) -> None:
        small, (left, top) = small_board(pen.matrix[0, 0]), pen.on_image([0])[0].round().astype(int)
        region = pen.pixels[top : top + len(small), left : left + small.shape[1]]
        region[:] = small[: len(region), : region.shape[1]]
        _lay(board_figure(pen.zoomed(0.5 + 0.5j, 1), puzzle.board, theme), puzzle, move[0], colour)

    size, cards, risks = complex(puzzle.board.width, puzzle.board.height), [], []
    for number, move in enumerate(canvas.view.answer.solutions[first : first + _SMALL_BOARDS], first + 1):
        main, colour = move[0], word_colour(number - 1)
        name = (
            wording.name(main)
            + f" {main.score}" * bool(main.path)
            + (" try" if main.gain else " risky" * main.doubtful)
        )
        cards.append(Card(Tag(number, name, colour), partial(draw, move, colour)))
        if main.doubtful:
            risks.append(f"Move {number}: {'; '.join(canvas.view.risk_details(main))}.")
    canvas.panel.cards(cards, size, _ROOM, most_columns=2, least_columns=2)
    for line in risks:
        canvas.panel.note(line)

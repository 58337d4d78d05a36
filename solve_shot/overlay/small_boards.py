"""A small board for each word, where paths would tangle on one board or its tiles move."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from solve_shot.overlay.figure import board_figure
from solve_shot.overlay.palette import Theme
from solve_shot.overlay.panel import Card
from solve_shot.overlay.pen import Pen, rounded
from solve_shot.overlay.scene import Scene, Word
from solve_shot.solvers.board import Board, Path

_LEAST_PART = 5
_ROOM = 470  # points: what a phone's screen has left under a board
_RIM = 0.08


class Move(NamedTuple):
    word: Word
    board: Board
    path: Path


def add_small_boards(scene: Scene, moves: Sequence[Move], largest_side: int) -> None:
    """Of a larger board only the part around each word is shown, and the board itself says where that is."""
    whole = moves[0].board
    size = _size(whole)
    if max(whole.height, whole.width) > largest_side:
        for word, _, _ in moves:
            scene.board.number(word.entry.path, word.number, word.colour)
        moves, size = list(map(_part, moves)), (_LEAST_PART + 2 * _RIM) * (1 + 1j)
    cards = [Card(scene.tag(move.word), partial(_draw, move, size, scene.stage.theme)) for move in moves]
    scene.panel.cards(cards, size, _ROOM, most_columns=4)


def _size(board: Board) -> complex:
    return complex(board.width + 2 * _RIM, board.height + 2 * _RIM)


def _part(move: Move) -> Move:
    word, board, path = move
    side = max(_LEAST_PART, *(max(axis) - min(axis) + 1 for axis in zip(*path, strict=True)))
    top, left = (
        max(0, min((min(axis) + max(axis) + 1 - side) // 2, length - side))
        for axis, length in zip(zip(*path, strict=True), (board.height, board.width), strict=True)
    )
    part = Board(tuple(row[left : left + side] for row in board.grid[top : top + side]))
    return Move(word, part, tuple((row - top, column - left) for row, column in path))


def _draw(move: Move, size: complex, theme: Theme, pen: Pen) -> None:
    word, board, path = move
    pen.fill(size / 2 + rounded(size.real, size.imag, 0.2), theme.tile)
    zoom = min(size.real / _size(board).real, size.imag / _size(board).imag)
    figure = board_figure(pen.zoomed(0, zoom).zoomed((0.5 + _RIM) * (1 + 1j), 1), board, theme)
    figure.showing({cell: tile for cell, tile in board.tiles.items() if cell not in path}).draw_letters(theme.faint)
    figure.trail(path, word.colour)

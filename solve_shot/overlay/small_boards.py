"""A small board for each word, where paths would tangle on one board or its tiles move."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from solve_shot.overlay.canvas import Canvas, Word
from solve_shot.overlay.figure import board_figure
from solve_shot.overlay.palette import Theme
from solve_shot.overlay.panel import Card, Tag
from solve_shot.overlay.pen import Pen, rounded
from solve_shot.solvers.board import Board, Path

_FEW = 9  # so many go three abreast
_LEAST_PART = 5
_ROOM = 470  # points: what a phone's screen has left under a board
_RIM = 0.08


class SmallBoard(NamedTuple):
    word: Word
    board: Board
    path: Path


def add_small_boards(canvas: Canvas[Any], small_boards: Sequence[SmallBoard], largest_side: int) -> None:
    """Of a larger board only the part around each word is shown, and the board itself says where that is."""
    whole = small_boards[0].board
    size, is_parted = _size(whole), max(whole.height, whole.width) > largest_side
    if is_parted:
        for word, _, _ in small_boards:
            canvas.board.number(word.entry.path, word.number, word.colour)
        small_boards, size = list(map(_part, small_boards)), (_LEAST_PART + 2 * _RIM) * (1 + 1j)
    is_numbered = is_parted or canvas.view.numbered
    cards = [Card(_tag(canvas, s.word, is_numbered), partial(_draw, s, size, canvas.stage.theme)) for s in small_boards]
    canvas.panel.cards(cards, size, _ROOM, most_columns=3 if len(cards) <= _FEW else 4)


def _tag(canvas: Canvas[Any], word: Word, is_numbered: bool) -> Tag:
    """As short as can be, so that the word is large."""
    text = word.entry.word + (f" {word.entry.score:,}" if word.entry.score else "")
    return canvas.tag(word)._replace(text=text, number=word.number if is_numbered else None)


def _size(board: Board) -> complex:
    return complex(board.width + 2 * _RIM, board.height + 2 * _RIM)


def _part(small: SmallBoard) -> SmallBoard:
    word, board, path = small
    side = max(_LEAST_PART, *(max(axis) - min(axis) + 1 for axis in zip(*path, strict=True)))
    top, left = (
        max(0, min((min(axis) + max(axis) + 1 - side) // 2, length - side))
        for axis, length in zip(zip(*path, strict=True), (board.height, board.width), strict=True)
    )
    part = board.cropped(top, left, side, side)
    return SmallBoard(word, part, tuple((row - top, column - left) for row, column in path))


def _draw(small: SmallBoard, size: complex, theme: Theme, pen: Pen) -> None:
    word, board, path = small
    pen.fill(size / 2 + rounded(size.real, size.imag, 0.2), theme.tile)
    zoom = min(size.real / _size(board).real, size.imag / _size(board).imag)
    figure = board_figure(pen.zoomed(0, zoom).zoomed((0.5 + _RIM) * (1 + 1j), 1), board, theme)
    figure.showing({cell: tile for cell, tile in board.tiles.items() if cell not in path}).draw_letters(theme.faint)
    replace(figure, values={}).trail(path, word.colour)

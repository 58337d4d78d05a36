"""The xd format: a crossword as plain text."""

import re

import xdformat

from solve_shot import files
from solve_shot.clues import tidy
from solve_shot.games.crossword.formats.document import CREDITS, Document, Start, cells_of, puzzle_of, reading, tile_of
from solve_shot.solvers.crossword.puzzle import Crossword
from solve_shot.solvers.errors import InputError

_MARKUP = re.compile(r"\{([*/_~^=-])(.{0,1000}?)\1\}")


def parse(data: bytes) -> Crossword:
    with reading(data, ".xd", xdformat.Error, AssertionError):
        file = xdformat.xdfile(tidy(files.decode(data, "The .xd file is not UTF-8 text.")))
        if len(set(map(len, file.grid))) != 1:
            raise InputError(
                "The .xd file has no grid with rows of equal length. Put two empty lines before and after the grid."
            )
        rebus = file.rebus()
        squares = {cell: file.cell(*cell) for cell in cells_of(file.height(), file.width())}
        solution = {
            cell: tile_of(rebus.get(square, square))
            for cell, square in squares.items()
            if square not in xdformat.NON_ANSWER_CHARS
        }
        texts = {name: _MARKUP.sub(r"\2", clue) for name, clue, _ in file.iterclues()}
        clues: dict[Start, str] = {
            ((row, column), "across" if direction == "A" else "down"): texts.get(f"{direction}{number}", "")
            for direction, number, _, row, column in file.iteranswers_full()
        }
        credits = {name: file.get_header(name.title()) for name in CREDITS}
        return puzzle_of(Document(solution, {}, clues, credits), ".xd", data)

"""Boards and words as lines for a terminal."""

import os
import sys
import textwrap
from collections.abc import Collection, Iterator, Mapping, Sequence

from solve_shot import directions
from solve_shot.solvers.answer import Entry
from solve_shot.solvers.board import Board, Cell, Path

WIDTH = 80
BOLD, DIM, REVERSE = "1", "2", "7"

Text = Iterator[str]  # line by line


def word_run(name: str, entries: Sequence[Entry]) -> Text:
    if entries:
        yield ""
        yield from wrapped(f"{name}: {', '.join(entry.word for entry in entries)}")


def filled(board: Board, letters: Mapping[Cell, str]) -> Text:
    """The board with these letters written in."""
    yield from grid(board.changed(letters), written=letters)
    yield ""


def grid(board: Board, bracketed: Collection[Cell] = (), written: Collection[Cell] = ()) -> Text:
    if not board.tiles:
        return
    width = max(len(str(board.width)), *map(len, board.tiles.values())) + (2 if bracketed else 1)

    def shown(cell: Cell, tile: str) -> str:
        if cell in bracketed:
            return " " * (width - len(tile) - 2) + styled(f"[{plain(tile)}]", REVERSE)
        text = plain(tile).rjust(width - 1) + " "
        return styled(text, BOLD) if cell in written else text

    yield styled("     " + " ".join(str(c + 1).rjust(width - 1) for c in range(board.width)), DIM)
    for r, row in enumerate(board.grid):
        cells = "".join(shown((r, c), tile) for c, tile in enumerate(row))
        yield f"{styled(f'{r + 1:>3}', DIM)}  {cells}".rstrip()


def winding(path: Path) -> str:
    has_arrows = (getattr(sys.stdout, "encoding", None) or "utf").lower().startswith("utf")
    steps = " ".join(step.arrow if has_arrows else step.compass for step in directions.steps(path))
    return f"{directions.place(path[0])}  {steps}".rstrip()


def wrapped(text: str, indent: int = 2) -> Text:
    yield from textwrap.wrap(plain(text), WIDTH, subsequent_indent=" " * indent, break_on_hyphens=False)


def plain(text: str) -> str:
    """A file's name or a theme must not be able to send the terminal commands."""
    return "".join(mark if mark.isprintable() else " " if mark.isspace() else ascii(mark)[1:-1] for mark in text)


def styled(text: str, code: str) -> str:
    wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return f"\x1b[{code}m{text}\x1b[0m" if text and wanted and sys.stdout and sys.stdout.isatty() else text

"""Telling a title above the rows, or a note below them, from a row."""

from solve_shot.clues import shorten
from solve_shot.solvers.errors import InputError
from solve_shot.text_puzzle.cells import is_digit, is_tile, is_word
from solve_shot.text_puzzle.headers import key_without_colon
from solve_shot.text_puzzle.rows import Line, are_long_tiles


def rows_and_captions(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    rows, captions = list(lines), []
    for end in (0, -1):
        while len(rows) > 1 and _is_caption(rows[end], rows[1:] if end == 0 else rows[:-1]):
            captions.append(_checked(rows.pop(end)))
    return rows, captions


def _is_caption(line: Line, others: list[Line]) -> bool:
    """Is this outer line prose, and not a row, even a faulty one?"""
    misfit = min(abs(line.width - other.width) for other in others)
    if line.separated:
        if not misfit and are_long_tiles([line, *(other for other in others if other.width == line.width)]):
            return False
        words = sum(map(is_word, line.cells))
        strays = sum(is_digit(cell) or not is_tile(cell) for cell in line.cells if cell)
        return words > 0 and (2 * words > line.width or bool(misfit and 2 * (words + strays) >= line.width))
    capitalised = line.text[:1].isupper() and line.text[1:].islower()
    if all(other.separated for other in others):
        return len(line.text) > 2 and (capitalised or misfit > 1)
    # A phone's keyboard capitalises a row too, so among small letters a title must be of quite another length.
    return capitalised and misfit > (0 if others[len(others) // 2].text.isupper() else 1)


def _checked(caption: Line) -> Line:
    """Clues must not be lost as if they were a title."""
    if caption.follows_list:
        raise list_runs_on(caption)
    if key := key_without_colon(caption.text):
        raise InputError(f"Line {caption.number}: write a clue with a colon, as in `{key}: ...`, or remove the line.")
    return caption


def list_runs_on(line: Line) -> InputError:
    return InputError(
        f"Line {line.number}, {shorten(line.text)}, seems to go on with the list. "
        "Keep the words on one line, separated by commas, or start each line with `words:`."
    )

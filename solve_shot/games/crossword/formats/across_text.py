"""Across Lite's text format, in which setters type a puzzle."""

import re

import puz

from solve_shot.games.crossword.formats.across_lite import FAULTS, document_of
from solve_shot.games.crossword.formats.document import cells_of, puzzle_of, reading, windows_text
from solve_shot.solvers.crossword.puzzle import Crossword
from solve_shot.solvers.errors import InputError

_SIZE = re.compile(r"<SIZE>\s*(\d{1,9}) ?[xX] ?(\d{1,9})")


def parse(data: bytes) -> Crossword:
    with reading(data, "Across Lite text", *FAULTS):
        text = windows_text(data).replace("PUZZLE V2>", "PUZZLE v2>")
        if not (size := _SIZE.search(text)):
            raise InputError("The file gives no size. Write one under <SIZE>, as in 15x15.")
        cells_of(int(size[2]), int(size[1]))
        file = puz.from_text_format(_SIZE.sub(r"<SIZE>\n\1x\2", text))
        sections = puz.text_file_as_dict(text)
        written = [sum(map(bool, sections.get(name, "").split("\n"))) for name in ("ACROSS", "DOWN")]
        slots = list(map(len, puz.get_grid_numbering(file.solution, file.width, file.height)))
        if any(written) and written != slots:  # clues go by their order alone, so one too few shifts the rest
            raise InputError(
                f"The file has {sum(written)} clues for {sum(slots)} slots: {written[0]} for {slots[0]} across, and "
                f"{written[1]} for {slots[1]} down. Write one on each line."
            )
        return puzzle_of(document_of(file), ".txt", data)

"""Across Lite's text format, in which setters type a puzzle."""

import re

import puz

from solve_shot import files
from solve_shot.games.crossword.formats.across_lite import FAULTS, document_of
from solve_shot.games.crossword.formats.document import cells_of, puzzle_of, reading
from solve_shot.solvers.crossword.puzzle import Crossword
from solve_shot.solvers.errors import InputError

_SIZE = re.compile(r"<SIZE>\s*(\d{1,9}) ?[xX] ?(\d{1,9})")


def parse(data: bytes) -> Crossword:
    with reading(data, "Across Lite text", *FAULTS):
        text = files.decode(data, "The file is not UTF-8 text.").replace("PUZZLE V2>", "PUZZLE v2>")
        if not (size := _SIZE.search(text)):
            raise InputError("The file gives no size. Write one under <SIZE>, as in 15x15.")
        cells_of(int(size[2]), int(size[1]))
        file = puz.from_text_format(_SIZE.sub(r"<SIZE>\n\1x\2", text))
        sections = puz.text_file_as_dict(text)
        written = sum(bool(line) for name in ("ACROSS", "DOWN") for line in sections.get(name, "").split("\n"))
        if written not in (0, len(file.clues)):  # clues go by their order alone, so one too few shifts the rest
            raise InputError(f"The file has {written} clues for {len(file.clues)} slots. Write one on each line.")
        return puzzle_of(document_of(file), ".txt", data)

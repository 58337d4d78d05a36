"""The xd format: a crossword as plain text, in sections that have headings or are parted by empty lines."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile

from solve_shot import files
from solve_shot.clues import check_count, inert
from solve_shot.games.crossword.formats.document import Document, cells_of, puzzle_of, reading, tile_of
from solve_shot.games.crossword.formats.placing import FileClue
from solve_shot.solvers.board import EMPTY, HOLE, Board, Cell, Path
from solve_shot.solvers.crossword.grid import bars_around
from solve_shot.solvers.crossword.puzzle import Crossword
from solve_shot.solvers.crossword.report import named
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.notice import Notice
from solve_shot.solvers.slots import Bar, slot_paths

LONGEST_LINE = 5000
_HEADING = re.compile(r"## +(\w+).*")
_HEADER = re.compile(r"(\w[\w -]{0,40}):(.*)")
_CLUE = re.compile(r"([A-Za-z]{0,9}) ?(\d[\w,/]{0,20})\.(.*)")
_ABOUT_CLUE = re.compile(r"\w+ \^\w+:")
_STYLED = re.compile(r"\{([*/_~^=-])(.{0,1000}?)\1\}")
_LINKED = re.compile(r"\{[@#] ?([^|{}]*)\|[^{}]*[@#]\}|\{![^|{}]*(?:\|([^|{}]*))?(?:\|[^{}]*)?!\}")  # and pictures
_CREDITS = {"title": "title", "author": "author", "copyright": "copyright", "notes": "description"}
_SIDES = {"T": "top", "R": "right", "B": "bottom", "L": "left"}
_BLOCKS, _DOT, _UNKNOWN = "#_■", ".", ".*"

ASTRAY = Notice(
    "answers-astray", "The file's answers to {clues} are no slots of its grid. The grid's letters were taken."
)


def parse(data: bytes) -> Crossword:
    with reading(data, ".xd"):
        sections = _sections(files.decode(data, "The .xd file is not UTF-8 text."))
        headers = {it[1].lower(): it[2].strip() for line in sections["metadata"] if (it := _HEADER.fullmatch(line))}
        if len(set(map(len, sections["grid"]))) != 1:
            raise InputError("The .xd file has no grid with rows of equal length. Put empty lines around the grid.")
        rebus = dict(reversed(re.findall(r"(\S)=([^\s,]+)", headers.get("rebus", ""))))
        squares = _squares(sections["grid"], rebus)
        bars, clues = list(_bars(sections["design"])), list(_clues(sections["clues"]))

        # A dot is an empty cell to some programs, and a block to most. The clues tell; or else the other cells do.
        dots = sum(square == _DOT for square in squares.values())
        is_block = 2 * dots < len(squares) and "#" not in squares.values()
        grids = (_grid(squares, blocks) for blocks in (_BLOCKS + _DOT, _BLOCKS)[:: 1 if is_block else -1])
        solution, paths = max(((it, _paths(it, bars, clues)) for it in grids), key=lambda it: sum(map(bool, it[1])))
        for (_, answer), path in zip(clues, paths, strict=True):
            if len(answer) == len(path):
                solution |= {cell: x for cell, x in zip(path, answer, strict=True) if solution[cell] == EMPTY}

        played = _grid(_squares(sections["start"], rebus), _BLOCKS) if sections["start"] else {}
        credits = {name: headers.get(key, "") for name, key in _CREDITS.items()}
        credits["notes"] = "\n".join(sections["notes"]) or credits["notes"]
        listed = [clue._replace(cells=path) for (clue, _), path in zip(clues, paths, strict=True)]
        astray = [
            f"{it.heading}{it.number}" for (it, answer), path in zip(clues, paths, strict=True) if answer and not path
        ]
        notices = (ASTRAY.about(clues=named(astray)),) * bool(astray)
        return puzzle_of(Document(solution, played, listed, credits, bars, notices=notices), ".xd", data)


def _sections(text: str) -> dict[str, list[str]]:
    """The lines of each, less the empty ones."""
    text = re.sub(r"(?ms)^[ \t]*<!--(?:(?!<!--).){0,5000}?-->", "", text)
    lines, sections = (
        [inert(line[:LONGEST_LINE]) for line in re.split(r"\r\n?|\n", text)],
        defaultdict[str, list[str]](list),
    )
    if any(line.lower().split() == ["##", "grid"] for line in lines):
        name = "metadata"
        for line in filter(None, lines):
            if heading := _HEADING.fullmatch(line):
                name = heading[1].lower()
            else:
                sections[name].append(line)
        return sections
    top = next((n for n, line in enumerate(lines) if re.fullmatch(r"[^\s:]+", line)), len(lines))
    grid = list(takewhile(lambda line: line and not (_CLUE.match(line) and " " in line), lines[top:]))
    sections |= {"metadata": lines[:top], "grid": grid}
    for line in filter(None, lines[top + len(grid) :]):
        is_clue = " ~ " in line or re.match(r"[AD]\d+\.", line) or _ABOUT_CLUE.match(line)
        sections["clues" if is_clue else "notes"].append(line)
    return sections


def _squares(rows: Sequence[str], rebus: Mapping[str, str]) -> dict[Cell, str]:
    return {(r, c): rebus.get(rows[r][c], rows[r][c]) for r, c in cells_of(len(rows), len(rows[0]))}


def _grid(squares: Mapping[Cell, str], blocks: str) -> dict[Cell, str]:
    return {
        cell: EMPTY if it in tuple(_UNKNOWN) else tile_of(it) for cell, it in squares.items() if it not in tuple(blocks)
    }


def _bars(design: Sequence[str]) -> Iterator[Bar]:
    """The section has a style for each of some letters, and then a grid of them."""
    styles, _, rows = "\n".join(design).rpartition("</style>")
    sides = {
        letter: "".join(side for side, name in _SIDES.items() if re.search(rf"bar-{name}: ?true", style))
        for letter, style in re.findall(r"(\S) ?\{([^{}]*)\}", styles)
    }
    for row, line in enumerate(rows.split()):
        for column, letter in enumerate(line):
            yield from bars_around((row, column), sides.get(letter, ""))


def _clues(lines: Sequence[str]) -> Iterator[tuple[FileClue, str]]:
    """Each with its answer, or with an empty one."""
    check_count(len(lines))
    for line in lines:
        if not _ABOUT_CLUE.match(line):
            text, answer = match.groups("") if (match := re.fullmatch(r"(.*)~(?!\})([^~]*)", line)) else (line, "")
            heading, number, text = match.groups() if (match := _CLUE.fullmatch(text)) else ("", "", text)
            for _ in range(3):  # styles may lie within one another
                text = _STYLED.sub(r"\2", text)
            text = _LINKED.sub(lambda match: (match[1] or match[2] or "").strip(), text)
            yield FileClue(heading, number, text), re.sub(r"[\s|]", "", answer.partition("//")[0]).upper()


def _paths(grid: Mapping[Cell, str], bars: Sequence[Bar], clues: Sequence[tuple[FileClue, str]]) -> list[Path]:
    """For each clue, its number's slot if its answer fits there; else the one slot that spells it, if any."""
    if not grid:
        return [()] * len(clues)
    height, width = (max(places) + 1 for places in zip(*grid, strict=True))
    slots = slot_paths(Board(((HOLE,) * width,) * height).changed(grid), bars)
    numbered, spelling = {(str(number), way): path for number, way, path in slots}, defaultdict(list)
    for _, way, path in slots:
        spelling["".join(map(grid.__getitem__, path)), way].append(path)

    def path_of(clue: FileClue, answer: str) -> Path:
        if not clue.direction:
            return ()
        path, others = numbered.get((clue.number, clue.direction), ()), spelling[answer, clue.direction]
        pattern = "".join("." if grid[cell] == EMPTY else re.escape(grid[cell]) for cell in path)
        return path if not answer or re.fullmatch(pattern, answer) else others[0] if len(others) == 1 else ()

    return [path_of(*clue) for clue in clues]

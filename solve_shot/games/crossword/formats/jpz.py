"""Crossword Compiler's XML, plain or zipped as .jpz."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from itertools import chain, islice
from xml.etree import ElementTree

from solve_shot.clues import check_count, check_size
from solve_shot.games.crossword.formats.document import (
    MAX_BYTES,
    Document,
    cells_of,
    puzzle_of,
    reading,
    tile_of,
    with_lengths,
)
from solve_shot.games.crossword.formats.placing import FileClue, refusal
from solve_shot.solvers.board import Path
from solve_shot.solvers.crossword.grid import bars_around
from solve_shot.solvers.crossword.puzzle import Crossword
from solve_shot.solvers.errors import InputError, TooLargeError

MOST_MEMBERS = 4  # of an archive, that are looked into
LONGEST_WORD = 500  # cells that are read of one
_SIDES = {"T": "top-bar", "R": "right-bar", "B": "bottom-bar", "L": "left-bar"}
_KINDS = {
    "acrostic": "an acrostic",
    "coded": "a codeword, or coded crossword",
    "word-search": "a word search",
    "sudoku": "a sudoku",
    "kakuro": "a kakuro",
}
_CREDITS = {"title": "title", "author": "creator", "copyright": "copyright", "notes": "description"}


class _Builder(ElementTree.TreeBuilder):
    def doctype(self, *_: object) -> None:
        """Only a document type can declare entities, which may expand a small file without limit."""
        raise InputError("The .jpz file declares a document type, which no crossword needs. Save it again without one.")


def parse(data: bytes) -> Crossword:
    with reading(data, ".jpz", ElementTree.ParseError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError):
        xml = _unzipped(data) if data.startswith(b"PK") else data
        xml = xml.lstrip().replace(b"&nbsp;", b" ")  # HTML's, but some programs write it here
        return puzzle_of(_document(ElementTree.XML(xml, ElementTree.XMLParser(target=_Builder()))), ".jpz", data)


def _unzipped(data: bytes) -> bytes:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for member in archive.infolist()[:MOST_MEMBERS]:
            if member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # no other unpacks a bit at a time
                with archive.open(member) as file:
                    if len(xml := file.read(MAX_BYTES + 1)) > MAX_BYTES:
                        raise TooLargeError(
                            f"The archive unpacks to over {MAX_BYTES // 2**20} MB. Send the puzzle alone."
                        )
                if b"rectangular-puzzle" in xml:
                    return xml
    raise InputError(
        "This is an office document or an archive with no .jpz crossword. Send a screenshot or the puzzle."
    )


def _document(root: ElementTree.Element) -> Document:
    if others := [kind for tag, kind in _KINDS.items() if root.find(f".//{{*}}{tag}") is not None]:
        raise refusal(others[0])
    if (grid := root.find(".//{*}grid")) is None:
        raise InputError("This .jpz file holds no crossword. Send a screenshot of the puzzle.")
    cells = set(cells_of(int(grid.attrib["height"]), int(grid.attrib["width"])))
    squares = {
        _cells(square)[0]: square
        for square in grid.iterfind("{*}cell")
        if square.get("type", "letter") == "letter" or _is_given(square)
    }
    if not cells.issuperset(squares):
        raise IndexError
    solution = {cell: tile_of(square.get("solution")) for cell, square in squares.items()}
    played = {
        cell: solution[cell] if _is_given(square) else tile_of(square.get("solve-state"))
        for cell, square in squares.items()
    }
    bars = [
        bar
        for cell, square in squares.items()
        for bar in bars_around(cell, "".join(side for side, name in _SIDES.items() if square.get(name) == "true"))
    ]
    credits = {name: root.findtext(f".//{{*}}metadata/{{*}}{tag}", "") for name, tag in _CREDITS.items()}
    numbers = {square.attrib["number"]: cell for cell, square in squares.items() if square.get("number")}
    return Document(solution, played, list(_clues(root)), credits, bars, numbers=numbers)


def _is_given(square: ElementTree.Element) -> bool:
    """A prefilled letter is written as a hint, or as a clue's cell that has a solution."""
    return bool(square.get("solution")) and (square.get("hint") == "true" or square.get("type") == "clue")


def _cells(element: ElementTree.Element) -> Path:
    """Of a cell, or of a range such as x="1-4", which may run backwards."""

    def places(axis: str) -> range:
        first, last = (int(end) - 1 for end in (element.attrib[axis].split("-") * 2)[:2])
        check_size(abs(last - first), 1)
        return range(first, last + 1) if first <= last else range(first, last - 1, -1)

    return tuple((row, column) for row in places("y") for column in places("x"))


def _clues(root: ElementTree.Element) -> Iterator[FileClue]:
    words = {word.get("id"): word for word in root.iterfind(".//{*}word")}
    headings = {
        clue: "".join(text for title in listed.iterfind("{*}title") for text in title.itertext())
        for listed in root.iterfind(".//{*}clues")
        for clue in listed
    }
    check_count(len(clues := root.findall(".//{*}clue")))
    for clue in clues:
        word = None if clue.get("is-link") else words.get(clue.get("word"))  # a link names the word that it continues
        parts = [] if word is None else [part for part in (word, *word) if part.get("x")]
        cells = tuple(islice(chain.from_iterable(map(_cells, parts)), LONGEST_WORD))
        text = with_lengths("".join(clue.itertext()), clue.get("format"))
        yield FileClue(headings.get(clue, ""), clue.get("number", ""), text, cells)

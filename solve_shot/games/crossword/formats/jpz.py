"""Crossword Compiler's XML, plain or zipped as .jpz."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from xml.etree import ElementTree

from solve_shot.games.crossword.formats.document import (
    MAX_BYTES,
    Document,
    Start,
    cells_of,
    puzzle_of,
    reading,
    tile_of,
)
from solve_shot.solvers.board import Cell
from solve_shot.solvers.crossword.grid import bars_around
from solve_shot.solvers.crossword.puzzle import Crossword
from solve_shot.solvers.errors import InputError, TooLargeError

MOST_MEMBERS = 4  # of an archive, that are looked into
_SIDES = {"T": "top-bar", "R": "right-bar", "B": "bottom-bar", "L": "left-bar"}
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
    if (grid := root.find(".//{*}grid")) is None or root.find(".//{*}word-search") is not None:
        raise InputError("This .jpz file holds no crossword. Send a screenshot of the puzzle.")
    cells = set(cells_of(int(grid.attrib["height"]), int(grid.attrib["width"])))
    squares = {
        _start(square): square for square in grid.iterfind("{*}cell") if square.get("type", "letter") == "letter"
    }
    if not cells.issuperset(squares):
        raise IndexError
    solution = {cell: tile_of(square.get("solution")) for cell, square in squares.items()}
    played = {
        cell: solution[cell] if square.get("hint") == "true" else tile_of(square.get("solve-state"))
        for cell, square in squares.items()
    }
    bars = [
        bar
        for cell, square in squares.items()
        for bar in bars_around(cell, "".join(side for side, name in _SIDES.items() if square.get(name) == "true"))
    ]
    credits = {name: root.findtext(f".//{{*}}metadata/{{*}}{tag}", "") for name, tag in _CREDITS.items()}
    return Document(solution, played, dict(_clues(root)), credits, bars)


def _start(element: ElementTree.Element) -> Cell:
    """Of a cell, or of a range such as x="1-4"."""
    row, column = (int(element.attrib[axis].partition("-")[0]) - 1 for axis in "yx")
    return row, column


def _clues(root: ElementTree.Element) -> Iterator[tuple[Start, str]]:
    words = {word.get("id"): word for word in root.iterfind(".//{*}word")}
    for clue in root.iterfind(".//{*}clue"):
        word = words[clue.get("word")]
        parts = [part for part in (word, *word) if part.get("x")]
        is_across = "-" in parts[0].attrib["x"] or (
            "-" not in parts[0].attrib["y"] and parts[1].get("y") == parts[0].get("y")
        )
        counted = f" ({clue.get('format')})" if re.match(r"\d", clue.get("format", "")) else ""
        yield (_start(parts[0]), "across" if is_across else "down"), "".join(clue.itertext()) + counted

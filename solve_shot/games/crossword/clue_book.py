"""Reading the user's clue book: a table with `answer` and `clue` columns, or a folder of crossword files."""

import csv
import io
import lzma
import re
import zlib
from collections.abc import Iterator
from functools import lru_cache, partial
from importlib import import_module
from itertools import islice
from pathlib import Path

from solve_shot import files
from solve_shot.games.crossword.formats import FORMATS
from solve_shot.games.crossword.formats.document import MAX_BYTES as MAX_FILE_BYTES
from solve_shot.solvers.crossword.clues.book import ClueBook
from solve_shot.solvers.crossword.grid import label
from solve_shot.solvers.errors import InputError, TooLargeError
from solve_shot.solvers.language import Language
from solve_shot.solvers.slots import slot_paths

MAX_BYTES = 2**27  # of a table, unpacked
MAX_CLUES = 3_000_000
MAX_FILES = 50_000
_HEADER_LINES = 20  # among which the header must be
_XZ = b"\xfd7zXZ"
_SUFFIXES = {file_format.suffix for file_format in FORMATS} | {".xml"}
_COLUMNS = {"answer": ("answer", "answers", "word", "entry", "solution"), "clue": ("clue", "clues")}
_SMALLER = "Keep only a part of the clue book."


def open_book(name: str, language: Language) -> ClueBook:
    """It is indexed again only when its files change."""
    path = Path(name).resolve()
    try:
        sources = _crossword_files(path) if path.is_dir() else [path]
        state = repr([(source, (stat := source.stat()).st_size, stat.st_mtime_ns) for source in sources])
        return _opened(path, _digest(state), language)
    except OSError as error:
        raise InputError(f"Cannot read the clue book {name[:200]!r}: {error.strerror}. Check its name.") from None


def _digest(text: str) -> str:
    return f"{zlib.crc32(text.encode(errors='replace')):08x}"


@lru_cache(maxsize=1)  # a batch or a server shares its book
def _opened(path: Path, edition: str, language: Language) -> ClueBook:
    return ClueBook(_digest(str(path)), edition, partial(rows_of, path), language)


def _crossword_files(folder: Path) -> list[Path]:
    everything = list(islice(folder.rglob("*"), 2 * MAX_FILES + 1))
    found = sorted(path for path in everything if path.suffix.lower() in _SUFFIXES and path.is_file())
    if len(found) > MAX_FILES or len(everything) > 2 * MAX_FILES:
        raise TooLargeError(f"The folder holds over {MAX_FILES:,} files. {_SMALLER}")
    return found


def rows_of(path: Path) -> Iterator[tuple[str, str]]:
    rows = (row for file in _crossword_files(path) for row in _solved_clues(file)) if path.is_dir() else _table(path)
    yield from islice(rows, MAX_CLUES)
    if next(rows, None):
        raise TooLargeError(f"The clue book has over {MAX_CLUES:,} clues. {_SMALLER}")


def _solved_clues(path: Path) -> Iterator[tuple[str, str]]:
    """A file that is damaged, or that has no solution, gives one empty row, which is counted as skipped."""
    with path.open("rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
    module = next((it.module for it in FORMATS if re.match(it.signature, data, re.DOTALL)), None)
    try:
        puzzle = import_module(module).parse(data) if module else None
    except InputError:
        puzzle = None
    if not puzzle or not (answer := puzzle.origin.answer):
        yield "", ""
        return
    for number, direction, cells in slot_paths(answer, puzzle.bars):
        yield "".join(map(answer.tiles.__getitem__, cells)), puzzle.clues.get(label(number, direction), "")


def _table(path: Path) -> Iterator[tuple[str, str]]:
    lines = io.StringIO(files.decode(_unpacked(path), "The clue book is not UTF-8 text."), newline=None)
    for line in islice(lines, _HEADER_LINES):
        for delimiter in "\t,;|":
            names = [name.strip(' "\n').lower() for name in line.split(delimiter)]
            found = [next((names.index(name) for name in known if name in names), -1) for known in _COLUMNS.values()]
            if min(found) >= 0:
                return _columns(lines, delimiter, *found)
    raise InputError("The clue book has no header that names its columns. Start it with a line such as `answer,clue`.")


def _columns(lines: Iterator[str], delimiter: str, answer: int, clue: int) -> Iterator[tuple[str, str]]:
    """A line at a time, so that a clue with a stray quotation mark cannot swallow the rest."""
    for line in lines:
        is_quoted = '"' in line and delimiter != "\t" and len(line) < csv.field_size_limit()
        row = (
            next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)) if is_quoted else line.split(delimiter)
        )
        if any(map(str.strip, row)):
            yield (row[answer], row[clue]) if len(row) > max(answer, clue) else ("", "")


def _unpacked(path: Path) -> bytes:
    with path.open("rb") as file:
        try:
            data = (lzma.open(file) if file.peek().startswith(_XZ) else file).read(MAX_BYTES + 1)  # noqa: SIM115
        except (lzma.LZMAError, EOFError):
            raise InputError("The clue book's .xz file is damaged. Download or pack it again.") from None
    if len(data) > MAX_BYTES:
        raise TooLargeError(f"The clue book is over the limit of {MAX_BYTES // 2**20} MB, unpacked. {_SMALLER}")
    return data

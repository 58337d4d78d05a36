"""Strands: eight rows of six letters under a theme, with the words found so far coloured."""

import re
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher

from solve_shot.games.evidence import board_evidence
from solve_shot.games.prose import texts_of
from solve_shot.games.reading import Given, Reading
from solve_shot.games.strands import SHAPE
from solve_shot.solvers.board import Board, Path
from solve_shot.solvers.lexicon import Lexicon
from solve_shot.solvers.lock import Lock
from solve_shot.solvers.notice import Notice
from solve_shot.solvers.spacing import likeliest_words
from solve_shot.solvers.trace import Tracer
from solve_shot.vision.letter_grid.marks import Marks
from solve_shot.vision.scene import Scene

MIN_LENGTH = 4
_LABEL = "TODAY'S THEME"
_COUNT = re.compile(
    r"(?:(?:of|/)(?=\s*\d+\D{0,4}(?:theme|words))|(?:found|words)\W*\w{1,2}\s*(?:of|/))\s*(\d{1,2})", re.IGNORECASE
)
_TALLY = re.compile(r"words\s*found", re.IGNORECASE)
_TITLE = re.compile(r"theme\s*words|strands|spangram|today\W*s\s*theme", re.IGNORECASE)
_THEME_LABEL = re.compile(r"\W*(?:today\W*s\s*theme\W*|theme\s*(?::|$))\s*(.*)", re.IGNORECASE)

UNREAD_COUNT = Notice(
    "unread-count", "The number of theme words could not be read. Give it.", "Use --count.", doubt="count"
)
TOO_SMALL = Notice(
    "smaller-board", "The board is smaller than the usual 8 rows of 6. Check that none is hidden.", doubt="edges"
)


def interpret(scene: Scene, given: Given) -> Reading | None:
    if not (grid := scene.letters):
        return None
    lines = [phrase.text for phrase in scene.text]
    titled = any(_TITLE.search(line) for line in lines)
    shaped = (grid.lattice.height, grid.lattice.width) == SHAPE
    if not (shaped or titled or given.named or given.clues.get("count")):
        return None
    theme = _theme(scene, given)
    board, counts = Board.of(grid.rows), (int(match[1]) for match in _COUNT.finditer(" ".join(lines)))
    clues = {
        "theme": theme,
        "count": next((count for count in counts if 0 < MIN_LENGTH * count <= len(board.tiles)), None),
        "lock": tuple(_found_words(scene.marks, board, given.lexicon)) if scene.marks else (),
    }
    tallied = any(_TALLY.search(line) for line in lines)
    is_short = not shaped and grid.lattice.height <= SHAPE[0] and grid.lattice.width <= SHAPE[1]
    notices = (UNREAD_COUNT,) * (tallied and not clues["count"]) + (TOO_SMALL,) * is_short
    evidence = {"its shape": 3.5 * shaped, "its name": 2.5 * titled, "a theme": 2.0 * bool(theme)}
    return Reading(evidence | board_evidence(scene, given.lexicon), grid, clues, notices)


def _theme(scene: Scene, given: Given) -> str | None:
    """What follows the theme's label, on its line or in the lines right under it."""
    for label in scene.text:
        if match := _THEME_LABEL.fullmatch(_LABEL if _is_label(label.text) else label.text):
            lines, last = [label] if match[1] else [], label.box
            for phrase in scene.text if not match[1] else ():
                box, first = phrase.box, last is label.box
                under = 0 < box.y - last.y < (3.2 * max(box.height, last.height) if first else 2.1 * last.height)
                if (
                    under
                    and box.left < last.right
                    and last.left < box.right
                    and phrase.text
                    and not _COUNT.search(phrase.text)
                ):
                    lines.append(phrase)
                    last = box
            theme = " ".join(texts_of(lines, scene, given))
            return (_THEME_LABEL.sub(r"\1", theme) if match[1] else theme).strip() or None
    return None


def _is_label(text: str) -> bool:
    """It is in small print, and often read with a letter too many or too few."""
    return abs(len(text) - len(_LABEL)) < 3 and SequenceMatcher(None, text.upper(), _LABEL).ratio() > 0.78


def _found_words(marks: Marks, board: Board, lexicon: Callable[[], Lexicon]) -> Iterator[Lock]:
    for chain in marks.chains():
        if len(chain) >= MIN_LENGTH and all(board.tiles.get(cell, "?").isalpha() for cell in chain):
            readings = [_as_words(board, tuple(path), lexicon()) for path in (chain, chain[::-1])]
            yield min(readings)[1]
    # With no bars, a patch of colour is a word if exactly one well-known word covers it.
    for patch in marks.patches():
        if MIN_LENGTH <= len(patch) <= 16:
            words = lexicon()
            others = dict.fromkeys(board.tiles.keys() - patch, ".")
            traced = Tracer(board.changed(others), words.language).words(words.trie)
            covers = {words.spelling(n): path for n, path in traced if len(path) == len(patch) and words.zipf[n] > 1.5}
            if len(covers) == 1:
                yield Lock(*covers.popitem())


def _as_words(board: Board, path: Path, words: Lexicon) -> tuple[float, Lock]:
    """The path's letters as the likeliest word or phrase, and how unlikely that is."""
    cost, parts = likeliest_words(words.language.fold("".join(board.tiles[cell] for cell in path)), words)
    return cost, Lock(" ".join(parts), path)

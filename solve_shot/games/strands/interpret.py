"""Strands: eight rows of six letters under a theme, with the words found so far coloured."""

import re
from difflib import SequenceMatcher

from solve_shot.games.evidence import board_facts, letter_board
from solve_shot.games.prose import is_gibberish, texts_of
from solve_shot.games.reading import Candidate, Given, Reading
from solve_shot.games.strands import SHAPE
from solve_shot.games.strands.found import MIN_LENGTH, found_words
from solve_shot.solvers.notice import Notice
from solve_shot.vision.scene import HOLE, Grid, Scene

_LABEL = "TODAY'S THEME"
_COUNT = re.compile(
    r"(?:(?:of|/)(?=\s*\d+\D{0,4}(?:theme|words))|(?:found|words)\W*\w{1,2}\s*(?:of|/))\s*(\d{1,2})", re.IGNORECASE
)
_TALLY = re.compile(r"words\s*found|\d.*theme\s*words", re.IGNORECASE)
_TITLE = re.compile(r"theme\s*words|strands|spangram|today\W*s\s*theme", re.IGNORECASE)
_THEME_LABEL = re.compile(r"\W*(?:today\W*s\s*theme\W*|theme\s*(?::|$))\s*(.*)", re.IGNORECASE)

UNREAD_COUNT = Notice(
    "unread-count", "The number of theme words could not be read. Give it.", "Use --count.", doubt="count"
)
UNREAD_THEME = Notice("unread-theme", "The theme could not be read for sure. Check it.", "Use --theme.", doubt="theme")
TOO_SMALL = Notice(
    "smaller-board", "The board is smaller than the usual 8 rows of 6. Check that none is hidden.", doubt="edges"
)


def interpret(scene: Scene, given: Given) -> Candidate | None:
    if not (grid := letter_board(scene)):
        return None
    titled = any(_TITLE.search(phrase.text) or _is_label(phrase.text) for phrase in scene.text)
    lacking = SHAPE[0] - grid.lattice.height, SHAPE[1] - grid.lattice.width
    may_be_part = min(lacking) >= 0 and (titled or sum(lacking) == 1)
    shaped = not any(lacking) or (may_be_part and scene.goes_on(grid))
    if not (shaped or titled or given.named or given.clues.get("count")):
        return None
    facts = {
        "its shape": shaped,
        "its name": titled,
        "a count": any(_COUNT.search(phrase.text) for phrase in scene.text),
    }
    return Candidate(facts | board_facts(scene, grid, given.lexicon), lambda: _read(scene, grid, given))


def _read(scene: Scene, grid: Grid, given: Given) -> Reading:
    lines, size = [phrase.text for phrase in scene.text], (grid.lattice.height, grid.lattice.width)
    if not _COUNT.search(" ".join(lines)):
        lines += scene.proofread([phrase for phrase in scene.text if _TALLY.search(phrase.text)])
    tiles, counts = sum(cell.text != HOLE for cell in grid.cells.values()), _COUNT.finditer(" ".join(lines))
    count = next((int(match[1]) for match in counts if 0 < MIN_LENGTH * int(match[1]) <= tiles), None)
    theme, is_short = _theme(scene, given), size != SHAPE and size[0] <= SHAPE[0] and size[1] <= SHAPE[1]
    is_garbled = is_gibberish(theme, given) if theme else any(map(_is_label, lines))
    notices = (UNREAD_COUNT,) * (any(map(_TALLY.search, lines)) and not count) + (UNREAD_THEME,) * is_garbled
    clues = {"theme": theme, "count": count, "lock": tuple(found_words(scene, grid, given.lexicon))}
    grid = grid.changed({at: cell.doubted() for at, cell in grid.cells.items() if cell.text == HOLE})  # it has none
    return Reading(grid, clues, notices + (TOO_SMALL,) * is_short)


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
                    and (first or phrase.confidence > 0.5)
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

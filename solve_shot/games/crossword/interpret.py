"""A crossword or a fill-in: a grid of boxes whose blocks, numbers or words are a crossword's."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np

from solve_shot.games.reading import POSSIBLE, Guess
from solve_shot.puzzle import Puzzle
from solve_shot.solvers.language import Language
from solve_shot.solvers.lexicon import Lexicon
from solve_shot.solvers.lexicon.trie import NO_WORD
from solve_shot.vision.box_grid.cells import NUMBERED, Cells
from solve_shot.vision.box_grid.pattern import cohesion, is_criss_cross, neighbours, pattern_of, symmetric
from solve_shot.vision.grid import EMPTY, HOLE, Grid
from solve_shot.vision.reading import Reading
from solve_shot.vision.writing.text import Phrase, find_phrases, read_phrases

LONGEST_WHEEL_WORD = 8
HEADING = re.compile(r"\S{1,2}[ -]+LETTERS?( WORDS)?:?|ACROSS|DOWN|FILL.INS?|WORD (BANK|LIST):?")


def interpret(reading: Reading, given: Puzzle, lexicon: Callable[[], Lexicon]) -> Guess | None:
    if not (grid := reading.cells):
        return None
    certainty, runs = _certainty(grid, lexicon), runs_of(grid)
    if len(grid.doubtful) > pattern_of(grid).sum() / 3:
        certainty = min(certainty, 0.25)  # perhaps a ruled board of letters that lies on its side
    if _is_cut_off(grid, reading):
        certainty = min(certainty, 0.1)
    # Reading text is slow, and a dense numbered grid has clues, not a list.
    may_have_list = grid.numbering < NUMBERED or is_criss_cross(pattern_of(grid))
    if given.words or not may_have_list or EMPTY not in "".join(runs) or (certainty < POSSIBLE and not given.game):
        return Guess(certainty, Puzzle(), grid)
    words = _word_list(reading, grid, given.language)
    notices: tuple[str, ...] = ()
    if words and len(words) < len(runs):
        notices = (f"Only {len(words)} words were read for {len(runs)} slots. To mend the list, type it (--words).",)
    elif not words and not given.game and _may_have_wheel(grid, reading):
        notices = ("If this crossword has a wheel of letters, it was not found: give its letters (--wheel).",)
    return Guess(certainty, Puzzle(words=words), grid, notices=notices)


def _is_cut_off(grid: Grid, reading: Reading) -> bool:
    """A picture that was straightened round some letters may have kept only a part of the grid."""
    if reading.marked or np.allclose(reading.to_image, np.eye(3)):
        return False
    outline, size = grid.lattice.outline, (reading.picture.width, reading.picture.height)
    return bool(min(outline.min(), (size - outline).min()) < grid.lattice.pitch)


def _may_have_wheel(grid: Cells, reading: Reading) -> bool:
    """An unnumbered criss-cross of short words, with room for a wheel under it."""
    roomy = grid.lattice.outline[:, 1].max() < 0.7 * reading.picture.height
    short = max(map(len, runs_of(grid))) <= LONGEST_WHEEL_WORD
    return bool(roomy and short and grid.numbering < NUMBERED and is_criss_cross(pattern_of(grid)))


def _word_list(reading: Reading, grid: Grid, language: Language) -> tuple[str, ...]:
    """A fill-in's words: the writing outside the grid, if it has about one word for each slot and little else."""
    slots = Counter(map(len, runs_of(grid)))
    phrases = find_phrases(reading.picture, reading.glyphs, grid.lattice)
    if not 0.35 < sum(phrase.box.width / phrase.box.height for phrase in phrases) / sum(slots.elements()) < 4:
        return ()
    phrases = read_phrases(phrases, reading.script.tesseract)
    phrases = [phrase for phrase in phrases if not HEADING.fullmatch(phrase.text.upper())]
    if sum(_is_clue(phrase) for phrase in phrases) > len(phrases) / 3:
        return ()
    found = [_matched(_entries(phrases, separator), slots, language) for separator in (r"[,;]", r"[,;\s]")]
    return max(found, key=len)


def _is_clue(phrase: Phrase) -> bool:
    """A few words in a sentence's letter case, with no commas to make them a list."""
    return len(phrase.words) > 2 and not phrase.text.isupper() and phrase.text.count(",") < len(phrase.words) / 2


def _entries(phrases: Sequence[Phrase], separator: str) -> list[tuple[str, Phrase]]:
    parts = ((part.strip(" .:*"), phrase) for phrase in phrases for part in re.split(separator, phrase.text.upper()))
    return [(part, phrase) for part, phrase in parts if re.fullmatch(r"[^\W\d_]([^\W\d_]|[-' ])+", part)]


def _matched(entries: Sequence[tuple[str, Phrase]], slots: Counter[int], language: Language) -> tuple[str, ...]:
    """The entries that find a slot. A title or a button of the same length gives way: it stands out from the rest."""
    if not entries:
        return ()
    boxes = np.array([(phrase.box.y, phrase.box.height) for _, phrase in entries])
    (y, height), spread = np.median(boxes, axis=0), boxes[:, 0].std() + 1
    oddness = np.abs(boxes[:, 0] - y) / spread + 3 * np.abs(np.log(boxes[:, 1] / height))
    capitals = np.array([phrase.text.isupper() for _, phrase in entries])
    oddness += 3 * np.abs(capitals - capitals.mean())
    free, kept = slots.copy(), []
    for place in np.argsort(oddness).tolist():
        if free[length := len(language.fold(entries[place][0]))]:
            free[length] -= 1
            kept.append(place)
    is_list = len(kept) >= max(0.8 * slots.total(), 0.7 * (len(entries) - 4), 3)
    return tuple(entries[place][0] for place in sorted(kept)) if is_list else ()


def runs_of(grid: Grid) -> list[str]:
    """What each slot holds, across and then down."""
    rows = [[tile[0] for tile in row.split()] for row in grid.rows]
    lines = map("".join, (*rows, *zip(*rows, strict=True)))
    return [run for line in lines for run in line.split(HOLE) if len(run) > 1]


def _certainty(grid: Cells, lexicon: Callable[[], Lexicon]) -> float:
    cells, runs = pattern_of(grid), runs_of(grid)
    if grid.digits > 0.5:
        return 0.02
    words, full = lexicon(), [run for run in runs if EMPTY not in run and len(run) > 2]
    worded = sum(words.find(words.language.fold(run)) != NO_WORD for run in full) > max(0.5 * len(full), 1)
    filled = sum(letter.text == EMPTY for letter in grid.letters.values()) < 0.3 * cells.sum()
    if grid.numbering > NUMBERED and (worded or not (filled and cells.all())):  # or else they are Boggle's points
        return 0.95
    lone, short = (cells & (neighbours(cells) == 0)).sum(), sum(len(run) == 2 for run in runs)
    if cells.all() or cohesion(cells) < 0.4 or lone > cells.sum() / 30 or short > 0.35 * len(runs):
        return 0.1  # a sudoku or a Wordle has no blocks, and other games have them anywhere
    if symmetric(cells) and cells.sum() > 100:
        return 0.95
    if filled:
        return 0.95 if worded and short < 0.2 * len(runs) else 0.15  # or else it is a Boggle board with holes
    if grid.colours > 3 and not is_criss_cross(cells):
        return 0.1  # more than a highlighted word or two: a game of coloured blocks, or a chart
    # A calendar or a keypad lacks boxes only at the ends of its lines.
    if len(runs) > sum(cells.shape) or is_criss_cross(cells):
        return 0.9
    if len(cells) == len(cells.T) and grid.numbering > 0.75 * NUMBERED:
        return 0.7  # a mini has so few numbers that one or two missed ones tell
    return 0.3 if (cells == cells[::-1, ::-1]).all() and len(cells) == len(cells.T) else 0.15

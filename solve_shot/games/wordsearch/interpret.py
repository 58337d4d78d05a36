"""Word search: a board of letters whose straight lines hold the words listed beside it, or long words of their own."""

from collections.abc import Iterator

from solve_shot.games.evidence import board_evidence, heading, ramp
from solve_shot.games.prose import texts_of
from solve_shot.games.reading import Given, Reading
from solve_shot.games.wordsearch.sightlines import Sightlines, plain
from solve_shot.games.wordsearch.word_list import WordList, corrected_by, read_word_list
from solve_shot.solvers.board import Board
from solve_shot.solvers.language import ENGLISH, LANGUAGES
from solve_shot.solvers.lexicon import NO_WORD
from solve_shot.solvers.notice import Notice
from solve_shot.solvers.trace import Tracer
from solve_shot.vision.grid import HOLE, Grid
from solve_shot.vision.scene import Scene

MAX_SLOTTED_CELLS = 100
MAX_BENT_CELLS = 64
SHORTEST_SLOT = 3

UNSURE_LIST = Notice(
    "unsure-list",
    "Part of the list could not be read for sure{which}. Check the list.",
    "Type it with --words.",
    doubt="words",
)
RUNS_OFF = Notice(
    "runs-off",
    "Some listed words run off the grid, so a part of it may be cut off or covered. Check its edges.",
    doubt="edges",
)
OTHER_LANGUAGE = Notice(
    "other-language",
    "The list does not look English. If it is not, choose its language, so that accents are read.",
    f"Use --lang with one of {', '.join(code for code in LANGUAGES if code != ENGLISH.code)}.",
)


def interpret(scene: Scene, given: Given) -> Reading | None:
    if not (grid := scene.letters):
        return None
    evidence = board_evidence(scene, given.lexicon)
    if words := given.clues.get("words"):
        return Reading(evidence | {"a typed list": 6.0}, corrected_by(words, grid))

    lines = Sightlines(grid)
    listed = read_word_list(scene.text, scene.proofread, lines, given.lexicon)
    cells, holes = len(grid.lattice.cells), sum(letter.text == HOLE for letter in grid.letters.values())
    evidence["many holes"] = -1.0 * (holes > cells / 10)  # it may be a filled crossword beside its clues
    if listed.evidence > 6 and len(listed.words) > max(1, 2 * _bent_words(scene, grid, lines)):
        evidence |= {"a list": 3.5, "a list that fits": ramp(listed.evidence, 6, 19, 4.5)}
        clues = {"words": listed.words, "struck": listed.struck}
        return Reading(evidence, listed.grid, clues, tuple(_notices(listed, lines, given)))

    longest = max(grid.lattice.height, grid.lattice.width)
    slots = scene.slots if cells <= MAX_SLOTTED_CELLS else []
    waiting = [slot.length for slot in slots if not slot.filled]
    if waiting and all(SHORTEST_SLOT <= length <= longest for length in waiting) and len(slots) > 1:
        theme = texts_of([title], scene, given)[0] if (title := heading(scene)) else None
        return Reading(evidence | {"slots": 5.0}, grid, {"lengths": tuple(waiting), "theme": theme})
    return Reading(evidence | {"large": ramp(cells, 30, 81, 4.5), "unlisted with holes": -2.0 * (holes > 2)}, grid)


def _notices(listed: WordList, lines: Sightlines, given: Given) -> Iterator[Notice]:
    if listed.unsure:
        texts = ", ".join(entry.text for entry in listed.unsure if entry.text)
        yield UNSURE_LIST.about(which=texts and f": {texts}", boxes=[tuple(entry.box) for entry in listed.unsure])
    if sum(lines.evidence_of_running_off(plain(word)) for word in listed.missing) > 2:
        yield RUNS_OFF
    if given.language == ENGLISH and len(words := [word for entry in listed.words for word in entry.split()]) > 3:
        english = given.lexicon()
        numbers = [english.find(plain(word)) for word in words if word.isascii()]
        known = sum(n != NO_WORD and (english.level[n] <= 80 or english.zipf[n] > 2.5) for n in numbers)
        if known < 0.4 * len(words):
            yield OTHER_LANGUAGE


def _bent_words(scene: Scene, grid: Grid, lines: Sightlines) -> int:
    """How many of the words beside a small board run through it, but not straight, as a Boggle player's do."""
    if len(grid.lattice.cells) > MAX_BENT_CELLS:
        return 0
    tracer, words = (
        Tracer(Board.of(grid.rows), ENGLISH),
        {plain(word.text) for phrase in scene.text for word in phrase.words},
    )
    return sum(len(word) > 3 and word not in lines.text and any(tracer.paths(word)) for word in words)

"""Word search: a board of letters whose straight lines hold the words listed beside it, or long words of their own."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import compress

from solve_shot.games.evidence import board_facts, heading, letter_board, mentions, ramp
from solve_shot.games.prose import texts_of
from solve_shot.games.reading import Candidate, Given, Reading, against
from solve_shot.games.slots import is_filled, slots_around
from solve_shot.games.wordsearch.sightlines import Sightlines, plain
from solve_shot.games.wordsearch.word_list import WordList, corrected_by, read_word_list
from solve_shot.solvers.board import Board
from solve_shot.solvers.language import ENGLISH, LANGUAGES
from solve_shot.solvers.lexicon import NO_WORD
from solve_shot.solvers.notice import Notice
from solve_shot.solvers.trace import Tracer
from solve_shot.vision.scene import HOLE, UNREAD, Grid, Scene

MAX_SLOTTED_CELLS = 100
MAX_BENT_CELLS = 64
MOST_SEARCHED = 1200  # letters along the lines
MOST_ILLEGIBLE = 30  # phrases: more are moire or noise, in which a list is lost
FAMILIAR = 0.5
SHORTEST_SLOT = 3
OWN_WORDS = r"word ?(search|find|seek)|find (the|these|all)|hidden|sopa de|mots m"

UNSURE_LIST = Notice(
    "unsure-list",
    "Part of the list could not be read for sure{which}. Check the list.",
    "Type it with --words.",
    doubt="words",
)
LOST_LIST = Notice(
    "lost-list",
    "The writing round the grid could not be read. If it has a list, give it.",
    "Use --words.",
    doubt="words",
)
RUNS_OFF = Notice(
    "runs-off",
    "Some listed words run off the grid, so a part of it may be cut off or covered. Check its edges.",
    doubt="edges",
)
NO_SIGN = Notice(
    "no-list",
    "No list was found, and few long words lie straight. If words may bend in this game, choose it.",
    "Use --game NAME.",
    doubt="game",
)
OTHER_LANGUAGE = Notice(
    "other-language",
    "The list does not look English. If it is not, choose its language, so that accents are read.",
    f"Use --lang with one of {', '.join(code for code in LANGUAGES if code != ENGLISH.code)}.",
)


def interpret(scene: Scene, given: Given) -> Candidate | None:
    if not (grid := letter_board(scene)) or (min(grid.lattice.height, grid.lattice.width) < 3 and not given.named):
        return None
    facts = board_facts(scene, grid, given.lexicon)
    if words := given.clues.get("words"):
        return Candidate(facts | {"a list": True, "a list that fits": 1.0}, lambda: Reading(corrected_by(words, grid)))

    lines = Sightlines(grid)
    around = [phrase for phrase in scene.text if not grid.lattice.holds((phrase.box.x, phrase.box.y))]
    listed = read_word_list(around, scene.proofread, lines, given.lexicon)
    cells, holes = len(grid.lattice.cells), sum(cell.text == HOLE for cell in grid.cells.values())
    facts |= against({"many holes": holes > cells / 10}) | {
        "its name": mentions(scene, OWN_WORDS),
        "large": ramp(cells, 30, 100),
    }
    if listed.evidence > 6 and len(listed.words) > max(1, 2 * _bent_words(scene, grid, lines, given)):
        facts |= {"a list": True, "a list that fits": ramp(listed.evidence, 6, 19)}
        clues = {"words": listed.words, "struck": listed.struck}
        return Candidate(facts, lambda: Reading(listed.grid, clues, tuple(_notices(listed, lines, given))))

    longest = max(grid.lattice.height, grid.lattice.width)
    rivals = slots_around(scene, grid.lattice) if cells <= MAX_SLOTTED_CELLS else []
    lists = (
        tuple(len(row.cells) for row in slots.rows if not is_filled(row))
        for slots in rivals
        if slots.are_waiting and len(slots.rows) > 1
    )
    if waiting := next((lengths for lengths in lists if all(SHORTEST_SLOT <= n <= longest for n in lengths)), ()):
        titles = [title] if (title := heading(scene, grid)) else []
        return Candidate(
            facts | {"slots": True, "a word for each slot": _has_words_of(waiting, lines, given)},
            lambda: Reading(grid, {"lengths": waiting, "theme": "".join(texts_of(titles, scene, given)) or None}),
        )
    straight = _straight_words(lines, given)
    facts |= against({"unlisted with holes": holes > 2}) | {"long straight words": ramp(straight, 0, 4)}

    def read() -> Reading:
        may_be_chance = 2 * straight + len(_words_in(lines, 5, given)) < 4 + 3 * ramp(cells, 50, 90)
        is_swamped = sum(not phrase.text for phrase in around) > MOST_ILLEGIBLE
        return Reading(grid, notices=(NO_SIGN,) * (may_be_chance and not given.named) + (LOST_LIST,) * is_swamped)

    return Candidate(facts, read)


def _has_words_of(lengths: Sequence[int], lines: Sightlines, given: Given) -> bool:
    """Whether its lines hold a familiar word for each of these lengths. The shortest lie anywhere by chance."""
    are_there = (len(_words_in(lines, length, given)) >= count for length, count in Counter(lengths).items())
    return max(lengths) > SHORTEST_SLOT and all(are_there)


def _words_in(lines: Sightlines, length: int, given: Given) -> list[int]:
    lexicon, text = given.lexicon(), lines.text[:MOST_SEARCHED]
    runs = {text[start : start + length] for start in range(len(text) - length)}
    numbers = [number for run in runs if run.isalpha() and (number := lexicon.find(run)) != NO_WORD]
    return list(compress(numbers, lexicon.familiarity(numbers) > FAMILIAR)) if numbers else []


def _straight_words(lines: Sightlines, given: Given) -> int:
    """How many long words its lines hold. Letters that are thrown at random make hardly any."""
    return sum(len(_words_in(lines, length, given)) for length in (6, 7, 8))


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


def _bent_words(scene: Scene, grid: Grid, lines: Sightlines, given: Given) -> int:
    """How many of the words beside a small board run through it, but not straight, as a Boggle player's do."""
    if len(grid.lattice.cells) > MAX_BENT_CELLS:
        return 0
    # Among many unread cells, or like letters, a long scrap could be traced in countless ways.
    board, lexicon = Board.of([row.replace(UNREAD, HOLE) for row in grid.rows]), given.lexicon()
    words = {plain(word.text) for phrase in scene.text for word in phrase.words}
    bent = (word for word in words if len(word) > 3 and word not in lines.text and lexicon.find(word) != NO_WORD)
    return sum(any(Tracer(board, ENGLISH).paths(word)) for word in bent)

"""A hive is six different letters round a seventh that is set apart by its colour, and it has a pangram."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from solve_shot.games.evidence import ramp
from solve_shot.games.mender import Texts, all_different, mended_figure
from solve_shot.games.reading import Candidate, Given, Reading, against
from solve_shot.solvers.bee import Hive, hive_words
from solve_shot.solvers.lexicon import Lexicon
from solve_shot.solvers.lock import Lock
from solve_shot.solvers.notice import Notice
from solve_shot.vision.colour import difference
from solve_shot.vision.scene import EMPTY, UNREAD, Figure, Scene
from solve_shot.vision.writing.phrases import Phrase

PANGRAM_LEVEL = 60  # an editor builds the hive on a word that players know
NO_PANGRAM = -3.0  # the fit of a hive that has none

UNSURE = Notice(
    "unsure-hive", "The hive was read as {read}. Check its {letters}.", "If wrong, use --wheel.", doubt="wheel"
)
UNSURE_CENTRE = Notice(
    "unsure-centre", "The centre was read as {read}. Check it.", "If wrong, use --centre.", doubt="centre"
)

_WHOLE_WORD = re.compile(r"\b[^\W\d_]+\b(?!\.\.|…)")  # the last word in a line may be cut short


def interpret(scene: Scene, given: Given) -> Candidate | None:
    if not (ring := next((figure for figure in scene.figures if len(figure.cells) == 6), None)):
        return None
    cells = (
        cell._replace(text=UNREAD, doubtful=True) if cell.text == EMPTY else cell for cell in (ring.middle, *ring.cells)
    )
    seen = replace(ring, cells=tuple(cells))

    def fit(texts: Texts) -> float:
        return all_different(texts) or NO_PANGRAM * (not _has_pangram("".join(texts), given))

    figure = mended_figure(seen, fit, most=30)
    facts = {
        "a marked centre": ramp(min(difference(ring.middle.ground, other.ground) for other in ring.cells), 3, 9),
        "a pangram": _has_pangram(figure.text, given),
    } | against(
        {
            "no centre": 1 - ring.middle.lettered,
            "bare points": ring.text.count(EMPTY) / 2,
            "repeated letters": (len(seen.cells) - len(set(seen.text))) / 2,
            "out of place": ramp(ring.error, 0.02, 0.12),
            "stray letters": ramp(ring.strays, 0, 4),
            "on a disc": ring.on_disc,
        }
    )
    return Candidate(facts, lambda: _read(scene, figure, given))


def _hive(letters: str, given: Given) -> Hive:
    return Hive(wheel=letters, centre=letters[0], language=given.language)


def _has_pangram(letters: str, given: Given) -> bool:
    if not letters.isalpha():
        return False
    lexicon = given.lexicon()
    numbers = hive_words(_hive(letters, given), lexicon, len(letters))
    spelt = (set(lexicon.word(number)) for number in numbers[lexicon.level[numbers] <= PANGRAM_LEVEL])
    return set(given.language.fold(letters)) in spelt


def _read(scene: Scene, figure: Figure, given: Given) -> Reading:
    letters, is_retyped = figure.text, given.clues.keys() & {"wheel", "centre"}
    found = _found_words(scene.text, figure, _hive(letters, given), given.lexicon())
    played = tuple(map(Lock, dict.fromkeys(found))) if letters.isalpha() and not is_retyped else ()
    notices = [UNSURE_CENTRE.about(read=letters[0])] * figure.cells[0].doubtful
    if unsure := [cell.text for cell in figure.cells if cell.doubtful]:
        notices.append(UNSURE.about(read=letters, letters=", ".join(unsure)))
    return Reading(None, {"wheel": letters, "centre": letters[0], "lock": played}, tuple(notices), figure)


def _found_words(text: Sequence[Phrase], ring: Figure, hive: Hive, lexicon: Lexicon) -> Iterator[str]:
    """A rank or a button may be a word of the hive by chance, so a word counts only in a line or a column of them."""

    possible = set(map(lexicon.word, hive_words(hive, lexicon)))

    def words_of(phrase: Phrase) -> list[str]:
        words = map(hive.language.fold, _WHOLE_WORD.findall(phrase.text))
        return [word for word in words if word in possible]

    (left, _), (right, bottom) = ring.centres.min(axis=0), ring.centres.max(axis=0)
    listed = [
        phrase
        for phrase in text
        if 2 * len(words_of(phrase)) >= max(len(phrase.text.split()), 1)
        if not (phrase.box.y > bottom and left - 4 * ring.size < phrase.box.x < right + 4 * ring.size)
    ]
    for phrase in listed:
        box = phrase.box
        neighbours = (other.box for other in listed if other is not phrase)
        if len(words_of(phrase)) > 1 or any(
            abs(other.y - box.y) < box.height / 2
            or (abs(other.left - box.left) < box.height and abs(other.y - box.y) < 5 * box.height)
            for other in neighbours
        ):
            yield from words_of(phrase)

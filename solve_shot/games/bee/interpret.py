"""A hive is six different letters round a seventh that is set apart by its colour, and it has a pangram."""

from dataclasses import replace

from solve_shot.games.bee.found import found_words
from solve_shot.games.evidence import ramp
from solve_shot.games.mender import Texts, all_different, mended_figure
from solve_shot.games.reading import Candidate, Given, Reading, against
from solve_shot.solvers.bee import Hive, hive_words
from solve_shot.solvers.lock import Lock
from solve_shot.solvers.notice import Notice
from solve_shot.vision.colour import difference
from solve_shot.vision.scene import EMPTY, UNREAD, Figure, Scene

PANGRAM_LEVEL = 60  # an editor builds the hive on a word that players know
NO_PANGRAM = -3.0  # the fit of a hive that has none

UNSURE = Notice(
    "unsure-hive", "The hive was read as {read}. Check its {letters}.", "If wrong, use --wheel.", doubt="wheel"
)
UNSURE_CENTRE = Notice(
    "unsure-centre", "The centre was read as {read}. Check it.", "If wrong, use --centre.", doubt="centre"
)
MORE_FOUND = Notice(
    "more-found",
    "You may have found more words than the {count} that could be read. Add the rest, or send the whole list.",
    "Use --lock.",
    doubt="lock",
)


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
    letters, played = figure.text, tuple[Lock, ...]()
    notices = [UNSURE_CENTRE.about(read=letters[0])] * figure.cells[0].doubtful
    if letters.isalpha() and not given.clues.keys() & {"wheel", "centre"}:
        lexicon = given.lexicon()
        possible = set(map(lexicon.word, hive_words(_hive(letters, given), lexicon)))
        found = found_words(scene.text, figure, possible, given.language)
        played = tuple(map(Lock, found.words))
        notices += [MORE_FOUND.about(count=len(played))] * (not found.is_whole)
    if unsure := [cell.text for cell in figure.cells if cell.doubtful]:
        notices.append(UNSURE.about(read=letters, letters=", ".join(unsure)))
    return Reading(None, {"wheel": letters, "centre": letters[0], "lock": played}, tuple(notices), figure)

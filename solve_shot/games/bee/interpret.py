"""A hive is six different letters round a seventh that is set apart by its colour, and it has a pangram."""

import re
from collections.abc import Iterator, Sequence

from solve_shot.games.distinct import with_distinct_letters
from solve_shot.games.reading import Given, Reading
from solve_shot.solvers.bee import Hive, hive_words
from solve_shot.solvers.lexicon import Lexicon
from solve_shot.solvers.lock import Lock
from solve_shot.solvers.notice import Notice
from solve_shot.vision.colour import difference
from solve_shot.vision.ring import Ring
from solve_shot.vision.scene import Scene
from solve_shot.vision.writing.phrases import Phrase

PANGRAM_LEVEL = 60  # an editor builds the hive on a word that players know

UNSURE = Notice(
    "unsure-hive", "The hive was read as {read}. Check its {letters}.", "If wrong, use --wheel.", doubt="wheel"
)
UNSURE_CENTRE = Notice(
    "unsure-centre", "The centre was read as {read}. Check it.", "If wrong, use --centre.", doubt="centre"
)

_WHOLE_WORD = re.compile(r"\b[^\W\d_]+\b(?!\.\.|…)")  # the last word in a line may be cut short


def interpret(scene: Scene, given: Given) -> Reading | None:
    if not (hexagon := scene.hexagon):
        return None

    def hive(letters: str) -> Hive:
        return Hive(wheel=letters, centre=letters[0], language=given.language)

    def has_pangram(letters: str) -> bool:
        lexicon = given.lexicon()
        numbers = hive_words(hive(letters), lexicon, len(letters))
        spelt = (set(lexicon.word(number)) for number in numbers[lexicon.level[numbers] <= PANGRAM_LEVEL])
        return letters.isalpha() and set(given.language.fold(letters)) in spelt

    ring = with_distinct_letters(hexagon.ring, given.language, has_pangram)
    letters = "".join(letter.text for letter in ring.letters)
    centre, *others = hexagon.grounds
    evidence = {
        "a hexagon": 3.0,
        "a marked centre": 7.0 * (min(difference(centre, other) for other in others) > 8),
        "a pangram": 7.0 * has_pangram(letters),
        "an unsure centre": -10 * (1 - hexagon.ring.letters[0].confidence),
        "repeated letters": -4.0 * (len(letters) - len({letter.text for letter in hexagon.ring.letters})),
        "out of place": -15 * hexagon.error,
    }
    is_worth_reading = letters.isalpha() and (given.named or sum(evidence.values()) > 0)
    found = dict.fromkeys(_found_words(scene.text, ring, hive(letters), given.lexicon())) if is_worth_reading else {}
    retyped = given.clues.keys() & {"wheel", "centre"}
    clues = {"wheel": letters, "centre": letters[0], "lock": () if retyped else tuple(map(Lock, found))}
    notices = [UNSURE_CENTRE.about(read=letters[0])] * ring.letters[0].doubtful
    if unsure := [letter.text for letter in ring.letters if letter.doubtful]:
        notices.append(UNSURE.about(read=letters, letters=", ".join(unsure)))
    return Reading(evidence, None, clues, tuple(notices), ring)


def _found_words(text: Sequence[Phrase], ring: Ring, hive: Hive, lexicon: Lexicon) -> Iterator[str]:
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
        if not (phrase.box.y > bottom and left - 4 * ring.letter_height < phrase.box.x < right + 4 * ring.letter_height)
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

"""Reading a figure whose letters must all differ."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice, product

from solve_shot.solvers.language import Language
from solve_shot.vision.grid import UNREAD
from solve_shot.vision.ring import Ring

MOST_TRIES = 30


def with_distinct_letters(ring: Ring, language: Language, is_sound: Callable[[str], bool] = bool) -> Ring:
    """The likeliest reading with no letter twice, and that is sound if any is. What had to change is doubtful."""
    distinct = list(
        islice((text for text in _readings(ring) if len(set(language.fold(text))) == len(text)), MOST_TRIES)
    )
    read = "".join(letter.text for letter in ring.letters)
    chosen = next(filter(is_sound, distinct), distinct[0] if distinct else read)
    letters = (
        letter._replace(text=text, doubtful=letter.doubtful or read.count(letter.text) > 1)
        for letter, text in zip(ring.letters, chosen, strict=True)
    )
    return replace(ring, letters=tuple(letters))


def _readings(ring: Ring) -> Iterator[str]:
    """Likeliest first. Only the least sure few letters are varied."""
    texts = [letter.text for letter in ring.letters]
    unsure = [n for n, letter in enumerate(ring.letters) if letter.doubtful or texts.count(letter.text) > 1]
    unsure = sorted(unsure, key=lambda n: ring.letters[n].confidence)[:4]
    options = [
        [(0.0, letter.text)] * (letter.text != UNREAD or not letter.runners_up)
        + [(1 + letter.confidence + rank / 2, text) for rank, text in enumerate(letter.runners_up) if n in unsure]
        for n, letter in enumerate(ring.letters)
    ]
    for choice in sorted(product(*options), key=lambda choice: sum(cost for cost, _ in choice)):
        yield "".join(text for _, text in choice)

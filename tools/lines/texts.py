"""Words, numbers and labels to draw."""

import random
import string
import unicodedata
from functools import cache

from wordfreq import top_n_list

from solve_shot.vision.writing.line_net import SYMBOLS
from tools.render.painter.typefaces import STRAIGHT_QUOTES

_PUNCTUATED = ("{}:", "{}:", "{}.", "{}?", "{}!", '"{}"', "\u201c{}", "{}\u201d", "({})", "{} &")
_JOINED = ("{}\u2019{s}", "{}'{s}", "{}-{last}")


@cache
def vocabulary(language: str) -> list[str]:
    words = top_n_list(language, 30_000 if language == "en" else 5000)
    return [word for word in words if word.isalpha() and len(word) > 1 and set(symbols_of(word)) <= set(SYMBOLS)]


def symbols_of(text: str) -> str:
    return unicodedata.normalize("NFD", text.upper()).translate(STRAIGHT_QUOTES)


def random_word(rng: random.Random) -> str:
    kind = rng.random()
    if kind < 0.5:
        return rng.choice(vocabulary("en"))
    if kind < 0.6:
        return rng.choice(vocabulary("en")[:400])
    if kind < 0.72:
        return rng.choice(vocabulary(rng.choice(["es", "fr", "de", "it"])))
    return "".join(rng.choices(string.ascii_lowercase + "iiilljtf", k=rng.randint(1, 7)))


def random_words(rng: random.Random) -> list[str]:
    case = rng.choices([str.upper, str.lower, str.capitalize], [5, 2.5, 2.5])[0]
    words = [case(random_word(rng)) for _ in range(rng.choices([1, 2, 3], [7, 2.7, 0.4])[0])]
    one, other = (rng.randrange(10 ** rng.choice([1, 1, 2, 2, 3])) for _ in "12")
    kind = rng.random()
    if kind < 0.06:
        return [f"{one}{rng.choice(['.', '.', ')', '', 'A', 'D', ':'])}", *words[: rng.randrange(2)]]
    if kind < 0.14:
        number = rng.choice([f"{one}/{other}", f"{one}:{other:02}", f"({one})", f"({one},{other})", f"{one}{other}"])
        return [*words[: rng.randrange(2)], number]
    if kind < 0.22:
        return [word + "," for word in words[:-1]] + [words[-1] + rng.choice(["", ","])]
    if kind < 0.32:
        words[0] = rng.choice(_PUNCTUATED + _JOINED).format(words[0], s=case("is")[1], last=words[-1])
    return words

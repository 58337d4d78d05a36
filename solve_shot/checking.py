"""Is it a word? What the game is likely to say, and what the word means."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from typing import Any, Literal

from solve_shot.clues import parse_words, shorten
from solve_shot.games import GAMES
from solve_shot.games.shared_fields import LEXICON
from solve_shot.options import Options
from solve_shot.pipeline import lexicon_for
from solve_shot.puzzle import Puzzle
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.language import ENGLISH
from solve_shot.solvers.lexicon import AMERICAN, COLLINS, LIKELY, NO_WORD, Lexicon, Trait, is_offensive
from solve_shot.solvers.lexicon.meanings import meaning_of

_FAMILIES = {AMERICAN: "North American games", COLLINS: "Collins-style games"}
_KINDS = {Trait.NAME: "a name", Trait.ABBREVIATION: "an abbreviation", Trait.PHRASE: "a phrase"}

Verdict = Literal["yes", "maybe", "no"]


@dataclass(frozen=True)
class Checked:
    word: str
    verdict: Verdict
    reason: str
    chance: float | None = None  # that the game takes it, where that has been fitted
    meaning: str | None = None

    def __str__(self) -> str:
        return f"{self.word}: {self.verdict}. {self.reason}"

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def check_words(words: str | Iterable[str], **options: Any) -> list[Checked]:
    """Words are a sequence, or one string with commas. Bad input raises `InputError`.

    The options that choose the dictionary count: `lang`, `lexicon`, `dictionary`, `add_words`, `game` and `rules`.
    """
    if not (asked := parse_words(words if isinstance(words, str) else ",".join(words))):
        raise InputError("Give a word to check, as in QAT.")
    if odd := [word for word in asked if any(mark.isdigit() or mark in "?_*" for mark in word)]:
        raise InputError(f"Only whole words can be checked, and {shorten(odd[0])} has more than letters.")
    settings = Options(**options)
    puzzle = settings.applied(Puzzle(game=next(game.name for game in GAMES.values() if LEXICON in game.fields)))
    lexicon = lexicon_for(puzzle, settings)
    return [_checked(word, lexicon, settings.given.get(LEXICON.name, AMERICAN)) for word in asked]


def _checked(word: str, lexicon: Lexicon, family: str) -> Checked:
    letters, is_english = lexicon.language.fold(word), lexicon.language == ENGLISH
    meaning = (meaning_of(letters) or None) if is_english else None
    if (number := lexicon.find(letters)) == NO_WORD:
        if lexicon.having(Trait.CUSTOM).all():
            return Checked(word, "no", "It is not in your word list.")
        if is_offensive(word, lexicon.language):
            return Checked(word, "maybe", "It is offensive, so it is never suggested. Many games refuse it.")
        return Checked(word, "no", "It is not in the dictionary, which lacks some rare and new words.")
    if lexicon.traits[number] & Trait.CUSTOM:
        return Checked(word, "yes", "It is in your word list.", meaning=meaning)
    chances = {each: float(lexicon.chance_taken([number], each)[0]) for each in _FAMILIES}
    if not lexicon.playable_in(family)[number]:
        return Checked(word, "no", next(_faults(Trait(int(lexicon.traits[number])))))
    if not is_english and chances[family] < LIKELY:
        return Checked(word, "maybe", f"Only some {lexicon.language.name} word lists have it.")
    if not is_english:
        return Checked(word, "yes", f"It is in the {lexicon.language.name} dictionary.")
    chance = min(round(chances[family], 2), 0.99)
    if chances[family] >= LIKELY:
        return Checked(
            word, "yes", f"{_FAMILIES[family]} {'' if chance > 0.95 else 'probably '}take it.", chance, meaning
        )
    others = "".join(f" {_FAMILIES[each]} are likely to." for each in chances if chances[each] >= LIKELY)
    return Checked(
        word, "maybe", f"The chance that {_FAMILIES[family]} take it is {chance:.0%}.{others}", chance, meaning
    )


def _faults(traits: Trait) -> Iterator[str]:
    """Why games refuse a word that the lexicon has, the most telling first."""
    if Trait.COLLINS in traits:
        yield f"Only {_FAMILIES[COLLINS]} take it."
    yield from (f"It is known only as {kind}." for trait, kind in _KINDS.items() if trait in traits)
    yield "People write it, but it is not in the dictionary, which lacks some rare and new words."

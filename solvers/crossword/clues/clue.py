"""A clue, and what its wording says of the answer: plural, abbreviated, a name, something that people say."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from solve_shot.solvers.crossword.clues.index import BLANK, words_of
from solve_shot.solvers.crossword.forms import Form
from solve_shot.solvers.lexicon import NO_WORD, Lexicon, Trait

_LENGTHS = re.compile(r"\((\d{1,2}(?:\s*[,.\- ]\s*\d{1,2})*)\)\s*$")
_WORDING = {
    "quotation": r"^[\"“\[][^_]*[\"”\]]$",
    "shortened": r"(?i)\babbr\b|for short|briefly|in brief|\binits?\b|acronym"
    r"|(?<!e\.g)(?<!\bmr)(?<!\betc)(?<!\.\.)\.(?!\.)",
    "affix": r"(?i)\b(prefix|suffix|ending|ender|starter|lead-in|follower|opener|preceder"
    r"|(start|end|intro) (for|to|of))\b",
    "foreign": r"\b(in|to) [A-Z]\w+$|\b(French|Spanish|German|Italian|Latin)\b|: (Fr|Sp|Ger|It|Lat)\b",
    "named": r"^\S+ .*\b[A-Z][a-z]",
    "joined": r"(?i)\band\b|^(they|some|these)\b|\bet al\b",
    "more": r"(?i)^(more|less|not (as|so)|comparatively)\b",
    "most": r"(?i)^(most|least)\b",
    "like": r"(?i)^(like|not|in an?|of)\b",
    "pun": r"\?$",
}
_AFTER_HEAD = frozenset(
    (
        "OF",
        "IN",
        "FOR",
        "ON",
        "AT",
        "WITH",
        "THAT",
        "TO",
        "FROM",
        "WHO",
        "BY",
        "AS",
        "NEAR",
        "LIKE",
        "AND",
        "OR",
        "WHERE",
    )
)
_PERSON = 19  # WordNet's category, as the lexicon numbers it
CUES = (
    *_WORDING,
    *("blank", "wordy", "unclued", "person", "verb first"),
    *(f"{place} {form.name.lower()}" for place in ("first", "head") for form in Form if form),
)


class Clue(NamedTuple):
    text: str  # without the answer's length
    words: tuple[str, ...]
    lengths: tuple[int, ...]  # of the answer's words, if the clue ends with them: (3,4)

    @classmethod
    def of(cls, written: str) -> "Clue":
        text, counted = cls.bare(written), _LENGTHS.search(written)
        return cls(text, tuple(words_of(text)), tuple(map(int, re.findall(r"\d+", counted[1]))) if counted else ())

    @staticmethod
    def bare(written: str) -> str:
        """On one line, without a theme's star or the answer's length."""
        text = " ".join(written.split()).lstrip("*")
        return _LENGTHS.sub("", text).rstrip() if text.endswith(")") else text

    def cues(self, entries: Lexicon | None) -> list[float]:
        """A value from 0 to 1 for each of CUES. Without the English entries, only its punctuation tells."""
        found = {name: float(bool(re.search(pattern, self.text))) for name, pattern in _WORDING.items()}
        found |= {"blank": BLANK in self.words, "wordy": min(len(self.words), 10) / 10, "unclued": not self.words}
        if entries and (opening := words_of(re.split(r"[,:(]", re.sub(r'"[^"]*"', "", self.text))[0])):
            end = next((n for n, word in enumerate(opening) if n and word in _AFTER_HEAD), len(opening))
            for place, word in (("first", opening[0]), ("head", opening[end - 1])):
                if (number := entries.find(word)) != NO_WORD and not re.search(
                    rf"(?i)\b{word[:-1]}['\u2019]s", self.text
                ):
                    found[f"{place} {Form(entries.columns['form'][number]).name.lower()}"] = 1
            found |= _first_word(entries, opening[0], is_named=bool(found["named"]))
        return [float(found.get(name, 0)) for name in CUES]

    def surroundings(self) -> list[tuple[str, str]]:
        """The letters that may come before and after the answer, where it fills a blank."""
        if BLANK not in self.words:
            return []
        words = words_of(re.sub(r"\(.*", "", self.text)) or self.words
        at = words.index(BLANK) if BLANK in words else len(words)
        befores = {"".join(words[max(0, at - count) : at]) for count in range(4)}
        afters = {"".join(words[at + 1 : at + 1 + count]) for count in range(4)}
        return sorted((before, after) for before in befores for after in afters if before or after)

    def neighbours(self) -> list[tuple[str, str]]:
        """The same for a clue with no blank, whose first or last word may join the answer: `Prefix with space`."""
        ends = {word for word in self.words[:1] + self.words[-1:] if len(word) > 2 and BLANK not in self.words}
        return [pair for word in sorted(ends) for pair in ((word, ""), ("", word))]


def _first_word(entries: Lexicon, word: str, *, is_named: bool) -> dict[str, float]:
    if (number := entries.find(word)) == NO_WORD:
        return {}
    traits = int(entries.traits[entries.columns["base"][number]])
    verb = bool(traits & Trait.VERB) * (0.5 if traits & (Trait.NOUN | Trait.ADJECTIVE) else 1)
    return {"person": is_named and entries.category[number] == _PERSON, "verb first": verb}


def look_cryptic(clues: Iterable[Clue]) -> bool:
    """Cryptic clues end with their lengths, as quick ones do, but are much wordier."""
    counted = [len(clue.words) for clue in clues if clue.lengths]
    return bool(counted) and sum(counted) / len(counted) >= 5

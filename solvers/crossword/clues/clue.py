"""A clue, and what its wording says of the answer: plural, abbreviated, a name, something that people say."""

import re
from collections.abc import Iterable
from itertools import pairwise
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
    "example": r"(?i)\be\.g\.|, (say|for one|for example|for instance|perhaps|maybe)$|^\w+ or \w+$",
    "slang": r"(?i)\b(slang|slangily|slangy|informally|familiarly|colloquially|casually)\b",
    "title": r"\S.*[\"“].+[\"”]|[\"“].+[\"”] \w",
    "particle": r"(?i)^\w+ (\w+ )?(up|down|out|off|on|in|over|away|back|to|of|for|with|at)\b(,|$)"
    r"|^\w+ (an?|the|one's) ",
    "subject": r"(?i)^(it|one|something|what|where)\b",
}
_AFTER_HEAD = re.compile(r"OF|IN|FOR|ON|AT|WITH|THAT|TO|FROM|WHO|BY|AS|NEAR|LIKE|AND|OR|WHERE")
_ASIDE = re.compile(
    r"EG|SAY|FOR (ONE|TWO|SHORT|EXAMPLE|INSTANCE)|PERHAPS|MAYBE|OFTEN|ABBR|VAR|IN A WAY|(SLANGI|INFORMAL|BRIEF)LY"
)
_PARTS_OF_SPEECH = (Trait.NOUN, Trait.VERB, Trait.ADJECTIVE, Trait.ADVERB)
PERSON = 19  # WordNet's category, as the lexicon numbers it
CUES = (
    *_WORDING,
    *("blank", "wordy", "one word", "unclued", "person", "head person"),
    *(
        f"{place} {str(kind.name).lower()}"
        for place in ("first", "head")
        for kind in (*Form, *_PARTS_OF_SPEECH)
        if kind
    ),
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
        found["one word"] = len(self.words) == 1
        if entries and (opening := self._opening()):
            for place, word in (("first", opening[0]), ("head", self.head)):
                if (number := entries.find(word)) == NO_WORD:
                    continue
                base = entries.columns["base"][number]
                parts = [part for part in _PARTS_OF_SPEECH if entries.traits[base] & part.value]
                found |= {f"{place} {str(part.name).lower()}": 1 / len(parts) for part in parts}
                if not re.search(rf"(?i)\b{word[:-1]}['\u2019]s", self.text):
                    found[f"{place} {Form(entries.columns['form'][number]).name.lower()}"] = 1
                if entries.category[base] == PERSON:
                    found |= {"person": found["named"]} if place == "first" else {"head person": 1}
        return [float(found.get(name, 0)) for name in CUES]

    def part(self, first: int, last: int) -> "Clue":
        """Some of its words, as a clue of their own."""
        return self._replace(text=" ".join(self.words[first:last]).capitalize(), words=self.words[first:last])

    @property
    def head(self) -> str:
        """The word that the others describe: SOURCE, in `Main source of misery`."""
        opening = self._opening()
        return next((word for word, after in pairwise([*opening, "OF"]) if _AFTER_HEAD.fullmatch(after)), "")

    def _opening(self) -> list[str]:
        return words_of(re.split(r"[,:(]", re.sub(r'"[^"]*"', "", self.text))[0])

    def parts(self) -> list[list[str]]:
        """The words of each piece that may define the answer by itself: `Lorry or van, say` has two."""
        pieces = map(words_of, re.split(r"[,;:()\u2013\u2014]| - | or ", self.text))
        bare = (words[words[0] in ("A", "AN", "THE", "TO") :] for words in pieces if words and BLANK not in words)
        return [words for words in bare if words and not _ASIDE.fullmatch(" ".join(words))]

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


def look_cryptic(clues: Iterable[Clue]) -> bool:
    """Cryptic clues end with their lengths, as quick ones do, but are much wordier."""
    counted = [len(clue.words) for clue in clues if clue.lengths]
    return bool(counted) and sum(counted) / len(counted) >= 5

"""What an editor refuses in a fill, whatever the word list allows: a vulgarity, and two forms of one word."""

from collections import defaultdict
from collections.abc import Iterable

from solve_shot.solvers.crossword.forms import base_of, stem
from solve_shot.solvers.language import ENGLISH, Language
from solve_shot.solvers.lexicon import NO_WORD, Trait, built_in, is_offensive


class HouseRules:
    """They are asked of a word only when it is placed, which spares a pass over the whole list."""

    def __init__(self, language: Language, given: Iterable[str], locked: Iterable[str]) -> None:
        """The setter's own words, filled in or locked, stand whatever they are."""
        self.language, self._own = language, {*given, *locked}
        self._own_by_stem = defaultdict(list)
        for word in self._own:
            self._own_by_stem[stem(word)].append(word)
        self._verdicts: dict[str, bool] = {}

    def refuses(self, word: str) -> bool:
        if word not in self._verdicts:
            is_kin = any(self.are_kin(word, own) for own in self._own_by_stem.get(stem(word), ()))
            self._verdicts[word] = word not in self._own and (is_kin or is_offensive(word, self.language))
        return self._verdicts[word]

    def are_kin(self, word: str, other: str) -> bool:
        """Are these different forms of one word? Only words with the same `stem` can be."""
        if word == other or {word, other} <= self._own:
            return False
        if self.language != ENGLISH:
            return other == word + "S" or word == other + "S"
        lexicon = built_in(ENGLISH)

        def traits_of(base: str) -> int:
            number = lexicon.find(base)
            return (0 if number == NO_WORD else int(lexicon.traits[number])) | Trait.NOUN * (base in (word, other))

        return bool({word, base_of(word, traits_of)[0]} & {other, base_of(other, traits_of)[0]})

"""The one dictionary that serves every solver."""

from solve_shot.solvers.lexicon.built_in import built_in
from solve_shot.solvers.lexicon.custom import WordList, custom, read_word_list
from solve_shot.solvers.lexicon.lexicon import AMERICAN, COLLINS, LIKELY, MAX_WORD_LENGTH, NOT_PLAYABLE, Lexicon, Trait
from solve_shot.solvers.lexicon.offensive import is_offensive
from solve_shot.solvers.lexicon.trie import NO_WORD, Trie

__all__ = [
    "AMERICAN",
    "COLLINS",
    "LIKELY",
    "MAX_WORD_LENGTH",
    "NOT_PLAYABLE",
    "NO_WORD",
    "Lexicon",
    "Trait",
    "Trie",
    "WordList",
    "built_in",
    "custom",
    "is_offensive",
    "read_word_list",
]

"""The fields that more than one game has."""

from solve_shot import clues
from solve_shot.fields import Field, choice

WORDS = Field("words", clues.parse_words, "Word list", "the words to find or to place", "CAT, ICE CREAM", (), "lines")
LENGTHS = Field("lengths", clues.parse_lengths, "Word lengths", "the lengths of the slots, in order", "3, 6", ())
HINTS = Field("hints", clues.parse_hints, "Slots' letters", "what each slot shows, with _ for a gap", "C__, ______", ())
THEME = Field("theme", clues.parse_prose, "Theme", "the theme, if there is one", "In the garden", kind="prose")
RING = Field("wheel", clues.parse_letters, "Letters", "those to unscramble; a ring's go clockwise", "STONE")
LEXICON = choice("lexicon", ("american", "collins"), "Lexicon", "North American or Collins-style words", setting=True)

LOCK = Field("lock", clues.parse_locks, "The game took", "every solution has it", "CAT or CAT@0.0-0.1-0.2", ())
BAN = Field("ban", clues.parse_bans, "The game refused", "no solution has it", "CAT", ())

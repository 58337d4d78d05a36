"""The limits of every interface. docs/limits.md states them."""

MAX_BYTES = 64 * 2**20  # of an image or a dictionary
MAX_PIXELS = 110_000_000
MAX_TEXT_BYTES = 2**18  # of a text puzzle
MAX_SIDE = 100  # cells in a row or a column
MAX_LISTED_WORDS = 2_000
MAX_TOP = 100
MAX_SECONDS = 120.0

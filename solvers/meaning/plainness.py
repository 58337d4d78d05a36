"""How readily a word comes to mind for a list of simple things to draw. `tools.build_plainness` writes the table.

Frequency cannot tell OWL from LOW, or BOOTS from BOOST. A language model can, and this is its say.
"""

import zlib
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.cache import cached_arrays
from solve_shot.solvers.language import ENGLISH
from solve_shot.solvers.lexicon import NO_WORD, Lexicon, Trait
from solve_shot.solvers.lexicon.built_in import edition
from solve_shot.solvers.lexicon.lexicon import keys_of

PLAINNESS_FILE = Path(__file__).with_name("plainness.txt")  # each line has a value, then the words that have it


@lru_cache(maxsize=2)
def plainness(lexicon: Lexicon) -> NDArray[np.float32]:
    """For each word, the log of how much likelier it is to go on such a list than the least likely in the table."""
    if lexicon.language != ENGLISH:
        return np.zeros(len(lexicon), np.float32)
    table = PLAINNESS_FILE.read_bytes()
    if lexicon.having(Trait.CUSTOM).any():
        return _column(table, lexicon)
    name = f"plainness-{zlib.crc32(table):08x}-{edition(ENGLISH)}-{len(lexicon)}"
    return cached_arrays(name, lambda: {"values": _column(table, lexicon)})["values"]


def _column(table: bytes, lexicon: Lexicon) -> NDArray[np.float32]:
    values = np.zeros(len(lexicon), np.float32)
    for value, *words in map(str.split, table.decode().splitlines()):
        numbers = lexicon.find_keys(keys_of(words))
        values[numbers[numbers != NO_WORD]] = float(value)
    return values

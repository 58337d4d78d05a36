"""Fits the chance that a tile game takes a word: python -m tools.fit_acceptance american|collins WORDS_TXT

It takes words of up to 12 letters that start with A, C, E and so on. The rest are left to measure on.
"""

import json
import sys
from pathlib import Path

import numpy as np

from solve_shot.solvers.lexicon import acceptance, built_in
from tools.fitting import named_weights

if __name__ == "__main__":
    lexicon, listed = built_in(), Path(sys.argv[2]).read_bytes().upper().split()
    numbers = np.flatnonzero(acceptance.judged(lexicon) & (lexicon.letters[:, 0] % 2 == 0) & (lexicon.lengths <= 12))
    fitted = {sys.argv[1]: named_weights(acceptance.features(lexicon, numbers), np.isin(lexicon.keys[numbers], listed))}
    acceptance.WEIGHTS.write_text(json.dumps(json.loads(acceptance.WEIGHTS.read_text()) | fitted, indent=1) + "\n")

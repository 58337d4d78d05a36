"""Fits the chance that a tile game takes a word: python -m tools.fit_acceptance american|collins WORDS_TXT"""

import json
import sys
from pathlib import Path

import numpy as np

from solve_shot.solvers.lexicon import acceptance, built_in
from solve_shot.solvers.lexicon.lexicon import ACCEPTANCE
from tools.fitting import named_weights

if __name__ == "__main__":
    lexicon, listed = built_in(), Path(sys.argv[2]).read_bytes().upper().split()
    # Words that start with B, D, F and so on are left to measure on.
    numbers = np.flatnonzero(acceptance.judged(lexicon) & (lexicon.letters[:, 0] % 2 == 0) & (lexicon.lengths <= 12))
    fitted = {sys.argv[1]: named_weights(acceptance.features(lexicon, numbers), np.isin(lexicon.keys[numbers], listed))}
    ACCEPTANCE.write_text(json.dumps(json.loads(ACCEPTANCE.read_text()) | fitted, indent=1) + "\n")

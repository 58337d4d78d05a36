"""Fits the chance that a tile game takes a word: python -m tools.fit_acceptance american|collins WORDS_TXT

Only the words that start with every other letter (A, C, E...) are fitted on. The rest are left to measure on.
"""

import json
import sys
from pathlib import Path

import numpy as np

from solve_shot.solvers.lexicon import acceptance, built_in
from tools.fitting import named_weights

if __name__ == "__main__":
    lexicon, listed = built_in(), Path(sys.argv[2]).read_bytes().upper().split()
    numbers = acceptance.judged(lexicon)
    numbers = numbers[(lexicon.letters[numbers, 0] % 2 == 0) & (lexicon.lengths[numbers] <= 12)]
    fitted = named_weights(acceptance.features(lexicon, numbers), np.isin(lexicon.keys[numbers], listed))
    families = json.loads(acceptance.WEIGHTS.read_text()) | {sys.argv[1]: fitted}
    acceptance.WEIGHTS.write_text(json.dumps(families, indent=1) + "\n")

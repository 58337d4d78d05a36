"""How word lists are read on drawn pages, in fonts that no net was trained on. The grid is given as it is."""

import argparse
import time
from collections import Counter
from functools import partial

import numpy as np

from solve_shot.games.wordsearch.sightlines import Sightlines, plain
from solve_shot.games.wordsearch.word_list import WordList, read_word_list
from solve_shot.solvers.lexicon import built_in
from solve_shot.vision.picture import Picture
from solve_shot.vision.writing.phrases import read_phrases
from solve_shot.vision.writing.proofreading import proofread
from solve_shot.vision.writing.tesseract import Tesseract
from tools.lines.pages import Page, page
from tools.render.fonts import typefaces


def marks(drawn: Page, listed: WordList) -> dict[str, bool]:
    """A smudged word cannot be read, so it need only be doubted."""
    whole = sorted(map(plain, listed.words)) == sorted(map(plain, drawn.boxes))
    doubted = bool(listed.unsure or listed.grid.doubtful)
    legible = {} if drawn.smudged else {"whole": whole}
    sound = {"alarmed": doubted} if whole and not drawn.absent and not drawn.smudged else {}
    struck = {"struck": set(map(plain, listed.struck)) == set(map(plain, drawn.struck))} if whole else {}
    return {"silent": not whole and not doubted} | legible | sound | struck


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=300)
    parser.add_argument("--seed", type=int, default=200_000)
    arguments = parser.parse_args()
    sums, counts, seconds = Counter(), Counter(), []
    for seed in range(arguments.seed, arguments.seed + arguments.pages):
        drawn = page(seed, typefaces(held_out=True))
        picture, started = Picture(np.asarray(drawn.image)), time.process_time()
        phrases = read_phrases(picture, drawn.grid.lattice)
        listed = read_word_list(phrases, partial(proofread, picture, Tesseract()), Sightlines(drawn.grid), built_in)
        seconds.append(time.process_time() - started)
        sums.update(own := marks(drawn, listed))
        counts.update(own.keys())
    for name, count in counts.items():
        print(f"{name}: {sums[name] / count:.3f} of {count}")
    print(f"CPU seconds, without Tesseract's: median {np.median(seconds):.3f}, most {max(seconds):.3f}")

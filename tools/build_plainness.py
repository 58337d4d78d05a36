"""Writes the table of plain words: python -m tools.build_plainness

A language model is shown lists of simple words, and gives the chance of each dictionary word's coming next.
It needs the `meaning` extra, and a few minutes. Fit WordBrain's and Strands' weights again afterwards.
"""

import random
from collections import defaultdict
from collections.abc import Iterator
from itertools import count, islice

import numpy as np

from solve_shot.solvers.lexicon import Trait, built_in, is_offensive
from solve_shot.solvers.meaning.plainness import PLAINNESS_FILE
from solve_shot.solvers.wordbrain.styles import PICTURED_KINDS
from tools.language_model import LanguageModel

HEADINGS = ("Easy Pictionary words for kids: ", "Things to draw: ", "Icons included: ", "")
PROMPTS, EXAMPLES = 120, 14
LEAST_CHANCE, STEP = -14.0, 0.25  # in logs
LEAST_ZIPF = 2.0
BATCH = 256

Tokens = tuple[int, ...]


def prompts() -> Iterator[str]:
    chance, examples = random.Random(0), " ".join(PICTURED_KINDS.values()).split()
    while True:
        yield chance.choice(HEADINGS) + ", ".join(chance.sample(examples, EXAMPLES)) + ","


def chances(model: LanguageModel, wanted: list[Tokens]) -> dict[Tokens, float]:
    """Of all their beginnings that are likely enough. The prompt matters little once a word has begun."""
    firsts = []
    for prompt in islice(prompts(), PROMPTS):
        states, memory = model.read(np.array([model.tokens(prompt)]))
        firsts.append(model.chances(states)[0])
    first = np.logaddexp.reduce(firsts) - np.log(PROMPTS)
    found = {tokens[:1]: float(first[tokens[0]]) for tokens in wanted}
    for length in count(1):
        onward = defaultdict(set)
        for tokens in wanted:
            if len(tokens) > length and found.get(tokens[:length], -np.inf) > LEAST_CHANCE:
                onward[tokens[:length]].add(tokens[length])
        if not (begun := list(onward)):
            break
        for batch in (begun[start : start + BATCH] for start in range(0, len(begun), BATCH)):
            for tokens, row in zip(batch, model.chances(model.read(np.array(batch), memory)[0]), strict=True):
                found |= {(*tokens, token): found[tokens] + float(row[token]) for token in onward[tokens]}
    return found


def main() -> None:
    model, lexicon = LanguageModel(), built_in()
    numbers = np.flatnonzero((lexicon.zipf >= LEAST_ZIPF) & ~lexicon.having(Trait.NAME | Trait.PHRASE))
    words = [word for word in map(lexicon.word, numbers.tolist()) if not is_offensive(word)]
    listed = {word: model.tokens(f" {word.lower()},") for word in words}  # the comma tells TAB from TABLE
    found, by_value = chances(model, list(listed.values())), defaultdict(list)
    for word, tokens in listed.items():
        if (steps := round((found.get(tokens, LEAST_CHANCE) - LEAST_CHANCE) / STEP)) > 0:
            by_value[steps * STEP].append(word)
    lines = (f"{value} {' '.join(by_value[value])}\n" for value in sorted(by_value, reverse=True))
    PLAINNESS_FILE.write_text("".join(lines), encoding="ascii")


if __name__ == "__main__":
    main()

"""Writes the table of plain words: python -m tools.build_plainness

A language model is shown lists of simple words, and gives the chance of each dictionary word's coming next.
It needs the `train` extra, and a few minutes. Fit WordBrain's and Strands' weights again afterwards.
"""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator
from copy import deepcopy
from itertools import count, islice

import numpy as np
import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from solve_shot.solvers.lexicon import Trait, built_in, is_offensive
from solve_shot.solvers.meaning.plainness import PLAINNESS_FILE
from solve_shot.solvers.wordbrain.styles import PICTURED_KINDS

MODEL, REVISION = "HuggingFaceTB/SmolLM2-135M", "93efa2f097d58c2a74874c7e644dbc9b0cee75a2"  # Apache 2.0; 270 MB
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


@torch.no_grad()
def chances(tokens_of: Callable[[str], list[int]], wanted: list[Tokens]) -> dict[Tokens, float]:
    """Of all their beginnings that are likely enough. The prompt matters little once a word has begun."""
    model, firsts = AutoModelForCausalLM.from_pretrained(MODEL, revision=REVISION, dtype=torch.float32), []
    for prompt in islice(prompts(), PROMPTS):
        prompted = model(torch.tensor([tokens_of(prompt)]), logits_to_keep=1)
        firsts.append(prompted.logits[0, 0].log_softmax(0))
    first = torch.stack(firsts).logsumexp(0) - np.log(PROMPTS)
    found = {tokens[:1]: float(first[tokens[0]]) for tokens in wanted}
    for length in count(1):
        onward = defaultdict(set)
        for tokens in wanted:
            if len(tokens) > length and found.get(tokens[:length], -np.inf) > LEAST_CHANCE:
                onward[tokens[:length]].add(tokens[length])
        if not (begun := list(onward)):
            break
        for batch in (begun[start : start + BATCH] for start in range(0, len(begun), BATCH)):
            (memory := deepcopy(prompted.cache)).batch_repeat_interleave(len(batch))
            scores = model(torch.tensor(batch), cache=memory, logits_to_keep=1).logits[:, 0]
            for tokens, row in zip(batch, scores.log_softmax(1), strict=True):
                found |= {(*tokens, token): found[tokens] + float(row[token]) for token in onward[tokens]}
    return found


def main() -> None:
    tokenizer, lexicon = AutoTokenizer.from_pretrained(MODEL, revision=REVISION), built_in()
    numbers = np.flatnonzero((lexicon.zipf >= LEAST_ZIPF) & ~lexicon.having(Trait.NAME | Trait.PHRASE))
    words = [word for word in map(lexicon.word, numbers.tolist()) if not is_offensive(word)]
    listed = {word: tuple(tokenizer.encode(f" {word.lower()},")) for word in words}  # a comma tells TAB from TABLE
    found, by_value = chances(tokenizer.encode, list(listed.values())), defaultdict(list)
    for word, tokens in listed.items():
        if (steps := round((found.get(tokens, LEAST_CHANCE) - LEAST_CHANCE) / STEP)) > 0:
            by_value[steps * STEP].append(word)
    lines = (f"{value} {' '.join(by_value[value])}\n" for value in sorted(by_value, reverse=True))
    PLAINNESS_FILE.write_text("".join(lines), encoding="ascii")


if __name__ == "__main__":
    main()

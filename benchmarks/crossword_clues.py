"""Single clues in the British manner, with no letter shown: python -m benchmarks.crossword_clues"""

from collections import defaultdict
from pathlib import Path

import solve_shot

if __name__ == "__main__":
    ranks = defaultdict(list)
    for line in Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines()[1:]:
        kind, answer, clue = line.split(maxsplit=2)
        offered = solve_shot.solve(f"1A: {clue}\n{'_ ' * len(answer)}\n").answer.slots[0].candidates
        ranks[kind].append((*offered, answer).index(answer))
        if answer not in offered[:1]:
            print(f"{clue}: {answer} is behind {', '.join(offered[: min(ranks[kind][-1], 5)])}")
    for kind, found in ranks.items():
        first, five = (sum(rank < top for rank in found) / len(found) for top in (1, 5))
        print(f"{len(found)} {kind} clues: {first:.0%} first, and {five:.0%} in the first five")

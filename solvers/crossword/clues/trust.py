"""Which answers are sure.

Belief propagation is too confident, since wrong answers prop each other up. So a fitted model judges each written word
by its belief, its clue and its crossings. `tools/fit_crossword_trust.py` fits the weights.
"""

from collections.abc import Mapping
from itertools import accumulate

import numpy as np

from solve_shot.solvers.crossword.clues.joint import Belief, Crossing, Slot
from solve_shot.solvers.crossword.clues.keys import find
from solve_shot.solvers.crossword.forms import DATA
from solve_shot.solvers.lexicon.lexicon import keys_of
from solve_shot.solvers.linear import load_weights, weighed

WEIGHTS = DATA / "trust.json"
MOST_RISK = 0.005  # the share of a puzzle's sure answers that may be expected to be wrong
SURE = 0.93  # and the least chance of any one
UNCLUED_SURE = 0.999  # the least belief without a clue: only a word that little else could be
FIRM = 0.9
SETTLED = 0.75  # in a grid that is less firm than this, a whole corner may be wrong together, so less risk is taken

Written = Mapping[Slot, Belief]
Crossings = Mapping[Slot, list[Crossing]]


def sure(words: Written, crossings: Crossings, *, with_book: bool) -> set[Slot]:
    """A word that no list has is never sure in itself, but only where sure words spell out all that was open of it."""
    weights = load_weights(WEIGHTS)["right"]
    risks = {
        slot: 1 / (1 + np.exp(weighed(facts, weights)))
        for slot, facts in features(words, crossings, with_book=with_book).items()
        if slot.question.clue.words or words[slot].chance >= UNCLUED_SURE
    }
    safest = sorted((slot for slot in risks if risks[slot] <= 1 - SURE), key=risks.__getitem__)
    most = MOST_RISK * min(_firm(words, crossings) / SETTLED, 1) ** 3
    totals = accumulate(map(risks.__getitem__, safest))
    found = {slot for count, (slot, total) in enumerate(zip(safest, totals, strict=True), 1) if total <= most * count}
    spelt = {slot: {place for place, other, _ in crossings[slot] if other in found} for slot in words}
    return found | {slot for slot in words if spelt[slot] >= set(_open_places(slot))}


def features(words: Written, crossings: Crossings, *, with_book: bool) -> dict[Slot, dict[str, float]]:
    """Of each written word that is a known entry, and whose clue we can read."""
    firm = _firm(words, crossings)
    places = {slot: int(find(slot.odds.keys, keys_of([belief.word]))[0]) for slot, belief in words.items()}
    own = {slot: _own_chance(slot, place) for slot, place in places.items() if place >= 0}
    found = {}
    for slot, chance in own.items():
        if slot.question.is_cryptic or words[slot].word in slot.odds.reasons:
            continue
        word, belief, opened = words[slot].word, _log_odds(words[slot].chance), _open_places(slot)
        others = [other for _, other, _ in crossings[slot]]
        beliefs = [_log_odds(words[other].chance) if other in own else -3.0 for other in others] or [0.0]
        clues = [np.log(own.get(other, 0) + 1e-4) for other in others] or [0.0]
        heard = [np.log(slot.heard[place, slot.alphabet.index(word[place])]) for place, _, _ in crossings[slot]] or [
            0.0
        ]
        high, support = max(belief - 5, 0), float(np.mean(clues))
        found[slot] = {
            "bias": 1,
            "belief": min(belief, 5),
            "high belief": high,
            "firm high belief": firm * high,
            "supported high belief": support / 5 * high,
            "own chance": _log_odds(chance),
            "score": float(slot.odds.scores[places[slot]].clip(-10, 10)),
            "firm": firm,
            "firm belief": firm * min(belief, 5),
            "open": np.log(len(opened)),
            "length": np.log(len(word)),
            "uncrossed": 1 - len(others) / len(opened),
            "unknown crossers": sum(other not in own for other in others) / len(opened),
            "least crosser": min(*beliefs, 5),
            "mean crosser": float(np.mean(np.minimum(beliefs, 8))),
            "crossers' clues": support,
            "least heard": min(heard),
            "mean heard": float(np.mean(heard)),
            "pun": slot.question.clue.text.endswith("?"),
            "with book": with_book,
        }
    return found


def _firm(words: Written, crossings: Crossings) -> float:
    """The share of the clues whose answers are firmly believed."""
    clued = [slot for slot in crossings if slot.question.clue.words]
    return (sum(slot in words and words[slot].chance >= FIRM for slot in clued) + 1) / (len(clued) + 2)


def _own_chance(slot: Slot, place: int) -> float:
    """By its clue and the letters that were given, among the known entries."""
    return float(1 / np.exp(slot.odds.scores - slot.odds.scores[place], dtype=np.float64).sum())


def _open_places(slot: Slot) -> list[int]:
    return [place for place, letters in enumerate(slot.question.pattern) if len(letters) != 1]


def _log_odds(chance: float) -> float:
    return float(np.log((chance + 1e-5) / (1 - min(chance, 1) + 1e-5)))

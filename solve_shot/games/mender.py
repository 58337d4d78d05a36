"""Letting a game's rules settle the cells that the readers are unsure of, and expose those that they got wrong."""

import math
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from heapq import nlargest
from typing import TypeVar

from solve_shot.solvers.lexicon import NO_WORD, Lexicon
from solve_shot.vision.scene import UNREAD, Figure, SeenCell

Place = TypeVar("Place", bound=Hashable)
Texts = tuple[str, ...]
Fit = Callable[[Texts], float]  # the logarithm of how well a reading obeys a rule: 0 if it does
Rule = tuple[Sequence[Place], Fit]
Beliefs = dict[str, float]

BROKEN = math.log(1 / 100)  # the fit of a reading that breaks a rule. It may still be right: we lack some words
SETTLED = 0.9  # the chance from which a cell is no longer in doubt
BEYOND_RULES = 0.99  # a letter that is so clear stands, whatever it spells
MOST_IF_DOUBTFUL = 0.8
NEGLIGIBLE = 1e-5  # of the likeliest reading's chance
LEAST_RIVAL, LEAST_IF_DOUBTFUL = 1e-4, 0.02


def mended(cells: Mapping[Place, SeenCell], rules: Iterable[Rule[Place]], most: int = 200) -> dict[Place, SeenCell]:
    """The cells that the rules speak of, as they most likely are. Each rule weighs at `most` so many readings."""
    rules = list(rules)
    beliefs = {place: _beliefs(cells[place]) for places, _ in rules for place in places}
    for places, fit in sorted(rules, key=lambda rule: -min(max(beliefs[place].values()) for place in rule[0])):
        if any(len(beliefs[place]) > 1 for place in places):
            beliefs |= zip(places, _weighed([beliefs[place] for place in places], fit, most), strict=True)
    texts = {place: max(chances, key=chances.__getitem__) for place, chances in beliefs.items()}
    suspects = {
        place for places, fit in rules if fit(tuple(map(texts.__getitem__, places))) <= BROKEN for place in places
    }
    settled = {}
    for place, text in texts.items():
        cell, chance = cells[place], beliefs[place][text]
        is_overruled = text != cell.text and not cell.doubtful
        is_suspect = place in suspects and min(chance, cell.confidence) < BEYOND_RULES
        is_untested = cell.doubtful and (len(beliefs[place]) < 2 or cell.text == UNREAD or cell.covered > 0.5)
        doubtful = chance < SETTLED or is_overruled or is_suspect or is_untested
        settled[place] = cell._replace(
            text=text,
            confidence=chance * max(cell.lettered, 0.5),
            chances={**cell.chances, **beliefs[place]},
            doubtful=doubtful,
        )
    return settled


def _beliefs(cell: SeenCell) -> Beliefs:
    """Where the readers differ, neither's chances can be taken at their word."""
    least = LEAST_IF_DOUBTFUL if cell.doubtful else 0
    floors = {text: least / rank for rank, text in enumerate(cell.runners_up, 1)}
    rivals = {text: max(chance, floors.get(text, 0)) for text, chance in cell.chances.items() if text != cell.text}
    rivals = {text: chance for text, chance in rivals.items() if chance > LEAST_RIVAL}
    if not rivals:
        return {cell.text: 1.0}
    own = (
        0.0
        if cell.text == UNREAD
        else min(cell.chances.get(cell.text, cell.confidence), MOST_IF_DOUBTFUL if cell.doubtful else 1)
    )
    rest = max(1 - own, LEAST_RIVAL) / sum(rivals.values())
    return {cell.text: own} | {text: chance * rest for text, chance in rivals.items()}


def _weighed(beliefs: Sequence[Beliefs], fit: Fit, most: int) -> list[Beliefs]:
    """Each cell's chances, given the rule."""
    readings: list[tuple[float, Texts]] = [(1.0, ())]
    for chances in beliefs:
        least = NEGLIGIBLE * readings[0][0] * max(chances.values())
        longer = ((so_far * chance, (*texts, text)) for so_far, texts in readings for text, chance in chances.items())
        readings = nlargest(most, (reading for reading in longer if reading[0] >= least))
    weights = [(chance * math.exp(fit(texts)), texts) for chance, texts in readings]
    total, after = sum(weight for weight, _ in weights), [dict.fromkeys(chances, 0.0) for chances in beliefs]
    for weight, texts in weights:
        for chances, text in zip(after, texts, strict=True):
            chances[text] += weight / total
    return after


def mended_figure(figure: Figure, fit: Fit, most: int = 200) -> Figure:
    """By one rule on all of its letters."""
    cells = mended(dict(enumerate(figure.cells)), [(range(len(figure.cells)), fit)], most)
    return replace(figure, cells=tuple(cells.values()))


def a_word(lexicon: Lexicon) -> Fit:
    """The rule that the cells spell one."""
    return lambda texts: BROKEN * (lexicon.find(lexicon.language.fold("".join(texts))) == NO_WORD)


def all_different(texts: Texts) -> float:
    return 2 * BROKEN * (len(texts) - len(set(texts)))

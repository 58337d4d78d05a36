"""Fits the weights by which the daily games' editors choose words: python -m tools.fit_daily GAME FILE LAST_DAY

Each line of the file is a day as JSON, with its date as `id`. Days after LAST_DAY are left out, to measure on.

    wordle        {"answer": "SLOSH"}
    bee           {"wheel": "ACELNOW", "centre": "E", "answers": ["ACNE", ...]}
    letterboxed   {"sides": ["LUA", ...], "accepted": ["AGO", ...]}
    quartiles     {"rows": ["ESS BR EPI OL", ...], "accepted": ["BRICK", ...]}
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers import bee, letterboxed, quartiles, wordle
from solve_shot.solvers.board import Board
from solve_shot.solvers.lexicon import Lexicon, appeal, built_in
from tools.fitting import named_weights

Days = list[dict[str, Any]]
Choices = Iterator[tuple[NDArray[np.intp], set[str]]]  # the words on offer, and those that were chosen


def wordle_choices(days: Days, lexicon: Lexicon) -> Choices:
    yield wordle.words_of_length(lexicon, wordle.USUAL_LENGTH), {day["answer"] for day in days}


def bee_choices(days: Days, lexicon: Lexicon) -> Choices:
    for day in days:
        yield bee.hive_words(bee.Hive(wheel=day["wheel"], centre=day["centre"]), lexicon), set(day["answers"])


def letterboxed_choices(days: Days, lexicon: Lexicon) -> Choices:
    for day in days:
        if "accepted" in day:
            yield letterboxed.box_words(letterboxed.Box(sides=tuple(day["sides"])), lexicon), set(day["accepted"])


def quartiles_choices(days: Days, lexicon: Lexicon) -> Choices:
    for day in days:
        yield np.fromiter(quartiles.spellings(Board.of(day["rows"]).tiles, lexicon), np.intp), set(day["accepted"])


GAMES = {
    "wordle": (wordle_choices, appeal.features, wordle.WEIGHTS),
    "bee": (bee_choices, appeal.features, bee.WEIGHTS),
    "letterboxed": (letterboxed_choices, appeal.features, letterboxed.WEIGHTS),
    "quartiles": (quartiles_choices, quartiles.features, quartiles.WEIGHTS),
}


def main(game: str, file: str, last_day: str) -> None:
    choices, features_of, destination = GAMES[game]
    days = [day for day in map(json.loads, Path(file).read_text().splitlines()) if day["id"] <= last_day]
    lexicon = built_in()
    offers = list(choices(days, lexicon))
    chosen = np.array([lexicon.word(number) in words for numbers, words in offers for number in numbers])
    features = features_of(lexicon, np.concatenate([numbers for numbers, _ in offers]))
    destination.write_text(json.dumps({"chosen": named_weights(features, chosen)}, indent=1) + "\n")


if __name__ == "__main__":
    main(*sys.argv[1:])

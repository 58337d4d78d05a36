"""Draws the package's samples: `python -m tools.make_samples [FOLDER]`."""

import argparse
from dataclasses import replace
from pathlib import Path

from PIL import Image

from solve_shot import samples
from tools.render import bee, degrade, letterboxed, puzzles, render, scrabble, tiles, wordle
from tools.render.puzzles import Made
from tools.render.style import DARK, LIGHT, PLUM, TEAL, WOOD, Style, Theme

DRAWN_SIZE = (2340, 4320)
REDUCTION = 1 / 3  # smooths the edges
COLOURS = 96
SUNSET = Theme((255, 243, 228), (74, 40, 30), (255, 214, 170), (74, 40, 30), (206, 84, 44))


def sample_puzzles() -> list[tuple[Made, Style]]:
    sky = "GALAXY NEBULA ECLIPSE COMET PLANET METEOR ORBIT SATURN ROCKET"
    kitchen = "PASTA LEMON BUTTER KNIFE OVEN"
    orchard = "FRUITSALAD BANANA CHERRY MANGO PEACH GRAPE MELON PAPAYA"
    birds = "STORK HAWK SWAN SPARROW OWL FALCON HERON RAVEN WREN GOOSE PARROT LARK"
    garden = "GARDEN DANGER GRAND RANGE GRADE DEAR READ AGED RED AGE"
    return [
        (puzzles.wordsearch(3, struck=2, words=sky.split()), Style(theme=LIGHT, cells="bare", seed=4)),
        (puzzles.boggle(7, word="PAINTERS"), Style(theme=WOOD, points=True, seed=1)),
        (puzzles.wordbrain(1, 5, words=kitchen.split()), Style(theme=TEAL, seed=2)),
        (puzzles.strands(2, found=1, words=orchard.split(), theme="A bowl of something sweet"), Style(theme=DARK)),
        (puzzles.fill_in(2, 10, words=birds.split()), Style(theme=SUNSET._replace(tile=LIGHT.page), cells="ruled")),
        (puzzles.wheel(1, filled=1, words=garden.split()), Style(theme=PLUM, seed=3)),
        (Made(scrabble.play(3, 8, "wwf").puzzle), Style(theme=LIGHT, seed=5)),
        (Made(wordle.play(6, turns=2)), Style(theme=DARK, seed=5)),
        (Made(bee.play(2, found=3, pangram="HARMONY")), Style(theme=LIGHT, bordered=True, seed=2)),
        (Made(letterboxed.play(1, sides=("GIA", "WHO", "LSE", "RVT"))), Style(theme=SUNSET, seed=2)),
        (Made(tiles.waffle(4)), Style(theme=LIGHT, seed=5)),
        (Made(tiles.quartiles(3)), Style(theme=DARK, seed=1)),
    ]


def write_samples(folder: Path) -> None:
    for made, style in sample_puzzles():
        drawn = render(made.puzzle, replace(style, size=DRAWN_SIZE), spangram=made.spangram)
        image = degrade.scale(drawn, REDUCTION).image.quantize(COLOURS, Image.Quantize.FASTOCTREE)
        image.save(folder / f"{made.puzzle.game}.png", optimize=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", default=Path(samples.__file__).parent)
    write_samples(parser.parse_args().folder)

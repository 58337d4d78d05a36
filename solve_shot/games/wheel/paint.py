"""Letter wheels: the words written into their slots, and a small wheel for each that shows how to swipe it."""

from functools import partial

from solve_shot.overlay.figure import drawn_ring, ring_width
from solve_shot.overlay.panel import Card
from solve_shot.overlay.pen import Pen
from solve_shot.overlay.scene import Scene, Word

_MOST_WHEELS = 20
_ROOM_FOR_WHEELS = 230  # points; the puzzle itself takes most of the screen


def paint(scene: Scene) -> None:
    needed = [word for word in scene.waiting if not word.entry.bonus]
    words = [scene.alone] if scene.alone else needed
    for word in reversed(words):
        scene.write_word(word)
    if words and scene.stage.ring and words[0].entry.swipe:
        scene.stage.ring.trail(words[0].entry.swipe, words[0].colour)
    if scene.alone and scene.stage.ring:
        scene.name(words)
        return
    _small_wheels(scene, words[:_MOST_WHEELS])
    if not scene.alone:
        scene.name(words[_MOST_WHEELS:])
        scene.mention("Bonus", [word for word in scene.waiting if word.entry.bonus])


def _small_wheels(scene: Scene, words: list[Word]) -> None:
    letters = scene.result.puzzle.wheel or ""
    size = ring_width(letters) * (1 + 1j)

    def draw(word: Word, pen: Pen) -> None:
        ring = drawn_ring(pen.zoomed(size / 2, 1), letters, scene.stage.theme)
        if word.entry.swipe:
            ring.trail(word.entry.swipe, word.colour)

    cards = [Card(scene.tag(word), partial(draw, word)) for word in words]
    scene.panel.cards(cards, size, _ROOM_FOR_WHEELS, most_columns=5)

"""The overlay's colours. None carries meaning alone: words are numbered, and starts and ends have shapes."""

from typing import NamedTuple

Colour = tuple[int, int, int]

BLACK: Colour = (20, 22, 28)
WHITE: Colour = (255, 255, 255)
GOLD: Colour = (250, 208, 30)  # for a word that is unlike the rest
GREY: Colour = (186, 188, 194)  # a played word's
AMBER: Colour = (255, 176, 32)  # asks for a second look
RED: Colour = (226, 68, 28)

# From Paul Tol's light scheme, which colour-blind eyes can tell apart and which takes black text.
WORD_COLOURS: tuple[Colour, ...] = (
    (119, 190, 245),
    (245, 146, 108),
    (84, 200, 165),
    (255, 170, 200),
    (180, 160, 240),
    (187, 204, 81),
)
# For a board on which every word has its own. The last four differ from the rest in lightness as well as in hue.
UNLIKE_GOLD = (*WORD_COLOURS[:-1], (190, 245, 245), (228, 105, 215), (186, 152, 112), (130, 225, 95))


def word_colour(number: int) -> Colour:
    return WORD_COLOURS[(number - 1) % len(WORD_COLOURS)]


def mix(first: Colour, second: Colour, share: float) -> Colour:
    """The first colour with this share of the second."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue


def is_dark(colour: Colour) -> bool:
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2] < 128


class Theme(NamedTuple):
    paper: Colour
    ink: Colour
    pencil: Colour  # for letters that we write in

    @property
    def tile(self) -> Colour:
        return mix(self.paper, self.ink, 0.1)

    @property
    def played(self) -> Colour:
        return mix(self.paper, self.ink, 0.2)

    @property
    def faint(self) -> Colour:
        return mix(self.paper, self.ink, 0.62)


LIGHT = Theme(WHITE, BLACK, (0, 84, 190))
DARK = Theme(BLACK, WHITE, (150, 212, 255))


def theme_on(ground: Colour) -> Theme:
    return DARK if is_dark(ground) else LIGHT

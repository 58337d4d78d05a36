"""Crosswords: ruled or tiled, on a screen or on paper, and the small ones that stand over a wheel."""

from collections.abc import Collection, Iterator

from solve_shot.vision.lattice import Cell
from tools.render.painter import colours
from tools.render.painter.canvas import scaled
from tools.render.painter.colours import BLACK, any_colour, apart, ink_on, lightness, near
from tools.render.painter.easel import Easel, Lettering, TileLook, Tiles
from tools.render.painter.scenery import texture
from tools.render.painter.words import scrap
from tools.render.style import Colour, mix


def crossword(
    easel: Easel, tiles: Tiles, *, printed: bool = False, barred: bool = False, coded: bool = False, first: int = 1
) -> None:
    """A `coded` one is a codeword: every open cell has a number. Otherwise the numbers run on from `first`."""
    rng, ground = easel.rng, easel.canvas.ground
    sparse = len(tiles) < 0.55 * len(easel.cells)
    blocks_drawn = not easel.chance(0.65 if sparse else 0.06 if printed else 0.15)
    outlined = not blocks_drawn and easel.chance(0.7 if printed else 0.35)  # thin lines are all that shows
    ruled = printed or barred or outlined or easel.chance(0.7 if blocks_drawn else 0.3)
    paper = ground if printed and easel.chance(0.8) else _paper(easel, ruled=ruled, printed=printed)
    paper = mix(ground, colours.WHITE, rng.choice([0, 0, 0.06, lightness(ground) > 225])) if outlined else paper
    blocks = [cell for cell in easel.cells if cell not in tiles] if blocks_drawn else []
    fills = dict.fromkeys(tiles, paper) | _highlights(easel, tiles, paper, printed=printed)
    if outlined:
        for cell, fill in fills.items():
            easel.canvas.box(easel.at(cell), easel.steps, fill)
        rule = rng.choice([ink_on(rng, paper), near(rng, paper, 14, 50), near(rng, paper, 40, 120)])
        easel.rule(tiles, rule, max(0.6, rng.uniform(0.01, 0.04) * easel.pitch), rng.choice([0, 0, 0, 2]))
    elif ruled:
        _rule(easel, fills, blocks, paper, barred=barred)
    else:
        look = TileLook.any(easel, round_share=0.02)
        look.lay(blocks, _block_colour(easel, paper))
        for cell, fill in fills.items():
            look.lay([cell], fill)
    for cell in tiles:
        easel.truth[cell].kind = "empty"
    for cell in blocks:
        easel.truth[cell].kind = "block"
    ink = ink_on(rng, paper)
    inks = {fill: ink if apart(ink, fill) > 60 else ink_on(rng, fill) for fill in sorted(set(fills.values()))}
    if easel.chance(0.12):
        for cell in rng.sample(list(tiles), len(tiles) // rng.randint(5, 15)):
            easel.canvas.disc(easel.at(cell), easel.pitch * 0.95, mix(ink, paper, 0.3), max(0.7, easel.pitch / 40))
    lettering = Lettering(easel, rng.uniform(0.34, 0.62), by_hand=easel.chance(0.75 if printed else 0.05))
    if sparse and not blocks_drawn and easel.chance(0.3):
        _number_outside(easel, tiles)
    elif coded or easel.chance(0.75):
        numbers = {cell: (number - 1) % 99 + 1 for number, (cell, _) in enumerate(_starts(easel, tiles), first)}
        numbers = {cell: rng.randint(1, 26) for cell in tiles} if coded else numbers
        _number(easel, numbers, {cell: inks[fill] for cell, fill in fills.items()}, 0.47 if ruled else 0.4)
        lettering.offset = rng.uniform(0, 0.04), rng.uniform(0, 0.13)
    pen = mix(rng.choice([ink, (30, 40, 150), (150, 30, 40)]), paper, rng.uniform(0, 0.55))
    for cell, text in tiles.items():
        if text != "_":
            lettering.write(cell, text, pen if printed and lettering.by_hand else inks[fills[cell]])
    if lettering.by_hand and easel.chance(0.4):  # bars between words, and letters tried in a corner
        for cell in rng.sample(list(tiles), len(tiles) // 25):
            easel.canvas.line([easel.at(cell, 0.48, -0.5), easel.at(cell, 0.5, 0.5)], easel.pitch / 12, pen)
        for cell in rng.sample(list(tiles), len(tiles) // 30):
            easel.canvas.text(easel.at(cell, 0.28, -0.27), rng.choice("ERST"), lettering.face, easel.pitch / 5, pen)


def _paper(easel: Easel, *, ruled: bool, printed: bool) -> Colour:
    rng, ground = easel.rng, easel.canvas.ground
    if printed or easel.chance(0.65 if lightness(ground) > 100 else 0.35):
        paper = colours.pale(rng)
    elif lightness(ground) < 100:
        paper = mix(ground, colours.pale(rng), rng.uniform(0.07, 0.4))
    else:
        paper = any_colour(rng)
    paper = paper if lightness(paper) > 20 else mix(paper, colours.WHITE, 0.1)
    return paper if ruled or apart(paper, ground) > 12 else near(rng, ground, 14, 50)


def _block_colour(easel: Easel, paper: Colour) -> Colour:
    rng = easel.rng
    if lightness(paper) < 110:
        light = easel.chance(0.08)
        return mix(paper, colours.pale(rng), rng.uniform(0.4, 1)) if light else mix(paper, BLACK, rng.uniform(0.6, 1))
    if easel.chance(0.55):
        return colours.dark(rng)
    return mix(rng.choice([colours.vivid, colours.middling])(rng), BLACK, rng.uniform(0.05, 0.4))


def _highlights(easel: Easel, tiles: Tiles, paper: Colour, *, printed: bool) -> dict[Cell, Colour]:
    """The shaded cells of a theme, the chosen word and the cursor."""
    rng, fills = easel.rng, {}
    if easel.chance(0.12):
        tint = mix(paper, rng.choice([colours.vivid, colours.middling])(rng), rng.uniform(0.2, 0.45))
        fills = {cell: tint for _ in range(rng.randint(1, 4)) for cell in _slot(easel, tiles)}
    if not printed and easel.chance(0.75):
        word, accent = _slot(easel, tiles), colours.vivid(rng)
        if easel.chance(0.9):
            fills |= dict.fromkeys(word, mix(paper, accent, rng.uniform(0.2, 0.8)))
        fills[rng.choice([word[0], rng.choice(word)])] = accent if easel.chance(0.5) else colours.vivid(rng)
    return fills


def _slot(easel: Easel, tiles: Collection[Cell]) -> list[Cell]:
    row, column = easel.rng.choice(list(tiles))
    down, across = easel.rng.choice([(0, 1), (1, 0)])
    if (row + down, column + across) not in tiles and (row - down, column - across) not in tiles:
        down, across = across, down
    while (row - down, column - across) in tiles:
        row, column = row - down, column - across
    slot = []
    while (row, column) in tiles:
        slot.append((row, column))
        row, column = row + down, column + across
    return slot


def _rule(easel: Easel, fills: dict[Cell, Colour], blocks: list[Cell], paper: Colour, *, barred: bool) -> None:
    rng, canvas = easel.rng, easel.canvas
    block = _block_colour(easel, paper)
    rule = rng.choice([block, block, ink_on(rng, paper), near(rng, paper, 25, 110)])
    line = max(0.8, rng.triangular(0.01, 0.04 if barred else 0.09, 0.02) * easel.pitch)
    size = easel.steps[0] + round(line), easel.steps[1] + round(line)
    for cell, fill in fills.items():
        canvas.box(easel.at(cell), easel.steps, fill)
    inset, grain, captions = rng.choice([1] * 9 + [0.82]), easel.chance(0.15), easel.chance(0.08)
    face, tint = canvas.fonts.choose(rng), rng.choice([0, 0.1, 0.25])
    for cell in blocks:
        canvas.box(easel.at(cell), easel.steps, paper if captions or inset < 1 else block)
        if captions:  # an arrowword's clues
            canvas.box(easel.at(cell), easel.steps, block, opacity=tint)
            for down in rng.choice([(-0.25, 0, 0.25), (-0.13, 0.13)]):
                place = easel.at(cell, 0, down)
                canvas.text(place, scrap(rng, 1), face, easel.pitch / 7, ink_on(rng, paper), room=0.85 * easel.pitch)
        elif inset < 1:
            canvas.box(easel.at(cell), (easel.steps[0] * inset, easel.steps[1] * inset), block)
        elif grain:
            canvas.stamp(texture(rng, (round(easel.steps[0]), round(easel.steps[1]))), easel.at(cell), paper, 0.4)
    easel.rule([*fills, *blocks], rule, line)
    if (blocks or barred) and easel.chance(0.5):
        easel.panel(rule, (thick := rng.uniform(0.03, 0.1)), line=thick * easel.pitch + 1)
    bar, thick = rule if apart(rule, paper) > 100 else ink_on(rng, paper), line + rng.uniform(0.06, 0.13) * easel.pitch
    for row, column in fills if barred else ():
        if (row, column + 1) in fills and easel.chance(0.17):
            canvas.box(easel.at((row, column), 0.5, 0), (thick, size[1]), bar)
            easel.truth[row, column].bar_right = True
        if (row + 1, column) in fills and easel.chance(0.17):
            canvas.box(easel.at((row, column), 0, 0.5), (size[0], thick), bar)
            easel.truth[row, column].bar_below = True


def _starts(easel: Easel, tiles: Tiles) -> Iterator[tuple[Cell, bool]]:
    """The cells where words begin, each with whether one runs across."""
    for row, column in sorted(tiles):
        truth, above, before = easel.truth[row, column], (row - 1, column), (row, column - 1)
        across = (row, column + 1) in tiles and not truth.bar_right
        across &= before not in tiles or easel.truth[before].bar_right
        down = (row + 1, column) in tiles and not truth.bar_below
        down &= above not in tiles or easel.truth[above].bar_below
        if across or down:
            yield (row, column), across


def _number(easel: Easel, numbers: dict[Cell, int], inks: dict[Cell, Colour], reach: float) -> None:
    rng = easel.rng
    face, height = easel.canvas.fonts.choose(rng), rng.uniform(0.13, 0.28)
    corner = (reach - rng.uniform(0.01, 0.07)) * rng.choice([-1] * 15 + [1]), rng.uniform(0.02, 0.08) - reach
    faded = rng.choice([0, 0, rng.uniform(0, 0.55)])
    for cell, number in numbers.items():
        easel.number(cell, str(number), face, height, mix(inks[cell], (128, 128, 128), faded), corner)


def _number_outside(easel: Easel, tiles: Tiles) -> None:
    """Before a word across, and over a word down."""
    rng, canvas = easel.rng, easel.canvas
    face, ink, height = canvas.fonts.choose(rng), ink_on(rng, canvas.ground), rng.uniform(0.18, 0.42)
    gap, stop = 0.5 + rng.uniform(0.05, 0.25), rng.choice(["", "", "."])
    for number, (cell, across) in enumerate(_starts(easel, tiles), 1):
        place = easel.at(cell, -gap, 0) if across else easel.at(cell, 0, -gap - height / 2)
        canvas.text(place, f"{number}{stop}", face, height * easel.pitch, ink, -across)


def wheel_crossword(easel: Easel, tiles: Tiles) -> None:
    """Loose tiles, often faint, with coins and tokens in some of the empty ones."""
    rng, canvas = easel.rng, easel.canvas
    if easel.chance(0.15):
        easel.panel(any_colour(rng), rng.uniform(0.2, 1), rng.uniform(0, 0.5), opacity=rng.uniform(0.2, 0.7))
    look, empty = TileLook.any(easel), rng.choice([colours.pale, colours.pale, colours.dark, any_colour])(rng)
    empty = empty if apart(empty, canvas.ground) > 35 else any_colour(rng, canvas.ground, gap=50)
    look.lay(tiles, empty, 1 if easel.chance(0.4) else rng.uniform(0.35, 0.9))
    lettering, solved = Lettering(easel, rng.uniform(0.38, 0.62)), any_colour(rng)
    ink, hint = ink_on(rng, solved), ink_on(rng, empty)
    tokens = set(_slot(easel, tiles) if easel.chance(0.5) else rng.sample(list(tiles), 2)) if easel.chance(0.55) else ()
    token, gold, coin = canvas.fonts.icon(rng), any_colour(rng, empty, gap=30), easel.chance(0.4)
    embossed = rng.uniform(0, 0.35)
    size = rng.uniform(0.35, 0.7) * easel.pitch * min(1, len(token) / token.shape[1])
    for cell, text in tiles.items():
        easel.truth[cell].kind = "empty"
        if text != "_" and easel.chance(0.1):
            lettering.write(cell, text, hint)
        elif text != "_":
            look.lay([cell], solved, 1)
            lettering.write(cell, text, ink)
        elif cell in tokens and coin:
            canvas.disc(easel.at(cell), 0.62 * easel.pitch, gold)
            canvas.disc(easel.at(cell), 0.46 * easel.pitch, mix(gold, hint, embossed), 0.06 * easel.pitch)
        elif cell in tokens:
            canvas.stamp(scaled(token, size), easel.at(cell), gold)

"""An on-screen keyboard, and where each of its keys is."""

from solve_shot.vision.scene import Row, Scene, SeenCell

LAYOUTS = (
    ("QWERTYUIOP", "ASDFGHJKL", "ZXCVBNM"),
    ("QWERTZUIOP", "ASDFGHJKL", "YXCVBNM"),
    ("AZERTYUIOP", "QSDFGHJKLM", "WXCVBN"),
)
LEAST_SEEN = 0.5  # of a row's letters; those of spent keys may be too dim


def keys_of(scene: Scene) -> dict[str, SeenCell]:
    """By letter; nothing if there is no keyboard."""
    rows = [row for row in scene.rows if row.shape == "letters"]
    found = [[line for keys in layout if (line := _line(rows, keys))[0] > LEAST_SEEN * len(keys)] for layout in LAYOUTS]
    lines = max(found, key=lambda lines: sum(seen for seen, _ in lines))
    keys = {key: cell._replace(text=key) for _, cells in lines for key, cell in cells.items()}
    return keys if len(lines) > 1 else {}


def _line(rows: list[Row], keys: str) -> tuple[int, dict[str, SeenCell]]:
    """How many of these keys are seen where they lie best, and the cells there."""
    ways = (
        [(key, row.cells[place]) for place, key in enumerate(keys, start) if 0 <= place < len(row.cells)]
        for row in rows
        for start in range(-3, len(row.cells) - 3)
    )
    best = max(ways, key=lambda way: sum(key == cell.text for key, cell in way), default=[])
    return sum(key == cell.text for key, cell in best), dict(best)

"""A setter draws the spangram first, fairly straight through the middle, and curls the other words up beside it."""

import numpy as np

from solve_shot.solvers.strands.arrays import PAD
from solve_shot.solvers.strands.features import Features
from solve_shot.solvers.strands.pieces import NO_LOCK, Strands


def shape_features(strands: Strands, role: str) -> Features:
    layout, paths, sizes = strands.pieces.layout, strands.paths, strands.sizes
    cells, real = np.array(layout.cells), paths != PAD
    places = cells[paths]
    steps = np.diff(places, axis=1)
    touching = layout.touching[paths[:, :, None], paths[:, None, :]] & real[:, :, None] & real[:, None, :]
    centres = (places * real[:, :, None]).sum(axis=1) / sizes[:, None]
    whole_way = places[np.arange(len(paths)), sizes - 1] - places[:, 0]
    diagonal, onward = steps.all(axis=2) & real[:, 1:], (steps[:, 1:] * steps[:, :-1]).sum(axis=2)
    at_side = layout.sides(paths.reshape(-1, 1)).reshape(paths.shape) > 0
    features = {
        "straight steps": ((steps[:, 1:] == steps[:, :-1]).all(axis=2) & real[:, 2:]).sum(axis=1) / 2,
        "sharp turns": ((onward < 0) & real[:, 2:]).sum(axis=1) / 3,
        "diagonal steps": diagonal.sum(axis=1) / 3,
        "start at a side": at_side[:, 0] / 2,
        "self touches": (touching.sum(axis=(1, 2)) / 2 - (sizes - 1)) / 4,
        "reach": np.linalg.norm(whole_way, axis=1) / 3,
    }
    if role == "spangram":
        features["off centre"] = np.linalg.norm(centres - cells.mean(axis=0), axis=1)
        features["tiles at a side"] = at_side.sum(axis=1) / 3
        features["way down or right"] = (whole_way / cells.max(axis=0).clip(min=1)).sum(axis=1)
    return {f"shape: {role}'s {name}": values * (strands.lock == NO_LOCK) for name, values in features.items()}

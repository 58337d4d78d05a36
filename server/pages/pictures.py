"""The images on the pages. Those to look at are cut down to the board and sent as JPEG, which is quick to make."""

import io
from functools import cache
from itertools import islice
from pathlib import Path

import numpy as np
from flask import Blueprint, Response, url_for
from PIL import Image
from werkzeug.exceptions import NotFound

from solve_shot import GAMES, Notice
from solve_shot.server.attempts import IMAGE_SECONDS, store
from solve_shot.server.jobs import jobs
from solve_shot.server.pages.answer import progress_at
from solve_shot.server.pages.home import find_sample
from solve_shot.server.progress import Progress

blueprint = Blueprint("pictures", __name__)

SHOWN_WIDTH = 1200  # three times a phone's
SIDE_MARGIN = 0.04  # of the picture's width
THUMBNAIL_SIZE = (220, 440)
CELL_PIXELS, MAX_CELLS_PIXELS = 112, 2400
MOST_CROPS = 6


@blueprint.get("/answers/<attempt_id>/overlay.png")
def overlay(attempt_id: str) -> Response:
    """The whole overlay, to be saved."""
    progress = progress_at(attempt_id)
    with jobs().drawing():
        return _private(progress.pictured.png(*progress.drawn), "image/png")


@blueprint.get("/answers/<attempt_id>/view.jpg")
def view(attempt_id: str) -> Response:
    progress = progress_at(attempt_id)
    with jobs().drawing():
        return _private(_jpeg(_close_up(progress)))


@blueprint.get("/answers/<attempt_id>/screenshot.jpg")
def screenshot(attempt_id: str) -> Response:
    with jobs().drawing():
        return _private(_jpeg(store().fetch_shot(attempt_id).image))


@blueprint.get("/answers/<attempt_id>/cells.jpg")
def cells(attempt_id: str) -> Response:
    """The board seen square on, with square cells, from which the form shows each row and cell."""
    shot = store().fetch_shot(attempt_id)
    if not shot.grid:
        raise NotFound
    lattice = shot.grid.lattice
    side = min(CELL_PIXELS, MAX_CELLS_PIXELS // max(lattice.height, lattice.width))
    to_image = lattice.matrix @ np.array([[1 / side, 0, -0.5], [0, 1 / side, -0.5], [0, 0, 1]])
    coefficients = (to_image / to_image[2, 2]).ravel()[:8].tolist()
    size = (side * lattice.width, side * lattice.height)
    with jobs().drawing():
        board = shot.image.transform(size, Image.Transform.PERSPECTIVE, coefficients, Image.Resampling.BILINEAR)
        return _private(_jpeg(board, MAX_CELLS_PIXELS))


@blueprint.get("/answers/<attempt_id>/crops/<int:left>,<int:top>,<int:width>,<int:height>.jpg")
def crop(attempt_id: str, left: int, top: int, width: int, height: int) -> Response:
    """A part of the screenshot that a doubt is about."""
    image, margin = store().fetch_shot(attempt_id).image, 2 + min(width, height) // 4
    right, bottom = min(image.width, left + width + margin), min(image.height, top + height + margin)
    if left >= right or top >= bottom:
        raise NotFound
    with jobs().drawing():
        return _private(_jpeg(image.crop((max(0, left - margin), max(0, top - margin), right, bottom))))


@blueprint.app_template_global()
def crop_urls(attempt_id: str, notice: Notice) -> list[str]:
    boxes = ([max(0, round(value)) for value in box] for box in islice(notice.data.get("boxes", ()), MOST_CROPS))
    return [url_for("pictures.crop", attempt_id=attempt_id, left=x, top=y, width=w, height=h) for x, y, w, h in boxes]


@blueprint.get("/samples/<name>.jpg")
def sample(name: str) -> Response:
    return _private(thumbnail(find_sample(name)))


@cache
def thumbnail(path: Path) -> bytes:
    with Image.open(path) as image:
        image.thumbnail(THUMBNAIL_SIZE)
        return _jpeg(image)


def _close_up(progress: Progress) -> Image.Image:
    """The overlay without the rest of the screenshot, and without the words and messages, which the page has."""
    result = progress.pictured
    if result.game not in GAMES or result.status == "error":
        raise NotFound
    canvas = result.painted(*progress.drawn)
    stage, figures = canvas.stage, [figure for figure in canvas.figures if figure.points]
    rows = stage.pixels[stage.needed.start : stage.needed.stop]
    if canvas.view.small_boards and not canvas.alone:
        return canvas.as_image(np.concatenate([rows, *canvas.panel.below[:1]]))
    across = [x for figure in figures for x, _ in figure.pen.on_image(figure.bounds)] or [0, rows.shape[1]]
    if not canvas.is_pictured:  # all that was drawn is wanted
        across += np.flatnonzero((rows[::4] != stage.theme.paper).any(axis=(0, 2))).tolist()
    margin = SIDE_MARGIN * rows.shape[1]
    return canvas.as_image(rows[:, max(0, int(min(across) - margin)) : max(1, int(max(across) + margin))])


def _jpeg(image: Image.Image, width: int = SHOWN_WIDTH) -> bytes:
    if (factor := round(image.width / width)) > 1:
        image = image.reduce(factor)
    file = io.BytesIO()
    image.convert("RGB").save(file, "JPEG", quality=88, subsampling=0, icc_profile=image.info.get("icc_profile"))
    return file.getvalue()


def _private(data: bytes, mimetype: str = "image/jpeg") -> Response:
    """An attempt never changes, so the player's own browser may keep its pictures for as long as we do."""
    return Response(data, mimetype=mimetype, headers={"Cache-Control": f"private, max-age={IMAGE_SECONDS}"})

"""What the pages remember. An attempt is one solving of a puzzle, and never changes: each correction makes another."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from flask import current_app
from PIL import Image
from werkzeug.exceptions import Gone

from solve_shot import Notice, Result, Shot
from solve_shot.actions import Action
from solve_shot.playing import history
from solve_shot.server.said import Said
from solve_shot.server.store import Store

IMAGE_BYTES, IMAGE_SECONDS = 72 * 2**20, 3600
ATTEMPT_BYTES, ATTEMPT_SECONDS = 32 * 2**20, 12 * 3600

EXPIRED = "Screenshots and answers are kept only for a while, and only in memory. Send the screenshot again."
IMAGE_EXPIRED = Notice("image-expired", "The screenshot has expired, so the answer is drawn on a plain board.")

_NO_PIXELS = Image.new("RGB", (1, 1))


class Verdict(NamedTuple):
    """What the player did, and the address of the page on which they did it."""

    action: str  # as a page words it: "The game took"
    word: str
    undo_url: str
    remarks: tuple[str, ...] = ()

    def less(self, before: Result, after: Result, *unwanted: Action) -> "Verdict":
        """It names the words that were played, and that the rules no longer allow."""
        kept = {action.word for action in (*history(after), *unwanted)}
        lost = ", ".join(dict.fromkeys(action.word for action in history(before) if action.word not in kept))
        return self._replace(remarks=(f"no longer possible, so taken back: {lost}",)) if lost else self


@dataclass(frozen=True)
class Attempt:
    result: Result
    hint: bool = False  # the result is whole, but the player wants only hints of it
    image_id: str | None = None
    verdict: Verdict | None = None  # that brought it about
    said: Said = field(default_factory=Said)
    came_from: str = ""  # if it only carries a form's changes to the corners' page, the address of the answer

    @property
    def image_expired(self) -> bool:
        return bool(self.image_id and not self.result.shot)


class AttemptStore:
    """An image is kept apart, to be shared between attempts and to expire before them."""

    def __init__(self) -> None:
        self.images = Store[Image.Image](IMAGE_BYTES, IMAGE_SECONDS, lambda image: 4 * image.width * image.height)
        self.attempts = Store[Attempt](ATTEMPT_BYTES, ATTEMPT_SECONDS, _rough_size)

    def keep(self, attempt: Attempt) -> str:
        """Gives the attempt's id."""
        if shot := attempt.result.shot:
            image_id = attempt.image_id
            if self.images.get(image_id) is not shot.image:
                image_id = self.images.put(shot.image)
            attempt = replace(_with_shot(attempt, replace(shot, image=_NO_PIXELS)), image_id=image_id)
        # An error's traceback would keep its frames alive, and the upload in them.
        return self.attempts.put(replace(attempt, result=replace(attempt.result, error=None)))

    def find(self, attempt_id: str | None) -> Attempt | None:
        """The attempt; with its shot, if the image is still kept."""
        attempt = self.attempts.get(attempt_id)
        if not attempt or not attempt.result.shot:
            return attempt
        image = self.images.get(attempt.image_id)
        return _with_shot(attempt, replace(attempt.result.shot, image=image) if image else None)

    def fetch(self, attempt_id: str) -> Attempt:
        if attempt := self.find(attempt_id):
            return attempt
        raise Gone(EXPIRED)

    def fetch_shot(self, attempt_id: str) -> Shot:
        if shot := self.fetch(attempt_id).result.shot:
            return shot
        raise Gone(EXPIRED)

    def expire(self, now: float | None = None) -> None:
        self.images.expire(now)
        self.attempts.expire(now)


def store() -> AttemptStore:
    """The running app's."""
    found: AttemptStore = current_app.extensions["store"]
    return found


def _with_shot(attempt: Attempt, shot: Shot | None) -> Attempt:
    return replace(attempt, result=replace(attempt.result, shot=shot))


def _rough_size(attempt: Attempt) -> int:
    entries = [entry for solution in attempt.result.solutions for entry in solution]
    tiles = len(attempt.result.puzzle.board.tiles)
    return 16_000 + 600 * tiles + sum(300 + 70 * len(entry.path) for entry in entries)

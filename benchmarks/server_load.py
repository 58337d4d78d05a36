"""Many clients with mixed uploads, a tenth of them noise and a tenth abandoned: `python -m benchmarks.server_load`.

The exit status is 1 if an answer is wrong, or the memory or a screenshot's median wait is past its bound.
"""

import argparse
import io
import json
import random
import resource
import statistics
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, wait
from typing import NamedTuple

import numpy as np
from PIL import Image

from benchmarks.server_process import Server, running_server
from solve_shot import format_puzzle, limits
from tools.render import THEMES, Style, puzzles, render

MAX_MEGABYTES = 700
MAX_SLOWDOWN = 3
PHONE, PHOTO = (1170, 2532), (3024, 6544)
LONG_SEARCH = ("game: crossword\n" + "_______\n" * 7).encode()
MAKERS = (puzzles.wordsearch, puzzles.boggle, puzzles.wordbrain, puzzles.strands, puzzles.fill_in, puzzles.wheel)
SCREENSHOT, ABANDONED = "screenshot", "abandoned"


class Upload(NamedTuple):
    kind: str
    data: bytes
    status: int = 200
    rows: list[str] | None = None  # of the board that a right answer is to
    words: tuple[str, ...] = ()  # the best solution, when it is sent alone
    alone: tuple[float, ...] = ()  # seconds then, through the API and through the page


class Outcome(NamedTuple):
    kind: str
    verdict: str
    seconds: float
    slowdown: float


def encoded(image: Image.Image, image_format: str = "PNG") -> bytes:
    file = io.BytesIO()
    image.save(file, image_format, compress_level=1)
    return file.getvalue()


def good_uploads(count: int) -> list[Upload]:
    """Each is of another puzzle, so that an answer sent to the wrong client is seen."""
    uploads = []
    for seed in range(count):
        made = MAKERS[seed % len(MAKERS)](seed)
        drawn = render(made.puzzle, Style(theme=THEMES[seed % len(THEMES)], size=PHONE), spangram=made.spangram)
        kind, data = SCREENSHOT, drawn.png()
        if seed % 7 == 0:
            kind, data = "20-megapixel photo", encoded(drawn.image.resize(PHOTO), "JPEG")
        elif seed % 7 == 1:
            kind, data = "text", format_puzzle(drawn.puzzle).encode()
        uploads.append(Upload(kind, data, rows=drawn.puzzle.board.rows))
    return uploads


def noise_uploads() -> list[Upload]:
    rng, shape = np.random.default_rng(0), PHONE[::-1]
    fine = Image.fromarray(rng.integers(0, 256, (*shape, 3), np.uint8))
    blots = Image.fromarray(rng.random((shape[0] // 9, shape[1] // 9)) > 0.6).resize(PHONE)
    return [Upload("noise", encoded(image), 422) for image in (fine, blots)]


def bad_uploads(screenshot: bytes) -> list[Upload]:
    return [
        Upload("cut short", screenshot[: len(screenshot) // 2], 400),
        Upload("no image", random.Random(0).randbytes(2**20), 400),
        Upload("no board, 48 megapixels", encoded(Image.new("RGB", (8000, 6000), "white")), 422),
        Upload("too many pixels", encoded(Image.new("1", (12_000, 12_000))), 413),
        Upload("too many bytes", bytes(limits.MAX_BYTES + 2**22), 413),
    ]


def best_words(result: dict) -> tuple[str, ...]:
    return tuple(entry["word"] for solution in result["solutions"][:1] for entry in solution["words"])


def tried_alone(server: Server, upload: Upload) -> Upload:
    start = time.perf_counter()
    words = best_words(json.loads(server.send("/api/solve", upload.data).body))
    middle = time.perf_counter()
    server.upload(upload.data)
    return upload._replace(words=words, alone=(middle - start, time.perf_counter() - middle))


def attempt(server: Server, upload: Upload, by_page: bool) -> Outcome:
    if upload.kind == ABANDONED:
        server.abandon(upload.data, after_seconds=0.2)
        return Outcome(ABANDONED, "left", 0.2, 0)
    start = time.perf_counter()
    reply = server.upload(upload.data) if by_page else server.send("/api/solve", upload.data)
    seconds, right = time.perf_counter() - start, reply.status == upload.status
    if right and upload.rows is not None and by_page:
        right = bool(upload.words) and all(word.encode() in reply.body for word in upload.words[:5])
    elif right and upload.rows is not None:
        result = json.loads(reply.body)
        right = bool(upload.words) and (result["rows"], best_words(result)) == (upload.rows, upload.words)
    if not right:
        print(f"For the {upload.kind} of {upload.rows} came {reply.status}: {reply.body[:300]!r}")
    slowdown = seconds / upload.alone[by_page] if upload.alone else 0
    return Outcome(upload.kind, "right" if right else "WRONG", seconds, slowdown)


def mixed(good: list[Upload], count: int) -> list[Upload]:
    rng, noise = random.Random(0), noise_uploads()
    bad = bad_uploads(next(upload.data for upload in good if upload.kind == SCREENSHOT))
    uploads = [noise[n % len(noise)] for n in range(count // 10)]
    uploads += [rng.choice(noise if n % 2 else good)._replace(kind=ABANDONED) for n in range(count // 10)]
    uploads += [bad[n % len(bad)] for n in range(count // 20)]
    uploads += [rng.choice(good) for _ in range(count - len(uploads))]
    return rng.sample(uploads, count)


def crowd(server: Server, uploads: list[Upload], clients: int, pause: float) -> tuple[list[Outcome], float]:
    """The outcomes, and the most memory that was seen."""

    def send(number: int) -> Outcome:
        time.sleep(random.Random(number).uniform(0, 2 * pause))
        return attempt(server, uploads[number], by_page=number % 2 == 0)

    most = 0.0
    with ThreadPoolExecutor(clients) as pool:
        sent = [pool.submit(send, number) for number in range(len(uploads))]
        while wait(sent, timeout=0.25).not_done:
            most = max(most, server.megabytes())
    outcomes = [each.result() for each in sent]
    for kind in sorted({outcome.kind for outcome in outcomes}):
        alike = [outcome for outcome in outcomes if outcome.kind == kind]
        verdicts = ", ".join(f"{n} {verdict}" for verdict, n in Counter(o.verdict for o in alike).most_common())
        print(f"{kind:24} median {statistics.median(o.seconds for o in alike):5.2f} s   {verdicts}")
    return outcomes, most


def beside_a_long_search(server: Server, uploads: list[Upload], seconds: float) -> None:
    with ThreadPoolExecutor(1) as pool:
        search = pool.submit(server.send, f"/api/solve?improve=1&time_limit={seconds}", LONG_SEARCH)
        time.sleep(1)
        slowdown = statistics.median(attempt(server, upload, by_page=False).slowdown for upload in uploads)
        outlasted = "still running" if not search.done() else "OVER TOO SOON: raise --search-seconds"
    print(f"Beside one long search ({outlasted}), a screenshot waits {slowdown:.1f} times as long as alone.")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--uploads", type=int, default=200)
    parser.add_argument("--clients", type=int, default=8)
    parser.add_argument("--pause", type=float, default=0, help="a client's mean seconds between uploads")
    parser.add_argument("--search-seconds", type=float, default=15, help="0 leaves out the long search")
    arguments = parser.parse_args()

    with running_server() as server:  # first, or its peak would count this process's memory at the fork
        print(f"At rest: {server.megabytes():.0f} MB")
        good = [tried_alone(server, upload) for upload in good_uploads(max(3, min(42, arguments.uploads // 5)))]
        screenshots = [upload for upload in good if upload.kind == SCREENSHOT]
        print(f"A screenshot alone: median {statistics.median(upload.alone[0] for upload in screenshots):.2f} s")
        outcomes, megabytes = crowd(server, mixed(good, arguments.uploads), arguments.clients, arguments.pause)
        median, worst = np.percentile([o.slowdown for o in outcomes if o.kind == SCREENSHOT], [50, 95])
        print(f"A screenshot waits {median:.1f} times as long as alone (median), and {worst:.1f} (95th percentile).")
        if arguments.search_seconds:
            beside_a_long_search(server, screenshots[:6], arguments.search_seconds)
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"Memory: the server's peak is {peak:.0f} MB; with its Tesseracts, {megabytes:.0f} MB was seen.")
    wrong = any(outcome.verdict == "WRONG" for outcome in outcomes)
    return int(wrong or max(peak, megabytes) >= MAX_MEGABYTES or median > MAX_SLOWDOWN)


if __name__ == "__main__":
    raise SystemExit(main())

"""Many clients with good and bad uploads, then uploads beside a long search: `python -m benchmarks.server_load`."""

import argparse
import io
import json
import random
import resource
import statistics
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from PIL import Image

from benchmarks.server_process import Server, running_server
from solve_shot import format_puzzle, limits
from tools.render import THEMES, Style, puzzles, render

MAX_MEGABYTES = 1024
PHONE, PHOTO = (1170, 2532), (4500, 9740)
LONG_SEARCH = ("game: crossword\n" + "_______\n" * 7).encode()
MAKERS = (puzzles.wordsearch, puzzles.boggle, puzzles.wordbrain, puzzles.strands, puzzles.fill_in, puzzles.wheel)


class Upload(NamedTuple):
    kind: str
    data: bytes
    status: int
    rows: list[str] | None = None  # of the board that a right answer is to
    word: str = ""  # that a right answer has


class Outcome(NamedTuple):
    kind: str
    verdict: str
    seconds: float
    megabytes: float


def encoded(image: Image.Image, image_format: str) -> bytes:
    file = io.BytesIO()
    image.save(file, image_format, compress_level=1)
    return file.getvalue()


def good_uploads(count: int) -> list[Upload]:
    """Each is of another puzzle, so that an answer sent to the wrong client is seen."""
    uploads = []
    for seed in range(count):
        made = MAKERS[seed % len(MAKERS)](seed)
        drawn = render(made.puzzle, Style(theme=THEMES[seed % len(THEMES)], size=PHONE), spangram=made.spangram)
        kind, data = "screenshot", drawn.png()
        if seed % 7 == 0:
            kind, data = "44-megapixel photo", encoded(drawn.image.resize(PHOTO), "JPEG")
        elif seed % 7 == 1:
            kind, data = "text", format_puzzle(drawn.puzzle).encode()
        listed = made.puzzle.words[0] if made.puzzle.words else ""
        uploads.append(Upload(kind, data, 200, drawn.puzzle.board.rows, listed))
    return uploads


def bad_uploads(screenshot: bytes) -> list[Upload]:
    return [
        Upload("cut short", screenshot[: len(screenshot) // 2], 400),
        Upload("noise", random.Random(0).randbytes(2**20), 400),
        Upload("ragged text", b"CAT\nDO\nHEN", 400),
        Upload("no board", encoded(Image.new("RGB", PHONE, "white"), "PNG"), 422),
        Upload("no board, 48 megapixels", encoded(Image.new("RGB", (8000, 6000), "white"), "PNG"), 422),
        Upload("too many pixels", encoded(Image.new("1", (12_000, 12_000)), "PNG"), 413),
        Upload("too many bytes", bytes(limits.MAX_BYTES + 2**22), 413),
    ]


def attempt(server: Server, upload: Upload, by_page: bool) -> Outcome:
    start = time.perf_counter()
    reply = server.upload(upload.data) if by_page else server.send("/api/solve", upload.data)
    seconds = time.perf_counter() - start
    if by_page:
        right = upload.word.encode() in reply.body
    else:
        result = json.loads(reply.body)
        right = result["rows"] == upload.rows and result["solutions"] if upload.rows else result["message"]
    verdict = "right" if right and reply.status == upload.status else "busy" if reply.status == 503 else "WRONG"
    if verdict == "WRONG":
        print(f"For the {upload.kind} of {upload.rows} came {reply.status}: {reply.body[:300]!r}")
    return Outcome(upload.kind, verdict, seconds, server.megabytes())


def crowd(server: Server, uploads: list[Upload], clients: int) -> list[Outcome]:
    with ThreadPoolExecutor(clients) as pool:
        outcomes = list(pool.map(lambda n: attempt(server, uploads[n], by_page=n % 2 == 0), range(len(uploads))))
    for kind in sorted({outcome.kind for outcome in outcomes}):
        alike = [outcome for outcome in outcomes if outcome.kind == kind]
        verdicts = ", ".join(f"{n} {verdict}" for verdict, n in Counter(o.verdict for o in alike).most_common())
        print(f"{kind:24} median {statistics.median(o.seconds for o in alike):5.2f} s   {verdicts}")
    quarters = [outcomes[len(outcomes) * n // 4 : len(outcomes) * (n + 1) // 4] for n in range(4)]
    print("Most memory in each quarter, MB:", *(round(max(o.megabytes for o in quarter)) for quarter in quarters))
    return outcomes


def beside_a_long_search(server: Server, uploads: list[Upload], seconds: float) -> None:
    alone = [attempt(server, upload, by_page=False).seconds for upload in uploads]
    with ThreadPoolExecutor(1) as pool:
        search = pool.submit(server.send, f"/api/solve?improve=1&time_limit={seconds}", LONG_SEARCH)
        time.sleep(1)
        beside = [attempt(server, upload, by_page=False).seconds for upload in uploads]
        outlasted = "still running" if not search.done() else "OVER TOO SOON: raise --search-seconds"
    print(f"A screenshot takes {statistics.mean(alone):.2f} s alone, and {statistics.mean(beside):.2f} s", end=" ")
    print(f"beside a long search ({outlasted}).")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--uploads", type=int, default=200)
    parser.add_argument("--clients", type=int, default=8)
    parser.add_argument("--search-seconds", type=float, default=15)
    arguments = parser.parse_args()

    with running_server() as server:  # first, or its peak would count this process's memory at the fork
        good = good_uploads(min(42, arguments.uploads // 2))
        screenshots = [upload for upload in good if upload.kind == "screenshot"]
        bad, rng = bad_uploads(screenshots[0].data), random.Random(0)
        uploads = [bad[n // 3 % len(bad)] if n % 3 == 0 else rng.choice(good) for n in range(arguments.uploads)]
        print(f"At rest: {server.megabytes():.0f} MB")
        outcomes = crowd(server, uploads, arguments.clients)
        beside_a_long_search(server, screenshots[:6], arguments.search_seconds)
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"Peak memory: {peak:.0f} MB")
    return int(peak >= MAX_MEGABYTES or any(outcome.verdict == "WRONG" for outcome in outcomes))


if __name__ == "__main__":
    raise SystemExit(main())

"""How much longer an upload takes than a warm `solve()` with its overlay: `python -m benchmarks.server_overhead`."""

import argparse
import statistics
import time
from collections.abc import Callable
from functools import partial

import solve_shot
from benchmarks.server_process import Reply, running_server
from solve_shot import samples
from solve_shot.cli import limit_threads

TARGET = 1.25


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    outcome = work()
    if isinstance(outcome, Reply) and outcome.status != 200:
        raise SystemExit(f"The server answered {outcome.status}.")
    return time.perf_counter() - start


def in_process(data: bytes) -> bytes:
    return solve_shot.solve(data).png()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=9)
    repeats = parser.parse_args().repeats
    limit_threads()
    solve_shot.warm_up()

    ratios, first = [], None
    print("sample       solve() ms   API, PNG   page and picture")
    with running_server() as server:
        for path in reversed(samples.paths()):
            data = path.read_bytes()
            api = partial(server.send, "/api/solve?format=png", data)
            ways = (partial(server.upload, data), api, partial(in_process, data))
            rounds = [[seconds(way) for way in ways] for _ in range(repeats)]  # interleaved, to share any noise
            page, png, direct = map(statistics.median, zip(*rounds, strict=True))
            first = first or rounds[0][0] / direct
            ratios += [png / direct, page / direct]
            print(f"{path.stem:12} {1000 * direct:10.0f} {png / direct:9.2f}x {page / direct:17.2f}x")
    worst = max(first or 0, *ratios)
    print(f"The very first upload: {first:.2f}x. The worst: {worst:.2f}x, against a target of {TARGET}x.")
    return int(worst > TARGET)


if __name__ == "__main__":
    raise SystemExit(main())

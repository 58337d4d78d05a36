"""The most memory that one batch, or one user's server, takes: `python -m benchmarks.memory IMAGE... [--server]`.

The exit status is 1 if that is past its bound.
"""

import argparse
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.server_process import running_server

MAX_MEGABYTES = 600


def batch(images: list[Path]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([sys.executable, "-m", "solve_shot", *images, "-o", folder], capture_output=True, check=False)


def server(images: list[Path]) -> None:
    with running_server() as running:
        for image in images:
            running.upload(image.read_bytes())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("images", nargs="+", type=Path)
    parser.add_argument("--server", action="store_true", help="through the pages, in place of the command")
    arguments = parser.parse_args()
    (server if arguments.server else batch)([path for path in arguments.images if path.suffix != ".json"])
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"The peak is {peak:.0f} MB.")
    return int(peak >= MAX_MEGABYTES)


if __name__ == "__main__":
    raise SystemExit(main())

"""Builds the sdist and the wheel, installs it outside the checkout, and uses it: python -m tools.check_install

With an argument, such as 3.13 or a path, it installs under that Python.
"""

import json
import re
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]


def uv(*arguments: object) -> None:
    subprocess.run([sys.executable, "-m", "uv", "-q", *map(str, arguments)], check=True)


def check(programs: Path, folder: Path) -> None:
    """Solves each sample and serves the web app with the commands in `programs`."""
    samples = sorted((CHECKOUT / "samples").glob("*.png"))
    lines = subprocess.run([programs / "solve-shot", *samples, "--json"], cwd=folder, stdout=subprocess.PIPE).stdout
    for sample, result in zip(samples, map(json.loads, lines.splitlines()), strict=True):
        if result["game"] != sample.stem or not result["overlay"] or not (folder / result["overlay"]).is_file():
            raise SystemExit(f"The installed command failed on {sample.name}: {result['message']}")

    call = [programs / "solve-shot-server", "--port", "0"]
    with subprocess.Popen(call, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            link = re.search(r"http://\S+/", server.stdout.readline())[0]
            browser = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            for asset in re.findall(r'(?:href|src)="/(static/[^"]+)"', browser.open(link).read().decode()):
                browser.open(link + asset)
            upload = urllib.request.Request(link + "api/solve", samples[0].read_bytes(), {"Content-Type": "image/png"})
            if json.load(browser.open(upload))["status"] != "solved":
                raise SystemExit("The installed server did not solve a sample.")
        finally:
            server.terminate()
    print(f"The installed copy solved {len(samples)} samples and served the web app.")


def main() -> None:
    with tempfile.TemporaryDirectory(prefix="solve shot é ") as name:
        folder = Path(name)
        uv("build", CHECKOUT, "--out-dir", folder)
        uv("venv", "--python", sys.argv[1] if sys.argv[1:] else sys.executable, folder / "env")
        uv("pip", "install", "--python", folder / "env", *folder.glob("*.whl"))
        check(folder / "env" / ("Scripts" if sys.platform == "win32" else "bin"), folder)


if __name__ == "__main__":
    main()

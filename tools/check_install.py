"""Installs the project outside the checkout, as users do, and uses it: python -m tools.check_install

The install has the lowest version of each library that pyproject.toml allows, so that those bounds stay true.
Git checks out its links as text files, as it does on Windows.
With an argument, such as 3.13 or a path, it installs under that Python.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
LINKED = ("samples", "server", "solvers", "vision")  # the checkout's folders that an install has inside solve_shot/
WITHOUT_LINKS = {"GIT_CONFIG_COUNT": "1", "GIT_CONFIG_KEY_0": "core.symlinks", "GIT_CONFIG_VALUE_0": "false"}
USE_THE_MODEL = """
from solve_shot.solvers.meaning.folder import model_folder
from solve_shot.solvers.meaning.model import Model
violin, cello, turnip = Model(model_folder()).embed(["violin", "cello", "turnip"])
assert violin @ cello > violin @ turnip
"""


def uv(*arguments: object) -> None:
    subprocess.run([sys.executable, "-m", "uv", "-q", *map(str, arguments)], check=True)


def install_lowest(environment: Path, *extras: str) -> None:
    wanted = ["-r", CHECKOUT / "pyproject.toml", *(f"--extra={extra}" for extra in extras)]
    uv("pip", "install", "--python", environment, "--only-binary=:all:", "--resolution=lowest-direct", *wanted)


def check_files(source: object, target: Path) -> None:
    """An install adds solve_shot, with every file that is committed for it, and nothing else to import."""
    uv("pip", "install", "--python", sys.executable, "--no-deps", "--target", target, source)
    added = {path.name for path in target.glob("[!.]*") if path.suffix != ".dist-info"} - {"bin"}
    if added != {"solve_shot"}:
        raise SystemExit(f"{source} installs {sorted(added)}, and should install solve_shot alone.")
    listing = ["git", "ls-tree", "-rz", "--name-only", "HEAD", "solve_shot", *LINKED]
    committed = subprocess.check_output(listing, cwd=CHECKOUT, text=True).split("\0")
    expected = (target / "solve_shot" / name.removeprefix("solve_shot/") for name in committed)
    if missing := [str(path.relative_to(target)) for path in expected if path.is_symlink() or not path.exists()]:
        raise SystemExit(f"{source} does not install {missing}.")


def check_command(programs: Path, folder: Path, samples: list[Path]) -> None:
    lines = subprocess.run([programs / "solve-shot", *samples, "--json"], cwd=folder, stdout=subprocess.PIPE).stdout
    for sample, result in zip(samples, map(json.loads, lines.splitlines()), strict=True):
        drawn = result["overlay"] and (folder / result["overlay"]).is_file()
        if result["game"] != sample.stem or result["status"] != "solved" or not drawn:
            raise SystemExit(f"The installed command failed on {sample.name}: {result['message']}")
    set_up = subprocess.run([programs / "solve-shot", "--setup"], cwd=folder, stderr=subprocess.PIPE, text=True)
    if "[meaning]" not in set_up.stderr or "Traceback" in set_up.stderr:
        raise SystemExit(f"Without the `meaning` extra, --setup should name it, but said: {set_up.stderr}")


def check_import(programs: Path, folder: Path, sample: Path) -> None:
    """From a folder where the user has modules of their own with our folders' names."""
    for name in LINKED:
        (folder / f"{name}.py").write_text(f"raise SystemExit('Imported {name}.py from the folder of the user.')")
    code = "import sys, solve_shot, solve_shot.server.cli; assert solve_shot.solve(sys.argv[1]).status == 'solved'"
    subprocess.run([programs / "python", "-c", code, sample], cwd=folder, check=True)


def check_server(programs: Path, folder: Path, sample: Path) -> None:
    call = [programs / "solve-shot-server", "--port", "0"]
    with subprocess.Popen(call, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            link = re.search(r"http://\S+/", server.stdout.readline())[0]
            browser = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            for asset in re.findall(r'(?:href|src)="/(static/[^"]+)"', browser.open(link).read().decode()):
                browser.open(link + asset)
            upload = urllib.request.Request(link + "api/solve", sample.read_bytes(), {"Content-Type": "image/png"})
            if json.load(browser.open(upload))["status"] != "solved":
                raise SystemExit("The installed server did not solve a sample.")
        finally:
            server.terminate()


def main() -> None:
    samples = sorted((CHECKOUT / "samples").glob("*.png"))
    with tempfile.TemporaryDirectory(prefix="solve shot é ") as name:
        folder = Path(name)
        os.environ.update(WITHOUT_LINKS, SOLVE_SHOT_CACHE=str(folder / "cache"))
        clone = folder / "clone"
        subprocess.run(["git", "clone", "-q", CHECKOUT, clone], check=True)
        uv("build", clone, "--out-dir", folder)  # the sdist, and then the wheel from that
        (wheel,) = folder.glob("*.whl")
        check_files(wheel, folder / "from wheel")
        check_files(CHECKOUT, folder / "from checkout")  # whose links may be real
        check_files(f"git+{clone.as_uri()}", folder / "from git")

        environment = folder / "env"
        programs = environment / ("Scripts" if sys.platform == "win32" else "bin")
        uv("venv", "--python", sys.argv[1] if sys.argv[1:] else sys.executable, environment)
        install_lowest(environment)
        uv("pip", "install", "--python", environment, wheel)
        check_command(programs, folder, samples)
        check_import(programs, folder, samples[0])
        check_server(programs, folder, samples[0])
        uv("pip", "install", "--python", environment, "--editable", clone)
        check_import(programs, folder, samples[0])
        install_lowest(environment, "meaning")
        subprocess.run([programs / "python", "-c", USE_THE_MODEL], cwd=folder, check=True)
    print(f"With the lowest versions, the installed copy solved {len(samples)} samples and served the web app.")


if __name__ == "__main__":
    main()

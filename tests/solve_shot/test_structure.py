"""The shape of the source."""

import ast
import re
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

import solve_shot
from solve_shot import GAMES


def names_in_code(path):
    """The words of a file's identifiers and strings. Comments and docstrings may use a game as an example."""
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".py":
        tree = ast.parse(text)
        for node in ast.walk(tree):
            if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
                node.value.value = ""
        text = ast.unparse(tree)
    return {word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|(?:[A-Z][a-z]+){2}", text)}


def test_no_game_is_named_outside_its_own_package_and_the_solvers():
    package = Path(solve_shot.__file__).parent
    strays = set()
    for root in (package, package / "server", package / "vision"):
        for path in root.rglob("*"):
            parts = path.relative_to(package).parts
            if path.suffix in (".py", ".html", ".js", ".css") and parts[0] != "solvers":
                own = {parts[1]} if parts[0] == "games" and len(parts) > 2 else set()
                fields = set(solve_shot.games.FIELDS) if parts[0] == "games" else set()  # a field may share a name
                strays |= {("/".join(parts), name) for name in names_in_code(path) & GAMES.keys() - own - fields}
    assert not strays


def test_no_imports_run_in_a_circle():
    graph = grimp.build_graph("solve_shot", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert set(TopologicalSorter(imports).static_order()) == graph.modules

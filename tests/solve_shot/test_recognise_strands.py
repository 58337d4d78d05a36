import pytest

from solve_shot import solve
from tools.render import DARK, LIGHT, Style, puzzles, render


@pytest.mark.parametrize(("seed", "theme", "found"), [(1, LIGHT, 0), (2, DARK, 2), (3, LIGHT, 4), (4, DARK, 5)])
def test_the_theme_the_count_and_the_found_words_are_read(seed, theme, found):
    made = puzzles.strands(seed, found=found, theme="Odds and ends")
    puzzle = solve(render(made.puzzle, Style(theme=theme), spangram=made.spangram).image, read=True).puzzle
    assert (puzzle.game, puzzle.board, puzzle.theme) == ("strands", made.puzzle.board, "Odds and ends")
    assert puzzle.count == len(made.answer)
    assert {(word.replace(" ", ""), path) for word, path in puzzle.lock} == set(made.puzzle.lock)


def test_found_words_keep_their_tiles_in_the_solution():
    made = puzzles.strands(5, found=3)
    result = solve(render(made.puzzle, spangram=made.spangram).image)
    assert {entry.path for entry in result.solutions[0] if entry.played} == {lock.path for lock in made.puzzle.lock}

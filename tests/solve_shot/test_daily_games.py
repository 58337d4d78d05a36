"""Wordle, Spelling Bee and Letter Boxed, typed."""

import io
import json

import pytest

from solve_shot import Lock, cli, parse_puzzle, solve
from solve_shot.actions import Replied, Took
from solve_shot.playing import play
from solve_shot.server.app import create_app
from solve_shot.solvers.errors import InputError

WORDLE = "marks: --Y-Y\nSLATE\n"
BEE = "wheel: GARDENI\ncentre: G\n"
BOX = "sides: GIA, WHO, LSE, RVT\n"


@pytest.mark.parametrize("marks", ["-Y--G, GG--G", "by..g ggxxg", "⬛🟨⬛⬛🟩 🟩🟩⬜⬜🟩", "01002;22002", "-Y—G,GG—G"])
def test_colours_as_people_type_and_share_them(marks):
    assert solve(f"marks: {marks}\nCRANE\nROUTE\n", read=True).puzzle.marks == ("-Y--G", "GG--G")


@pytest.mark.parametrize("marks", ["--Y-Y", "-Y--G", "-----", "--y--"])
def test_colours_that_start_with_a_dash_are_no_option(marks, tmp_path, capsys):
    (path := tmp_path / "guesses.txt").write_text("SLATE\n")
    assert cli.main([str(path), "--marks", marks, "--json", "--no-overlay"]) == 0
    assert json.loads(capsys.readouterr().out)["marks"] == [marks.upper()]


def test_a_game_is_played_by_replies_alone():
    result = solve("game: wordle\nhard: true\n")
    for word, codes in [("SLATE", "--Y-Y"), ("cream", "-GGGG")]:
        result = play(result, Replied(word, codes=(codes,)))
    assert result.answer.candidates[0] == "DREAM"
    assert not play(result, result.view.took(result.view.next_word())).view.next_word()
    with pytest.raises(InputError, match="5 letters"):
        play(result, Replied("CAT", codes=("---",)))


def test_a_wrong_colour_is_a_doubt_with_its_tile():
    result = solve("marks: -----, -GG-Y, -GGGY\nSLATE\nCRONY\nPROUD\n")
    assert (result.status, result.doubts, result.doubtful) == ("partial", ["marks"], [(1, 4)])


def test_wordle_hints_give_the_count_and_then_a_letter():
    whole, first, second = solve(WORDLE), solve(WORDLE, hint=True), solve(WORDLE, hint=True, reveal=2)
    words = whole.answer.candidates
    assert f"{len(words)} words fit" in first.to_dict()["hint"][0]
    assert [hint.solutions[0][0].word for hint in (first, second)] == ["_____", words[0][0] + "____"]
    assert not any(word in json.dumps(second.to_dict()) for word in words)


def test_bee_hints_count_the_words_still_to_find():
    puzzle = "wheel: ABCDEFG\ncentre: A\nlock: FACE\n"
    words = [entry.word for entry in solve(puzzle).solutions[0] if not entry.bonus and not entry.played]
    first, second = (solve(puzzle, hint=True, reveal=reveal).to_dict()["hint"] for reveal in (1, 2))
    assert first[0].startswith(f"Hint: {len(words)} words")
    assert sum(int(cell) for line in first[2:] for cell in line.split() if cell.isdigit()) == len(words)
    starts = f"FA-{sum(word.startswith('FA') for word in words)}"
    assert starts in " ".join(second)
    assert starts not in " ".join(first)


@pytest.mark.parametrize("sides", ["gia who lse rvt", "GIA-WHO-LSE-RVT", "GIAWHOLSERVT", "G I A, W H O, L S E, R V T"])
def test_sides_as_people_type_them(sides):
    assert parse_puzzle(f"sides: {sides}\n").sides == ("GIA", "WHO", "LSE", "RVT")


def test_a_word_goes_on_the_end_of_the_chain_and_brings_no_other_with_it():
    result = solve(BOX)
    second = result.solutions[0][1].word
    assert [word for word, _ in play(result, *result.view.own_words([Lock(second)])).puzzle.lock] == [second]
    played = play(result, Took("HER"), Took("RAW"))
    assert [word for word, _ in played.puzzle.lock] == ["HER", "RAW"]
    with pytest.raises(InputError, match="cannot follow"):
        play(played, Took("HERO"))


@pytest.mark.parametrize("puzzle", ["game: wordle\nSLATE\n", "game: bee\n\n", "game: letterboxed\n\n", "sides: AB\n\n"])
def test_a_faulty_puzzle_says_what_to_add(puzzle):
    result = solve(puzzle)
    assert result.status == "error"
    assert "as in `" in result.message


@pytest.mark.parametrize("puzzle", ["game: wordle\n", "marks: GGGGG\nSLATE\n", "marks: GGGG-, -----\nSLATE\nSLATE\n"])
def test_the_page_draws_a_wordle_before_its_first_guess_and_after_its_last(puzzle):
    client = create_app().test_client()
    answer = client.post("/", data={"image": (io.BytesIO(puzzle.encode()), "guesses.txt")}).location.partition("?")[0]
    assert client.get(f"{answer}/view.jpg").mimetype == "image/jpeg"


GREY, WHITE, YELLOW, GREEN = (
    ":black_large_square:",
    ":white_large_square:",
    ":large_yellow_square:",
    ":large_green_square:",
)


@pytest.mark.parametrize(
    "text",
    [
        "CRANE\nMOIST\n\nWordle 1,234 X/6\n\n⬛⬛⬛⬛⬛\n⬛🟨🟨⬛🟩\n",
        "⬜⬜⬜⬜⬜\n\n⬜🟦🟦⬜🟧\n\ncrane\nmoist\n",
        "CRANE ⬛⬛⬛⬛⬛\nMOIST ⬛🟨🟨⬛🟩\n",
        f"CRANE {5 * GREY}\nMOIST {GREY}{2 * YELLOW} {GREY} {GREEN}\n",
        f"marks: {5 * WHITE}, {WHITE}{2 * YELLOW}{WHITE}{GREEN}\nCRANE\nMOIST\n",
    ],
)
def test_squares_as_they_are_pasted(text):
    result = solve(text)
    assert (result.rows, result.puzzle.marks) == (["C R A N E", "M O I S T"], ("-----", "-YY-G"))


def test_squares_with_no_guesses_ask_for_them():
    assert "without their guesses" in solve("Wordle 1,234 2/6\n\n⬛🟨⬛⬛🟩\n🟩🟩🟩🟩🟩\n").message


def test_grey_squares_alone_are_colours_unless_the_game_has_none():
    assert solve("CRANE\n⬛⬛⬛⬛⬛\n").puzzle.marks == ("-----",)
    assert parse_puzzle("A⬜⬜⬜⬜\nB⬜⬜⬜⬜\n").board.rows[1] == "B _ _ _ _"
    assert parse_puzzle("game: crossword\nCRANE\n⬜⬜⬜⬜⬜\n").board.rows[1] == "_ _ _ _ _"


def test_the_shared_squares_of_four_boards_and_playing_on_board_by_board():
    shared = "2️⃣🟥\n🟥1️⃣\nexample.com/four\n"
    shared += "⬜⬜⬜⬜⬜ ⬜⬜⬜⬜⬜\n🟩🟩🟩🟩🟩 ⬜🟩🟩🟩🟩\n\n⬜🟩🟩⬜🟩 🟩🟩🟩🟩🟩\n⬜⬜⬜⬜🟨 ⬛⬛⬛⬛⬛\n"
    result = solve(f"TRACE\nMOUND\n{shared}")
    assert (result.puzzle.boards, result.puzzle.marks) == (4, ("-----/-----/-GG-G/GGGGG", "GGGGG/-GGGG/----Y/"))
    assert result.view.open_boards() == ["2", "3"]
    onward = play(result, Replied("SOUND", codes=("GGGGG", "----Y")))
    assert (onward.puzzle.marks[-1], onward.view.open_boards()) == ("/GGGGG/----Y/", ["3"])
    with pytest.raises(InputError, match="2 open boards"):
        play(result, Replied("SOUND", codes=("GGGGG",)))

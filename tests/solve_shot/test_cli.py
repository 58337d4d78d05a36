import io
import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from solve_shot import Result, format_puzzle, parse_puzzle, solve
from solve_shot.cli import main
from solve_shot.solvers.boggle import solver as boggle
from tools.render import puzzles, render

SEARCH = "words: cat, fox\nCAT\nXYZ\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.txt").write_text(SEARCH)
    return tmp_path


@pytest.fixture
def run(capsys, monkeypatch):
    """Gives the exit status, the standard output (as results, with --json) and the standard error."""

    def command(*arguments, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        status = main(list(arguments))
        out, err = capsys.readouterr()
        return status, list(map(json.loads, out.splitlines())) if "--json" in arguments else out, err

    return command


def words_of(result):
    return [entry["word"] for entry in result["solutions"][0]["words"]]


def test_with_no_options_it_prints_the_answer_and_writes_the_overlay_here(run):
    status, out, err = run("a.txt")
    assert (status, err) == (0, "") and "C A T" in out and "Not found: FOX" in out
    assert Image.open("a.solved.png").format == "PNG"


def test_one_line_for_each_input_in_order_and_the_highest_status(run):
    Path("none.txt").write_text("words: dog\nCAT")
    Image.new("RGB", (50, 50), "white").save("blank.png")
    for names, expected in [(["a.txt", "none.txt"], 1), (["absent", "-"], 2), (["blank.png", "absent", "a.txt"], 3)]:
        status, results, _ = run(*names, "--json", "--no-overlay", stdin=SEARCH)
        assert (status, [result["input"] for result in results]) == (expected, names)
    assert [result["status"] for result in results] == ["no-board", "error", "solved"]
    assert not list(Path().glob("*.solved.png"))


def test_an_error_is_one_line_on_standard_error(run):
    status, out, err = run("absent.png")
    assert (status, out, err.count("\n")) == (2, "", 1) and "No such file" in err


@pytest.mark.parametrize("arguments", [[], ["a.txt", "--top", "x"], ["a.txt", "--draw", "0"], ["a.txt", "--colour"]])
def test_bad_usage(run, arguments):
    with pytest.raises(SystemExit, match="2"):
        run(*arguments)


def test_two_inputs_never_share_an_overlay_and_no_input_is_overwritten(run):
    Path("sub").mkdir()
    Path("sub/A.txt").write_text(SEARCH)
    Image.new("RGB", (9, 9)).save("a.solved.png")
    before = Path("a.solved.png").read_bytes()
    _, results, _ = run("a.txt", "sub/A.txt", "a.solved.png", "--json")
    assert [result["overlay"] for result in results] == ["a-2.solved.png", "A-3.solved.png", None]
    assert Path("a.solved.png").read_bytes() == before


@pytest.mark.parametrize("option", ["--words=@list.png", "--dictionary=list.png", "--add-words=list.png"])
def test_a_file_that_an_option_names_is_an_input_too(run, option):
    Path("list.png").write_text("cat\n")
    Path("link.png").symlink_to("list.png")
    for output in ("./list.png", "link.png"):
        status, _, err = run("a.txt", option, "-o", output)
        assert status == 2 and "overwrite" in err
    assert Path("list.png").read_text() == "cat\n"


def test_output_is_a_file_or_a_folder(run):
    assert run("a.txt", "-o", "new/out.JPG")[0] == run("a.txt", "-", "-o", "both", stdin=SEARCH)[0] == 0
    assert Image.open("new/out.JPG").format == "JPEG"
    assert sorted(path.name for path in Path("both").iterdir()) == ["a.solved.png", "stdin.solved.png"]
    assert run("a.txt", "a.txt", "-o", "one.png")[0] == run("a.txt", "-o", "out.pdf")[0] == 2


@pytest.mark.parametrize(
    "options", [["-o", "a.txt/out.png"], ["-o", "out.puz"], ["--draw", "2"], ["-o", "x" * 300 + ".png"]]
)
def test_a_failed_write_keeps_the_answer_and_is_no_success(run, folder, options):
    status, (result,), err = run("a.txt", "--json", *options)
    assert (status, result["status"], words_of(result), result["overlay"]) == (2, "solved", ["CAT"], None)
    assert "Could not write" in err and [path.name for path in folder.iterdir()] == ["a.txt"]


def test_a_surprise_in_drawing_keeps_the_answer(run, monkeypatch):
    monkeypatch.setattr(Result, "painted", lambda *_: 1 / 0)
    status, (result,), _ = run("a.txt", "--json")
    assert (status, words_of(result)) == (2, ["CAT"])


def test_a_list_from_a_file_or_a_pipe(run):
    Path("list.txt").write_text("\ufeffPets:\r\n1. cat\r\n2. zyx\r\n", encoding="utf-8")
    assert words_of(run("a.txt", "--json", "--no-overlay", "--words", "@list.txt")[1][0]) == ["CAT", "ZYX"]
    assert words_of(run("a.txt", "--json", "--no-overlay", "--words", "@-", stdin="zyx")[1][0]) == ["ZYX"]
    assert "holds no words" in run("a.txt", "--words", "@-")[2]
    assert "only once" in run("-", "--words", "@-")[2]


def test_a_batch_shares_a_piped_dictionary_and_counts_its_bad_entries_once(run):
    Path("b.txt").write_text("game: boggle\nCA\nST")
    status, results, err = run("b.txt", "b.txt", "--json", "--no-overlay", "--dictionary", "-", stdin="tsac;9\nr2d2")
    assert (status, list(map(words_of, results))) == (0, [["TSAC"], ["TSAC"]])
    assert all("skipped: 1" in result["notices"][0] for result in results) and err.count("skipped") == 1


def test_the_search_options_reach_the_solvers(run):
    def answer(text, *options):
        return run("-", "--json", "--no-overlay", *options, stdin=text)[1][0]

    assert answer("words: cat\nCXX\nXAX\nXXT", "--directions", "straight")["status"] == "unsolved"
    assert min(map(len, words_of(answer("CA\nST", "--game", "boggle", "--min-length", "4")))) == 4
    assert words_of(answer("CAT\nSER\nTET", "--lengths", "3,6", "--lock", "cat", "--ban", "street"))[0] == "CAT"
    assert words_of(answer(SEARCH, "--reveal", "2")) == ["CA"]
    fills = [answer("____\n_##_\n____", "--top", "1", "--seed", seed)["solutions"] for seed in "121"]
    assert len(fills[0]) == 1 and fills[0] == fills[2] != fills[1]


@pytest.mark.parametrize("game", ["wordsearch", "boggle", "wordbrain", "strands", "crossword", "wheel"])
def test_the_text_of_a_reading_is_the_same_puzzle_on_the_same_picture(game):
    shot = render(getattr(puzzles, game)(1).puzzle).shot
    reading = solve(shot, read=True)
    again = solve(shot, read=True, board=parse_puzzle(format_puzzle(reading.puzzle)))
    assert again.to_dict() == reading.to_dict()


def test_a_reading_is_corrected_from_the_shell(run):
    screen = render(puzzles.boggle(1).puzzle)
    Path("shot.png").write_bytes(screen.png())
    status, text, _ = run("shot.png", "--read")
    assert (status, parse_puzzle(text).board) == (0, screen.puzzle.board) and not Path("shot.solved.png").exists()
    status, (result,), _ = run("shot.png", "--board", "-", "--json", stdin=text[:-2] + "QU")
    assert (status, result["rows"][-1][-2:], result["overlay"]) == (0, "QU", "shot.solved.png") and result["corners"]


def test_a_reading_is_utf8_in_any_locale(monkeypatch):
    Path("b.txt").write_text("game: boggle\nscoring: boggle\nÑ É\n", encoding="utf-8")
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(out := io.BytesIO(), "cp1252"))
    assert (main(["b.txt", "--read"]), out.getvalue()) == (0, Path("b.txt").read_bytes())


def test_ctrl_c_keeps_the_best_so_far_and_accounts_for_the_other_inputs(run, monkeypatch):
    def interrupted(puzzle, search, solve=boggle.solve):
        signal.raise_signal(signal.SIGINT)
        return solve(puzzle, search)

    monkeypatch.setattr(boggle, "solve", interrupted)
    Path("b.txt").write_text("game: boggle\nSE?T\nA?IN\nRT?E")
    status, results, _ = run("b.txt", "a.txt", "--json")
    assert (status, [result["status"] for result in results]) == (1, ["partial", "unsolved"])
    assert Image.open("b.solved.png").format == "PNG"


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_results_that_cannot_be_written_give_a_message_and_no_traceback():
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "solve_shot", "a.txt", "--no-overlay"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, check=False)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1) and "No space left" in done.stderr


@pytest.mark.parametrize("redirection", ["2>&-", "2>/dev/full"])
def test_a_lost_standard_error_costs_neither_the_answer_nor_the_exit_status(redirection, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    Path("titled.txt").write_text(f"A title that earns a notice\n{SEARCH}")
    command = ["sh", "-c", f'"$0" -m solve_shot titled.txt a.txt --json --no-overlay {redirection}', sys.executable]
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    assert (done.returncode, [words_of(json.loads(line)) for line in done.stdout.splitlines()]) == (0, [["CAT"]] * 2)


def test_a_file_s_name_cannot_command_the_terminal(run):
    name = "\x1b]0;title\a\x9b.txt"
    Path(name).write_text(f"A title that earns a notice\n{SEARCH}")
    _, out, err = run(name, f"no-{name}")
    assert (out.count(r"\x1b]0;title"), err.count(r"\x1b]0;title")) == (2, 3)
    assert (out + err).replace("\n", "").isprintable()


def test_an_overlay_is_replaced_only_by_the_input_that_made_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder, word in (("a", "CAT"), ("b", "DOG")):
        Path(folder).mkdir()
        Path(folder, "shot.txt").write_text(f"words: {word}\n{word}\nXYZ\n")
    Path("shot-2.solved.png").write_bytes(b"someone's own picture")
    main(["a/shot.txt"])
    first = Path("shot.solved.png").read_bytes()
    main(["b/shot.txt"])
    main(["a/shot.txt", "b/shot.txt"])
    assert {path.name for path in Path().glob("*.png")} == {"shot.solved.png", "shot-2.solved.png", "shot-3.solved.png"}
    assert Path("shot.solved.png").read_bytes() == first
    assert Path("shot-2.solved.png").read_bytes() == b"someone's own picture"


@pytest.mark.parametrize("workers", [1, 2])
def test_images_give_their_results_in_order_however_many_are_read_at_once(run, monkeypatch, workers):
    monkeypatch.setattr("solve_shot.command.batch.WORKERS", workers)
    boards = [puzzles.boggle(seed, side).puzzle for seed, side in enumerate([4, 6, 4, 5, 4])]
    for number, puzzle in enumerate(boards):
        render(puzzle).image.save(f"{number}.png")
    status, results, _ = run(*(f"{number}.png" for number in range(len(boards))), "--json", "--no-overlay")
    assert (status, [result["rows"] for result in results]) == (0, [list(puzzle.board.rows) for puzzle in boards])


def test_the_process_ends_with_its_status_and_all_its_output():
    Path("none.txt").write_text("words: dog\nCAT")
    done = subprocess.run([sys.executable, "-m", "solve_shot", "a.txt", "none.txt"], capture_output=True, text=True)
    assert done.returncode == 1
    assert "Not found: FOX" in done.stdout and "DOG" in done.stdout

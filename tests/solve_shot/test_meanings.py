import json
import re
from pathlib import Path

import pytest

from solve_shot import InputError, check_words, solve
from solve_shot.cli import main
from solve_shot.command.terminal import describe
from solve_shot.solvers.lexicon import COLLINS, built_in, is_offensive
from solve_shot.solvers.lexicon.meanings import GLOSSES, clue_to, meaning_of

TYPED = sorted(Path(__file__).with_name("typed").glob("*.txt"))
OPENING = "rules: scrabble\nrack: APOZEMS\n" + "_______________\n" * 15


@pytest.mark.parametrize(
    ("word", "start"),
    [
        ("OUZEL", "common black European thrush"),
        ("ZA", "a pizza"),
        ("APOZEMS", "plural of APOZEM: "),
        ("HOPED", "past of HOPE: "),
        ("HOPPED", "form of HOP: "),
        ("MICE", "plural of MOUSE: "),
        ("FOEMEN", "plural of FOEMAN: "),
        ("CODEIN", "spelling of CODEINE: "),
        ("OUTGLOWS", "from GLOW: "),
        ("REOPPOSE", "RE- + OPPOSE: "),
    ],
)
def test_a_word_has_its_own_meaning_or_its_stem_s(word, start):
    assert meaning_of(word).startswith(start)


@pytest.mark.parametrize("word", ["", "XYZZY", "ÅR", "ICE CREAM", "A" * 40, "S"])
def test_what_is_no_word_has_none(word):
    assert not meaning_of(word)


def test_every_gloss_is_short_polite_and_leads_somewhere():
    lines = [line for line in GLOSSES.read_text().splitlines() if line[0] != "#"]
    for word in (word for line in lines for word in line.split()[0].upper().split(",") if not is_offensive(word)):
        assert 0 < len(meaning_of(word)) < 130, word
    assert not any(map(is_offensive, set(re.findall("[a-z]+", " ".join(map(meaning_of, ["PUSS", "SNAFU", "PIMP"]))))))


def test_nearly_every_short_word_has_a_meaning():
    lexicon = built_in()
    short = (lexicon.playable_in(COLLINS) & (lexicon.lengths <= 3)).nonzero()[0]
    assert sum(bool(meaning_of(lexicon.word(number))) for number in short) > 0.93 * len(short)


def test_meanings_reach_the_json_and_the_terminal():
    result = solve(OPENING, lexicon="collins")
    assert result.to_dict()["solutions"][0]["words"][0]["meaning"] == meaning_of("APOZEMS")
    assert f"APOZEMS: {meaning_of('APOZEMS')}" in describe(result)


def test_the_terminal_explains_no_everyday_word():
    assert "Meanings" not in describe(solve("lengths: 3\nCAT"))


def test_a_word_of_another_language_gets_no_english_meaning(tmp_path):
    (tmp_path / "words").write_text("pan\n")
    result = solve("game: boggle\nPA\nNX", lang="es", dictionary=tmp_path / "words")
    assert [(entry.word, result.meaning(entry)) for entry in result.solutions[0]] == [("PAN", "")]


def test_a_clue_spells_out_nothing_of_its_word():
    assert "OUZEL" not in clue_to("OUZELS").upper() != ""
    assert not clue_to("BIRDCAGE")


@pytest.mark.parametrize("path", TYPED, ids=lambda path: path.stem)
def test_a_hint_by_meaning_gives_no_word_and_no_place(path):
    whole, result = solve(path), solve(path, hint=True, reveal=0)
    (said,) = result.to_dict()["hint"]
    assert not re.search(rf"\b{whole.view.next_word().word}\b", said.upper())
    assert all(entry.played for solution in result.solutions for entry in solution)
    assert said in " ".join(describe(result).split())
    assert result.png()


def test_a_hint_by_letters_keeps_the_meaning_secret():
    assert "meaning" not in json.dumps(solve("lengths: 5\nHOR\n.ES", hint=True).to_dict())


def test_a_word_is_checked_against_the_chosen_lexicon():
    words = "qat, zo, apozem, july, xyzzy"
    assert [word.verdict for word in check_words(words)] == ["yes", "no", "maybe", "no", "no"]
    assert [word.verdict for word in check_words(words, lexicon="collins")] == ["yes", "yes", "yes", "no", "no"]


def test_a_word_is_checked_against_the_user_s_own_list(tmp_path):
    (tmp_path / "words").write_text("xyzzy\n")
    assert [word.verdict for word in check_words(["xyzzy", "cat"], dictionary=tmp_path / "words")] == ["yes", "no"]


@pytest.mark.parametrize("words", ["", "a", "c?t", "r2d2", "x" * 500])
def test_what_cannot_be_checked_is_refused(words):
    with pytest.raises(InputError):
        check_words(words)


def test_the_command_s_status_says_whether_all_are_words(capsys):
    assert main(["--check", "qat", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["meaning"] == meaning_of("QAT")
    assert (main(["--check", "qat", "--check", "zo"]), main(["--check", "?"])) == (1, 2)

import io
import os

import pytest

import solve_shot
from solve_shot import GAMES, InputError, Puzzle, cli, install_words, remove_words, solve, word_lists
from solve_shot.server.app import create_app
from solve_shot.word_lists import list_name

BOGGLE = "game: boggle\nCA\nTS\n"


@pytest.fixture
def words(tmp_path, monkeypatch):
    monkeypatch.setenv("SOLVE_SHOT_WORDS", str(tmp_path / "installed"))
    (path := tmp_path / "words.txt").write_text("tsac\ncat\n")
    return path


def offered(result):
    return {entry.word for entry in result.solutions[0]}


def test_an_installed_list_is_used_by_its_game_alone_until_it_is_removed(words, capsys):
    client = create_app().test_client()
    assert cli.main(["--install-words", "Boggle", str(words)]) == 0
    assert "Installed 2 words" in capsys.readouterr().err
    words.unlink()

    assert offered(result := solve(BOGGLE)) == {"TSAC", "CAT"}
    assert "installed-words" in [notice.code for notice in result.remarks]
    served = client.post("/api/solve", data=BOGGLE, content_type="text/plain").json
    assert {entry["word"] for entry in served["solutions"][0]["words"]} == {"TSAC", "CAT"}
    assert "CAST" in offered(solve("game: wheel\nwheel: CATS\n"))

    assert cli.main(["--remove-words", "boggle"]) == 0
    assert "CAST" in offered(solve(BOGGLE))


def test_nothing_is_left_of_a_replaced_or_removed_list_nor_of_a_killed_write(words, tmp_path, monkeypatch):
    solve(BOGGLE)  # so that only the list is left to cache
    monkeypatch.setenv("SOLVE_SHOT_CACHE", str(cache := tmp_path / "cache"))
    cache.mkdir()
    (cache / ".being-written.part").touch()
    (cache / ".abandoned.part").touch()
    os.utime(cache / ".abandoned.part", (0, 0))
    for text in ("cats\n", "acts\n"):
        words.write_text(text)
        install_words("boggle", words)
        assert len(list(cache.glob("words-*"))) == 1
    remove_words("boggle")
    assert [path.name for path in cache.iterdir()] == [".being-written.part"]


def test_a_list_for_one_run_overrides_or_adds_to_it(words, tmp_path):
    install_words("boggle", words)
    (other := tmp_path / "other.txt").write_text("cast\n")
    assert offered(solve(BOGGLE, dictionary=other)) == {"CAST"}
    assert offered(solve(BOGGLE, add_words=other)) == {"CAST", "TSAC", "CAT"}


def test_a_list_is_installed_from_a_pipe(words, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(words.read_bytes())))
    assert cli.main(["--install-words", "boggle", "-"]) == 0
    assert offered(solve(BOGGLE)) == {"TSAC", "CAT"}


def test_installing_again_replaces_the_list(words):
    install_words("boggle", words)
    words.write_text("scat\n")
    assert install_words("boggle", words) == 1
    assert offered(solve(BOGGLE)) == {"SCAT"}


def test_faults_are_named_and_change_nothing(words, capsys):
    install_words("boggle", words)
    assert cli.main(["--install-words", "../boggle2", str(words)]) == 2
    assert "choose from" in capsys.readouterr().err
    words.write_text("123\n")
    with pytest.raises(InputError, match="no words"):
        install_words("boggle", words)
    with pytest.raises(InputError, match="none to remove"):
        remove_words("bee")
    assert offered(solve(BOGGLE)) == {"TSAC", "CAT"}


def test_a_hunspell_list_loses_no_word_in_silence(tmp_path):
    (path := tmp_path / "en.dic").write_text("4 \ncat/S po:noun\ncod po:noun is:sg\ntag\tst:tag\ntad\n")
    result = solve_shot.solve("game: boggle\nCAT\nODG\nXXX\n", dictionary=path)
    assert sorted(entry.word for entry in result.solutions[0]) == ["CAT", "COD", "TAD", "TAG"]
    assert any("Affixes were not applied to 1 " in notice for notice in result.notices)


def test_an_app_has_its_own_list_or_else_its_games_but_never_another_apps(words):
    app = GAMES["boggle"].apps[-1]
    for name in ("scrabble", "wordfeud", "boggle"):
        install_words(name, words)
    names = [list_name(Puzzle("scrabble", rules=rules)) for rules in (None, "scrabble", "wordfeud", "wwf")]
    assert names == ["scrabble", "scrabble", "wordfeud", None]
    install_words(app, words)
    assert list_name(Puzzle("boggle", scoring=app)) == app


def test_a_long_dictionary_is_read_once_and_few_are_kept(tmp_path, monkeypatch):
    monkeypatch.setenv("SOLVE_SHOT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(word_lists, "WORTH_CACHING", 1)
    for word in ("CAT", "COT", "CUT", "CIT", "CWT", "COT"):
        result = solve_shot.solve("C _ T\n", dictionary=word_lists.File("list", f"{word}\nR2D2\n".encode()))
        assert (result.solutions[0][0].word, "skipped: 1" in result.notices[0]) == (word, True)
    assert len(list((tmp_path / "cache").glob("dictionary-*"))) == word_lists.CACHED_DICTIONARIES

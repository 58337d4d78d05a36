import sys
from dataclasses import replace

import pytest

from solve_shot import LANGUAGES, Board, cli, format_puzzle, install_words, installed_languages, read, solve
from solve_shot.files import File
from solve_shot.server.app import create_app
from solve_shot.solvers.lexicon import NO_WORD, built_in
from solve_shot.solvers.scrabble.puzzle import Scrabble
from solve_shot.solvers.scrabble.rules import RULES
from tools.render import render, scrabble


@pytest.fixture
def no_extra(monkeypatch):
    """As if the dictionaries were not installed."""
    monkeypatch.setattr(sys.modules[built_in.__module__], "find_spec", lambda name: None)
    built_in.cache_clear()
    yield
    built_in.cache_clear()


def listed(words):
    return File("words.txt", "\n".join(words.split()).encode())


def position(middle, rack, **keys):
    """A typed Scrabble position with these tiles in its middle row."""
    rows = ["_ " * 15] * 15
    rows[7] = " ".join(["_"] * 6 + middle.split() + ["_"] * (9 - len(middle.split())))
    return "\n".join([f"rack: {rack}", *(f"{key}: {value}" for key, value in keys.items()), *rows])


def words_of(result):
    return [entry.word for solution in result.solutions for entry in solution]


@pytest.mark.parametrize(
    ("lang", "rows", "dictionary", "expected"),
    [
        ("es", "A Ñ\nO S", "año ano años", {"AÑO", "AÑOS"}),
        ("es", "L E\nN O", "león leño", {"LEÓN"}),
        ("fr", "E T\nÉ S", "été tés", {"ÉTÉ", "TÉS"}),
        ("fr", "C O E\nX R U", "cœur", {"CŒUR"}),
        ("de", "B Ä\nR X", "Bär Bar", {"BÄR"}),
        ("de", "F U\nS S", "Fuß", {"FUSS"}),
        ("it", "P I\nU X", "più", {"PIÙ"}),
        ("de", "B A\nR E", "Bär", {"BAER"}),
        ("sv", "H Å\nR X", "hår har här", {"HÅR"}),
        ("da", "B Æ\nR Ø", "bær bør bor bar", {"BÆR", "BØR"}),
        ("nl", "D R\nI E", "drié", {"DRIÉ"}),
        ("pt", "A C\nO X", "aço", {"ACO"}),
    ],
)
def test_boggle_matches_accents_as_the_language_does(no_extra, tmp_path, lang, rows, dictionary, expected):
    (tmp_path / "words.txt").write_text("\n".join(dictionary.split()), encoding="utf-8")
    result = solve(rows, game="boggle", lang=lang, dictionary=tmp_path / "words.txt")
    assert (set(words_of(result)), result.rows) == (expected, rows.split("\n"))


@pytest.mark.parametrize(
    ("lang", "word", "row"),
    [
        ("es", "NIÑO", "NIÑO"),
        ("es", "NIÑO", "NINO"),
        ("es", "NEÓN", "NEON"),
        ("fr", "ŒUF DUR", "OEUFDUR"),
        ("de", "KÄSE", "KÄSE"),
        ("de", "KÄSE", "KASE"),
        ("de", "STRASSE", "straße"),
        (None, "ŻÓŁW", "ŻÓŁW"),
        (None, "CORAÇÃO", "CORACAO"),
        (None, "BLÅBÆR", "BLÅBÆR"),
        (None, "ÞJÓÐ", "ÞJÓÐ"),
        (None, "ÞJÓÐ", "?JÓÐ"),
        (None, "TIẾNG", "TIẾNG"),
        (None, "\u0416\u0423\u041a", "\u0416\u0423\u041a"),
    ],
)
def test_a_listed_word_search_needs_no_dictionary(lang, word, row):
    result = solve(f"words: {word}\n{row}\n{'X' * len(row)}", lang=lang)
    assert (result.status, words_of(result)) == ("solved", [word])
    assert result.solutions[0][0].path == tuple((0, column) for column in range(len(row)))


@pytest.mark.parametrize("lang", ["de", None])
def test_an_umlaut_may_be_written_out(lang):
    assert words_of(solve("words: Käse\nKAESE\nXXXXX", lang=lang)) == ["KAESE"]


def test_a_letter_of_its_own_is_not_a_plain_one_where_the_board_has_both():
    assert solve("words: año, ñu\nANO\nÑUX", lang="es").answer.missing == ("AÑO",)


def test_with_no_language_the_place_with_the_very_accents_comes_first():
    result = solve("words: höna\nHONA\nXXXX\nHÖNA")
    assert [entry.path[0] for entry in result.solutions[0]] == [(2, 0), (0, 0)]


def test_an_absent_dictionary_gets_its_install_command(no_extra):
    result = solve("game: boggle\nAB\nCD", lang="sv")
    assert result.status == "error" and "pip install '.[languages]'" in result.message


def test_the_web_app_offers_only_the_languages_that_work(no_extra, tmp_path, monkeypatch):
    monkeypatch.setenv("SOLVE_SHOT_WORDS", str(tmp_path))
    install_words("wordfeud", listed("hår"), "sv")
    assert [language.code for language in installed_languages()] == ["en", "sv"]
    page = create_app().test_client().get("/").text
    assert "Swedish" in page and "Danish" not in page


def test_a_dictionary_has_inflected_forms_and_no_names_or_initials():
    lexicon = built_in(LANGUAGES["sv"])

    def playable(words):
        return [word for word in words if (number := lexicon.find(word)) != NO_WORD and lexicon.playable[number]]

    forms = ["HUSEN", "SPRANG", "BÖCKERNAS", "RÖDASTE"]
    assert playable([*forms, "BOCKERNÄS", "KM", "STOCKHOLM", "WHICH"]) == forms


def test_a_wheel_marks_the_rare_words_of_another_language():
    doubts = {entry.word: entry.doubtful for entry in solve("wheel: TRÄDEN\n", lang="sv").solutions[0]}
    assert not doubts["TRÄDEN"] and any(doubts.values())


def test_a_letter_of_its_own_is_never_played_as_another(no_extra):
    assert "Å is not a tile in English" in solve(position("H U S", "ÅJR")).message
    result = solve(position("H U S", "ÅJR"), dictionary=listed("hus haj hår"))
    assert (words_of(result), result.to_dict()["lang"]) == (["HÅR"], "sv")
    assert solve("wheel: ÅHR\n").doubts == ["lang"]


def test_scrabble_has_no_words_that_are_written_out(no_extra):
    assert not solve(position("B", "AER"), lang="de", dictionary=listed("bär")).solutions
    assert solve(position("B", "AER"), lang="de", dictionary=listed("bär baer")).solutions


@pytest.mark.parametrize("rack", ["CH, E, A", "[CH]EA", "e a ch"])
def test_a_tile_of_two_letters_is_played_whole(no_extra, rack):
    options = {"lang": "es", "dictionary": listed("sol haces chal")}
    result = solve(position("S O L", rack), **options)
    ((move,),) = result.solutions
    assert (move.word, len(move.path), move.score, move.leave) == ("CHAL", 3, 8, "E")
    assert solve(format_puzzle(result.puzzle), **options).solutions == result.solutions
    assert solve(position("S O L", rack), hint=True, reveal=2, **options).solutions[0][0].word == "CH_L"
    assert result.png()


def test_two_tiles_do_not_stand_for_one_unless_the_board_has_them_so(no_extra):
    options = {"lang": "es", "dictionary": listed("sol chal ocho")}
    result = solve(position("S O L", "CHA"), **options)
    assert not result.solutions and "[CH]" in result.notices[0]
    assert words_of(solve(position("O C H O", "AL"), **options)) == []
    assert "CHAL" in words_of(solve(position("O C H O", "HAL"), **options))
    assert "CHAL" in words_of(solve(position("O CH O", "AL"), **options))
    assert "CHAL" in words_of(solve(position("S O L", "?A"), **options))


def test_each_game_has_its_own_values_and_unknown_ones_are_doubted(no_extra):
    def scored(**keys):
        result = solve(position("_ T", "U", **keys), lang="es", dictionary=listed("tu"))
        return result.solutions[0][0].score, result.doubts

    assert scored(rules="wordfeud")[0] > scored(rules="scrabble")[0]
    assert (scored(rules="wordfeud")[1], scored(rules="wwf")[1]) == ([], ["letter_values"])
    assert scored(rules="wwf", letter_values="T1, U2")[1] == []


@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
def test_every_tile_in_a_bag_has_a_value_and_is_of_its_language(rules):
    for code, tiles in rules.sets.items():
        language = LANGUAGES[code.partition("-")[0]]
        assert tiles.bag.keys() - {"?"} <= tiles.values.keys() <= {*language.alphabet, *language.long_tiles}
        assert sum(tiles.bag.values()) in (100, 102, 104, 120, 200)


def screenshot(lang, across, down, rack):
    """Of a Wordfeud game with a word across the middle, and others hanging from its letters."""
    tiles = {(7, 4 + n): tile for n, tile in enumerate(across)}
    tiles |= {(7 + n, 4 + at): tile for at, word in down.items() for n, tile in enumerate(word)}
    game = Scrabble(
        board=Board((("_",) * 15,) * 15).changed(tiles), rules="wordfeud", language=LANGUAGES[lang], rack=rack
    )
    game = replace(game, **game.implied())
    return render(scrabble.Turn(game).puzzle).image, game


def test_a_screenshot_is_solved_in_the_language_of_its_words():
    image, game = screenshot("sv", "SKÖLDEN", {0: "SJÄLV", 3: "LÅNGT", 5: "EFTER"}, "ÄRTOMAS")
    result = solve(image)
    assert (result.puzzle.language.code, result.rows, result.puzzle.rack) == ("sv", game.board.rows, game.rack)
    assert "lang" in solve(image, lang="en").doubts


def test_the_letters_of_danish_are_read_on_tiles(no_extra):
    image, game = screenshot("da", "BLÅBÆR", {0: "BØGER", 5: "RØRET"}, "ÆOØTAEN")
    result = read(image, lang="da", game="scrabble")
    assert (result.rows, result.puzzle.rack) == (game.board.rows, game.rack)


def test_every_list_of_one_command_is_installed(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("SOLVE_SHOT_WORDS", str(tmp_path / "installed"))
    (words := tmp_path / "words.txt").write_text("hår\n", encoding="utf-8")
    assert cli.main(["--install-words", "wwf", str(words), "--install-words", "boggle", str(words)]) == 0
    assert len(list((tmp_path / "installed").iterdir())) == 2
    assert cli.main(["--install-words", "bee", str(words), "--install-words", "Bee", str(words)]) == 2
    assert "Join them" in capsys.readouterr().err
    assert any("Å" in notice for notice in solve("wheel: HAR\n", add_words=words).notices)

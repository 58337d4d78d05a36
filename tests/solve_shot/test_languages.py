import sys

import pytest

from solve_shot import solve
from solve_shot.solvers.lexicon import built_in


@pytest.fixture(autouse=True)
def system_lists(tmp_path, monkeypatch):
    """An empty folder in place of the machine's own word lists."""
    module = sys.modules[built_in.__module__]
    monkeypatch.setattr(module, "SYSTEM_LISTS", tmp_path)
    built_in.cache_clear()
    yield tmp_path
    built_in.cache_clear()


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
    ],
)
def test_boggle_matches_accents_as_the_language_does(tmp_path, lang, rows, dictionary, expected):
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


@pytest.mark.parametrize(
    ("lang", "package"), [("es", "wspanish"), ("fr", "wfrench"), ("de", "wngerman"), ("it", "witalian")]
)
def test_an_absent_dictionary_gets_its_install_command(lang, package):
    result = solve("game: boggle\nAB\nCD", lang=lang)
    assert result.status == "error" and f"`sudo apt-get install {package}`" in result.message


def test_an_installed_list_becomes_the_dictionary(system_lists, monkeypatch):
    monkeypatch.setenv("SOLVE_SHOT_CACHE", str(system_lists))
    monkeypatch.setattr("wordfreq.get_frequency_dict", lambda code: {"bär": 1e-5})
    (system_lists / "ngerman").write_text("Bär\nRabe\n", encoding="utf-8")
    assert words_of(solve("game: boggle\nBÄ\nRX", lang="de")) == ["BÄR"]
    assert set(words_of(solve("game: boggle\nBA\nRE", lang="de"))) == {"BAER", "RABE"}

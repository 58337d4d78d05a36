import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solve_shot.solvers.errors import InputError
from solve_shot.solvers.language import LANGUAGES, find_language


@pytest.mark.parametrize(
    ("code", "word", "letters"),
    [
        ("en", "jack-o'-lantern", "JACKOLANTERN"),
        ("en", "piñata", "PINATA"),
        ("en", "Łódź", "LODZ"),
        ("en", "\u0131ş\u0131k İz", "ISIKIZ"),
        ("en", "smørrebrød", "SMORREBROD"),
        ("es", "pingüino añejó", "PINGUINOAÑEJO"),
        ("es", "an\u0303o", "AÑO"),
        ("fr", "cœur glacé", "COEURGLACE"),
        ("de", "Größe", "GRÖSSE"),
        ("de", "GRO\u1e9e", "GROSS"),
        ("it", "perché", "PERCHE"),
    ],
)
def test_letters_match_as_the_languages_games_have_it(code, word, letters):
    assert LANGUAGES[code].fold(word) == letters


@settings(derandomize=True, deadline=None)
@given(st.sampled_from(list(LANGUAGES.values())), st.text(st.characters(max_codepoint=0x24F)))
def test_folding_twice_changes_nothing(language, text):
    assert language.fold(language.fold(text)) == language.fold(text)


@pytest.mark.parametrize("language", LANGUAGES.values())
def test_every_tile_of_a_language_is_in_its_alphabet(language):
    assert set(language.fold(language.accented)) <= set(language.alphabet)
    assert len(language.alphabet) <= 32  # a node of the trie has a bit for each


@pytest.mark.parametrize("name", ["es", " ES ", "es-MX", "es_ES.UTF-8", "Spanish"])
def test_a_language_goes_by_several_names(name):
    assert find_language(name) is LANGUAGES["es"]


def test_an_unknown_language_gets_the_choices():
    with pytest.raises(InputError, match="en, es, fr, de, it"):
        find_language("tlh")

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solve_shot.solvers.language import ENGLISH, LANGUAGES
from solve_shot.solvers.lexicon import NO_WORD, Trait, built_in, custom, read_word_list


def scored(text, language=ENGLISH):
    listed = read_word_list(text, language)
    return [(w, None if math.isnan(s) else s) for w, s in zip(listed.words, listed.scores.tolist(), strict=True)]


def lexicon_of(text, base=None):
    return custom(read_word_list(text, ENGLISH), ENGLISH, base)


@pytest.mark.parametrize(
    "text",
    [
        "cat\ndog",
        "\ufeffCAT\r\n\r\n  Dog  \r\n",
        "cat\rdog\r",
        "cat, dog",
        "cat\tdog",
        "# pets\ncat\ndog",
        "1. cat\n2) dog",
        "- cat\n* dog",
        '["cat", "dog"]',
    ],
)
def test_plain_lists_as_people_save_them(text):
    assert scored(text) == [("CAT", None), ("DOG", None)]
    assert read_word_list(text, ENGLISH)[2:] == ({}, 0)


@pytest.mark.parametrize(
    "line",
    ["cat;50", "cat,50", "cat\t50", "cat 50", "cat ; 50 ", '"cat","50"', "cat;50;a pet", "cat;50,0", '"cat": 50,'],
)
def test_scored_lines(line):
    assert scored(f"dog\n{line}\r\n\nhen;-1.5") == [("DOG", None), ("CAT", 50), ("HEN", -1.5)]


def test_entries_that_cannot_be_words_are_counted():
    listed = read_word_list(f"a\nr2d2\napollo 11;50\nщи\n{'z' * 26}\n\ncat", ENGLISH)
    assert (listed.words, listed.skipped) == (["CAT"], 5)


def test_phrases_and_accents_match_without_and_are_shown_with():
    lexicon = lexicon_of("x\nice cream;50\ncafe\u0301")
    assert [lexicon.spelling(lexicon.find(word)) for word in ("ICECREAM", "CAFE")] == ["ICE CREAM", "CAFÉ"]


def test_a_letter_of_its_own_is_kept():
    assert scored("año", LANGUAGES["es"]) == [("AÑO", None)]
    assert scored("año") == [("ANO", None)]


def test_a_spelling_lists_possessives_are_no_words():
    lexicon = lexicon_of("Zulu\nZulu's\nwe'll\nwell\nlet's")
    assert [lexicon.spelling(number) for number in range(len(lexicon))] == ["LET'S", "WELL", "ZULU"]


@settings(derandomize=True, deadline=None)
@given(st.dictionaries(st.text("ABCXYZ", min_size=2, max_size=25), st.none() | st.integers(-99, 999)))
def test_what_is_written_is_read(entries):
    text = "\n".join(word if score is None else f"{word};{score}" for word, score in entries.items())
    assert scored(text) == list(entries.items())


@settings(derandomize=True, deadline=None)
@given(st.text() | st.text('aB é;,"\n\f\t#1.-?\0'))
def test_any_text_gives_a_sound_lexicon(text):
    listed = read_word_list(text, ENGLISH)
    lexicon = custom(listed, ENGLISH)
    assert [lexicon.word(number) for number in range(len(lexicon))] == sorted(set(listed.words))
    assert all(word.isascii() and word.isalpha() and word.isupper() for word in listed.words)
    assert all(ENGLISH.fold(lexicon.spelling(lexicon.find(word))) == word for word in listed.words)
    assert lexicon.find("NOTLISTED") == NO_WORD


def test_a_list_replaces_the_words_but_keeps_what_is_known_of_them():
    lexicon = lexicon_of("house\nzzyzzx\nnasa")
    house, unknown, abbreviation = lexicon.familiarity([lexicon.find(word) for word in ("HOUSE", "ZZYZZX", "NASA")])
    assert len(lexicon) == 3
    assert lexicon.playable.all()
    assert house > abbreviation > unknown


def test_added_words_join_the_built_in_ones_and_override_them():
    base = built_in()
    lexicon = lexicon_of("zz top;60\nparis;10", base)
    assert len(lexicon) == len(base) + 1
    assert lexicon.score[lexicon.find("PARIS")] == 10
    assert lexicon.playable[lexicon.find("PARIS")]
    assert [lexicon.spelling(lexicon.find(word)) for word in ("ZZTOP", "HOTDOG")] == [
        "ZZ TOP",
        base.spelling(base.find("HOTDOG")),
    ]
    assert lexicon.having(Trait.CUSTOM).sum() == 2


def test_the_built_in_words_tell_names_and_phrases_from_playable_ones():
    lexicon = built_in()
    assert lexicon.playable[lexicon.find("HOUSE")]
    assert lexicon.having(Trait.NAME)[lexicon.find("JULY")]
    assert lexicon.spelling(lexicon.find("ICECREAM")) == "ICE CREAM"
    assert lexicon.find("A" * 26) == lexicon.find("ЖУК") == NO_WORD

import codecs
import math
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solve_shot.solvers.errors import TooLargeError
from solve_shot.solvers.language import ENGLISH, LANGUAGES
from solve_shot.solvers.lexicon import COLLINS, NO_WORD, Trait, built_in, custom, is_offensive, read_word_list
from solve_shot.solvers.lexicon.custom import MAX_ENTRIES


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
    assert read_word_list(text, ENGLISH)[2:] == ({}, 0, 0)


@pytest.mark.parametrize(
    "line",
    ["cat;50", "cat,50", "cat\t50", "cat 50", "cat ; 50 ", '"cat","50"', "cat;50;a pet", "cat;50,0", '"cat": 50,'],
)
def test_scored_lines(line):
    assert scored(f"dog\n{line}\r\n\nhen;-1.5") == [("DOG", None), ("CAT", 50), ("HEN", -1.5)]


def test_a_scored_line_takes_no_word_from_the_others():
    assert [word for word, _ in scored("cat, dog, hen\nfox;50\nowl;n/a;a bird")] == ["CAT", "DOG", "HEN", "FOX", "OWL"]
    assert scored("cat;a pet;50\nhen;a bird;40") == [("CAT", 50), ("HEN", 40)]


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


def playable(words):
    lexicon = built_in()
    return [word for word in words.split() if (number := lexicon.find(word)) != NO_WORD and lexicon.playable[number]]


@pytest.mark.parametrize(
    "hidden", ["SHUERE", "gresf", "Snttbgvat", "ongfuvg", "qhzonffrf", "juvgr genfu", "unys-oerrqf", "xnssve pbea"]
)
def test_offensive_words_are_barred_with_their_forms_compounds_and_phrases(hidden):
    text = codecs.decode(hidden, "rot13")
    assert is_offensive(text)
    assert built_in().find(ENGLISH.fold(text)) == NO_WORD
    assert lexicon_of(text).playable.tolist() == [True]


@pytest.mark.parametrize(
    "text", ["Scunthorpe", "shiitake", "snigger", "raccoon", "grapes", "spices", "cum laude", "this hit", "assess", ""]
)
def test_innocent_words_are_not(text):
    assert not is_offensive(text)


def test_scraps_of_words_are_left_out_but_new_names_are_not():
    lexicon = built_in()
    assert {lexicon.find(scrap) for scrap in ("SCIENC", "RECIEVE", "OFTHE", "DIDN", "SOOOO", "TALKIN")} == {NO_WORD}
    assert NO_WORD not in [lexicon.find(name) for name in ("SPONGEBOB", "ALEXA", "PIKACHU")]


def test_clipped_and_new_words_are_playable():
    words = "BOT BIO BRO APP APPS TECH VLOG INTRO SELFIE"
    assert playable(words + " GOVT ASAP") == words.split()


def test_the_short_words_are_those_of_tile_games():
    words = "AA QI ZA EW OK HM CWM NTH"
    assert playable(words + " ZO KY YS UR IOS VON") == words.split()


def test_a_contraction_lends_nothing_to_a_word_with_its_letters():
    lexicon = built_in()
    shes, host = lexicon.familiarity([lexicon.find("SHES"), lexicon.find("HOST")])
    assert shes < 0.2 < 0.9 < host


def test_the_chance_that_a_game_takes_a_word():
    lexicon = lexicon_of("zzyzzx", built_in())
    own, common, short, obscure, name = lexicon.chance_taken(
        [lexicon.find(word) for word in ("ZZYZZX", "HOUSE", "AA", "YBLENT", "JULY")]
    )
    assert own == 1 > min(common, short) > 0.95 > 0.3 > obscure > name


def test_collins_style_games_take_british_words_and_more_short_ones():
    lexicon = built_in()
    numbers = [lexicon.find(word) for word in ("ZO", "EA", "IO", "APOZEM", "YBLENT")]
    assert lexicon.chance_taken(numbers).max() < 0.3 < 0.8 < lexicon.chance_taken(numbers, COLLINS).min()
    assert lexicon.chance_taken([lexicon.find("JULY")], COLLINS) < 0.1


@pytest.mark.parametrize("hidden", ["BSNL", "CBBIL", "WRJF", "TLCFVRQ", "SNTTREL", "QLXVRE", "FXVZBF", "CNCVFURE"])
def test_rare_and_derived_slurs_are_not_playable(hidden):
    assert not playable(codecs.decode(hidden, "rot13"))


def test_too_many_words_on_one_line_are_refused():
    with pytest.raises(TooLargeError, match="over the limit"):
        read_word_list("ab," * (3 * MAX_ENTRIES), ENGLISH)


def test_one_endless_entry_takes_little_memory():
    text = "r2d2 " * 400_000
    tracemalloc.start()
    listed = read_word_list(text + "\ncat", ENGLISH)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (listed.words, listed.skipped) == (["CAT"], 1)
    assert peak < 8 * len(text)

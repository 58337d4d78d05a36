import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solve_shot import Board, InputError, Lock, Puzzle, format_puzzle, parse_puzzle, solve
from solve_shot.clues import listed_words, parse_words
from solve_shot.solvers.language import ENGLISH
from solve_shot.solvers.lexicon import read_word_list
from solve_shot.text_puzzle import read_puzzle

ROWS = ["C A T", "D . É"]


@pytest.mark.parametrize(
    "text",
    [
        "CAT\nD.É",
        "cat\r\nd#é\r\n\r\n",
        "Cat\rD.e\u0301\r",
        "Cat\nd.é",
        "\ufeff  c a t \n \n  d  .  é",
        "c,a,t\nd, ., é",
        "sep=;\nc;a;t;\nd;.;é;\n;;;",
        "\tc\ta\tt\n\td\t■\té",
        '"c","a","t"\n"d",".","é"',
        "c\u00a0a\u00a0t\nd\u200b.é",
        "\x1b[1mcat\x1b[0m\nd.é\0",
        "```text\ncat\nd.é\n```",
        "| c | a | t |\n|:-:|---|---|\n| d | . | é |",
        "+---+\nc a t\nd . é\n+---+",
        "[\n['c', 'a', 't'],\n['d', '.', 'é']\n]",
        '[["c","a","t"],\n["d",".","é"]]',
        "\uff23\uff0c\uff21\uff0c\uff34\nD.É",
    ],
)
def test_rows_as_people_type_and_save_them(text):
    assert read_puzzle(text) == (Puzzle(board=Board.of(ROWS)), [])


@pytest.mark.parametrize(
    "header",
    [
        "words: cat, ice cream",
        "Words : Cat;ice  cream,",
        "**Words:** cat, ice cream",
        "words:,cat,ice cream,,",
        '"words: cat, ice cream",,',
        'words:\t"cat"\t"ice cream"',
        "words: cat\nwords: ice cream",
        "\x1b[32mwords: cat, ice\u00a0cream\x1b[0m",
        "theme:\nwords: “cat”, “ice cream”",
    ],
)
def test_a_list_in_a_header(header):
    assert parse_puzzle(f"{header}\nCAT\nD.É") == Puzzle(board=Board.of(ROWS), words=("CAT", "ICE CREAM"))


@pytest.mark.parametrize(
    "header",
    [
        '1A: Cry of "moo", say',
        '**1 Across:** Cry of "moo", say',
        '"1A: Cry of ""moo"", say",,',
        '"1A: Cry of ""moo"", say";"";""',
        '1A:,"Cry of ""moo"", say",',
        '"1A:"\t"Cry of ""moo"", say"',
    ],
)
def test_a_clue_as_a_spreadsheet_or_a_chat_writes_it(header):
    assert parse_puzzle(f"{header}\n_ _ _").clues == {"1A": 'Cry of "moo", say'}


def test_a_theme_clue_keeps_its_star():
    assert parse_puzzle("1A:*Feline\n_ _ _").clues == {"1A": "*Feline"}


def test_a_key_may_be_spelt_as_its_option_is():
    assert parse_puzzle("min-score: 50\n_ _ _").min_score == 50


def test_every_key_and_kind_of_tile():
    text = (
        'game: Word Brain\nlengths: 3 6\nhints: c.., ______\ntheme: "Say" it: twice\ncount: 2\nwheel: s t o\n'
        "lock: cat@0.0-0.1-1.1, dog\nban: hen\nQu u/m sub-\n-ing ? _"
    )
    locks = (Lock("CAT", ((0, 0), (0, 1), (1, 1))), Lock("DOG"))
    board = Board.of(["QU U/M SUB-", "-ING ? _"])
    expected = Puzzle("wordbrain", board, lengths=(3, 6), hints=("C__", "______"), lock=locks, ban=("HEN",))
    expected = expected.changed(theme='"Say" it: twice', count=2, wheel="STO")
    assert parse_puzzle(text) == expected


@pytest.mark.parametrize("title", ["Animals", "My word grid", "Puzzle 12", "Daily report,,", "# Exported: 2020-08-01"])
@pytest.mark.parametrize("rows", ["C A T\nD . É", "CAT\nD.É"])
def test_a_title_or_a_note_is_passed_over_aloud(title, rows):
    for text in (f"{title}\n{rows}", f"{rows}\n\n{title}"):
        puzzle, notices = read_puzzle(text)
        assert puzzle.board.rows == ROWS and len(notices) == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no rows"),
        ("CAT\nDO\nHEN", "Line 2 has 2 cells"),
        ("Cats\ndog\nhen", "Line 1 has 4 cells"),
        ("CA\nD O G\nH E N", "Line 1 has 2 cells"),
        ("C 4 T S\nD O G\nH E N", "'4' is not a tile"),
        ("C,,T\nD,O,G", "Line 1 has a cell with nothing"),
        ("colour: red\nCAT", "Line 1: Unknown key 'colour'"),
        ("wheel: GARDENI\ncenter: G", "Line 2: Unknown key 'center'. Did you mean `centre`"),
        ("1A. Feline\n___\n_##", "Line 1: .*with a colon, as in `1A: "),
        ("___\n_##\n1 down - Not down", "Line 3: .*with a colon"),
        ("game: chess\nCAT", "Unknown game"),
        ("game: boggle\ngame: strands\nCAT", "Line 2: `game` is given twice"),
        ("lengths: 3, x\nCAT", "whole number"),
        ("lock: cat@1\nCAT", "row.column"),
        ("abcd efgh ijkl mnop", "each row of the board on its own line"),
        ("words = cat, dog\nC A T\nD O G", "with a colon"),
        ("words: cat, dog,\nhen, mouse\nC A T\nD O G", "Line 2.*go on with the list"),
        ("words:\ncat\ndog\nCAT\nDOG", "Line 2.*go on with the list"),
    ],
)
def test_a_fault_is_named_and_not_guessed_at(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_puzzle(text)


@pytest.mark.parametrize(
    ("text", "game", "sure"),
    [
        ("wheel: STONE\n", "wheel", True),
        ("_A_\n_#_", "crossword", True),
        ("_ 3W _\nC A T", "scrabble", True),
        ("words: cat\nCAT", "wordsearch", True),
        ("lengths: 4\nCA\nST", "wordbrain", True),
        ("count: 1\nCA\nST", "strands", True),
        ("QU I\nE T", "boggle", True),
        ("CA\nST", "boggle", False),
        ("ABCDEFG\n" * 7, "wordsearch", False),
    ],
)
def test_the_clues_and_the_cells_decide_the_game(text, game, sure):
    result = solve(text, read=True)
    assert (result.game, not result.notices) == (game, sure)


def test_where_they_cannot_the_message_says_what_to_add():
    assert "`game: " in solve(b"h\ne\nl\nl\no").message


@pytest.mark.parametrize(
    "text",
    [
        "cat\r\n\r\nice cream \r\n",
        "Animals:\n1. cat\n2) ice cream",
        "# pets\n- [ ] cat\n• ice cream",
        "words: cat, ice cream",
        "cat     ice cream",
        '```json\n["cat", "ice cream"]\n```',
    ],
)
def test_a_file_of_words(text):
    assert parse_words(listed_words(text)) == ("CAT", "ICE CREAM")


@pytest.mark.parametrize(
    "text",
    [
        "word,score\ncat,50\ndog,",
        "Word;Clue\ncat;a pet\ndog;a friend",
        "sep=;\ncat;5.0E+01\ndog;n/a",
        "```csv\ncat;\uff15\uff10\ndog # a friend\n```",
        "2\ncat/SM\ndog/MZ",
    ],
)
def test_only_the_words_of_a_dictionary_become_words(text):
    assert read_word_list(text, ENGLISH).words == ["CAT", "DOG"]


TILES = st.sampled_from([*"AZÑ._?", "QU", "U/M", "SUB-", "-ING"])
GRIDS = st.integers(1, 4).flatmap(lambda width: st.lists(st.tuples(*[TILES] * width), min_size=1, max_size=4))
WORDS = st.lists(st.sampled_from(["CAT", "ICE CREAM", "O'CLOCK", "CAFÉ", "X-RAY", "ST. JOHN"]), max_size=3).map(tuple)


@settings(derandomize=True, deadline=None)
@given(GRIDS, WORDS, st.sampled_from([None, "Pets", '"Hi!"', "One, two: 'three'", "*Star*", "Well…"]))
def test_what_is_written_is_read(grid, words, theme):
    puzzle = Puzzle("boggle", Board(tuple(grid)), words=words, theme=theme)
    assert read_puzzle(format_puzzle(puzzle)) == (puzzle, [])


def test_values_bonuses_and_played_blanks():
    board = parse_puzzle("a4 qu10+2w\n3l e*").board
    assert (board.rows, board.values) == (["A QU", "_ E"], {(0, 0): 4, (0, 1): 10})
    assert (board.bonuses, board.blanks) == ({(0, 1): "2W", (1, 0): "3L"}, {(1, 1)})
    assert format_puzzle(Puzzle(board=board)) == "A4 QU10+2W\n3L E*\n"


@pytest.mark.parametrize(
    "rows", ["    L\n  D A R\nS P   I V", "  L\n DAR\nSP IV", "\nA diamond\n      L\n    D A R\n  S P   I V"]
)
def test_spaces_that_give_a_shape_are_holes(rows):
    assert parse_puzzle(f"words: pad\n{rows}").board.rows == [". . L . .", ". D A R .", "S P . I V"]


@pytest.mark.parametrize("rows", ["C A T\nS E\nT E T", "C A T\n S E\nT E T", "CAT\nSE\nTET"])
def test_a_row_that_is_merely_short_is_no_shape(rows):
    with pytest.raises(InputError, match="2 cells"):
        parse_puzzle(f"words: cat\n{rows}")


def test_an_indent_lost_from_the_first_row_is_no_shape():
    assert parse_puzzle("words: cat\nC A T\n    S E R\n    T E T").board.width == 3


def test_digits_are_tiles_where_the_list_has_numbers():
    assert parse_puzzle("words: 407\n4 0 7\n1 2 3").board.rows == ["4 0 7", "1 2 3"]
    with pytest.raises(InputError, match="not a tile"):
        parse_puzzle("words: cot\nC 0 T\nA B C")

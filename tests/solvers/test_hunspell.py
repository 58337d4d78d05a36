from solve_shot.solvers.lexicon.hunspell import spelt

AFFIXES = """SET UTF-8
NEEDAFFIX n
FORBIDDENWORD f
ONLYINCOMPOUND c
PFX U Y 1
PFX U 0 un .
SFX S Y 3
SFX S y ies [^aeiou]y
SFX S 0 s [^y]
SFX S 0 's .
SFX R N 1
SFX R 0 er/S .
"""


def words(tmp_path, stems, longest=12):
    (tmp_path / "x.aff").write_text(AFFIXES, encoding="utf-8")
    (tmp_path / "x.dic").write_text("\n".join(["9", *stems.split()]), encoding="utf-8")
    return spelt(tmp_path / "x.dic", longest)


def test_affixes_follow_their_conditions_and_combine(tmp_path):
    assert words(tmp_path, "fly/S tie/SU") == {"fly", "flies", "tie", "ties", "untie", "unties"}
    assert words(tmp_path, "sing/R") == {"sing", "singer", "singers"}


def test_what_is_no_word_alone_is_left_out(tmp_path):
    assert words(tmp_path, "scissor/Sn fish/S fishs/f mid/cS") == {"scissors", "fish"}


def test_no_word_is_longer_than_asked(tmp_path):
    assert words(tmp_path, "tie/SU", longest=4) == {"tie", "ties"}

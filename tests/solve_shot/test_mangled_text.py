"""Any text must give a well-formed result, and any puzzle that is read must come back the same from its text form."""

import json
from random import Random

from solve_shot import GAMES, format_puzzle, parse_puzzle, solve
from solve_shot.games import KEYS

PUZZLES = (
    "marks: -YGG-, Y.G.Y, GGGG-, -.G.-, YG-GY\nRTECS\nE.N.E\nGEESL\nA.M.D\nETELH\n",
    "RSY LIGH TR SI\nHT RE TWE IG\nCON EM UR NCE\nDE MB OVE HA\nENT IM BOD GER\n",
    "boards: 2\nmarks: GGGGG/-Y--Y, /GG---\nTRACE\nREBUS\n",
    "CRANE ⬛⬛⬛⬛⬛\nMOIST ⬛🟨🟨⬛🟩\n",
    "words: hello, ice cream, café\nlock: hello\nh e l l o\nc a f é ?\ni c e . x\n",
    "game: wordsearch\nlengths: 3, 4\ntheme: pets\nCATS\nXDOG\n",
    "game: boggle\nban: quit\nlock: tie@1.1-0.1-1.0\nQU,I,SUB-\nE,T,U/M\n-ING,?,#\n",
    "game: wordbrain\nlengths: 3, 6\nhints: C__\nC A T\nS E R\nT E T\n",
    "game: strands\ncount: 2\ntheme: Pets\nCATS\nDOGS\n",
    "game: crossword\nwords: bat, bed, ten, den\n_A_\n_#_\n___\n",
    "_;A;_\n_;#;_\n_;_;_\n",
    "wheel: STONE\nlengths: 5, 3\nhints: O____, TEN\n",
    "wheel: PARK\n_ _ _ _\n. _ . .\n. _ . .\n",
    '1A: Feline, at home\n1D: "Moo" maker (3)\nC _ _\n_ # #\n_ # #\n',
    "bars: 0.1-0.2, 1.0-2.0\n_ _ _\n_ _ _\n_ _ _\n",
    "scoring: ruzzle\nA1 B4+2W T1\nD2 E1 S1+3L\n",
    "rules: wwf\nrack: AEINRS?\nletter_values: B4\n_ _ 3W _ _\n_ C A T* _\n2L _ _ _ 2W\n",
    "marks: --Y-Y, -GGGG\nhard: yes\nSLATE\nCREAM\n",
    "wheel: ACELNOW\ncentre: W\nlock: clown\n",
    "sides: GIA, WHO, LSE, RVT\nlock: war, riot\n",
)
SCRAPS = (
    *"AEQstzÑßİŉǰΐЖ静ｱ²½0 19.#_?/-@:,;|\t\r\n\0\"'[]*\\…\u0301\u00a0\u200b\ufeff\ufdfa\u3164😀",
    *("QU", "\n\n", "```", "sep=;", "\x1b[0m", "9999", "@0.0-0.1", "@9.9", "A" * 120, "A/AB/B", ". . .\n", "Title\n"),
    *("*", "+2W", "3L", "🟩", "-----"),
    *(f"\n{key}: " for key in (*KEYS, "1A", "2D")),
)
OPTIONS = {
    "game": tuple(GAMES),
    "hint": (True,),
    "reveal": (2, 9),
    "min_length": (1, 2, 30),
    "top": (1, 20),
    "directions": ("straight",),
    "lock": ("cat", "at@0.1-0.2"),
    "ban": ("ten",),
}


def mangled(seed):
    rng = Random(seed)
    text = rng.choice(PUZZLES)
    for _ in range(rng.choice((0, 1, 1, 1, 2, 2, 3, 8))):
        place, scrap = rng.randrange(len(text) + 1), rng.choice((*SCRAPS, *rng.choice(PUZZLES).splitlines(True), ""))
        text = text[:place] + scrap + text[place + rng.choice((0, 1, 1, 1, 4)) :]
    return text, {name: rng.choice(values) for name, values in OPTIONS.items() if rng.random() < 0.12}


def checked(text, options, *, draw):
    """The result's status. Raises if a promise is broken."""
    result = solve(text.encode(), time_limit=0.1, **options)
    json.dumps(result.to_dict())
    assert bool(result.solutions) == (result.status in ("solved", "partial")), "solutions and status disagree"
    assert bool(result.message) == (result.status != "solved"), "message and status disagree"
    assert "\n" not in (result.message or ""), "the message is not one line"
    if result.status != "error":
        assert parse_puzzle(format_puzzle(result.puzzle)) == result.puzzle, "the text form is another puzzle"
        cells = {cell for solution in result.solutions for entry in solution for cell in entry.path}
        assert cells <= result.puzzle.board.tiles.keys(), "a path leaves the board"
        if draw:
            result.draw()
    return result.status


def test_the_puzzles_are_of_every_game():
    assert {solve(text, read=True).game for text in PUZZLES} == GAMES.keys()


def test_mangled_puzzles_give_sound_results():
    statuses = {checked(*mangled(seed), draw=seed % 20 == 0) for seed in range(300)}
    assert statuses >= {"solved", "partial", "error"}

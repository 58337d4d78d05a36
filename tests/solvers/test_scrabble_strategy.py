import random
from collections import Counter
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

from solve_shot import parse_puzzle
from solve_shot.solvers.board import Board
from solve_shot.solvers.lexicon import NO_WORD, built_in
from solve_shot.solvers.lock import Lock
from solve_shot.solvers.scrabble.endgame import Endgame
from solve_shot.solvers.scrabble.equity import Judge
from solve_shot.solvers.scrabble.kit import Kit
from solve_shot.solvers.scrabble.leaves import rack_features
from solve_shot.solvers.scrabble.moves import Moves
from solve_shot.solvers.scrabble.puzzle import Scrabble, laid
from solve_shot.solvers.scrabble.rack import Racks
from solve_shot.solvers.scrabble.rules import RULES
from solve_shot.solvers.scrabble.solver import solve
from solve_shot.solvers.search import Search
from tests.solvers.scrabble_rules import LETTERS, final_gain, lexicon_of, points, random_position
from tools import fit_scrabble

BARE = Board((("_",) * 15,) * 15)
CAT = BARE.changed({(7, 7): "C", (7, 8): "A", (7, 9): "T"})
ENDING = parse_puzzle((Path(__file__).parent / "scrabble_ending.txt").read_text()).as_own_type()


def advice(rack, board=CAT, search=None, **fields):
    return solve(Scrabble(board=board, rack=rack, **fields), Search(built_in, **search or {}))


def kit_of(position, lexicon=None):
    lexicon = lexicon or built_in()
    return Kit(position, lexicon, lexicon.playable)


@pytest.mark.parametrize("rules", ["scrabble", "wordfeud"])
def test_two_blanks_are_not_spent_for_a_few_points(rules):
    answer = advice("??AEFZP", BARE, rules=rules, search={"top": 3})
    best, highest = answer.solutions[0][0], answer.highest
    assert best.leave.endswith("??") and highest.move.score > best.score
    assert highest.why[0] == "the best move keeps both blanks"
    assert highest.move in [move[0] for move in answer.solutions]


def test_an_awful_rack_is_swapped_unless_the_order_is_by_score():
    swap = advice("UUVVWII").solutions[0][0]
    assert Counter("UVVW") <= Counter(swap.swap) and sorted(swap.swap + swap.leave) == sorted("UUVVWII")
    assert all(move[0].swap is None for move in advice("UUVVWII", order="score").solutions)


@pytest.mark.parametrize(("rules", "bag", "most"), [("scrabble", 6, 0), ("wordfeud", 7, 7), ("wwf", 2, 2)])
def test_a_swap_needs_as_many_in_the_bag_as_the_game_asks(rules, bag, most):
    swaps = [move[0].swap or "" for move in advice("UUVVWWQ", rules=rules, bag=bag, search={"top": 99}).solutions]
    assert bool(longest := max(map(len, swaps))) == bool(most) and longest <= most


def test_a_leave_s_features_are_the_mean_over_every_draw():
    kit, kept, pool = kit_of(Scrabble(board=BARE)), "EQS?", "AEEIUUSTZ?"
    racks = np.concatenate([kit.counts(kept + "".join(drawn)) for drawn in combinations(pool, 3)])
    none, left = np.zeros(len(racks), int), np.full(len(racks), 4)
    each = rack_features(kit, racks, none, kit.counts(pool).repeat(len(racks), axis=0), left)
    whole = rack_features(kit, kit.counts(kept), np.array([3]), kit.counts(pool), left[:1])
    assert whole[0] == pytest.approx(each.mean(axis=0), abs=1e-3)


def test_a_q_is_worse_to_keep_when_no_u_is_left():
    judge, bag = Judge(kit := kit_of(Scrabble(board=BARE))), RULES["scrabble"].sets["en"].bag
    assert judge.tile_worth("Q", kit.counts({**bag, "U": 0})) < judge.tile_worth("Q", kit.counts({**bag, "U": 12})) < 0


def test_a_move_that_opens_a_triple_word_is_marked_down_and_that_is_said():
    board = replace(CAT.changed({(7, 10): "C", (7, 11): "H"}), bonuses={(12, 7): "3W"})  # CLAMP fits under either C
    answer = advice("LAMPUUV", board, lock=(Lock("CLAMP"),), move="H8 CLAMP")
    best, own = answer.solutions[0][0], answer.own_move
    assert (best.path[0], best.score, best.leave) == ((7, 10), own.move.score, own.move.leave)
    assert own.move.cost > 1 and own.why == ("it leaves a triple word open",)


def test_many_boards_at_once_give_the_moves_of_each():
    rng = random.Random(1)
    lexicon = lexicon_of({"".join(rng.choices(LETTERS, k=rng.randint(2, 5))) for _ in range(80)})
    first = random_position(rng)
    others = [replace(first, board=first.board.changed({cell: "_"})) for cell in list(first.letters)[:4]]
    kit = kit_of(first, lexicon)
    boards = np.concatenate([kit_of(position, lexicon).board for position in [first, *others, first]])
    counts = np.concatenate([kit.counts(rng.choices(LETTERS + "?", k=rng.randint(1, 5))) for _ in boards])

    def found(rows):
        racks = Racks(counts[rows])
        moves = Moves(kit, boards[rows], racks, racks.whole, 2)
        after, kept = moves.boards_after(np.arange(len(moves))), racks.counts[moves.leave]
        return Counter(zip(map(bytes, after), map(bytes, kept), moves.score.tolist(), strict=True))

    apart = sum((found([row]) for row in range(len(boards))), Counter())
    assert len(apart) > 50 and found(slice(None)) == apart


def small_ending(seed):
    rng = random.Random(seed)
    words = {"".join(rng.choices(LETTERS, k=rng.choice([2, 3, 3, 4]))) for _ in range(16)}
    board = Board((("_",) * 4,) * 4).changed({(1, n): letter for n, letter in enumerate(rng.choice(sorted(words)))})
    bonuses = {cell: rng.choice(["2L", "3L", "2W", "3W"]) for cell in board.tiles if rng.random() < 0.4}
    own, other = ("".join(rng.choices(LETTERS * 2 + "?", k=rng.randint(*sizes))) for sizes in ((2, 3), (1, 2)))
    rules = rng.choice(list(RULES))
    return Scrabble(board=replace(board, bonuses=bonuses), rack=own, rules=rules), other, words


@pytest.mark.parametrize("seed", range(30))
def test_the_endgame_agrees_with_brute_force(seed):
    position, other, words = small_ending(seed)
    kit, turns = kit_of(position, lexicon_of(words)), 2 * position.game.last_round
    racks = Racks(kit.counts(position.rack))
    moves = Moves(kit, kit.board, racks, racks.whole, every_blank=True)
    endgame = Endgame(kit, moves, kit.counts(other), np.ones(len(moves), bool), np.array([], int), turns)

    endgame.search(10**7, 3, bool)

    expected = sorted(final_gain(position, other, words, turns), reverse=True)
    assert endgame.is_exact and sorted(endgame.values().values(), reverse=True)[:3] == expected[:3]


def test_an_endgame_s_line_can_be_played_and_comes_to_its_outcome():
    answer = solve(ENDING, Search(built_in))
    best, position, lead = answer.solutions[0][0], ENDING, ENDING.lead
    racks = [Counter(ENDING.rack), Counter(answer.unseen)]
    assert answer.in_bag == 0 and best.line
    for turn, step in enumerate([best, *best.line]):
        tiles = laid(position, step)
        assert Counter(tiles.values()) <= racks[turn % 2] and step.score == points(position, tiles, ())
        racks[turn % 2] -= Counter(tiles.values())
        position, lead = replace(position, board=position.board.changed(tiles)), lead + (-1) ** turn * step.score
    own, other = (sum(ENDING.values[tile] for tile in rack.elements()) for rack in racks)
    assert best.outcome == lead + (other - own) * (1 if all(racks) else 2)
    outcomes = [move[0].outcome for move in answer.solutions if not move[0].doubtful]
    assert outcomes == sorted(outcomes, reverse=True)


def test_the_unseen_tiles_are_the_set_less_the_board_and_the_rack():
    answer = advice("QZ?XJKA", replace(CAT, blanks=frozenset({(7, 7)})))
    unseen = Counter(answer.unseen)
    assert (unseen.total(), answer.in_bag, answer.notices) == (90, 83, ())
    assert (unseen["C"], unseen["A"], unseen["T"], unseen["?"], unseen["Q"]) == (2, 7, 5, 0, 0)


@pytest.mark.parametrize(("rack", "bag", "code"), [("QQAEINR", None, "surplus-tiles"), ("SOAEINR", 80, "miscount")])
def test_tiles_that_do_not_add_up_are_not_tracked(rack, bag, code):
    answer = advice(rack, bag=bag)
    assert (answer.unseen, [notice.code for notice in answer.notices]) == (None, [code])


def test_a_simulation_repeats_and_knows_who_is_ahead():
    def chances(scores):
        search = Search(built_in, time_limit=0.2, improve=True, started=float("inf"))
        return [move[0].wins for move in solve(Scrabble(board=CAT, rack="BDEIOUW", scores=scores), search).solutions]

    ahead, behind = chances((150, 10)), chances((10, 150))
    assert ahead == chances((150, 10))
    assert min(ahead) > 0.85 and max(behind) < 0.25


@pytest.mark.parametrize("move", ["scat", "8G SCAT", "S... 8g", "SCAT at row 8, column 7, across", "scat 8,7"])
def test_the_player_s_move_is_ranked_however_it_is_written(move):
    answer = advice("SUUVWIO", move=move, search={"top": 3})
    own = answer.own_move
    assert (own.move.word, own.move.score, own.move.path[0]) == ("SCAT", 6, (7, 6))
    assert 1 < own.rank <= own.among and own.move.cost > 5 and own.why
    assert own.move in [solution[0] for solution in answer.solutions]


def test_a_review_takes_swaps_and_passes_and_names_a_move_that_cannot_be():
    best = advice("SUUVWIO").solutions[0][0]
    assert advice("SUUVWIO", move=f"swap {best.swap}" if best.swap else best.word).own_move.rank == 1
    assert advice("SUUVWIO", move="pass").own_move.move.swap == ""
    for move in ("G8 SCAT", "swap ZZ", "ZEBRA"):
        answer = advice("SUUVWIO", move=move)
        assert (answer.own_move, [notice.code for notice in answer.notices]) == (None, ["not-a-move"])


def test_self_play_keeps_every_tile_and_ends():
    kit = kit_of(Scrabble(board=BARE))
    rng, judge = np.random.default_rng(0), Judge(kit)
    tables = fit_scrabble.new_games(kit, 2, rng)
    whole = tables.pools + tables.own
    while not tables.is_over.any():
        moves = tables.moves(kit)
        swaps = np.flatnonzero((moves.word == NO_WORD) & (moves.spent == 3) & (moves.board == 0))
        chosen = tables.best(judge, moves)
        chosen[0] = swaps[0] if len(swaps) and rng.random() < 0.2 else chosen[0]
        tables.play(moves, chosen, rng)
        codes = tables.boards[:, : kit.first_down]
        played = [np.bincount(row[row < 64].clip(max=kit.blank), minlength=len(kit.tiles)) for row in codes]
        assert (tables.pools + tables.own + played == whole).all()
    assert not tables.in_bag[tables.is_over].any()


def test_the_last_tiles_are_simulated_unasked_unless_the_board_is_from_a_screenshot():
    lifted = [cell for cell in ENDING.letters if cell not in ENDING.board.blanks][:10]
    position = replace(ENDING, board=ENDING.board.changed(dict.fromkeys(lifted, "_")))
    position = replace(
        position, rack=ENDING.rack + "".join(ENDING.letters[cell] for cell in lifted[: 7 - len(ENDING.rack)])
    )
    typed, pictured = (
        solve(replace(position, pictured=is_so), Search(built_in, time_limit=99)) for is_so in (False, True)
    )
    assert 0 < typed.in_bag < 8 and typed.solutions[0][0].wins and not typed.notices
    assert (pictured.solutions[0][0].wins, [notice.code for notice in pictured.notices]) == (None, ["nearly-over"])

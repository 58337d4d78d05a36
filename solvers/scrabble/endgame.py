"""The search of a game's end, when the bag is empty and both racks are known.

It is a minimax over a tree that grows where that is likeliest to change the answer. A new branch is played out to the
end by the most promising moves, so every value is the result of a real line. Each round then tries other moves for one
side against the other side's best so far. When there is none left to try, the values are exact.

node    a position. Its edges are its moves, and its value is what its mover gains on the other side from then on.
regret  how much the moves that lead to a node give away, as far as is known
"""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.lexicon import NO_WORD
from solve_shot.solvers.scrabble.kit import Boards, Counts, Flags, Floats, Kit, Numbers
from solve_shot.solvers.scrabble.moves import Layings, Moves, greatest
from solve_shot.solvers.scrabble.rack import Racks

NEVER = 10**6
FEWEST_BRANCHES, GROWTH = 32, 0.06  # that are begun in a round: at least so many, or this share of the nodes
LAST_NEW_MOVE = 0.75  # of the work; the rest tests the first moves that have been tried
CALL_WORK, BOARD_WORK = 1500, 200  # what a search for moves costs besides those that it finds, in moves
ASIDE = 6  # the most points of regret for a first move whose value is wanted, though it is not the best
PATIENCE = 0.5  # points of regret for each point by which a move looks worse than the most promising
DETOUR = 1.5  # points of regret for each doubling of a move's rank


def settlement(kit: Kit, own: Numbers, other: Numbers, is_out: Flags) -> Numbers:
    """What the last mover gains at the end, by the points on each rack."""
    return np.asarray(0 * own if kit.rules.last_round else np.where(is_out, 2 * other, other - own))


def promise(moves: Moves, other: Numbers) -> Floats:
    """By move, a guess at its value. `other` is the points on the opponent's rack, by board."""
    racks, held = moves.racks, moves.held[moves.board]
    if moves.kit.rules.last_round:
        return moves.score.astype(np.float32)
    # A leave that makes a word now will probably go out next turn.
    bare = racks.bare[racks.owner[held]]
    places = moves.board * int((racks.whole - racks.bare).max() + 1)
    best = np.zeros(places.max() + len(racks.sizes), np.intp)
    np.maximum.at(best, places + held - moves.leave, moves.score)
    then, kept, other = (
        best[places + moves.leave - bare],
        (racks.counts @ moves.kit.values)[moves.leave],
        other[moves.board],
    )
    later = np.where(then > 0, 0.7 * then + 0.5 * other - 0.5 * kept, -1.0 * kept)
    return np.asarray(moves.score + np.where(moves.leave == bare, 2 * other + 20, later), np.float32)


class Step(NamedTuple):
    """One move of a line. A pass has NO_WORD."""

    word: int
    start: int
    score: int


class _Edges(NamedTuple):
    """A node's lie together, from the most promising."""

    move: Numbers  # its place among the moves that were found with it
    word: Numbers
    start: Numbers
    score: Numbers
    leave: Numbers
    settlement: Numbers  # NEVER, unless it ends the game
    doubt: Floats  # the regret that it is expected to have
    places: NDArray[np.int16]
    codes: NDArray[np.uint8]


class _Nodes(NamedTuple):
    boards: Boards
    other: Numbers  # the opponent's leave
    depth: Numbers
    parent: Numbers
    edge: Numbers  # from the parent
    untried: Numbers  # its first such edge
    beyond: Numbers  # the edge after its last; one where the game is over has none


Table = TypeVar("Table", _Edges, _Nodes)


def _joined(parts: list[Table]) -> Table:
    return type(parts[0])(*map(np.concatenate, zip(*parts, strict=True)))


def _rows(table: Table, which: Numbers) -> Table:
    return type(table)(*(column[which] for column in table))  # type: ignore[arg-type]


class Endgame:
    """`first` has the moves of one board, of which those that are `allowed` compete, and the `asked` get values too.

    `turns` is how many are left, in a game that counts them.
    """

    def __init__(self, kit: Kit, first: Moves, other: Counts, allowed: Flags, asked: Numbers, turns: int = 0) -> None:
        self.kit, self.turns = kit, turns
        self.racks = Racks(np.concatenate([first.racks.counts[first.held], other]))
        self.points = self.racks.counts @ kit.values
        self.allowed, self.asked = allowed, np.isin(np.arange(len(first)), asked)
        self.work, self.edge_count, self.is_exact = 0, 0, False
        zero = np.zeros(1, np.intp)
        self.nodes = _Nodes(first.boards, self.racks.whole[1:], *(zero.copy() for _ in range(5)))
        self.edges = self._opened(self.nodes, zero, first, zero > 0)
        self.value = self.best = zero  # by node: its value, and its best child

    def search(self, work: int, count: int, expired: Callable[[], bool]) -> None:
        """For the values of the best `count` first moves."""
        edges = np.arange(min(self.asked.sum() + max(count, FEWEST_BRANCHES), self.edge_count))
        parents = 0 * edges
        while len(edges):
            self._play_out(parents, edges)
            self._back_up()
            regrets = self._regrets(count)
            if self.work > LAST_NEW_MOVE * work and (regrets[1:] < NEVER).any():
                regrets[0] = NEVER
            parents, edges = self._branches(regrets)
            if len(edges) and (self.work > work or expired()):
                return
        self.is_exact = True

    def values(self) -> dict[int, int]:
        """Of the first moves that were tried."""
        firsts = np.flatnonzero(self.nodes.depth == 1)
        edges = self.nodes.edge[firsts]
        values = self.edges.score[edges] - self.value[firsts]
        return dict(zip(self.edges.move[edges].tolist(), values.tolist(), strict=True))

    def line(self, move: int) -> list[Step]:
        """The best play after a first move that was tried."""
        nodes, edges, steps = self.nodes, self.edges, []
        node = np.flatnonzero((nodes.depth == 1) & (edges.move[nodes.edge] == move))[0]
        while node := self.best[node]:
            edge = nodes.edge[node]
            steps.append(Step(int(edges.word[edge]), int(edges.start[edge]), int(edges.score[edge])))
        return steps

    def _opened(self, nodes: _Nodes, live: Numbers, moves: Moves, passed: Flags) -> _Edges:
        """The edges of the `live` ones among these new nodes, which learn where they lie."""
        board, other = moves.board, self.points[nodes.other[live]]
        guesses, is_out = promise(moves, other), self.racks.sizes[moves.leave] == 0
        is_last = (nodes.depth[live] + 1 == self.turns)[board]
        ends = is_last if self.turns else is_out | (passed[board] & (moves.word == NO_WORD))
        settled = np.where(ends, settlement(self.kit, self.points[moves.leave], other[board], is_out), NEVER)
        if self.edge_count:  # of the moves that end the game, only the best matters
            is_kept = ~ends
            is_kept[greatest(np.where(ends, moves.score + settled, -NEVER), board, len(live))] = True
        else:
            is_kept = self.allowed | self.asked
            guesses[self.asked] = guesses.max() + 1

        order = np.flatnonzero(is_kept)
        order = order[np.argsort(board[order] * 4096.0 - guesses[order], kind="stable")]
        bounds = np.searchsorted(board[order], np.arange(len(live) + 1))
        nodes.untried[live], nodes.beyond[live] = self.edge_count + bounds[:-1], self.edge_count + bounds[1:]
        self.edge_count += len(order)
        self.work += CALL_WORK + BOARD_WORK * len(live) + len(moves)
        guesses, first = guesses[order], bounds[board[order]]
        doubt = PATIENCE * (guesses[first] - guesses) + DETOUR * np.log2(np.arange(len(order)) - first + 1)
        word, start, score, leave = (column[order] for column in (moves.word, moves.start, moves.score, moves.leave))
        return _Edges(order, word, start, score, leave, settled[order], doubt.astype(np.float32), *moves.layings(order))

    def _play_out(self, parents: Numbers, chosen: Numbers) -> None:
        """Takes these edges, and then the most promising ones until the game is over."""
        np.add.at(self.nodes.untried, parents, 1)
        all_nodes, all_edges, count = [self.nodes], [self.edges], len(self.nodes.depth)
        above, edges = _rows(self.nodes, parents), _rows(self.edges, chosen)
        while True:
            boards, none = Layings(edges.places, edges.codes).on(above.boards, self.kit), 0 * chosen
            all_nodes.append(nodes := _Nodes(boards, edges.leave, above.depth + 1, parents, chosen, none, none.copy()))
            if not len(live := np.flatnonzero(edges.settlement == NEVER)):
                break
            moves, before = (
                Moves(self.kit, boards[live], self.racks, above.other[live], every_blank=True),
                self.edge_count,
            )
            all_edges.append(self._opened(nodes, live, moves, edges.word[live] == NO_WORD))
            parents, chosen, count = count + live, nodes.untried[live], count + len(chosen)
            nodes.untried[live] += 1
            above, edges = _rows(nodes, live), _rows(all_edges[-1], chosen - before)
        self.nodes, self.edges = _joined(all_nodes), _joined(all_edges)

    def _levels(self) -> list[Numbers]:
        return [np.flatnonzero(self.nodes.depth == depth) for depth in range(1, self.nodes.depth.max() + 1)]

    def _gains(self, nodes: Numbers) -> Numbers:
        """For the players who moved to these nodes."""
        return np.asarray(self.edges.score[self.nodes.edge[nodes]] - self.value[nodes])

    def _back_up(self) -> None:
        self.value, self.best = -self.edges.settlement[self.nodes.edge], 0 * self.nodes.edge
        for level in reversed(self._levels()):
            parents, family = np.unique(self.nodes.parent[level], return_inverse=True)
            self.best[parents] = best = level[greatest(self._gains(level), family, len(parents))]
            self.value[parents] = self._gains(best)

    def _regrets(self, count: int) -> Floats:
        """By node; NEVER if it has no edge left, or if no move there could change the answer."""
        nodes, (firsts, *levels) = self.nodes, self._levels()
        regrets, strayed = np.zeros(len(nodes.depth), np.float32), np.zeros((2, len(nodes.depth)), bool)  # by side
        moves, gains = self.edges.move[nodes.edge[firsts]], self._gains(firsts)
        ranked = np.lexsort((-gains, ~self.allowed[moves]))
        strayed[0, firsts[ranked[count:]]] = ~self.asked[moves[ranked[count:]]]
        losses = np.abs(gains[ranked[0]] - gains)
        regrets[firsts] = np.where(strayed[0, firsts], losses, losses.clip(max=ASIDE)) + DETOUR
        regrets[firsts[ranked[0]]] = 0
        for depth, level in enumerate(levels, 1):
            parents = nodes.parent[level]
            is_astray = self.best[parents] != level
            strayed[:, level] = strayed[:, parents]
            strayed[depth % 2, level] |= is_astray
            regrets[level] = regrets[parents] + self.value[parents] - self._gains(level) + DETOUR * is_astray
        is_idle = strayed[1 - nodes.depth % 2, np.arange(len(regrets))] | (nodes.untried == nodes.beyond)
        return np.where(is_idle, np.float32(NEVER), regrets)

    def _branches(self, regrets: Floats) -> tuple[Numbers, Numbers]:
        """The untried edges of least regret, with their nodes."""
        nodes, doubt, wanted = self.nodes, self.edges.doubt, max(FEWEST_BRANCHES, int(GROWTH * len(regrets)))
        open_nodes = np.flatnonzero(regrets < NEVER)
        open_nodes = open_nodes[np.argsort(regrets[open_nodes] + doubt[nodes.untried[open_nodes]])[:wanted]]
        many = (nodes.beyond - nodes.untried)[open_nodes].clip(max=wanted)
        parents = open_nodes.repeat(many)
        edges = np.arange(len(parents)) + (nodes.untried[open_nodes] + many - many.cumsum()).repeat(many)
        least = np.argsort(regrets[parents] + doubt[edges], kind="stable")[:wanted]
        return parents[least], edges[least]

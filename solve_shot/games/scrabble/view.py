"""Each solution is one move: its main word, and then the words that it makes across that one."""

from collections.abc import Sequence

from solve_shot import console, directions
from solve_shot.solvers.answer import Entry, Solution
from solve_shot.solvers.board import EMPTY
from solve_shot.solvers.lock import Lock
from solve_shot.solvers.scrabble.puzzle import Formed, Scrabble, laid
from solve_shot.view import Changes, View


class ScrabbleView(View[Scrabble]):
    numbered = False
    one_move = True
    solutions_heading = "Moves, best first"

    def marks(self, entry: Entry) -> list[str]:
        if not isinstance(entry, Formed):
            return []
        risk = f"worth a try for {entry.gain} more" if entry.gain else "may be refused"
        return (super().marks(entry) or ["cross-word"]) + [risk] * entry.doubtful

    def whereabouts(self, entry: Entry) -> str:
        return f"{directions.place(entry.path[0])}, {'across' if entry.path[0][0] == entry.path[1][0] else 'down'}"

    def headline(self, solution: Solution) -> str:
        main = solution[0]
        return f"{main.word}, {super().marks(main)[0]}, {self.whereabouts(main)}; {'; '.join(self.details(solution))}"

    def details(self, solution: Solution) -> list[str]:
        """What a player should know of a move besides its word, place and score."""
        main, letters = solution[0], laid(self.puzzle, solution[0])
        keeps = f"keeps {main.leave}" if main.leave else "plays every tile"
        return [
            keeps + f" ({main.leave_worth:+.0f})" * (self.puzzle.order == "leave" and bool(main.leave)),
            *(f"a blank as {letters[cell]}" for cell in main.blanks),
            *self.risk_details(main),
        ]

    def risk_details(self, main: Entry) -> list[str]:
        doubt = f"{' or '.join(main.risks)} may be refused" + f" ({1 - main.chance:.0%} risk)" * bool(main.chance)
        return [f"worth a try for {main.gain} more"] * bool(main.gain) + [doubt] * main.doubtful

    def lines(self, solution: Solution) -> console.Text:
        main, *crossed = solution
        letters = laid(self.puzzle, main)
        blanks = main.blanks if isinstance(main, Formed) else ()
        shown = {cell: letter.lower() if cell in blanks else letter for cell, letter in letters.items()}
        yield from console.grid(self.puzzle.board.changed(shown), bracketed=letters)
        yield ""
        for line in console.wrapped(self.headline(solution)):
            yield console.styled(line, console.BOLD)
        if crossed:
            yield from console.wrapped(f"It also makes {', '.join(entry.word for entry in crossed)}.")

    def defined(self, solution: Solution) -> Sequence[Entry]:
        """The move's own word, and those of its cross-words and of the other moves that a player may not know."""
        others = (move[0] for move in self.answer.solutions)
        return [solution[0], *super().defined((*solution[1:], *others))]

    def is_sure(self, entry: Entry) -> bool:
        return False

    def took(self, entry: Entry) -> Changes:
        """The game takes all of a move or none of it."""
        move = next((move for move in self.answer.solutions if entry in move), (entry,))
        return {"lock": tuple(Lock(word.word, word.path) for word in move)}

    def refused(self, entry: Entry) -> Changes:
        """Of a move that was in doubt, it is the doubtful word that the game refused."""
        return super().refused(Entry(entry.risks[0], ()) if len(entry.risks) == 1 else entry)

    def untried(self, entry: Entry) -> Changes:
        return super().untried(entry) | {"lock": ()}

    def hidden_places(self, entry: Entry) -> list[int]:
        """The first hint gives the squares alone, and each further one a tile."""
        return [0, *(place for place, cell in enumerate(entry.path) if cell not in self.puzzle.letters)]

    def start_of(self, entry: Entry, reveal: int) -> Entry:
        hidden, tiles = self.hidden_places(entry)[reveal:], self.puzzle.tiles_of(entry.word)
        return Entry("".join(EMPTY if n in hidden else letter for n, letter in enumerate(tiles)), entry.path)

    def hint_lines(self) -> console.Text:
        if entry := self.next_word():
            yield f"Hint: play at {self.whereabouts(entry)}: {console.styled(' '.join(entry.word), console.BOLD)}"
        else:
            yield "The move has been played."


VIEW = ScrabbleView

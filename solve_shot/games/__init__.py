"""The table of games. Functions are named, not imported, so that a job loads only its own game."""

from typing import NamedTuple


class Game(NamedTuple):
    name: str
    title: str
    clues: tuple[str, ...]  # the header keys that it uses
    fills_cells: bool = False  # its board has empty cells to write in

    @property
    def solver(self) -> str:
        return f"solve_shot.solvers.{self.name}:solve"

    @property
    def recogniser(self) -> str:
        return f"solve_shot.games.{self.name}.interpret:recognise"

    @property
    def painter(self) -> str:
        return f"solve_shot.games.{self.name}.paint:paint"

    @property
    def assumed(self) -> str:
        """The notice for when this game is a guess."""
        return f"The game was assumed to be {self.title}. If it is another, choose it (--game NAME)."


# An image is tried against the games in this order, until one is sure of it.
GAMES = {
    game.name: game
    for game in (
        Game("wheel", "Letter wheel", ("wheel", "lengths", "hints"), fills_cells=True),
        Game("wordbrain", "WordBrain", ("lengths", "hints", "theme")),
        Game("strands", "Strands", ("theme", "count")),
        Game("wordsearch", "Word search", ("words", "lengths", "theme")),
        Game("boggle", "Boggle", ()),
        Game("crossword", "Crossword", ("words",), fills_cells=True),
    )
}

"""Word search: a band along each word, on the board's own letters."""

from solve_shot.games.wordsearch.view import WordSearchView
from solve_shot.overlay.canvas import MOST_TAGS, Canvas
from solve_shot.overlay.subject import Subject

_FEWEST_UNLISTED = 10


def paint(subject: Subject[WordSearchView]) -> Canvas[WordSearchView]:
    canvas = Canvas(subject)
    canvas.colour_apart()
    board, words = (
        canvas.board,
        [canvas.alone] if canvas.alone else canvas.waiting[: min(_most_words(canvas), MOST_TAGS)],
    )
    played = [] if canvas.alone else canvas.played[:MOST_TAGS]
    for word in played:
        board.streak(word.entry.path, word.colour, played=True)
    for word in words:
        board.streak(word.entry.path, word.colour)
    for word in words:
        board.start(word.entry.path[0], word.colour)
    for word in () if canvas.alone else words:
        board.number(word.entry.path, word.number, word.colour)
    canvas.name([*words, *played])
    canvas.mention("Not drawn" if canvas.view.puzzle.words else "Less likely", canvas.waiting[len(words) :])
    return canvas


def _most_words(canvas: Canvas[WordSearchView]) -> int:
    """With no list, words that are there by chance would bury the likely ones."""
    puzzle = canvas.view.puzzle
    if puzzle.words:
        return len(canvas.words)
    return len(puzzle.lengths) or max(_FEWEST_UNLISTED, len(puzzle.board.tiles) // 12)

"""Word search: a band along each word, on the board's own letters."""

from solve_shot.overlay.scene import Scene

_FEWEST_UNLISTED = 10


def paint(scene: Scene) -> None:
    scene.colour_apart()
    board, words = scene.board, [scene.alone] if scene.alone else scene.waiting[: _most_words(scene)]
    played = [] if scene.alone else scene.played
    for word in played:
        board.streak(word.entry.path, word.colour, played=True)
    for word in words:
        board.streak(word.entry.path, word.colour)
    for word in words:
        board.start(word.entry.path[0], word.colour)
    for word in () if scene.alone else words:
        board.number(word.entry.path, word.number, word.colour)
    scene.name([*words, *played])
    scene.mention("Less likely", scene.waiting[len(words) :])


def _most_words(scene: Scene) -> int:
    """With no list, words that are there by chance would bury the likely ones."""
    puzzle = scene.result.puzzle
    if puzzle.words:
        return len(scene.words)
    return len(puzzle.lengths) or max(_FEWEST_UNLISTED, len(puzzle.board.tiles) // 12)

"""An answer as a player meets it: its words in turn, its hints, and what taking or refusing a word means.

Each game subclasses this where it differs. The terminal, the overlay and the pages all go by it.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Generic, NamedTuple

from solve_shot import console, directions
from solve_shot.actions import Action, OwnPuzzle, Prompt, Refused, Took
from solve_shot.clues import parse_locks
from solve_shot.fields import Field, Reply
from solve_shot.solvers.answer import Answer, Entry, Solution
from solve_shot.solvers.board import BLANK, EMPTY, Cell
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.language import ENGLISH
from solve_shot.solvers.lock import Lock
from solve_shot.solvers.notice import Notice

OWN_WORD = Field("lock", parse_locks, "The word that the game took", "", default=())
UNSETTLED = Notice("unsettled", "This hint is from an answer that does not settle the puzzle.")
_MOST_DEFINED = 12
_LONGEST_NAME = 18  # a longer word does not push the other words' directions aside


class Offer(NamedTuple):
    """A place that is still open, and the words that the player may write there."""

    group: str
    name: str
    pattern: str
    locks: tuple[Lock, ...]
    failed: bool = False  # it could not be filled
    clue: str = ""


class Table(NamedTuple):
    heading: str
    rows: Sequence[Sequence[str]]  # the first names the columns


@dataclass(frozen=True)
class WordedHint(Answer):
    hint: tuple[str, ...] = ()  # lines, of which some may be a table's


class MeaningHint(WordedHint):
    """It holds no letter of the next word, and no place."""


@dataclass(frozen=True)
class View(Generic[OwnPuzzle]):
    puzzle: OwnPuzzle
    answer: Answer
    hinted: bool = False  # the answer is cut down to a hint
    actions: tuple[Action, ...] = ()  # those that led to this puzzle

    numbered: ClassVar[bool] = True  # the overlay numbers the words
    small_boards: ClassVar[bool] = False  # the whole answer cannot be drawn on the board itself
    message_first: ClassVar[bool] = False  # nothing after it is worth playing
    in_order: ClassVar[bool] = False  # a word can be played only after those before it
    one_move: ClassVar[bool] = False  # a solution is a single move, named by its first word, so a page steps by those
    hints_by_meaning: ClassVar[bool] = True  # what the next word means spoils less than its first letter
    solutions_heading: ClassVar[str] = "Solutions, likeliest first"
    replies: ClassVar[tuple[Reply, ...]] = ()  # if there are any, a page asks for them in place of "Took it"
    has_phrases: ClassVar[bool] = False  # what is typed with a space in it is one answer
    step_name: ClassVar[str] = "word"

    @property
    def title(self) -> str:
        """What the player calls the game, if that is not its usual title."""
        return ""

    @property
    def ending(self) -> str:
        """How the game ended; nothing, while there is more to play."""
        return f"Every {self.step_name} is played" if self.answer.status == "solved" and not self.next_word() else ""

    @property
    def longer(self) -> str:
        """What a page calls a search for the whole time limit; nothing, if that could find no more."""
        return "" if self.answer.exhaustive or self.caveat or self.ending else "Search longer"

    def steps(self, solution: Solution) -> Sequence[Entry]:
        """What the player does, in turn. Where a solution is one move, the first names it."""
        return solution

    def parts(self, solution: Solution) -> dict[str, Any]:
        """A solution in the JSON: its `words`, and whatever else the player does."""
        return {"words": solution}

    def touched(self, entries: Sequence[Entry]) -> Sequence[Sequence[Cell | str]]:
        """What a finger goes to for each of a solution's words or steps: cells, and the letters of keys or tiles."""
        fold = self.puzzle.language.fold
        return [list(fold(entry.word)) if self.ring or not entry.path else entry.path for entry in entries]

    def check(self) -> Iterable[Notice]:
        """What the answer shows to be doubtful in a puzzle that was read from an image."""
        return ()

    @property
    def suspects(self) -> list[Cell]:
        """The cells that the answer shows to be doubtful."""
        return []

    @property
    def caveat(self) -> str | None:
        """Why a solution must not pass for the answer. With one, a solution is shown only on request."""
        return None

    @property
    def ring(self) -> str:
        """The letters that lie on a ring, clockwise."""
        return ""

    def offers(self) -> Sequence[Offer]:
        return ()

    def marks(self, entry: Entry) -> list[str]:
        """What to say beside a word."""
        points = [] if entry.score is None else [f"{entry.score:,} point{'s' * (entry.score != 1)}"]
        return points + ["bonus"] * entry.bonus

    def details(self, solution: Solution) -> list[str]:
        """What else a player should know of a solution that is one move."""
        return []

    def meaning(self, entry: Entry) -> str:
        """It is looked up only when it is shown, since a board may have thousands of words."""
        from solve_shot.solvers.lexicon.meanings import meaning_of  # it brings numpy

        is_whole = entry.played or not self.hinted
        return meaning_of(entry.word) if is_whole and self.puzzle.language == ENGLISH else ""

    def defined(self, solution: Solution) -> Sequence[Entry]:
        """The words whose meanings are given unasked: the first few that a player may not know."""
        from solve_shot.solvers.lexicon.meanings import is_everyday

        offered = [entry for entry in solution if not entry.played and not entry.bonus][:_MOST_DEFINED]
        return [entry for entry in offered if self.meaning(entry) and not is_everyday(entry.word)]

    def is_sure(self, entry: Entry) -> bool:
        """May a player who went past this word, and said nothing, be taken to have played it?"""
        return not self.caveat

    def numbers(self, entries: Sequence[Entry]) -> list[int]:
        return list(range(1, len(entries) + 1))

    def whereabouts(self, entry: Entry) -> str:
        return directions.start(entry.path)

    def headline(self, solution: Solution) -> str | None:
        """A whole solution in one line, for a game whose solutions are a list to choose from."""
        return None

    def loose_ends(self, longest_leftover: int) -> list[str]:
        """A line each for what the solutions leave undone."""
        answer, lines = self.answer, []
        if answer.missing and (missing := ", ".join(answer.missing)) not in (answer.message or ""):
            lines.append(f"Not found: {missing}")
        if answer.leftover and len(answer.leftover) <= longest_leftover:
            lines.append(f"Left over: {answer.leftover}")
        return lines

    def remarks(self) -> list[str]:
        """Lines to show under any of the solutions."""
        return []

    def tables(self) -> Sequence[Table]:
        """For a page, under the remarks."""
        return ()

    def open_boards(self) -> Sequence[str]:
        """The name of each board that will reply to the next word: none, once all are won."""
        return [""]

    @property
    def word_length(self) -> int:
        """Of a word that gets replies."""
        return self.puzzle.board.width

    def took_label(self, entry: Entry) -> str:
        return "Took it"

    def took(self, entry: Entry) -> Action:
        return Took(entry.word, entry.path)

    def refused(self, entry: Entry) -> Action | None:
        """None for a step that the game cannot refuse."""
        return Refused(entry.word)

    def prompts(self) -> Sequence[Prompt]:
        """What else the player can do. For a page of hints `hinted` is set, though the answer is whole."""
        return [] if self.replies else [Prompt("own-word", "I played another word", self.own_words, (OWN_WORD,))]

    @classmethod
    def apart(cls, typed: Iterable[Lock]) -> list[Lock]:
        return [Lock(part, path) for word, path in typed for part in ([word] if cls.has_phrases else word.split())]

    def own_words(self, lock: Sequence[Lock]) -> list[Action]:
        if not (words := self.apart(lock)):
            raise InputError("Type the word that the game took.")
        return [self.took(Entry(*word) if word.path else self.found(word.word)) for word in words]

    def found(self, word: str) -> Entry:
        """A word that was typed has no tiles, but it gets them if the solutions have it in one place only."""
        fold, places = self.puzzle.language.fold, {}
        for solution in self.answer.solutions:
            waiting = [entry for entry in solution if not entry.played]
            for entry in waiting[:1] if self.in_order else waiting:
                if fold(entry.word) == fold(word):
                    places[entry.path] = entry
        if not places and any(fold(e.word) == fold(word) and e.played for s in self.answer.solutions[:1] for e in s):
            raise InputError(f"{word} has been played already.")
        return places.popitem()[1] if len(places) == 1 else Entry(word, ())

    def written_in(self) -> Mapping[Cell, str]:
        """The letters that the player's own words put in empty cells."""
        return {}

    def next_word(self) -> Entry | None:
        return next((e for best in self.answer.solutions[:1] for e in self.steps(best) if not e.played), None)

    def hinted_word(self) -> Entry | None:
        """The word that the last hint names."""
        return self.next_word()

    def hidden_places(self, entry: Entry) -> list[int]:
        """The places in a word that a hint gives away in turn."""
        return list(range(len(entry.path) or len(entry.word)))

    def hint(self, reveal: int) -> Answer:
        """The next word to play, as far as the first `reveal` of its hidden places, and nothing that spoils."""
        answer, entry = self.answer, self.next_word()
        shown = ((self.start_of(entry, reveal),),) if entry else answer.solutions[:1]
        reasons = (UNSETTLED,) * bool(shown and answer.reasons) + _unspoilt(answer.reasons)
        return Answer(answer.status, shown, reasons, _unspoilt(answer.notices), exhaustive=answer.exhaustive)

    def before_hint(self) -> Answer:
        """What a player may see before asking for one: only what was played."""
        hint = self.hint(1)
        played = tuple(entry for solution in hint.solutions for entry in solution if entry.played)
        return Answer(hint.status, (played,) * bool(played), hint.reasons, hint.notices, exhaustive=hint.exhaustive)

    def meaning_clue(self) -> str:
        """What the next word means, if that can be said without spoiling it."""
        from solve_shot.solvers.lexicon.meanings import clue_to  # it brings numpy

        entry = self.next_word()
        clue = clue_to(entry.word) if entry and self.hints_by_meaning and self.meaning(entry) else ""
        return clue and f"Hint: the next word {clue}."

    def meaning_hint(self) -> Answer:
        before = self.before_hint()
        if not self.next_word():
            return self.hint(1)
        lines = (self.meaning_clue() or "No meaning can be given for the next word. Ask for the next hint.",)
        return MeaningHint(**vars(replace(before, solutions=before.solutions or ((),))), hint=lines)

    def start_of(self, entry: Entry, reveal: int) -> Entry:
        from solve_shot.solvers.trace import face  # it brings numpy

        language, places = self.puzzle.language, self.hidden_places(entry)
        letters = language.fold(entry.word)
        tiles = places[reveal - 1] + 1 if reveal <= len(places) else len(letters)
        spelt = 0 if entry.path else tiles
        for cell in entry.path[:tiles]:
            choices = face(self.puzzle.board.tiles[cell], language).choices
            spelt += next((len(choice) for choice in choices if letters.startswith(choice, spelt)), 1)
        return Entry(letters[:spelt], entry.path[:tiles])

    def hint_text(self) -> Sequence[str]:
        """A hint that is more than the start of a word."""
        return self.answer.hint if isinstance(self.answer, WordedHint) else ()

    def worded(self, hint: Answer, lines: Iterable[str]) -> WordedHint:
        return WordedHint(**vars(hint), hint=tuple(lines))

    def hint_lines(self) -> console.Text:
        if self.hint_text():
            yield from self.hint_text()
            return
        if not (entry := self.next_word()):
            yield "Every word has been played."
            return
        where = f" at {console.winding(entry.path)}" if entry.path else ""
        yield f"Hint: the next word starts with {console.styled(console.plain(entry.word), console.BOLD)}{where}"

    def summary_lines(self) -> console.Text:
        """What is shown in place of a solution that has a caveat."""
        return iter(())

    def lines(self, solution: Solution) -> console.Text:
        yield from self.listed(solution, [console.winding(entry.path) if entry.path else "" for entry in solution])

    def listed(self, entries: Sequence[Entry], routes: Sequence[str]) -> console.Text:
        """Words with the numbers that they have in the overlay."""
        width = min(_LONGEST_NAME, max((len(entry.word) for entry in entries), default=0))
        for number, entry, route in zip(self.numbers(entries), entries, routes, strict=True):
            word = console.plain(entry.word).ljust(width)
            marks = "".join(f"  ({mark})" for mark in [*self.marks(entry), *["played"] * entry.played])
            line = f"{number:>3}  {word if entry.played else console.styled(word, console.BOLD)}  {route}{marks}"
            yield console.styled(line.rstrip(), console.DIM) if entry.played else line.rstrip()


class SlotView(View[OwnPuzzle]):
    """Of a game whose words are written into empty cells."""

    numbered = False

    def hidden_places(self, entry: Entry) -> list[int]:
        return [place for place, tile in enumerate(self.slot_of(entry)) if tile in (EMPTY, BLANK) or "/" in tile] or [0]

    def slot_of(self, entry: Entry) -> Sequence[str]:
        """What the word's slot shows already."""
        return [self.puzzle.board.tiles[cell] for cell in entry.path]

    def letters_of(self, entries: Iterable[Entry]) -> dict[Cell, str]:
        """The letters that these words put in their cells."""
        fold, tiles, letters = self.puzzle.language.fold, self.puzzle.board.tiles, {}
        for entry in entries:
            rest = fold(entry.word)
            for cell in entry.path:
                size = max(1, len(fold(tiles[cell])))  # a given cell may hold several letters
                letters[cell], rest = rest[:size], rest[size:]
        return letters

    def written_in(self) -> Mapping[Cell, str]:
        tiles = self.puzzle.board.tiles
        placed = [Entry(*lock) for lock in self.puzzle.lock if tiles.keys() >= {*lock.path}]
        seated = [e for best in self.answer.solutions[:1] for e in best if e.played and e.word in self.puzzle.locked]
        return self.unwritten(self.letters_of(placed + seated))

    def unwritten(self, letters: Mapping[Cell, str]) -> dict[Cell, str]:
        """Those of the letters whose cells are waiting for one."""
        return {cell: letter for cell, letter in letters.items() if self.puzzle.board.tiles[cell] in (EMPTY, BLANK)}


def _unspoilt(notices: Iterable[Notice]) -> tuple[Notice, ...]:
    return tuple(notice for notice in notices if not notice.spoils)

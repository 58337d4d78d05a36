"""Every game's sample, played at random through the pages' own links and forms. PLAY_SEEDS=20 plays more games."""

import html
import os
import random
import re
from collections import Counter

import pytest

from solve_shot import GAMES
from solve_shot.actions import Took
from solve_shot.server.puzzle_form import FORM_FIELDS

STEPS = 20
SEEDS = range(int(os.environ.get("PLAY_SEEDS", "1")))


def chips(page):
    """The words that the page says were played or refused."""
    labels = (attributes.get("aria-label") or "" for _, attributes in page.elements)
    return Counter(label.removeprefix("Take back ") for label in labels if label.startswith("Take back "))


def said(page):
    found = re.search(r'<p class="said".*?<span>(.*?)</span>', page.html, re.DOTALL)
    return html.unescape(re.sub("<.*?>", "", found[1])) if found else ""


def in_hand(page):
    found = re.search(r'class="caption">\s*<strong.*?>(.*?)</strong>', page.html)
    return page.form(id="dock").fields.get("word") or (found and html.unescape(found[1]))


class Player:
    """Each move returns False if the page does not offer it, and checks the page that it leads to."""

    def __init__(self, visitor, store, game, seed):
        self.visitor, self.store, self.random = visitor, store, random.Random(f"{game} {seed}")
        self.page = visitor.post("/", sample=game)
        self.corrections = {}  # by cell, or by clue
        self.earlier = []

    @property
    def attempt(self):
        return self.store.fetch(self.page.url.split("/")[2])

    def follow(self, link):
        return self.visitor.get(link["href"])

    def open_form(self, page):
        return self.follow(page.all("a", **{"aria-label": "Correct the puzzle"})[0])

    def arrive(self, page, expected, *, undoable=True):
        """A refusal gives its reason and changes nothing; any other page has exactly these words."""
        if page.status == 400:
            assert page.all("p", role="alert")
            page, expected, undoable = self.visitor.get(self.page.address), chips(self.page), False
            assert page.text == self.page.text
        assert page.status == 200
        named = said(page).partition("so taken back: ")[2] if undoable else ""
        assert all(word in named for word in expected - chips(page)), said(page)
        assert not chips(page) - expected
        if undoable:
            assert self.follow(page.all("a", id="undo")[0]).text == self.page.text
        self.earlier.append((self.page, dict(self.corrections)))
        self.page = page
        return undoable

    def look(self):
        links = [
            a for a in self.page.all("a") if re.fullmatch(r"all|previous|word-\d+", a.get("id", "")) and "href" in a
        ]
        return links and [self.arrive(self.follow(self.random.choice(links[:6])), chips(self.page), undoable=False)]

    def go_on(self):
        """To the next word, or to the next hint."""
        if not (links := [a for a in self.page.all("a") if a.get("id") in ("next", "whole", "found") and "href" in a]):
            return False
        page, before = self.follow(self.random.choice(links)), chips(self.page)
        assert chips(page) in (before, before + Counter([in_hand(self.page)] * (not self.attempt.hint)))
        return [self.arrive(page, chips(page), undoable=False)]

    def take(self):
        if not (buttons := self.page.all("button", id="took")):
            return False
        word, before, dock = in_hand(self.page), chips(self.page), self.page.form(id="dock")
        typed = {}
        if "word" in dock.fields and self.random.random() < 0.5:
            word = typed["word"] = "".join(self.random.sample(word, len(word)))
        words = Counter([word])
        if count := re.search(r"All (\d+) played", self.page.text):
            words = Counter(map(html.unescape, re.findall(r"<div><span>(.*?)</span>", self.page.html)[: int(count[1])]))
            words -= Counter(entry.word for entry in self.attempt.result.solutions[0] if entry.played) - before
        page = self.visitor.send(dock, verdict=buttons[0]["value"], **typed)
        assert page.status == 200 or typed
        # A word that was ticked is listed already; the same word may be played twice, in two places.
        return [self.arrive(page, (before | words) + (chips(page) - (before | words) & Counter([word])))]

    def refuse(self):
        if not self.page.all("button", id="refused"):
            return False
        word, dock = in_hand(self.page), self.page.form(id="dock")
        typed = {"word": word[::-1]} if "word" in dock.fields else {}
        page = self.visitor.send(dock, verdict="refused", **typed)
        assert page.status == 200
        refused = said(page).removeprefix("The game refused ").partition(";")[0]
        moves = (move for move in self.attempt.result.solutions if self.attempt.result.view.one_move)
        assert refused in (typed.values() or [word, *(entry.word for move in moves for entry in move)])
        untouched = chips(self.page) - Counter({refused: 9}) if self.attempt.result.view.in_order else chips(self.page)
        if self.attempt.result.view.in_order:  # the ticks after it go with it
            untouched &= chips(page)
        return [self.arrive(page, untouched | Counter({refused: chips(page)[refused] or 1}))]

    def give_own_word(self):
        forms = [form for form in self.page.forms if form.fields.get("prompt") == "own-word" and "lock" in form.fields]
        words = [entry.word for solution in self.attempt.result.solutions for entry in solution[:9]]
        if not forms:
            return False
        word = self.random.choice([*words, "ZZZQ"])
        page = self.visitor.send(forms[0], lock=word.lower())
        return [self.arrive(page, chips(self.page) | Counter({word: chips(page)[word] or 1}))]

    def answer_what_is_needed(self):
        if not (prompt := next((each for each in self.attempt.result.view.prompts() if each.needed), None)):
            return False
        first = prompt.fields[0]
        page = self.visitor.send(self.page.form(id=prompt.name), **{first.name: first.example})
        assert (chips(page) - chips(self.page)).total() == 1
        self.corrections.pop(first.name, None)
        return [self.arrive(page, chips(self.page) | chips(page))]

    def take_back(self):
        controls = [(tag, each) for tag, each in self.page.elements if "Take back" in each.get("aria-label", "")]
        if not controls:
            return False
        tag, control = self.random.choice(controls)
        expected = chips(self.page) - Counter([control["aria-label"].removeprefix("Take back ")])
        if tag == "a":  # a tick, which in a game with an order takes the later ticks with it
            page = self.follow(control)
            return [
                self.arrive(
                    page, expected & chips(page) if self.attempt.result.view.in_order else expected, undoable=False
                )
            ]
        form = next(form for form in self.page.forms if "/untried" in form.attributes.get("action", ""))
        page = self.visitor.send(form, action=control["value"])
        assert page.status == 200
        return [self.arrive(page, expected)]

    def undo(self):
        if not (links := self.page.all("a", id="undo")):
            return False
        page = self.follow(links[0])
        self.page, corrections = next(
            pair for pair in reversed(self.earlier) if (pair[0].url, pair[0].text) == (page.url, page.text)
        )
        self.corrections = dict(corrections)
        return True

    def go_back(self):
        if not self.earlier:
            return False
        self.page, corrections = self.random.choice(self.earlier[-3:])
        self.corrections = dict(corrections)
        assert self.visitor.get(self.page.address).text == self.page.text
        return True

    def changes(self, form):
        """A letter of the board as it was read, or else a clue's letters backwards."""
        start, cells, width = self.attempt.result.opening, form.fields.getlist("cell"), int(form.fields["width"])
        letters = [
            cell
            for cell, tile in start.board.tiles.items()
            if tile.isalpha() and cells[cell[0] * width + cell[1]] == tile
        ]
        clues = [
            name for name, value in start.given.items() if name in form.fields and FORM_FIELDS[name].kind == "letters"
        ]
        clues = [
            name for name in clues if form.fields[name].replace(", ", "").isalpha() and not FORM_FIELDS[name].replies
        ]
        if letters:
            row, column = cell = self.random.choice(letters)
            cells[row * width + column] = letter = self.random.choice("AEST")
            return {"cell": cells}, {cell: letter}
        changed = {name: ", ".join(part[::-1] for part in form.fields[name].split(", ")) for name in clues[:1]}
        return changed, changed

    def correct(self):
        form = self.open_form(self.page)
        fields, corrections = self.changes(form)
        page = self.visitor.submit(form, **fields, hint=self.random.choice(["on", "off"]))
        if page.status == 200:
            sent, now = form.fields.to_dict(flat=False) | fields, self.open_form(page).fields
            assert now.getlist("cell") == sent.get("cell", [])
        expected = chips(self.page)
        if page.status == 200 and "lock" not in form.fields:
            # What an action wrote, and the form then changed, is part of the board and no longer a word to take back.
            expected &= chips(page) + Counter(ban.partition("@")[0] for ban in self.attempt.result.puzzle.ban)
        if self.arrive(page, expected):
            self.corrections |= corrections
        return True

    def mark_corners(self):
        result = self.attempt.result
        if not (result.shot and result.shot.grid) or result.opening.board.height != result.shot.grid.lattice.height:
            return False
        form = self.open_form(self.page)
        corners = self.visitor.submit(form, corners="")
        page = self.visitor.submit(corners, game=result.game)
        if self.arrive(page, chips(self.page)) and self.attempt.result.opening.board == result.opening.board:
            assert "taken back" not in said(page)
            assert self.open_form(page).fields.getlist("cell") == form.fields.getlist("cell")
        return True

    def confirm_the_game(self):
        address = self.page.address.replace(self.page.url, f"{self.page.url}/game")
        return [self.arrive(self.visitor.post(address, game=self.attempt.result.game), chips(self.page))]

    def check(self):
        attempt, page = self.attempt, self.page
        start = attempt.result.opening
        for where, text in self.corrections.items():
            kept = (
                start.board.tiles[where] if isinstance(where, tuple) else FORM_FIELDS[where].format(start.given[where])
            )
            assert kept == text
        puzzle = attempt.result.puzzle
        assert {*(lock.word for lock in puzzle.lock), *(ban.partition("@")[0] for ban in puzzle.ban)} <= {*chips(page)}
        listed = re.findall(r'class="chip word (played)?".*?<span>(.*?)</span>', page.html, re.DOTALL)
        ticked = {html.unescape(word) for played, word in listed if played}
        taken = {action.word for action in attempt.result.actions if isinstance(action, Took)}
        if listed and "more words" not in page.text and not attempt.result.view.one_move:
            assert taken <= ticked
        if attempt.hint and not page.all("button", id="took"):
            known = {*chips(page), *re.findall(r"\w+", said(page))}
            secrets = {
                e.word for best in attempt.result.solutions for e in attempt.result.view.steps(best) if not e.played
            }
            assert not (secrets - known) & {*re.findall(r"\b[A-Z]{4,}\b", page.html)}


# Chance alone seldom brings these together.
OPENING = (Player.go_on, Player.go_on, Player.look, Player.take)
ENDING = (Player.correct, Player.mark_corners)
MOVES = {
    Player.look: 2,
    Player.go_on: 8,
    Player.take: 6,
    Player.refuse: 2,
    Player.give_own_word: 2,
    Player.answer_what_is_needed: 12,
    Player.take_back: 2,
    Player.undo: 1,
    Player.go_back: 1,
    Player.correct: 2,
    Player.mark_corners: 1,
    Player.confirm_the_game: 0.5,
}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES)
def test_no_move_is_lost_invented_or_given_away(visitor, client, store, game, seed):
    player, made = Player(visitor, store, game, seed), 0

    def make(move):
        print(move.__name__, player.page.address, dict(chips(player.page)))
        if is_made := bool(move(player)):
            player.check()
        return is_made

    for move in OPENING:
        make(move)
    while made < STEPS:
        made += make(*player.random.choices(list(MOVES), list(MOVES.values())))
    for move in ENDING:
        make(move)
    for picture in player.page.all("img", id="view"):
        assert client.get(picture["src"]).status_code == 200

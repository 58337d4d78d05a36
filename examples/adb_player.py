"""Prints the commands that play a screenshot's answer on an Android phone, version 11 or later.

adb exec-out screencap -p > shot.png
python examples/adb_player.py shot.png | adb shell
"""

import sys

import solve_shot

SWIPED = ("boggle", "strands", "wheel", "wordbrain", "wordsearch")


def swipe(touch: list[tuple[float, float]]) -> str:
    """`input swipe` goes only straight, so the finger is moved from place to place."""
    events = zip(["DOWN", *["MOVE"] * (len(touch) - 1), "UP"], [*touch, touch[-1]], strict=True)
    return "; ".join(f"input motionevent {event} {x:.0f} {y:.0f}" for event, (x, y) in events)


def main(path: str) -> None:
    result = solve_shot.solve(path)
    if result.status != "solved" or result.doubts or result.doubtful:
        raise SystemExit(result.message or "The reading is in doubt, so nothing is played.")
    if result.game not in SWIPED:
        raise SystemExit(f"{solve_shot.GAMES[result.game].title} is played by tapping, and this example only swipes.")
    for entry, touch in zip(result.solutions[0], result.touches(), strict=True):
        if touch and not entry.played and not entry.bonus:
            print(f"{swipe(touch)}; sleep 1")  # tiles take a moment to fall


if __name__ == "__main__":
    main(sys.argv[1])

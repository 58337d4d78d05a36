"""On the smallest phones, in every game, whatever has the focus or has just appeared is in sight."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from solve_shot import GAMES, Notice, solve
from solve_shot.server.attempts import Attempt

SCREENS = [{"width": 320, "height": 568}, {"width": 375, "height": 553}]
DOUBT = Notice("cut", "The board may be cut off.", doubt="edges")
LEAST_ROOM, LEAST_PICTURE = 96, 68  # pixels, for the words and for the board

# Something taller than the room that there is must show its start.
HELPERS = """
window.isInSight = (element) => {
    const shown = element.matches(".unseen") ? element.closest("label, [role=radiogroup]") : element;
    const { left, right, top, bottom } = shown.getBoundingClientRect();
    const points = [top + 4, Math.min(bottom - 4, top + 80)].map((y) => [(left + right) / 2, y]);
    return points.every((point) => shown.contains(document.elementFromPoint(...point)));
};
window.named = (element) => element.outerHTML.slice(0, 120);
window.news = () => [...document.querySelectorAll("[data-news]")];
"""
FOCUS_EACH = """() => {
    for (const details of document.querySelectorAll("details")) details.open = true;
    const all = [...document.querySelectorAll("main :is(a[href], button, input, select, textarea, summary)")];
    const controls = all.filter((each) => each.checkVisibility() && each.tabIndex >= 0 && !each.disabled);
    const some = controls.filter((_, place) => place < 20 || place % 9 === 0 || place > controls.length - 30);
    const isHidden = (each) => (each.focus(), document.activeElement === each && !isInSight(each));
    const hidden = [...some, ...some.reverse()].filter(isHidden).map(named);
    document.activeElement.blur();
    return hidden;
}"""
OUT_OF_SIGHT = """(known) => {
    const fresh = news().filter((each) => !known.includes(each.textContent)).slice(0, 1);
    const focused = document.activeElement === document.body ? [] : [document.activeElement];
    const word = fresh.length ? [] : document.querySelectorAll(".word[aria-current]");
    const dock = document.querySelectorAll(".dock > *");
    return [...fresh, ...focused, ...word, ...dock].filter((each) => !isInSight(each)).map(named);
}"""


@pytest.fixture
def app(lasting_app):
    return lasting_app


def settle(page):
    page.evaluate("Promise.all(document.getAnimations().map((each) => each.finish?.()))")


def check_focus(page):
    settle(page)
    assert page.evaluate(FOCUS_EACH) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def press(page, control):
    """Gives False if the page has no such control."""
    if not page.locator(f"{control}:is([href], button)").count():
        return False
    known = page.evaluate("(document.querySelector('main').id = 'old', news().map((each) => each.textContent))")
    page.locator(control).tap()
    expect(page.locator("main#old, body.waiting")).to_have_count(0)
    settle(page)
    assert page.evaluate(OUT_OF_SIGHT, known) == []
    if page.locator(".pinned").count():
        assert page.locator(".beside").bounding_box()["height"] >= LEAST_ROOM
        assert page.locator("#view").bounding_box()["height"] >= LEAST_PICTURE
    return True


@pytest.mark.parametrize("game", GAMES)
def test_what_has_the_focus_or_is_new_is_in_sight(phone, port, store, sample, game):
    result = solve(sample[game])
    result = replace(result, shot=replace(result.shot, notices=(DOUBT,))).with_remarks(DOUBT)
    page = phone(f"http://127.0.0.1:{port}")
    page.add_init_script(HELPERS)

    def at_each_size(check):
        for screen in SCREENS:
            page.set_viewport_size(screen)
            check()

    page.goto(f"/answers/{store.keep(Attempt(result))}")
    at_each_size(lambda: (check_focus(page), press(page, "#next")))
    assert press(page, "#took")
    at_each_size(lambda: (press(page, "#next"), check_focus(page)))
    page.goto(page.get_by_label("Correct the puzzle").get_attribute("href"))
    at_each_size(lambda: check_focus(page))

    hinted = f"/answers/{store.keep(Attempt(result, hint=True))}"
    at_each_size(lambda: (page.goto(hinted), [press(page, each) for each in ("#meaning", *3 * ["#next"], "#whole")]))
    check_focus(page)


def test_a_field_stays_in_sight_when_a_keyboard_takes_half_of_the_screen(phone, port, store):
    page = phone(f"http://127.0.0.1:{port}")
    result = solve("words: CAT, DOG\nCAT\nDOG").with_remarks(DOUBT)
    page.goto(f"/answers/{store.keep(Attempt(result))}?step=0")
    page.get_by_text("I played another word").tap()
    page.locator("[name=lock]").tap()
    page.set_viewport_size({"width": 320, "height": 280})
    page.keyboard.type("dog")
    expect(page.locator("[name=lock]")).to_be_in_viewport(ratio=0.99)
    page.get_by_role("button", name="Add").tap()
    expect(page.locator(".said")).to_contain_text("DOG")

import time
from contextlib import suppress
from threading import Thread

import pytest
from werkzeug.exceptions import ClientDisconnected, ServiceUnavailable, TooManyRequests

from solve_shot.loading import pixels_to_decode
from solve_shot.server import jobs
from solve_shot.server.capacity import HEAVY_PIXELS, HUGE_PIXELS, PixelQueue, RequestLimit
from solve_shot.server.rate_limit import RateLimit
from solve_shot.server.store import Store


def test_the_least_recently_used_goes_when_room_is_short():
    store = Store(max_bytes=10, max_seconds=60, size_of=len)
    first, second = store.put("aaaa"), store.put("bbbb")
    store.get(first)
    third = store.put("cccc")
    assert [store.get(key) for key in (first, second, third)] == ["aaaa", None, "cccc"]
    assert store.get(store.put("larger than the whole store"))


def test_a_value_is_forgotten_in_time_without_being_asked_for():
    store = Store(max_bytes=10, max_seconds=600, size_of=len)
    store.put("secret")
    store.expire(time.time() + 300)
    assert len(store) == 1
    store.expire(time.time() + 601)
    assert len(store) == 0


def test_ids_are_long_and_do_not_follow_from_the_value():
    store = Store(max_bytes=100, max_seconds=60, size_of=len)
    keys = {store.put("same") for _ in range(20)}
    assert len(keys) == 20
    assert min(map(len, keys)) >= 22


@pytest.mark.parametrize(("sizes", "next_size"), [((1, 1), 1), ((60, 0), 0), ((60,), 41)])
def test_requests_are_refused_past_either_bound_and_then_let_in_again(sizes, next_size):
    limit = RequestLimit(max_requests=len(sizes) + (next_size > 1), max_bytes=100)
    held = [limit.admitted(size) for size in sizes]
    for place in held:
        place.__enter__()
    with pytest.raises(ServiceUnavailable), limit.admitted(next_size):
        pass
    held[0].__exit__(None, None, None)
    with limit.admitted(next_size):
        pass


def test_a_photo_is_read_after_a_screenshot_that_came_just_later():
    queue, order = PixelQueue(1), []

    def read(pixels):
        with queue.turn(pixels):
            order.append(pixels)

    threads = [Thread(target=read, args=[pixels]) for pixels in (2 * HEAVY_PIXELS, 1)]
    with queue.turn():
        for count, thread in enumerate(threads, 1):
            thread.start()
            while len(queue.waiting) + len(order) < count:
                time.sleep(0.001)
        assert order == []
    for thread in threads:
        thread.join()
    assert order == [1, 2 * HEAVY_PIXELS]


@pytest.mark.parametrize(
    ("first", "second", "together"),
    [(1, 1, True), (HUGE_PIXELS, 1, True), (HUGE_PIXELS, HUGE_PIXELS, False), (HUGE_PIXELS + 1, 1, False)],
)
def test_which_images_are_read_together_and_a_client_that_leaves_gives_up_its_place(first, second, together):
    queue, left, started = PixelQueue(2), iter([False, True]), False
    with queue.turn(first), suppress(ClientDisconnected), queue.turn(second, abandoned=left.__next__):
        started = True
    assert (started, queue.waiting) == (together, set())


def test_a_read_is_told_when_its_client_leaves(client, blank_image, monkeypatch):
    left, seen, read = [], [], jobs.read

    def leaving(image, stop, **options):
        seen.append(stop.is_set())
        left.append(True)
        seen.append(stop.is_set())
        return read(image, stop=stop, **options)

    monkeypatch.setattr(jobs, "read", leaving)
    client.post("/api/solve", data=blank_image, environ_overrides={"waitress.client_disconnected": lambda: any(left)})
    assert seen == [False, True]


def test_pixels_are_counted_from_the_header(blank_image):
    assert pixels_to_decode(blank_image[:100]) == 300 * 500
    assert pixels_to_decode(b"CAT\nDOG") == 0


def test_a_client_has_so_many_a_minute_and_an_ipv6_network_is_one_client():
    now = [0.0]
    limit = RateLimit(2, "puzzles", lambda: now[0])
    for address in ("2001:db8::1", "2001:db8::2", "2001:db8:1::1"):
        limit.count(address)
    now[0] = 45
    with pytest.raises(TooManyRequests, match=r"2 puzzles a minute.*15 s"):
        limit.count("2001:db8::3")
    now[0] = 60
    limit.count("2001:db8::3")

from threading import Event, Thread

import pytest
from werkzeug.exceptions import ServiceUnavailable

from solve_shot.loading import pixels_to_decode
from solve_shot.server.gates import PIXELS_A_TURN, Admission, Turns
from solve_shot.server.store import Store


def test_the_least_recently_used_goes_when_room_is_short():
    store = Store(max_bytes=10, max_seconds=60)
    first, second = store.put("first", 4), store.put("second", 4)
    store.get(first)
    third = store.put("third", 4)
    assert [store.get(key) for key in (first, second, third)] == ["first", None, "third"]


def test_use_does_not_put_off_expiry_and_a_sweep_forgets():
    now = [0]
    store = Store(max_bytes=10, max_seconds=60, clock=lambda: now[0])
    key = store.put("secret", 1)
    now[0] = 59
    assert store.get(key) == "secret"
    now[0] = 60
    store.sweep()
    assert len(store) == 0


def test_ids_are_long_and_do_not_follow_from_the_value():
    store = Store(max_bytes=100, max_seconds=60)
    keys = {store.put("same", 1) for _ in range(20)}
    assert len(keys) == 20
    assert min(map(len, keys)) >= 22


@pytest.mark.parametrize(("sizes", "next_size"), [((1, 1), 1), ((60, 0), 0), ((60,), 41)])
def test_admission_refuses_past_either_bound_and_recovers(sizes, next_size):
    admission = Admission(max_requests=len(sizes) + (next_size > 1), max_bytes=100)
    held = [admission.admitted(size) for size in sizes]
    for place in held:
        place.__enter__()
    with pytest.raises(ServiceUnavailable), admission.admitted(next_size):
        pass
    held[0].__exit__(None, None, None)
    with admission.admitted(next_size):
        pass


def test_a_huge_image_is_read_alone():
    turns, order, asking = Turns(2), [], Event()

    def small():
        asking.set()
        with turns.taken():
            order.append("small")

    other = Thread(target=small)
    with turns.taken(9 * PIXELS_A_TURN):
        other.start()
        asking.wait()
        other.join(0.05)
        order.append("huge")
    other.join()
    assert order == ["huge", "small"]


def test_pixels_are_counted_from_the_header(blank_image):
    assert pixels_to_decode(blank_image[:100]) == 300 * 500
    assert pixels_to_decode(b"CAT\nDOG") == 0

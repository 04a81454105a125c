"""When a screen that waits for news is woken."""

from wurmeln_theory.rooms.limits import LONGEST_WATCH


def watch(room, key, seen=None):
    """A list that gets an entry each time that the watch is woken."""
    woken = []
    room.house.watch(key, seen or room.room.version, lambda: woken.append(room.now))
    return woken


def test_the_host_hears_of_each_bid_and_a_phone_only_of_the_reveal(classroom):
    room = classroom("AB", seats=2)
    room.start()
    host = watch(room, room.host_key)
    phone = watch(room, room.keys["B"])
    room.bid(A=7)
    assert (len(host), len(phone)) == (1, 0)
    room.bid(B=6)
    assert (len(host), len(phone)) == (1, 1)


def test_missed_news_and_an_unknown_key_do_not_wait(classroom):
    room = classroom("A")
    seen = room.room.version
    room.start()
    assert watch(room, room.keys["A"], seen) == watch(room, "unknown") == [0]


def test_a_wait_ends_with_time_with_a_second_wait_and_with_the_room(classroom):
    room = classroom("A")
    first = watch(room, room.keys["A"])
    second = watch(room, room.keys["A"])
    room.wait(LONGEST_WATCH - 1)
    room.wait(1)
    third = watch(room, room.keys["A"])
    room.wait(1)
    room.house.delete(room.host_key)
    assert (first, second, third) == ([0], [LONGEST_WATCH], [LONGEST_WATCH + 1])

"""Going back up a sweep whose layers do not fit in memory together."""

from collections.abc import Callable, Iterator
from typing import TypeVar

Held = TypeVar("Held")


def rewound(
    places: range,
    start: Held,
    advance: Callable[[int, Held], Held],
    size: Callable[[Held], float],
    room: float,
) -> Iterator[tuple[int, Held]]:
    """What stands before each place, from the last place to the first.

    On the way down everything is kept. Whenever that fills half the room, every other one is
    dropped, and the gaps are later rewound in the same way. So less room only costs more passes,
    down to about log₂(places) that are held at once.
    """
    kept, sizes, used, stride, now = [start], [0.0], 0.0, 1, start
    for place in places[:-1]:
        now = advance(place, now)
        if place + 1 - places.start == len(kept) * stride:
            kept.append(now)
            sizes.append(size(now))
            used += sizes[-1]
            is_last = stride == 1 and used + (places.stop - place) * sizes[-1] <= room
            if 2 * used > room and not is_last and len(kept) > 2:
                kept, sizes, stride = kept[::2], sizes[::2], 2 * stride
                used = sum(sizes)
    del now
    while kept:
        gap = places[(len(kept) - 1) * stride : len(kept) * stride]
        if len(gap) == 1:
            yield gap[0], kept.pop()
        else:
            yield from rewound(gap, kept.pop(), advance, size, room - used)
        used -= sizes.pop()

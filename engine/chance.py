"""Chance as a function of the game's seed and a key, so that undo can never re-roll.

A key says what the chance is for, such as (round, seat, "bid", turn). The results are part of the save
format: they must be the same on every Python and in every release.
"""

from collections.abc import Sequence
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")
Key = tuple[str | int, ...]


def _draw(seed: int, key: Key, index: int) -> int:
    message = "\x1f".join(map(str, (seed, *key, index)))
    return int.from_bytes(blake2b(message.encode(), digest_size=8).digest())


def roll(seed: int, key: Key, faces: Sequence[T], count: int = 1) -> list[T]:
    """Rolling more dice under the same key leaves the first ones as they were."""
    return [faces[_draw(seed, key, die) % len(faces)] for die in range(count)]


def shuffled(seed: int, key: Key, items: Sequence[T]) -> list[T]:
    return [items[place] for place in sorted(range(len(items)), key=lambda place: _draw(seed, key, place))]

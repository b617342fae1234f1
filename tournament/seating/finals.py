"""The top cut and the knock-out."""

from collections.abc import Sequence


def seat_finals(seeds: Sequence[int], size: int) -> list[list[int]]:
    """`seeds` come best first. The best meet last, and start. Pairs get byes up to a power of two."""
    count = -(-len(seeds) // size)
    if size == 2:
        count = 1 << (count - 1).bit_length()
    tables: list[list[int]] = [[] for _ in range(count)]
    for at, player in enumerate(seeds):
        lap, step = divmod(at, count)
        tables[-1 - step if lap % 2 else step].append(player)
    return tables

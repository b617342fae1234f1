"""Seeded damage, for the line parsers at both ends."""

_AWKWARD = [b"$", b"*", b"\n", b"\0", b"\xff", b" ", b":", b"-", b"0", b"65536", b"9" * 30, b"O" * 200]


def spoil(data, chance):
    """Changes, drops, repeats or adds a few bytes."""
    data = bytearray(data)
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(data) + 1)
        piece = chance.choice([b"", chance.randbytes(1), chance.choice(_AWKWARD), data[at:]])
        data[at : at + chance.randint(0, 2)] = piece
    return bytes(data)

"""A second implementation of the rules, as plain as can be. It shares no code with `referee`.

Tiles are their names, trays are lists, and hands and bag hold real tiles.
"""

NAMES = (
    "B0 B1 B1M B2S B2P B3 B3S B4P B4S B5 B5M G0M G1 G1S G2 G2S G3 G3P G4 G4M G5S G5P "
    "R0 R1P R1S R2 R2M R3P R3S R4 R4S R5 R5M Y0S Y1 Y1M Y2 Y2P Y3 Y3M Y4P Y4S Y5 Y5S"
)
FOURS = [
    [(x + i * dx, y + i * dy) for i in range(4)]
    for x in range(7)
    for y in range(6)
    for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1))
    if 0 <= x + 3 * dx < 7 and 0 <= y + 3 * dy < 6
]


def top_tile_fits(trays, x):
    y, tile = len(trays[x]) - 1, trays[x][-1]
    near = [
        trays[i][j]
        for i in (x - 1, x, x + 1)
        for j in (y - 1, y, y + 1)
        if 0 <= i < 7 and 0 <= j < len(trays[i]) and (i, j) != (x, y)
    ]
    return not near or any(other[0] == tile[0] or other[1] == tile[1] for other in near)


def legal(trays, tile, x, push_rule):
    if len(trays[x]) == 6 and not tile.endswith("P"):
        return False
    trays = [[*tray, tile] if i == x else tray for i, tray in enumerate(trays)]
    on_landing = top_tile_fits(trays, x)
    if not tile.endswith("P") or len(trays[x]) == 1:
        return on_landing
    del trays[x][0]
    pushed = top_tile_fits(trays, x)
    return {"landing": on_landing, "after": pushed, "either": on_landing or pushed}[push_rule]


def winning_cells(trays):
    cells = set()
    for four in FOURS:
        if all(y < len(trays[x]) for x, y in four):
            for by, letter in (("colour", 0), ("number", 1)):
                if len({trays[x][y][letter] for x, y in four}) == 1:
                    cells |= {(by, x + 1, y + 1) for x, y in four}
    return cells


class NaiveGame:
    def __init__(self, players, rng, push_rule, win_on_landing):
        self.rng, self.push_rule, self.win_on_landing = rng, push_rule, win_on_landing
        self.trays = [[] for _ in range(7)]
        self.bag = NAMES.split()
        self.hands = [[self.draw() for _ in range(3)] for _ in range(players)]
        self.turn, self.cells, self.drawn = 0, set(), False

    def draw(self):
        return self.bag.pop(self.rng.randrange(len(self.bag)))

    def options(self, tiles):
        return ((tile, x) for tile in tiles for x in range(7) if legal(self.trays, tile, x, self.push_rule))

    def exchange(self):
        hand = self.hands[self.turn]
        self.bag.append(hand.pop())
        hand.append(self.draw())

    def land(self, tile, x):
        """True if that wins before any action."""
        self.hands[self.turn].remove(tile)
        self.trays[x].append(tile)
        if tile.endswith("M"):
            victim = self.hands[(self.turn + 1) % len(self.hands)]
            self.bag += victim[:2]
            del victim[:2]
        traceless = (tile.endswith("P") and len(self.trays[x]) == 1) or (
            tile.endswith("S") and self.trays.count([]) >= 2
        )
        if traceless or self.win_on_landing:
            self.cells = winning_cells(self.trays)
        return bool(self.cells)

    def end_turn(self):
        self.cells = winning_cells(self.trays)
        outside = self.bag + [tile for hand in self.hands for tile in hand]
        self.drawn = not self.cells and not any(self.options(outside))
        while not (self.cells or self.drawn):
            while self.bag and len(self.hands[self.turn]) < 3:
                self.hands[self.turn].append(self.draw())
            self.turn = (self.turn + 1) % len(self.hands)
            if self.hands[self.turn]:
                break

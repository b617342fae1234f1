"""The demo, and each thing that people do at a real table as a named script."""

from referee.tiles import TILE
from simulator.acts import Drop, PushOut, Refill, SwapTrays
from simulator.script import Script

DEMO = Script(
    "demo",
    (
        Drop(TILE["R3P"], 4),
        Drop(TILE["B3"], 5),
        Drop(TILE["B5"], 5),
        Drop(TILE["G0M"], 4),
        Refill(4, (TILE["R3P"],)),
        Drop(TILE["Y1"], 1),
        Drop(TILE["Y2P"], 1),
        PushOut(1),
        Drop(TILE["G0M"], 7),
        Drop(TILE["Y3"], 2),
        Drop(TILE["B1"], 6),
        Drop(TILE["R4S"], 4),
        SwapTrays(1, 7),
        Drop(TILE["Y5"], 6),
        Drop(TILE["G4"], 1),
        Drop(TILE["G3"], 3),
    ),
    (
        "place Ann R3P 4",
        "place Bob B3 5",
        "place Ann B5 5",
        "illegal no-match Bob G0M 4",
        "restored",
        "place Bob Y1 1",
        "place Ann Y2P 1",
        "push 1 Y1",
        "place Bob G0M 7",
        "place Ann Y3 2",
        "place Bob B1 6",
        "place Ann R4S 4",
        "swap 1 7",
        "place Bob Y5 6",
        "place Ann G4 1",
        "place Bob G3 3",
        "win Bob number 2,1-5,1",
    ),
)

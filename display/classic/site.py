"""How a route gets at a classic table."""

from typing import Annotated, NamedTuple

from fastapi import Depends

from display.classic.state import MatchState, describe
from display.feed import Feed
from display.site import any_table, own_table
from table.classic.station import ClassicStation


class HostedMatch(NamedTuple):
    number: int
    station: ClassicStation
    feed: Feed

    @classmethod
    def of(cls, number: int, station: ClassicStation) -> "HostedMatch":
        return cls(number, station, Feed(lambda: describe(number, station).model_dump_json()))

    @property
    def state(self) -> MatchState:
        return describe(self.number, self.station)


AnyonesMatch = Annotated[HostedMatch, Depends(any_table)]
OwnMatch = Annotated[HostedMatch, Depends(own_table)]

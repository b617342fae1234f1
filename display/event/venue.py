"""The event that a server runs, and how a route learns who is asking."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from display.event.passcodes import Passcodes
from display.refusing import Denied
from tournament import staff
from tournament.book import Book, Who
from tournament.link.exchange import Exchange


@dataclass(slots=True)
class Venue:
    book: Book
    exchange: Exchange
    passcodes: Passcodes
    # Deletes the games of tables that are no longer open.
    sweep: Callable[[], None]

    def judges(self) -> dict[int, str]:
        with self.book.reading() as state:
            return staff.judges(state)


async def _venue(request: Request) -> Venue:
    venue: Venue = request.app.state.venue
    return venue


TheVenue = Annotated[Venue, Depends(_venue)]
_bearer = HTTPBearer(auto_error=False, scheme_name="event", description="From `sign-in` or `join`.")


async def _token(given: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]) -> str:
    return given.credentials if given else ""


Token = Annotated[str, Depends(_token)]


def _staff(venue: TheVenue, token: Token) -> Who:
    if not (who := venue.passcodes.who(token, venue.judges())):
        raise Denied(401, "sign-in")
    return who


Staff = Annotated[Who, Depends(_staff)]


async def _director(who: Staff) -> Who:
    if who.role != "director":
        raise Denied(403, "director-only")
    return who


Director = Annotated[Who, Depends(_director)]

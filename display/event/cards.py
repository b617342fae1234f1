"""The codes that are handed out: one for each table and each judge."""

from pydantic import BaseModel, Field

from display.event.passcodes import Passcodes
from display.links import Links
from referee.wording import say
from tournament.model import State
from tournament.staff import judges


class Card(BaseModel):
    number: int
    name: str
    code: str
    link: str = Field(description="What its QR code holds.")


class Cards(BaseModel):
    address: str
    is_local: bool = Field(description="No other device can reach that address.")
    director: str
    judges: list[Card]
    tables: list[Card]


def cards(address: str, state: State, passcodes: Passcodes) -> Cards:
    def card(number: int, name: str, code: str, path: str) -> Card:
        return Card(number=number, name=name, code=code, link=f"http://{address}/{path}#code={code}")

    needed = -(-len(state.players) // state.settings.table_size)
    count = max(needed, 1, *(len(round_.games) for round_ in state.rounds))
    return Cards(
        address=address,
        is_local=address.partition(":")[0] == "localhost",
        director=passcodes.passcode(),
        judges=[
            card(number, name, passcodes.passcode(number), "desk") for number, name in judges(state).items()
        ],
        tables=[
            card(n, say("page.common.table", table=n), passcodes.table_code(n), "")
            for n in range(1, count + 1)
        ],
    )


def cards_at(links: Links, state: State, passcodes: Passcodes) -> Cards:
    return cards(f"{links.hosts[0]}:{links.port}", state, passcodes)

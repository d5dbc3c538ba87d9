"""What the device holds of a game of Furnace, and where a disc may go (F3-F5)."""

from msgspec import Struct, field

from engine.game import State
from engine.games.furnace.deck import DISCS, GOODS, Amounts, Deck
from engine.games.furnace.economy import Compensation
from engine.pictures import CardRow, Token
from engine.table import Table

CARDS = (1, 2, 3, 4, 5, 6)
FurnaceTable = Table[Deck]


class Disc(Struct, frozen=True):
    seat: str
    value: int
    neutral: bool = False

    @property
    def colour(self) -> str:
        return "neutral" if self.neutral else self.seat

    @property
    def is_bots(self) -> bool:
        return self.seat.startswith("bot")

    @property
    def label(self) -> str:
        return f"neutral {self.value}" if self.neutral else f"disc {self.value}"


class Seat(Struct):
    id: str
    name: str
    capitalist: str = "none"
    hand: list[Disc] = []
    drawn: list[int] = []
    stock: Amounts = field(default_factory=lambda: dict.fromkeys(GOODS, 0))

    @property
    def is_bot(self) -> bool:
        return self.id.startswith("bot")

    @property
    def own(self) -> str:
        return "Your" if self.name == "You" else f"{self.name}'s"

    def does(self, verb: str) -> str:
        return f"You {verb}" if self.name == "You" else f"{self.name} {verb}s"

    def all_discs(self) -> list[Disc]:
        extra = [Disc(self.id, 2, neutral=True)] if self.capitalist == "extra-disc" else []
        return [Disc(self.id, value) for value in DISCS] + extra


class Furnace(State):
    seats: list[Seat]  # clockwise
    first: int
    turn: int = 0  # seats gone by since the first player, in the open part of the round
    row: list[list[Disc]] = field(default_factory=lambda: [[] for _ in CARDS])
    settling: int = 1
    entered: list[Compensation] = []

    @property
    def acting(self) -> Seat:
        return self.seats[(self.first + self.turn) % len(self.seats)]

    @property
    def bots(self) -> list[Seat]:
        return sorted((seat for seat in self.seats if seat.is_bot), key=lambda seat: seat.id)

    def seat(self, id: str) -> Seat:
        return next(seat for seat in self.seats if seat.id == id)

    def obstacle(self, disc: Disc, card: int) -> str:
        """Why the disc may not go on the card, or nothing if it may."""
        if self.seat(disc.seat).capitalist == "free-placement":
            return ""
        if any(other.value == disc.value for other in self.row[card - 1]):
            return f"has a {disc.value}"
        if any(other.colour == disc.colour for other in self.row[card - 1]):
            return f"has {self.seat(disc.seat).name}"
        return ""

    def legal_cards(self, disc: Disc) -> list[int]:
        return [card for card in CARDS if not self.obstacle(disc, card)]

    def picture(self, new: Disc | None = None, on: int | None = None, *, pick: bool = False) -> CardRow:
        row = [[*discs, new] if new and card == on else discs for card, discs in enumerate(self.row, 1)]
        cards = tuple(tuple(Token(disc.value, solid=disc.is_bots) for disc in discs) for discs in row)
        return CardRow(cards, on, pick)

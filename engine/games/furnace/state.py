"""What the device holds of a game of Furnace, and where a disc may go (F3-F5)."""

from msgspec import Struct, field

from engine.game import State
from engine.games.furnace.cards import DISCS, Deck
from engine.games.furnace.goods import GOODS, Amounts
from engine.messages import say, say_in, sentences
from engine.pictures import CardRow, Look, Token
from engine.table import Table

CARDS = (1, 2, 3, 4, 5, 6)
COLOURS = {
    "red": say("red"),
    "yellow": say("yellow"),
    "black": say("black"),
    "white": say("white"),
    "blue": say("blue"),
    "green": say("green"),
}
SEAT_NAMES = {
    # Translators: a seat goes by its colour. These six are the {who} of Furnace's sentences.
    "red": say("Red"),
    "yellow": say("Yellow"),
    "black": say("Black"),
    "white": say("White"),
    "blue": say("Blue"),
    "green": say("Green"),
}
_LOOK_NAMES = {
    "plain": say_in("a disc's look", "plain"),
    "solid": say("solid"),
    "boxed": say("boxed"),
    "underlined": say("underlined"),
}
_LOOKS: tuple[Look, ...] = ("solid", "boxed", "underlined")  # of the seats after the first human's


class Material(Struct, frozen=True):
    """What a game takes from the box as it begins."""

    deck: Deck
    own_decks: dict[str, Deck] = {}  # by seat, for the bots that do not use `deck`
    tally: dict[str, int] = {}  # of the earlier games

    def deck_of(self, seat: str) -> Deck:
        return self.own_decks.get(seat, self.deck)


FurnaceTable = Table[Material]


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
        return say("neutral {disc}", disc=self.value) if self.neutral else say("disc {disc}", disc=self.value)


class Seat(Struct):
    id: str
    colour: str
    is_you: bool = False  # the only human
    capitalist: str = "none"
    hand: list[Disc] = []
    drawn: list[int] = []  # its AI cards, by their numbers in the deck
    stock: Amounts = field(default_factory=lambda: dict.fromkeys(GOODS, 0))

    @property
    def is_bot(self) -> bool:
        return self.id.startswith("bot")

    @property
    def name(self) -> str:
        # Translators: the only human, in lists of seats and scores. It is never the subject of a verb.
        return say("You") if self.is_you else SEAT_NAMES[self.colour]

    @property
    def next_bid(self) -> str:
        """The subject of its next bid's prompts."""
        return f"{self.id}.bid{len(self.all_discs()) - len(self.hand) + 1}"

    def owned(self, thing: object) -> str:
        # Translators: a disc's number, "disc 3" or a resource, with its owner. "{who}: {thing}" needs no gender.
        return say("Your {thing}", thing=thing) if self.is_you else say("{who}'s {thing}", who=self.name, thing=thing)

    def all_discs(self) -> list[Disc]:
        extra = [Disc(self.id, 2, neutral=True)] if self.capitalist == "extra-disc" else []
        return [Disc(self.id, value) for value in DISCS] + extra


class Furnace(State):
    seats: list[Seat]  # clockwise
    first: int
    turn: int = 0  # seats gone by since the first player, in the open part of the round
    row: list[list[Disc]] = field(default_factory=lambda: [[] for _ in CARDS])
    unsettled: list[int] = []  # the company cards, once every disc is bid
    tally: dict[str, int] = {}  # what this game adds to the box's

    @property
    def acting(self) -> Seat:
        return self.seats[(self.first + self.turn) % len(self.seats)]

    @property
    def bots(self) -> list[Seat]:
        return sorted((seat for seat in self.seats if seat.is_bot), key=lambda seat: seat.id)

    def seat(self, id: str) -> Seat:
        return next(seat for seat in self.seats if seat.id == id)

    def decks(self, material: Material) -> tuple[Deck, ...]:
        return tuple(material.deck_of(bot.id) for bot in self.bots)

    def count(self, name: str, amount: int = 1) -> None:
        self.tally[name] = self.tally.get(name, 0) + amount

    def box_tally(self, material: Material) -> dict[str, int]:
        """The earlier games' counts and this one's together."""
        return {name: material.tally.get(name, 0) + self.tally.get(name, 0) for name in material.tally | self.tally}

    def blocker(self, disc: Disc, card: int) -> Disc | None:
        """The disc on the card that keeps this one off it."""
        if self.seat(disc.seat).capitalist == "free-placement":
            return None
        same_value = [other for other in self.row[card - 1] if other.value == disc.value]
        same_colour = [other for other in self.row[card - 1] if other.colour == disc.colour]
        return next(iter(same_value + same_colour), None)

    def legal_cards(self, disc: Disc) -> list[int]:
        return [card for card in CARDS if not self.blocker(disc, card)]

    def looks(self) -> dict[str, Look]:
        """How the discs of each colour are drawn."""
        others = sorted(seat.id for seat in self.seats if seat.id != "human1")
        looks: dict[str, Look] = {"human1": "plain", "neutral": "dotted"}
        return looks | dict(zip(others, _LOOKS, strict=False))

    def legend(self) -> str:
        looks = self.looks()
        parts = [
            say("Yours are {look}.", look=_LOOK_NAMES[looks[seat.id]])
            if seat.is_you
            else say("{who}'s are {look}.", who=seat.name, look=_LOOK_NAMES[looks[seat.id]])
            for seat in self.seats
        ]
        if any(seat.capitalist == "extra-disc" for seat in self.seats):
            parts.append(say("A neutral one is dotted."))
        return sentences(say("In the picture, each seat's discs have their own look."), *parts)

    def picture(self, new: Disc | None = None, on: int | None = None, *, pick: bool = False) -> CardRow:
        looks = self.looks()
        row = [[*discs, new] if new and card == on else discs for card, discs in enumerate(self.row, 1)]
        cards = tuple(tuple(Token(disc.value, looks[disc.colour]) for disc in discs) for discs in row)
        return CardRow(cards, on, pick)

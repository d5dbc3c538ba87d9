"""Furnace's setup: who sits where, and which deck each bot plays."""

from collections.abc import Iterator, Mapping
from itertools import permutations

from engine.game import Library, Setting
from engine.games.furnace.cards import Deck
from engine.games.furnace.deck import HOUSE_DECKS, house_deck, read_deck
from engine.games.furnace.state import COLOURS, SEAT_NAMES, Seat
from engine.messages import listing, say, say_in
from engine.prompt import Option
from engine.setup import MODE, plain_options

MOST_SEATS = 4
_CAPITALISTS = (
    Option("none", say_in("bid power", "none"), say("Capitalist bids as usual.")),
    Option("extra-disc", say("extra disc"), say("Also bids a neutral 2.")),
    Option("free-placement", say("any card"), say("Ignores the disc limits.")),
    Option("extra-compensation", say("paid more"), say("Losing discs count 1 more.")),
)
_DRAW = (
    Option("device", say_in("cards", "device"), say("The device deals them.")),
    Option("physical", say_in("cards", "yours"), say("You turn real cards.")),
)
# Translators: our own decks of AI cards, from the weakest to the strongest. Each stands beside "Deck" on one row.
_HOUSE_LABELS = {
    "house-easy": say("house-easy"),
    "house": say_in("a deck's name", "house"),
    "house-hard": say("house-hard"),
    "house-expert": say("house-expert"),
}
_SHARED_DECK = Option(
    "as deck", say_in("deck", "same"), say("As the Deck line says.")
)  # no deck's name on the list has a space


def seat_ids(options: Mapping[str, str], kind: str) -> list[str]:
    return [f"{kind}{number}" for number in range(1, int(options[f"{kind}s"]) + 1)]


def seats(options: Mapping[str, str]) -> list[Seat]:
    """Clockwise."""
    clockwise = [Seat(id, options[id]) for id in options["order"].split(",")]
    for seat in clockwise:
        if not seat.is_bot:
            seat.capitalist = options[_capitalist_option(seat.id)]
            seat.is_you = options["humans"] == "1"
    return clockwise


def own_deck_names(options: Mapping[str, str]) -> dict[str, str]:
    names = {bot: options.get(_deck_option(bot), _SHARED_DECK.value) for bot in seat_ids(options, "bot")}
    return {bot: str(name) for bot, name in names.items() if name != _SHARED_DECK.value}


def load_deck(name: str, library: Library) -> Deck:
    return house_deck(name) if name in HOUSE_DECKS else read_deck(library.read("deck", name))


def settings(chosen: Mapping[str, str], library: Library) -> Iterator[Setting]:
    four_seats = say("Furnace has four seats at most.")
    yield Setting("humans", say("Humans"), plain_options(1, 2, 3), "1", four_seats)
    room = MOST_SEATS - int(chosen["humans"])
    yield Setting("bots", say("Bots"), plain_options(*range(1, room + 1)), str(min(2, room)), four_seats)
    decks = (*map(_house_option, HOUSE_DECKS), *_owners_options(library))
    yield Setting("deck", say("Deck"), decks, "house", takes_file=True)

    humans = seat_ids(chosen, "human")
    bots = seat_ids(chosen, "bot")
    for human in humans:
        label = say("Bid power") if len(humans) == 1 else say("Bid power {number}", number=human[-1])
        yield Setting(_capitalist_option(human), label, _CAPITALISTS, "none")
    yield from _colours(chosen, [*bots, *humans])
    yield _clockwise(chosen, [*humans, *bots])
    for bot in bots:
        label = say("{who}'s deck", who=SEAT_NAMES[chosen[bot]])
        yield Setting(_deck_option(bot), label, (_SHARED_DECK, *decks), str(_SHARED_DECK.value), takes_file=True)
    yield Setting("rounds", say("Rounds"), (Option("4", "4"), Option("3", "3", say("The learning game."))), "4")
    yield Setting("draw", say("AI cards"), _DRAW, "device")
    yield MODE


def _capitalist_option(human: str) -> str:
    return "capitalist" if human == "human1" else f"capitalist{human[-1]}"


def _deck_option(bot: str) -> str:
    return f"deck{bot[-1]}"


def _house_option(name: str) -> Option:
    low, high = house_deck(name).usual_scores
    return Option(name, _HOUSE_LABELS[name], say("Ours. Bots score {low}-{high}", low=low, high=high))


def _owners_options(library: Library) -> list[Option]:
    """Each goes by the name written in it, unless another deck has that too."""
    titles = {name: load_deck(name, library).name for name in library.names("deck")}
    taken = [title.lower() for title in (*HOUSE_DECKS, *titles.values())]
    return [
        Option(name, title if taken.count(title.lower()) == 1 else f"{title} ({name})", say("Your deck."))
        for name, title in titles.items()
    ]


def _colours(chosen: Mapping[str, str], ids: list[str]) -> Iterator[Setting]:
    for place, seat in enumerate(ids):
        taken = [chosen[other] for other in ids[:place]]
        wanted = [chosen.get(other, "").lower() for other in ids[place + 1 :]]
        free = [colour for colour in COLOURS if colour not in taken]
        default = next(colour for colour in free if colour not in wanted)
        if seat.startswith("bot"):
            label = say("Bot {number} colour", number=seat[-1])
        else:
            label = say("Human {number} colour", number=seat[-1])
        options = tuple(Option(colour, COLOURS[colour]) for colour in free)
        yield Setting(seat, label, options, default, say("Each seat needs its own colour."))


def _clockwise(chosen: Mapping[str, str], ids: list[str]) -> Setting:
    orders = [(ids[0], *rest) for rest in permutations(ids[1:])]
    options = tuple(Option(",".join(order), listing(*(COLOURS[chosen[seat]] for seat in order))) for order in orders)
    return Setting("order", say("Clockwise"), options, ",".join(ids))

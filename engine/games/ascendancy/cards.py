"""Advancements whose text only their owner has. The device names them, rolls for them and exhausts them."""

from engine.games.ascendancy.asking import Rules, how_many
from engine.games.ascendancy.factions import Ability
from engine.games.ascendancy.numbers import shipped_figures
from engine.games.ascendancy.state import Empire, Galaxy
from engine.pictures import Dice
from engine.prompt import Number, Order, Roll, Steps, ask
from engine.words import listed

_NOT_FOUND = "The device does not have this card's text, and invents none. It remembers your answer."
METAGENIC = "Metagenic Weapons"


def _read_off_card(game: Empire, table: Galaxy, name: str, card: str, text: str, rules: Rules) -> Steps[int]:
    known = game.learned.get(name, table.material.values.get(name))
    if known is not None:
        return known
    figure = shipped_figures()[name]
    if figure.high == 1:
        value = int((yield from ask("ascendancy.card_exhausts", card, text, _NOT_FOUND, rules)))
    else:
        value = yield from how_many("card_figure", card, text, _NOT_FOUND, rules, 0, figure.high, 1)
    game.learned[name] = value
    table.remember(name, value, f"{figure.label}: {value}.")
    return value


def play_card(game: Empire, table: Galaxy, moment: str, your_ships: int = 0) -> Steps[int | None]:
    """Return how many of the human's ships it destroyed, or None if it has no card for this moment."""
    card = game.faction.card
    if not card or moment not in card.moments or card.name in game.exhausted:
        return None
    rules = game.cite("A49") if moment == "battle" else game.cite("A3", "A5")
    why = "The device does not have this card's text. It uses the card whenever that helps it (house ruling)."
    if not (
        yield from ask("ascendancy.card", card.name, "Read this card. Does it apply now?", why, rules, default=True)
    ):
        return 0
    text = "How many dice does the card roll?"
    count = yield from _read_off_card(game, table, f"cards.{card.key}_dice", card.name, text, rules)
    text = "Does using the card exhaust it?"
    exhausts = yield from _read_off_card(game, table, f"cards.{card.key}_exhausts", card.name, text, rules)
    faces: list[int] = []
    if count:
        faces = yield Roll("ascendancy.card_roll", card.name, "", why, rules, key=game.dice_key("card"), count=count)
    rolled, picture = (f"It rolled {listed(faces)}. ", Dice(tuple(faces))) if faces else ("", None)
    destroyed = 0
    if your_ships:
        text = f"{rolled}How many of your ships does {card.name} destroy?"
        brief = "" if faces else "By the card's text."
        destroyed = yield Number(
            "ascendancy.card_result", "Ships that you lose?", text, why, rules, picture, brief, max=your_ships
        )
    else:
        text = "Do what the card says."
        yield Order("ascendancy.card_result", card.name, rolled + text, why, rules, picture, text)
    game.rolls += 1
    game.exhausted += [card.name] * exhausts
    text, take_back = f"It uses {card.name}. {rolled}".strip(), f"Reverse what {card.name} did."
    table.record("card", text, rules, take_back=take_back, card=card.name, dice=faces)
    return destroyed


def metagenic_hits(game: Empire, table: Galaxy) -> Steps[int]:
    if not game.has(Ability.METAGENIC) or METAGENIC in game.exhausted:
        return 0
    text = "How many automatic hits does the card give?"
    return (yield from _read_off_card(game, table, "cards.metagenic_hits", METAGENIC, text, ("A35",)))

"""Furnace's screens and tables."""

from docs.generate.markdown import listing, rule_lists, table
from engine.games.furnace.deck import HOUSE_DECKS, house_deck
from engine.games.furnace.goods import in_words


def walk(player):
    yield "games", "The game list"
    player.pick("furnace")
    yield "setup", "Setup"
    player.pick("set deck")
    yield "decks", "What a bot scores with each deck"
    player.tap("back")
    player.pick("edit deck")
    while not player.prompt.id.endswith(".deck"):
        player.tap("ok")
    yield "own-deck", "Your own AI cards, entered with the keys"
    player.start("furnace", 7).play_until("furnace.human_disc")
    player.pick(3, 2)
    player.play_until("furnace.bot_bid").tap("ok")
    player.play_until("furnace.human_disc").tap("up")
    yield "disc", "Your bid: the disc"
    player.tap("ok", "up")
    yield "card", "Then a legal card"
    player.tap("ok")
    player.play_until("furnace.bot_bid")
    yield "bid", "A bot's bid. Each seat's discs have their own look"
    player.play_until("furnace.compensation")
    yield "compensation", "Asked only when a bot lost"
    player.tap("ok")
    yield "settle", "A card is settled"
    player.play_until("furnace.production")
    yield "production", "Everyone's production"
    player.menu("why")
    yield "why", "Why"
    player.tap("ok")
    player.play_until("furnace.money").pick(131)
    yield "score", "The final score"
    player.tap("ok")
    yield "again", "Play again"
    player.pick("history")
    yield "history", "History"


def _decks():
    def row(name):
        deck = house_deck(name)
        bonuses = ", ".join(in_words(card.bonus) for card in deck.cards)
        return f"`{name}`", bonuses, ", ".join(map(in_words, deck.converts.values()))

    return table(("Deck", "Bonus of discs 1 to 4", "A coal, an iron, an oil"), map(row, HOUSE_DECKS))


BLOCKS = {
    "furnace_rules": lambda: rule_lists("furnace"),
    "decks": _decks,
    "deck_file": listing("furnace-deck.toml", "toml"),
}
FILES = {}

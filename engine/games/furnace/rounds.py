"""The frame of a game: setup, each round's opening, production, and the final score (F13-F25)."""

from engine.game import Next
from engine.games.furnace.deck import in_words
from engine.games.furnace.economy import produce
from engine.games.furnace.state import CARDS, Furnace, FurnaceTable, Seat
from engine.pictures import Goods
from engine.prompt import End, Number, Order
from engine.words import listed


def set_up(game: Furnace, table: FurnaceTable) -> Next:
    deck = table.material
    whose = "Our house deck, not the published one." if deck.house else "Playing with your deck."
    names = ", ".join(f"you ({table.options[seat.id]})" if seat.name == "You" else seat.name for seat in game.seats)
    yield Order(
        "furnace.setup",
        "Set out the discs",
        f"Clockwise: {names}.\n{whose}",
        f"The bots are {listed(bot.name for bot in game.bots)}. The deck is {deck.name}. Each seat takes discs 1 to "
        "4. The device keeps the bots' stock and money, so they need no tokens. "
        "Bots start with nothing (house ruling). This is an unofficial aid for the boxed game.",
    )
    return None


def open_round(game: Furnace, table: FurnaceTable) -> None:
    game.turn = 0
    game.row = [[] for _ in CARDS]
    for seat in game.seats:
        seat.hand, seat.drawn = seat.all_discs(), []
    table.record(
        "round",
        f"Round {game.round}. {game.acting.does('bid')} first.",
        ("F23", "F24", "F25") if game.round > 1 else (),
        round=game.round,
        first=game.acting.id,
    )


def deal(game: Furnace, table: FurnaceTable) -> Next:
    later = game.round > 1
    chores = ["Return all discs."] if later else []
    chores += ["Deal 6 company cards."]
    chores += ["Shuffle each AI deck."] if table.options["draw"] == "physical" else []
    yield Order(
        "furnace.deal",
        f"Round {game.round}",
        "\n".join([*chores, f"{game.acting.does('bid')} first."]),
        "The first player has moved clockwise, and every bot's AI cards are shuffled."
        if later
        else "The first player is picked at random. Cards count 1 to 6 from the left. In the picture, solid "
        "discs are the bots'.",
        ("F23", "F24", "F25") if later else (),
    )
    return None


def humans_produce(game: Furnace, table: FurnaceTable) -> Next:
    why = "Each human runs their companies as in the boxed game. The bots use only their AI cards and stock."
    yield Order("furnace.your_production", "Production", "Run your own companies. The bots come next.", why, ("F21",))
    game.turn = 0
    return None


def bot_produces(game: Furnace, table: FurnaceTable) -> Next:
    bot = game.acting
    if bot.is_bot:
        planned = produce(bot.stock, bot.drawn, table.material)
        yield Order(
            "furnace.production",
            f"{bot.name} earns ${planned.after['money'] - bot.stock['money']}",
            f"It now has {in_words(planned.after)}.",
            f"It had {in_words(bot.stock)}.\n{planned.working}\nEach card converts the printed bonus of the "
            "card on its left, received or not (house ruling).",
            planned.rules,
            Goods(tuple(planned.after.items())),
            brief="It now has:",
        )
        before, bot.stock = bot.stock, planned.after
        table.record(
            "production",
            f"{bot.name} produces, and has {in_words(bot.stock)}.",
            planned.rules,
            seat=bot.id,
            cards=list(bot.drawn),
            before=before,
            after=dict(bot.stock),
        )
    game.turn += 1
    return "bot_produces" if game.turn < len(game.seats) else None


def end_round(game: Furnace, table: FurnaceTable) -> str | None:
    table.record("round_end", f"Round {game.round} ends.", ("F21",), round=game.round)
    if game.round == int(table.options["rounds"]):
        return None
    game.round += 1
    game.first = (game.first + 1) % len(game.seats)
    return "open_round"


def count_money(game: Furnace, table: FurnaceTable) -> Next:
    for human in (seat for seat in game.seats if not seat.is_bot):
        human.stock["money"] = yield Number(
            "furnace.money",
            f"{human.own} money?",
            "Only money scores. Hold a key to go faster.",
            "The game is over, and the most money wins.",
            ("F22",),
            max=9999,
            default=100,
        )
    return None


def final_score(game: Furnace, table: FurnaceTable) -> Next:
    def money(seat: Seat) -> int:
        return seat.stock["money"]

    ranking = sorted(game.seats, key=money, reverse=True)
    winners = [seat for seat in ranking if money(seat) == money(ranking[0])]
    bots_won = [seat.is_bot for seat in winners]
    yield End(
        "furnace.end",
        f"{winners[0].does('win')}!" if len(winners) == 1 else "A shared win",
        "\n".join(f"{seat.name} ${money(seat)}" for seat in ranking),
        f"The most money wins: {listed(seat.name for seat in winners)}. A tie is shared (house ruling).",
        ("F22",),
        result={
            "outcome": "lost" if all(bots_won) else "tied" if any(bots_won) else "won",
            "winners": [seat.id for seat in winners],
            "scores": {seat.id: money(seat) for seat in ranking},
        },
    )
    return None

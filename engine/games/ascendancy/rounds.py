"""The frame of a game: setup, the opening of a round and of a turn, Recharge and victory (A49-A54)."""

from engine.game import Next
from engine.games.ascendancy.asking import as_last_time
from engine.games.ascendancy.defence import turn_order
from engine.games.ascendancy.factions import Ability
from engine.games.ascendancy.ships import regroup
from engine.games.ascendancy.state import Empire, Galaxy, Turn, ascendancy_to_win, can_buy_victory, in_words
from engine.pictures import Goods
from engine.prompt import End, Order, ask
from engine.words import counted, listed


def set_up(game: Empire, table: Galaxy) -> Next:
    yield Order(
        "ascendancy.setup",
        f"{game.faction.title} A.I.",
        f"Set up its home: {counted(game.forces.total, 'ship')}, a Control Node and one node of each resource.",
        "The device keeps its resources, Commands, Ascendancy, weapons and shields, so it needs no tokens. Projects "
        "and trade play no part for it. This is an unofficial aid for the boxed game.",
    )
    return None


def lay_out_cards(game: Empire, table: Galaxy) -> Next:
    if game.faction.advancements:
        why = "It starts with every Advancement that the procedure names for its faction (house ruling)."
        yield Order("ascendancy.advancements", "Lay out its cards", "\n".join(game.faction.advancements), why)
    return None


def open_round(game: Empire, table: Galaxy) -> None:
    game.rolls = 0
    order = [f"human{seat}" for seat in turn_order(game, table)]
    table.record("round", f"Round {game.round}.", ("A1", "A2"), round=game.round, order=[*order, "ai"])


def start_turn(game: Empire, table: Galaxy) -> Next:
    yield from regroup(game, table)
    game.turn = Turn()
    return None


def homes_to_win(game: Empire) -> int:
    return min(2, game.humans)


def check_victory(game: Empire, table: Galaxy) -> str | None:
    if game.home and (game.ascendancy >= ascendancy_to_win(game, table) or game.rival_homes >= homes_to_win(game)):
        game.winner = "ai"
        return "game_over"
    return None


def survey_income(game: Empire, table: Galaxy) -> Next:
    """What only the map can say about this faction's income. Last round's answer is the default."""
    forces = game.forces
    if game.has(Ability.GUARDS):
        most = game.nodes["production"] if forces.total else 0
        known = most if not game.colonies and forces.home_guard else 0
        why = "Its Production Nodes pay only with one of its ships in orbit."
        text = "Production Nodes with its ship in orbit."
        yield from as_last_time(game, "guarded", "Guarded nodes?", text, why, ("A51",), known, most, forces.home_guard)
    if game.has(Ability.TRADE_ROUTES):
        why = "Every rival or warp-capable world with its ship in orbit pays it 1 Production."
        text = "Rival or warp-capable ones that it orbits."
        yield from as_last_time(game, "orbited", "Trade systems?", text, why, ("A52",), 0, forces.away, 0)
    if game.has(Ability.MONASTERIES):
        most = min(game.nodes["culture"], game.home + game.colonies)
        why = "A system that makes Culture makes 1 more if no ship is in it or in its lanes."
        text = "With no ship in them or in their lanes."
        yield from as_last_time(game, "quiet", "Its Culture systems", text, why, ("A53",), 0, most, 0)
    if game.has(Ability.CULTURE_FOR_BEST_ARMS):
        upgraded = game.weapons < table.material["start.weapons"] or game.shields > table.material["start.shields"]
        why = f"Its faction earns Culture for the best weapons or shields{table.material.caveat('culture_for.pride')}."
        text = f"Do its {game.weapons}+ weapons or shields of {game.shields} beat everyone's?"
        was = bool(game.last.get("best_arms"))
        game.last["best_arms"] = int(
            upgraded and (yield from ask("ascendancy.best_arms", "Best armed?", text, why, ("A50",), default=was))
        )
    return None


def _income(game: Empire, table: Galaxy) -> list[tuple[str, int, str]]:
    """Each source of income: the resource, how much, and from what."""
    last, nodes = game.last, game.nodes
    paying = min(nodes["production"], last.get("guarded", 0)) if game.has(Ability.GUARDS) else nodes["production"]
    sources = [
        ("production", paying, "nodes"),
        ("production", last.get("orbited", 0), "trade"),
        ("research", nodes["research"], "nodes"),
        ("culture", nodes["culture"], "nodes"),
        ("culture", last.get("quiet", 0), "quiet systems"),
        ("culture", game.ambassadors, "Ambassadors"),
        ("culture", last.get("best_arms", 0) * table.material["culture_for.pride"], "the best arms"),
        ("culture", table.material.level.culture(game.round), "its level (house rule)"),
    ]
    return [source for source in sources if source[1]]


def recharge(game: Empire, table: Galaxy) -> Next:
    sources = _income(game, table)
    earned = {resource: sum(count for kind, count, _ in sources if kind == resource) for resource in game.stock}
    stock = {resource: game.stock[resource] + count for resource, count in earned.items()}
    commands = table.material["start.commands"] + game.starbases_held
    rules = game.cite("A49", "A50", "A51", "A52", "A53", "A54")
    why = " ".join(f"{count} {resource.title()} from {source}." for resource, count, source in sources)
    why += f" Commands: {table.material['start.commands']}, and 1 for each starbase held."
    why += f" {listed(game.exhausted)}: ready again." * bool(game.exhausted)
    yield Order(
        "ascendancy.recharge",
        "Everyone recharges",
        f"It earns {in_words(earned)}, and now has {in_words(stock)} and {counted(commands, 'Command')}.",
        why.strip(),
        rules,
        Goods((*stock.items(), ("commands", commands))),
        "It now has:",
    )
    game.stock, game.commands, game.exhausted = stock, commands, []
    table.record("income", f"It earns {in_words(earned)}.", rules, earned=earned)
    if can_buy_victory(game, table):
        table.record("warning", "Warning: it can win next round, by buying Ascendancy.", ("A6",))
    elif game.home and 0 < game.rival_homes == homes_to_win(game) - 1:
        table.record("warning", "Warning: it can win next round, by taking one more home.")
    game.round += 1
    return "open_round"


def game_over(game: Empire, table: Galaxy) -> Next:
    if game.winner == "ai":
        by_homes = game.rival_homes >= homes_to_win(game)
        title = f"{game.faction.title} wins"
        text = "It holds its home and the homes that it needs." if by_homes else f"It has {game.ascendancy} Ascendancy."
    elif game.winner == "humans":
        title, text = "It is wiped out", "It has no system and no ship."
    else:
        name = game.rivals[int(game.winner[-1])].name
        title, text = (
            "You win!" if name == "You" else f"{name} wins!",
            f"The A.I. ends with {game.ascendancy} Ascendancy.",
        )
    yield End(
        "ascendancy.end",
        title,
        f"{text}\n{counted(game.round, 'round')}.",
        f"It wins as Recharge begins, with {ascendancy_to_win(game, table)} Ascendancy and its home (the home is "
        f"unverified), or with its home and {counted(homes_to_win(game), 'rival home')}. One rival home in a duel, "
        "and a higher goal for a faction that starts ahead, are house rulings.",
        result={
            "outcome": "lost" if game.winner == "ai" else "won",
            "winner": game.winner,
            "ascendancy": game.ascendancy,
            "rounds": game.round,
        },
    )
    return None

"""The humans' turns: the waiting screen, and what the A.I. does when they come for it (A1-A5)."""

from msgspec.structs import replace

from engine.game import Next
from engine.games.ascendancy.asking import (
    MOST_NODES,
    as_last_time,
    facts_about,
    how_many,
    which_human,
)
from engine.games.ascendancy.cards import play_card
from engine.games.ascendancy.changes import enter_change
from engine.games.ascendancy.combat import Side, is_stalemate
from engine.games.ascendancy.holdings import facts_of_own_system, lose_nodes, lose_system
from engine.games.ascendancy.invasion import INVASION_RULE, landing
from engine.games.ascendancy.odds import MOST_SHIPS
from engine.games.ascendancy.state import Empire, Galaxy, Planet, can_buy_victory
from engine.games.ascendancy.volley import FIGHT_OR_RETREAT, fire, your_hits
from engine.prompt import Choice, Option, Order, Steps, ask
from engine.words import counted

# Each answer of the waiting screen: its label and its phase.
_DOINGS = {
    "done": ("done", "start_turn"),
    "attack": ("I attack", "human_attacks"),
    "invade": ("I invade", "human_invades"),
    "hegemony": ("I try hegemony", "human_hegemony"),
    "enter": ("I enter its space", "human_enters"),
    "change": ("the table changed", "human_changes"),
    "won": ("a human has won", "human_wins"),
}


def turn_order(game: Empire, table: Galaxy) -> list[int]:
    return table.shuffled(range(1, game.humans + 1), game.round, "turn order")


def humans_play(game: Empire, table: Galaxy) -> Next:
    systems = game.home + game.colonies
    if not systems and not game.forces.total:
        game.winner = "humans"
        return "game_over"
    pointless = {"attack": not game.forces.total, "invade": not systems, "hegemony": not systems}
    lines = ["It can win this round!"] if can_buy_victory(game, table) else []
    if game.humans > 1:
        lines.append(f"Order: {', '.join(map(str, turn_order(game, table)))}, A.I.")
    doing: str = yield Choice(
        "ascendancy.humans",
        "Your turn" if game.humans == 1 else "Your turns",
        "\n".join([f"Round {game.round}.", *lines, "Say here if you act against it."]),
        "The humans play in a shuffled order, and the A.I. plays last. Say so here whenever you act against it. "
        f"It has weapons {game.weapons}+ and shields {game.shields}.",
        game.cite("A1", "A2", "A3"),
        brief="\n".join(lines),
        options=tuple(Option(value, label) for value, (label, _) in _DOINGS.items() if not pointless.get(value)),
    )
    return _DOINGS[doing][1]


def human_enters(game: Empire, table: Galaxy) -> Next:
    if (yield from play_card(game, table, "enter")) is None:
        why = "It has no ready Advancement that answers a move."
        yield Order(
            "ascendancy.no_defence",
            "Nothing triggers",
            "Move as the printed rules allow.",
            why,
            game.cite("A3"),
        )
    return "humans_play"


def human_changes(game: Empire, table: Galaxy) -> Next:
    yield from enter_change(game, table)
    return "humans_play"


def human_wins(game: Empire, table: Galaxy) -> Next:
    game.winner = f"human{(yield from which_human(game, 'Who has won?', ()))}"
    return "game_over"


def _its_nodes(game: Empire) -> Steps[int]:
    held = 1 + sum(game.nodes.values())
    text, why = "Count the Control Node too.", "Nodes resist hegemony and fight invaders."
    if game.home + game.colonies == 1:
        return held
    return (yield from how_many("its_nodes", "Its nodes there?", text, why, (), 1, min(held, MOST_NODES), 2))


def human_hegemony(game: Empire, table: Galaxy) -> Next:
    nodes = yield from _its_nodes(game)
    facts = yield from facts_about(game.rivals[1], facts_of_own_system(game), (), arms=False)
    resistance = nodes + ("starbase" in facts) + game.ascendancy
    why = (
        f"Its resistance is {counted(nodes, 'node')}{', a starbase' * ('starbase' in facts)} and Ascendancy "
        f"{game.ascendancy} (unverified)."
    )
    text = "Add your die, your Ascendancy and any bonus."
    if (yield from ask("ascendancy.your_hegemony", f"Total {resistance + 1} or more?", text, why, game.cite("A3"))):
        yield from lose_system(game, table, nodes - 1, facts, (), captured=True)
    return "humans_play"


def human_invades(game: Empire, table: Galaxy) -> Next:
    rival = yield from which_human(game, "Who invades?", ())
    text, why = "Its ships must all be gone from there.", "One die for each ship."
    ships = yield from as_last_time(game, "your_ships", "Your ships?", text, why, (), 1, MOST_SHIPS, 3)
    nodes = yield from _its_nodes(game)
    facts = yield from facts_about(game.rivals[rival], facts_of_own_system(game), ())
    ships -= (yield from play_card(game, table, "invade", ships)) or 0
    if not ships:
        return "humans_play"
    game.planet = Planet(rival, nodes, facts, ships)
    return "defend_planet"


def _invader_and_planet(game: Empire, planet: Planet) -> tuple[Side, Side]:
    rival = game.rivals[planet.rival]
    return Side(planet.ships, rival.weapons, rival.shields), Side(planet.nodes, game.weapons, game.shields)


def defend_planet(game: Empire, table: Galaxy) -> Next:
    planet, rules = game.planet, game.cite("A3")
    assert planet
    yours, its = _invader_and_planet(game, planet)
    hits = yield from your_hits(yours.dice, yours.needs(its), rules)
    volley = yield from fire(its, yours, "Roll for its planet", game.dice_key("defence", planet.round), rules)
    yours, its = _invader_and_planet(game, planet)
    volley = volley.aimed(its, yours)
    lost = yours.losses(volley.hits)
    result = landing(hits, planet.nodes, yours.ships - lost)

    title, brief = result.title("You take"), "\n".join(result.orders("You lose", lost))
    text = f"{volley.report} {brief}"
    why = f"{volley.report} {INVASION_RULE} It never surrenders (house ruling)."
    chosen = "retreat"
    if result.fate == "holds" and lost < yours.ships:
        default = "retreat" if is_stalemate(its, yours) else "fight"
        picture = None if result.destroyed else volley.picture
        chosen = yield Choice(
            "ascendancy.invade_on", title, text, why, rules, picture, brief, options=FIGHT_OR_RETREAT, default=default
        )
    else:
        yield Order("ascendancy.defence", title, text, why, rules, volley.picture, brief)
    take_back = "Put the world and your ships back as they were."
    summary = " ".join(f"{title}. {text}".split())
    table.record("defence_round", summary, rules, take_back=take_back, destroyed=lost, fate=result.fate)

    if result.fate == "holds":
        yield from lose_nodes(game, table, result.destroyed, rules)
    else:
        yield from lose_system(game, table, planet.nodes - 1, planet.facts, rules, captured=result.fate == "taken")
    if chosen == "fight":
        nodes, ships = planet.nodes - result.destroyed, yours.ships - lost
        game.planet = replace(planet, nodes=nodes, ships=ships, round=planet.round + 1)
        return "defend_planet"
    game.planet, game.rolls = None, game.rolls + 1
    return "humans_play"

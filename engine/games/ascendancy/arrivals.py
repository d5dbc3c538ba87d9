"""What its ships find where they stop, and each faction's moves there (A43, A45, A46, A48)."""

from engine.game import Next
from engine.games.ascendancy.asking import how_many
from engine.games.ascendancy.changes import enter_change
from engine.games.ascendancy.factions import Ability
from engine.games.ascendancy.ships import count_the_cost, its_ships_there, regroup
from engine.games.ascendancy.state import Empire, Galaxy, Turn, earn_culture
from engine.pictures import Dice
from engine.prompt import Checklist, Option, Order, Roll, ask
from engine.words import counted, listed

# What can be ticked, by the name of its phase: its label and its rule.
_ARRIVALS = {
    "brave_hazard": ("a hazard", "A43"),
    "explore": ("an exploration card", "A43"),
    "discover": ("new civ/phenomenon", "A43"),
    "place_token": ("Fleet 1 by a rival", "A45"),
    "leave_guard": ("unguarded Prod. Node", "A46"),
    "place_ambassador": ("fleet at independent", "A48"),
}


def _that_can_matter(game: Empire, table: Galaxy) -> list[str]:
    moved, fleets = game.turn.moved > 0 and game.forces.total > 0, game.forces.fleets
    ambassadors_left = game.ambassadors < table.material["supply.ambassadors"]
    matters = {
        "brave_hazard": moved,
        "explore": moved,
        "discover": moved and game.has(Ability.CULTURE_FOR_DISCOVERY),
        "place_token": game.has(Ability.TOKENS) and 1 in fleets and game.tokens < game.ascendancy,
        "leave_guard": game.has(Ability.GUARDS) and bool(fleets) and game.nodes["production"] > game.forces.home_guard,
        "place_ambassador": game.has(Ability.AMBASSADORS) and moved and bool(fleets) and ambassadors_left,
    }
    return [arrival for arrival in _ARRIVALS if matters[arrival]]


def arrivals(game: Empire, table: Galaxy) -> Next:
    if possible := _that_can_matter(game, table):
        game.turn.arrivals = yield Checklist(
            "ascendancy.arrivals",
            "Did it find any?",
            "",
            "Look at where its ships stopped. It braves hazards as you do, and draws an exploration card at each "
            "new system (house ruling)." + " A discovery is a phenomenon or a civilization." * ("discover" in possible),
            tuple(dict.fromkeys(_ARRIVALS[arrival][1] for arrival in possible)),
            options=tuple(Option(arrival, _ARRIVALS[arrival][0]) for arrival in possible),
        )
    return "next_arrival"


def next_arrival(game: Empire, table: Galaxy) -> str:
    turn = game.turn
    while turn.arrivals:
        if (arrival := turn.arrivals.pop(0)) in _that_can_matter(game, table):
            return arrival
    if table.material.level.second_pass and game.commands and turn.moved and not turn.second_pass:
        game.turn = Turn(second_pass=True)
        table.record("second_pass", "It goes round again with its spare Commands (house rule of this level).")
        return "survey"
    return "check_victory"


def brave_hazard(game: Empire, table: Galaxy) -> Next:
    rules = ("A43",)
    ships = yield from its_ships_there(game, "Ships at the hazard?", rules)
    why = f"A die for each ship. It is lost at or above the hazard level plus its shields, {game.shields}."
    level = yield from how_many("hazard_level", "Hazard level?", "As printed on the disc.", why, rules, 1, 6, 5)
    fatal = level + game.shields
    faces: list[int] = []
    if fatal <= 6:
        text = f"A ship is lost on {fatal}+."
        faces = yield Roll(
            "ascendancy.hazard_roll",
            "Roll the hazard",
            text,
            why,
            rules,
            key=game.dice_key("hazard"),
            count=ships,
        )
    lost = sum(face >= fatal for face in faces)
    title = f"Remove {counted(lost, 'ship')}" if lost else "No ship is lost"
    brief = f"Lost on {fatal}+." if faces else "Its shields hold."
    text = f"It rolled {listed(faces)}. {brief}" if faces else brief
    yield Order("ascendancy.hazard", title, text, why, rules, Dice(tuple(faces), fatal) if faces else None, brief)
    game.forces.lose(lost, among=ships)
    game.rolls += 1
    take_back = f"Put back {counted(lost, 'ship')}." if lost else ""
    table.record(
        "hazard",
        f"A hazard costs it {counted(lost, 'ship')}.",
        rules,
        take_back=take_back,
        dice=faces,
        lost=lost,
    )
    yield from count_the_cost(game, table, ships - lost, lost)
    game.last["hazards"] = faced = game.last.get("hazards", 0) + 1
    if (
        faced < game.turn.moved
        and game.forces.total
        and (yield from ask("ascendancy.another_hazard", "Another hazard?", "", why, rules))
    ):
        return "brave_hazard"
    del game.last["hazards"]
    return "next_arrival"


def explore(game: Empire, table: Galaxy) -> Next:
    return "explore" if (yield from enter_change(game, table, "The card's effect?", ("A43",))) else "next_arrival"


def discover(game: Empire, table: Galaxy) -> Next:
    each = table.material["culture_for.discovery"]
    why = f"Its faction earns {each} Culture on finding a phenomenon or a civilization."
    count = yield from how_many(
        "discoveries", "How many finds?", "New phenomena and civilizations.", why, (), 1, game.turn.moved, 1
    )
    earn_culture(game, table, count * each, "its finds")
    return "next_arrival"


def place_token(game: Empire, table: Galaxy) -> Next:
    why = f"It needs no Command. It has {game.tokens} out, and may have as many as its Ascendancy, {game.ascendancy}."
    yield Order(
        "ascendancy.token",
        "Andorian Token",
        "Place one on the rival system at or beside Fleet 1.",
        why,
        ("A45",),
    )
    game.tokens += 1
    table.record("token", "It places an Andorian Token.", ("A45",), take_back="Remove its new Token.")
    return "next_arrival"


def leave_guard(game: Empire, table: Galaxy) -> Next:
    rules = ("A46",)
    why = "Its Production Nodes pay only with a ship in orbit. A guard never moves or merges (house ruling)."
    text = "At a Production Node with no single ship."
    count = yield from how_many("guards", "How many fleets?", text, why, rules, 1, len(game.forces.fleets), 1)
    text = "Take a ship out of each such fleet, and leave it in orbit."
    yield Order("ascendancy.guard", f"Leave {counted(count, 'guard')}", text, why, rules)
    game.forces.park_from_fleet(count)
    game.last["guarded"] = game.last.get("guarded", game.forces.home_guard) + count
    table.record(
        "guard",
        f"It leaves {counted(count, 'guard')}.",
        rules,
        take_back="Its new guards rejoin.",
        count=count,
    )
    yield from regroup(game, table)
    return "next_arrival"


def place_ambassador(game: Empire, table: Galaxy) -> Next:
    rules = ("A48",)
    most = min(len(game.forces.fleets), table.material["supply.ambassadors"] - game.ambassadors)
    why = "Each Ambassador earns 1 Culture a round, and adds 1 to hegemony there."
    text = "With a fleet there, and no Ambassador yet."
    count = yield from how_many("ambassadors", "How many worlds?", text, why, rules, 1, most, 1)
    what = counted(count, "Ambassador")
    yield Order(
        "ascendancy.ambassador",
        f"Place {what}",
        "One on each independent world that a fleet reached.",
        why,
        rules,
    )
    game.ambassadors += count
    table.record("ambassador", f"It places {what}.", rules, take_back=f"Remove {what}.", count=count)
    return "next_arrival"

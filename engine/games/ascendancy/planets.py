"""The A.I. takes a developed system: hegemony first, then invasion (A30-A36)."""

from msgspec.structs import replace

from engine.game import Next
from engine.games.ascendancy.asking import (
    MOST_NODES,
    as_last_time,
    facts_about,
    how_many,
    which_human,
)
from engine.games.ascendancy.cards import METAGENIC, metagenic_hits
from engine.games.ascendancy.combat import Side
from engine.games.ascendancy.factions import Ability
from engine.games.ascendancy.holdings import gain_system
from engine.games.ascendancy.invasion import INVASION_RULE, landing
from engine.games.ascendancy.ships import count_the_cost, its_ships_there, withdraw
from engine.games.ascendancy.state import Empire, Galaxy, Planet, earn_culture, spare_control_nodes
from engine.games.ascendancy.volley import Volley, fire, your_hits
from engine.pictures import Dice
from engine.prompt import Order, Roll, Steps
from engine.words import counted

_HEGEMONY_PRICES = ("cost.hegemony_try", "cost.hegemony_success")
_INDEPENDENT = 0


def _can_pay_for_hegemony(game: Empire, table: Galaxy) -> bool:
    price = sum(table.material[name] for name in _HEGEMONY_PRICES)
    return not game.has(Ability.NO_HEGEMONY) and game.stock["culture"] >= price


def may_contest_systems(game: Empire, table: Galaxy) -> bool:
    has_a_way = _can_pay_for_hegemony(game, table) or not game.is_limited_by(Ability.PRIME_DIRECTIVE)
    return has_a_way and game.commands > 0 and spare_control_nodes(game, table) > 0


def approach_planet(game: Empire, table: Galaxy) -> Next:
    rules = game.cite("A30", "A31", "A32", "A33", "A34")
    is_rivals = game.turn.contacts[0] == "rival"
    rival = (yield from which_human(game, "Whose system?", rules)) if is_rivals else _INDEPENDENT
    text = "Count the Control Node too." if is_rivals else "On the warp-capable world."
    why = "Nodes resist hegemony and fight invaders. Of several worlds, take the one nearest the enemy (house ruling)."
    nodes = yield from as_last_time(
        game, f"nodes{int(is_rivals)}", "The world's nodes?", text, why, rules, 1, MOST_NODES, 2
    )
    offered = {
        "starbase": (is_rivals, "it has a starbase"),
        "home": (is_rivals, "it is a home system"),
        "border": (
            game.has(Ability.HEGEMONY_AT_BORDER) and _can_pay_for_hegemony(game, table),
            "beside its territory",
        ),
        "ambassador": (not is_rivals and game.ambassadors > 0, "its Ambassador"),
    }
    labels = {fact: label for fact, (matters, label) in offered.items() if matters}
    may_invade = not game.is_limited_by(Ability.PRIME_DIRECTIVE)
    facts = yield from facts_about(game.rivals[rival], labels, rules, arms=may_invade)
    game.planet = Planet(rival, nodes, facts)

    in_reach = "border" in facts or not game.has(Ability.HEGEMONY_AT_BORDER)
    may_try = in_reach and _can_pay_for_hegemony(game, table)
    if may_try or (is_rivals and game.is_limited_by(Ability.RESPECTS_THE_WEAKER)):
        owner = game.rivals[rival]
        title, text = (
            ("Owner's Ascendancy?", "") if is_rivals else ("Civilization level?", "On the civilization's card.")
        )
        why = "It adds to the world's resistance to hegemony (unverified)."
        owner.ascendancy = yield from how_many("standing", title, text, why, rules, 0, 12, owner.ascendancy)
    return "hegemony" if may_try and not _is_weaker(game, game.planet) else "start_invasion"


def _is_weaker(game: Empire, planet: Planet) -> bool:
    outranked = planet.rival != _INDEPENDENT and game.rivals[planet.rival].ascendancy < game.ascendancy
    return outranked and game.has(Ability.RESPECTS_THE_WEAKER)


def _hegemony_sum(game: Empire, table: Galaxy, planet: Planet) -> tuple[int, str]:
    """The face that it needs, and why."""
    resistance = planet.nodes + ("starbase" in planet.facts) + game.rivals[planet.rival].ascendancy
    bonus = game.faction.hegemony_bonus + ("ambassador" in planet.facts)
    return max(1, resistance + 1 - game.ascendancy - bonus), (
        f"1 Command. The die + Ascendancy {game.ascendancy} + bonus {bonus} must exceed {resistance}: the nodes, a "
        "starbase, and the owner's Ascendancy or level (unverified). It pays Culture to try and again on "
        f"success{table.material.caveat(*_HEGEMONY_PRICES)}, and tries only with enough to finish (house ruling)."
    )


def hegemony(game: Empire, table: Galaxy) -> Next:
    planet = game.planet
    assert planet
    needed, why = _hegemony_sum(game, table, planet)
    if needed > 6:
        table.record("no_hegemony", f"Hegemony would need a {needed}, so it does not try.", ("A33",))
        return "start_invasion"

    own_rule = game.cite("A30", "A31", "A32")
    rules, key = own_rule or ("A33",), game.dice_key("hegemony")
    (face,) = yield Roll("ascendancy.hegemony_roll", "Roll its hegemony", f"It needs {needed}+.", why, rules, key=key)
    needed, why = _hegemony_sum(game, table, planet)
    why += "" if own_rule else " That its faction tries at all is a house ruling."
    won = face >= needed
    brief = "Put its Control Node there." if won else f"It needed {needed}+."
    title = f"Hegemony {'succeeds' if won else 'fails'}"
    yield Order("ascendancy.hegemony", title, f"It rolled {face}. {brief}", why, rules, Dice((face,), needed), brief)
    price = {"culture": sum(table.material[name] for name in _HEGEMONY_PRICES[: 1 + won])}
    game.pay(price)
    game.spend_commands()
    game.rolls += 1
    take_back = "Give that system back." if won else ""
    table.record("hegemony", f"{title}.", rules, take_back=take_back, roll=face, won=won, paid=price, commands=1)
    return "annex" if won else "start_invasion"


def _invasion_sides(game: Empire, planet: Planet) -> tuple[Side, Side]:
    owner = game.rivals[planet.rival]
    its = Side(planet.ships, game.weapons, game.shields, reroll_ones=planet.ships * game.has(Ability.LEGION))
    return its, Side(planet.nodes, owner.weapons, owner.shields)


def _cannot_invade(game: Empire, planet: Planet) -> str:
    if game.is_limited_by(Ability.PRIME_DIRECTIVE):
        return "By its printed rule, its faction never invades."
    if game.printed_limits and _is_weaker(game, planet):
        return "It invades no rival of lower Ascendancy (unverified)."
    return "" if game.commands else "It has no Command left."


def _could_take(game: Empire, planet: Planet, sure_hits: int) -> bool:
    its, defence = _invasion_sides(game, planet)
    most_hits = sure_hits + (its.ships if its.can_hurt(defence) else 0)
    # An invader that goes on can wear the planet down to its last node first.
    return most_hits > (1 if game.has(Ability.RELENTLESS) else planet.nodes)


def start_invasion(game: Empire, table: Galaxy) -> Next:
    planet = game.planet
    assert planet
    rules = game.cite("A33", "A34")
    why = reason = _cannot_invade(game, planet)
    if not reason:
        planet.ships = yield from its_ships_there(game, "Its ships in orbit?", rules)
        if not _could_take(game, planet, (yield from metagenic_hits(game, table))):
            reason = "It cannot score enough hits to take the world."
            why = "It starts no fight that it cannot win (house ruling)."
    if reason:
        yield Order("ascendancy.no_invasion", "It does not invade", reason, why, rules)
        game.planet = None
        return "survey"
    game.spend_commands()
    text = f"It invades {counted(planet.nodes, 'node')} with {counted(planet.ships, 'ship')}."
    table.record("invasion", text, rules, commands=1, ships=planet.ships, nodes=planet.nodes)
    return "invasion_round"


def _planet_fires(game: Empire, planet: Planet, nodes: int, rules: tuple[str, ...]) -> Steps[tuple[int, str]]:
    its, defence = _invasion_sides(game, planet)
    if planet.rival != _INDEPENDENT:
        return (yield from your_hits(nodes, defence.needs(its), rules, "Your planet's hits?")), ""
    key = game.dice_key("planet", planet.round)
    volley: Volley = yield from fire(defence.after(planet.nodes - nodes), its, "Roll for the planet", key, rules)
    return volley.hits, f" For the planet: {volley.report}" if volley.faces else " The planet cannot fire back."


def invasion_round(game: Empire, table: Galaxy) -> Next:
    planet = game.planet
    assert planet
    rules = game.cite("A33", "A34", "A35", "A36")
    its, defence = _invasion_sides(game, planet)
    sure_hits = yield from metagenic_hits(game, table)
    volley = yield from fire(its, defence, "Roll its invasion", game.dice_key("invasion", planet.round), rules)
    bombards = planet.round == 1 and game.has(Ability.BOMBARDMENT)
    left_to_fire = max(0, planet.nodes - volley.hits) if bombards else planet.nodes
    struck, reply = yield from _planet_fires(game, planet, left_to_fire, rules)
    volley = volley.aimed(*_invasion_sides(game, planet))
    hits, lost = volley.hits + sure_hits, its.losses(struck)
    result = landing(hits, planet.nodes, its.ships - lost)

    after = replace(planet, nodes=planet.nodes - result.destroyed, ships=its.ships - lost, lost=planet.lost + lost)
    goes_on = result.fate == "holds" and game.has(Ability.RELENTLESS) and _could_take(game, after, 0)
    retreats = result.fate == "holds" and after.ships > 0 and not goes_on
    title, lines = result.title("It takes"), result.orders("It loses", lost)
    lines += ["Place its Control Node."] * (result.fate == "taken")
    lines += ["It goes on."] * goes_on + ["It retreats homeward."] * retreats
    report, brief = volley.report + f" {METAGENIC} add {sure_hits}." * bool(sure_hits) + reply, "\n".join(lines)
    why = f"{report} {INVASION_RULE}" + " Its hits land first in round one (house ruling)." * bombards
    why += " One attempt is one round (house ruling)." * retreats
    picture = volley.picture if len(lines) <= 2 else None
    yield Order("ascendancy.invasion", title, f"{report} {brief}", why, rules, picture, brief)

    game.forces.lose(lost, among=its.ships + planet.lost)
    game.exhausted += [METAGENIC] * bool(sure_hits)
    game.planet = replace(after, round=planet.round + 1, is_taken=result.fate == "taken", retreated=retreats)
    table.record(
        "invasion_round",
        f"{report} {title}. {lines[0]}",
        rules,
        take_back="Put the world and its ships back as they were.",
        hits=hits,
        lost=lost,
        fate=result.fate,
        nodes_destroyed=result.destroyed,
    )
    return "invasion_round" if goes_on else "after_invasion"


def after_invasion(game: Empire, table: Galaxy) -> Next:
    planet = game.planet
    assert planet
    yield from count_the_cost(game, table, planet.ships, planet.lost)
    if planet.retreated:
        yield from withdraw(game, planet.ships, ("A36",))
    game.rolls += 1
    if not planet.is_taken:
        game.planet = None
        return "survey"
    if game.has(Ability.CULTURE_FOR_INVASION):
        caveat = table.material.caveat("culture_for.invasion")
        earn_culture(game, table, table.material["culture_for.invasion"], f"the invasion{caveat}")
    return "annex"


def annex(game: Empire, table: Galaxy) -> Next:
    planet = game.planet
    assert planet
    yield from gain_system(game, table, planet.nodes - (planet.rival != _INDEPENDENT), planet.facts, ("A33",))
    game.planet = None
    return "survey"

"""Spending Culture: Ascendancy and colonies (A6-A9)."""

from engine.game import Next
from engine.games.ascendancy.asking.charting import bring_onto_the_map
from engine.games.ascendancy.asking.corrections import is_done
from engine.games.ascendancy.asking.questions import about, yes_or_no
from engine.games.ascendancy.asking.systems import ask_holder, learn_free_slots
from engine.games.ascendancy.factions import Ability
from engine.games.ascendancy.fights.break_ups import break_up_small_fleets
from engine.games.ascendancy.numbers import shipped_figures
from engine.games.ascendancy.roster.names import amounts, nodes_name, world_name
from engine.games.ascendancy.roster.paths import nearest_the_enemy
from engine.games.ascendancy.roster.pieces import Slot, Unit, World
from engine.games.ascendancy.roster.ships import remove_ships
from engine.games.ascendancy.roster.state import (
    Position,
    Rules,
    Tabletop,
    ascendancy_to_win,
    can_buy_victory,
    log,
    spare_control_nodes,
)
from engine.games.ascendancy.roster.worlds import take_control
from engine.games.ascendancy.turn.building import log_purchase, wanted_nodes
from engine.games.ascendancy.turn.sites import WHY_THAT_SITE, best_site
from engine.games.ascendancy.turn.victory import has_won_alone
from engine.messages import lines, say, sentences
from engine.prompt import Order, Steps

_ADD_A_NODE = {
    "production": say("Add a Production Node."),
    "research": say("Add a Research Node."),
    "culture": say("Add a Culture Node."),
}
_WHY_AFAR = say(
    "It can settle a world anywhere, with no ship. It takes one on its map if it can. Colonies and Ascendancy take "
    "turns for its Culture, and Ascendancy comes first when it wins or no world is free (house rulings)."
)


def _wants_distant_colony(state: Position, table: Tabletop) -> bool:
    it = state.it
    return (
        it.has(Ability.DISTANT_COLONIES)
        and it.stock["culture"] >= table.material["cost.vulcan_colony"]
        and spare_control_nodes(state, table, it) > 0
        and not can_buy_victory(state, table, it)
        and not state.turn.found_no_world
        and not (state.is_shrewd and state.colonies_of(it))
    )


def _find_a_free_world(state: Position, table: Tabletop) -> Steps[None]:
    """On the part of the table that it has no map of."""
    facts = about(state.it, purpose="colony", nth=len(state.worlds))
    text = say("Is any undeveloped one on your side?")
    if (yield from yes_or_no("ascendancy.free_world", say("A world to settle?"), text, _WHY_AFAR, ("A9",), facts)):
        world = yield from bring_onto_the_map(state, table, say("The free one nearest a rival's home."), facts)
        if not world.kind:
            yield from ask_holder(state, table, world)
    else:
        state.turn.found_no_world = True


def spend_culture(state: Position, table: Tabletop) -> Next:
    it = state.it
    if not _wants_distant_colony(state, table) or not it.colony_next:
        return "buy_ascendancy"
    world = yield from best_site(state, table, lambda world: world.is_undeveloped and not world.is_unexplored)
    if not world:
        yield from _find_a_free_world(state, table)
    elif world.slots is None:
        yield from learn_free_slots(state, table, world, ("A9",))
    elif (yield from _found_colony(state, table, world, None, ("A9",))):
        it.colony_next = False
    return "spend_culture"


def buy_ascendancy(state: Position, table: Tabletop) -> Next:
    it = state.it
    price = table.material["cost.ascendancy"]
    is_taking_turns = _wants_distant_colony(state, table)
    count = min(it.stock["culture"] // price, 1) if is_taking_turns else it.stock["culture"] // price
    if count:
        why = say(
            "It has {culture} Culture, and each Ascendancy costs {price}. It buys as often as it can (house ruling).",
            culture=it.stock["culture"],
            price=price,
        )
        if shipped_figures()[f"victory.{it.faction.ascendancy_figure}"].mark == "house":
            why = sentences(why, say("Its higher goal is a house ruling too."))
        total = it.ascendancy + count
        goal = ascendancy_to_win(table, it)
        standing = say("It now has {total} of the {goal} Ascendancy that it needs.", total=total, goal=goal)
        if total >= goal:
            standing = say("It now has {total} Ascendancy, enough to win if it holds its home.", total=total)
        paid = {"culture": count * price}
        title = say("It buys Ascendancy")
        yield Order(
            "ascendancy.ascendancy",
            title,
            lines(say("It pays {price}.", price=amounts(paid)), standing),
            why,
            ("A6",),
            spoken=lines(title, standing),
            **about(it, count=count, ascendancy=total, paid=paid),
        )
        it.ascendancy += count
        it.colony_next = True
        log_purchase(state, table, "ascendancy", count, paid, say("{count} Ascendancy", count=count), ("A6",))
    if has_won_alone(state, table):
        return "check_victory"
    return "spend_culture" if count and is_taking_turns else "colonize"


def _free_node(state: Position, world: World) -> tuple[Slot, str] | None:
    it = state.it
    if it.has(Ability.FREE_PRODUCTION_NODE):
        fitting = [slot for kind in ("production", "open") for slot in world.empty_slots if slot.kind == kind]
        return (fitting[0], "production") if fitting else None
    if it.has(Ability.DISTANT_COLONIES):
        for kind, node in wanted_nodes(state, state.nodes(it, "production"), [slot.kind for slot in world.empty_slots]):
            return next(slot for slot in world.empty_slots if slot.kind == kind), node
    return None


def _how_to_settle(world: World, settler: Unit | None) -> str:
    name = world_name(world)
    if not settler:
        return say("Put its Control Node on {world}.", world=name)
    if settler.fleet:
        return say("At {world}, swap a ship of Fleet {number} for a Control Node.", world=name, number=settler.fleet)
    return say("At {world}, swap a ship for a Control Node.", world=name)


def _found_colony(state: Position, table: Tabletop, world: World, settler: Unit | None, rules: Rules) -> Steps[bool]:
    it = state.it
    price = {"culture": table.material["cost.colony" if settler else "cost.vulcan_colony"]}
    name = world_name(world)
    slot, node = _free_node(state, world) or (None, None)
    gift = _ADD_A_NODE[node] if node else ""
    text = sentences(_how_to_settle(world, settler), gift)
    why = sentences(
        say("It pays {price}.", price=amounts(price)),
        say("A single ship goes before a fleet's (house ruling).") if settler else _WHY_AFAR,
        WHY_THAT_SITE,
    )
    unit = settler.id if settler else None
    facts = about(it, world=world.id, unit=unit, node=node, slot=slot.kind if slot else None, paid=price)
    order = Order("ascendancy.colony", say("It colonizes"), text, why, rules, spoken=text, **facts)
    if not (yield from is_done(state, table, order, [world.id])):
        return False
    take_control(state, world, it.seat)
    take_back = say("Clear its colony at {world}.", world=name)
    if settler:
        remove_ships(it, settler, 1)
        take_back = say("Swap its colony at {world} back for a ship.", world=name)
    log_purchase(state, table, "colony", 1, price, say("a colony at {world}", world=name), rules, take_back)
    if slot and node:
        slot.node = node
        values = {"nodes": nodes_name([node]), "world": name}
        text = say("It gets {nodes} free at {world}.", **values)
        take_back = say("Remove {nodes} at {world}.", **values)
        log(state, table, "free_node", text, it.cite("A8", "A9"), take_back=take_back, node=node)
    return True


def may_settle(state: Position, world: World) -> bool:
    is_protected = world.kind == "prewarp" and state.is_limited_by(state.it, Ability.PRIME_DIRECTIVE)
    return world.is_undeveloped and not is_protected and not state.it.has(Ability.DISTANT_COLONIES)


def colonize(state: Position, table: Tabletop) -> Next:
    it = state.it
    yield from break_up_small_fleets(state, table)
    worlds = [state.worlds[id] for id in it.places if id in state.worlds and may_settle(state, state.worlds[id])]
    can_pay = it.stock["culture"] >= table.material["cost.colony"] and spare_control_nodes(state, table, it)
    if not worlds or not can_pay:
        return "build_nodes"
    rules = it.cite("A7", "A8")
    world = nearest_the_enemy(state, table, it, worlds)
    if world.slots is None or (not world.slots and world.kind == "empty"):
        yield from learn_free_slots(state, table, world, rules)
    else:
        settler = min(it.units_at(world.id), key=lambda unit: (unit.fleet > 0, unit.role == "guard", -unit.ships))
        yield from _found_colony(state, table, world, settler, rules)
    return "colonize"

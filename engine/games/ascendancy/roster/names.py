"""What the player calls things: places by their discs' names, and ships by their places."""

from collections.abc import Mapping, Sequence

from engine.games.ascendancy.roster.paths import lane_of, sector_number
from engine.games.ascendancy.roster.pieces import Lane, Unit, World
from engine.games.ascendancy.roster.state import Position
from engine.messages import either, say, say_count, series

HOW_TO_COUNT = say("A lane's sectors are counted from the system that is named first.")
RESOURCE_NAMES = {"production": say("Production"), "research": say("Research"), "culture": say("Culture")}
SLOT_NAMES = {"open": say("open"), **RESOURCE_NAMES}


def amounts(counts: Mapping[str, int]) -> str:
    return series(amount(count, kind) for kind, count in counts.items() if count) or say("nothing")


def amount(count: int, resource: str) -> str:
    return {
        "production": say_count("{count} Production", "{count} Production", count),
        "research": say_count("{count} Research", "{count} Research", count),
        "culture": say_count("{count} Culture", "{count} Culture", count),
    }[resource]


def ships_name(count: int) -> str:
    return say_count("{count} ship", "{count} ships", count)


def nodes_name(nodes: Sequence[str]) -> str:
    names = {
        "production": say_count("{count} Production Node", "{count} Production Nodes", nodes.count("production")),
        "research": say_count("{count} Research Node", "{count} Research Nodes", nodes.count("research")),
        "culture": say_count("{count} Culture Node", "{count} Culture Nodes", nodes.count("culture")),
    }
    return series(name for kind, name in names.items() if kind in nodes) or say("no resource node")


def seat_name(state: Position, seat: str) -> str:
    """As the label of a row, or the object of a sentence."""
    if state.is_ai(seat):
        return state.empire(seat).faction.people
    return say("you") if len(state.humans) == 1 else say("Player {number}", number=state.human(seat).number)


def world_name(world: World) -> str:
    if world.name:
        return world.name
    return say("a new disc") if world.is_unexplored else say("an unnamed system")


def lane_ends(state: Position, lane: Lane) -> tuple[str, str]:
    """The second is empty while it leads to no disc. A second lane between the same discs is numbered."""
    start = world_name(state.worlds[lane.start])
    end = world_name(state.worlds[lane.end]) if lane.end else ""
    twins = [other for other in state.lanes if {other.start, other.end} == {lane.start, lane.end}]
    if lane in twins[1:]:
        start = say("{system} (lane {number})", system=start, number=twins.index(lane) + 1)
    return start, end


def lane_name(state: Position, lane: Lane) -> str:
    start, end = lane_ends(state, lane)
    if end:
        return either(say("{start} to {end}", start=start, end=end), say("{start}-{end}", start=start, end=end))
    return either(say("{start} to open space", start=start), say("{start}-open", start=start))


def place_name(state: Position, place: str) -> str:
    if place in state.worlds:
        return world_name(state.worlds[place])
    lane = lane_of(state, place)
    if not lane:
        return say("an unknown place")
    values = {"lane": lane_name(state, lane), "number": sector_number(place)}
    return either(say("sector {number} from {lane}", **values), say("{lane} {number}", **values))


def party_name(units: Sequence[Unit], ships: int | None = None) -> str:
    """Units that act together, or so many of their ships."""
    if len(units) == 1 and units[0].fleet:
        return say("Fleet {number}", number=units[0].fleet)
    return ships_name(sum(unit.ships for unit in units) if ships is None else ships)


def party_at(state: Position, units: Sequence[Unit]) -> str:
    """Units that stand together, with their place."""
    values = {"ships": party_name(units), "place": place_name(state, units[0].place)}
    if all(unit.role == "guard" for unit in units):
        values["ships"] = say_count("{count} guard", "{count} guards", sum(unit.ships for unit in units))
    return either(say("{ships} at {place}", **values), say("{ships}, {place}", **values))


def losses_name(state: Position, units: Sequence[Unit], losses: Mapping[str, int]) -> str:
    """How many ships come off which units."""
    parts = []
    for unit in [unit for unit in units if losses.get(unit.id)]:
        ships = ships_name(losses[unit.id])
        if unit.fleet:
            parts.append(say("{ships} of Fleet {number}", ships=ships, number=unit.fleet))
        else:
            parts.append(say("{ships} at {place}", ships=ships, place=place_name(state, unit.place)))
    return series(parts)

"""What the humans tell the box of their own doings on its map."""

from collections.abc import Sequence

from msgspec import Struct

from engine.games.ascendancy.asking.charting import LENGTHS, ask_ships_at, has_room, lead_lane, may_join
from engine.games.ascendancy.asking.questions import (
    about,
    count_of,
    is_meant,
    nearest_first,
    one_of,
    places_as_options,
    which_human,
    which_place,
    which_world,
)
from engine.games.ascendancy.asking.rivals import ask_abilities, ask_ascendancy, ask_shields, ask_weapons
from engine.games.ascendancy.asking.systems import ask_holder
from engine.games.ascendancy.roster.names import HOW_TO_COUNT, party_at, place_name, seat_name, ships_name, world_name
from engine.games.ascendancy.roster.paths import FAR, distances, is_on_map, lanes_at
from engine.games.ascendancy.roster.pieces import MOST_SHIPS, SMALLEST_FLEET, Human
from engine.games.ascendancy.roster.ships import add_ships, set_ships
from engine.games.ascendancy.roster.state import Position, Tabletop
from engine.games.ascendancy.roster.worlds import add_lane
from engine.messages import say
from engine.prompt import Choice, Number, Option, Steps

OFF_THE_MAP = "off the map"
_ONE_WARP = 5  # sectors, by the longest lane
_LIKELIEST = 4
_WHY_OFF = say("Its map has only the systems and lanes that it has laid or asked about. Map, in the menu, shows them.")


class Arrival(Struct, frozen=True):
    seat: str
    place: str
    ships: int


def _record(state: Position, table: Tabletop, human: Human, text: str) -> None:
    if len(state.humans) == 1:
        entry = say("For you: {entry}", entry=text)
    else:
        entry = say("For {player}: {entry}", player=seat_name(state, human.seat), entry=text)
    table.record("told", entry, seat=human.seat)


def may_have_built_at(state: Position, human: Human, place: str) -> bool:
    """Ships are built without telling the box, so it asks for their number there whenever that matters."""
    world = state.worlds.get(place)
    return world is not None and world.owner == human.seat and bool(world.starbase or world.home_of)


def _frontier(state: Position) -> list[str]:
    """Where the humans' ships come onto the map."""
    return [world.id for world in state.worlds.values() if world.is_uncharted or state.is_human(world.owner)]


def has_met_humans(state: Position) -> bool:
    """Until then, nothing that they do can show on its map."""
    return bool(_frontier(state)) or any(human.units for human in state.humans)


def _is_barred(state: Position, place: str) -> bool:
    """Ships that it has only now built barred nobody's way."""
    is_its_turn = not state.phase.startswith("human")
    return any(unit.role != "new" or not is_its_turn for it in state.empires for unit in it.units_at(place))


def _likeliest_stops(state: Position, origin: str, near: Sequence[str]) -> list[str]:
    """Ships mostly go towards the A.I.'s: here, those of them that are nearest to what the screen showed."""
    theirs = [place for it in state.empires for place in it.places]
    to_them = distances(state, nearest_first(state, theirs, near)[:1])
    if is_on_map(state, origin):
        gone = distances(state, [origin])
        places = [place for place, sectors in gone.items() if 0 < sectors <= _ONE_WARP]
        places.sort(key=lambda place: (gone[place] + to_them.get(place, FAR), to_them.get(place, FAR)))
    else:
        gone = distances(state, _frontier(state))
        places = sorted(gone, key=lambda place: (to_them.get(place, FAR) > 1, gone[place]))
    shown = [place for place in near if len(near) == 1 and place in state.worlds and place != origin]
    return [place for place in dict.fromkeys([*shown, *places]) if not _is_barred(state, place)][:_LIKELIEST]


def which_of_yours(state: Position, human: Human, near: Sequence[str], purpose: str) -> Steps[str]:
    """A place where the human has ships, or OFF_THE_MAP."""
    places = nearest_first(state, human.places, near)
    options = [Option(place, party_at(state, human.units_at(place))) for place in places]
    question = Choice(
        "ascendancy.yours",
        say("Which of your ships?"),
        why=_WHY_OFF,
        options=(*options, Option(OFF_THE_MAP, say("some not on its map"))),
        **about(state.it, rival=human.seat, purpose=purpose),
    )
    place: str = yield from one_of(question)
    return place


def move_ships(state: Position, table: Tabletop, human: Human, origin: str, place: str) -> Steps[Arrival]:
    """Ask how many went, and move them on the map."""
    known = human.ships_at(origin)
    is_sure = known > 0 and not may_have_built_at(state, human, origin)
    facts = about(state.it, rival=human.seat, place=origin, purpose=place)
    why = say("Each will roll one die in a battle.")
    most = known if is_sure else MOST_SHIPS
    usual = known or SMALLEST_FLEET
    text = say("To {place}.", place=place_name(state, place)) if is_on_map(state, place) else ""
    question = Number(
        "ascendancy.ships_moved", say("How many went?"), text, why, min=1, max=most, default=usual, **facts
    )
    count = yield from count_of(question)
    if is_sure:
        set_ships(human, origin, known - count)
    elif known:
        yield from ask_ships_at(state, human, origin, max(0, known - count))
    if place == OFF_THE_MAP:
        text = say("{ships} left its map.", ships=ships_name(count))
    else:
        add_ships(human, count, place)
        text = say("{ships} moved to {place}.", ships=ships_name(count), place=place_name(state, place))
    _record(state, table, human, text)
    return Arrival(human.seat, place, count)


def _may_enter(state: Position, human: Human, place: str) -> Steps[bool]:
    is_own = place in state.worlds and state.worlds[place].owner == human.seat
    if is_own or not _is_barred(state, place):
        return True
    oddity = say("It has ships at {place}, which bar the way.", place=place_name(state, place))
    return (yield from is_meant(oddity, about(state.it, rival=human.seat, place=place)))


def where_to(state: Position, human: Human, origin: str, likeliest: Sequence[str]) -> Steps[str]:
    off = Option(OFF_THE_MAP, say("off its map"))
    facts = about(state.it, rival=human.seat, place=origin)
    while True:
        place = yield from which_place(state, say("Where to?"), "", facts, likeliest, off)
        if (yield from _may_enter(state, human, place)):
            return place


def tell_move(state: Position, table: Tabletop, near: Sequence[str]) -> Steps[Arrival]:
    human = yield from which_human(state, "moved")
    origin = yield from which_of_yours(state, human, near, "moved")
    place = yield from where_to(state, human, origin, _likeliest_stops(state, origin, near))
    return (yield from move_ships(state, table, human, origin, place))


def bring_ships(
    state: Position, table: Tabletop, human: Human, places: Sequence[str], goal: str, unlikely: Sequence[str] = ()
) -> Steps[Arrival]:
    """For a fight that the map has none of this human's ships at: they came to one of these places."""
    origin = yield from which_of_yours(state, human, [goal], f"come to {goal}")
    near = [origin] if is_on_map(state, origin) else _frontier(state)
    question = Choice(
        "ascendancy.place",
        say("Where are they now?"),
        why=HOW_TO_COUNT,
        options=places_as_options(state, [*nearest_first(state, places, near), *unlikely]),
        **about(state.it, rival=human.seat, place=origin, purpose=goal),
    )
    return (yield from move_ships(state, table, human, origin, (yield from one_of(question))))


def tell_count(state: Position, table: Tabletop, near: Sequence[str]) -> Steps[None]:
    human = yield from which_human(state, "count")
    facts = about(state.it, rival=human.seat, purpose="count")
    likeliest = nearest_first(state, human.places, near) or _frontier(state)
    place = yield from which_place(state, say("Your ships where?"), "", facts, likeliest)
    yield from ask_ships_at(state, human, place, human.ships_at(place) or 1)
    ships = ships_name(human.ships_at(place))
    _record(state, table, human, say("{ships} at {place}.", ships=ships, place=place_name(state, place)))


def tell_lane(state: Position, table: Tabletop, near: Sequence[str]) -> Steps[None]:
    """Of a lane that leads off its map, it need know no more until an order depends on it."""
    worlds = list(state.worlds.values())
    start = yield from which_world(state, worlds, say("A lane at which?"), "lane", near)
    others = nearest_first(state, [world.id for world in worlds if world is not start], near)
    open_lanes = {f"open {lane.id}": lane for lane in lanes_at(state, start) if not lane.end}
    question = Choice(
        "ascendancy.lane_end",
        say("And its other end?"),
        why=_WHY_OFF,
        options=(
            Option(OFF_THE_MAP, say("not on its map")),
            *places_as_options(state, others),
            *(
                Option(value, say("a disc ends its open {length}", length=one.length))
                for value, one in open_lanes.items()
            ),
        ),
        **about(state.it, world=start.id),
    )
    chosen = yield from one_of(question)
    end = state.worlds.get(chosen)
    if chosen in open_lanes:
        yield from lead_lane(state, table, open_lanes[chosen])
        table.record("told", say("It is told where the open lane from {world} leads.", world=world_name(start)))
    elif not (yield from has_room(state, table, start)):
        return
    elif not end:
        start.is_uncharted = True
        table.record("told", say("{world} has a lane that leads off its map.", world=world_name(start)))
    elif (yield from may_join(state, table, start, end)):
        facts = about(state.it, world=start.id, place=end.id, nth=len(lanes_at(state, start)))
        length = yield Choice("ascendancy.lane_length", say("How long is it?"), options=LENGTHS, default=3, **facts)
        add_lane(state, start.id, end.id, length)
        values = {"length": length, "start": world_name(start), "end": world_name(end)}
        table.record("told", say("A lane of {length} joins {start} and {end}.", **values))


def tell_holder(state: Position, table: Tabletop, near: Sequence[str]) -> Steps[None]:
    worlds = [world for world in state.worlds.values() if not state.is_ai(world.owner)]
    if not worlds:
        return
    world = yield from which_world(state, worlds, say("Which system?"), "holder", near)
    was_free = world.is_undeveloped or world.kind is None
    yield from ask_holder(state, table, world)
    if was_free and state.is_human(world.owner):
        human = state.human(world.owner)
        if settlers := human.ships_at(world.id):  # one of them became the colony
            yield from ask_ships_at(state, human, world.id, settlers - 1)
    table.record("told", say("It is told who holds {world}.", world=world_name(world)), world=world.id)


def tell_strength(state: Position, table: Tabletop, part: str) -> Steps[None]:
    """The cursor starts on the next upgrade, since that is the usual reason for a change."""
    human = yield from which_human(state, part)
    arms = human.arms
    facts = about(state.it, rival=human.seat)
    if part == "weapons":
        arms.weapons = yield from ask_weapons(say("Your weapons?"), say("The roll to hit."), arms.weapons - 1, facts)
    elif part == "shields":
        arms.shields = yield from ask_shields(say("Your shields?"), say("The modifier."), arms.shields + 1, facts)
    elif part == "abilities":
        yield from ask_abilities(state, human)
    else:
        yield from ask_ascendancy(state, human, ())
    for it in state.empires:
        it.matched.pop(part, None)
    text = say("Weapons {weapons}+, shields {shields}.", weapons=arms.weapons, shields=arms.shields)
    _record(state, table, human, text)

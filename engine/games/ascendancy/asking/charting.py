"""Learning the humans' side of the map, a lane at a time, and only as far as an order depends on it."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.games.ascendancy.asking.naming import ask_home_name, ask_name, give_name
from engine.games.ascendancy.asking.questions import (
    About,
    about,
    is_meant,
    places_as_options,
    which_human,
    which_world,
)
from engine.games.ascendancy.asking.systems import ask_holder, is_full
from engine.games.ascendancy.roster.names import HOW_TO_COUNT, lane_name, place_name, world_name
from engine.games.ascendancy.roster.paths import lanes_at
from engine.games.ascendancy.roster.pieces import LANE_LENGTHS, MOST_SHIPS, Human, Lane, World
from engine.games.ascendancy.roster.ships import set_ships
from engine.games.ascendancy.roster.state import Position, Tabletop, disc_of
from engine.games.ascendancy.roster.worlds import add_lane, add_world, change_lane, take_control
from engine.messages import either, say, say_in, sentences, series
from engine.prompt import Choice, Number, Option, Steps

LENGTHS = tuple(Option(length, say("a lane of {length}", length=length), short=str(length)) for length in LANE_LENGTHS)
NO_DISC = Option("no disc", say("no disc yet"))
_ON_THE_MAP = Option("on the map", say("a system on its map"))
_HOME = Option("home", say("your home"))
_WHY = say("It asks about your side of the table only as far as that can change an order.")


def ask_ships_at(state: Position, human: Human, place: str, default: int, *, least: int = 0) -> Steps[None]:
    count = yield Number(
        "ascendancy.your_ships",
        say("Your ships?"),
        say("At {place}.", place=place_name(state, place)),
        say("Count all of them there. Each rolls one die."),
        min=least,
        max=MOST_SHIPS,
        default=default,
        **about(state.it, rival=human.seat, place=place),
    )
    set_ships(human, place, count)


def ask_for_ships(state: Position, places: Sequence[str], text: str) -> Steps[None]:
    """In places that have just come onto the map. From then on, the humans tell it what changes there."""
    told: list[str] = []
    while left := [place for place in places if place not in told or len(state.humans) > 1]:
        place: str = yield Choice(
            "ascendancy.ships_seen",
            say("Any more ships?") if told else say("Ships of yours?"),
            text,
            sentences(_WHY, HOW_TO_COUNT),
            ("A40",),
            options=(Option("none", say_in("of ships", "none")), *places_as_options(state, left)),
            **about(state.it, purpose=" ".join(places), nth=len(told), places=left),
        )
        if place == "none":
            return
        human = yield from which_human(state, f"at {place}")
        yield from ask_ships_at(state, human, place, 1, least=1)
        told.append(place)


def _add_home(state: Position, table: Tabletop, seats: Sequence[str]) -> Steps[World]:
    seat = seats[0] if len(seats) == 1 else (yield from which_human(state, "home")).seat
    name = yield from ask_home_name(state, seat)
    world = add_world(state)
    world.home_of = seat
    world.hazard = 0
    take_control(state, world, seat)
    give_name(state, table, world, name)
    return world


def which_system(
    state: Position, table: Tabletop, text: str, facts: About, start: World | None, *others: Option
) -> Steps[World | Option]:
    """Where a lane from `start` leads: a system on the map, one that now comes onto it, or another option."""
    known = [world for world in state.worlds.values() if world is not start and world.name]
    homes = [world.home_of for world in state.worlds.values()]
    homeless = [human.seat for human in state.humans if human.seat not in homes]
    # The cursor wraps round, so the likeliest of these goes last.
    more = [*others, *([_ON_THE_MAP] if known and start else []), *([_HOME] if homeless else [])]
    name = yield from ask_name(state, table, text, facts, more)
    if name == _ON_THE_MAP and start:
        return (yield from which_world(state, known, say("Which system?"), facts["subject"], [start.id]))
    if name == _HOME:
        world = yield from _add_home(state, table, homeless)
    elif isinstance(name, str):
        world = add_world(state)
        give_name(state, table, world, name)
    else:
        return name
    world.is_uncharted = True
    return world


def bring_onto_the_map(state: Position, table: Tabletop, text: str, facts: About) -> Steps[World]:
    """A system that no known lane leads to, with the humans' ships there."""
    world = yield from which_system(state, table, text, facts, None)
    assert isinstance(world, World)
    yield from ask_for_ships(state, [world.id], say("At {place}.", place=world_name(world)))
    return world


def may_join(state: Position, table: Tabletop, start: World, end: World) -> Steps[bool]:
    """For a lane that has yet to touch `end`."""
    facts = about(state.it, world=start.id, place=end.id)
    values = {"start": world_name(start), "end": world_name(end)}
    if any(start.id in (lane.start, lane.end) for lane in lanes_at(state, end)):
        return (yield from is_meant(say("A lane joins {start} and {end} already.", **values), facts))
    return (yield from has_room(state, table, end))


def has_room(state: Position, table: Tabletop, world: World) -> Steps[bool]:
    most = disc_of(state, table, world).lanes
    if len(lanes_at(state, world)) != most:  # with more, it has been queried already
        return True
    oddity = say("{world} takes only {most} lanes, and has them.", world=world_name(world), most=most)
    return (yield from is_meant(oddity, about(state.it, world=world.id, purpose="room")))


def _far_end(state: Position, table: Tabletop, start: World, text: str, facts: About) -> Steps[tuple[str | None, bool]]:
    """Its id, and whether it is new to the map."""
    while True:
        known = set(state.worlds)
        end = yield from which_system(state, table, text, facts, start, NO_DISC)
        if isinstance(end, Option):
            return None, False
        if end.id not in known or (yield from may_join(state, table, start, end)):
            return end.id, end.id not in known


def lead_lane(state: Position, table: Tabletop, lane: Lane) -> Steps[str | None]:
    """An open lane has met a system that was on the table already. Return that system's id."""
    start = state.worlds[lane.start]
    text = say("The one that the lane from {world} meets.", world=world_name(start))
    end, is_new = yield from _far_end(state, table, start, text, about(state.it, lane=lane.id, world=start.id))
    change_lane(state, lane, replace(lane, end=end))
    if end and is_new:
        yield from ask_for_ships(state, [end], say("At {place}.", place=place_name(state, end)))
    return end


def enter_lane(state: Position, table: Tabletop, start: World, length: int) -> Steps[None]:
    text = say("Where that lane from {world} leads.", world=world_name(start))
    facts = about(state.it, world=start.id, length=length, purpose=f"lane {len(lanes_at(state, start))}")
    end, is_new = yield from _far_end(state, table, start, text, facts)
    lane = add_lane(state, start.id, end, length)
    places = [*lane.sectors, end] if end and is_new else lane.sectors
    yield from ask_for_ships(state, places, say("From {lane}.", lane=lane_name(state, lane)))


def chart_a_lane(state: Position, table: Tabletop, world: World) -> Steps[None]:
    """Learn one more of an uncharted system's lanes, or that it has no more."""
    if is_full(state, table, world):
        world.is_uncharted = False
        return
    lanes = lanes_at(state, world)
    ends = [lane.end if lane.start == world.id else lane.start for lane in lanes]
    names = series(place_name(state, end) if end else say("open space") for end in ends)
    name = world_name(world)
    asked = say("If {world} has one, how long is it?", world=name)
    known = say("So far: to {systems}.", systems=names) if lanes else ""
    length = yield Choice(
        "ascendancy.another_lane",
        say("Another lane?") if lanes else say("Any lane?"),
        sentences(asked, either(known, say("So far: {count}.", count=len(lanes)))),
        sentences(known, _WHY),
        ("A40",),
        options=(Option("none", say("no more"), short=say("No more")), *LENGTHS),
        **about(state.it, world=world.id, nth=len(lanes)),
    )
    if length == "none":
        world.is_uncharted = False
    else:
        yield from enter_lane(state, table, world, length)


def chart(state: Position, table: Tabletop, world: World) -> Steps[None]:
    while world.is_uncharted:
        yield from chart_a_lane(state, table, world)


def learn_holder(state: Position, table: Tabletop, world: World) -> Steps[None]:
    if not world.kind:
        yield from ask_holder(state, table, world)

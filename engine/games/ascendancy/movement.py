"""Moving: fleets in number order, then single ships, while Commands last (A38-A42, A44, A47)."""

from engine.game import Next
from engine.games.ascendancy.asking import Rules, how_many
from engine.games.ascendancy.factions import Ability
from engine.games.ascendancy.ships import break_up, regroup
from engine.games.ascendancy.state import Empire, Galaxy, fleet_limit
from engine.pictures import Dice
from engine.prompt import Choice, Option, Order, Roll, Steps
from engine.words import counted, listed

_WARP = 3  # systems (A47)
_TARGETS = {
    "ships": ("1. enemy ships", "the nearest enemy ships"),
    "starbase": ("2. rival starbase", "the nearest rival starbase"),
    "system": ("3. rival system", "the nearest rival system"),
    "world": ("4. inhabited, unowned", "the nearest uncontrolled inhabited world"),
}
_LANE, _STAY = Option("lane", "no target: lay a lane"), Option("stay", "it cannot move on")
_PATH_RULE = "Your hostile ships block its way, except where they orbit a system that it controls."


def start_moving(game: Empire, table: Galaxy) -> str:
    if game.round == 1:
        return "arrivals" if game.turn.second_pass else "scout"
    forces = game.forces
    if len(forces.fleets) >= fleet_limit(game, table):  # no fleet is coming, so nobody waits for one
        forces.singles, forces.waiting = forces.singles + sum(forces.waiting.values()), {}
    return "move_fleet"


def _roll_lanes(game: Empire, table: Galaxy, count: int, rules: Rules) -> Steps[list[int]]:
    why = (
        f"The Space Lane die gives a lane's length. Its faces are 2, 3 and 4{table.material.caveat('move.lane_twos')}."
    )
    faces: list[int] = yield Roll(
        "ascendancy.lane_roll",
        "Space Lane die",
        "Each lane's length.",
        why,
        rules,
        key=game.dice_key("lane"),
        count=count,
        faces=table.material.lane_die,
    )
    return faces


def _moved(game: Empire, table: Galaxy, who: str, count: int, rules: Rules, **data: object) -> None:
    game.spend_commands(count)
    game.turn.moved += count
    game.rolls += 1
    more = " Remove what it laid." if "lanes" in data else " Dropped ships rejoin it." if "dropped" in data else ""
    table.record("move", f"It moves {who}.", rules, take_back=f"Move {who} back.{more}", commands=count, **data)


def scout(game: Empire, table: Galaxy) -> Next:
    count = min(game.forces.singles, table.material["start.ships"], game.commands)
    if count:
        rules = ("A38", "A43")
        lanes = yield from _roll_lanes(game, table, count, rules)
        brief = "Each takes a new lane this long, to a system."
        yield Order(
            "ascendancy.scout",
            f"{counted(count, 'ship')} explore{'s' * (count == 1)}",
            f"Lay lanes of {listed(lanes)} from its home, each to a new system. Send one starting ship to each.",
            "In round 1 each starting ship takes a path of its own. That costs 1 Command each, and new ships stay "
            "where they were built (house ruling).",
            rules,
            Dice(tuple(lanes)),
            brief,
        )
        _moved(game, table, f"{counted(count, 'starting ship')}", count, rules, lanes=lanes)
    return "arrivals"


def _ask_target(
    game: Empire, unit: str, title: str, rules: Rules, *extra: Option, first: tuple[Option, ...] = ()
) -> Steps[str]:
    target: str = yield Choice(
        "ascendancy.target",
        title,
        "Pick the first target that lanes lead to, however far.",
        "Pick the first target on the list that it can get to along connected lanes, however far. If it is already "
        f"there, or has no target and no free connection, it cannot move on. {_PATH_RULE}",
        rules,
        brief="",
        options=(_LANE, *first, *(Option(name, label) for name, (label, _) in _TARGETS.items()), *extra, _STAY),
        default=game.last_target.get(unit, "lane"),
    )
    return target


def _go(game: Empire, table: Galaxy, who: str, count: int, target: str, rule: str) -> Steps[None]:
    """Send one fleet, or some single ships, on their way."""
    speed, title = table.material.impulse, f"Move {who}"
    why = f"1 Command each, at impulse. {_PATH_RULE} For a tie, use Break a tie in the menu."
    if target == "lane":
        rules: Rules = (rule, "A40", "A41", "A42", "A43")
        lanes = yield from _roll_lanes(game, table, count, rules)
        what = "a lane each" if count > 1 else "a lane"
        text = f"Lay {what} towards the enemy, and go {speed} sectors along it. Length: {listed(lanes)}."
        brief = (
            f"Each lays a lane this long, and moves {speed}."
            if count > 1
            else f"Lay a lane this long, towards you. Move {speed}."
        )
        why += " The die is the lane's length. It starts at the nearest free connection, and ends in a new disc"
        why += " unless it meets a system (house ruling)."
        yield Order("ascendancy.lane", title, text, why, rules, Dice(tuple(lanes)), brief)
        _moved(game, table, who, count, rules, lanes=lanes)
    else:
        rules = (rule, "A40", "A42", "A43")
        yield Order("ascendancy.move", title, f"{counted(speed, 'sector')} towards {_TARGETS[target][1]}.", why, rules)
        _moved(game, table, who, count, rules, target=target)


def _warp(game: Empire, table: Galaxy, number: int) -> Steps[None]:
    rules = ("A39", "A42", "A43", "A47")
    why = f"It warps up to {_WARP} systems, by the path with the most rival and warp-capable ones."
    text = "Rival or warp-capable ones on its best path."
    drops = yield from how_many("drops", "How many stops?", text, why, rules, 1, min(_WARP, game.forces.in_fleets), 1)
    text = f"Up to {_WARP} systems. Drop a ship at {'that stop' if drops == 1 else f'each of the {drops} stops'}."
    yield Order("ascendancy.warp", f"Warp Fleet {number}", text, f"{why} Dropped ships stay (house ruling).", rules)
    game.forces.park_from_fleet(drops)
    game.last["orbited"] = game.last.get("orbited", 0) + drops
    _moved(game, table, f"Fleet {number}", 1, rules, dropped=drops)
    yield from regroup(game, table)


def move_fleet(game: Empire, table: Galaxy) -> Next:
    number = next((number for number in game.forces.fleets if number not in game.turn.fleets_done), None)
    if number is None or not game.commands:
        return "move_singles"
    who = f"Fleet {number}"
    route = (Option("warp", "a trade stop in warp"),) if game.has(Ability.TRADE_ROUTES) else ()
    gone = Option("gone", "it has under 3 ships")
    target = yield from _ask_target(game, who, f"{who}: a path to?", game.cite("A39", "A40", "A47"), gone, first=route)
    if target == "gone":
        break_up(game, table, [number])
        return "move_fleet"
    if not game.commands:  # corrected while the question was open
        return "move_singles"
    if target == "warp":
        yield from _warp(game, table, number)
    elif target != "stay":
        yield from _go(game, table, who, 1, target, "A39")
    game.last_target[who] = target
    game.turn.fleets_done.append(number)
    return "move_fleet"


def move_singles(game: Empire, table: Galaxy) -> Next:
    turn = game.turn
    unmoved = game.forces.singles - turn.singles_done
    count = min(unmoved, game.commands, 1 if turn.one_by_one else unmoved)
    if count <= 0:
        return "arrivals"
    split = (Option("differ", "it differs by ship"),) if count > 1 else ()
    title = f"{'Singles' if count > 1 else 'Next ship' if turn.singles_done else 'Its single'}: a path to?"
    target = yield from _ask_target(game, "singles", title, ("A40", "A44"), *split)
    if target == "differ":
        turn.one_by_one = True
        return "move_singles"
    count = min(count, game.commands, game.forces.singles)  # they may have been corrected meanwhile
    if count and target != "stay":
        yield from _go(game, table, counted(count, "single ship"), count, target, "A44")
    game.last_target["singles"] = target
    turn.singles_done += unmoved if target == "stay" and not turn.one_by_one and count > 1 else count
    return "move_singles"

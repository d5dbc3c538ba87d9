"""Questions that keep the device's count of its ships true to the table."""

from engine.games.ascendancy.asking import Rules, how_many
from engine.games.ascendancy.forces import HOME, SMALLEST_FLEET
from engine.games.ascendancy.state import Empire, Galaxy
from engine.prompt import Checklist, Choice, Option, Order, Steps

_GROUPS = {
    "fleet": "a fleet",
    "singles": "moving single ships",
    HOME: "those at its home",
    "waiting": "new ships elsewhere",
    "parked": "ships left in orbit",
}
_WHY = "The device knows how many ships it has, but not where they are."


def which_group(game: Empire, title: str, rules: Rules, groups: dict[str, int] | None = None) -> Steps[str]:
    present = [group for group, count in (game.forces.groups() if groups is None else groups).items() if count]
    if len(present) <= 1:
        return "".join(present)
    options = tuple(Option(group, _GROUPS[group]) for group in present)
    group: str = yield Choice(
        "ascendancy.group", title, "", f"{_WHY} If they are mixed, pick the most.", rules, options=options
    )
    return group


def its_ships_there(game: Empire, title: str, rules: Rules, group: str = "") -> Steps[int]:
    forces = game.forces
    usual = forces.in_fleets // len(forces.fleets) if forces.fleets and group in ("", "fleet") else 1
    usual = forces.groups()[HOME] if group == HOME else usual
    return (yield from how_many("its_ships", title, "Count all of them there.", _WHY, rules, 1, forces.total, usual))


def count_the_cost(game: Empire, table: Galaxy, left: int, lost: int, group: str = "") -> Steps[None]:
    """A group that was large enough to be a fleet, and is no longer, may have been one."""
    yield from regroup(game, table, doubtful=group in ("", "fleet") and left < SMALLEST_FLEET <= left + lost)


def regroup(game: Empire, table: Galaxy, *, doubtful: bool = False) -> Steps[None]:
    """Break up fleets under three ships. It asks only if the count, or the caller, casts doubt on one."""
    forces = game.forces
    if not forces.fleets or not (forces.shortfall or doubtful):
        return
    why = "A fleet of under three ships breaks up, and its ships move singly."
    if forces.total < SMALLEST_FLEET:
        broken = list(forces.fleets)
        text = "Put what is left of them on the map as single ships."
        yield Order("ascendancy.break_up", "Its fleets break up", text, why, ("A22",))
    else:
        broken = yield Checklist(
            "ascendancy.regroup",
            "Under 3 ships?",
            "Those fleets break up.",
            why,
            ("A22",),
            options=tuple(Option(number, f"Fleet {number}") for number in forces.fleets),
            default=tuple(forces.fleets[forces.in_fleets // SMALLEST_FLEET :] or forces.fleets[-1:]),
        )
    standing = [number for number in forces.fleets if number not in broken]
    break_up(game, table, broken + standing[forces.total // SMALLEST_FLEET :])
    forces.take_loose(forces.shortfall)


def break_up(game: Empire, table: Galaxy, fleets: list[int]) -> None:
    game.forces.break_up(fleets)
    for number in fleets:
        text, take_back = f"Fleet {number} breaks up.", f"Fleet {number} stands again."
        table.record("fleet_broken", text, ("A22",), take_back=take_back, fleet=number)


def withdraw(game: Empire, ships: int, rules: Rules) -> Steps[None]:
    """Note who retreated, since a retreat ends that unit's turn."""
    fleets = [number for number in game.forces.fleets if number not in game.turn.fleets_done]
    if ships < SMALLEST_FLEET or not fleets:
        game.turn.singles_done += ships
    elif len(fleets) == 1 or not game.commands:
        game.turn.fleets_done += fleets
    else:
        game.turn.fleets_done += yield Checklist(
            "ascendancy.retreated",
            "Which retreated?",
            "",
            "A retreat ends that unit's turn (house ruling).",
            rules,
            options=tuple(Option(number, f"Fleet {number}") for number in fleets),
            default=(fleets[0],),
        )

"""One checklist for everything that its ships touch, taken in the procedure's order (A22, A24-A37)."""

from engine.game import Next
from engine.games.ascendancy.asking import how_many
from engine.games.ascendancy.forces import HOME, SMALLEST_FLEET
from engine.games.ascendancy.planets import may_contest_systems
from engine.games.ascendancy.ships import which_group
from engine.games.ascendancy.shipyard import can_form_fleet, form_fleet
from engine.games.ascendancy.state import Empire, Galaxy
from engine.prompt import Checklist, Option

_MOST_SURVEYS = 12  # a declined fight costs no Command, so Commands alone would not end the asking

# What can be ticked: its stage in the sequence, its label, its phase and its rule.
_CONTACTS = {
    "three": (0, "3 singles together", "gather_fleet", "A22"),
    "ships": (1, "your ships adjacent", "start_battle", "A24"),
    "independent": (2, "orbits a warp civ", "approach_planet", "A33"),
    "rival": (2, "orbits your system", "approach_planet", "A33"),
    "join": (3, "single with a fleet", "join_fleets", "A37"),
}


def _may_join(game: Empire) -> dict[str, int]:
    forces = game.forces
    return {"singles": forces.singles, HOME: forces.waiting.get(HOME, 0), "waiting": forces.groups()["waiting"]}


def _that_can_matter(game: Empire, table: Galaxy) -> list[str]:
    forces, has_left_home = game.forces, game.round > 1
    may_contest = has_left_home and forces.away > 0 and may_contest_systems(game, table)
    matters = {
        "three": has_left_home and forces.singles >= SMALLEST_FLEET and can_form_fleet(game, table),
        "ships": game.commands > 0 and forces.total > 0,
        "independent": may_contest,
        "rival": may_contest,
        "join": has_left_home and any(_may_join(game).values()) and bool(forces.fleets),
    }
    return [kind for kind, (stage, *_) in _CONTACTS.items() if matters[kind] and stage >= game.turn.stage]


def survey(game: Empire, table: Galaxy) -> Next:
    kinds, turn = _that_can_matter(game, table), game.turn
    if not kinds or turn.surveys >= _MOST_SURVEYS:
        return "start_moving"
    ticked: list[str] = yield Checklist(
        "ascendancy.contacts",
        "More contact?" if turn.stage else "Any contact?",
        "",
        "Your ships count in its ships' sector or an adjacent one. A world that it orbits counts if it is "
        "a human's, or independent and warp-capable, and no human ship is there. Single ships count if they are "
        "in a fleet's sector and the fleet has room.",
        tuple(dict.fromkeys(_CONTACTS[kind][3] for kind in kinds)),
        options=tuple(Option(kind, _CONTACTS[kind][1]) for kind in kinds),
        default=tuple(turn.contacts[1:]),
    )
    turn.contacts, turn.surveys = ticked, turn.surveys + 1
    if not ticked:
        return "start_moving"
    turn.stage, _, phase, _ = _CONTACTS[ticked[0]]
    return phase


def gather_fleet(game: Empire, table: Galaxy) -> Next:
    if can_form_fleet(game, table):
        why = "Three or more ships in one sector form a fleet."
        most = game.forces.singles
        text = "How many single ships are in that sector?"
        ships = yield from how_many("together", "Ships together?", text, why, ("A22",), SMALLEST_FLEET, most)
        taken = yield from form_fleet(game, table, ships, "that are together")
        game.forces.take_loose(taken)
    return "survey"


def join_fleets(game: Empire, table: Galaxy) -> Next:
    forces = game.forces
    sizes = ", ".join(f"Fleet {number} holds {game.faction.side(number).size}" for number in forces.fleets)
    why = f"A fleet with room picks up the single ships in its sector, for no Command (house ruling). {sizes}."
    text = "Add them to the fleet, if it has room."
    group = yield from which_group(game, "Which ships join?", ("A37",), _may_join(game))
    count = yield from how_many("join", "How many join?", text, why, ("A37",), 0, _may_join(game).get(group, 0), 1)
    if count and forces.fleets:
        forces.take_loose(count, group)
        table.record("join", f"{count} joined a fleet.", ("A37",), take_back="The joined ships leave.", count=count)
    return "start_moving"

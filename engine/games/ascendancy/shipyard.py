"""Spending Production, and the first Commands: ships, starbases and fleets (A16-A23)."""

from msgspec import Struct

from engine.game import Next
from engine.games.ascendancy.building import KEPT_BACK, record_purchase
from engine.games.ascendancy.factions import Ability
from engine.games.ascendancy.forces import HOME, SMALLEST_FLEET
from engine.games.ascendancy.state import Empire, Galaxy, fleet_limit
from engine.prompt import Order, Steps
from engine.words import counted

_COVERT_SHIPS = 3
_PLACES = {HOME: "at its home", "covert": "in an uncontrolled system"}


class _Launch(Struct):
    """This turn's new ships."""

    guard: int = 0
    covert: int = 0
    main: int = 0
    place: str = ""
    bonus: int = 0  # A20
    yards: int = 0  # A19

    @property
    def bought(self) -> int:
        return self.guard + self.covert + self.main


def _where(place: str) -> str:
    return _PLACES.get(place, "at a starbase")


def buy_culture(game: Empire, table: Galaxy) -> Next:
    price = table.material["cost.ferengi_culture"]
    count = max(0, game.stock["production"] - KEPT_BACK) // price
    if game.has(Ability.BUYS_CULTURE) and count:
        text = f"It pays {count * price} Production for {count} Culture."
        why = f"Its faction buys Culture at {price} Production each, and does so before ships (house ruling)."
        yield Order("ascendancy.culture", "It buys Culture", text, why, ("A17",))
        game.pay({"production": count * price})
        game.stock["culture"] += count
        table.record("exchange", text, ("A17",), culture=count, paid={"production": count * price})
    return None


def _plan_ships(game: Empire, table: Galaxy) -> _Launch:
    room = max(0, table.material["supply.ships"] - game.forces.total)
    left = min(room, max(0, game.stock["production"] - KEPT_BACK) // table.material["cost.ship"])
    launch = _Launch()
    if game.has(Ability.GUARDS) and game.home and not game.forces.home_guard:
        launch.guard = min(left, 1)
    if game.has(Ability.COVERT_BASES):
        launch.covert = min(left - launch.guard, _COVERT_SHIPS)
    if game.starbases_held and (game.has(Ability.THIRD_SHIP_FREE) or not game.home):
        launch.place = "starbase1"
    elif game.home:
        launch.place = HOME
    if launch.place:
        launch.main = left - launch.bought
    if game.has(Ability.THIRD_SHIP_FREE) and launch.place != HOME:
        launch.bonus = min(launch.main // 2, room - launch.bought)
    if game.has(Ability.SHIP_YARDS):
        launch.yards = min(game.starbases_held, room - launch.bought)
    return launch


def _placements(game: Empire, launch: _Launch) -> list[str]:
    lines = ["1 to guard its home"] * launch.guard
    if launch.covert:
        lines.append(f"{launch.covert} {_where('covert')}")
    if launch.main:
        lines.append(f"{launch.main + launch.bonus} {_where(launch.place)}")
    if launch.yards:
        lines.append(f"1 at each {'' if launch.yards == game.starbases_held else f'of {launch.yards} '}starbase")
        lines[-1] += "s" * (launch.yards != game.starbases_held)
    return lines


def build_ships(game: Empire, table: Galaxy) -> Next:
    launch = _plan_ships(game, table)
    free, total = launch.bonus + launch.yards, launch.bought + launch.bonus + launch.yards
    price = {"production": launch.bought * table.material["cost.ship"]}
    paid_rules = ("A13", "A16", "A17", *("A18",) * bool(launch.covert))
    free_rules = (*("A19",) * bool(launch.yards), *("A20",) * bool(launch.bonus))
    if total:
        why = f"Of {game.stock['production']} Production it keeps one back and spends {price['production']}."
        why += f" Its faction adds {counted(free, 'ship')} free." if free else ""
        why += " One stays to keep its home's Production (house ruling)." * launch.guard
        why += " Of several sites, it uses one with waiting ships, or the one nearest the enemy (house ruling)."
        placed = "\n".join(_placements(game, launch))
        yield Order("ascendancy.ships", f"Place {counted(total, 'ship')}", placed, why, paid_rules + free_rules)

    forces = game.forces
    game.pay(price)
    forces.total, forces.home_guard = forces.total + launch.guard, forces.home_guard + launch.guard
    yards = [(f"starbase{number + 1}", 1) for number in range(launch.yards)]
    for place, count in (("covert", launch.covert), (launch.place, launch.main + launch.bonus), *yards):
        if count:
            forces.build(place, count)
    if launch.bought:
        what = counted(launch.bought, "ship")
        record_purchase(table, "ship", launch.bought, price, what, paid_rules, f"Remove {what} just built.")
    if free:
        what = counted(free, "free ship")
        table.record("free_ships", f"It gets {what}.", free_rules, take_back=f"Remove {what}.", count=free)
    if kept := game.stock["production"]:
        table.record("save", f"It keeps {kept} Production.", ("A13", "A17"), production=kept)
    return None


def build_starbase(game: Empire, table: Galaxy) -> Next:
    placed = game.starbases + game.surrendered_starbases
    limit = min(table.material["supply.starbases"], game.ascendancy if game.printed_limits else 99)
    if game.commands and placed < limit and game.colonies > game.starbases_held:
        yield Order(
            "ascendancy.starbase",
            "Place a starbase",
            "At its colony nearest the enemy that has none.",
            f"1 Command. It has placed {placed} of {limit}, and builds one a turn. The site, and that the extra "
            "Command counts from the next round, are house rulings."
            + " Ascendancy caps its starbases (unverified)."
            * game.printed_limits,
            ("A21",),
        )
        game.spend_commands()
        game.starbases += 1
        table.record("starbase", "It builds a starbase.", ("A21",), take_back="Remove its new starbase.", commands=1)
    return None


def can_form_fleet(game: Empire, table: Galaxy) -> bool:
    return game.commands > 0 and len(game.forces.fleets) < fleet_limit(game, table)


def form_fleets(game: Empire, table: Galaxy) -> Next:
    waiting = game.forces.waiting
    place = max(waiting, key=waiting.__getitem__, default="")
    if waiting.get(place, 0) < SMALLEST_FLEET or not can_form_fleet(game, table):
        return None
    taken = yield from form_fleet(game, table, waiting[place], _where(place))
    waiting = game.forces.waiting
    game.forces.waiting = {at: left for at, held in waiting.items() if (left := held - taken * (at == place)) > 0}
    return "form_fleets"


def form_fleet(game: Empire, table: Galaxy, ships: int, where: str) -> Steps[int]:
    """Order a new fleet, and return how many ships it took."""
    number = game.forces.next_fleet
    side = game.faction.side(number)
    taken = min(ships, side.size)
    yield Order(
        "ascendancy.fleet",
        f"Form Fleet {number}",
        f"From {taken} ships {where}.\nCard side: {side.name}.",
        f"1 Command. It may have as many fleets as Ascendancy (unverified), here {fleet_limit(game, table)}. This "
        f"side holds {side.size} ships; the choice of side is a house ruling.",
        ("A22", "A23"),
    )
    game.spend_commands()
    game.forces.fleets = sorted({*game.forces.fleets, number})
    text, take_back = f"It forms Fleet {number} from {taken} ships.", f"Turn Fleet {number} back into ships."
    table.record("fleet", text, ("A22", "A23"), take_back=take_back, fleet=number, ships=taken, commands=1)
    return taken

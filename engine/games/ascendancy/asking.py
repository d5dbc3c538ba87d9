"""The questions about the map that several phases share."""

from collections.abc import Mapping

from engine.games.ascendancy.state import RESOURCES, SLOTS, Empire, Rival
from engine.prompt import Checklist, Choice, Number, Option, Steps
from engine.words import listed

Rules = tuple[str, ...]
MOST_NODES = 6  # on one world
_MOST_SLOTS = 4
_SHORT = {"open": "Open", "production": "Pro", "research": "Res", "culture": "Cul"}


def how_many(
    name: str, title: str, text: str, why: str, rules: Rules, low: int, high: int, default: int = 0
) -> Steps[int]:
    """A count, asked only if it could be more than one thing."""
    if low >= high:
        return low
    count: int = yield Number(f"ascendancy.{name}", title, text, why, rules, min=low, max=high, default=default)
    return count


def as_last_time(
    game: Empire, name: str, title: str, text: str, why: str, rules: Rules, low: int, high: int, first: int
) -> Steps[int]:
    game.last[name] = yield from how_many(name, title, text, why, rules, low, high, game.last.get(name, first))
    return game.last[name]


def which_human(game: Empire, title: str, rules: Rules) -> Steps[int]:
    if game.humans == 1:
        return 1
    options = tuple(Option(seat, game.rivals[seat].name) for seat in range(1, game.humans + 1))
    why = "The device keeps each player's weapons, shields and Ascendancy as last given."
    seat: int = yield Choice("ascendancy.rival", title, "", why, rules, options=options, default=game.last.get("rival"))
    game.last["rival"] = seat
    return seat


def facts_about(rival: Rival, offered: Mapping[str, str], rules: Rules, *, arms: bool = True) -> Steps[list[str]]:
    """One checklist for all that may be special here. The rival's arms are asked only if they changed."""
    changed = {"weapons": "other weapons", "shields": "other shields"}
    labels = {**offered, **(changed if arms else {})}
    if not labels:
        return []
    whose = "its defenders'" if rival.name == "Independent" else "the human's"
    why = f"Tick whatever is true here. Weapons and shields are {whose}, as last given."
    ticked: list[str] = yield Checklist(
        "ascendancy.facts",
        "Tick if true",
        f"{rival.name.replace('Independent', 'World')}: hit {rival.weapons}+, shields {rival.shields}" if arms else "",
        why,
        rules,
        options=tuple(Option(value, label) for value, label in labels.items()),
    )
    own = "Your" if rival.name == "You" else f"{rival.name}'s" if rival.name != "Independent" else "Their"
    if "weapons" in ticked:
        text = "The roll needed to hit."
        rival.weapons = yield from how_many("weapons", f"{own} weapons?", text, why, rules, 1, 6, rival.weapons)
    if "shields" in ticked:
        text = "The shield modifier."
        rival.shields = yield from how_many("shields", f"{own} shields?", text, why, rules, 0, 6, rival.shields)
    return [fact for fact in ticked if fact in offered]


def empty_slots(rules: Rules, *, at_least_one: bool, among: Mapping[str, int] | None = None) -> Steps[list[str]]:
    """A world's empty node slots, one at a time. With `among`, only those that the A.I. is known to have."""
    slots: list[str] = []
    while len(slots) < _MOST_SLOTS:
        kinds = [kind for kind in SLOTS if among is None or among[kind] > slots.count(kind)]
        if not kinds:
            break
        may_stop = bool(slots) or not at_least_one
        stop = (Option("none", "no more" if slots else "none", short="No"),) if may_stop else ()
        slot: str = yield Choice(
            "ascendancy.slot",
            "Another empty slot?" if slots else "Empty slot there?",
            f"So far: {listed(slots)}." if slots else "Name the world's empty node slots.",
            "The device builds on them by itself. An open slot takes any node.",
            rules,
            options=(*stop, *(Option(kind, f"{kind} slot", short=_SHORT[kind]) for kind in kinds)),
        )
        if slot == "none":
            break
        slots.append(slot)
    return slots


def node_types(count: int, what: str, rules: Rules, among: Mapping[str, int] | None = None) -> Steps[list[str]]:
    """The types of some resource nodes. With `among`, only those that the A.I. is known to have."""
    types: list[str] = []
    for number in range(1, count + 1):
        kinds = [kind for kind in RESOURCES if among is None or among[kind] > types.count(kind)]
        if len(kinds) <= 1:
            types += kinds
            continue
        kind: str = yield Choice(
            "ascendancy.node_type",
            f"{what} node {number}/{count}" if count > 1 else f"{what} node",
            "Which type is it?",
            "Each node earns one token of its type at Recharge.",
            rules,
            options=tuple(Option(kind, kind.title(), short=_SHORT[kind]) for kind in kinds),
        )
        types.append(kind)
    return types

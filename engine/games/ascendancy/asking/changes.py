"""Whatever else the table does to the A.I., such as a card's effect, and ties that it must break."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.game import Next
from engine.games.ascendancy.asking.charting import bring_onto_the_map
from engine.games.ascendancy.asking.questions import (
    TABLE_IS_TRUTH,
    about,
    count_of,
    one_of,
    options_of,
    places_as_options,
    which_empire,
    which_seat,
    which_unit,
    which_world,
    yes_or_no,
)
from engine.games.ascendancy.asking.systems import ask_nodes_and_slots, node_types, which_lost_slot
from engine.games.ascendancy.roster.names import RESOURCE_NAMES, amount, losses_name, nodes_name, ships_name, world_name
from engine.games.ascendancy.roster.pieces import RESOURCES, Empire, Slot, Unit, World
from engine.games.ascendancy.roster.ships import add_ships, remove_ships
from engine.games.ascendancy.roster.state import Position, Rules, Tabletop, log, spare_control_nodes, spare_ships
from engine.games.ascendancy.roster.totals import Holdings
from engine.games.ascendancy.roster.worlds import gain_world, lose_node, pass_to_human, wipe_out
from engine.messages import say, sentences
from engine.prompt import Choice, Number, Option, Order, Steps

_WHY = sentences(TABLE_IS_TRUTH, say("On an exploration card, the A.I. takes what is best for it (house ruling)."))


def destroy_nodes(state: Position, table: Tabletop, world: World, nodes: Sequence[str], rules: Rules) -> Steps[None]:
    for node in nodes:
        slot = yield from which_lost_slot(state, world, node)
        if slot and slot.node and state.is_ai(world.owner):
            lose_node(state, table, world, slot, rules)


class Changes:
    """`near` are the ships that drew a card. A change to ships is then to those."""

    def __init__(self, state: Position, table: Tabletop, it: Empire, near: Sequence[Unit] = ()) -> None:
        self.state = state
        self.table = table
        self.it = it
        self.near = [unit for unit in near if unit.ships]
        self.units = self.near or [unit for unit in it.units if unit.ships]
        self.worlds = state.worlds_of(it)

    def _possible(self) -> dict[str, tuple[str, Callable[[], Steps[None]]]]:
        state = self.state
        it = self.it
        may_gain_ships = spare_ships(self.table, it) and (self.near or self.worlds)
        changes: dict[str, tuple[object, str, Callable[[], Steps[None]]]] = {
            "ships_lost": (self.units, say("it lost ships"), self.ships_lost),
            **{
                kind: (True, say("its {resource}", resource=RESOURCE_NAMES[kind]), partial(self.resource, kind))
                for kind in RESOURCES
            },
            "ships_gained": (may_gain_ships, say("it gained ships"), self.ships_gained),
            "node_gained": (self.worlds, say("it gained a node"), self.node_gained),
            "system_gained": (
                spare_control_nodes(state, self.table, it),
                say("it gained a system"),
                self.system_gained,
            ),
            "token_lost": (it.tokens, say("it lost a Token"), self.token_lost),
            "ambassador_lost": (state.ambassadors(it), say("it lost an Ambassador"), self.ambassador_lost),
            "starbase_lost": (any(one.starbase for one in self.worlds), say("it lost a starbase"), self.starbase_lost),
            "node_lost": (any(world.nodes for world in self.worlds), say("it lost a node"), self.node_lost),
            "system_lost": (self.worlds, say("it lost a system"), self.system_lost),
        }
        return {name: (label, change) for name, (is_possible, label, change) in changes.items() if is_possible}

    @property
    def labels(self) -> dict[str, str]:
        return {name: label for name, (label, _) in self._possible().items()}

    def enter(self, name: str) -> Steps[None]:
        """A total may have been corrected while the question was open, so it is looked at afresh."""
        possible = Changes(self.state, self.table, self.it, self.near)._possible()
        if name in possible:
            yield from possible[name][1]()

    def _log(self, text: str, take_back: str = "", **data: object) -> None:
        log(self.state, self.table, "change", text, by=self.it, take_back=take_back, **data)

    def _which(self, worlds: Sequence[World], purpose: str) -> Steps[World]:
        return which_world(self.state, worlds, say("Which system?"), purpose, [unit.place for unit in self.near])

    def resource(self, kind: str) -> Steps[None]:
        stock = self.it.stock
        name = RESOURCE_NAMES[kind]
        gain = yield Number(
            "ascendancy.gain",
            say("{resource} gained", resource=name),
            say("It has {count}. Go below 0 for a loss.", count=stock[kind]),
            _WHY,
            min=-stock[kind],
            max=20,
            default=1,
            **about(self.it, purpose=kind),
        )
        stock[kind] = max(0, stock[kind] + gain)
        self._log(say("It now has {amount}.", amount=amount(stock[kind], kind)), "", **{kind: gain})

    def ships_lost(self) -> Steps[None]:
        unit = yield from which_unit(self.state, self.it, self.units, say("Lost from where?"), "lost")
        facts = about(self.it, unit=unit.id)
        question = Number("ascendancy.ships_lost", say("Ships lost?"), why=_WHY, min=1, max=unit.ships, **facts)
        count = yield from count_of(question)
        lost = losses_name(self.state, [unit], {unit.id: count})
        remove_ships(self.it, unit, count)
        self._log(say("It loses {ships}.", ships=lost), say("Put back {ships}.", ships=lost), ships=-count)

    def ships_gained(self) -> Steps[None]:
        most = spare_ships(self.table, self.it)
        question = Number("ascendancy.ships_gained", say("Ships gained?"), why=_WHY, min=1, max=most, **about(self.it))
        count = yield from count_of(question)
        place = self.near[0].place if self.near else (yield from self._which(self.worlds, "ships")).id
        add_ships(self.it, count, place)
        ships = ships_name(count)
        self._log(say("It gains {ships}.", ships=ships), say("Remove the {ships} gained.", ships=ships), ships=count)

    def node_gained(self) -> Steps[None]:
        world = yield from self._which(self.worlds, "node")
        (node,) = yield from node_types(self.state, world, 1, "new")
        fitting = [slot for kind in (node, "open") for slot in world.empty_slots if slot.kind == kind]
        if fitting:
            fitting[0].node = node
        else:
            world.slots = [*(world.slots or ()), Slot(node, node)]
        values = {"nodes": nodes_name([node]), "world": world_name(world)}
        self._log(say("It gains {nodes} at {world}.", **values), say("Remove {nodes} at {world}.", **values), node=node)

    def node_lost(self) -> Steps[None]:
        world = yield from self._which([world for world in self.worlds if world.nodes], "node")
        nodes = yield from node_types(self.state, world, 1, "lost", world.nodes)
        yield from destroy_nodes(self.state, self.table, world, nodes, ())

    def system_gained(self) -> Steps[None]:
        state = self.state
        known = [one.id for one in state.worlds.values() if one.owner != self.it.seat and one.kind != "phenomenon"]
        options = (*places_as_options(state, known), Option("another system", say("one not on its map")))
        facts = about(self.it, purpose="gained")
        chosen = yield from one_of(Choice("ascendancy.world", say("Which system?"), options=options, **facts))
        world = state.worlds.get(chosen) or (yield from bring_onto_the_map(state, self.table, "", facts))
        if not state.is_ai(world.owner):
            world.slots = yield from ask_nodes_and_slots(state, self.table, world, None)
        gain_world(state, self.table, self.it, world, ())

    def system_lost(self) -> Steps[None]:
        state = self.state
        world = yield from self._which(self.worlds, "lost")
        text = say("If not, it is wiped out.")
        facts = about(self.it, world=world.id)
        if not (yield from yes_or_no("ascendancy.captured", say("Captured?"), text, _WHY, (), facts, default=True)):
            wipe_out(state, self.table, world, ())
            return
        rivals = [rival.seat for rival in state.rivals_of(self.it.seat)]
        seat = yield from which_seat(state, rivals, say("Who has it?"), "owner")
        if state.is_ai(seat):
            gain_world(state, self.table, state.empire(seat), world, ())
        else:
            pass_to_human(state, self.table, world, seat, ())

    def starbase_lost(self) -> Steps[None]:
        world = yield from self._which([world for world in self.worlds if world.starbase], "starbase")
        text = say("If not, it is destroyed, and can be built again.")
        facts = about(self.it, world=world.id)
        is_captured = yield from yes_or_no("ascendancy.starbase_captured", say("Captured?"), text, _WHY, (), facts)
        if is_captured and world.starbase == self.it.seat:
            Holdings(self.state, self.it).change_starbases("surrendered_starbases", 1)
        world.starbase = ""
        name = world_name(world)
        take_back = say("Put back its starbase at {world}.", world=name)
        self._log(say("It loses its starbase at {world}.", world=name), take_back, starbases=-1)

    def ambassador_lost(self) -> Steps[None]:
        if hosts := [world for world in self.state.worlds.values() if world.ambassador == self.it.seat]:
            (yield from self._which(hosts, "ambassador")).ambassador = ""
        else:
            Holdings(self.state, self.it).change_ambassadors(-1)
        self._log(say("It loses 1 Ambassador."), say("Put back its Ambassador."), ambassadors=-1)

    def token_lost(self) -> Steps[None]:
        if marked := [self.state.worlds[id] for id in self.it.tokens if id]:
            world = yield from self._which(marked, "token")
            self.it.tokens = [id for id in self.it.tokens if id != world.id]
        else:
            Holdings(self.state, self.it).change_tokens(-1)
        self._log(say("It loses 1 Token."), say("Put back its Token."), tokens=-1)


def enter_change(state: Position, table: Tabletop) -> Steps[None]:
    it = yield from which_empire(state, state.empires, "change")
    changes = Changes(state, table, it)
    options = options_of({"nothing": say("nothing"), **changes.labels})
    yield from changes.enter(
        (yield Choice("ascendancy.change", say("What changed?"), "", _WHY, options=options, **about(it)))
    )


def table_changed(state: Position, table: Tabletop) -> Next:
    yield from enter_change(state, table)
    return state.phase


def break_tie(state: Position, table: Tabletop) -> Next:
    why = say("The player never chooses for the A.I., so the box picks (house ruling).")
    key = state.dice_key("tie")
    text = say("Such as choices on a card.")
    count = yield Number("ascendancy.tie", say("How many tie?"), text, why, subject=str(key), min=2, max=12, default=2)
    picked = table.pick(range(1, count + 1), *key)
    title = say("It takes number {number}", number=picked)
    text = say("Count from the top, or clockwise from its home.")
    yield Order("ascendancy.tie_broken", title, text, why, subject=str(key), data={"picked": picked, "of": count})
    state.use_dice("tie")
    table.record(
        "tie", say("It picks number {number} of {count}.", number=picked, count=count), picked=picked, of=count
    )
    return None

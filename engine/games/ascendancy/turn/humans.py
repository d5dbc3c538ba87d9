"""The humans' turns: one screen waits, and each thing that they do starts from it (A1-A5)."""

from engine.game import Next
from engine.games.ascendancy.asking.changes import enter_change
from engine.games.ascendancy.asking.corrections import ANY_PART, put_right
from engine.games.ascendancy.asking.questions import about, which_empire, which_human
from engine.games.ascendancy.asking.telling import OFF_THE_MAP, tell_holder, tell_lane, tell_move
from engine.games.ascendancy.fights.break_ups import break_up_small_fleets
from engine.games.ascendancy.fights.cards import has_card_for, meet_defences, play_card
from engine.games.ascendancy.fights.defence import rival_homes
from engine.games.ascendancy.roster.names import seat_name
from engine.games.ascendancy.roster.state import Force, Position, Tabletop, can_buy_victory
from engine.games.ascendancy.roster.status import scoreboard, standing_in_words
from engine.games.ascendancy.turn.rounds import turn_order
from engine.games.ascendancy.turn.victory import holds_home, may_upset_a_claim
from engine.messages import lines, say, say_in, sentences, series
from engine.prompt import Checklist, Choice, Option, Order

# Each answer of the waiting screen, with its phase. The cursor wraps round, so the rarest are in the middle.
_DOINGS = {
    Option("done", say("done"), spoken=say("end my turn")): "start_turn",
    Option("attack", say("I attack")): "human_attacks",
    Option("invade", say("I invade")): "human_invades",
    Option("hegemony", say("I try hegemony")): "human_hegemony",
    Option("enter", say("I enter its space")): "human_enters",
    Option("won", say("a human has won")): "human_wins",
    Option("change", say("it gained or lost")): "human_changes",
    Option("not_so", say("another change")): "human_corrects",
    Option("holder", say("I took a free world")): "human_settles",
    Option("lane", say("I laid a lane")): "human_lays_lane",
    Option("moved", say("I moved ships")): "human_moves",
}
_WHY = say(
    "The humans play in a shuffled order, and the A.I. plays last. Tell it what you do on the systems and lanes that "
    "it has on its map. The rest of the table it asks about when it must."
)


def _could_matter(state: Position, doing: object) -> bool:
    if doing == "attack":
        return any(it.ships for it in state.empires)
    if doing in ("invade", "hegemony"):
        return any(state.worlds_of(it) for it in state.empires)
    if doing == "enter":
        return any(has_card_for(it, "enter") for it in state.empires)
    return doing != "holder" or any(not state.is_ai(world.owner) for world in state.worlds.values())


def humans_play(state: Position, table: Tabletop) -> Next:
    if not any(it.ships or state.worlds_of(it) for it in state.empires):
        state.winners = ["humans"]
        return "game_over"
    threats = [it.faction.people for it in state.empires if can_buy_victory(state, table, it)]
    warning = say("{who} can win this round!", who=series(threats)) if threats else ""
    round = say("round {round}", round=state.round)
    heading = (say_in("the game's name", "Ascendancy"), round)
    order = ""
    if len(state.humans) > 1:
        order = say("Order: {players}.", players=series(turn_order(state, table)))
        heading = (order, round)
    standings = [standing_in_words(table, it) for it in state.empires]
    doings = {option.value: phase for option, phase in _DOINGS.items()}
    doing: str = yield Choice(
        "ascendancy.humans",
        say("Your turn"),
        lines(warning, order, *standings),
        sentences(*standings, _WHY),
        state.it.cite("A1", "A2", "A3"),
        scoreboard(state, table),
        "",
        spoken=lines(say("It is your turn."), warning, order),
        options=tuple(option for option in _DOINGS if _could_matter(state, option.value)),
        subject="waiting",
        data={"round": state.round},
        heading=heading,
    )
    state.acting = 0
    return doings[doing]


def _humans_places(state: Position) -> list[str]:
    places = [place for human in state.humans for place in human.places]
    return places or [world.id for world in state.worlds.values() if world.is_uncharted]


def _their_places(state: Position) -> list[str]:
    return [place for it in state.empires for place in it.places]


def human_moves(state: Position, table: Tabletop) -> Next:
    arrival = yield from tell_move(state, table, _their_places(state))
    yield from meet_defences(state, table, arrival.seat, arrival.place, arrival.ships)
    return "humans_play"


def human_enters(state: Position, table: Tabletop) -> Next:
    """For a card that reaches further than its systems."""
    armed = [it for it in state.empires if has_card_for(it, "enter")]
    it = yield from which_empire(state, armed or state.empires, "enter")
    arrival = yield from tell_move(state, table, it.places)
    if arrival.place != OFF_THE_MAP:
        yield from play_card(state, table, it, "enter", Force(arrival.seat, [arrival.place]), arrival.ships)
    return "humans_play"


def human_lays_lane(state: Position, table: Tabletop) -> Next:
    yield from tell_lane(state, table, _humans_places(state))
    return "humans_play"


def human_settles(state: Position, table: Tabletop) -> Next:
    yield from tell_holder(state, table, _humans_places(state))
    return "humans_play"


def human_corrects(state: Position, table: Tabletop) -> Next:
    yield from put_right(state, table, _humans_places(state), ANY_PART)
    return "humans_play"


def human_changes(state: Position, table: Tabletop) -> Next:
    yield from enter_change(state, table)
    return "tidy_up"


def tidy_up(state: Position, table: Tabletop) -> Next:
    yield from break_up_small_fleets(state, table)
    return "humans_play"


def human_wins(state: Position, table: Tabletop) -> Next:
    """Victory is checked as Recharge begins, so an A.I. that could still change the result takes its turn."""
    claimants = [(yield from which_human(state, "claims"))]
    if others := [human for human in state.humans if human not in claimants]:
        ticked = yield Checklist(
            "ascendancy.also_won",
            say("Anyone else?"),
            why=say("Let every human finish this round first. Of several who qualify, most systems wins."),
            options=tuple(Option(human.number, seat_name(state, human.seat)) for human in others),
            subject=claimants[0].seat,
        )
        claimants += [human for human in others if human.number in ticked]
    rivals = [it for it in state.empires if may_upset_a_claim(state, table, it)]
    if rivals:
        text = say("It holds if you still qualify when the A.I. has played.")
        why = say("Victory is checked as Recharge begins, and the A.I. could still win too, or take a home.")
        yield Order("ascendancy.claim", say("Your win is noted"), text, why, **about(rivals[0]))
    for human in claimants:
        human.has_claimed = True
        human.had_home = holds_home(state, human)
        human.rival_homes = rival_homes(state, human)
    if rivals:
        table.record("claim", say("A human qualifies to win. The A.I. still has its turn."))
    return "start_turn" if rivals else "check_victory"

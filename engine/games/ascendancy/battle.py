"""A space battle, round by round, whoever began it (A4, A24-A29)."""

from engine.game import Next
from engine.games.ascendancy.asking import Rules, as_last_time, facts_about, how_many, which_human
from engine.games.ascendancy.cards import play_card
from engine.games.ascendancy.combat import Side, is_stalemate, strikes_first
from engine.games.ascendancy.factions import Ability
from engine.games.ascendancy.forces import SMALLEST_FLEET
from engine.games.ascendancy.odds import MOST_SHIPS, exact_odds
from engine.games.ascendancy.ships import count_the_cost, its_ships_there, which_group, withdraw
from engine.games.ascendancy.state import Battle, Empire, Galaxy, earn_culture
from engine.games.ascendancy.volley import FIGHT_OR_RETREAT, Volley, fire, your_hits
from engine.prompt import Choice, Option, Order, Steps
from engine.words import counted

_KILLS_FOR_CULTURE = 3


def sides(game: Empire, battle: Battle) -> tuple[Side, Side]:
    """The A.I.'s side, then the human's."""
    rival, facts = game.rivals[battle.rival], battle.facts
    its = Side(
        battle.its_ships,
        game.weapons,
        game.shields,
        starbase="its_starbase" in facts,
        first_strike=game.has(Ability.FIRST_STRIKE),
        always_hits_on=game.faction.always_hits_on,
        harmonics=game.has(Ability.HARMONICS),
        reroll_misses="territory" in facts,
        reroll_ones=min(battle.grouped, battle.its_ships),
    )
    return its, Side(battle.your_ships, rival.weapons, rival.shields, "your_starbase" in facts, "first_strike" in facts)


def _rules(game: Empire, battle: Battle) -> Rules:
    opening = ("A24", "A25", *("A26",) * (battle.round == 1)) if battle.it_attacks else ("A4",)
    return game.cite(*opening, "A27", "A28")


def _muster(game: Empire, *, it_attacks: bool) -> Steps[Battle]:
    rules, forces = game.cite("A24" if it_attacks else "A4"), game.forces
    rival = yield from which_human(game, "Whose ships?" if it_attacks else "Who attacks?", rules)
    group = "" if it_attacks else (yield from which_group(game, "Which of its ships?", rules))
    its = yield from its_ships_there(game, "Battle: its ships?", rules, group)
    grouped = 0
    if game.has(Ability.BATTLE_GROUP) and forces.fleets and its >= SMALLEST_FLEET and group in ("", "fleet"):
        most = min(its, game.faction.fleet.size * len(forces.fleets))
        text, why = "How many of them are in a fleet?", "A Battle Group re-rolls its 1s."
        grouped = yield from how_many("grouped", "In a Battle Group?", text, why, rules, 0, most, most)
    text, why = "Count all of them there.", "One die for each ship."
    yours = yield from as_last_time(game, "your_ships", "Your ships?", text, why, rules, 1, MOST_SHIPS, 3)
    offered = {
        "your_starbase": (True, "at your starbase"),
        "its_starbase": (game.starbases_held > 0, "at its starbase"),
        "territory": (game.has(Ability.REROLLS_AT_HOME) and game.home > 0, "in its territory"),
        "first_strike": (it_attacks == game.has(Ability.FIRST_STRIKE), "your First Strike"),
    }
    labels = {fact: label for fact, (matters, label) in offered.items() if matters}
    facts = yield from facts_about(game.rivals[rival], labels, rules)
    return Battle(it_attacks, rival, its, yours, facts, grouped, group)


def start_battle(game: Empire, table: Galaxy) -> Next:
    battle = yield from _muster(game, it_attacks=True)
    its, yours = sides(game, battle)
    if not its.can_hurt(yours):
        why = f"It would need {its.needs(yours)} on a die. It starts no fight that it cannot win (house ruling)."
        yield Order("ascendancy.no_battle", "It holds its fire", "It cannot get through your shields.", why, ("A24",))
        return "survey"
    game.spend_commands()
    game.battle = battle
    text = f"It attacks {counted(battle.your_ships, 'ship')} with {battle.its_ships}."
    table.record("battle", text, _rules(game, battle), commands=1, ships=battle.its_ships, against=battle.your_ships)
    return "battle_card"


def _percent(chance: float) -> str:
    """Rounding must not promise what is only likely."""
    return "over 99%" if 0.995 <= chance < 1 - 1e-12 else "under 1%" if 0 < chance < 0.005 else f"{chance:.0%}"


def human_attacks(game: Empire, table: Galaxy) -> Next:
    battle = yield from _muster(game, it_attacks=False)
    its, yours = sides(game, battle)
    odds = exact_odds(yours, its)
    chosen = yield Choice(
        "ascendancy.odds",
        f"Your odds: {_percent(odds.attacker)}",
        f"Its odds: {_percent(odds.defender)}.\nBoth lost: {_percent(odds.both)}.",
        "Exact odds if the battle is fought to the end, with no retreat and none of your Advancements.",
        _rules(game, battle),
        options=(
            Option("attack", "attack", short="Attack"),
            Option("call_off", "call it off", short="Call off"),
        ),
    )
    if chosen == "call_off":
        return "humans_play"
    game.battle = battle
    text = f"{counted(battle.your_ships, 'human ship')} against its {battle.its_ships}."
    table.record("battle", text, _rules(game, battle), ships=battle.its_ships, against=battle.your_ships)
    return "battle_card"


def battle_card(game: Empire, table: Galaxy) -> Next:
    battle = game.battle
    assert battle
    destroyed = (yield from play_card(game, table, "battle", battle.your_ships)) or 0
    battle.your_ships, battle.destroyed = max(0, battle.your_ships - destroyed), destroyed
    return "battle_round" if battle.your_ships else "after_battle"


def _exchange_fire(game: Empire, battle: Battle, rules: Rules) -> Steps[tuple[Volley, int]]:
    """Its volley, and the human's hits."""
    its, yours = sides(game, battle)
    key, opening = game.dice_key("battle", battle.round), battle.round == 1
    if opening and battle.it_attacks and strikes_first(its, yours):
        volley = yield from fire(its, yours, "Its First Strike", key, rules)
        destroyed = yours.losses(volley.hits)
        title = f"You lose {destroyed}. Hits?" if destroyed else "Your hits?"
        return volley, (yield from your_hits(yours.after(destroyed).dice, yours.needs(its), rules, title))
    hits = yield from your_hits(yours.dice, yours.needs(its), rules)
    its, yours = sides(game, battle)
    if opening and not battle.it_attacks and strikes_first(yours, its):
        its = its.after(its.losses(hits))
    return (yield from fire(its, yours, "Roll its dice", key, rules)), hits


def _ending(game: Empire, battle: Battle, its: Side, yours: Side) -> tuple[str, bool]:
    """How the battle ends with these ships left, if it does, and whether the A.I. retreats."""
    if not its.ships or not yours.ships:
        return "It wins." if its.ships else "You win." if yours.ships else "Both sides are gone.", False
    if its.ships < yours.ships and game.has(Ability.BREAKS_OFF if battle.it_attacks else Ability.EVADES_ATTACK):
        return "It retreats homeward.", True
    if is_stalemate(its, yours) and not battle.it_attacks:
        return "", False  # the human may hold a card that hits, and can always retreat
    if is_stalemate(its, yours):
        return "Stalemate. It retreats.", True
    return "", False


def battle_round(game: Empire, table: Galaxy) -> Next:
    battle = game.battle
    assert battle
    rules = _rules(game, battle)
    volley, hits = yield from _exchange_fire(game, battle, rules)
    its, yours = sides(game, battle)
    volley = volley.aimed(its, yours)
    destroyed, lost = yours.losses(volley.hits), its.losses(hits)
    its, yours = its.after(lost), yours.after(destroyed)
    ending, retreats = _ending(game, battle, its, yours)

    title, left = f"Losses: you {destroyed}, it {lost}", f"Left: you {yours.ships}, it {its.ships}."
    why = f"{volley.report} Its losses come off its largest fleet first (house ruling)."
    why += " It ignores its first loss in each round." * its.harmonics
    why += f" It retreats {table.material.impulse} sectors towards home." * retreats
    if ending:
        brief = f"{left}\n{ending}"
        yield Order("ascendancy.battle_end", title, f"{volley.report} {brief}", why, rules, volley.picture, brief)
    else:
        stuck = is_stalemate(its, yours)
        chosen = yield Choice(
            "ascendancy.fight_on",
            title,
            f"{volley.report} {left}",
            why + " Neither side can hit, so the attacker withdraws (house ruling)." * stuck,
            rules,
            volley.picture,
            left,
            options=FIGHT_OR_RETREAT,
            default="retreat" if stuck else "fight",
        )
        ending = "You retreat." if chosen == "retreat" else ""

    game.forces.lose(lost, among=battle.its_ships + battle.lost, group=battle.group)
    battle.its_ships, battle.your_ships = max(0, battle.its_ships - lost), max(0, battle.your_ships - destroyed)
    battle.lost, battle.destroyed = battle.lost + lost, battle.destroyed + destroyed
    battle.grouped, battle.retreated, battle.round = its.reroll_ones, retreats, battle.round + 1
    take_back = f"Put back {destroyed} of your ships and {lost} of its. " if destroyed or lost else ""
    table.record(
        "battle_round",
        f"{volley.report} {title}. {ending}".strip(),
        rules,
        take_back=(take_back + "Undo the retreat." * ("retreat" in ending)).strip(),
        dice=list(volley.faces),
        lost=lost,
        destroyed=destroyed,
        ships=its.ships,
        against=yours.ships,
    )
    return "after_battle" if ending else "battle_round"


def after_battle(game: Empire, table: Galaxy) -> Next:
    battle = game.battle
    assert battle
    if battle.destroyed and (game.has(Ability.SALVAGE) or not game.printed_limits):
        game.stock["research"] += 1
        table.record("salvage", "It salvages 1 Research from the wreckage.", ("A29",), research=1)
    if battle.destroyed >= _KILLS_FOR_CULTURE and game.has(Ability.CULTURE_FOR_VICTORY):
        earn_culture(game, table, table.material["culture_for.victory"], "the ships it destroyed")
    yield from count_the_cost(game, table, battle.its_ships, battle.lost, battle.group)
    if battle.retreated and battle.it_attacks:
        yield from withdraw(game, battle.its_ships, ("A25",))
    game.battle, game.rolls = None, game.rolls + 1
    return "survey" if battle.it_attacks else "humans_play"

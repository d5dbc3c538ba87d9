"""A1-A5 and A24-A36, with the dice given."""

import pytest

from tests.support.galaxy import Scenario


def battle(faction, its, yours, facts=(), **numbers):
    return Scenario(faction, ships=its, **numbers).contact("ships", *[its] * (its > 1), yours, list(facts))


def test_a1_a2_humans_are_shuffled_and_the_ai_is_last():
    game = Scenario(options={"humans": 4})
    for _ in range(4):
        game.say("done").until("humans")
    orders = [tuple(event["order"]) for event in game.of_type("round")]
    assert len(set(orders)) > 1
    assert all(sorted(order[:4]) == [f"human{n}" for n in (1, 2, 3, 4)] and order[4] == "ai" for order in orders)
    assert ", ".join(seat[-1] for seat in orders[-1][:4]) in game.prompt.text


def test_a3_a_card_is_named_asked_about_once_and_exhausted():
    game = Scenario("cardassian").say("enter")
    assert game.prompt.title == "Gravitic Mine Fields"
    game.say("yes", 2, "yes", [3, 6], None)
    assert game.say("enter").at == "no_defence"
    game.say(None, "done").until("humans").say("enter", "yes")
    assert (game.at, game.prompt.count) == ("card_roll", 2)


@pytest.mark.parametrize(("faction", "retreats"), [("federation", True), ("vulcan", True), ("ferengi", False)])
def test_a4_attacked_and_outnumbered(faction, retreats):
    game = Scenario(faction).say("attack", 2, 4, [], "attack", 0, [1, 1])
    assert ("It retreats homeward" in game.prompt.text) == retreats


def test_a5_mines_thin_out_an_invader():
    game = Scenario("romulan").say("invade", 5, [], "yes", 2, "no", [5, 6], 2)
    assert game.prompt.text.startswith("Roll 3 dice") and game.cited("A5")


def test_the_odds_are_shown_before_a_human_attacks():
    game = Scenario("andorian").say("attack", 3, 5, [])
    assert game.prompt.title == "Your odds: 94%"
    assert game.say("call_off").at == "humans"


def test_a_human_invasion_destroys_a_node_and_then_takes_the_home():
    game = Scenario("klingon").say("invade", 6, [], 1, [1, 1, 5, 6], "fight", "culture")
    assert game["culture_nodes"] == 0
    game.say(4, [1, 1, 1], None)
    assert (game["home"], game["production_nodes"], game.at) == (0, 0, "humans")
    assert game.set(ascendancy=9).turn().at == "recharge"


def test_losses_come_off_the_ships_that_were_attacked():
    game = Scenario(ships=5, home_ships=2).say("attack", "home", 2, 5, [], "attack", 3, [1, 1], None)
    assert (game["single_ships"], game["home_ships"]) == (3, 0)


def test_a_cardassian_guard_that_is_destroyed_is_replaced():
    game = Scenario("cardassian", production=2).turn().say(None)
    game.say("change", "ships_lost", 1, "home")
    assert game.until("ships").prompt.text == "1 to guard its home"


def test_a_correction_in_the_middle_of_a_fight_counts():
    game = battle("cardassian", 3, 3).say(0, [2, 3, 6]).set(weapons=3).set(**{"battle.its_ships": 9})
    assert game.prompt.text.endswith("Left: you 1, it 9.")
    assert game.say("fight")["battle.its_ships"] == 9
    game = Scenario(culture=2).contact("independent", 2, [], 1, [2])
    assert (game.prompt.title, game.set(ascendancy=4).prompt.title) == ("Hegemony fails", "Hegemony succeeds")


def test_a_human_hegemony_takes_a_colony_with_its_starbase():
    game = Scenario(colonies=1, starbases=1, research_nodes=2, ascendancy=2).say("hegemony", 2, ["starbase"])
    assert game.prompt.title == "Total 6 or more?"
    game.say("yes", "research")
    assert [game[name] for name in ("colonies", "research_nodes", "starbases", "surrendered_starbases")] == [0, 1, 0, 1]


def test_a24_a_battle_costs_a_command_and_losses_fall_at_once():
    game = battle("cardassian", 3, 2).say(1, [5, 6, 1], None)
    assert (game["commands"], game["ships"]) == (4, 2)
    assert game.of_type("battle_round")[0]["destroyed"] == 2


def test_a24_it_starts_no_battle_in_which_it_cannot_hit():
    game = battle("cardassian", 3, 2, ["shields"]).say(2)
    assert (game.at, game["commands"]) == ("no_battle", 5)


@pytest.mark.parametrize(("faction", "retreats"), [("ferengi", True), ("vulcan", True), ("cardassian", False)])
def test_a25_only_some_break_off_and_then_do_not_move(faction, retreats):
    game = battle(faction, 3, 3).say(1, [1, 1, 1])
    assert (game.at == "battle_end") == retreats
    if retreats:
        assert game.turn().of_type("move") == []


def test_a25_a_human_may_retreat():
    assert battle("cardassian", 3, 3).say(0, [1, 1, 5], "retreat").at == "contacts"


def test_a26_first_strike_lands_first_once_and_two_cancel():
    game = battle("klingon", 3, 3).say([5, 5, 1])
    assert game.prompt.text.startswith("Roll 1 die")
    assert game.say(0, "fight").at == "your_hits"
    assert battle("klingon", 3, 3, ["first_strike"]).at == "your_hits"


def test_a27_disruptors_energy_damping_and_rerolls():
    assert battle("klingon", 3, 3, ["shields"]).say(3, [6, 5, 5]).prompt.text.startswith("Roll 2 dice")
    breen = battle("breen", 3, 4, ["territory", "shields"]).say(3, 0, [5, 4, 1], [6, 2], "fight")
    assert breen.of_type("battle_round")[0]["destroyed"] == 2


def test_a_battle_group_rerolls_only_its_own_ones():
    game = Scenario("federation", ships=4, fleets=1).contact("ships", 4, 3, 2, [], 0, [1, 2, 1, 1])
    assert (game.at, game.prompt.count) == ("reroll", 2)


def test_a_starbase_adds_a_die():
    assert battle("cardassian", 3, 2, ["its_starbase"], starbases=1).say(0).prompt.count == 4


def test_a28_romulans_ignore_one_loss_each_round():
    game = battle("romulan", 3, 3).say([1, 1, 1], 1, "fight", 2, [1, 1, 1], "fight")
    assert game["ships"] == 2


@pytest.mark.parametrize(("faction", "limits", "research"), [("breen", "written", 1), ("breen", "printed", 0)])
def test_a29_salvages_one_research_a_battle(faction, limits, research):
    assert battle(faction, 3, 2, options={"limits": limits}).say(0, [5, 5, 5], None)["research"] == research


def test_a29_andorians_salvage_under_printed_limits_and_their_warheads_exhaust():
    game = battle("andorian", 3, 1, options={"limits": "printed"}).say("yes", 0, 1)
    assert game["research"] == 1
    assert game.say(["ships"], 3, 1, []).at == "your_hits"


def test_klingons_earn_culture_for_three_kills():
    assert battle("klingon", 3, 3).say([5, 5, 6], None)["culture"] == 1


def test_a_fleet_under_three_breaks_up():
    game = battle("cardassian", 3, 1, fleets=1).say(1, [5, 1, 1], None, None)
    assert (game["fleets"], game["single_ships"]) == (0, 2)


@pytest.mark.parametrize(("face", "colonies", "culture"), [(3, 1, 0), (2, 0, 1)])
def test_a30_federation_hegemony(face, colonies, culture):
    # The die + Ascendancy 1 + 1 must exceed 2 nodes + level 2.
    game = Scenario("federation", culture=2).contact("independent", 2, [], 2, [face], None).turn()
    assert (game["colonies"], game["culture"]) == (colonies, culture) and game.cited("A30")


def test_a30_needs_culture_enough_to_finish():
    assert Scenario("federation", culture=1).contact("independent", 2, []).at == "its_ships"


def test_a31_vulcans_count_an_ambassador_and_court_no_weaker_rival():
    game = Scenario("vulcan", culture=2, ambassadors=1).contact("independent", 3, ["ambassador"], 3)
    assert game.prompt.text == "It needs 3+."
    assert game.say([3], None).turn()["ambassadors"] == 0
    assert Scenario("vulcan", culture=2).contact("rival", 2, [], 2).at == "its_ships"
    assert Scenario("vulcan", culture=2).contact("rival", 2, [], 3).at == "hegemony_roll"
    assert Scenario("vulcan", options={"limits": "printed"}).contact("rival", 2, [], 2).at == "no_invasion"


def test_a32_breen_hegemony_only_at_their_border():
    assert Scenario("breen", culture=2).contact("rival", 3, ["border", "starbase"], 2).prompt.text == "It needs 4+."
    assert Scenario("breen", culture=2).contact("rival", 3, []).at == "its_ships"


@pytest.mark.parametrize(
    ("dice", "hits", "fate"),
    [([5, 5, 5], 1, "taken"), ([5, 5, 1], 0, "wiped out"), ([5, 1, 1], 0, "holds"), ([5, 5, 5], 3, "holds")],
)
def test_a33_invasion(dice, hits, fate):
    game = Scenario().contact("rival", 2, ["starbase"], 3, dice, hits, None)
    assert (game.of_type("invasion_round")[0]["fate"], game["ships"], game["commands"]) == (fate, 3 - hits, 4)
    game.turn()
    assert (game["colonies"], game["captured_starbases"], game["production_nodes"]) == (
        (1, 1, 2) if fate == "taken" else (0, 0, 1)
    )


def test_a33_not_with_too_few_ships_nor_against_the_prime_directive():
    assert Scenario().contact("rival", 3, [], 3).at == "no_invasion"
    assert "rival" not in Scenario("federation", options={"limits": "printed"}).until("contacts").offered


def test_a33_one_rival_home_wins_a_duel_and_not_a_larger_game():
    assert Scenario().contact("rival", 1, ["home"], 3, [5, 5, 1], 0, None).until("end").prompt.result["winner"] == "ai"
    game = Scenario(options={"humans": 2}, colonies=1, rival_homes=1).turn().say(None)
    assert game.of_type("warning") and game.at == "humans"


@pytest.mark.parametrize("faction", ["klingon", "cardassian"])
def test_a34_they_go_straight_to_invasion(faction):
    game = Scenario(faction, culture=4).contact("independent", 2, [])
    assert game.at == "its_ships" and "A34" in game.prompt.rules


def test_a35_bombardment_metagenic_weapons_and_the_legion():
    assert Scenario("klingon", ships=4).contact("independent", 3, [], 4, [5, 5, 1, 1]).prompt.count == 1
    assert Scenario("andorian").contact("independent", 2, [], 3, [1, 2, 1]).prompt.count == 2
    game = Scenario("cardassian").contact("rival", 3, [], 2, 2, [5, 6], 0, None)
    assert (game.of_type("invasion_round")[0]["hits"], game["culture"]) == (4, 1)
    assert game.until("contacts").say(["rival"], 3, [], 2).at == "no_invasion"


def test_a36_one_attempt_except_for_klingons():
    assert "It retreats" in Scenario().contact("rival", 2, [], 3, [1, 1, 1], 0).prompt.text
    game = Scenario("klingon").contact("rival", 3, [], 3, [5, 1, 1], 0, None, [5, 5, 5], 0, None)
    assert [event["fate"] for event in game.of_type("invasion_round")] == ["holds", "taken"]
    assert game["commands"] == 4

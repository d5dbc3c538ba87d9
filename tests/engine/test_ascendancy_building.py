"""A6-A23. Each expected figure follows from the rule and the shipped numbers alone."""

import pytest

from tests.support.galaxy import Scenario


def test_a6_buys_ascendancy_as_often_as_it_can():
    game = Scenario(culture=11).turn()
    assert game.bought == [("ascendancy", 2, {"culture": 10})]
    assert (game["ascendancy"], game["culture"]) == (3, 1)


def test_a7_colonizes_while_it_has_culture():
    game = Scenario(culture=2).until("worlds")
    assert game.prompt.max == 2
    game.turn(worlds=2)
    assert game.bought == [("colony", 1, {"culture": 1})] * 2
    assert (game["colonies"], game["ships"], game["open_slots"]) == (2, 1, 2)


@pytest.mark.parametrize("numbers", [{"culture": 0}, {"culture": 1, "ships": 0}, {"culture": 1, "colonies": 9}])
def test_a7_is_not_asked_when_it_cannot_matter(numbers):
    assert Scenario(**numbers).say("done").at != "worlds"


def test_a8_federation_colony_has_a_free_production_node():
    game = Scenario("federation", culture=1).until("worlds").say(1, "research", "open", "none", None)
    assert (game["production_nodes"], game["open_slots"], game["research_slots"]) == (2, 0, 1)
    assert game.bought == [("colony", 1, {"culture": 1})] and game.cited("A8")


def test_a9_vulcan_colonies_take_turns_with_ascendancy():
    game = Scenario("vulcan", culture=15).turn(free_world="yes")
    assert [(item, paid["culture"]) for item, _, paid in game.bought] == [
        ("colony", 5),
        ("ascendancy", 5),
        ("colony", 5),
    ]
    assert (game["ships"], game["production_nodes"], game["research_nodes"]) == (3, 2, 2)


def test_a9_gives_way_when_ascendancy_wins_or_no_world_is_free():
    assert Scenario("vulcan", culture=5, ascendancy=6).say("done").at == "ascendancy"
    assert Scenario("vulcan", culture=10).turn(free_world="no").bought == [("ascendancy", 2, {"culture": 10})]


def test_a10_a11_a12_open_slots_take_production_to_two_and_then_research():
    game = Scenario(production=7, research=6, open_slots=3, culture_slots=1).turn()
    assert game.bought == [
        ("production_node", 1, {"production": 2}),
        ("research_node", 2, {"production": 2, "research": 4}),
        ("culture_node", 1, {"production": 2, "research": 2}),
    ]
    assert game["production"] == 1 and all(map(game.cited, ("A10", "A11", "A12")))


def test_a12_ferengi_put_production_in_a_culture_slot():
    assert Scenario("ferengi", production=2, research=2, culture_slots=1).turn().bought[0][0] == "production_node"


def test_a13_only_a_production_node_spends_the_last_production():
    assert Scenario(production=2, open_slots=1).turn()["production"] == 0
    assert Scenario(production=1, research=2, research_slots=1).turn().bought == []


@pytest.mark.parametrize(
    ("numbers", "bought"),
    [
        ({"research": 5}, [("weapons", 4)]),
        ({"research": 6}, [("shields", 6)]),
        ({"research": 6, "weapons": 4}, [("weapons", 6)]),
        ({"research": 10}, [("shields", 6), ("weapons", 4)]),
        ({"research": 50, "weapons": 1, "shields": 4}, []),
    ],
)
def test_a14_buys_the_dearer_upgrade(numbers, bought):
    assert [(item, paid["research"]) for item, _, paid in Scenario(**numbers).turn().bought] == bought


def test_a15_saves_research():
    game = Scenario(research=3).turn()
    assert game["research"] == 3 and game.cited("A15")


def test_a16_a17_all_but_one_production_become_ships_up_to_the_supply():
    game = Scenario(production=6).turn()
    assert (game.bought, game["production"], game["ships"]) == ([("ship", 5, {"production": 5})], 1, 8)
    assert Scenario(production=9, ships=28).turn()["production"] == 7


def test_a16_without_a_home_it_builds_at_a_starbase_or_not_at_all():
    assert Scenario(production=3, home=0, colonies=1, starbases=1).until("ships").prompt.text == "2 at a starbase"
    assert Scenario(production=3, home=0).turn().bought == []


def test_a18_cardassians_guard_home_and_hide_three():
    game = Scenario("cardassian", production=7).until("ships")
    assert game.prompt.text == "1 to guard its home\n3 in an uncontrolled system\n2 at its home"


def test_a19_klingons_get_a_ship_at_each_starbase():
    game = Scenario("klingon", starbases=1, captured_starbases=1).turn()
    assert (game["ships"], game.bought) == (5, []) and game.cited("A19")


def test_a20_ferengi_buy_culture_and_then_get_every_third_ship_free():
    game = Scenario("ferengi", production=10, starbases=1).turn()
    assert (game["culture"], game.bought, game["ships"]) == (1, [("ship", 4, {"production": 4})], 9)
    assert Scenario("ferengi", production=5).turn()["ships"] == 7


def test_a21_one_starbase_a_turn_whose_command_counts_next_round():
    game = Scenario(colonies=3).until("contacts")
    assert (game["starbases"], game["commands"]) == (1, 4)
    assert game.until("humans")["commands"] == 6
    assert Scenario(colonies=5, starbases=2, surrendered_starbases=1).turn()["starbases"] == 2
    assert Scenario(colonies=3, starbases=1, options={"limits": "printed"}).turn()["starbases"] == 1


def test_a22_three_ships_form_a_fleet_within_the_limit():
    game = Scenario(production=4).until("contacts")
    assert (game["fleets"], game["commands"]) == (1, 4)
    assert Scenario(production=4, fleets=1).turn()["fleets"] == 1
    assert Scenario().contact("three", None)["fleets"] == 1


def test_a22_new_ships_wait_for_a_fleet_unless_none_can_come():
    assert Scenario(production=3).turn()["single_ships"] == 3
    assert Scenario(production=3, fleets=1).turn()["single_ships"] == 2


def test_a23_the_side_sets_the_fleets_size():
    game = Scenario("andorian", production=8, ascendancy=2).until("fleet")
    assert game.prompt.text == "From 3 ships at its home.\nCard side: Reconnaissance."
    assert game.say(None).prompt.text == "From 4 ships at its home.\nCard side: plain."


def test_the_owners_figures_replace_ours_and_lose_the_caveat():
    assert "(unverified)" in Scenario(research=4).until("upgrade").prompt.why
    game = Scenario(research=3, figures={"weapons.upgrade1": 3}).until("upgrade")
    assert "unverified" not in game.prompt.why

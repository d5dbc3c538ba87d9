"""Whole games of Ascendancy: on the simulated galaxy, and with answers that make no sense at all."""

import json
import random
import re

import pytest

from engine.errors import Refused
from engine.games.ascendancy.factions import FACTIONS
from engine.games.ascendancy.galaxy.pieces import Foul
from engine.games.ascendancy.galaxy.play import play
from engine.games.ascendancy.game import GAME
from engine.games.ascendancy.simulation import galaxy_game
from engine.play.journal import Journal
from engine.play.session import Session
from engine.prompt import End, Order
from tests.support.galaxy import fortify, galaxy_for
from tests.support.games import any_answer, begin, counters, random_steps
from tests.support.player import Player
from tests.support.running import DATA, ROOT, cli
from tests.support.scenario import face_off
from tests.support.transcript import transcript

LIMITS = {"ships": 30, "fleets": 3, "starbases": 3, "colonies": 10, "ambassadors": 5, "shields": 4}
# Written out here, so that the rule table's own `only` is checked too.
OWN_RULES = {
    "federation": "4 7 8 30",
    "klingon": "7 19 26 27 34 35",
    "romulan": "3 5 7 26 28",
    "cardassian": "3 5 7 18 34 35 46 51",
    "ferengi": "7 20 47 52",
    "vulcan": "4 9 31 48 53 54",
    "andorian": "7 35 45",
    "breen": "3 5 7 27 32",
}


def rules_of(faction):
    special = {number for numbers in OWN_RULES.values() for number in numbers.split()}
    return {f"A{n}" for n in range(1, 55) if str(n) not in special or str(n) in OWN_RULES[faction].split()}


def setup(faction, seed):
    pick = random.Random(seed)
    return {
        "faction": faction,
        "humans": pick.randint(1, 4),
        "limits": pick.choice(["written", "printed"]),
        "level": pick.choice(["standard", "standard", "admiral"]),
        "tactics": pick.choice(["written", "shrewd"]),
        "dice": pick.choice(["device", "physical"]),
    }


def roster_of(session):
    return lambda: session.protocol_fields()["roster"]


@pytest.mark.parametrize("faction", FACTIONS)
@pytest.mark.parametrize("options", [{}, {"tactics": "shrewd"}, {"level": "admiral", "limits": "printed"}], ids=str)
def test_the_galaxy_can_carry_out_every_order_and_always_matches_the_roster(faction, options):
    for seed in (1, 2):
        assert galaxy_game(GAME, {"faction": faction, **options}, seed).winners


@pytest.mark.parametrize("faction", FACTIONS)
def test_the_galaxy_plays_a_human_with_shields_starbases_and_abilities(faction):
    session = begin("ascendancy", 3, faction=faction, level="commander")
    assert play(session, fortify(galaxy_for(session, 3))).winners


@pytest.mark.parametrize("factions", [("klingon", "federation", "none"), ("breen", "cardassian", "andorian")])
def test_the_galaxy_plays_several_ais(factions):
    options = dict(zip(("faction", "faction2", "faction3"), factions, strict=True))
    assert galaxy_game(GAME, options | {"level": "commander"}, 1).winners


@pytest.mark.parametrize(
    "slip", [{"ships": 9}, {"research_nodes": 5}, {"colonies": 7}, {"culture": 50}, {"ascendancy": 4}], ids=str
)
def test_the_galaxy_notices_a_roster_or_an_order_that_is_wrong(slip):
    session = begin("ascendancy", faction="romulan")
    galaxy = galaxy_for(session, 1)
    while session.round < 3:
        session.answer(galaxy.respond(session.prompt))
    session.correct(slip)
    with pytest.raises(Foul):
        while session.round < 4:
            session.answer(galaxy.respond(session.prompt))


def test_the_galaxy_imports_nothing_of_the_ais():
    folder = ROOT / "engine" / "games" / "ascendancy" / "galaxy"
    imported = {name for file in folder.glob("*.py") for name in re.findall(r"engine\.games[\w.]*", file.read_text())}
    assert imported and all(name.startswith("engine.games.ascendancy.galaxy") for name in imported)


def test_simulate_plays_galaxy_games_for_the_level_and_tactics_given():
    def simulate(*wishes):
        sets = [word for wish in ("galaxy=yes", "faction=romulan", *wishes) for word in ("--set", wish)]
        return cli("simulate", "ascendancy", "--games", 3, "--json", *sets)

    standard, admiral = (json.loads(simulate(wish).stdout)["romulan"] for wish in ("tactics=written", "level=admiral"))
    assert standard["won"] < admiral["won"] <= 1 and admiral["rounds"] < standard["rounds"] and standard["presses"] > 10
    assert json.loads(simulate("tactics=shrewd").stdout)["romulan"] != standard
    assert "Leave out humans" in simulate("humans=2").stderr
    assert "Use `yes` or `no`" in simulate("galaxy=maybe").stderr


def test_two_ais_cannot_share_a_faction():
    with pytest.raises(Refused, match="a faction of its own"):
        begin("ascendancy", faction="breen", faction3="breen")


def test_the_galaxy_counts_the_presses_that_the_four_keys_take(state):
    player = Player(state).start("ascendancy", 3, faction="klingon", level="captain")
    outcome = play(player, galaxy_for(player.session, 3))
    assert outcome.presses == player.presses - player.pages_turned > 100


@pytest.mark.parametrize("faction", FACTIONS)
def test_random_games_keep_every_limit_and_show_only_this_factions_rules(faction):
    assert {rule.id for rule in GAME.rulebook({"faction": faction})} == rules_of(faction)
    for seed in range(3):
        session = begin("ascendancy", seed, **setup(faction, seed))
        commands = 5
        for prompt in random_steps(session, seed):
            now = counters(session)
            assert min(now.values()) >= 0 and all(now.get(name, 0) <= most for name, most in LIMITS.items())
            assert now["fleets"] <= now["ascendancy"] and now["colonies"] + now["home"] <= 10
            for event in session.events:
                commands = now["commands"] if event.type == "income" else commands - event.data.get("commands", 0)
            assert commands == now["commands"], "a Command was spent twice, or not paid for"
            assert {rule for source in (prompt, *session.events) for rule in source.rules} <= rules_of(faction)
            assert prompt.data or not isinstance(prompt, Order)


@pytest.mark.parametrize("faction", FACTIONS)
def test_any_correction_or_change_at_any_step_leaves_a_game_that_goes_on_and_resumes(faction):
    seed = list(FACTIONS).index(faction)
    second = "klingon" if seed % 2 == 0 else "none"
    session = begin("ascendancy", seed, faction2=second, **setup(faction, seed))
    pick = random.Random(seed)
    for _ in range(300):
        luck = pick.random()
        if isinstance(session.prompt, End):
            session.undo()
        elif luck < 0.15:
            counter = pick.choice(list(session.counters().values()))
            value = pick.randint(counter.low, min(counter.high, counter.low + pick.choice([1, 4, 12])))
            session.correct({counter.name: value})
            assert counters(session)[counter.name] == value
        elif luck < 0.2 and session.actions:
            session.act(pick.choice(session.actions).name)
        else:
            session.answer(any_answer(session.prompt, pick))
        now = counters(session)
        assert sum(unit["ships"] for unit in roster_of(session)()[0]["units"]) == now["ships"]
        assert min(now.values()) >= 0 and session.status() and session.fault is None
        if luck < 0.1:
            resumed = Session(GAME, Journal(session.journal.header, list(session.journal._lines)))
            assert (resumed.prompt, counters(resumed), resumed.notice) == (session.prompt, now, "")


@pytest.mark.parametrize("faction", FACTIONS)
@pytest.mark.parametrize("shields", [0, 6])
def test_no_fight_is_endless_when_the_human_never_hits(faction, shields):
    game = face_off(faction, 9, 3, shields=shields).your_arms(5, shields).colony("Bajor").your_ships(3, "Bajor")
    game.is_attacked().until("humans", your_hits=0)
    if game.places("human1").get("Bajor"):
        game.say(humans="invade").until("odds").say(odds="attack").until("humans", your_hits=0)
    assert "odds" in game.next_round(your_hits=0).asked


def test_the_transcript_of_a_whole_game():
    assert transcript() == (DATA / "ascendancy-transcript.txt").read_text(), "run `make generated`, and read the diff"

"""Owners' files at the commands, and on the card."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.support.running import DATA, EXAMPLES, ROOT, TABLEBOT, cli, play_json

PASTES = DATA / "pastes"
DOUBTFUL = "Counters\n- Gold\nTurn\n1. Gold +1 for each farm.\n"


@pytest.fixture
def boot(tmp_path):
    (tmp_path / "boot").mkdir(exist_ok=True)
    return tmp_path / "boot"


def test_check_prints_the_tree_and_fails_on_a_warning_only_if_strict(tmp_path):
    (tmp_path / "bot.txt").write_text(DOUBTFUL)
    lenient = cli("check", tmp_path / "bot.txt")
    assert lenient.exit_code == 0 and re.search(r"line 4: warning: .*is only shown", lenient.stdout)
    assert cli("check", "--strict", tmp_path / "bot.txt").exit_code == 1
    sound = cli("check", "--strict", EXAMPLES / "sea-serpent.txt")
    assert sound.exit_code == 0 and "\n          on 3+: Take away two coins. [offers: Planks -2]\n" in sound.stdout


def test_a_dropped_files_warnings_are_shown_once_and_stay_in_its_menu(state, boot):
    (boot / "bot.txt").write_text(DOUBTFUL)
    first = play_json(state, "bot", send=[{"action": "notes1"}])
    assert first[0]["notices"][0].startswith("bot.txt, line 4: warning:") and first[1]["text"] == first[0]["notices"][0]
    assert not play_json(state, "bot")[0].get("notices")
    (boot / "bot.txt").write_text(f"\n{DOUBTFUL}")
    assert "line 5" in play_json(state, "bot")[0]["notices"][0]


def test_a_second_start_loads_no_parser(state, boot):
    shutil.copy(EXAMPLES / "guild-master.md", boot)
    play_json(state, "guild-master")
    script = "import sys; from firmware.cli import main; main(standalone_mode=False); assert 'lark' not in sys.modules"
    command = [sys.executable, "-c", script, "play", "--json", "--state-dir", state]
    assert (
        "guide.step" in subprocess.run(command, input="", text=True, capture_output=True, check=True, cwd=ROOT).stdout
    )


def test_simulate_gives_each_counters_spread_and_the_lines_never_reached(tmp_path):
    text = "Rounds: 3\nChoose Level: easy, hard\nCounters\n- Gold\nTurn\n1. Rich?\n   - Yes: Gold +2.\n"
    (tmp_path / "bot.txt").write_text(f'{text}2. If Level is "hard":\n   - Gold +10.')
    report = json.loads(cli("simulate", tmp_path / "bot.txt", "--games", 60, "--json").stdout)
    assert (report["counters"]["gold"]["min"], report["counters"]["gold"]["max"], report["never_reached"]) == (
        0,
        6,
        [9],
    )
    hard = cli("simulate", tmp_path / "bot.txt", "--games", 60, "--set", "level=hard").stdout
    assert re.search(r"Gold +30 .* 36\n", hard) and "Every line was reached." in hard


def test_simulate_ends_an_open_game_and_reports_a_stop(tmp_path):
    (tmp_path / "bot.txt").write_text("Counters\n- Gold\nTurn\n1. Gold +1.\nEnd\n1. Gold = 1 / (Gold - 20).")
    assert "2 games stopped at line 6" in cli("simulate", tmp_path / "bot.txt", "--games", 2).stdout


def test_a_guides_level_and_scores_reach_the_history(state, tmp_path):
    text = "Duel\nRounds: 1\nChoose Level: easy, hard\n\nTurn\n1. Act.\n\nEnd\n1. You score {7}. You win."
    (tmp_path / "bot.txt").write_text(text)
    play_json(state, tmp_path / "bot.txt", "--set", "level=hard", send=[{}, {}])
    (game,) = json.loads(cli("history", "--json", "--state-dir", state).stdout)["games"]
    assert (game["level"], game["outcome"], game["result"]["score"]) == ("hard", "won", 7)


@pytest.mark.parametrize(
    ("source", "name", "reading"),
    [
        (PASTES / "config.txt", "settings.txt", "turned 180 degrees"),
        (EXAMPLES / "config.toml", "config.txt", "Config for breadboard"),
        (PASTES / "my-deck.txt", "mine.md", "Furnace deck: Example"),
        (EXAMPLES / "ascendancy-numbers.toml", "mine", "Ascendancy numbers"),
        (PASTES / "furnace-deck.csv", "mine.txt", "Disc 2: bonus 2 iron"),
        (EXAMPLES / "night-patrol-orders.csv", "orders.txt", "Deck Cards (9 cards)"),
        (EXAMPLES / "dock-rival.md", "rival.toml", "Guide: Dock Rival"),
        (EXAMPLES / "dock-rival.md", "rival.csv", "Guide: Dock Rival"),
        (PASTES / "page.html", "bot.txt", "this is a web page"),
    ],
)
def test_a_file_is_known_by_its_content(tmp_path, source, name, reading):
    assert reading in cli("check", shutil.copy(source, tmp_path / name)).output


def test_a_furnace_deck_from_a_spreadsheet_is_added_and_played(state, tmp_path):
    rows = "Disc;Coal;Iron;Oil;Money\n1;3;;;\n2;0;2;0;0\n3;;;1;\n4;2;;;1\ncoal;;;;3\n4 coal;;1;;\n"
    (tmp_path / "mine.csv").write_text(rows)
    assert "no row says what 1 iron becomes" in cli("add", tmp_path / "mine.csv", "--state-dir", state).stderr
    rows += "iron;;;;4\noil;;;;7\n"
    (tmp_path / "mine.csv").write_text(rows)
    reading = cli("check", tmp_path / "mine.csv").stdout
    assert "1 coal becomes $3" in reading and "Disc 4: bonus 2 coal and $1. 1 coal becomes 1 iron" in reading
    cli("add", tmp_path / "mine.csv", "--state-dir", state)
    assert play_json(state, "furnace", "--set", "deck=mine")[0]["id"].startswith("furnace.")
    for row, cause in (
        ("oil;;;;1", "line 10: an earlier row"),
        ("5;1;;;", "the disc is '5'"),
        ("3 oil;;;;x", "money is 'x'"),
    ):
        (tmp_path / "mine.csv").write_text(rows + row)
        assert cause in cli("check", tmp_path / "mine.csv").stderr


@pytest.mark.parametrize("saved_as", ["orders (1).csv", "Orders (1).csv.txt"])
def test_a_guide_finds_its_sheet(tmp_path, saved_as):
    (tmp_path / saved_as).write_text("card,count\nGo,2")
    (tmp_path / "bot.txt").write_text("1. Draw from Orders.\nDeck: Orders (orders (1).csv)")
    assert "Deck Orders (2 cards)" in cli("check", tmp_path / "bot.txt").stdout


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("rotation = 180", "line 1: rotation belongs under [display]"),
        ('[display]\nboard = "breadboard"', "line 2: display.board belongs at the top"),
        (f"{'a.' * 20_000}b = 1", "over 1,000 settings"),
        ("".join(f"k{number} = 1\n" for number in range(80_000)), "over 1,000 settings"),
        (f"[display]\naddress = 0x{'f' * 5_000}", "line 2: this number has over 100 digits"),
    ],
    ids=lambda value: value[:20],
)
def test_a_config_is_refused_for_its_real_cause(tmp_path, text, cause):
    (tmp_path / "config.toml").write_text(text)
    assert cause in cli("check", tmp_path / "config.toml").stderr


@pytest.mark.parametrize("names", [("numbers", "my-numbers"), ("my-numbers", "numbers")])
def test_the_numbers_that_were_added_later_are_used_whatever_the_clock_says(state, tmp_path, names):
    from firmware.app.host import Host
    from firmware.app.places import Places

    for name in names:
        cli("add", shutil.copy(EXAMPLES / "ascendancy-numbers.toml", tmp_path / f"{name}.toml"), "--state-dir", state)
        if name == names[0]:
            os.utime(next(state.glob(f"*/*/{name}.toml")), (2**32, 2**32))
    assert Host(Places(state, state / "config.toml")).library.names("numbers") == list(names)


def test_a_guide_is_added_from_a_pipe(state):
    command = [*TABLEBOT, "add", "/dev/stdin", "--state-dir", state]
    subprocess.run(command, input="# Piped Bot\n1. Go.", text=True, capture_output=True, check=True, cwd=ROOT)
    assert play_json(state, "piped-bot")[0]["text"] == "Go."


def test_a_tie_shows_in_check_and_in_simulate(tmp_path):
    (tmp_path / "even.txt").write_text("Round\n1. It waits.\n2. You tie the game.\n")
    assert "[ends the game, which you have tied]" in cli("check", tmp_path / "even.txt").stdout
    assert "You lost 0, tied 5 and won 0." in cli("simulate", tmp_path / "even.txt", "--games", "5").stdout

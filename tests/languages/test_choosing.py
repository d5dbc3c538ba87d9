import json
import re

import pytest
from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from msgspec.structs import replace

from engine.messages import say
from firmware import language
from firmware.app.guides import EXAMPLES
from firmware.app.voices import added_folder
from firmware.device.config import DEFAULT
from firmware.device.detect import with_settings
from firmware.ui.language_menu import ask_if_fresh
from firmware.ui.menu import log_lines
from firmware.voice.spoken import spoken
from tests.support.player import Player
from tests.support.running import ROOT, cli


@pytest.fixture(autouse=True)
def nothing_forced(monkeypatch, in_english):
    for name in ("TABLEBOT_LANGUAGE", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)


def switched_on(state, config=DEFAULT, **more):
    player = Player(state, **more)
    player.appliance.dialogue.open(ask_if_fresh(player.host, with_settings(config, player.host.preferences)))
    player.appliance.begin()
    return player


def test_a_fresh_box_asks_once_with_english_under_the_cursor(state):
    player = switched_on(state)
    names = [option.label for option in player.prompt.options]
    assert {"English", "Deutsch", "Español", "Français", "Русский", "한국어"} <= set(names)
    assert player.widget.answer_so_far() == "en"
    player.pick("de")
    assert player.appliance.keypad.caption()[0] == "Wähle ein Spiel"
    assert switched_on(state).prompt.id == "menu.games"


def test_a_box_with_a_game_or_a_configured_language_is_not_asked(tmp_path):
    Player(tmp_path / "old").start("furnace")
    assert switched_on(tmp_path / "old").prompt.id.startswith("furnace")
    assert switched_on(tmp_path / "new", replace(DEFAULT, language="fr")).prompt.id == "menu.games"


@pytest.mark.parametrize(
    ("variables", "config", "title"),
    [
        ({"LANG": "de_AT.UTF-8"}, "", "Wähle ein Spiel"),
        ({"LANG": "pl_PL.UTF-8"}, "", "Choose a game"),
        ({"LANG": "de_AT.UTF-8"}, 'language = "fr"', "Choisissez un jeu"),
        ({"TABLEBOT_LANGUAGE": "es"}, 'language = "fr"', "Elige un juego"),
    ],
)
def test_the_locale_yields_to_the_config_and_that_to_the_variable(monkeypatch, tmp_path, variables, config, title):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    (tmp_path / "config.toml").write_text(f"headless = false\n{config}")
    places = ("--state-dir", tmp_path / "state", "--config", tmp_path / "config.toml")
    assert title in cli("play", "--plain", *places).stdout


def test_programs_get_english_unless_they_ask_and_only_words_change(monkeypatch, tmp_path):
    def game(folder):
        played = cli("play", "furnace", "--json", "--seed", 1, "--state-dir", tmp_path / folder, input="{}\n" * 60)
        return [json.loads(line) for line in played.stdout.splitlines()]

    def without_words(value):
        if isinstance(value, dict):
            words = ("title", "text", "why", "label", "error")
            return {key: without_words(part) for key, part in value.items() if key not in words}
        return list(map(without_words, value)) if isinstance(value, list) else value

    english = game("en")
    monkeypatch.setenv("LANG", "ko_KR.UTF-8")
    assert game("locale") == english
    monkeypatch.setenv("TABLEBOT_LANGUAGE", "ko")
    korean = game("ko")
    assert korean != english and without_words(korean) == without_words(english)


def test_a_change_in_mid_game_rewords_the_log_and_leaves_the_save(tmp_path):
    english, changed = (Player(tmp_path / name).start("furnace") for name in "ab")
    english.play_until("furnace.production")
    changed.play_until("furnace.bot_bid").menu("settings", "language", "ru")
    changed.tap("back", "back")
    changed.play_until("furnace.production")
    assert list(changed.session.journal.stored_lines())[1:] == list(english.session.journal.stored_lines())[1:]
    log = map(language.translated, log_lines(Player(tmp_path / "b").session))
    assert any("ставит" in line for line in log)


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("de", "Ein Dollar, 22 Dollar, 5 oder mehr."),
        ("ru", "1 доллар, 22 доллара, 5 или больше."),
        ("ko", "1 달러, 22 달러, 5 이상."),
    ],
)
def test_money_and_signs_are_said_in_the_language(code, said):
    language.use(code)
    assert spoken("$1, $22, 5+") == said


@pytest.mark.parametrize(
    ("code", "written", "said"),
    [
        (
            "de",
            "Wirf 1 Würfel: 1 Schiff, 1 Karte, 21 Würfel, 2W6",
            "Wirf einen Würfel: ein Schiff, eine Karte, 21 Würfel, 2 Würfel mit 6 Seiten.",
        ),
        ("de", "Unter 1%, unter 1%, 0,1 Kultur", "Unter ein Prozent, unter einem Prozent, 0,1 Kultur."),
        ("es", "1 nave, 1 dado, $21, 1 de Cultura", "Una nave, un dado, veintiún dólares, 1 de Cultura."),
        ("fr", "1 carte, 36$, 10-20$", "Une carte, 36 dollars, 10 à 20 dollars."),
        ("ru", "2 карты, 21 карту, 61%, 1 из 3", "Две карты, 20 одну карту, 61 процент, 1 из трёх."),
        ("ko", "함선 3척을, 20개, 3번, 2 명령", "함선 세 척을, 스무 개, 3번, 2 명령."),
        ("en", "The A.I.s and the A.I. It pays Prod. or Res.", "The AIs and the AI. It pays Production or Research."),
        ("en", "Go to W6 with 1 ship", "Go to W6 with 1 ship."),
    ],
)
def test_a_number_is_said_in_the_form_that_goes_with_what_it_counts(code, written, said):
    language.use(code)
    assert spoken(written) == said


def test_the_example_guides_are_read_in_an_english_voice_on_any_box(state, monkeypatch):
    monkeypatch.setenv("TABLEBOT_LANGUAGE", "de")
    player = Player(state, panel=False)
    assert {player.start(name).session.language for name in EXAMPLES} == {"en"}


def test_the_english_natural_voice_reads_no_other_language(state, tmp_path, monkeypatch):
    player = Player(state, panel=False)
    manners = []
    monkeypatch.setattr(player.speech, "adjust", manners.append)
    added_folder(player.host.places).mkdir(parents=True)
    (added_folder(player.host.places) / "en_US-ljspeech-medium.onnx").touch()
    (tmp_path / "guide.txt").write_text("# Müller\nLanguage: Deutsch\n\n1. Er geht.\n")
    player.start(str(tmp_path / "guide.txt"))
    assert (manners[-1].language, manners[-1].voice) == ("de", None)
    player.menu()
    assert manners[-1].language == "en" and manners[-1].voice
    player.pick("settings", "language", "fr")
    assert (manners[-1].language, manners[-1].voice) == ("fr", None)
    assert player.heard.startswith("Réglages")


def test_a_plug_in_brings_its_own_catalogue_and_the_rest_stays_english(tmp_path, monkeypatch):
    catalog = Catalog(locale="de")
    catalog.add("It climbs {steps}.", "Er steigt {steps}.")
    (tmp_path / "de" / "LC_MESSAGES").mkdir(parents=True)
    with (tmp_path / "de" / "LC_MESSAGES" / "summit.mo").open("wb") as file:
        write_mo(file, catalog)
    monkeypatch.setattr(language, "_plug_ins", {})
    language.add_plug_in("summit", tmp_path)
    language.use("de")
    assert language.translated(say("It climbs {steps}.", steps=2)) == "Er steigt 2."
    assert language.translated(say("It rests.")) == "It rests."


@pytest.mark.parametrize(
    ("command", "printed"),
    [
        (["odds", "5", "4"], ""),
        (["simulate", "ascendancy", "--set", "faction=breen", "--set", "level=admiral"], "breen admiral"),
        (["check", ROOT / "examples/config.toml"], "breadboard ssd SDA SCL GPIO buttons down back left right why"),
    ],
)
def test_the_terminals_reports_follow_the_language(command, printed, monkeypatch):
    monkeypatch.setenv("TABLEBOT_LANGUAGE", "ru")
    report = cli(*command).stdout
    assert re.search("[\u0430-\u044f]", report)
    assert set(re.findall("[A-Za-z]{3,}", report)) == set(printed.split())


def test_a_table_lines_up_in_korean(monkeypatch):
    monkeypatch.setenv("TABLEBOT_LANGUAGE", "ko")
    assert cli("odds", "5", "4").stdout.splitlines()[1:] == ["방어 측 승리   22.027%", "양쪽 전멸       2.349%"]

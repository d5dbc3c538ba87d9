"""The real loop and the real adapters: mock pins in, I2C bytes out."""

import threading
import time

import pytest
from gpiozero import InputDevice

from firmware.app.host import Host
from firmware.app.places import Places
from firmware.appliance import Appliance, Inbox, Stop
from firmware.commands.doctor import _wiring
from firmware.device.attention import LATE
from firmware.device.config import DEFAULT, Config
from firmware.device.keys import HOLD
from firmware.device.rig import real_rig
from firmware.screen.draw import draw
from hw.devices import ReaderLine
from tests.support.player import Player
from tests.support.running import eventually


class Box:
    """A running appliance, in a game of Furnace."""

    def __init__(self, state, pins, bus, config):
        self.pins, self.bus, self.inbox = pins, bus, Inbox()
        self.rig = real_rig(config, self.inbox.put)
        self.host = Host(Places(state, state / "config.toml"))
        self.host.start(self.host.catalog.find("furnace"), {}, 5)
        self.appliance = Appliance(self.host, self.rig, config)
        self.loop = threading.Thread(target=self.appliance.run, args=[self.inbox], daemon=True)
        self.loop.start()

    def tap(self, key):
        tap(self.pins, key)

    def shows(self, twin):
        expected = draw(twin.appliance.keypad.screen()).tobytes()
        return eventually(lambda: self.bus.image().tobytes() == expected)

    def stop(self):
        """Once every press so far has been dealt with."""
        self.inbox.put(Stop())
        self.loop.join()
        return self.host.session.prompt


@pytest.fixture
def quick_pins(pins, bus, monkeypatch):
    monkeypatch.setattr("hw.gpio.pin_factory", lambda: pins)
    monkeypatch.setattr("firmware.device.keys.BOUNCE", 0)  # these fingers are faster than any contact
    monkeypatch.setattr("firmware.device.keys.CHATTER", 10_000)
    monkeypatch.setattr("firmware.device.attention.REACTION", 0)  # and than any eye
    monkeypatch.setattr("hw.panel.CHECK_EVERY", 1000)
    return pins


@pytest.fixture
def start(quick_pins, bus, state):
    boxes = []

    def started(**settings):
        boxes.append(Box(state, quick_pins, bus, Config(buttons=DEFAULT.buttons, speech=False, **settings)))
        return boxes[-1]

    yield started
    for box in boxes:
        box.stop()
        box.rig.close()


@pytest.fixture
def twin(tmp_path):
    """Plays the same game on fakes, to say what the panel should show."""
    return Player(tmp_path / "twin").start("furnace", seed=5)


def tap(pins, key):
    pins.pin(DEFAULT.buttons[key]).drive_low()
    pins.pin(DEFAULT.buttons[key]).drive_high()


def stall_once(monkeypatch, meanwhile):
    """The card takes long over the next move, and the player does this while it lasts."""
    play = Host.play

    def slow_play(host, move):
        monkeypatch.setattr(Host, "play", play)
        time.sleep(0.1)  # the first tap ends
        meanwhile()
        time.sleep(max(LATE, HOLD) + 0.1)
        return play(host, move)

    monkeypatch.setattr(Host, "play", slow_play)


def test_a_whole_game_of_furnace(start, twin):
    box = start()
    for count in range(1000):
        box.shows(twin)
        if twin.prompt.id == "furnace.end":
            break
        key = "back" if count % 41 == 40 else "down" if count % 5 == 4 else "ok"
        twin.tap(key)
        box.tap(key)
    assert box.stop().result == twin.prompt.result and box.host.session.round == 4


def test_ok_again_while_the_card_stalls_moves_one_step(start, twin, monkeypatch):
    box = start()
    box.shows(twin)
    twin.tap("ok")
    stall_once(monkeypatch, lambda: box.tap("ok"))
    box.tap("ok")
    box.shows(twin)
    assert box.stop() == twin.prompt


def test_a_tap_of_back_while_the_card_stalls_and_the_reader_prints_is_an_undo(start, twin, monkeypatch):
    def tap_back_across_a_line():
        box.pins.pin(DEFAULT.buttons["back"]).drive_low()
        box.inbox.put(ReaderLine("Battery level: 80", (), time.monotonic()))
        box.pins.pin(DEFAULT.buttons["back"]).drive_high()

    box = start()
    box.shows(twin)
    moves = box.host.moves
    stall_once(monkeypatch, tap_back_across_a_line)
    box.tap("ok")
    eventually(lambda: box.host.moves == moves + 2 or box.appliance.dialogue.prompt.id == "menu.main")
    assert box.stop() == twin.prompt
    assert box.appliance.dialogue.in_game


def test_a_press_on_a_panel_that_lost_its_power_lights_it_and_moves_nothing(start, twin, bus):
    box = start()
    eventually(lambda: box.rig.panel.shown_at)
    bus.lose_power()
    box.tap("ok")
    box.shows(twin)
    assert box.host.session.prompt == twin.prompt
    twin.tap("ok")
    box.tap("ok")
    box.shows(twin)


@pytest.mark.parametrize("can_be_read", [True, False])
def test_a_press_on_a_panel_that_was_just_pulled_out_moves_nothing(start, twin, bus, can_be_read):
    bus.can_be_read = can_be_read
    box = start()
    eventually(lambda: box.rig.panel.shown_at)
    bus.is_plugged = False
    box.tap("ok")
    eventually(lambda: box.rig.panel.health.problem)
    assert box.stop() == twin.prompt


def test_a_press_counts_for_nothing_while_its_frame_is_stuck_on_the_bus(start, twin, bus, monkeypatch):
    monkeypatch.setattr("hw.panel._LONGEST_FRAME", 0.01)
    box = start()
    eventually(lambda: box.rig.panel.shown_at)
    is_stuck, is_freed = threading.Event(), threading.Event()
    monkeypatch.setattr(bus, "data", lambda data: (is_stuck.set(), is_freed.wait(30)))
    box.tap("ok")
    is_stuck.wait(30)
    box.tap("ok")
    twin.tap("ok")
    assert box.stop() == twin.prompt
    is_freed.set()


def test_the_box_plays_on_without_any_optional_part(start, twin, quick_pins, monkeypatch):
    def broken(*_):
        raise ImportError("No module named 'serial'")

    monkeypatch.setattr("hw.reader.SerialDieReader", broken)
    others = [InputDevice(pin, pin_factory=quick_pins) for pin in (DEFAULT.buttons["why"], 12, 26)]
    box = start(buzzer=12, led=26, reader_port="/dev/reader")
    box.shows(twin)
    twin.tap("ok")
    box.tap("ok")
    box.shows(twin)
    health = box.appliance.outputs.health()
    assert "GPIO 4 (the why key)" in health["Buttons"] and "why" not in box.rig.buttons.keys
    assert "No module named 'serial'" in health["Die reader"]
    assert "GPIO 26" in health["Buzzer and LED"]
    assert not any(other.closed for other in others)


def test_doctors_wiring_test(quick_pins):
    inbox = Inbox()
    rig = real_rig(DEFAULT, inbox.put)
    for key in ("ok", *DEFAULT.buttons, "ok"):
        tap(quick_pins, key)
    assert list(_wiring(rig, DEFAULT, inbox)) == [(True, "Wiring: every key answered")]
    rig.close()

import gc
import sys
import tracemalloc
import types

import pytest

from firmware.screen.draw import draw
from firmware.screen.model import Screen
from hw.boards import BOARDS, CONTROLLERS, Display
from hw.panel import OledPanel
from tests.support.bus import Oled
from tests.support.running import eventually

FIRST, SECOND = (draw(Screen(("Test", "1"), title, "Some text.")) for title in ("First", "Second"))


@pytest.fixture
def open_panel(pins, monkeypatch):
    monkeypatch.setattr("hw.panel.CHECK_EVERY", 0.01)
    panels = []

    def opened(display=BOARDS["breadboard"].display):
        panels.append(OledPanel(display, pins, lambda message: None))
        panels[-1].show(FIRST, 100)
        return panels[-1]

    yield opened
    for panel in panels:
        panel.close()


def shows(oled, image, offset=0):
    return eventually(lambda: oled.image(offset).tobytes() == image.tobytes())


@pytest.mark.parametrize("controller", CONTROLLERS)
def test_i2c_bytes_decode_to_the_image(bus, open_panel, controller):
    open_panel(Display(controller, offset=3))
    assert shows(bus, FIRST, offset=3 * (controller == "sh1106")) and bus.contrast == 100


@pytest.mark.parametrize("controller", CONTROLLERS)
def test_spi_bytes_decode_to_the_turned_image(pins, open_panel, monkeypatch, controller):
    oled, opened = Oled(), []
    device = types.SimpleNamespace(
        open=lambda *where: opened.append(where),
        close=lambda: None,
        writebytes=lambda data: (oled.data if pins.pin(24).state else oled.command)(data),
    )
    monkeypatch.setitem(sys.modules, "spidev", types.SimpleNamespace(SpiDev=lambda: device))
    open_panel(Display(controller, "spi", port=0, rotation=180))
    assert shows(oled, FIRST.rotate(180), offset=2 * (controller == "sh1106"))
    assert opened == [(0, 0)] and [change.state for change in pins.pin(25).states][-1]
    assert not {"GPIO7", "GPIO8"} & {info.name for info in pins.pins}


def test_an_identical_frame_is_not_sent_and_closing_blanks_the_panel(bus, open_panel):
    panel = open_panel()
    shows(bus, FIRST)
    panel.show(FIRST.copy(), 100)
    panel.close()
    assert (bus.frames, bus.is_on, bus.still_open) == (2, False, 0)
    assert not any(any(page[:128]) for page in bus.ram)


def test_missing_at_start_then_plugged_in_then_repowered(bus, open_panel):
    bus.is_plugged = False
    panel = open_panel()
    for _ in range(2):
        assert "no answer at 0x3C" in eventually(lambda: panel.health.problem)
        bus.lose_power()
        bus.is_plugged = True
        assert shows(bus, FIRST) and eventually(lambda: panel.health.working)
        bus.is_plugged = False


def test_a_fault_within_a_frame(bus, open_panel):
    panel = open_panel()
    shows(bus, FIRST)
    bus.fails_within_frame = True
    panel.show(SECOND, 100)
    eventually(lambda: panel.health.problem)
    bus.fails_within_frame = False
    assert shows(bus, SECOND)


@pytest.mark.parametrize(
    ("error", "cure"), [(FileNotFoundError(2, ""), "do_i2c"), (PermissionError(13, ""), "adduser")]
)
def test_no_bus_names_the_cure(open_panel, monkeypatch, error, cure):
    def refuse(port):
        raise error

    monkeypatch.setattr("smbus2.SMBus", refuse)
    panel = open_panel()
    assert cure in eventually(lambda: panel.health.problem)


def test_memory_is_flat_over_ten_thousand_failed_reconnects(bus, open_panel, monkeypatch):
    monkeypatch.setattr("hw.panel.CHECK_EVERY", 0)
    bus.is_plugged = False
    open_panel()
    eventually(lambda: bus.opened > 100)
    tracemalloc.start()
    start = bus.opened
    eventually(lambda: bus.opened > start + 10_000, patience=200)
    gc.collect()
    grown, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert grown < 50_000 and bus.still_open <= 1

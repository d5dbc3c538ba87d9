"""The appliance as a process: attach, systemd's messages, signals and the terminal."""

import contextlib
import fcntl
import json
import os
import re
import select
import signal
import socket
import stat
import struct
import subprocess
import termios

import pytest

from firmware.consoles.sockets import address, connect
from firmware.consoles.terminal import as_text
from tests.support.player import Player
from tests.support.running import ROOT, TABLEBOT, cli, eventually, fake_program, play_json, process

# Loaded into the appliance's process: a fake I2C panel, and a FIFO that presses keys.
RIG = """
import atexit, os, threading, smbus2
from tests.support.bus import Oled
oled = Oled()
smbus2.SMBus = oled.open
atexit.register(lambda: print("frames", oled.frames, "on", oled.is_on))
def fingers():
    while True:
        for pin in open(os.environ["FINGERS"]).read().split():
            from gpiozero import Device
            Device.pin_factory.pin(int(pin)).drive_low()
            Device.pin_factory.pin(int(pin)).drive_high()
threading.Thread(target=fingers, daemon=True).start()
"""


@pytest.fixture
def state(tmp_path):
    return tmp_path / ("a-folder-too-long-for-a-socket-address" * 3)


@pytest.fixture
def systemd(tmp_path):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(f"\0tablebot-test-{os.getpid()}")
        listener.settimeout(60)
        yield listener


@pytest.fixture
def appliance(state, tmp_path, systemd):
    play_json(state, "furnace", "--seed", 1)
    (tmp_path / "sitecustomize.py").write_text(RIG)
    os.mkfifo(tmp_path / "fingers")
    environment = {
        "PYTHONPATH": f"{ROOT}:{tmp_path}",
        "FINGERS": str(tmp_path / "fingers"),
        "NOTIFY_SOCKET": f"@tablebot-test-{os.getpid()}",
        "WATCHDOG_USEC": "300000",
    }
    with process("run", "--state-dir", state, **environment) as run:
        assert systemd.recv(100) == b"READY=1"
        yield run


def test_the_loop_feeds_the_watchdog_and_sigterm_blanks_the_panel(appliance, systemd):
    assert [systemd.recv(100) for _ in range(3)] == [b"WATCHDOG=1"] * 3
    appliance.terminate()
    while (message := systemd.recv(100)) == b"WATCHDOG=1":
        pass
    output, errors = appliance.communicate(timeout=60)
    assert (message, appliance.returncode, output, errors) == (b"STOPPING=1", 0, "frames 2 on False\n", "")


def test_attach_shares_the_game_with_the_buttons(appliance, state, tmp_path):
    assert stat.S_IMODE((state / "attach.sock").stat().st_mode) == 0o660
    with process("attach", "--json", "--state-dir", state) as client:
        assert json.loads(client.stdout.readline())["id"] == "furnace.setup"
        (tmp_path / "fingers").write_text("6")
        assert json.loads(client.stdout.readline())["events"][0]["type"] == "round"
        rest, _ = client.communicate("{}\nnonsense\n", timeout=60)
    assert [json.loads(line).get("id") for line in rest.splitlines()] == ["furnace.bot_bid", None]
    with process("attach", "--state-dir", state) as text:
        said, _ = text.communicate("status\n", timeout=60)
    assert "Red 1 on card 3" in said and "Panel: connected" in said and text.returncode == client.returncode == 0
    assert "ok    Panel: connected (from the running appliance)" in cli("doctor", "--state-dir", state).stdout


def test_stalled_vanished_and_babbling_clients_harm_nothing(appliance, state):
    saved = (state / "saves" / "0001.save").read_bytes()
    with contextlib.ExitStack() as clients:
        stranger = clients.enter_context(socket.socket(socket.AF_UNIX))
        with address(state / "attach.sock") as name:
            stranger.connect(name)
        stranger.sendall(b"\n" * 100)
        for _ in range(12):
            babbler = clients.enter_context(connect(state / "attach.sock", as_json=True, wanted_language=""))
            babbler.setblocking(False)
            with contextlib.suppress(OSError):
                babbler.sendall(b"\xff\x00 no\n" * 5000 + b"x" * 1_000_000)
        connect(state / "attach.sock", as_json=False, wanted_language="").close()
        assert (state / "saves" / "0001.save").read_bytes() == saved
        with process("attach", "--json", "--state-dir", state) as client:
            lines, _ = client.communicate("{}\n", timeout=60)
    assert [json.loads(line)["id"] for line in lines.splitlines()] == ["furnace.setup", "furnace.deal"]


def test_a_broken_dropped_file_is_spoken_and_the_device_still_starts(state, tmp_path):
    (tmp_path / "boot").mkdir()
    (tmp_path / "boot" / "config.toml").write_text("bored = 1")
    fake_program(tmp_path / "bin", "espeak-ng", f"cat >>{tmp_path}/said")
    path = fake_program(tmp_path / "bin", "aplay", "cat")
    with process("run", "--headless", "--state-dir", state, PATH=path) as run:
        eventually(
            lambda: (tmp_path / "said").exists() and "config.toml, line 1: bored" in (tmp_path / "said").read_text()
        )
        run.send_signal(signal.SIGTERM)
        assert run.wait(60) == 0


@pytest.mark.parametrize(("columns", "rows"), [(80, 24), (140, 40)])
def test_the_terminal_shows_the_panels_own_pixels_and_is_given_back(state, tmp_path, columns, rows):
    twin = Player(tmp_path / "twin").start("furnace").play_until("furnace.human_disc")
    twin.tap("up")
    expected = as_text(twin.panel.bitmap, columns, rows)
    ours, theirs = os.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))
    before, shown = termios.tcgetattr(theirs), bytearray()

    def last_frame():
        while select.select([ours], [], [], 0)[0]:
            shown.extend(os.read(ours, 65_536))
        return shown.decode(errors="replace").rpartition("\x1b[H")[2]

    environment = {
        "PYTHONPATH": str(ROOT),
        "TERM": "xterm",
        "PYTHONUTF8": "1",
        "TABLEBOT_BOOT_DIR": str(tmp_path / "none"),
    }
    command = [*TABLEBOT, "play", "furnace", "--seed", "1", "--state-dir", state]
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, env=environment) as play:
        try:
            eventually(lambda: "q: quit" in last_frame())
            os.write(ours, b"\r\r\r\r\x1b[A")
            eventually(lambda: re.findall("\u2502(.*)\u2502", last_frame()) == expected)
            assert eventually(lambda: "Your bid: disc? | disc 2" in last_frame())
            assert last_frame().count("\n") < rows and len(expected[0]) + 2 <= columns
        finally:
            os.write(ours, b"q")
    assert play.returncode == 0 and termios.tcgetattr(theirs) == before

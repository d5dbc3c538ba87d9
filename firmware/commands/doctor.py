"""`doctor`: check everything that a game needs, and name the cure for whatever fails."""

import json
import os
import re
import shutil
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from engine.errors import BadFile, Refused
from engine.messages import listing, say, sentences
from firmware import language
from firmware.app.host import Host
from firmware.app.places import Places, load_config
from firmware.appliance import Appliance, Inbox, Stop
from firmware.commands.playing import stopping_inbox
from firmware.commands.streams import show
from firmware.consoles.sockets import connect
from firmware.device.config import DEFAULT, Config
from firmware.device.detect import found_board, with_settings
from firmware.device.rig import Rig, real_rig, rig_without_keys
from firmware.screen.draw import draw
from firmware.screen.model import Screen
from firmware.store.disk import reason_for
from firmware.ui.flows import Flow
from hw.devices import SPI_CANNOT_TELL, HardwareError, Manner

Finding = tuple[bool, str]  # whether it is sound, and a line with the detail or the cure
MOUNTS = Path("/proc/mounts")
_PATIENCE = 3.0  # seconds for a device's first attempt
_LEAST_FREE = 5_000_000  # bytes
_CONFIG = say("Config")
_SAVES = say("Saves")
_PERMISSIONS = say("Permissions")
_WIRING = say("Wiring")


def doctor(places: Places, *, headless: bool, wiring: bool) -> bool:
    """Return whether all is well."""
    host = Host(places)
    try:
        config, problems = load_config(places, found_board(host.preferences))
    except BadFile as error:
        config, problems = DEFAULT, [error]
    config = replace(with_settings(config, host.preferences), headless=config.headless or headless)
    host.catalog.entries()
    findings = [_fault(_CONFIG, problem) for broken in problems for problem in broken.problems]
    findings = findings or [_sound(_CONFIG, say("board {board}", board=config.board))]
    findings += [
        _fault(say("Your files"), problem) for broken in host.library.problems() for problem in broken.problems
    ]
    findings += [_fault(say("Plug-ins"), problem) for problem in host.catalog.problems]
    findings += _saves(places.state)
    findings += [_fault(_SAVES, problem) for problem in host.shelf.problems()]
    if (reported := _ask_appliance(places)) is None:
        findings += _try_devices(config, wiring=wiring)
    elif wiring:
        raise Refused(say("The appliance has the pins. Use Settings, Wiring test in its menu, or stop it first."))
    else:
        findings += reported
    show(*(sentences("ok   " if is_sound else "FAIL ", line) for is_sound, line in findings))
    return all(is_sound for is_sound, _ in findings)


def _sound(what: str, detail: str) -> Finding:
    return True, say("{name}: {value}", name=what, value=detail)


def _fault(what: str, cure: str) -> Finding:
    return False, say("{name}: {value}", name=what, value=cure)


def _is_sound(state: str) -> bool:
    """As the protocol has it, which is the same in every language."""
    return state in ("none", "off") or state.startswith(("connected", SPI_CANNOT_TELL))


def _saves(state: Path) -> Iterator[Finding]:
    folder = next(folder for folder in (state, *state.parents) if os.path.lexists(folder))
    try:
        with tempfile.TemporaryFile(dir=folder) as probe:
            os.write(probe.fileno(), b"probe")
            os.fsync(probe.fileno())
    except OSError as error:
        cause = say("{folder} cannot be written ({reason}).", folder=folder, reason=reason_for(error))
        cure = say("Check the disk, or run `sudo adduser $USER tablebot` and log in again.")
        yield _fault(_PERMISSIONS, sentences(cause, cure))
        return
    yield _sound(_PERMISSIONS, say("{folder} can be written", folder=folder))
    kind = _file_system(folder.resolve())
    if kind in ("tmpfs", "ramfs", "overlay"):
        cause = say("{folder} is on {kind}, so they may not outlive a reboot.", folder=state, kind=kind)
        cure = say("Turn off the overlay file system in raspi-config, or use a --state-dir on a disk.")
        yield _fault(_SAVES, sentences(cause, cure))
    elif shutil.disk_usage(folder).free < _LEAST_FREE:
        yield _fault(_SAVES, say("the disk under {folder} is nearly full. Free some space.", folder=state))
    else:
        yield _sound(_SAVES, say("in {folder}, on {kind}, where they outlive a reboot", folder=state, kind=kind))


def _file_system(folder: Path) -> str:
    mounts = [line.split() for line in MOUNTS.read_text(errors="replace").splitlines()] if MOUNTS.exists() else []
    kinds = {
        Path(re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), fields[1])): fields[2] for fields in mounts
    }
    return next((kinds[point] for point in (folder, *folder.parents) if point in kinds), say("a disk"))


def _ask_appliance(places: Places) -> list[Finding] | None:
    try:
        connection = connect(places.socket, as_json=True, wanted_language=language.current())
        with connection, connection.makefile("rb") as incoming:
            connection.settimeout(10)
            connection.sendall(b'{"devices": true}\n')
            reply = next((reply for reply in map(json.loads, incoming) if "devices" in reply), None)
    except TimeoutError:
        return [_fault(say("Appliance"), say("it does not answer. Run `sudo systemctl restart tablebot`."))]
    except OSError:
        return None
    if reply is None:
        return None
    return [
        (_is_sound(state), say("{device} (from the running appliance)", device=reply["device_texts"][name]))
        for name, state in reply["devices"].items()
    ]


def _try_devices(config: Config, *, wiring: bool) -> Iterator[Finding]:
    inbox = stopping_inbox() if wiring else Inbox()
    try:
        rig = real_rig(config, inbox.put)
    except HardwareError as error:
        yield _fault("GPIO", str(error))
        rig = rig_without_keys(config, inbox.put)
    try:
        yield from _first_attempts(rig, config)
        if wiring and rig.buttons:
            yield from _wiring(rig, config, inbox)
    finally:
        rig.close()


def _first_attempts(rig: Rig, config: Config) -> Iterator[Finding]:
    if rig.panel:
        rig.panel.show(draw(Screen(("tablebot", ""), say("Doctor"), say("The panel answers."))), 160)
    if config.speech is not False and rig.make_speech:
        rig.speech = rig.make_speech()
        rig.speech.adjust(Manner(config.speed, language=language.current()))
        rig.speech.say(language.translated(say("Speech works.")))
    give_up = time.monotonic() + _PATIENCE
    while time.monotonic() < give_up and not all(device.health.is_tried for _, device in rig.devices()):
        time.sleep(0.02)
    give_up += config.lead_in / 1000
    while time.monotonic() < give_up and rig.speech and rig.speech.health.working and rig.speech.heard_at is None:
        time.sleep(0.02)
    if rig.buttons:
        held = rig.buttons.held()
        cause = say("{keys} is down.", keys=listing(*held))
        cure = say("If nobody is pressing it, the switch is stuck or turned by 90 degrees.")
        keys = say("keys {keys}", keys=listing(*rig.buttons.keys))
        yield _fault("GPIO", sentences(cause, cure)) if held else _sound("GPIO", keys)
    speech_is_spare = not config.speech and bool(rig.panel and rig.panel.health.working)
    for name, device in rig.devices():
        if device is rig.speech and speech_is_spare and not device.health.working:
            yield _sound(name, say("not needed beside the panel, but {problem}", problem=device.health))
        elif device is not rig.buttons or device.health.problem:
            yield _sound(name, str(device.health)) if device.health.working else _fault(name, str(device.health))
    if not rig.panel and not rig.speech:
        yield _fault(say("Output"), say("there is neither a panel nor speech. Enable one of them in the config."))


def _wiring(rig: Rig, config: Config, inbox: Inbox) -> Iterator[Finding]:
    faults: list[str] = [say("the test was cut short. Run it again.")]
    with tempfile.TemporaryDirectory() as scratch:  # so that no key can touch a real game
        appliance = Appliance(Host(Places(Path(scratch), Path(scratch))), rig, config)

        def echoed() -> Flow[None]:
            test, answer = appliance.device_menu.wiring_test(), None
            try:
                while True:
                    prompt = test.send(answer)
                    show(say("{title}. {text}", title=prompt.title, text=prompt.text))
                    answer = yield prompt
            except StopIteration as ended:
                faults[:] = ended.value
            inbox.put(Stop())

        appliance.is_watched = True
        appliance.dialogue.open(echoed())
        appliance.run(inbox)
    yield from [_fault(_WIRING, fault) for fault in faults] or [_sound(_WIRING, say("every key answered"))]

"""The config file. Every key is optional, and a later file overrides an earlier one key by key."""

import re
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from engine.messages import say, say_in, sentences, series
from engine.reading.text import OwnerFile
from engine.reading.toml import Section, plain_name, reading
from firmware.language import codes
from hw.boards import BOARDS, CONTROLLERS, KEYS, NEEDED_KEYS, Display

_PINS = (0, 27)
_UART_PORTS = ("/dev/serial0", "/dev/ttyAMA0", "/dev/ttyS0")


class Config(Struct, frozen=True):
    board: str = "breadboard"
    board_is_named: bool = False
    headless: bool = False
    language: str = ""
    buttons: dict[str, int] = {}
    display: Display = Display()
    keys_are_turned: bool = False  # with the picture, in Settings
    dim_after: int = 60  # seconds; 0 for never
    sleep_after: int = 600
    reader_port: str = ""
    reader_baud: int = 9600
    reader_patterns: tuple[str, ...] = ()
    reader_delay: int = 0  # seconds by which it may report a roll late
    reader_dice: list[str] = []  # the very list in the preferences, which grows as Pixels dice are enrolled
    d6_stands_in: bool | None = None  # None: ask, once it matters
    speech: bool | None = None  # None: on when there is no panel
    voice: str = "en"
    speed: int = 165
    sound_device: str = ""  # empty: find one
    lead_in: int = 2200  # milliseconds of silence while a sound device wakes. HDMI can take 2,000
    buzzer: int | None = None
    active_buzzer: bool = False
    led: int | None = None

    def pins(self) -> Iterator[tuple[str, int]]:
        if not self.headless:
            yield from ((say("the display's {pin}", pin=name), pin) for name, pin in self.display.pins())
        if self.reader_port in _UART_PORTS:
            yield from ((say("the die reader's {pin}", pin=name), pin) for name, pin in (("RX", 14), ("TX", 15)))
        yield from ((f"buttons.{key}", pin) for key, pin in self.buttons.items())
        yield from (
            (f"{name}.pin", pin) for name, pin in (("buzzer", self.buzzer), ("led", self.led)) if pin is not None
        )


DEFAULT = Config(buttons=BOARDS["breadboard"].buttons)


def read_config(file: OwnerFile, base: Config = DEFAULT) -> Config:
    with reading(file) as top:
        if (board := top.word("board", BOARDS)) and board != base.board:
            base = on_board(base, board)
        names = ("buttons", "display", "die_reader", "speech", "buzzer", "led")
        sections = {name: top.section(name) for name in names}
        buttons, display, reader, speech, buzzer, led = sections.values()
        given = {
            "board_is_named": True if board else None,
            "language": top.word("language", codes()),
            "headless": top.flag("headless"),
            "buttons": _buttons(buttons, base.buttons),
            "display": _display(display, base.display),
            "dim_after": display.integer("dim_after", 0, 86_400),
            "sleep_after": display.integer("sleep_after", 0, 86_400),
            "reader_port": reader.text("port"),
            "reader_baud": reader.integer("baud", 50, 4_000_000),
            "reader_patterns": _patterns(reader),
            "reader_delay": reader.integer("delay", 0, 60),
            "d6_stands_in": reader.flag("d6_stands_in"),
            "speech": speech.flag("enabled"),
            "voice": _name(speech, "voice"),
            "speed": speech.integer("speed", 80, 450),
            "sound_device": _name(speech, "device"),
            "lead_in": speech.integer("lead_in", 0, 10_000),
            "buzzer": buzzer.integer("pin", *_PINS),
            "active_buzzer": buzzer.flag("active"),
            "led": led.integer("pin", *_PINS),
        }
        config = replace(base, **{field: value for field, value in given.items() if value is not None})
        config = _without_clashing_reset(config)
        _check_pins(config, sections)
    return config


def describe(config: Config) -> list[str]:
    display = config.display
    addresses = series((f"0x{address:02X}" for address in display.addresses()), last="or")
    panel = say(
        "{controller} on {bus} at {place}, turned {degrees} degrees",
        controller=display.controller,
        bus=f"{display.bus.upper()} {display.port}",
        place=addresses if display.bus == "i2c" else f"CE{display.chip_select}",
        degrees=display.rotation,
    )
    reader = say("{port} at {baud} baud", port=config.reader_port, baud=config.reader_baud)
    return [
        say("Config for {board}", board=config.board),
        say("{name}: {value}", name=say("Panel"), value=say("none") if config.headless else panel),
        say("Dims after {dim} s, sleeps after {sleep} s", dim=config.dim_after, sleep=config.sleep_after),
        say(
            "Speech: {when}; voice {voice}, speed {speed}, device {device}",
            when={None: say("when there is no panel"), True: say("on"), False: say("off")}[config.speech],
            voice=config.voice,
            speed=config.speed,
            device=config.sound_device or say_in("sound device", "any"),
        ),
        say("{name}: {value}", name=say("Die reader"), value=reader if config.reader_port else say("none")),
        *(say("Also a roll: {pattern}", pattern=pattern) for pattern in config.reader_patterns),
        *(say("{name}: {value}", name=f"GPIO {pin}", value=user) for user, pin in config.pins()),
    ]


def on_board(config: Config, name: str) -> Config:
    return replace(config, board=name, buttons=BOARDS[name].buttons, display=BOARDS[name].display)


def _buttons(section: Section, pins: dict[str, int]) -> dict[str, int]:
    pins = dict(pins)
    for key in KEYS:
        written = section.raw(key)
        if key not in NEEDED_KEYS and (
            written is False or (isinstance(written, str) and plain_name(written) == "none")
        ):
            pins.pop(key, None)
        elif (pin := section.integer(key, *_PINS)) is not None:
            pins[key] = pin
    return pins


def _display(section: Section, base: Display) -> Display:
    bus = section.word("bus", ("i2c", "spi"))
    if bus and bus != base.bus:
        base = replace(base, port=1 if bus == "i2c" else 0)
    rotation = section.integer("rotation", 0, 180)
    if rotation not in (None, 0, 180):
        section.refuse("rotation", say("Use {names}.", names=series((0, 180), last="or")))
    given = {
        "controller": section.word("controller", CONTROLLERS),
        "bus": bus,
        "port": section.integer("port", 0, 32),
        "address": section.integer("address", 0x03, 0x77),
        "address_is_named": True if "address" in section else None,
        "chip_select": section.integer("chip_select", 0, 2),
        "dc": section.integer("dc", *_PINS),
        "reset": section.integer("reset", *_PINS),
        "rotation": rotation,
        "offset": section.integer("offset", 0, 4),
    }
    return replace(base, **{field: value for field, value in given.items() if value is not None})


def _name(section: Section, key: str) -> str | None:
    name = section.text(key)
    if name is not None and (not name or not name.isprintable()):
        section.complain(
            key, say("{setting} is not a name. Write one, or remove the line.", setting=section.name_of(key))
        )
    return name


def _patterns(reader: Section) -> tuple[str, ...] | None:
    patterns = reader.texts("patterns")
    for pattern in patterns or ():
        try:
            if not re.compile(pattern).groups:
                problem = say(
                    "The pattern {pattern} marks no face. Put ([0-9]+) where the face is.", pattern=repr(pattern)
                )
                reader.complain("patterns", problem)
        except (re.error, OverflowError, RecursionError) as error:
            problem = say(
                "The pattern {pattern} is no regular expression ({error}). Correct it.",
                pattern=f"{pattern!r:.60}",
                error=error,
            )
            reader.complain("patterns", problem)
    return None if patterns is None else tuple(patterns)


def _without_clashing_reset(config: Config) -> Config:
    """An I2C panel can do without its reset, so whatever else is on that pin keeps it."""
    display = config.display
    users = [user for user, pin in config.pins() if pin == display.reset]
    if display.bus == "i2c" and len(users) > 1:
        return replace(config, display=replace(display, reset=None))
    return config


def _check_pins(config: Config, sections: dict[str, Section]) -> None:
    users: dict[int, str] = {}
    for user, pin in config.pins():
        first = users.setdefault(pin, user)
        if first == user:
            continue
        # Blame the one that this file sets, so that the message has a line.
        written = [name.split(".") for name in (user, first) if "." in name]
        name, key = next((pair for pair in written if pair[1] in sections[pair[0]]), ["display", ""])
        cause = say("{first} and {second} are both on GPIO {pin}.", first=first, second=user, pin=pin)
        cure = say('Move one of them, or set a key that you do not have to "none".')
        sections[name].complain(key, sentences(cause, cure))

"""Pin tables and diagrams, from the board presets."""

from html import escape

from hw.boards import BOARDS, HEADER, header_pin

_PITCH, _TOP, _MIDDLE = 24, 56, 330
_UNUSED_BY_THE_PANEL = ("CE1", "MISO")


def wires(board):
    """What goes to each header pin, and whether it is a key."""
    panel = [(name, header_pin(pin)) for name, pin in board.display.pins() if name not in _UNUSED_BY_THE_PANEL]
    return {
        1: ("panel VCC", False),
        6: ("panel GND", False),
        **{pin: (f"panel {name}", False) for name, pin in panel},
        **{header_pin(pin): (f"{key} key", True) for key, pin in board.buttons.items()},
        39: ("the keys' other legs", False),
    }


def sections(table):
    parts = []
    for name, board in BOARDS.items():
        display = board.display
        bus = f"I2C at 0x{display.address:02X}" if display.bus == "i2c" else "SPI"
        rows = [(what, HEADER[pin - 1], pin) for pin, (what, _) in wires(board).items()]
        parts.append(
            f'### {board.title}\n\n`board = "{name}"`: an {display.controller.upper()} on {bus}.\n\n'
            f"{table(('Connect', 'BCM', 'Header pin'), rows)}\n![{name} wiring](docs/images/{name}.svg)\n"
        )
    return "\n".join(parts)


def _text(x, y, words, anchor="middle", more=""):
    return f'<text x="{x}" y="{y + 4}" text-anchor="{anchor}" {more}>{escape(str(words))}</text>'


def _pin(number, wire):
    side = -1 if number % 2 else 1
    x, y, name = _MIDDLE + 13 * side, _TOP + (number - 1) // 2 * _PITCH, HEADER[number - 1]
    outwards = "end" if side < 0 else "start"
    colour = {"3V3": "#e67700", "5V": "#c92a2a", "GND": "#212529"}.get(name, "#1864ab") if wire else "#adb5bd"
    yield f'<circle cx="{x}" cy="{y}" r="10" fill="{colour}"/>'
    yield _text(x, y, number, more='fill="white" font-size="11"')
    label = name if isinstance(name, str) else f"GPIO {name}"
    yield _text(x + 20 * side, y - 7 * bool(wire), label, outwards, f'fill="{colour}" font-size="10"')
    if wire:
        what, is_key = wire
        # A key is drawn as an open switch, and then ground.
        switch = f"l{16 * side} -7 m0 7 h{14 * side} m0 -7 v14 m{4 * side} -11 v8 m{4 * side} -5 v2"
        path = f"M{x + 10 * side} {y} " + (f"h{80 * side} {switch}" if is_key else f"h{118 * side}")
        yield f'<path d="{path}" stroke="{colour}" stroke-width="2" fill="none"/>'
        yield _text(x + 136 * side, y, what, outwards)


def diagram(board):
    width, height, connected = 2 * _MIDDLE, _TOP + 20 * _PITCH + 6, wires(board)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">',
        '<g font-family="sans-serif" font-size="13">',
        f'<rect width="{width}" height="{height}" fill="white"/>',
        _text(_MIDDLE, 18, f"{board.title}: the header from above, SD card end at the top"),
        f'<rect x="{_MIDDLE - 27}" y="{_TOP - 15}" width="54" height="{20 * _PITCH + 6}" rx="5" fill="#e9ecef"/>',
        *(part for number in range(1, 41) for part in _pin(number, connected.get(number))),
        "</g></svg>\n",
    ]
    return "\n".join(parts)

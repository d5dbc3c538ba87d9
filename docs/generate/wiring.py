"""Pin tables and diagrams, from the board presets."""

from html import escape

from hw.boards import BOARDS, HEADER, header_pin

_PITCH, _TOP, _MIDDLE = 24, 56, 330
_UNUSED_BY_THE_PANEL = ("CE1", "MISO")
# Each button's marking, its pin and its place in the sketch.
_PRINTED_KEYS = {
    "adafruit-bonnet": (("#5", 5, 470, 180), ("#6", 6, 520, 110)),
    "waveshare-hat": (("KEY1", 21, 480, 88), ("KEY2", 20, 480, 142), ("KEY3", 16, 480, 196)),
}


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
    def pin_of(pin):
        return f"{pin} ({HEADER[pin - 1]})" if isinstance(HEADER[pin - 1], str) else f"{pin} (GPIO {HEADER[pin - 1]})"

    def section(name):
        rows = [(what, pin_of(pin)) for pin, (what, _) in wires(BOARDS[name]).items()]
        return f"{table(('Connect', 'To pin'), rows)}\n![The same, drawn](docs/images/{name}.svg)\n"

    return (
        f"{section('breadboard')}\nThe Bonnet uses the same pins.\n\n"
        f"<details><summary>The pins that the Waveshare HAT uses</summary>\n\n{section('waveshare-hat')}\n</details>\n"
    )


def pictures():
    return {
        "docs/images/buttons.svg": _buttons(),
        **{f"docs/images/{name}.svg": diagram(BOARDS[name]) for name in ("breadboard", "waveshare-hat")},
    }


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


def _svg(width, height, parts):
    opening = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">',
        '<g font-family="sans-serif" font-size="13">',
        f'<rect width="{width}" height="{height}" fill="white"/>',
    ]
    return "\n".join([*opening, *parts, "</g></svg>\n"])


def diagram(board):
    connected = wires(board)
    parts = [
        _text(_MIDDLE, 18, f"{board.title}: the pins from above, SD card end at the top"),
        f'<rect x="{_MIDDLE - 27}" y="{_TOP - 15}" width="54" height="{20 * _PITCH + 6}" rx="5" fill="#e9ecef"/>',
        *(part for number in range(1, 41) for part in _pin(number, connected.get(number))),
    ]
    return _svg(2 * _MIDDLE, _TOP + 20 * _PITCH + 6, parts)


def _face(name, top):
    """A board from above, with what each of its buttons does."""
    board = BOARDS[name]
    keys = {pin: key for key, pin in board.buttons.items()}
    white, bold = 'fill="white"', 'fill="#ffd43b" font-size="15" font-weight="bold"'
    yield f'<g transform="translate(20 {top})">'
    yield _text(0, 0, board.title, "start", 'font-size="15" font-weight="bold"')
    yield '<rect y="16" width="620" height="224" rx="18" fill="#1c3f6e"/>'
    yield '<rect x="70" y="26" width="480" height="22" fill="#212529"/>'
    yield _text(310, 37, "the 40 pins are under this edge", more=f'{white} font-size="11"')
    yield '<rect x="200" y="84" width="220" height="116" fill="black" stroke="#adb5bd"/>'
    yield _text(310, 142, "screen", more=white)
    yield '<circle cx="98" cy="140" r="34" fill="#495057" stroke="#ced4da"/>'
    for words, x, y in (("up", 98, 90), ("down", 98, 190), ("left", 40, 140), ("right", 162, 140), ("why", 98, 147)):
        yield _text(x, y, words, more=bold)
    yield _text(98, 129, "push in:", more=f'{white} font-size="11"')
    for marking, pin, x, y in _PRINTED_KEYS[name]:
        yield f'<circle cx="{x}" cy="{y}" r="22" fill="#495057" stroke="#ced4da"/>'
        yield _text(x, y, marking, more=white)
        yield _text(x + 30, y, keys[pin], "start", bold)
        if keys[pin] == "back":
            yield _text(x + 30, y + 17, "hold: menu", "start", f'{white} font-size="11"')
    yield "</g>"


def _buttons():
    note = _text(330, 556, "A sketch, not to scale. Go by the markings on your board.")
    return _svg(660, 572, [*_face("adafruit-bonnet", 20), *_face("waveshare-hat", 296), note])

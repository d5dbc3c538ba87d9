"""What is quicker seen than read: cards with discs, dice, goods, tracks and scores."""

from engine.messages import say_count, say_in
from engine.pictures import CardRow, Dice, Goods, Picture, Scores, Space, Token, Track, Tracks
from firmware.screen.font import BODY, NARROW_TITLE, SMALL, TITLE, Font, showable
from hw.bitmap import OFF, ON, Bitmap
from hw.devices import WIDTH

DIE = 15
MOST_DICE_IN_A_ROW = 7
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}  # places in a 3 by 3 grid
_ICONS = {
    "coal": "0000 0e00 1f80 3fc0 77c0 efe0 ffe0 fee0 7dc0 3f80 0000",
    "iron": "0000 0000 1fe0 2060 40a0 ff20 ff20 ff40 ff80 0000 0000",
    "oil": "0400 0400 0e00 0e00 1f00 3f80 2f80 2f80 3780 1f00 0e00",
    "money": "1f00 64c0 4f40 9420 9420 8e20 8520 8520 5e40 64c0 1f00",
    "production": "0000 0060 0060 8860 cc60 eee0 ffe0 aaa0 ffe0 ffe0 0000",
    "research": "1f00 0a00 0a00 0a00 1100 1100 3f80 3f80 7fc0 7fc0 7fc0",
    "culture": "0400 0400 0e00 ffe0 7fc0 3f80 1f00 3f80 3b80 60c0 4040",
    "commands": "0400 0e00 1b00 3180 64c0 0e00 1b00 3180 60c0 4040 0000",
}
_ICON = 11
_SCORE_COLUMN = 17
_CAPTIONS = {
    "coal": say_in("under its icon, in 7 letters", "coal"),
    "iron": say_in("under its icon, in 7 letters", "iron"),
    "oil": say_in("under its icon, in 7 letters", "oil"),
    "money": say_in("under its icon, in 7 letters", "money"),
    "production": say_in("under its icon, in 7 letters", "prod"),
    "research": say_in("under its icon, in 7 letters", "res"),
    "culture": say_in("under its icon, in 7 letters", "cult"),
    "commands": say_in("under its icon, in 7 letters", "cmd"),
}


def centred(image: Bitmap, font: Font, middle: int, y: int, text: str, ink: bool = ON) -> None:
    font.draw(image, middle - font.width(text) // 2, y, text, ink)


def draw_picture(image: Bitmap, picture: Picture, top: int) -> None:
    if isinstance(picture, CardRow):
        _cards(image, picture, top)
    elif isinstance(picture, Dice):
        _dice(image, picture, top + 2)
    elif isinstance(picture, Tracks):
        for row, track in enumerate(picture.tracks):
            _track(image, track, top + 10 * row)
    elif isinstance(picture, Scores):
        _scores(image, picture, top - 1)
    else:
        _goods(image, picture, top)


def draw_die(image: Bitmap, x: int, y: int, face: int | None, *, solid: bool, pips: bool = True) -> None:
    ink = OFF if solid else ON
    box = (x, y, x + DIE - 1, y + DIE - 1)
    image.fill(box, ON if solid else OFF, rounded=True)
    image.frame(box, rounded=True)
    if pips and face in _PIPS:
        for place in map(int, _PIPS[face]):
            left, top = x + 2 + 4 * (place % 3), y + 2 + 4 * (place // 3)
            image.fill((left, top, left + 2, top + 2), ink)
    else:
        label = "?" if face is None else str(face)
        font = BODY if len(label) < 3 else SMALL
        centred(image, font, x + DIE // 2, y + (DIE - font.height + 1) // 2, label, ink)


def _dice(image: Bitmap, dice: Dice, top: int) -> None:
    pips = max(dice.faces, default=0) <= 6

    def hits(face: int) -> bool:
        return 0 < dice.needed <= face

    if len(dice.faces) <= MOST_DICE_IN_A_ROW:
        for place, face in enumerate(dice.faces):
            draw_die(image, place * (DIE + 3), top, face, solid=hits(face), pips=pips)
    elif pips:  # too many to lay out, so each face stands once, with how often it came up
        for face in range(1, 7):
            x = (face - 1) * 21
            draw_die(image, x, top, face, solid=hits(face))
            for place, digit in enumerate(f"{dice.faces.count(face):2}"):
                SMALL.draw(image, x + DIE + 1, top + 1 + 7 * place, digit)
    else:
        total = say_count(
            "{count} die, {sum} in all", "{count} dice, {sum} in all", len(dice.faces), sum=sum(dice.faces)
        )
        BODY.draw(image, 0, top + 3, showable(total))


def _cards(image: Bitmap, row: CardRow, top: int) -> None:
    for number, tokens in enumerate(row.cards, 1):
        x, is_marked = 1 + (number - 1) * 21, number == row.marked
        outline = (x, top + 1, x + 19, top + 21)
        if is_marked:
            image.frame(outline)
            image.fill((x, top + 22, x + 19, top + 30))
        else:
            image.points([(x + across, y) for across in range(0, 20, 2) for y in outline[1::2]])
            image.points([(side, top + 1 + down) for down in range(0, 21, 2) for side in outline[::2]])
        centred(image, BODY, x + 10, top + 22, str(number), OFF if is_marked else ON)
        shown = tokens if len(tokens) <= 4 else sorted(tokens, key=lambda token: -token.value)[:3]
        for place, token in enumerate(shown):
            _token(image, x + 1 + 9 * (place % 2), top + 2 + 10 * (place // 2), token)
        if len(shown) < len(tokens):
            SMALL.draw(image, x + 12, top + 13, "+")


def _token(image: Bitmap, x: int, y: int, token: Token) -> None:
    is_solid = token.look == "solid"
    if is_solid:
        image.fill((x, y, x + 7, y + 8), rounded=True)
    elif token.look == "boxed":
        image.frame((x, y - 1, x + 7, y + 8))
    elif token.look == "underlined":
        image.line((x + 1, y + 8), (x + 6, y + 8))
    elif token.look == "dotted":
        image.points([(x + across, y + down) for across in (0, 7) for down in (0, 3, 7)])
    centred(image, SMALL, x + 4, y + 1, str(token.value), OFF if is_solid else ON)


def _goods(image: Bitmap, goods: Goods, top: int) -> None:
    amounts = goods.amounts[:4]
    for place, (name, count) in enumerate(amounts):
        column = WIDTH // len(amounts)
        middle = column * place + column // 2
        if name in _ICONS:
            image.stamp(middle - _ICON // 2, top, Bitmap(16, [int(row, 16) for row in _ICONS[name].split()]))
        centred(
            image,
            TITLE if TITLE.width(str(count)) < column - 2 else NARROW_TITLE,
            middle,
            top + 11,
            str(count),
        )
        label = SMALL.shorten(showable(_CAPTIONS.get(name, name)), column - 1)
        centred(image, SMALL, middle, top + 23, label)


def _space_width(space: Space, *, is_end: bool) -> int:
    if space.text:
        return max(SMALL.width(showable(space.text)) + 4, 9 if is_end else 7)
    return 7 if is_end else 5


def _track(image: Bitmap, track: Track, top: int) -> None:
    """The names take whatever room the spaces leave. An end is round."""
    ends = (0, len(track.spaces) - 1) if track.end else (0,)
    widths = [_space_width(space, is_end=place in ends) for place, space in enumerate(track.spaces)]
    room = WIDTH - sum(widths) - len(widths) - 3
    start, end = showable(track.start), showable(track.end)
    start = SMALL.shorten(start, max(room // 2, room - SMALL.width(end)))
    end = SMALL.shorten(end, room - SMALL.width(start))
    gap = min(4, 1 + (room - SMALL.width(start) - SMALL.width(end)) // (len(widths) - 1))
    SMALL.draw(image, 0, top + 1, start)
    x = SMALL.width(start) + 2
    for place, (space, width) in enumerate(zip(track.spaces, widths, strict=True)):
        if place:
            image.fill((x, top + 4, x + gap - 1, top + 4))
            x += gap
        half = 4 if space.text else width // 2
        box = (x, top + 4 - half, x + width - 1, top + 4 + half)
        if space.is_solid:
            image.fill(box, rounded=place in ends)
        elif place in ends and not space.text:
            image.ring(box)
        else:
            image.frame(box, rounded=place in ends)
        centred(image, SMALL, x + width // 2, top + 1, showable(space.text), OFF if space.is_solid else ON)
        x += width
    SMALL.draw(image, x + 2, top + 1, end)


def _scores(image: Bitmap, scores: Scores, top: int) -> None:
    left = WIDTH - _SCORE_COLUMN * len(scores.columns)
    middles = range(left + _SCORE_COLUMN // 2, WIDTH, _SCORE_COLUMN)
    for middle, column in zip(middles, scores.columns, strict=True):
        centred(image, SMALL, middle, top - 9, SMALL.shorten(showable(column), _SCORE_COLUMN - 1))
    pitch = 7 if len(scores.rows) > 2 else 9
    for row, standing in enumerate(scores.rows):
        y = top + pitch * row + (0 if len(scores.rows) > 2 else 2)
        SMALL.draw(image, 2, y, SMALL.shorten(showable(standing.name), left - 4))
        for middle, value in zip(middles, standing.values, strict=False):
            centred(image, SMALL, middle, y, showable(value))

"""Lines into a title, sections and items. Every line ends up in one of them.

Blank lines and small indents are weak evidence, since pasting adds and loses both. The kind of marker and
the run of numbers count for more.
"""

import re

from msgspec import Struct

from engine.games.guide.lines import Line, plain, read_lines, title_and_body
from engine.games.guide.tables import is_row, roll_in

SETUP = re.compile(r"(?:\d+[.)] )?(?:game |bot |solo )?set[ -]?up\b(?:$|\s*[(:].*)", re.IGNORECASE)
DECK = re.compile(r"deck(?:\s*:\s*(.*))?", re.IGNORECASE)
COUNTERS = re.compile(r"counters?", re.IGNORECASE)
_SENTENCE_END = tuple(".!?,;")
_WRAP_WIDTH = 50  # a line this long that stops mid-sentence was wrapped


class Item(Struct):
    head: Line
    title: str
    text: str
    points: list[Line] = []


class Part(Struct):
    name: str
    line: int
    once: bool = False
    level: int = 0
    items: list[Item] = []

    @property
    def last_listed(self) -> Item | None:
        return self.items[-1] if self.items and self.items[-1].head.family else None


def outline(text: str) -> tuple[str, list[Part]]:
    lines = list(read_lines(text))
    title = plain(lines.pop(0).text).rstrip(":") if _starts_with_title(lines) else ""
    parts = [Part("", 1)]
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        part = parts[-1]
        if line.level or _is_plain_heading(line, following, part):
            parts.append(_open_part(line, parts))
        else:
            _add(line, part)
    return title, parts


def _is_special(name: str) -> bool:
    return any(pattern.fullmatch(plain(name).rstrip(":")) for pattern in (SETUP, DECK, COUNTERS))


def _starts_with_title(lines: list[Line]) -> bool:
    if len(lines) < 2 or lines[0].family or _is_special(lines[0].text):
        return False
    first, rest = lines[0], lines[1:]
    if first.level:
        return bool(rest[0].level) or all(line.level != first.level for line in rest)
    is_short = len(first.raw) <= 80 and not first.raw.endswith(_SENTENCE_END)
    return is_short and not rest[0].raw[0].islower() and any(not line.is_plain for line in rest)


def _is_plain_heading(line: Line, following: Line | None, part: Part) -> bool:
    item = part.last_listed
    if not line.is_plain or (item and item.head.style == "bare" and not item.text):
        return False
    if DECK.fullmatch(line.raw) or following is None:
        return bool(DECK.fullmatch(line.raw))
    if _is_special(line.raw) and (len(line.raw) <= 20 or following.family):
        return True
    looks_right = len(line.raw) <= 40 and line.raw[0].isupper() and not line.raw.endswith(_SENTENCE_END)
    if not looks_right or not following.family or roll_in(line.raw):
        return False
    if not item:
        return True
    if line.indent > item.head.indent + 1:
        return False
    same_kind = following.family == item.head.family
    if following.count == 1 and (same_kind or following.indent <= item.head.indent + 1):
        return True
    finished = (item.points[-1].text if item.points else item.text).endswith((".", "!", "?"))
    if same_kind:
        return (
            line.raw.endswith(":")
            or line.raw.isupper()
            or (line.after_blank and (finished or not following.after_blank))
        )
    return line.after_blank and following.indent <= item.head.indent + 1 and len(line.raw.split()) <= 3


def _open_part(line: Line, parts: list[Part]) -> Part:
    name, level = plain(line.text).rstrip(":"), line.level or 8
    parent = next((part for part in reversed(parts) if 0 < part.level < level), None)
    inside_setup = bool(parent and parent.once and line.level)
    return Part(name, line.number, once=bool(SETUP.fullmatch(name)) or inside_setup, level=level)


def _add(line: Line, part: Part) -> None:
    last = part.items[-1] if part.items else None
    if last and _belongs_below(line, last):
        last.points.append(line)
    elif line.family or not last or (not last.head.family and not last.points and not _wraps(last.text, line)):
        part.items.append(Item(line, *title_and_body(line.text)))
    elif last.points:
        last.points[-1].raw += f" {line.raw}"
        last.points[-1].text += f" {line.raw}"
    elif last.head.style == "bare" and not last.title:
        last.title = plain(line.raw)
    else:
        last.text = f"{last.text} {plain(line.raw)}".strip()


def _wraps(before: str, line: Line) -> bool:
    return line.raw[0].islower() or (len(before) >= _WRAP_WIDTH and not before.endswith((".", "!", "?", ":")))


def _belongs_below(line: Line, item: Item) -> bool:
    """Whether the line is a sub-point of the item, or a row of its table."""
    head, previous = item.head, item.points[-1] if item.points else None
    indented = line.indent >= head.indent + 2
    same_marker = (line.family, line.style) == (head.family, head.style)
    next_in_list = same_marker and (head.count is None or line.count in (head.count, head.count + 1))
    continues_points = bool(
        previous and previous.count and line.count == previous.count + 1 and previous.style == line.style
    )
    if roll := roll_in(f"{item.title} {item.text}"):
        starts_table = not previous and line.count == roll.totals[0] and line.style != "bare"
        table_goes_on = (
            continues_points and line.count in roll.totals and previous and line.indent >= previous.indent - 1
        )
        if is_row(line) and (not next_in_list or head.count is None or table_goes_on or (starts_table and indented)):
            return True
    if line.raw.startswith("|"):
        return True
    if not line.family or not head.family:
        return False
    if next_in_list and head.count is not None:
        return indented and (line.count == 1 or continues_points)
    if line.family == head.family:
        return indented
    # Numbers outrank letters, and letters outrank bullets, unless the indent says otherwise.
    ranks = ("number", "outline", "letter", "bullet")
    return indented or (ranks.index(line.family) > ranks.index(head.family) and line.indent >= head.indent - 1)

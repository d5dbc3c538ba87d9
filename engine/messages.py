"""What a game says: whole sentences with named values.

A message is a `str` that holds its English, so prompts, logs and plug-ins take it as any other text. It also keeps
its template and values, from which it can be worded again: for the ear, or in another language.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Self

import msgspec

# Gives the template to use, from the English for one, the English for many, and the count if there is one.
Catalogue = Callable[[str, str, int | None], str]
AFTER_CONTEXT = "\x04"  # as gettext marks it


def english(one: str, many: str, count: int | None) -> str:
    return one.rpartition(AFTER_CONTEXT)[2] if count is None or count == 1 else many


class Message(str):
    """Make one with `say`, `say_count`, `say_in`, `sentences`, `lines`, `series` or `either`."""

    __slots__ = ()

    def __str__(self) -> Self:
        """So that an error which was raised with a message gives that message."""
        return self

    def worded(self, catalogue: Catalogue) -> str:
        raise NotImplementedError


def worded(text: object, catalogue: Catalogue) -> str:
    """Anything but a message, such as an owner's text or a printed name, stays as it is."""
    words = str(text)
    return words.worded(catalogue) if isinstance(words, Message) else words


class _Sentence(Message):
    one: str
    many: str
    number: int | None
    values: Mapping[str, object]

    def worded(self, catalogue: Catalogue) -> str:
        values = {name: worded(value, catalogue) for name, value in self.values.items()}
        return catalogue(self.one, self.many, self.number).format_map(values)


def _sentence(one: str, many: str, count: int | None, values: Mapping[str, object]) -> Message:
    message = _Sentence(english(one, many, count).format_map(values))
    message.one = one
    message.many = many
    message.number = count
    message.values = values
    return message


def say(template: str, /, **values: object) -> Message:
    """A whole sentence, title or label. The template is a literal, so that it can be extracted.

    >>> say("{who} attack at {place}.", who=say("Klingons"), place="Bajor")
    'Klingons attack at Bajor.'
    """
    return _sentence(template, "", None, values)


def say_count(one: str, many: str, count: int, /, **values: object) -> Message:
    """A sentence whose form depends on `{count}`.

    >>> say_count("It loses {count} ship.", "It loses {count} ships.", 2)
    'It loses 2 ships.'
    """
    return _sentence(one, many, count, {"count": count, **values})


def say_in(context: str, template: str, /, **values: object) -> Message:
    """A wording that is translated apart from the same English elsewhere.

    >>> say_in("who rolls", "yours")
    'yours'
    """
    return _sentence(f"{context}{AFTER_CONTEXT}{template}", "", None, values)


def decimal(value: float, places: int = 1) -> Message:
    whole, fraction = f"{value:.{places}f}".split(".")
    # Translators: a number with your decimal mark, such as 89.3.
    return say("{whole}.{fraction}", whole=whole, fraction=fraction)


class _Row(Message):
    gap: str
    parts: tuple[str, ...]

    def worded(self, catalogue: Catalogue) -> str:
        return self.gap.join(worded(part, catalogue) for part in self.parts)


def _row(gap: str, parts: Iterable[str]) -> Message:
    kept = tuple(part for part in parts if part)
    message = _Row(gap.join(kept))
    message.gap = gap
    message.parts = kept
    return message


def sentences(*parts: str) -> Message:
    """Whole sentences, one after another. Empty ones are left out."""
    return _row(" ", parts)


def lines(*parts: str) -> Message:
    """The same, each on a line of its own."""
    return _row("\n", parts)


def listing(*parts: str) -> Message:
    """Names or labels with commas between them, and no "and"."""
    return _row(", ", parts)


def setting_row(label: str, value: object) -> Message:
    """A row of a list, with its value at the right."""
    return _row("\t", (label, str(value)))


def cells(*parts: object) -> Message:
    """A row of a table. Its columns are lined up once it is worded."""
    return _row("\t", (str(part) or " " for part in parts))


def series(items: Iterable[object], *, last: str = "and") -> Message:
    """Names or amounts as one value of a sentence: "A, B and C", or with `last="or"`, "A, B or C"."""
    words = [item if isinstance(item, str) else str(item) for item in items]
    if len(words) < 2:
        return _row(", ", words)
    first = _row(", ", words[:-1])
    if last == "or":
        return say("{first} or {last}", first=first, last=words[-1])
    return say("{first} and {last}", first=first, last=words[-1])


class Either(Message):
    long: str
    short: str

    def worded(self, catalogue: Catalogue) -> str:
        return worded(self.long, catalogue)


def either(long: str, short: str) -> Message:
    """A wording, with a shorter one that the layout takes if the first does not fit."""
    message = Either(long)
    message.long = long
    message.short = short
    return message


def shorter(text: str) -> str:
    """The text, with the short wording of each of its lines, sentences or values that has one."""
    return text.short if isinstance(text, Either) else _with_each_part(text, shorter)


def shortest(text: str) -> str:
    """A short wording may have a shorter one of its own."""
    short = shorter(text)
    return text if short == text else shortest(short)


def replaced(text: str, old: str, new: str) -> str:
    """The text, with this change to each name or other value in it."""
    if isinstance(text, Message):
        return _with_each_part(text, lambda part: replaced(part, old, new))
    return text.replace(old, new)


def _with_each_part(text: str, change: Callable[[str], str]) -> str:
    if isinstance(text, _Row):
        return _row(text.gap, map(change, text.parts))
    if isinstance(text, _Sentence):
        values = {name: change(value) if isinstance(value, str) else value for name, value in text.values.items()}
        return _sentence(text.one, text.many, text.number, values)
    return text


def wording_of(text: object) -> Any:
    """Its templates and values as plain data, for a save. `as_message` is the way back."""
    words = str(text)
    if isinstance(words, _Sentence):
        values = {name: wording_of(value) for name, value in words.values.items()}
        return [words.one, values] if words.number is None else [words.one, values, words.many, words.number]
    if isinstance(words, _Row):
        return wording_of(words.parts[0]) if len(words.parts) == 1 else [words.gap, list(map(wording_of, words.parts))]
    if isinstance(words, Either):
        return wording_of(words.long)
    return msgspec.json.decode(words.wording) if isinstance(words, _Stored) else words


class _Stored(Message):
    """Most of a long game's log is never shown, so its wording is read only when it is."""

    wording: bytes

    def worded(self, catalogue: Catalogue) -> str:
        return worded(_rebuilt(msgspec.json.decode(self.wording)), catalogue)


def as_message(text: str, wording: bytes) -> Message:
    message = _Stored(text)
    message.wording = wording
    return message


def _rebuilt(wording: Any) -> str:
    match wording:
        case [str(gap), list(parts)]:
            return _row(gap, map(_rebuilt, parts))
        case [str(one), dict(values), *plural]:
            many, count = plural or ("", None)
            return _sentence(one, many, count, {name: _rebuilt(value) for name, value in values.items()})
    return str(wording)


def _as_text(value: object) -> str:
    if not isinstance(value, Message):
        raise TypeError(f"a {type(value).__name__} cannot be stored")
    return str.__str__(value)


encoded = msgspec.json.Encoder(enc_hook=_as_text).encode


def plain(value: object) -> Any:
    """As lists, dicts and numbers, with each message as its English."""
    return msgspec.to_builtins(value, enc_hook=_as_text)

"""Text as it should be said: in the player's language, with no symbols for the synthesizer to guess at."""

import re
from collections.abc import Callable
from functools import cache

from engine.messages import say, say_count, say_in
from firmware.language import translated

_SYMBOLS = {
    "\u2192": say_in("an arrow, aloud", "to"),
    "->": say_in("an arrow, aloud", "to"),
    "%": say_in("aloud", "percent"),
    "&": say_in("aloud", "and"),
    " = ": say_in("aloud", "is"),
    " + ": say_in("aloud", "plus"),
    # espeak-ng reads [[...]] as phonemes
    "[": "",
    "]": "",
}
_NUMBER = r"\d+(?:[.,]\d+)*"
# Translators: a table of your own, and no translation: whole words that the voice would misread, and what it is to
# say instead. Each line is "written = spoken".
_RESPELLINGS = say_in(
    "aloud",
    "Prod. = Production\nRes. = Research\nCult. = Culture\nOrb. = Orbital\nA.I. = AI\nA.I.s = AIs\nciv = civilization",
)
# Translators: a table of your own, and no translation: numbers that change their form with what they count. Each
# line has the counted words or their beginnings, a colon, and the forms, as in "Karte, Route: 1 = eine". The longest
# word that fits is taken, so a line with no forms makes exceptions.
_COUNTING_FORMS = say_in("aloud", "dozen, hundred: 1 = a")
_STOP_ENDS_THE_SENTENCE_TOO = r"(?<=A\.I\.)(?= (?:It|The|You|Your|Its) )"


def _money(amount: str) -> str:
    if amount.isdecimal() and len(amount) < 10:
        return say_count("{count} dollar", "{count} dollars", int(amount))
    return say_in("aloud", "{amount} dollars", amount=amount)


def _percent(amount: str) -> str:
    if amount.isdecimal() and len(amount) < 10:
        return say_count("{count} percent", "{count} percent", int(amount))
    return f"{amount}%"


def _from_to(low: str, high: str) -> str:
    return say_in("aloud", "{low} to {high}", low=low, high=high)


def _dice(count: str, sides: str) -> str:
    if count in ("", "1"):
        return say_in("aloud", "{sides}-sided die", sides=sides)
    return say_count("{count} die with {sides} sides", "{count} dice with {sides} sides", int(count), sides=sides)


_FORMS: dict[str, Callable[..., str]] = {
    rf"\$({_NUMBER})[-\u2013]\$?({_NUMBER})": lambda low, high: _from_to(low, _money(high)),
    rf"\$({_NUMBER})": _money,
    rf"({_NUMBER})[-\u2013]({_NUMBER})\s?\$": lambda low, high: _from_to(low, _money(high)),
    rf"({_NUMBER})\s?\$": _money,
    rf"({_NUMBER})[-\u2013]({_NUMBER})": _from_to,
    rf"({_NUMBER})\s?%": _percent,
    r"(\d+)\+(?!\d)": lambda number: say_in("aloud", "{number} or more", number=number),
    r"(?<!\w)-(\d+)": lambda number: say_in("aloud", "minus {number}", number=number),
    r"\bx(\d+)": lambda number: say_in("aloud", "times {number}", number=number),
    r"(\d+)/(\d+)": lambda part, whole: say_in("aloud", "{part} of {whole}", part=part, whole=whole),
}


def spoken(*parts: str) -> str:
    lines = (" ".join(line.split()) for part in parts for line in _in_words(translated(part)).split("\n"))
    return " ".join(_as_sentence(line) for line in lines if line)


def _in_words(text: str) -> str:
    text = re.sub(_STOP_ENDS_THE_SENTENCE_TOO, ".", text)
    text = re.sub(r"(?<=[a-z])/(?=[a-z])", f" {translated(say_in('aloud', 'or'))} ", text)
    for pattern, form in _FORMS.items():
        text = _with_form(text, pattern, form)
    die = re.escape(translated(say("{count}d{sides}", count="", sides="")))
    text = _with_form(text, rf"\b([1-9]?)(?:d|{die})(\d+)\b", _dice)
    text = re.sub(r"\+(?=\d)", " + ", text)
    text = _with_counting_forms(_respelt(text))
    for symbol, word in _SYMBOLS.items():
        text = text.replace(symbol, f" {translated(word)} ")
    return re.sub(r"(?m)^- ", "", text).replace("\t", ", ").replace(" ,", ",").replace(" .", ".")


def _respelt(text: str) -> str:
    for written, said in _pairs(translated(_RESPELLINGS).split("\n")).items():
        text = said.join(re.split(rf"(?<!\w){re.escape(written)}(?!\w|[.,]\d)", text))
    return text


def _with_counting_forms(text: str) -> str:
    """A synthesizer reads each number as if it stood alone: "eins Schiff"."""
    forms_before = _counting_forms(translated(_COUNTING_FORMS))

    def counting(found: re.Match[str]) -> str:
        word = max(filter(found["counted"].casefold().startswith, forms_before), key=len, default="")
        form = forms_before.get(word, {}).get(found["number"])
        return f"{form} " if form else found[0]

    return re.sub(rf"(?<![\w.,])(?P<number>{_NUMBER}) ?(?=(?P<counted>[^\W\d]+))", counting, text)


@cache
def _counting_forms(table: str) -> dict[str, dict[str, str]]:
    rows = (line.partition(":") for line in table.split("\n"))
    return {
        word.strip().casefold(): _pairs(forms.split(","))
        for words, _, forms in rows
        for word in words.split(",")
        if word.strip()
    }


def _pairs(entries: list[str]) -> dict[str, str]:
    halves = (entry.partition("=") for entry in entries)
    return {written.strip(): said.strip() for written, _, said in halves if written.strip() and said.strip()}


def _with_form(text: str, pattern: str, form: Callable[..., str]) -> str:
    return re.sub(pattern, lambda found: translated(form(*found.groups())), text)


def _as_sentence(line: str) -> str:
    """With a capital, so that a label and its reading back are one sentence to the cache."""
    line = line[0].upper() + line[1:]
    return line if line[-1] in ".?!\u3002\uff01\uff1f" else f"{line.rstrip(':,; ')}."

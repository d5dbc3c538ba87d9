"""The JSON protocol: one line out at the start, and one for each line in. See docs/builders/protocol.md."""

import json
import re
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any

import msgspec

from engine.errors import Refused
from engine.messages import plain, say, sentences
from engine.play.answers import Answered
from engine.play.session import Session
from engine.prompt import Checklist, Choice, End, Number, Option, Order, Prompt, Roll
from engine.table import Event
from engine.words import suggestion
from firmware.app.host import Host
from firmware.language import translated

_COMMANDS = ("answer", "undo", "redo", "set", "dice", "action", "new", "devices", "answers", "mend", "open")
_EXAMPLES = {"set": {"NAME": 3}, "new": {"game": "NAME"}}
_DEEPEST = 20  # brackets. Far deeper ones overflow the stack of whatever quotes them
_Reply = tuple[Sequence[Event], dict[str, object]]


def event_fields(event: Event) -> dict[str, Any]:
    return {"type": event.type, "text": translated(event.text), "rules": event.rules, "data": event.data}


def encode(value: object) -> str:
    # Plain ASCII, so that no reader splits a line at an owner's odd character.
    return json.dumps(plain(value))


def _option_fields(options: Sequence[Option]) -> list[dict[str, Any]]:
    return [{"value": option.value, "label": translated(option.label)} for option in options]


def _prompt_fields(prompt: Prompt) -> dict[str, Any]:
    words = {name: translated(getattr(prompt, name)) for name in ("title", "text", "why")}
    fields: dict[str, Any] = {"id": prompt.id, "kind": prompt.kind, **words, "rules": prompt.rules}
    if prompt.data:
        fields["data"] = prompt.data
    if isinstance(prompt, Order) and prompt.offers:
        fields["offers"] = list(map(translated, prompt.offers))
    match prompt:
        case Choice() | Checklist():
            fields["options"] = _option_fields(prompt.options)
        case Order() if prompt.instead:
            fields["options"] = _option_fields(prompt.instead)
        case Number():
            fields |= {"min": prompt.min, "max": prompt.max}
        case Roll():
            fields |= {"count": prompt.count, "faces": prompt.faces}
        case End():
            fields["result"] = prompt.result
    if isinstance(prompt, Choice | Checklist | Number) or prompt.default_answer():
        fields["default"] = prompt.default_answer()
    return fields


def _answer_fields(old: Answered) -> dict[str, Any]:
    words = {name: translated(getattr(old.prompt, name, "")) for name in ("title", "text")}
    words |= {"heading": translated(old.heading), "subject": old.prompt.subject if old.prompt else ""}
    return {"step": old.step, "round": old.round, "id": old.id, **words, "answer": old.answer}


class JsonConsole:
    def __init__(self, host: Host, devices: Callable[[], dict[str, str]] = dict, opening: Sequence[Event] = ()) -> None:
        self._host, self._devices = host, devices
        self._notices: list[str] = []
        self._moves_seen = host.moves
        self._owed: _Reply | Refused | None = opening, {}

    def receive(self, line: str) -> None:
        try:
            self._owed = self._obey(_parsed(line, [*_COMMANDS, *self._amendments()]))
        except Refused as error:
            self._owed = error

    def output(self, notices: Sequence[str]) -> str:
        """The line that is owed, or one for a move that somebody else made."""
        self._notices = [*self._notices, *notices][-20:]
        session, owed, self._owed = self._host.session, self._owed, None
        if isinstance(owed, Refused):
            return encode({"error": translated(str(owed))}) + "\n"
        if owed:
            return self._line(owed[0], **owed[1])
        return self._line(session.events) if session and self._moves_seen != self._host.moves else ""

    def _amendments(self) -> list[str]:
        session = self._host.session
        return [amendment.name for amendment in session.game.amendments] if session else []

    def _prompt(self) -> Prompt:
        if self._host.session:
            return self._host.session.prompt
        games = tuple(Option(entry.name, entry.title) for entry in self._host.catalog.entries())
        return Choice(
            "menu.games",
            say("Choose a game"),
            say("No game is open."),
            say("It starts with its defaults."),
            options=games,
        )

    def _line(self, events: Sequence[Event], **extra: object) -> str:
        session, self._moves_seen = self._host.session, self._host.moves
        fields = _prompt_fields(self._prompt())
        if session:
            fields |= {name: value for name, value in session.protocol_fields().items() if name not in fields}
        counters = {name: counter.value for name, counter in session.counters().items()} if session else {}
        fields["counters"] = {"round": session.round if session else 0, **counters}
        fields["events"] = list(map(event_fields, events))
        if session and session.actions:
            fields["actions"] = [
                {"value": action.name, "label": translated(action.label)} for action in session.actions
            ]
        if self._host.save_problem:
            fields["unsaved"] = translated(self._host.save_problem)
        if self._notices:
            fields["notices"], self._notices = list(map(translated, self._notices)), []
        return encode(fields | extra) + "\n"

    def _obey(self, message: dict[str, Any]) -> _Reply:
        host = self._host
        if "mend" in message:
            return self._mend(message)
        name, value = next(iter(message.items())) if message else ("answer", self._prompt().default_answer())
        if name in ("undo", "redo", "devices", "answers") and value is not True:
            raise Refused(say("Write it as {form}.", form=json.dumps({name: True})))
        if name in ("set", "new") and not isinstance(value, dict):
            raise Refused(say("Write it as {form}.", form=json.dumps({name: _EXAMPLES[name]})))
        if name == "devices":
            devices = self._devices()
            texts = {
                name: translated(say("{name}: {value}", name=name, value=state)) for name, state in devices.items()
            }
            return (), {"devices": devices, "device_texts": texts}
        if name == "answers":
            answers = list(map(_answer_fields, host.session.answers_back())) if host.session else []
            return (), {"answers": answers[::-1]}
        if name == "new":
            self._start(value)
        elif name == "open":
            if type(value) is not int or value not in host.shelf.numbers():
                raise Refused(
                    say(
                        "There is no save {value}. `tablebot history --json` has the finished ones.",
                        value=f"{value!r:.20}",
                    )
                )
            host.resume(value)
            return (), {}
        elif name == "answer" and not host.session:
            self._start({"game": self._prompt().accept(value)})
        elif name not in _COMMANDS:
            host.play(lambda session: session.amend(name, value))
        else:
            moves: dict[str, Callable[[Session], object]] = {
                "answer": lambda session: session.answer(value),
                "undo": Session.undo,
                "redo": Session.redo,
                "set": lambda session: session.correct(value),
                "dice": lambda session: session.use_dice(value),
                "action": lambda session: session.act(value),
            }
            host.play(moves[name])
        return host.session.events if host.session else (), {}

    def _mend(self, message: dict[str, Any]) -> _Reply:
        later = message.get("then", [])
        if message.keys() - {"then"} != {"mend", "answer"} or not isinstance(later, list):
            raise Refused(say('Write it as {{"mend": STEP, "answer": X}}. {{"answers": true}} lists the steps.'))
        self._host.play(lambda session: session.mend(message["mend"], [message["answer"], *later]))
        assert self._host.session
        return self._host.session.events, {}

    def _start(self, wishes: dict[str, Any]) -> None:
        options = {name: str(value) for name, value in wishes.items() if name not in ("game", "seed")}
        names = [entry.name for entry in self._host.catalog.entries()]
        game, seed = str(wishes.get("game")), wishes.get("seed")
        if game not in names:
            raise Refused(
                sentences(say("There is no game {game} on the list.", game=f"{game!r:.40}"), suggestion(game, names))
            )
        if seed is not None and (type(seed) is not int or abs(seed) >= 2**63):
            raise Refused(say("seed must be a whole number of up to 18 digits."))
        self._host.start(self._host.catalog.find(game), options, seed)


def _depth(line: str) -> int:
    brackets = re.findall(r"[][{}]", re.sub(r'"(?:[^"\\]|\\.)*+"?', "", line))
    return max(accumulate(1 if bracket in "[{" else -1 for bracket in brackets), default=0)


def _parsed(line: str, commands: Sequence[str]) -> dict[str, Any]:
    if _depth(line) > _DEEPEST:
        raise Refused(say("That is nested too deeply. Send one plain object a line, such as {{}}."))
    try:
        message = msgspec.json.decode(line.lstrip("\ufeff"))
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise Refused(say("That is not JSON ({error}). Send one object a line, such as {{}}.", error=error)) from error
    if isinstance(message, dict) and "mend" in message:
        return message
    if not isinstance(message, dict) or len(message) > 1:
        raise Refused(say('Send one object with at most one key, such as {{"answer": 3}} or {{}}.'))
    for name in message:
        if name not in commands:
            raise Refused(sentences(say("{name} is not a command.", name=f"{name!r:.40}"), suggestion(name, commands)))
    return message

"""Volume, Speed and Voice, in Settings."""

from engine.messages import say, say_count, say_in, setting_row
from engine.prompt import Choice, Number, Option
from firmware import language
from firmware.app.host import Host
from firmware.app.voices import PLAIN, manner_for, short_name, voices_for
from firmware.device.config import Config
from firmware.ui.flows import Flow, Item, item
from hw.devices import Manner

VOLUME = "menu.volume"
SPEED = "menu.speed"
# In words a minute.
_SPEEDS = {120: say("very slow"), 140: say("slow"), 165: say("usual"), 190: say("quick"), 220: say("very quick")}


class VoiceMenu:
    def __init__(self, host: Host, config: Config) -> None:
        self._host = host
        self._config = config

    def items(self) -> list[Item]:
        manner = self._manner()
        voice = short_name(manner.voice.model.stem) if manner.voice else say_in("the voice", "plain")
        return [
            item("volume", setting_row(say("Volume"), manner.volume), self._choose_volume),
            item("speed", setting_row(say("Speed"), _speed_name(manner.speed)), self._choose_speed),
            item("voice", setting_row(say("Voice"), voice), self._choose_voice),
        ]

    def _manner(self) -> Manner:
        return manner_for(self._host.places, self._config, self._host.preferences, language.of_the_box())

    def _choose_volume(self) -> Flow[None]:
        self._host.preferences.volume = yield Number(
            VOLUME, say("Volume"), min=1, max=10, default=self._manner().volume
        )
        self._host.keep_preferences()

    def _choose_speed(self) -> Flow[None]:
        now = self._manner().speed
        options = tuple(Option(speed, _speed_name(speed)) for speed in sorted({*_SPEEDS, self._config.speed, now}))
        self._host.preferences.speed = yield Choice(SPEED, say("Speed"), options=options, default=now)
        self._host.keep_preferences()

    def _choose_voice(self) -> Flow[None]:
        voice = self._manner().voice
        voices = voices_for(self._host.places, self._config, language.of_the_box())
        natural = [Option(name, short_name(name), say("A natural voice.")) for name in voices]
        plain = Option(
            PLAIN, say_in("the voice", "plain"), say("Always works.") if natural else say("No other is added.")
        )
        now = voice.model.stem if voice else PLAIN
        chosen = yield Choice("menu.voice", say("Voice"), options=(*natural, plain), default=now)
        if natural:  # or a voice that is added later would be passed over
            self._host.preferences.voice = chosen
            self._host.keep_preferences()


def _speed_name(speed: int) -> str:
    return _SPEEDS.get(speed, say_count("{count} word", "{count} words", speed))

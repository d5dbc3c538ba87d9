"""From a press to its first sound, in the second game on one box, with the real synthesisers and the real aplay.

The player hears everything out and then presses at once, taking no time to think or to move a piece. Talk is skipped
only while the synthesiser has nothing to do, which changes no figure.
"""

import os
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median, quantiles

from msgspec.structs import replace

from benchmarks.voice.games import GAMES
from firmware.device.config import DEFAULT
from firmware.device.keys import Press
from firmware.device.rig import make_speaker
from firmware.ui.narrator import LOOKS_AHEAD_AFTER
from hw.speech import speaker
from hw.speech.aplay import Aplay
from hw.speech.piper import Piper, settings_of
from hw.speech.sentences import sentences
from tests.support.player import Player
from tests.support.running import eventually

SLOWED = 10
MOST_RATIO = 1.5
LEAST_CACHED = 0.95


def slow_down(times):
    """Make each sentence take so many times its processor time."""
    make = Piper.sound

    def processor_time(piper):
        fields = Path(f"/proc/{piper._process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def slowly(piper, sentence, speed):
        started_at = time.monotonic()
        before = processor_time(piper)
        sound = make(piper, sentence, speed)
        time.sleep(max(0, started_at + times * (processor_time(piper) - before) - time.monotonic()))
        return sound

    Piper.sound = slowly


class Listener(Player):
    """It watches the process's sound and its plain voice, so each needs a process of its own."""

    def __init__(self, state):
        super().__init__(state, panel=False)
        self.speaker = make_speaker(replace(DEFAULT, sound_device="null", lead_in=0), post=lambda message: None)
        self.rig.speech = self.speaker
        self.sounded_at = None
        self.forget()
        self._watch()

    def forget(self):
        self.waits = []
        self.were_cached = []
        self.plain_sentences = 0

    def start(self, game, seed=1, **options):
        super().start(game, seed, **options)
        eventually(lambda: self.speaker.health.working)
        self._listen()
        return self

    def tap(self, *keys):
        for key in keys:
            pressed_at = time.monotonic()
            self.appliance.handle(Press(key))
            self.waits.append(eventually(lambda: self.sounded_at) - pressed_at)
            self._listen()

    def _listen(self):
        natural = self.speaker.natural
        if natural:
            time.sleep(LOOKS_AHEAD_AFTER)
            self.wait(2 * LOOKS_AHEAD_AFTER)
            eventually(lambda: natural.is_idle or not self.speaker.is_speaking, patience=600)
            assert not natural.problem, natural.problem

    def _watch(self):
        say = self.speaker.say
        cut = self.speaker._player.cut
        write = Aplay.write
        plain_sound = speaker.plain_sound

        def watched_say(text, preface=""):
            if natural := self.speaker.natural:
                self.were_cached += [natural.has(sentence) for sentence in (*sentences(preface), *sentences(text))]
            say(text, preface)

        def watched_cut():
            cut()
            self.sounded_at = None  # so the next sound is the new text's

        def watched_write(aplay, sound):
            write(aplay, sound)
            if self.sounded_at is None and sound.strip(b"\0"):
                self.sounded_at = time.monotonic()

        def watched_plain_sound(*arguments):
            self.plain_sentences += 1
            return plain_sound(*arguments)

        self.speaker.say = watched_say
        self.speaker._player.cut = watched_cut
        Aplay.write = watched_write
        speaker.plain_sound = watched_plain_sound


def second_game(state, name, model, slowed):
    if model:
        (state / "voices").mkdir(parents=True)
        for path in (model, settings_of(model)):
            (state / "voices" / path.name).symlink_to(path)
    if slowed:
        slow_down(SLOWED)
    listener = Listener(state)
    for seed in (0, 1):
        listener.forget()
        for answer in GAMES[name](listener, seed):
            listener.answer(answer)
    listener.speaker.close()
    return listener.waits, listener.were_cached, listener.plain_sentences


def _spread(waits):
    return f"{median(waits) * 1000:.0f} ms (95 in 100 within {quantiles(waits, n=20)[-1] * 1000:.0f} ms)"


def timing(scratch, model, names):
    boxes = {"espeak-ng": (None, False), "Piper": (model, False), "Piper slowed tenfold": (model, True)}
    with ProcessPoolExecutor(len(names) * len(boxes), max_tasks_per_child=1) as pool:
        runs = {
            (name, voice): pool.submit(second_game, scratch / f"{name} {voice}", name, *box)
            for name in names
            for voice, box in boxes.items()
        }
        for (name, voice), run in runs.items():
            waits, were_cached, plain_sentences = run.result()
            title = f"{name}, second game, {voice}"
            if not were_cached:
                yield f"{title}: {len(waits)} presses to first sound", "", _spread(waits), None
                continue
            ratio = median(waits) / median(runs[name, "espeak-ng"].result()[0])
            measured = f"{ratio:.2f} times: {_spread(waits)}"
            yield f"{title}: to first sound", f"{MOST_RATIO} times espeak-ng's", measured, ratio <= MOST_RATIO
            share = sum(were_cached) / len(were_cached)
            measured = f"{share:.1%} of {len(were_cached)}; the plain voice said {plain_sentences}"
            yield f"{title}: sentences already in the cache", f"{LEAST_CACHED:.0%}", measured, share >= LEAST_CACHED

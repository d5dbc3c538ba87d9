"""Speech: espeak-ng into aplay. espeak-ng alone exits 0 with no sound device, so aplay is the judge."""

import contextlib
import os
import select
import subprocess
import threading
from subprocess import DEVNULL, PIPE

from hw.devices import Health, Post
from hw.worker import Worker

RETRY_EVERY = 10.0  # seconds
_FAILS_WITHIN = 0.3  # aplay gives up on a missing device sooner than this


class EspeakSpeech:
    def __init__(self, voice: str, speed: int, device: str, post: Post) -> None:
        self.health = Health(post)
        self._voice, self._device = voice, device
        self._espeak = ["espeak-ng", "--stdin", "--stdout", "-b", "1", "-v", voice, "-s", str(speed)]
        self._text = ""
        self._playing: list[subprocess.Popen[bytes]] = []
        self._lock = threading.Lock()
        self._worker = Worker[str]("speech", self._work)

    def say(self, text: str) -> None:
        with self._lock:
            self._worker.ask(text)
            # While it is failing nothing is heard anyway, and an attempt must get to prove itself.
            if self.health.working or not text:
                for process in self._playing:
                    process.kill()

    def close(self) -> None:
        self.say("")
        self._worker.close()

    def _work(self, text: str | None) -> float | None:
        self._text = self._text if text is None else text
        if not self._text:
            return None
        try:
            problem = self._speak(self._text)
        except OSError as error:
            problem = f"{error.filename} cannot run. Run `sudo apt install espeak-ng alsa-utils`."
        finally:
            self._clear_away()
        if problem is not None:
            self.health.report(problem)
        return RETRY_EVERY if problem else None

    def _speak(self, text: str) -> str | None:
        """Return the problem, an empty text for none, or None if it was cut short."""
        espeak = subprocess.Popen(self._espeak, stdin=PIPE, stdout=PIPE, stderr=DEVNULL)
        self._playing = [espeak]
        aplay = subprocess.Popen(["aplay", "-q", "-D", self._device], stdin=espeak.stdout, stdout=DEVNULL, stderr=PIPE)
        assert espeak.stdin and espeak.stdout and aplay.stderr
        espeak.stdout.close()
        with self._lock:
            self._playing = [espeak, aplay]
            if self.health.working and self._worker.is_wanted_within(0):
                return None
        with contextlib.suppress(BrokenPipeError), espeak.stdin:
            espeak.stdin.write(text.encode(errors="replace") + b"\n")

        if not select.select([aplay.stderr], [], [], _FAILS_WITHIN)[0]:
            with self._lock:
                self.health.report()
                if self._worker.is_wanted_within(0):
                    return None
        while os.read(aplay.stderr.fileno(), 4096):
            pass
        if aplay.wait() < 0:
            return None
        with contextlib.suppress(subprocess.TimeoutExpired):
            if espeak.wait(timeout=1) == 1:
                return f"espeak-ng has no voice {self._voice!r}. Choose one from `espeak-ng --voices`."
            if espeak.returncode > 0 and not aplay.returncode:
                return "espeak-ng failed. Run `sudo apt reinstall espeak-ng`."
        if aplay.returncode:
            return f"no sound device {self._device!r}. Plug one in, or name one from `aplay -L` under [speech]."
        return ""

    def _clear_away(self) -> None:
        with self._lock:
            playing, self._playing = self._playing, []
        for process in playing:
            with contextlib.suppress(OSError), process:
                process.kill()

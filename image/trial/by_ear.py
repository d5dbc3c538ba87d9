"""A start with no panel: the natural voice, and the plain one when that is late or short of memory."""

import contextlib
import re
from collections.abc import Iterator

from image.shell import Failure
from image.trial.loudspeaker import Loudspeaker
from image.trial.pi import Pi
from image.trial.twin import Twin

_STATE = "/proc/1/root/var/lib/tablebot"
_PLAIN_VOICE = "/usr/bin/espeak-ng"
_PIPERS_STATUS = "$(grep -l 'pipe[r]_program' /proc/[0-9]*/cmdline 2>/dev/null | head -1 | sed s/cmdline/status/)"
_LEFT_FREE = 20_000  # kilobytes, which is less than the voice must leave to the game
_MOST_TRIES = 3
_PIPERS_TIME = 1200  # seconds. The emulator takes minutes over a sentence


class Listener:
    """Each step yields what it has shown."""

    def __init__(self, pi: Pi, twin: Twin) -> None:
        self.twin = twin
        self._pi = pi
        self._loudspeaker = Loudspeaker(pi.sound)

    def hear_the_plain_voice(self) -> Iterator[str]:
        self._hear_out("Speech")
        self.twin = self.twin.with_saves_of(self._pi)
        yield "with no panel and no setting, it speaks through a stereo USB sound device"
        self._press_ok()
        yield "a press counts while the natural voice cannot keep up"

    def hear_the_natural_voice(self) -> Iterator[str]:
        made = f"sleep 10; ls {_STATE}/voice-cache/*"
        self._pi.wait_for("A sentence from Piper", lambda: self._succeeds(made), patience=_PIPERS_TIME)
        self._pi.run(f"on_pi mount --bind /dev/null {_PLAIN_VOICE}")
        self._pi.run(f"test -c /proc/$(on_pi systemctl show --value -p MainPID tablebot)/root{_PLAIN_VOICE}")
        self._press_ok()
        self._pi.run(f"on_pi umount {_PLAIN_VOICE}")
        self._pi.run("sleep 20")  # for the plain voice to take up whatever is left of the step
        self._pi.wait_for("The end of the step", self._loudspeaker.has_finished)
        peak = self._kilobytes("VmHWM", _PIPERS_STATUS)
        whole = self._kilobytes("MemTotal", "/proc/meminfo")
        yield f"with the plain voice gagged, the natural one speaks, in {peak // 1000} of the {whole // 1000} MB"

    def run_out_of_memory(self) -> Iterator[str]:
        self._pi.run("mkdir /ballast && mount -t tmpfs -o size=100% ballast /ballast")
        weight = (self._kilobytes("MemAvailable", "/proc/meminfo") - _LEFT_FREE) // 1024
        self._pi.run(f"fallocate -l {weight}M /ballast/weight")
        told = "sleep 5; on_pi journalctl --unit=tablebot | grep -E 'stands in.*(memory is short|has stopped)'"
        self._pi.wait_for("The natural voice's retreat", lambda: self._succeeds(told))
        self._press_ok()
        self._pi.run("on_pi systemctl show -p NRestarts tablebot | grep -x NRestarts=0")
        yield "when memory runs out, the plain voice takes over, and the next press counts"

    def _press_ok(self) -> None:
        """Exactly one step must follow, and be spoken."""
        saves = f"cat {_STATE}/saves/* | md5sum"
        before = self._pi.run(saves)
        for _ in range(_MOST_TRIES):
            self._pi.press("ok")
            with contextlib.suppress(Failure):
                self._pi.wait_for("A save", lambda: self._pi.run(f"sleep 1; {saves}") != before, patience=30)
                break
            self._pi.run("! on_pi journalctl --unit=tablebot | grep 'was ignored'")
            print("note: the Pi stalled through a press of ok, which is made again", flush=True)
        self._hear_out("The next step")
        self.twin.player.tap("ok")
        expected = self.twin.restarted().picture
        self.twin = self.twin.with_saves_of(self._pi)
        if self.twin.picture != expected:
            raise Failure("A press by ear did not lead to the next step.")

    def _hear_out(self, what: str) -> None:
        enough = self._loudspeaker.seconds_of_sound() + 0.3
        self._pi.wait_for(what, lambda: self._loudspeaker.seconds_of_sound() >= enough, patience=_PIPERS_TIME)
        self._pi.wait_for(f"The end of: {what}", self._loudspeaker.has_finished)

    def _succeeds(self, command: str) -> bool:
        return self._pi.run(f"({command}) >/dev/null 2>&1; echo $?").strip() == "0"

    def _kilobytes(self, name: str, file: str) -> int:
        return int(re.findall(r"\d+", self._pi.run(f"grep {name} {file}"))[0])

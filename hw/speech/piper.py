"""Our end of the Piper process. Piper is GPL-3 and needs 150 MB or more, so it never runs inside the appliance."""

import contextlib
import json
import os
import re
import select
import struct
import subprocess
import sys
import time
from pathlib import Path
from typing import IO

from engine.messages import say
from hw.devices import HardwareError
from hw.speech.sound import tidied

COMMAND = [sys.executable, "-P", str(Path(__file__).with_name("piper_program.py"))]
MEMORY = Path("/proc/meminfo")
USUAL_SPEED = 165  # the setting at which a voice keeps its own pace
# Seconds, after which it has hung. The plain voice speaks meanwhile, so waiting costs little, but a slow board that is
# given up too soon would start again and again, and never finish a sentence.
PATIENCE = 900.0
_LOOKS_EVERY = 0.2  # at the free memory, while it works
_HEADER = struct.Struct("<II")
# Megabytes, as measured for a medium voice.
_LEFT_FOR_THE_GAME = 30
_FOR_THE_PROGRAM = 60
_FOR_A_MEGABYTE_OF_MODEL = 1.5
_FOR_A_CHARACTER = 1.3


class ShortOfMemory(HardwareError):
    def __init__(self) -> None:
        super().__init__(say("memory is short"))


def has_memory_for(megabytes: float) -> bool:
    try:
        available = re.search(r"MemAvailable: *(\d+) kB", MEMORY.read_text())
    except OSError:
        return True
    return not available or int(available[1]) / 1000 >= megabytes + _LEFT_FOR_THE_GAME


def memory_to_say(sentence: str, speed: int) -> float:
    return len(sentence) * _FOR_A_CHARACTER * USUAL_SPEED / speed


def settings_of(model: Path) -> Path:
    """NAME.onnx.json. A browser may put the voice's folders before that name, and ".txt" or " (1)" within it."""
    usual = model.with_name(f"{model.name}.json")
    name = re.escape(re.sub(r" ?\(\d+\)$", "", model.stem))
    renamed = re.compile(rf"([^.]+_)?{name}([._]onnx)?( ?\(\d+\))?\.json(\.txt)?", re.IGNORECASE)
    others = (path for path in sorted(model.parent.glob("*")) if renamed.fullmatch(path.name))
    return usual if usual.exists() else next(others, usual)


class Piper:
    """Every failure is a HardwareError, after which it is only fit to be closed."""

    def __init__(self, model: Path) -> None:
        try:
            settings = settings_of(model)
            if not settings.exists():
                raise HardwareError(say("{file} is missing from beside the voice", file=settings.name))
            if not has_memory_for(_FOR_THE_PROGRAM + model.stat().st_size / 1e6 * _FOR_A_MEGABYTE_OF_MODEL):
                raise ShortOfMemory
            self._process = subprocess.Popen(
                [*COMMAND, str(model), str(settings)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                bufsize=0,
                # onnxruntime would otherwise report its use to its makers.
                env={**os.environ, "OPENBLAS_NUM_THREADS": "1", "ORT_DISABLE_TELEMETRY": "1"},
            )
        except OSError as error:
            name = Path(error.filename or model).name
            raise HardwareError(say("{file} cannot be opened ({reason})", file=name, reason=error.strerror)) from error

    def wait_until_loaded(self) -> None:
        self._reply()

    def sound(self, sentence: str, speed: int) -> bytes:
        assert self._process.stdin
        with contextlib.suppress(BrokenPipeError):  # its last reply may say why
            self._process.stdin.write(json.dumps([sentence, USUAL_SPEED / speed]).encode() + b"\n")
        return tidied(*self._reply())

    def interrupt(self) -> None:
        """From any thread."""
        self._process.kill()

    def close(self) -> None:
        with contextlib.suppress(OSError), self._process:
            self._process.kill()

    def _reply(self) -> tuple[bytes, int]:
        rate, size = _HEADER.unpack(self._read(_HEADER.size))
        body = self._read(size)
        if rate:
            return body, rate
        message = " ".join(body.decode(errors="replace").split())
        if message.startswith("ModuleNotFoundError"):
            raise HardwareError(say("Piper is not installed"))
        raise HardwareError(say("Piper failed with {error}", error=message[:200]))

    def _read(self, size: int) -> bytes:
        assert self._process.stdout
        received = bytearray()
        while len(received) < size:
            _wait_for_output(self._process.stdout)
            part = self._process.stdout.read(min(size - len(received), 1 << 16))
            if not part:
                raise HardwareError(say("Piper has stopped"))
            received += part
        return bytes(received)


def _wait_for_output(stream: IO[bytes]) -> None:
    """With no swap, a kernel that is short of memory ends no process for a long time, and the game freezes."""
    give_up = time.monotonic() + PATIENCE
    while not select.select([stream], [], [], _LOOKS_EVERY)[0]:
        if not has_memory_for(0):
            raise ShortOfMemory
        if time.monotonic() > give_up:
            raise HardwareError(say("Piper has hung"))

"""`voice`: fetch a natural voice or take one from a folder, prove that it works, and speak a sample."""

import contextlib
import http.client
import importlib.util
import os
import re
import shutil
import tempfile
import time
import urllib.error
import urllib.request
from pathlib import Path

from engine.errors import Refused
from engine.messages import say, sentences
from firmware.app.places import Places, load_config
from firmware.app.voices import added_folder, find_voices, models_in
from firmware.commands.streams import show
from firmware.device.config import Config
from firmware.device.rig import make_speaker
from firmware.store.disk import make_folder, reason_for, sync_folder
from hw.devices import HardwareError, Manner, VoiceFiles
from hw.speech.piper import Piper, settings_of

USUAL_VOICE = "en_US-ljspeech-medium"
SAMPLE = "This is my new voice."
_NAME = re.compile(r"(?P<locale>(?P<language>[a-z]+)_[A-Z]+)-(?P<speaker>\w+)-(?P<quality>\w+)", re.ASCII)
_TWO_FILES = say("A voice is two files, NAME.onnx and NAME.onnx.json, side by side.")
_PATIENCE = 60  # seconds


def voice(places: Places, wanted: str | None, *, quiet: bool) -> None:
    config, _ = load_config(places)
    if not has_piper():
        raise Refused(
            say(
                "A natural voice needs Piper, which is not installed. On a Pi, run the installer again with "
                "--voice. Elsewhere, run `.venv/bin/pip install '.[voice]'` in tablebot's folder."
            )
        )
    try:
        model = _add(places, wanted or USUAL_VOICE, config.speed)
    except OSError as error:
        cause = say(
            "The voice was not added: {path}: {reason}.", path=error.filename or places.state, reason=reason_for(error)
        )
        cure = say("Check that there is room on the disk, and that you may write to the state folder.")
        raise Refused(sentences(cause, cure)) from error
    show(say("The voice {voice} works. It is in {folder}.", voice=model.stem, folder=model.parent))
    show(say("tablebot uses it from its next start, unless another is chosen under Settings, Voice."))
    if not quiet and (problem := _speak_sample(model, config)):
        show(
            say(
                "The sample was not heard: {problem} A running tablebot may also be holding the device.",
                problem=problem,
            )
        )


def has_piper() -> bool:
    return importlib.util.find_spec("piper") is not None


def _add(places: Places, wanted: str, speed: int) -> Path:
    """A voice gets its place only once it has spoken, so that a failure leaves the box as it was."""
    if model := find_voices(places).get(wanted):
        with contextlib.suppress(Refused):  # a spoilt one is fetched again
            _prove(model, speed)
            with contextlib.suppress(OSError):
                model.touch()  # the newest is the one in use
            return model
    folder = added_folder(places)
    make_folder(folder)
    with tempfile.TemporaryDirectory(dir=folder, prefix=".draft-", suffix=f".{os.getpid()}") as drafts:
        is_a_path = os.path.lexists(wanted)
        draft = _copy(Path(wanted), Path(drafts)) if is_a_path else _fetch(wanted, Path(drafts))
        _prove(draft, speed)
        for path in (settings_of(draft), draft):
            with path.open("rb") as file:
                os.fsync(file.fileno())
            path.replace(folder / path.name)
    sync_folder(folder)
    return folder / draft.name


def _copy(source: Path, folder: Path) -> Path:
    models = models_in(source) if source.is_dir() else [source.with_name(source.name.removesuffix(".json"))]
    if len(models) > 1:
        raise Refused(
            say(
                "{folder} has several voices. Name one, as in `tablebot voice {model}`.", folder=source, model=models[0]
            )
        )
    if not models or models[0].suffix != ".onnx":
        raise Refused(sentences(say("There is no voice at {path}.", path=source), _TWO_FILES))
    model = folder / models[0].name
    for path, copy in ((models[0], model), (settings_of(models[0]), settings_of(model))):
        if not path.is_file():
            raise Refused(sentences(say("{path} is missing.", path=path), _TWO_FILES))
        shutil.copyfile(path, copy)
    return model


def _hub() -> str:
    return os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")


def folder_on_hub(name: str) -> str:
    if not (parts := _NAME.fullmatch(name)):
        raise Refused(
            say(
                "{name} is neither a folder nor a voice's name. Try `tablebot voice {usual}`.",
                name=name,
                usual=USUAL_VOICE,
            )
        )
    place = "{language}/{locale}/{speaker}/{quality}".format_map(parts.groupdict())
    return f"{_hub()}/rhasspy/piper-voices/resolve/main/{place}"


def _fetch(name: str, folder: Path) -> Path:
    hub, source = _hub(), folder_on_hub(name)
    model = folder / f"{name}.onnx"
    show(say("Fetching {name} from {hub}. A medium voice is about 64 MB.", name=name, hub=hub))
    for path in (settings_of(model), model):
        try:
            download(f"{source}/{path.name}", path)
        except urllib.error.HTTPError as error:
            cause = say("{hub} did not give the voice {name} (error {code}).", hub=hub, name=name, code=error.code)
            cure = say("Check its name at huggingface.co/rhasspy/piper-voices, or try again later.")
            raise Refused(sentences(cause, cure)) from error
        except (urllib.error.URLError, http.client.HTTPException, ConnectionError, TimeoutError) as error:
            cause = say("{name} could not be fetched ({reason}).", name=name, reason=getattr(error, "reason", error))
            cure = say("Check the network, or fetch its two files on another computer and name their folder.")
            raise Refused(sentences(cause, cure)) from error
    return model


def download(address: str, path: Path) -> None:
    with urllib.request.urlopen(address, timeout=_PATIENCE) as reply, path.open("wb") as file:
        shutil.copyfileobj(reply, file)
        if reply.length:
            raise ConnectionError(say("the download was cut short"))


def _prove(model: Path, speed: int) -> None:
    try:
        with contextlib.closing(Piper(model)) as piper:
            piper.wait_until_loaded()
            if not piper.sound(SAMPLE, speed):
                raise HardwareError(say("it makes no sound"))
    except HardwareError as error:
        cause = say("The voice {voice} does not work: {reason}.", voice=model.stem, reason=error)
        cure = say("Nothing was changed. Use both files of one Piper voice, on a computer with 250 MB of memory free.")
        raise Refused(sentences(cause, cure)) from error


def _speak_sample(model: Path, config: Config) -> str:
    """Return the problem, if there is one."""
    with (
        tempfile.TemporaryDirectory() as cache,
        contextlib.closing(make_speaker(config, post=lambda message: None)) as speaker,
    ):
        speaker.adjust(Manner(config.speed, voice=VoiceFiles(model, Path(cache))))
        assert speaker.natural
        speaker.natural.sound(SAMPLE, wait=_PATIENCE)  # or the plain voice would step in on a slow board
        show(say('Saying "{sample}"', sample=SAMPLE))
        speaker.say(SAMPLE)
        while (speaker.is_speaking or not speaker.health.working) and not speaker.health.problem:
            time.sleep(0.05)
        return speaker.health.problem

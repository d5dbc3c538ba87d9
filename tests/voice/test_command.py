"""`tablebot voice`, against a hub on this computer and a stand-in for Piper."""

import sys
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from firmware.commands.voice import SAMPLE, USUAL_VOICE
from tests.support.running import cli
from tests.voice.stand_ins import words_in


class Hub(SimpleHTTPRequestHandler):
    def copyfile(self, source, destination):
        destination.write(source.read().partition(b"CUT")[0])

    def log_message(self, *_):
        pass


@pytest.fixture
def published(tmp_path, monkeypatch):
    """The usual voice's folder on the hub."""
    folder = tmp_path / "hub/rhasspy/piper-voices/resolve/main/en/en_US/ljspeech/medium"
    folder.mkdir(parents=True)
    (folder / f"{USUAL_VOICE}.onnx").write_bytes(b"model")
    (folder / f"{USUAL_VOICE}.onnx.json").write_text("{}")
    with HTTPServer(("127.0.0.1", 0), partial(Hub, directory=tmp_path / "hub")) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield folder
        server.shutdown()


@pytest.fixture
def voice(state, tmp_path, played, published, monkeypatch):
    monkeypatch.setattr("firmware.commands.voice.has_piper", lambda: True)
    (tmp_path / "config.toml").write_text("[speech]\nlead_in = 0")
    return lambda *arguments: cli("voice", *arguments, "--state-dir", state, "--config", tmp_path / "config.toml")


def kept(state):
    return sorted(path.name for path in (state / "voices").iterdir() if path.suffix != ".asked")


def test_it_fetches_the_usual_voice_once_and_speaks_a_sample_in_it(voice, state, played, published):
    assert voice().exit_code == 0
    assert kept(state) == [f"{USUAL_VOICE}.onnx", f"{USUAL_VOICE}.onnx.json"]
    (published / f"{USUAL_VOICE}.onnx").unlink()
    assert voice("--quiet").exit_code == 0
    assert words_in(played.read_bytes()) == [("natural", SAMPLE)]


@pytest.mark.parametrize("file", ["", f"{USUAL_VOICE}.onnx", f"{USUAL_VOICE}.onnx.json"])
def test_it_takes_a_folder_or_either_of_its_files(voice, state, published, file):
    assert voice(published / file, "--quiet").exit_code == 0
    assert (state / "voices" / f"{USUAL_VOICE}.onnx").read_bytes() == b"model"


def test_each_failure_names_its_cause_and_keeps_the_voice_that_was_there(voice, state, published, monkeypatch):
    def refusal(*arguments):
        result = voice(*arguments)
        assert result.exit_code == 1 and (state / "voices" / f"{USUAL_VOICE}.onnx").read_bytes() == b"model"
        assert len(kept(state)) == 2
        return result.output

    voice("--quiet")
    assert "did not give the voice en_US-nobody-low (error 404)" in refusal("en_US-nobody-low")
    assert "neither a folder nor a voice's name" in refusal("cori")
    assert "There is no voice at" in refusal(published.parent)
    monkeypatch.setattr("hw.speech.piper.COMMAND", [sys.executable, "-c", "pass"])
    (published / f"{USUAL_VOICE}.onnx").write_bytes(b"half CUT short")
    assert "does not work: Piper has stopped" in refusal(published)
    assert "the download was cut short" in refusal()
    (published / f"{USUAL_VOICE}.onnx.json").unlink()
    assert ".onnx.json is missing" in refusal(published)
    (published / "another.onnx").touch()
    assert "has several voices" in refusal(published)
    monkeypatch.setattr("firmware.commands.voice.has_piper", lambda: False)
    assert "--voice" in refusal()

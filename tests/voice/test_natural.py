"""The natural voice and its cache, with a stand-in for Piper."""

import pytest

from hw.devices import Manner, VoiceFiles
from hw.speech.cache import Cache
from hw.speech.piper import settings_of
from hw.speech.sentences import LONGEST, sentences
from tests.support.running import eventually
from tests.voice.stand_ins import words_in


@pytest.fixture
def model(tmp_path):
    (tmp_path / "voice.onnx").write_bytes(b"model")
    (tmp_path / "voice.onnx.json").write_text("{}")
    return tmp_path / "voice.onnx"


@pytest.fixture
def natural(speaker, played, model, tmp_path, monkeypatch):
    monkeypatch.setattr("hw.speech.speaker.WAITS_FOR_NATURAL", 20)  # however busy this computer is

    def make(speed=165):
        speech = speaker()
        speech.adjust(Manner(speed, voice=VoiceFiles(model, tmp_path / "cache")))
        return speech

    return make


@pytest.fixture
def hear(played):
    def hear(speech, text):
        before = played.stat().st_size
        speech.say(text)
        eventually(lambda: not speech.is_speaking)
        return words_in(played.read_bytes()[before:])

    return hear


@pytest.fixture
def free_memory(tmp_path, monkeypatch):
    def set_to(megabytes):
        (tmp_path / "draft").write_text(f"MemTotal: 420000 kB\nMemAvailable:   {megabytes}000 kB\n")
        (tmp_path / "draft").replace(tmp_path / "meminfo")

    monkeypatch.setattr("hw.speech.piper.MEMORY", tmp_path / "meminfo")
    return set_to


def asked(model):
    return model.with_suffix(".onnx.asked").read_text().splitlines()


def test_a_sentence_is_made_once_and_outlives_a_restart_but_not_a_change_of_speed(natural, hear, model):
    speech = natural()
    assert hear(speech, "One. Two.") == [("natural", "One."), ("natural", "Two.")]
    assert hear(speech, "Two. Three.") == [("natural", "Two."), ("natural", "Three.")]
    for speed in (165, 200):
        speech.close()
        speech = natural(speed)
        assert hear(speech, "One.") == [("natural", "One.")]
    assert asked(model) == ["One.", "Two.", "Three.", "One."]


def test_what_is_prepared_is_not_played_logged_or_named(natural, hear, model, played, tmp_path, caplog):
    speech = natural()
    hear(speech, "One.")
    speech.prepare(["Secret."])
    eventually(lambda: speech.natural.has("Secret.") and speech.natural.is_idle)
    assert words_in(played.read_bytes()) == [("natural", "One.")]
    assert "Secret" not in caplog.text + str(list((tmp_path / "cache").iterdir()))
    assert hear(speech, "Secret.") == [("natural", "Secret.")] and asked(model) == ["One.", "Secret."]


def test_the_plain_voice_says_a_late_sentence_which_is_ready_the_next_time(natural, hear, model, monkeypatch):
    speech = natural()
    hear(speech, "One.")
    monkeypatch.setattr("hw.speech.speaker.WAITS_FOR_NATURAL", 0.1)
    assert hear(speech, "Slow. One. Two.") == [("plain", "Slow."), ("natural", "One."), ("plain", "Two.")]
    model.with_suffix(".onnx.go").touch()
    eventually(lambda: speech.natural.is_idle)
    assert hear(speech, "Slow. Two.") == [("natural", "Slow."), ("natural", "Two.")]


def test_what_is_being_said_is_made_before_what_is_only_likely(natural, model):
    speech = natural()
    speech.prepare(["Slow. Likely."])
    eventually(model.with_suffix(".onnx.asked").exists)
    speech.say("Now.")
    model.with_suffix(".onnx.go").touch()
    eventually(lambda: speech.natural.is_idle)
    assert asked(model) == ["Slow.", "Now.", "Likely."]


def test_nothing_is_skipped_when_the_synthesiser_dies_and_the_cache_still_serves(natural, hear, caplog, monkeypatch):
    monkeypatch.setattr("hw.speech.natural.FIRST_REST", 100)
    speech = natural()
    assert hear(speech, "One. Die. Two. One.") == [
        ("natural", "One."),
        ("plain", "Die."),
        ("plain", "Two."),
        ("natural", "One."),
    ]
    assert eventually(lambda: str(speech.health) == "connected, in the plain voice, as Piper has stopped")
    assert "The plain voice stands in for voice: Piper has stopped." in caplog.text


@pytest.mark.parametrize("fatal", ["Die.", "Slow."])
def test_a_dead_or_hung_synthesiser_is_started_again(natural, hear, monkeypatch, fatal):
    monkeypatch.setattr("hw.speech.natural.FIRST_REST", 0.2)
    speech = natural()
    hear(speech, "One.")
    monkeypatch.setattr("hw.speech.piper.PATIENCE", 0.5)
    assert hear(speech, fatal) == [("plain", fatal)]
    monkeypatch.setattr("hw.speech.piper.PATIENCE", 60)
    eventually(lambda: not speech.natural.problem)
    assert hear(speech, "Two.") == [("natural", "Two.")]


def test_it_is_not_started_without_the_memory(natural, hear, model, free_memory):
    free_memory(80)
    speech = natural()
    assert hear(speech, "One.") == [("plain", "One.")]
    assert speech.natural.problem == "memory is short" and not model.with_suffix(".onnx.asked").exists()


def test_as_memory_runs_out_it_gives_up_long_sentences_and_then_stops(natural, hear, free_memory, monkeypatch):
    monkeypatch.setattr("hw.speech.natural.LOOKS_EVERY", 0.01)
    free_memory(300)
    speech = natural()
    hear(speech, "One.")
    free_memory(50)
    assert hear(speech, "Two. This is far too long.") == [("natural", "Two."), ("plain", "This is far too long.")]
    free_memory(20)
    assert eventually(lambda: speech.natural.problem) == "memory is short"


def test_it_is_stopped_in_mid_sentence_when_memory_runs_out(natural, hear, free_memory):
    free_memory(300)
    speech = natural()
    assert hear(speech, "Slow.") == [("plain", "Slow.")]
    free_memory(20)
    assert eventually(lambda: speech.natural.problem) == "memory is short"


def test_a_cache_folder_that_cannot_be_made_does_not_stop_the_voice(natural, hear, tmp_path):
    (tmp_path / "cache").write_text("a file")
    assert hear(natural(), "One.") == [("natural", "One.")]


def test_the_cache_drops_the_least_recently_used_even_across_a_restart(tmp_path, monkeypatch):
    monkeypatch.setattr("hw.speech.cache.MOST_ON_DISK", 350)
    cache = Cache(tmp_path / "cache")
    for key in "abc":
        cache.store(key, key.encode() * 100)
    cache.get("a")
    cache.note_uses()
    Cache(tmp_path / "cache").store("d", b"d" * 100)
    assert sorted(path.stem for path in (tmp_path / "cache").iterdir()) == ["a", "c", "d"]


def test_the_cache_gives_way_to_the_saves_and_is_bounded_in_memory(tmp_path, monkeypatch):
    cache = Cache(tmp_path / "cache")
    cache.store("old", b"sound")
    monkeypatch.setattr("hw.speech.cache.LEFT_FOR_SAVES", 10**18)
    for key in "abc":
        cache.hold(key, bytes(900_000))
        cache.store(key, bytes(900_000))
    assert not list((tmp_path / "cache").iterdir()) and [key in cache for key in "abc"] == [False, True, True]


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:-2], lambda data: bytes(len(data))])
def test_a_file_spoilt_by_a_power_cut_is_not_played(tmp_path, damage):
    Cache(tmp_path).store("a", b"some sound")
    assert Cache(tmp_path).get("a") == b"some sound"
    (tmp_path / "a.sound").write_bytes(damage((tmp_path / "a.sound").read_bytes()))
    cache = Cache(tmp_path)
    assert cache.get("a") is None and "a" not in cache


def test_a_long_sentence_is_cut_at_its_commas_and_loses_no_word():
    clause = "move the nearest fleet one step onwards"
    assert sentences(f"Go! Now {clause}, {clause}. 2.5 is fine?") == [
        "Go!",
        f"Now {clause},",
        f"{clause}.",
        "2.5 is fine?",
    ]
    pieces = sentences("word " * 100)
    assert max(map(len, pieces)) <= LONGEST and " ".join(pieces).split() == ["word"] * 100


def test_a_sentence_that_is_being_made_at_the_old_speed_is_made_again_at_the_new(natural, model):
    voice = natural().natural
    voice.prepare(["Slow."])
    eventually(lambda: model.with_suffix(".onnx.asked").exists())
    voice.speed = 200
    assert voice.sound("Slow.", wait=0) is None
    model.with_suffix(".onnx.go").touch()
    eventually(lambda: voice.is_idle)
    assert voice.has("Slow.")


@pytest.mark.parametrize(
    ("model", "settings"),
    [
        ("de_DE-eva-low.onnx", "de_DE-eva-low.onnx.json"),
        ("de_DE-eva-low.onnx", "de_de_DE_eva_low_de_DE-eva-low.onnx.json"),
        ("de_DE-eva-low.onnx", "de_DE-eva-low.onnx.json.txt"),
        ("de_DE-eva-low (1).onnx", "de_DE-eva-low.onnx (2).json"),
    ],
)
def test_a_voices_settings_are_found_as_a_browser_names_them(tmp_path, model, settings):
    for name in (model, settings, "de_DE-another-low.onnx.json", "._de_DE-eva-low.onnx.json"):
        (tmp_path / name).touch()
    assert settings_of(tmp_path / model) == tmp_path / settings

import array
import os

import pytest

from hw.devices import HardwareError
from hw.power import SystemPower
from hw.signals import TUNES, GpioSignals
from hw.speech import EspeakSpeech
from tests.support.running import eventually, fake_program, needs


@pytest.fixture
def speak():
    needs("espeak-ng")
    needs("aplay")
    made = []

    def spoken(text, device="default", voice="en"):
        made.append(EspeakSpeech(voice, 165, device, lambda message: None))
        made[-1].say(text)
        return made[-1]

    yield spoken
    for speech in made:
        speech.close()


def test_real_espeak_gives_audio_through_real_aplay_even_for_a_text_like_an_option(speak, tmp_path):
    sound = tmp_path / "sound.raw"
    speech = speak("--version on card five", device=f"file:FILE={sound},FORMAT=raw")
    eventually(lambda: speech.health.working and sound.stat().st_size > 30_000)
    assert max(array.array("h", sound.read_bytes()[:30_000])) > 5000


def test_no_sound_device_and_no_such_voice_are_told_apart(speak):
    silent, voiceless = speak("Hello", device="nothing-here"), speak("Hello", device="null", voice="zzqq")
    assert "no sound device 'nothing-here'" in eventually(lambda: silent.health.problem)
    assert "no voice 'zzqq'" in eventually(lambda: voiceless.health.problem)


def test_it_comes_back_by_itself(speak, tmp_path, monkeypatch):
    monkeypatch.setattr("hw.speech.RETRY_EVERY", 0.01)
    monkeypatch.setenv("PATH", fake_program(tmp_path, "aplay", f"test -e {tmp_path}/plugged && cat >/dev/null"))
    speech = speak("Hello")
    eventually(lambda: speech.health.problem)
    (tmp_path / "plugged").touch()
    assert eventually(lambda: speech.health.working)


def test_a_new_text_cuts_the_last_one_short(speak, tmp_path, monkeypatch):
    pids = tmp_path / "pids"
    monkeypatch.setenv("PATH", fake_program(tmp_path, "aplay", f"echo $$ >>{pids}; exec sleep 100"))
    speech = speak("One")
    eventually(lambda: speech.health.working and pids.exists())
    speech.say("Two")
    eventually(lambda: len(pids.read_text().split()) == 2)
    speech.close()
    for pid in pids.read_text().split():
        with pytest.raises(ProcessLookupError):
            os.kill(int(pid), 0)


def test_missing_programs_name_their_packages(speak, monkeypatch):
    monkeypatch.setenv("PATH", "/nowhere")
    speech = speak("Hello")
    assert "apt install espeak-ng alsa-utils" in eventually(lambda: speech.health.problem)


def test_the_led_stays_lit_on_your_turn_and_closing_silences_both(pins):
    signals = GpioSignals(12, 26, pins)
    buzzer, led = pins.pin(12), pins.pin(26)
    signals.give("your_turn")
    eventually(lambda: [change.state for change in buzzer.states] == [0, 0.5, 0, 0.5, 0])
    assert led.state
    signals.give("fault")
    eventually(lambda: buzzer.state)
    signals.close()
    assert not buzzer.state and not led.state


def test_every_signal_has_its_own_rhythm():
    assert len({tuple(seconds for _, seconds in tune) for tune in TUNES.values()}) == 5


def test_a_buzzer_that_cannot_be_claimed_is_only_reported(pins):
    signals = GpioSignals(12, 12, pins)
    assert "GPIO 12 (the LED)" in signals.health.problem
    signals.close()


def test_power_off_asks_systemctl_and_explains_a_refusal(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", fake_program(tmp_path, "systemctl", f'echo "$@" >{tmp_path}/asked; exit 1'))
    with pytest.raises(HardwareError, match="pull the plug"):
        SystemPower().off()
    assert (tmp_path / "asked").read_text().split()[-1] == "poweroff"

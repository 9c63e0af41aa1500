"""The real aplay, on ALSA's file plugin."""

import logging
import os
import select
import signal
import threading
from contextlib import closing, contextmanager

import pytest

from buzzbox import clock
from buzzbox.sound import player
from buzzbox.sound.part import RESTART_AFTER, Sound
from buzzbox.sound.tones import CUES
from faceoff import Game
from needs import program
from rig import until
from sound.listening import pitch, sounds, with_device


@pytest.fixture
def aplay():
    return program("aplay", "sudo apt install alsa-utils")


@pytest.fixture
def said(monkeypatch):
    lines = []
    monkeypatch.setattr(player, "print", lambda line, flush: lines.append(line), raising=False)
    monkeypatch.setattr(player, "RETRY_SECONDS", 0.02)
    monkeypatch.setattr(player, "STALE_SECONDS", 60)
    return lines


@pytest.fixture
def opened(monkeypatch):
    """The device of each try."""
    tries, real = [], player.Aplay
    monkeypatch.setattr(player, "Aplay", lambda device: tries.append(device) or real(device))
    return tries


@contextmanager
def playing(device):
    theirs, ours = os.pipe()
    with closing(player.Player(device)) as running, open(theirs), open(ours, "w", buffering=1) as orders:
        thread = threading.Thread(target=running.run, args=(theirs,))
        thread.start()
        try:
            yield orders, running
        finally:
            orders.close()
            thread.join()


def recorder(path):
    return f"file:'{path}',raw"


def test_the_daemon_sounds_each_claim_in_its_seats_pitch(rig, aplay, tmp_path):
    tape = tmp_path / "tape.raw"
    with_device(rig, recorder(tape))
    rig.start("star:Fruit", "star:River", "moon:Dance").logged("Sound: file")
    for count, act in enumerate([rig.flip, rig.flip, lambda: rig.press("seat2"), lambda: rig.press("seat1")], start=1):
        act()
        heard = until(lambda count=count: (found := sounds(tape))[count - 1 :] and found)
    wanted = [CUES[name].notes[0].hertz for name in ("seat2", "seat1")]
    assert [pitch(claim) for claim in heard[2:]] == pytest.approx(wanted, rel=0.02)
    assert all(5000 < max(map(abs, sound)) < 32_000 for sound in heard)


def test_the_game_goes_on_with_no_such_device(rig, aplay):
    with_device(rig, "nonesuch")
    rig.faceoff().logged("No sound from 'nonesuch' .*audio open error.*aplay -L")
    rig.press("seat1")
    assert rig.reaches(phase="judging")


def test_a_missing_aplay_is_one_line_and_is_found_once_installed(aplay, said, opened, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with playing("null"):
        until(lambda: len(opened) > 3)
        (tmp_path / "aplay").symlink_to(aplay)
        until(lambda: len(said) > 1)
    assert said == ["No sound from 'null' (there is no aplay). Play goes on. Install alsa-utils.", "Sound: null"]


def test_a_device_that_vanishes_is_one_line_and_is_taken_up_again(aplay, said, opened, tmp_path):
    (card := tmp_path / "card").mkdir()
    with playing(recorder(card / "tape.raw")) as (orders, running):
        until(lambda: said)
        card.rename(tmp_path / "unplugged")
        running._aplay._process.kill()
        until(lambda: len(opened) > 3)
        card.mkdir()
        until(lambda: len(said) > 2)
        print("seat3 10", file=orders)
        assert pitch(until(lambda: sounds(card / "tape.raw"))[0]) == pytest.approx(880, rel=0.02)
    assert [line.split()[0] for line in said] == ["Sound:", "No", "Sound:"]


def test_a_device_that_hangs_is_opened_again(aplay, said, monkeypatch):
    with playing("null") as (_, running):
        until(lambda: said)
        monkeypatch.setattr(player, "STUCK_SECONDS", 0.3)
        running._aplay._process.send_signal(signal.SIGSTOP)
        until(lambda: len(said) > 2)
    assert "stopped taking sound" in said[1]


def test_at_rest_nothing_flows_but_a_cue_still_sounds_on_the_same_stream(aplay, said, opened, tmp_path):
    tape = tmp_path / "tape.raw"
    with playing(recorder(tape)) as (orders, running):
        until(lambda: said)
        print("rest", file=orders)
        until(lambda: running._wait() is None)
        before = running._written
        print("seat3 10", file=orders)
        until(lambda: running._written > before + 80 and running._wait() is None)
        print("wake", file=orders)
        assert pitch(until(lambda: sounds(tape))[0]) == pytest.approx(880, rel=0.02)
    assert len(opened) == 1


def test_a_sound_process_that_is_frozen_or_killed_never_holds_the_loop(aplay, caplog):
    caplog.set_level(logging.INFO)
    with closing(Sound(Game(), "null")) as sound:
        sound.poll(clock.now())
        first = sound._process
        first.send_signal(signal.SIGSTOP)
        for _ in range(20_000):  # more than a pipe holds
            sound.play("flip", 7)
        sound.poll(clock.now())
        first.kill()
        select.select(sound.readers, [], [])
        sound.poll(now := clock.now())
        sound.play("flip", 7)
        sound.poll(now)
        assert (sound.due, sound.readers) == (now + RESTART_AFTER, [])
        until(lambda: sound.poll(now + RESTART_AFTER) or "Sound: null" in caplog.text)
    assert len(caplog.messages) == 2

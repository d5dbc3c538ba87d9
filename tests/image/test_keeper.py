"""The backup and the report, as far as they can be tried without a card. `make trial` tries the rest."""

import io
import os
import tarfile

import pytest

from image import keeper
from tests.support.player import Player


def files_in(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def player(tmp_path):
    player = Player(tmp_path / "state").start("furnace")
    player.tap(*["ok"] * 6)
    return player


def test_a_restored_backup_opens_on_the_same_step_whatever_follows_it_in_its_file(player, tmp_path):
    on_the_card = keeper.pack(tmp_path / "state") + b"the rest of an older and longer backup" + bytes(100_000)

    assert "were restored" in keeper.restore(io.BytesIO(on_the_card), tmp_path / "fresh")
    assert files_in(tmp_path / "fresh") == files_in(tmp_path / "state")
    assert Player(tmp_path / "fresh").prompt == player.prompt


def test_unchanged_saves_give_the_same_bytes_so_that_the_card_is_not_written(player, tmp_path):
    before = keeper.pack(tmp_path / "state")
    for path in (tmp_path / "state").rglob("*"):
        os.utime(path, (1, 1))

    assert keeper.pack(tmp_path / "state") == before


def test_voices_and_drafts_are_left_out(tmp_path):
    for name in ("saves/0001.save", "saves/.0001.save.77", "voice-cache/a.wav", "voices/a.onnx", "lost+found/#12"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("x")

    with tarfile.open(fileobj=io.BytesIO(keeper.pack(tmp_path))) as archive:
        assert archive.getnames() == ["saves/0001.save"]


@pytest.mark.parametrize(
    "spoil",
    [
        pytest.param(lambda whole: whole[:-20], id="cut short"),
        pytest.param(lambda whole: whole[:-20] + bytes(5000), id="half written"),
        pytest.param(lambda whole: whole[:-8] + bytes(8), id="wrong checksum"),
        pytest.param(lambda whole: b"Some other file", id="no backup"),
    ],
)
def test_nothing_of_a_spoilt_backup_is_restored(spoil, player, tmp_path):
    outcome = keeper.restore(io.BytesIO(spoil(keeper.pack(tmp_path / "state"))), tmp_path / "fresh")

    assert "could not be restored" in outcome
    assert not (tmp_path / "fresh").exists()


@pytest.mark.parametrize("stray", ["../stray", "{folder}/stray"])
def test_nothing_is_restored_from_a_backup_that_names_a_file_outside_the_saves(stray, tmp_path):
    backup = io.BytesIO()
    with tarfile.open(fileobj=backup, mode="w:gz") as archive:
        for name in ("preferences.json", stray.format(folder=tmp_path)):
            archive.addfile(tarfile.TarInfo(name))

    assert "outside the folder of saves" in keeper.restore(io.BytesIO(backup.getvalue()), tmp_path / "fresh")
    assert files_in(tmp_path) == {}


def test_a_restore_is_marked_unfinished_until_its_last_file_is_on_the_card(player, tmp_path, monkeypatch):
    mark = tmp_path / "fresh" / keeper.UNFINISHED
    marked_at_each_sync = []
    monkeypatch.setattr(os, "fsync", lambda _: marked_at_each_sync.append(mark.exists()))

    keeper.restore(io.BytesIO(keeper.pack(tmp_path / "state")), tmp_path / "fresh")

    assert marked_at_each_sync == [True] * len(files_in(tmp_path / "state"))
    assert not mark.exists()


def test_a_restore_that_fails_leaves_no_mark_to_bring_it_back_over_later_games(player, tmp_path):
    (tmp_path / "fresh").mkdir()
    (tmp_path / "fresh" / "saves").write_text("a file in the folder's way")

    outcome = keeper.restore(io.BytesIO(keeper.pack(tmp_path / "state")), tmp_path / "fresh")

    assert "could not be restored" in outcome
    assert not (tmp_path / "fresh" / keeper.UNFINISHED).exists()


def test_a_report_always_fills_its_file_exactly_and_splits_no_letter():
    assert keeper.as_page("a\nb", 6) == b"a\r\nb  "
    assert keeper.as_page("ééé", 5) == "éé ".encode()


@pytest.mark.parametrize(
    ("status", "is_mounted", "word"),
    [(0, True, "sound"), (1, True, "repaired"), (4, True, "NOT all repaired"), (8, False, "DAMAGED")],
)
def test_the_report_tells_what_the_check_of_the_saves_found(status, is_mounted, word):
    assert word in keeper.describe_check(status, is_mounted=is_mounted)

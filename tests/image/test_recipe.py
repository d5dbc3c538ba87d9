"""What the image's separate files must agree on."""

import re

import pytest

from firmware.app.places import Places, load_config
from firmware.device.config import DEFAULT
from firmware.screen.draw import draw
from image import keeper, system
from image.__main__ import add_what_the_owner_reads
from image.kernel import INCOMPLETE, as_pages
from image.shell import PROJECT, RECIPE, Failure
from image.trial.panel import Panel


def test_the_service_has_the_same_groups_as_under_the_installer():
    installer = (PROJECT / "systemd" / "install.sh").read_text()
    groups = [line.split(":") for line in (RECIPE / "root/etc/group").read_text().split()]

    joined = {name for name, _, _, members in groups if members == "tablebot"}

    assert joined == set(re.search(r"device_groups=\((.*)\)", installer)[1].split())


def test_the_saves_partition_belongs_to_the_service_and_nobody_can_log_in():
    users = [line.split(":") for line in (RECIPE / "root/etc/passwd").read_text().split()]

    assert ["tablebot", system.OWNER, system.OWNER] in [[user[0], user[2], user[3]] for user in users]
    assert {(user[1], user[6]) for user in users} == {("*", "/usr/sbin/nologin")}


def test_the_config_on_the_card_changes_nothing_until_it_is_edited(tmp_path):
    (tmp_path / "card").mkdir()
    (tmp_path / "card" / "config.toml").write_bytes((PROJECT / "examples" / "config.toml").read_bytes())
    places = Places(tmp_path / "state", RECIPE / "root/etc/tablebot/config.toml", boot=(tmp_path / "card",))

    assert load_config(places) == (DEFAULT, [])


def test_the_first_program_and_the_manual_name_the_files_that_the_keeper_writes():
    assert keeper.BACKUP in (RECIPE / "init.sh").read_text()
    for page in (RECIPE / "boot" / "README.txt", PROJECT / "docs" / "players" / "installing.md"):
        assert keeper.BACKUP in page.read_text()
        assert keeper.REPORT in page.read_text()


def test_the_card_has_the_workbench_where_its_readme_says_and_is_not_made_without(tmp_path, monkeypatch):
    built = tmp_path / "tablebot.html"
    monkeypatch.setattr("image.__main__.WORKBENCH", built)
    with pytest.raises(Failure, match="make workbench"):
        add_what_the_owner_reads(tmp_path / "boot")

    built.write_text("the page")
    add_what_the_owner_reads(tmp_path / "boot")

    assert (tmp_path / "boot" / "tablebot.html").read_text() == "the page"
    assert b"\r\ntablebot.html " in (tmp_path / "boot" / "README.txt").read_bytes()
    assert (tmp_path / "boot" / "examples" / "miller.txt").exists()
    assert not (tmp_path / "boot" / "tablebot").exists(), "a first start would read each guide there"


def test_the_restore_runs_again_on_the_mark_that_the_keeper_leaves():
    unit = (RECIPE / "root/etc/systemd/system/tablebot-restore.service").read_text().splitlines()

    assert f"ConditionPathExists=|/var/lib/tablebot/{keeper.UNFINISHED}" in unit


def test_the_trials_panel_shows_what_was_sent_and_only_once_it_is_on(tmp_path):
    trace = tmp_path / "trace"

    def send(*message):
        with trace.open("a") as lines:
            lines.writelines(f"i2c_send send(addr:0x3c) data:0x{byte:02x}\n" for byte in message)
            lines.write("i2c_event finish(addr:0x3c)\n")

    panel = Panel(trace)
    for page, columns in reversed(list(enumerate(as_pages(INCOMPLETE).splitlines()))):
        send(0x00, 0xB0 + page, 0x00, 0x10)
        send(0x40, *(int(column, 16) for column in columns.split()))
    send(0x00, 0x81, 0xAF)  # a contrast, though it looks like "on"
    assert panel.picture().getbbox() is None

    send(0x00, 0xAF)
    assert panel.picture().tobytes() == draw(INCOMPLETE).tobytes()

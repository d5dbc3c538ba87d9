"""Real processes, and waiting for real threads."""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from click.testing import CliRunner

from firmware.cli import main

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"
DATA = ROOT / "tests" / "data"
TABLEBOT = [sys.executable, "-m", "firmware"]


def eventually(condition, patience=30):
    give_up = time.monotonic() + patience
    while not (result := condition()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.005)
    return result


def needs(what, is_there=None):
    """Skip where a tool is missing, but never in CI."""
    if not (shutil.which(what) if is_there is None else is_there):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")


def cli(*arguments, input=""):
    """In this process. A traceback fails the test."""
    return CliRunner().invoke(main, list(map(str, arguments)), input=input, catch_exceptions=False)


def play_json(state, *arguments, send=()):
    lines = "".join((line if isinstance(line, str) else json.dumps(line)) + "\n" for line in send)
    result = cli("play", *arguments, "--json", "--state-dir", state, input=lines)
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout.splitlines()]


@contextlib.contextmanager
def process(*arguments, **environment):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    environment = {**os.environ, "GPIOZERO_PIN_FACTORY": "mock", "PYTHONPATH": str(ROOT), **environment}
    with subprocess.Popen([*TABLEBOT, *map(str, arguments)], text=True, env=environment, **pipes) as started:
        try:
            yield started
        finally:
            started.kill()


def fake_program(folder, name, script):
    folder.mkdir(exist_ok=True)
    (folder / name).write_text(f"#!/bin/sh\n{script}\n")
    (folder / name).chmod(0o755)
    return f"{folder}:{os.environ['PATH']}"

"""Pictures of the panel, taken while playing the real appliance."""

import tempfile
from functools import cache
from pathlib import Path

from PIL import Image, ImageOps

from engine.games.furnace.simulation import random_answer
from tests.support.player import Player
from tests.support.running import EXAMPLES


def _lit(image, zoom):
    framed = ImageOps.expand(image, 3)
    large = framed.resize((framed.width * zoom, framed.height * zoom), Image.Resampling.NEAREST)
    return ImageOps.colorize(large.convert("L"), "#0b0e14", "#cfeaff").quantize(2)


def _furnace(player):
    yield "games", "The game list"
    player.pick("furnace")
    yield "setup", "Setup"
    player.pick("set deck")
    yield "decks", "Each deck's usual score"
    player.start("furnace", 7).play_until("furnace.human_disc")
    player.pick(3, 2)
    player.play_until("furnace.bot_bid").tap("ok")
    player.play_until("furnace.human_disc").tap("down")
    yield "disc", "Your bid: the disc"
    player.tap("ok", "down")
    yield "card", "Then a legal card"
    player.tap("ok")
    player.play_until("furnace.bot_bid")
    yield "bid", "A bot's bid. Solid discs are the bots'"
    player.play_until("furnace.compensation")
    yield "compensation", "Asked only when a bot lost"
    player.tap("ok")
    yield "settle", "One screen settles a card"
    player.play_until("furnace.production")
    yield "production", "A bot's whole production"
    player.menu("why")
    yield "why", "Why"
    player.tap("ok")
    player.play_until("furnace.money").pick(131)
    yield "score", "The final score"
    player.tap("ok")
    yield "again", "Play again"


def _ascendancy(player):
    player.start("ascendancy", 3, faction="klingon").play_until("ascendancy.humans")
    yield "waiting", "While you play"
    player.play_until("ascendancy.scout")
    yield "scout", "Round 1: the lane dice"
    player.play_until("ascendancy.recharge")
    yield "recharge", "Recharge"
    player.play_until("ascendancy.ships")
    yield "ships", "It pays, and you place"
    player.play_until("ascendancy.contacts").tap("down", "ok")
    yield "contacts", "One checklist for the map"
    player.tap("up", "ok")
    player.pick(5, 4, [], 1)
    yield "battle", "A round of battle. Solid dice hit"
    player.play_until("ascendancy.target")
    yield "target", "Targets, in priority order"
    player.play_until("ascendancy.humans").pick("attack", 3, 5, [])
    yield "odds", "Your odds, before you attack"
    player.pick("call_off")
    player.menu("status")
    yield "status", "What should be on the table"


def _everywhere(player):
    player.start("furnace", 7).play_until("furnace.human_disc").pick(3, 2)
    player.tap("back")
    yield "undo", "Undo says what to take back"
    player.menu()
    yield "menu", "The menu"
    player.pick("correct", "bot1.coal")
    player.tap("up", "up")
    yield "number", "Correcting a number"
    player.start("ascendancy", dice="physical").play_until("ascendancy.lane_roll").roll(5)
    yield "dice", "Your dice, arriving"
    player.start(str(EXAMPLES / "dock-rival.md")).tap(*["ok"] * 4)
    yield "guide", "A guide's dice table"
    player.menu("settings", "test")
    yield "test-card", "The wiring test's card"


@cache
def gallery():
    groups = {}
    for group, walk in (("Furnace", _furnace), ("Ascendancy", _ascendancy), ("In every game", _everywhere)):
        with tempfile.TemporaryDirectory() as folder:
            player = Player(Path(folder))
            groups[group] = {name: (caption, player.panel.image) for name, caption in walk(player)}
            player.host.close()
    return groups


def all_pictures():
    shots = {name: image for group in gallery().values() for name, (_, image) in group.items()}
    return {f"docs/images/{name}.png": _lit(image, 2) for name, image in shots.items()}


def a_round():
    with tempfile.TemporaryDirectory() as folder:
        player, frames = Player(Path(folder)).start("furnace", 7).play_until("furnace.bot_bid"), []
        while player.session.round == 1:
            frames.append(_lit(player.panel.image, 3))
            player.answer(random_answer(player.prompt, 7, len(frames)))
        return frames

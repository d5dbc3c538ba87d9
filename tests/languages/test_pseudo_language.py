"""In a made-up language with no Latin letters, any word that is not a message stands out."""

import re
import string

import pytest

from engine.games.ascendancy.factions import FACTIONS
from engine.messages import english, shorter, shortest
from firmware import language
from firmware.app.guides import EXAMPLES
from firmware.app.library import check
from firmware.screen.draw import draw
from firmware.screen.font import Font
from firmware.ui.widgets import widget_for
from languages.extract import template
from tests.support.running import ROOT
from tests.support.tour import menu_prompts, prompts_of_whole_games

_GREEK = str.maketrans(string.ascii_letters, "\u03bb" * 52)
_NAMES = "tablebot ok Furnace House, easy hard expert Star Trek Ascendancy SSD1306 SH1106 SSD1309"
_GUIDE = """# Мельник
Author: Иван
Rounds: 2
Золото: 3

## Each round
1. Он идёт. Золото +2.
2. Roll a d6:
   - 1-3: Он ждёт.
   - 4-6: Он платит. Золото -1.
3. Ask Цена: Сколько? (0 to 9)
4. Золото + Цена.
"""


@pytest.fixture(scope="module")
def extracted():
    return {
        f"{message.context}\x04{one}" if message.context else one
        for message in template()
        for one in [message.id[0] if message.pluralizable else message.id]
    }


@pytest.fixture
def shown(monkeypatch, extracted):
    """All that is drawn or gathered. A message that was not extracted stays English."""

    def pseudo(one, many, count):
        parts = re.split(r"(\{\w+\})", english(one, many, count))
        if one in extracted:
            parts[::2] = [part.translate(_GREEK) for part in parts[::2]]
        return "".join(parts)

    texts = set()
    monkeypatch.setattr(language, "catalogue", lambda code: pseudo)
    monkeypatch.setattr(Font, "draw", lambda font, image, x, y, text, ink=True: texts.add(text))
    language.use("pseudo")
    return texts


def gather(texts, prompt, heading=("", "")):
    widget = widget_for(prompt)
    draw(widget.screen(heading))
    words = [prompt.title, prompt.text, prompt.why, prompt.brief or "", widget.words(), *widget.likely_words()]
    for option in getattr(widget, "options", ()):
        words += [option.label, option.detail, option.short]
    texts.update(language.translated(form(text)) for text in words for form in (str, shorter, shortest))


def english_in(texts, *printed):
    """A printed name may have been cut short, or broken over two lines."""
    names = " ".join([_NAMES, *(title for title, _ in EXAMPLES.values()), *printed]).lower()
    return {word: text[:70] for text in texts for word in re.findall("[A-Za-z]{3,}", text) if word.lower() not in names}


def _printed_in_ascendancy():
    names = (ROOT / "engine/games/ascendancy/names.toml").read_text()
    cards = [name for faction in FACTIONS.values() for name in (faction.home, *faction.advancements)]
    fleets = [faction.side(number).name for faction in FACTIONS.values() for number in (1, 2, 3)]
    return " ".join([*re.findall('"(.+?)"', names), *cards, *fleets, string.ascii_uppercase])


def test_whole_games_have_no_word_that_is_not_a_message(shown):
    for session, prompt in prompts_of_whole_games():
        gather(shown, prompt, session.heading())
        shown.update(language.translated(event.text) for event in session.events)
        if prompt.id in ("ascendancy.humans", "furnace.production"):
            shown.update(map(language.translated, session.status()))
    assert len(shown) > 1000
    assert english_in(shown, _printed_in_ascendancy()) == {}


def test_a_guides_screens_have_no_english_but_its_own(shown, player, tmp_path):
    (tmp_path / "guide.txt").write_text(_GUIDE)
    player.start(str(tmp_path / "guide.txt"))
    while player.prompt.kind != "end":
        gather(shown, player.prompt)
        shown.update(language.translated(event.text) for event in player.session.events)
        player.answer(player.prompt.default_answer())
    assert english_in(shown, "Each round") == {}


@pytest.mark.parametrize(("game", "step"), [("furnace", "furnace.production"), ("ascendancy", "ascendancy.recharge")])
def test_no_menu_has_a_word_that_is_not_a_message(shown, player, game, step):
    player.start(game).play_until(step).menu()
    ids = set()
    for prompt in menu_prompts(player):
        gather(shown, prompt, player.appliance.dialogue.heading)
        ids.add(prompt.id)
    assert {"menu.settings", "menu.status", "menu.log", "menu.setup", "menu.mend"} <= ids
    assert english_in(shown, _printed_in_ascendancy()) == {}


@pytest.mark.parametrize("name", ["miller.txt", "guild-master.md", "lantern-race.md", "sea-serpent.txt"])
def test_how_a_guide_was_read_has_no_english_but_the_guides(shown, name):
    path = ROOT / "examples" / name
    reading = set(map(language.translated, check(path).reading))
    assert len(reading) > 20
    assert english_in(reading, path.read_text(), "Roll Card higher lower mod") == {}

"""`tablebot simulate FILE`: whole games with random answers."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from statistics import fmean, median_low
from typing import Any

from engine import chance
from engine.game import Report
from engine.games.guide.model import Body, Branch, Do, Guide, walk
from engine.games.guide.running.acts import PLAYER
from engine.games.guide.running.offers import Plan
from engine.games.guide.running.phases import first_place
from engine.games.guide.running.place import Frame, GuideTable, Place, Stopped, all_kept, chosen_options, last_round
from engine.games.guide.running.run import Run
from engine.messages import cells, decimal, listing, say, say_count, say_in, series
from engine.prompt import Choice, Number, Prompt, Roll
from engine.table import Table

ROUNDS_OF_AN_OPEN_GAME = 20
MOST_PROMPTS = 5_000
_ENOUGH_STOPS = 3  # if the first games all stop, more would only take time
_WIDEST_ANSWER = 20  # where the guide gives no range


class _Game:
    def __init__(self, table: GuideTable, reached: set[int]) -> None:
        self._table = table
        self._reached = reached
        self.place: Place = first_place(table)
        self.prompts = 0
        self.stop = ""
        self.was_cut_short = False

    def play(self) -> None:
        while self.place.frames and not self.stop:
            if self.place.round > (last_round(self._table) or ROUNDS_OF_AN_OPEN_GAME):
                self.place.round -= 1
                self.place.frames = [Frame(section=end) for end in self._table.material.places_of("end")[:1]]
                self.was_cut_short = True
            else:
                self._stretch()

    def _stretch(self) -> None:
        run = Run(self.place, self._table, Plan(), self._reached)
        steps = run.stretch()
        answer = None
        try:
            while True:
                answer = self._answer(steps.send(answer))
        except StopIteration:
            self._table.events.clear()
        except Stopped as stop:
            if self.prompts > MOST_PROMPTS:
                run.blame_the_loop()
            self.stop = say("line {line}: {cause}", line=run.line, cause=stop)

    def _answer(self, prompt: Prompt) -> Any:
        if isinstance(prompt, Roll):
            return chance.roll(self._table.seed, prompt.key, prompt.faces, prompt.count)
        self.prompts += 1
        if self.prompts > MOST_PROMPTS:
            most = f"{MOST_PROMPTS:,}"
            raise Stopped(
                say("The game has not ended after {most} screens. Make sure that its loops can end.", most=most)
            )
        if isinstance(prompt, Choice):
            return self._table.pick(prompt.options, "answer", self.prompts).value
        if isinstance(prompt, Number):
            highest = _WIDEST_ANSWER if (prompt.min, prompt.max) == (0, 999) else prompt.max
            return self._table.pick(range(prompt.min, highest + 1), "answer", self.prompts)
        return None


def simulate(guide: Guide, options: Mapping[str, str], seeds: Iterable[int]) -> Report:
    reached: set[int] = set()
    kept = list(all_kept(Table(0, options, guide)))
    finals: dict[str, list[int]] = {counter.key: [] for counter in kept}
    rounds = []
    prompts = []
    scores: dict[str, list[int]] = {}
    outcomes: Counter[str] = Counter()
    stops: Counter[str] = Counter()
    cut_short = 0
    for seed in seeds:
        game = _Game(Table(seed, options, guide), reached)
        game.play()
        for key, counts in finals.items():
            counts.append(game.place.counters[key])
        rounds.append(game.place.round)
        prompts.append(game.prompts)
        for scorer, score in game.place.scores.items():
            scores.setdefault("you" if scorer == PLAYER else "it", []).append(score)
        outcomes[game.place.outcome] += 1
        stops.update(filter(None, [game.stop]))
        cut_short += game.was_cut_short
        if stops.total() == len(rounds) == _ENOUGH_STOPS:
            break
    data = {
        "games": len(rounds),
        "options": {key: options[key] for key in chosen_options(Table(0, options, guide))},
        "rounds": _spread(rounds),
        "screens": _spread(prompts),
        "counters": {key: _spread(counts) for key, counts in finals.items()},
        "labels": {counter.key: counter.label for counter in kept},
        "scores": {scorer: _spread(counts) for scorer, counts in scores.items()},
        "outcomes": dict(outcomes),
        "cut_short": cut_short,
        "stops": dict(stops),
        "never_reached": sorted(_playable_lines(guide) - reached),
    }
    return Report(data, list(_in_words(guide, data)))


def _spread(counts: list[int]) -> dict[str, object]:
    middle = {"median": median_low(counts), "mean": round(fmean(counts), 2)}
    tally = {str(count): games for count, games in sorted(Counter(counts).items())}
    return {"min": min(counts), **middle, "max": max(counts), "tally": tally}


def _playable_lines(guide: Guide) -> set[int]:
    """Those of the menu's sections are left out, with what only they call: no simulated player opens the menu."""
    from_the_menu = _called_from(guide, guide.places_of("menu"))
    skipped = from_the_menu - _called_from(guide, guide.places_of("setup", "round", "end"))
    bodies: list[Body] = [
        section.steps
        for place, section in enumerate(guide.sections)
        if section.role != "notes" and place not in skipped
    ]
    bodies += [card.body for deck in guide.decks.values() for card in deck.cards if card.line]
    lines = set()
    for node in (node for body in bodies for node in walk(body)):
        lines.add(node.line)
        if isinstance(node, Branch):
            lines.update(case.line for case in node.cases)
    return lines - {0}


def _called_from(guide: Guide, places: list[int]) -> set[int]:
    found = set(places)
    while places:
        nodes = [node for node in walk(guide.sections[places.pop()].steps) if isinstance(node, Do)]
        calls = {guide.place_of(node.section) for node in nodes if not node.named_by}
        if any(node.named_by for node in nodes):
            calls.update(guide.places_of("called"))
        places += calls - found
        found |= calls
    return found


def _in_words(guide: Guide, data: dict[str, Any]) -> Iterator[str]:
    yield say_count(
        "{guide}: {count} game with random answers, and no menu items.",
        "{guide}: {count} games with random answers, and no menu items.",
        data["games"],
        guide=listing(guide.title, *(f"{name} {value}" for name, value in data["options"].items())),
    )
    if data["cut_short"]:
        yield say(
            "{number} had not ended after {rounds} rounds, and were ended there.",
            number=data["cut_short"],
            rounds=ROUNDS_OF_AN_OPEN_GAME,
        )
    yield cells("", say("lowest"), say_in("the median", "middle"), say("mean"), say("highest"))
    rows = [(say("Rounds"), data["rounds"]), (say("Screens"), data["screens"])]
    rows += [(data["labels"][key], spread) for key, spread in data["counters"].items()]
    for label, spread in rows:
        yield cells(label, spread["min"], spread["median"], decimal(spread["mean"]), spread["max"])
    won, tied, lost = (data["outcomes"].get(outcome, 0) for outcome in ("won", "tied", "lost"))
    if won or tied or lost:
        yield say("You lost {lost}, tied {tied} and won {won}.", lost=lost, tied=tied, won=won)
    for place, games in data["stops"].items():
        yield say_count("{count} game stopped at {place}", "{count} games stopped at {place}", games, place=place)
    if never := data["never_reached"]:
        yield say_count(
            "Never reached: line {lines}.", "Never reached: lines {lines}.", len(never), lines=series(never)
        )
    else:
        yield say("Every line was reached.")

"""Scenarios of Ascendancy, set up as a player would: by correcting numbers and answering."""

from tests.support.games import begin, counters, until

EMPTY = {"production": 0, "research": 0, "culture": 0}


class Scenario:
    """It stands at the humans' turn of round 2, with empty stocks and only what `numbers` gives it."""

    def __init__(self, faction="romulan", *, options=(), figures=None, first_round=False, **numbers):
        self.session = begin("ascendancy", 1, figures, faction=faction, dice="physical", **dict(options))
        self.events = []
        until(self.session, "humans")
        self.set(**EMPTY)
        if not first_round:
            self.say("done")
            until(self.session, "humans")
        self.set(**EMPTY | numbers)
        self.events = []

    def __getitem__(self, name):
        return counters(self.session)[name]

    @property
    def prompt(self):
        return self.session.prompt

    @property
    def at(self):
        return self.prompt.id.partition(".")[2]

    @property
    def offered(self):
        return [option.value for option in self.prompt.options]

    @property
    def bought(self):
        return [tuple(event.values()) for event in self.of_type("buy")]

    def of_type(self, type):
        return [event.data for event in self.events if event.type == type]

    def cited(self, rule):
        return any(rule in event.rules for event in self.events)

    def set(self, **numbers):
        self.session.correct(numbers)
        return self

    def say(self, *answers):
        for answer in answers:
            self.session.answer(answer)
            self.events += self.session.events
        return self

    def until(self, id, **answers):
        self.events += until(self.session, id, **answers)
        return self

    def turn(self, **answers):
        """Play its turn up to the income, which is not yet taken."""
        return self.until("recharge", **answers)

    def contact(self, kind, *answers):
        return self.until("contacts").say([kind], *answers)

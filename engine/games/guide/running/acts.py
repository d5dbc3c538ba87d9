"""The statements about words, numbers and dice."""

from engine.chance import Key
from engine.games.guide.model import Ask, Change, Deck, Draw, RollDice, Say, Score
from engine.games.guide.running.dealing import Dealer, shows_values
from engine.games.guide.running.piles import listed_copies
from engine.games.guide.running.place import Frame, GuideTable, Place, Stopped, bot_count
from engine.games.guide.running.screen import Screen
from engine.games.guide.running.stack import Stack
from engine.games.guide.running.values import Values
from engine.games.guide.sums import BOT, MOST_DICE, MOST_SIDES, Name, Operation, spelled
from engine.messages import lines, say, sentences
from engine.prompt import Number, Roll, Steps

PLAYER = "You"


class Acts:
    """Each works out all that it needs before it changes anything, so that it can be begun again."""

    def __init__(self, place: Place, table: GuideTable) -> None:
        self.place = place
        self.table = table
        self.stack = Stack(place, table)
        self.screen = Screen(place, table, self.stack)
        self.values = Values(place, table)
        self.dealer = Dealer(place, table, self.stack, self.screen)

    def say(self, node: Say) -> None:
        level = self.stack.top
        if isinstance(level.owner, Draw) and level.owner.is_used and not shows_values(level.body):
            return
        is_all_that_a_card_says = level.frame.deck and not any(
            isinstance(other, Say) and other.is_order for other in level.body
        )
        if not node.is_order and not is_all_that_a_card_says:
            return
        self.screen.say(self.screen.filled(node.text), is_order=node.is_order)
        for part in node.text:
            if isinstance(part, Name) and not part.column and (held := self.values.held(part.name)):
                self.screen.leave_out(say("{deck}: {card}", deck=held.deck, card=self.values.of(part)))

    def change(self, node: Change) -> None:
        amount = node.amount if node.sign == "=" else Operation(node.target, node.sign, node.amount)
        evidence = self.values.evidence(amount)
        self.screen.put(node.target, amount)
        if node.line:
            working = say(
                "Line {line}: {name} = {sum}.", line=node.line, name=spelled(node.target), sum=spelled(amount)
            )
            self.screen.because(sentences(working, evidence))

    def ask(self, node: Ask) -> Steps[None]:
        counter = self.values.counter(node.target)
        question = self.screen.filled(node.question)
        low = self.values.number(node.low)
        high = self.values.number(node.high)
        self.screen.make_way_for_a_question()
        if low > high:
            raise Stopped(say("No number is from {low} to {high}. Write the lower end first.", low=low, high=high))
        default = self.place.counters[counter.key] if counter else 0
        prompt = Number("guide.number", **self.screen.fields(question), min=low, max=high, default=default)
        answer = yield prompt
        self.screen.record_answer(prompt, question, answer, str(answer))
        self.values.put(node.target, answer, is_given=True)

    def score(self, node: Score) -> None:
        if node.is_players:
            scorer = PLAYER
        else:
            bot = self.values.turn_of()
            scorer = f"{BOT} {bot}" if bot and bot_count(self.table) > 1 else BOT
        self.place.scores[scorer] = self.values.number(node.amount)

    def roll(self, node: RollDice) -> Steps[None]:
        count = self.values.number(node.count)
        sides = self.values.number(node.sides)
        plus = self.values.number(node.plus)
        self.values.counter(Name(node.name))
        # Translators: dice, as your players write 2d6.
        dice = say("{count}d{sides}", count=count, sides=sides)
        if not 0 <= count <= MOST_DICE or not 1 <= sides <= MOST_SIDES:
            raise Stopped(say("{dice} cannot be rolled. Roll up to 100 dice, of 1 to 1,000 sides.", dice=dice))
        title = say("Roll {dice}", dice=dice) if count > 1 else say("Roll a d{sides}", sides=sides)
        purpose = say("For {name}.", name=node.name) if node.is_named else ""
        faces = (yield self._dice(title, purpose, count, tuple(range(1, sides + 1)))) if count else []
        total, result = _total(node, faces, plus)
        self.screen.put(Name(node.name), total, is_given=True)
        is_plain = not (plus or node.keep or node.hit or node.is_named)
        self.screen.result(result, is_drawn=is_plain and count > 0)
        self.screen.dice += faces
        self.screen.rolls += 1
        self.screen.has_order = self.screen.has_order or not node.is_used

    def roll_its_own_die(self, node: Draw) -> Steps[None]:
        faces, legend = _faces(self.table.material.decks[node.deck])
        (face,) = yield self._dice(say("Roll {dice}", dice=node.deck), legend, 1, faces)
        self.screen.dice.append(face)
        self.screen.rolls += 1
        copy = listed_copies(self.table.material, node.deck)[faces.index(face)]
        self.dealer.read_card(node, Frame(deck=node.deck, hand=[copy]))

    def _dice(self, title: str, legend: str, count: int, faces: tuple[int, ...]) -> Roll:
        fields = self.screen.fields(about=(count, len(faces)))
        text = lines(self.screen.title, legend)
        why = lines(fields["text"], fields["why"])
        return Roll(
            "guide.roll", title, text, why, subject=fields["subject"], key=self._key(), count=count, faces=faces
        )

    def _key(self) -> Key:
        """A step's first roll needs no path. Saves depend on these keys."""
        level = self.stack.top
        before = level.body[: level.frame.at]
        is_first = not any(
            isinstance(node, RollDice) or (isinstance(node, Draw) and node.way == "roll") for node in before
        )
        if len(self.stack.levels) == 2 and is_first:
            return ("roll", self.place.steps_passed)
        return ("roll", self.place.steps_passed, self.stack.path())


def _total(node: RollDice, faces: list[int], plus: int) -> tuple[int, str]:
    """The roll's value, and how it came about."""
    if node.hit:
        terms = [sum(face >= node.hit for face in faces)]
    elif node.keep:
        terms = sorted(faces, reverse=node.keep > 0)[: abs(node.keep)]
    else:
        terms = faces
    total = sum(terms) + plus
    working = " + ".join(map(str, terms or [0]))
    if plus:
        working += f" {'+' if plus > 0 else '-'} {abs(plus)}"
    if plus or len(terms) > 1:
        working += f" = {total}"
    shown = ", ".join(map(str, faces))
    if node.hit:
        working = say("{faces}; at {least} or more: {sum}", faces=shown, least=node.hit, sum=working)
    elif node.keep:
        working = say("{faces}; kept {sum}", faces=shown, sum=working)
    if node.is_named:
        return total, say("Rolled {dice} for {name}.", dice=working, name=node.name)
    return total, say("Rolled {dice}.", dice=working)


def _faces(die: Deck) -> tuple[tuple[int, ...], str]:
    """What the player enters for each face, and the key to that. A die of numbers is entered as it reads."""
    numbers = [card.value for card in die.cards]
    if len(set(numbers)) == len(numbers) and all(isinstance(number, int) and number >= 0 for number in numbers):
        return tuple(int(card.value) for card in die.cards for _ in range(card.copies)), ""
    legend = []
    last = 0
    for card in die.cards:
        if card.copies:
            span = f"{last + 1}-{last + card.copies}" if card.copies > 1 else f"{last + 1}"
            legend.append(f"{span} {card.value!s:.20}")
            last += card.copies
    return tuple(range(1, last + 1)), ", ".join(legend)

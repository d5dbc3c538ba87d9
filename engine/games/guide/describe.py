"""A guide's tree in words, for `tablebot check`. What the device does is in square brackets."""

from collections.abc import Iterator, Sequence

from engine.games.guide.model import (
    Ask,
    Body,
    Branch,
    Case,
    Change,
    ChangeDeck,
    Deck,
    Do,
    Draw,
    GoTo,
    Guide,
    Leave,
    Loop,
    MoveCard,
    Node,
    RollDice,
    Say,
    Score,
    Step,
    Track,
)
from engine.games.guide.sums import ROUNDS, Operation, Test, Text, as_written, spelled
from engine.messages import lines, listing, say, say_count, say_in, sentences, series

_ABOUT = {
    "author": say("Author"),
    "game": say("Game"),
    "version": say("Version"),
    "source": say("Source"),
    "language": say("Language"),
}
_WHEN = {
    "setup": say_in("when a section runs", "once"),
    "round": say_in("when a section runs", "every round"),
    "end": say_in("when a section runs", "once, at the end"),
    "called": say_in("when a section runs", "when it is called"),
    "menu": say_in("when a section runs", "from the menu"),
    "notes": say_in("when a section runs", "for reference, in the menu"),
}
_LEAVES = {
    "section": say("leaves this section"),
    "loop": say("stops repeating"),
    "bot": say("skips to the next bot"),
    "round": say("skips to the next round"),
}
_ENDINGS = {
    "won": say("ends the game, which you have won"),
    "tied": say("ends the game, which you have tied"),
    "lost": say("ends the game, which you have lost"),
}
_INDENT = "   "


def describe(guide: Guide, asked_of: Sequence[str] = ()) -> Iterator[str]:
    """`asked_of` are the headings that declare no role."""
    yield say("Guide: {title}", title=guide.title)
    yield from (say("{name}: {value}", name=_ABOUT[key], value=value) for key, value in guide.about.items())
    if ROUNDS in guide.options:
        yield say("It ends after the chosen number of rounds.")
    elif guide.rounds:
        yield say("It ends after round {round}.", round=guide.rounds)
    for name, values in guide.options.items():
        if name in guide.each_bots_options:
            yield say("Option {name}, for each bot: {values}", name=name, values=series(values, last="or"))
        else:
            yield say("Option {name}: {values}", name=name, values=series(values, last="or"))
    if asked_of:
        yield say("The box asks once what these headings are: {headings}. Until then:", headings=series(asked_of))
    for section in guide.sections:
        yield say("{section} ({when})", section=section.label, when=_WHEN[section.role])
        for step in section.steps:
            yield from _lines("   " if section.role == "notes" else f"{step.number:5}.", (step,), guide, "    ")
    for name, deck in guide.decks.items():
        yield _deck(name, deck)
        for card in deck.cards:
            yield from _lines(f"{card.copies:5}x", card.body or (Say((card.text,)),), guide, "    ")
    for name, track in guide.counters.items():
        yield _counter(name, track)
    for name, word in guide.words.items():
        yield say('{name} starts as "{word}"', name=name, word=word.start)


def _deck(name: str, deck: Deck) -> str:
    if deck.is_die:
        return say_count("Die {name} ({count} face)", "Die {name} ({count} faces)", deck.size, name=name)
    size = say_count("Deck {name} ({count} card)", "Deck {name} ({count} cards)", deck.size, name=name)
    return listing(
        say("Pile {name}", name=name) if deck.is_pile else size,
        say("in order") if deck.is_in_order else "",
        say("for each bot") if deck.for_each_bot else "",
    )


def _counter(name: str, track: Track) -> str:
    if track.for_each_bot:
        parts = [say("Counter {name}, for each bot, starts at {start}", name=name, start=track.start)]
    else:
        parts = [say("Counter {name} starts at {start}", name=name, start=track.start)]
    if track.ends and track.wraps:
        parts.append(say("and wraps from {low} to {high}", low=track.ends[0], high=track.ends[1]))
    elif track.ends:
        parts.append(say("and stays from {low} to {high}", low=track.ends[0], high=track.ends[1]))
    # Translators: of a counter that changes without a screen.
    return listing(*parts, say("quietly") if track.is_quiet else "")


def _lines(lead: str, body: Body, guide: Guide, indent: str, *, is_a_case: bool = False) -> Iterator[str]:
    """One line for what it says and does, and indented ones for whatever is under it."""
    words = []
    if len(body) == 1 and isinstance(body[0], Step) and not is_a_case:
        words += [f"{body[0].title}:"] if body[0].title else []
        body = body[0].body
    words += [_in_words(node, guide) for node in body if not isinstance(node, Step)]
    if words and lead.endswith("x") and words[0].startswith("\n"):  # a card begins beside its number of copies
        words[0] = words[0][1:]
    inner = indent + _INDENT
    yield _hanging(lead, words, inner)
    for node in body:
        if isinstance(node, Step):
            yield from _lines(f"{inner}-", (node,), guide, inner)
        elif isinstance(node, Loop):
            for step in node.body:
                yield from _lines(f"{inner}-", (step,), guide, inner)
        elif isinstance(node, Branch):
            for case in node.cases:
                yield from _lines(sentences(inner[1:], _case(node, case)), case.body, guide, inner, is_a_case=True)


def _hanging(lead: str, words: list[str], indent: str) -> str:
    """The owner's own line breaks are kept."""
    rows = [[lead]]
    for word in words:
        first, *others = word.split("\n") if "\n" in word else [word]
        rows[-1].append(first)
        rows += [[indent + other] for other in others]
    return lines(*(sentences(*row) for row in rows))


def _case(branch: Branch, case: Case) -> str:
    if branch.way not in ("if", "first"):
        # Translators: one row of a table, as in "on 1-3:".
        return say("on {result}:", result=as_written(case.words))
    if case.test or case.words:
        return say("if {condition}:", condition=_condition(case.test, case.words))
    return say("otherwise:")


def _condition(test: Test | None, question: Text) -> str:
    asked = say('you agree to "{question}"', question=as_written(question)) if question else ""
    return series(filter(None, (spelled(test) if test else "", asked)))


def _in_words(node: Node, guide: Guide) -> str:
    if isinstance(node, Say):
        return as_written(node.text) if node.is_order or as_written(node.text).startswith("\n") else ""
    act = _act(node, guide)
    return say("[offers: {act}]", act=act) if node.offer else say("[{act}]", act=act)


def _act(node: Node, guide: Guide) -> str:
    match node:
        case Change():
            return _change(node)
        case Ask():
            return say(
                'asks "{question}" for {name}, from {low} to {high}',
                question=as_written(node.question),
                name=spelled(node.target),
                low=spelled(node.low),
                high=spelled(node.high),
            )
        case RollDice():
            return _named(_roll(node), node.name) if node.is_used else _roll(node)
        case Draw():
            return _named(_draw(node), series(node.all_names)) if node.is_used else _draw(node)
        case MoveCard():
            return _move(node)
        case ChangeDeck():
            return _deck_change(node, guide)
        case Branch():
            return _branch(node)
        case Loop():
            return _loop(node)
        case Do() if node.named_by:
            return say("does the section that {name} names", name=spelled(node.named_by))
        case Do():
            return say("does {section}", section=node.section)
        case GoTo():
            return say("goes to step {step}", step=node.step)
        case Leave():
            return _LEAVES.get(node.what) or _ENDINGS.get(node.outcome) or say("ends the game")
        case Score() if node.is_players:
            return say("your score is {sum}", sum=spelled(node.amount))
        case Score():
            return say("its score is {sum}", sum=spelled(node.amount))
    return ""


def _named(act: str, name: str) -> str:
    # Translators: the result is kept under a name, as in "rolls 2d6 as Attack".
    return say("{act} as {name}", act=act, name=name)


def _change(node: Change) -> str:
    amount = spelled(node.amount)
    if node.sign == "=":
        return f"{spelled(node.target)} = {amount}"
    if isinstance(node.amount, int):
        return f"{spelled(node.target)} {node.sign}{amount}"
    return f"{spelled(node.target)} {node.sign} {f'({amount})' if isinstance(node.amount, Operation) else amount}"


def _roll(node: RollDice) -> str:
    count, sides = (part if isinstance(part, int) else f"{{{spelled(part)}}}" for part in (node.count, node.sides))
    words: list[str] = [say("rolls {dice}", dice=f"{count}d{sides}")]
    if node.keep > 0:
        words.append(say("keeping the highest {number}", number=node.keep))
    elif node.keep < 0:
        words.append(say("keeping the lowest {number}", number=-node.keep))
    if node.hit:
        words.append(say("counting those of {number} or more", number=node.hit))
    if node.plus:
        words.append(f"+ {spelled(node.plus)}")
    return sentences(*words)


def _draw(node: Draw) -> str:
    if node.way == "draw":
        return say("draws {number} from {deck}", number=spelled(node.count), deck=node.deck)
    if node.way == "look":
        return say("looks at {deck}", deck=node.deck)
    if node.way == "roll":
        return say("rolls {dice}", dice=node.deck)
    if node.is_lowest:
        return say("takes the lowest {column} from {deck}", column=node.column, deck=node.deck)
    return say("takes the highest {column} from {deck}", column=node.column, deck=node.deck)


def _move(node: MoveCard) -> str:
    card = spelled(node.card) if node.card else say("this card")
    return {
        "top": say("puts {card} on top of {deck}", card=card, deck=node.deck),
        "bottom": say("puts {card} at the bottom of {deck}", card=card, deck=node.deck),
        "into": say("puts {card} into {deck}", card=card, deck=node.deck),
        "discards": say("discards {card}", card=card),
        "aside": say("sets aside {card}", card=card),
    }[node.to]


def _deck_change(node: ChangeDeck, guide: Guide) -> str:
    if node.way == "shuffle":
        return say("reshuffles {deck}", deck=node.deck)
    if node.way == "reshuffle":
        return say("reshuffles {deck} at the round's end", deck=node.deck)
    if node.way == "set aside this":
        return say("sets aside this card from {deck}", deck=node.deck)
    if node.way == "set aside last":
        return say("sets aside the last card from {deck}", deck=node.deck)
    card = as_written(node.text) or guide.decks[node.deck].cards[node.card].value
    if node.way == "add":
        return say('adds "{card}" to {deck}', card=card, deck=node.deck)
    return say('sets aside "{card}" from {deck}', card=card, deck=node.deck)


def _branch(node: Branch) -> str:
    if node.value is not None:
        return say("looks up {value}", value=spelled(node.value))
    if node.way in ("if", "first"):
        return say("decides") if node.way == "if" else say("takes the first that applies")
    if node.name:
        return say('asks "{question}" for {name}', question=as_written(node.question), name=node.name)
    return say('asks "{question}"', question=as_written(node.question))


def _loop(node: Loop) -> str:
    if node.way == "cards":
        return say("for each card in {deck}, as {name}", deck=node.deck, name=node.name)
    if node.by is not None and node.is_lowest:
        return say("for each bot, the lowest {value} first", value=spelled(node.by))
    if node.by is not None:
        return say("for each bot, the highest {value} first", value=spelled(node.by))
    if node.way == "bots":
        return say("for each bot")
    if node.way == "times" and node.name:
        return say("repeats {number} times, as {name}", number=spelled(node.times), name=node.name)
    if node.way == "times":
        return say("repeats {number} times", number=spelled(node.times))
    if node.way == "until":
        return say("repeats until {condition}", condition=_condition(node.test, node.question))
    return say("repeats while {condition}", condition=_condition(node.test, node.question))

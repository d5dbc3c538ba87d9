"""A whole game against the Klingons, as its player would read it."""

from engine.prompt import End, Order
from tests.support.games import begin

# The answers that differ from the default, by round and prompt.
_SCRIPT = {
    1: {"arrivals": [["explore"]], "change": ["research"]},
    2: {"worlds": [2], "slot": ["open", "culture", "none", "production"]},
    3: {"target": ["system"], "arrivals": [["brave_hazard"]]},
    4: {"target": ["ships", "ships"]},
    5: {"contacts": [["ships", "independent"]], "your_ships": [2], "your_hits": [1], "nodes0": [1]},
    6: {"humans": ["attack"], "group": ["fleet"], "your_ships": [4], "your_hits": [2], "fight_on": ["retreat"]},
}


def transcript():
    session = begin("ascendancy", 4, faction="klingon", level="commander")
    script = {round: {name: list(answers) for name, answers in steps.items()} for round, steps in _SCRIPT.items()}
    lines = []
    while True:
        prompt = session.prompt
        lines += [f"        ({event.text})" for event in session.events]
        lines.append(f"{prompt.title} | {' '.join(prompt.text.split())}".rstrip(" |"))
        if isinstance(prompt, End):
            return "\n".join(lines) + "\n"
        waiting = script.get(session.round, {}).get(prompt.id.partition(".")[2])
        answer = waiting.pop(0) if waiting else prompt.default_answer()
        lines[-1] += "" if isinstance(prompt, Order) else f"  > {answer}"
        session.answer(answer)

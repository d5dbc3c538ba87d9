"""The cure for a wrong name."""

from collections.abc import Iterable

from engine.messages import say, series


def suggestion(wrong: str, known: Iterable[str]) -> str:
    """The cure for a name that is not known."""
    from difflib import get_close_matches

    names = list(known)
    close = get_close_matches(wrong[:60], names, n=1, cutoff=0.7)
    if close:
        return say("Did you mean {name}?", name=close[0])
    return say("Use {names}.", names=series(names, last="or")) if names else say("Remove it.")
